"""The perception node: cameras and TF in, scene out."""

import os
import time
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from pydantic import Field
from rclpy.time import Time
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger

from ors3d_ros import msg, srv
from ors3d_ros.config import Config
from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import base, qos
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.clouds import byte_array, cloud_message, coloured_points
from ors3d_ros.nodes.perception.subscriptions import ImageInput, Input, tf_faults
from ors3d_ros.resources import state_folder
from ors3d_ros.scene.camera.rig import Rig, RigConfig
from ors3d_ros.scene.camera.stream import SIDES
from ors3d_ros.scene.camera.topics import checked_name
from ors3d_ros.scene.camera.transforms import NoTransform
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.fusion.autosave import lock_folder
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.live_scene import LiveScene
from ors3d_ros.scene.map_keeper import MapKeeper
from ors3d_ros.scene.names import Name

_EXTRACTION_SHARE = 0.2  # of the node's time; the rest is for following the camera
_KEYFRAMES_A_REPLY = 24  # so that neither this node nor a slow link is held up for long


class PerceptionConfig(Config):
    scene: str = Field("", description="A saved scene, or any other source, to start from.")
    cloud_topic: str = Field("", description="A whole coloured map, to use in place of cameras.")
    autosave_period: float = Field(
        10.0,
        ge=0,
        le=86400,
        description="Seconds of mapping that a crash may lose. 0: only what people do is saved.",
    )


class PerceptionNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("perception")
        config, fusion = self.configure(PerceptionConfig), self.configure(FusionConfig)
        rig_config = self.configure(RigConfig)
        sources = [] if config.cloud_topic else rig_config.sources()
        self._tf = self.listen_to_tf(then=self._fuse)
        self._rig = rig = Rig(rig_config, self._tf, len(sources))
        name = self.get_fully_qualified_name().strip("/").replace("/", ".")
        folder = state_folder() / f"{name}-{os.environ.get('ROS_DOMAIN_ID') or 0}"
        self._lock = lock_folder(folder)
        self._maps = maps = MapKeeper(
            folder, config.autosave_period, fusion, rig_config, self.get_logger()
        )
        maps.start(config.scene)
        self._live = LiveScene(rig, maps)
        self._cloud, self._cloud_version, self._next_extraction = PointCloud2(), ("", 0), 0.0
        self._status, self._warned = msg.SceneStatus(), set[str]()
        self._map: PointCloud2 | None = None  # from cloud_topic, until it can be placed
        self._map_fault = ""

        self._clouds = self.create_publisher(PointCloud2, "scene/cloud", qos.LATCHED)
        self._statuses = self.create_publisher(msg.SceneStatus, "scene/status", qos.LATCHED)
        self._name_lists = self.create_publisher(msg.Names, "names", qos.LATCHED)
        self._publish_status()
        self._inputs: list[Input | ImageInput] = [
            ImageInput(self, source, stream, side, self._fuse)
            for stream, camera in zip(rig.streams, sources, strict=True)
            for side, source in zip(SIDES, camera, strict=True)
        ]
        if topic := checked_name(config.cloud_topic):
            self._inputs.append(Input(self, lambda: [topic], [PointCloud2], self._on_map))
        self.create_subscription(
            String, "robot_description", self._on_description, qos.LATCHED_PARTS
        )
        self.create_subscription(msg.Target, "held", self._on_held, qos.LATCHED)
        self.create_service(srv.GetView, "scene/view", self._get_view)
        self.create_service(srv.GetScene, "scene/get", self._get_scene)
        self.create_service(srv.SwapEncodings, "scene/swap_encodings", self._swap_encodings)
        self._serve(srv.KeepName, "scene/keep_name", self._keep_name)
        self._serve(srv.SceneFile, "scene/save", lambda request: maps.save(request.path))
        self._serve(srv.SceneFile, "scene/load", lambda request: maps.load(request.path))
        self._serve(Trigger, "scene/clear", lambda _: maps.clear())
        self._serve(Trigger, "scene/undo", lambda _: maps.undo())
        self.every(0.1, self._tick)
        for source in self._inputs:
            self.every(0.5, source.choose)

    def close(self) -> None:
        self._maps.close()
        if self._lock:
            self._lock.close()

    def health(self) -> base.Health:
        mapper, tally = self._maps.mapper, self._rig.tally
        faults = [*self._live.faults(time.monotonic()), *tf_faults(self), self._map_fault]
        faults += [source.fault() for source in self._inputs]
        faults = [*filter(None, dict.fromkeys(faults))]
        for fault in faults:
            if fault not in self._warned and fault != self._maps.notice:  # which logs itself
                self.get_logger().warning(fault)
        self._warned.update(faults)
        counts = tally.counts() | {
            "keyframes": len(mapper.keyframes),
            "points": self._cloud.width,
            "map megabytes": round(mapper.fusion.volume.megabytes),
        }
        doing = (
            "holding a cloud" if mapper.bare else "fusing" if tally.frames["fused"] else "waiting"
        )
        return base.WARN if faults else base.OK, "; ".join(faults) or doing, counts

    def _serve(self, kind: Any, name: str, work: Callable[[Any], str]) -> None:
        def answer(request: Any, reply: Any) -> Any:
            try:
                reply.message, reply.success = work(request), True
            except (Refusal, OSError, MemoryError) as refusal:
                reply.message = str(refusal) or "out of memory"
            self._publish_status()
            return reply

        self.create_service(kind, name, answer)

    def _fuse(self) -> None:
        before = self._maps.mapper.epoch, self._maps.mapper.revision
        try:
            self._live.fuse()
        except Exception as error:  # no frame is worth the scene
            self.get_logger().error(traceback.format_exc(), throttle_duration_sec=60)
            self._rig.tally.drop(f"fusion failed with {type(error).__name__}; see the log")
        if (self._maps.mapper.epoch, self._maps.mapper.revision) != before:
            self._publish_status()

    def _on_description(self, urdf: String) -> None:
        self._rig.describe_body(urdf.data)

    def _on_held(self, held: msg.Target) -> None:
        self._rig.hold(list(held.box) if held.phrase else None)

    def _get_view(self, _: Any, reply: Any) -> Any:
        views = self._live.views()
        reply.views = [messages.to_message(msg.Keyframe, view, Header()) for view in views]
        reply.count = self._live.taken
        return reply

    def _on_map(self, cloud: PointCloud2) -> None:
        self._map = cloud

    def _take_map(self, cloud: PointCloud2) -> None:
        frame, name = self._rig.config.map_frame, "the cloud on cloud_topic"
        try:
            pose = self._tf.lookup(frame, cloud.header.frame_id or frame)
            self._map, self._map_fault = None, ""
            points, colors = coloured_points(cloud, name)
            self._live.take_cloud(transform(pose, points), colors, name)
        except (NoTransform, Refusal) as cause:
            self._map_fault = str(cause)

    def _tick(self) -> None:
        if (began := time.monotonic()) >= self._next_extraction:
            if self._map:
                self._take_map(self._map)
            if self._publish_cloud():
                spent = time.monotonic() - began
                self._next_extraction = began + max(1, spent / _EXTRACTION_SHARE)
        self._publish_status()
        self._live.tick(began)

    def _header(self) -> Header:
        stamp = Time(nanoseconds=max(0, self._rig.taken)).to_msg()
        return Header(stamp=stamp, frame_id=self._rig.config.map_frame)

    def _publish_cloud(self) -> bool:
        """Publish the cloud if it has changed, and return whether it had."""
        mapper = self._maps.mapper
        if self._cloud_version == (mapper.epoch, mapper.revision):
            return False
        self._cloud_version = mapper.epoch, mapper.revision
        self._cloud = cloud_message(self._header(), *mapper.cloud())
        self._clouds.publish(self._cloud)
        return True

    def _publish_status(self) -> None:
        mapper, old, header = self._maps.mapper, self._status, self._header()
        if (old.header, old.epoch, old.changes) == (header, mapper.epoch, mapper.changes):
            return
        if old.epoch != mapper.epoch:
            self._publish_cloud()
            self._publish_names()
        self._status = msg.SceneStatus(
            header=header,
            keyframes=[keyframe.id for keyframe in mapper.keyframes],
            viewpoints=[*map(messages.point, mapper.viewpoints)],
            bare=mapper.bare,
            epoch=mapper.epoch,
            map_id=mapper.map_id,
            map_motion=mapper.motion.ravel(),
            changes=mapper.changes,
        )
        self._statuses.publish(self._status)

    def _publish_names(self) -> None:
        header, names = self._header(), self._maps.mapper.names.values()
        listed = [messages.to_message(msg.Name, name, header) for name in names]
        self._name_lists.publish(msg.Names(header=header, names=listed))

    def _get_scene(self, request: Any, reply: Any) -> Any:
        keyframes = self._maps.mapper.keyframes
        self._publish_cloud()
        self._publish_status()
        reply.cloud, reply.status = self._cloud, self._status
        reply.poses = np.ravel([keyframe.pose for keyframe in keyframes]).tolist()
        wanted = [keyframe for keyframe in keyframes if keyframe.id not in request.known]
        for keyframe in wanted[:_KEYFRAMES_A_REPLY]:
            reply.keyframes.append(messages.to_message(msg.Keyframe, keyframe, reply.status.header))
        return reply

    def _swap_encodings(self, request: Any, reply: Any) -> Any:
        for given in request.given:
            self._maps.mapper.keep_encoding(given.id, bytes(given.data))
        held = self._maps.mapper.encodings
        reply.held = list(held)
        for view in filter(held.__contains__, request.wanted):
            reply.found.append(msg.Encoding(id=view, data=byte_array(held[view])))
        return reply

    def _keep_name(self, request: srv.KeepName.Request) -> str:
        if request.forget:
            self._maps.forget_name(request.name.name)
        else:
            self._maps.keep_name(messages.from_message(Name, request.name))
        self._publish_names()
        return ""


def main() -> None:
    base.run(PerceptionNode)
