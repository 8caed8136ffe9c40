"""The part of `ors3d doctor` that listens to the robot: cameras, TF, Nav2 and the running agent."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from ors3d_ros.findings import Finding, Level
from ors3d_ros.nodes import base, qos, tf
from ors3d_ros.nodes.client import Client
from ors3d_ros.nodes.perception.subscriptions import tf_faults
from ors3d_ros.scene.camera.images import is_depth
from ors3d_ros.scene.camera.rig import RigConfig
from ors3d_ros.scene.camera.topics import PRESETS, Source, is_compressed
from ors3d_ros.scene.camera.transforms import NoTransform, nanoseconds

_CAMERA_KINDS = (Image, CompressedImage, CameraInfo)
_CAMERA_TYPES = {f"sensor_msgs/msg/{kind.__name__}": kind for kind in _CAMERA_KINDS}
_NAVIGATOR = "navigate_to_pose/_action/status"  # only the action's server publishes it
_CLOCK_GAP = 5.0  # seconds between an image's stamp and this machine's clock
_LEVELS: dict[bytes, Level] = {base.OK: "ok", base.WARN: "warning"}
_NETWORK = "check that ROS_DOMAIN_ID and RMW_IMPLEMENTATION are the robot's"


def examine_robot(client: Client, rig: RigConfig, seconds: float) -> Iterator[Finding]:
    survey = _GraphCheck(client)
    client.spin_until(survey.subscribe_to_cameras, seconds)
    for camera in rig.sources():
        for side, source in zip(("color", "depth"), camera, strict=True):
            yield from survey.camera(side, source, rig.map_frame)
    yield survey.transform(rig.map_frame, rig.base_frame, "start localisation or SLAM")
    for fault in tf_faults(client.node):
        yield Finding("tf", "warning", fault, "publish TF through tf2_ros")
    yield from survey.nav2()
    yield from survey.agent()


class _GraphCheck:
    def __init__(self, client: Client) -> None:
        self._node = node = client.node
        self._tf, self._subscriptions = tf.listen(node), dict[str, Any]()
        self._first: dict[str, tuple[Any, float]] = {}  # by topic: a message, and its age
        self._health: dict[str, Any] = {}
        node.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, qos.EVENTS)

    def subscribe_to_cameras(self) -> None:
        """Read each camera topic only until its first message, to spare the robot's network."""
        for topic, (kind, *_) in self._node.get_topic_names_and_types():
            new = topic not in self._subscriptions and self._node.count_publishers(topic)
            if new and kind in _CAMERA_TYPES and not self._has_raw_twin(topic):
                self._subscriptions[topic] = self._node.create_subscription(
                    _CAMERA_TYPES[kind], topic, partial(self._on_camera, topic), qos.SENSOR
                )
            elif topic in self._first and self._subscriptions[topic]:
                self._node.destroy_subscription(self._subscriptions[topic])
                self._subscriptions[topic] = None

    def camera(self, side: str, source: Source, map_frame: str) -> Iterator[Finding]:
        names = [self._node.resolve_topic_name(name) for name in source.images]
        topic = next((name for name in names if name in self._first), None)
        if topic is None or is_depth(self._first[topic][0]) != (side == "depth"):
            state = "is silent" if self._node.count_publishers(names[0]) else "has no publisher"
            message = f"{topic} has no {side} images" if topic else f"{names[0]} {state}"
            yield Finding("camera", "warning", message, self._other_cameras(side))
            return
        image, age = self._first[topic]
        infos = [self._node.resolve_topic_name(name) for name in source.infos(topic)]
        info = next((self._first[name][0] for name in infos if name in self._first), None)
        if not info:
            message = f"{topic} has no camera_info on {infos[0]}"
            yield Finding("camera", "warning", message, f"set {side}_info_topic")
        elif not info.k[0]:
            message = f"{topic} is not calibrated: its camera_info has no focal length"
            yield Finding("camera", "warning", message, "run camera_calibration")
        else:
            yield Finding("camera", "ok", f"{topic}, {info.width} x {info.height}")
        if abs(age) > _CLOCK_GAP:
            message = f"the stamps on {topic} are {abs(age):.0f} s off this machine's clock"
            cure = "use_sim_time:=true for a simulator or a bag; or else synchronise the clocks"
            yield Finding("camera", "warning", message, cure)
        cure = "start localisation, and publish the camera's mount with robot_state_publisher"
        yield self.transform(map_frame, image.header.frame_id, cure)

    def transform(self, target: str, source: str, cure: str) -> Finding:
        try:
            self._tf.lookup(target, source)
        except NoTransform as cause:
            return Finding("tf", "warning", str(cause), f"{cure}; or set map_frame and base_frame")
        return Finding("tf", "ok", f"{target} to {source}")

    def nav2(self) -> Iterator[Finding]:
        action = self._node.resolve_topic_name(_NAVIGATOR.partition("/")[0])
        if not self._node.count_publishers(_NAVIGATOR):
            topics = (name for name, _ in self._node.get_topic_names_and_types())
            served = (name for name in topics if name.endswith(f"/{_NAVIGATOR}"))
            cure = "for navigate:=true, start Nav2"
            if other := next(filter(self._node.count_publishers, served), ""):
                cure = f"namespace:={other.removesuffix(f'/{_NAVIGATOR}') or '/'}, where Nav2 is"
            yield Finding("nav2", "warning", f"nothing serves {action}", cure)
            return
        yield Finding("nav2", "ok", action)
        if not any(map(self._node.count_publishers, ("map", "global_costmap/costmap"))):
            message = "there is no map or costmap, so travel is timed on the camera's floor"
            yield Finding("nav2", "warning", message, "start map_server or SLAM in this namespace")

    def agent(self) -> Iterator[Finding]:
        """Pass on what the running nodes report, since their messages name the cure."""
        for name, status in sorted(self._health.items()):
            yield Finding("agent", _LEVELS.get(status.level, "error"), f"{name}: {status.message}")

    def _other_cameras(self, side: str) -> str:
        """Return the launch argument that would choose a camera that is publishing."""
        images = [name for name in self._first if not isinstance(self._first[name][0], CameraInfo)]
        fitting = [name for name in images if is_depth(self._first[name][0]) == (side == "depth")]
        for driver, sides in PRESETS.items():
            if driver and all(set(topics) & set(images) for topics in sides):
                return f"camera:={driver}"
        options = " or ".join(f"{side}_topic:={name}" for name in sorted(fitting))
        return options or f"start the camera's driver, and {_NETWORK}"

    def _has_raw_twin(self, topic: str) -> bool:
        # A driver's encoder complains when it is asked for the wrong kind of compression.
        return is_compressed(topic) and bool(self._node.count_publishers(topic.rpartition("/")[0]))

    def _on_camera(self, topic: str, message: Any) -> None:
        now = self._node.get_clock().now().nanoseconds
        self._first.setdefault(topic, (message, (now - nanoseconds(message.header.stamp)) / 1e9))

    def _on_health(self, array: Any) -> None:
        for status in array.status:
            space = status.name.rpartition("/")[0] or "/"
            if status.hardware_id == "ors3d" and space == self._node.get_namespace():
                self._health[status.name] = status
