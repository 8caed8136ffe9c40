"""Subscriptions that suit themselves to what is published, and say why nothing comes."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from ors3d_ros.nodes import qos, tf
from ors3d_ros.scene.camera.stream import CameraStream, Side
from ors3d_ros.scene.camera.topics import Source, is_compressed, is_rectified

_SILENCE = 5.0  # seconds


class Input:
    """Reads the first of some topics that anyone publishes, with the best QoS that is offered."""

    def __init__(
        self, node: Node, topics: Callable[[], Sequence[str]], kinds: list[type], take: Callable
    ) -> None:
        self.topic = ""
        self._node, self._topics, self._take = node, topics, take
        self._kinds = {f"sensor_msgs/msg/{kind.__name__}": kind for kind in kinds}
        self._is_state = Image not in kinds  # one message is enough, and it may be latched
        self._publishers = node.get_publishers_info_by_topic
        self._subscription: Any = None
        self._reading: tuple[str, type, QoSProfile] | None = None
        self._heard, self._quiet_since = False, time.monotonic()
        self.choose()

    def choose(self) -> None:
        """Subscribe anew if a driver has come or changed."""
        topics = self._topics()
        topic = next(filter(self._publishers, topics), topics[0])
        publishers = self._publishers(topic)
        if not publishers and self.topic in topics:
            return
        offered = [self._kinds.get(publisher.topic_type) for publisher in publishers]
        kinds = [*self._kinds.values()]
        compressed = is_compressed(self._node.resolve_topic_name(topic))
        kind = next(filter(None, offered), kinds[-1] if compressed else kinds[0])
        # Stock Fast DDS loses many large images unless they are read reliably. Most drivers offer
        # that, so it is also the guess while there is none.
        profiles = [qos.STATE] if self._is_state else [qos.IMAGES]
        if self._is_state and publishers:
            profiles.insert(0, qos.LATCHED)
        profile = next(
            (better for better in profiles if _all_offer(publishers, better)), qos.SENSOR
        )
        if self._reading != (topic, kind, profile):
            if self._subscription:
                self._node.destroy_subscription(self._subscription)
            self.topic, self._reading = topic, (topic, kind, profile)
            self._subscription = self._node.create_subscription(kind, topic, self._receive, profile)

    def fault(self) -> str:
        if (self._is_state and self._heard) or time.monotonic() < self._quiet_since + _SILENCE:
            return ""
        name = self._node.resolve_topic_name(self.topic)
        offered = [publisher.topic_type for publisher in self._publishers(self.topic)]
        if not offered:
            return f"{name} is silent: nothing publishes it"
        if self._kinds.keys().isdisjoint(offered):
            return f"{name} has the type {offered[0]}, not {' or '.join(self._kinds)}"
        return f"{name} is silent: its publisher sends nothing, or the network loses it"

    def _receive(self, message: Any) -> None:
        self._heard, self._quiet_since = True, time.monotonic()
        self._take(message)


class ImageInput:
    """Feeds a camera's colour or its depth, with its camera_info, into a stream."""

    def __init__(
        self, node: Node, source: Source, stream: CameraStream, side: Side, then: Callable[[], None]
    ) -> None:
        def on_image(image: Any) -> None:
            stream.add_image(side, image)
            then()

        def on_info(info: CameraInfo) -> None:
            stream.add_info(side, info, is_rectified(node.resolve_topic_name(self._image.topic)))
            then()

        self._stream, self._side = stream, side
        self._image = Input(node, lambda: source.images, [Image, CompressedImage], on_image)
        self._info = Input(node, lambda: source.infos(self._image.topic), [CameraInfo], on_info)

    def choose(self) -> None:
        before = self._info.topic
        self._image.choose()
        self._info.choose()
        if self._info.topic != before:
            self._stream.forget_info(self._side)

    def fault(self) -> str:
        return self._image.fault() or self._info.fault()


def tf_faults(node: Node) -> list[str]:
    """Return a fault for each publisher of TF whose QoS does not match that of tf2_ros."""
    return [
        f"QoS mismatch on {node.resolve_topic_name(topic)}: "
        f"the node {publisher.node_name} publishes it {shortfall}"
        for topic, profile in tf.topics(node)
        for publisher in node.get_publishers_info_by_topic(topic)
        if (shortfall := _shortfall(publisher.qos_profile, profile))
    ]


def _all_offer(publishers: list[Any], profile: QoSProfile) -> bool:
    return not any(_shortfall(publisher.qos_profile, profile) for publisher in publishers)


def _shortfall(offered: QoSProfile, wanted: QoSProfile) -> str:
    if offered.reliability == ReliabilityPolicy.BEST_EFFORT != wanted.reliability:
        return "best-effort, and it must be reliable"
    if offered.durability != DurabilityPolicy.TRANSIENT_LOCAL == wanted.durability:
        return "volatile, and it must be transient local"
    return ""
