"""Subscriptions that suit themselves to what is published, and say why nothing comes."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from ors3d_ros.nodes import qos
from ors3d_ros.scene.camera.stream import CameraStream, Side
from ors3d_ros.scene.camera.topics import Source, is_compressed, is_rectified

_SILENCE = 5.0  # seconds


class Input:
    """Reads the first of some topics that anyone publishes.

    A `state` is read reliably, and from its latch, if its publishers offer that. Anything else is
    read best-effort, which matches every publisher and drops what there is no time for.
    """

    def __init__(
        self,
        node: Node,
        topics: Sequence[str],
        kinds: Sequence[type],
        take: Callable[[Any], None],
        *,
        state: bool,
    ) -> None:
        self.topic = topics[0]
        self._node, self._kinds, self._take, self._state = node, kinds, take, state
        self._subscription: Any = None
        self._reading: tuple[str, type, QoSProfile] | None = None
        self._began, self._heard = time.monotonic(), 0.0
        self.choose(topics)

    @property
    def name(self) -> str:
        return self._node.resolve_topic_name(self.topic)

    def choose(self, topics: Sequence[str]) -> None:
        """Call it now and then: drivers come and go."""
        self.topic = next(filter(self._publishers, topics), topics[0])
        if not (publishers := self._publishers(self.topic)) and self._reading:
            self.topic = self._reading[0] if self._reading[0] in topics else self.topic
            if self.topic == self._reading[0]:
                return
        usual = self._kinds[-1] if is_compressed(self.name) else self._kinds[0]
        offered = {it.topic_type for it in publishers}
        kind = next((it for it in self._kinds if _type_name(it) in offered), usual)
        profile = qos.SENSOR
        for better in (qos.STATE, qos.LATCHED) if self._state and publishers else ():
            if not any(_shortfall(it.qos_profile, better) for it in publishers):
                profile = better
        if self._reading != (self.topic, kind, profile):
            if self._subscription:
                self._node.destroy_subscription(self._subscription)
            self._reading = self.topic, kind, profile
            self._subscription = self._node.create_subscription(
                kind, self.topic, self._on_message, profile
            )

    def fault(self) -> str:
        if (self._state and self._heard) or time.monotonic() < self._quiet_since() + _SILENCE:
            return ""
        wanted = [*map(_type_name, self._kinds)]
        if not (offered := [it.topic_type for it in self._publishers(self.topic)]):
            return f"{self.name} is silent: nothing publishes it"
        if not {*offered} & {*wanted}:
            return f"{self.name} has the type {offered[0]}, not {' or '.join(wanted)}"
        return f"{self.name} is silent: its publisher sends nothing, or the network loses it"

    def _quiet_since(self) -> float:
        return max(self._began, self._heard)

    def _publishers(self, topic: str) -> list[Any]:
        return self._node.get_publishers_info_by_topic(topic)

    def _on_message(self, message: Any) -> None:
        self._heard = time.monotonic()
        self._take(message)


class ImageInput:
    """A camera's colour or its depth, with its camera_info, into a stream."""

    def __init__(
        self, node: Node, source: Source, stream: CameraStream, side: Side, then: Callable[[], None]
    ) -> None:
        def take(add: Callable[[Side, Any], None]) -> Callable[[Any], None]:
            def on_message(message: Any) -> None:
                add(side, message)
                then()

            return on_message

        self._source, self._stream, self._side = source, stream, side
        kinds = Image, CompressedImage
        self._image = Input(node, source.images, kinds, take(stream.add_image), state=False)
        infos = source.infos(self._image.topic)
        self._info = Input(node, infos, [CameraInfo], take(stream.add_info), state=True)
        self.choose()

    def choose(self) -> None:
        before = self._info.topic
        self._image.choose(self._source.images)
        self._info.choose(self._source.infos(self._image.topic))
        self._stream.rectified[self._side] = is_rectified(self._image.name)
        if self._info.topic != before:
            self._stream.forget(self._side)

    def fault(self) -> str:
        return self._image.fault() or self._info.fault()


def tf_faults(node: Node) -> list[str]:
    """TF is read as tf2_ros reads it, which not every publisher matches."""
    return [
        f"QoS mismatch on {topic}: the node {publisher.node_name} publishes it {shortfall}"
        for topic, profile in (("/tf", qos.TF), ("/tf_static", qos.TF_STATIC))
        for publisher in node.get_publishers_info_by_topic(topic)
        if (shortfall := _shortfall(publisher.qos_profile, profile))
    ]


def _shortfall(offered: QoSProfile, wanted: QoSProfile) -> str:
    if offered.reliability == ReliabilityPolicy.BEST_EFFORT != wanted.reliability:
        return "best-effort, and it must be reliable"
    if offered.durability != DurabilityPolicy.TRANSIENT_LOCAL == wanted.durability:
        return "volatile, and it must be transient local"
    return ""


def _type_name(kind: type) -> str:
    return f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"
