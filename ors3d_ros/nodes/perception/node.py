"""The perception node: cameras and TF in, scene out."""

import os
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from pydantic import Field
from rclpy.time import Time
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger

from ors3d_ros import msg
from ors3d_ros.config import Config
from ors3d_ros.errors import Refusal
from ors3d_ros.msg import Encoding, Names, SceneStatus
from ors3d_ros.nodes import base, qos
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.clouds import byte_array, cloud_message, coloured_points
from ors3d_ros.nodes.conversions.messages import point
from ors3d_ros.nodes.perception.subscriptions import ImageInput, Input, tf_faults
from ors3d_ros.resources import state_folder
from ors3d_ros.scene.camera.rig import Rig, RigConfig
from ors3d_ros.scene.camera.stream import SIDES
from ors3d_ros.scene.camera.topics import checked_name
from ors3d_ros.scene.camera.transforms import NoTransform
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.fusion.autosave import Autosave
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.sources.cloud_files import CLOUD_SUFFIXES
from ors3d_ros.scene.sources.loading import read_source
from ors3d_ros.scene.sources.room_checks import check_cloud
from ors3d_ros.scene.sources.saved import is_saved_scene
from ors3d_ros.scene.sources.saving import save_scene
from ors3d_ros.srv import GetScene, KeepName, SceneFile, SwapEncodings

_EXTRACTION_SHARE = 0.2  # of the node's time; the rest is for following the camera
_KEYFRAMES_A_REPLY = 24  # so that neither this node nor a slow link is held up for long
_LINGER = 5.0  # seconds that a fault is still shown, though sound frames have followed it
_OVERDUE = 3.0  # seconds without a frame that could be posed, after which waiting is a fault


class PerceptionConfig(Config):
    scene: str = Field("", description="A saved scene, or any other source, to start from.")
    cloud_topic: str = Field("", description="A whole coloured map, to use in place of cameras.")
    autosave_period: float = Field(
        10.0, ge=0, le=86400, description="Seconds of mapping that a respawn may lose. 0: no saves."
    )


class PerceptionNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("perception")
        config = self.configure(PerceptionConfig)
        self._fusion_config = self.configure(FusionConfig)
        self._rig_config = self.configure(RigConfig)
        self._tf = self.listen_to_tf(then=self._fuse)
        self._inputs: list[ImageInput] = []
        sources = [] if config.cloud_topic else self._rig_config.sources()
        self._rig = Rig(self._rig_config, self._tf, len(sources))
        self._cloud, self._cloud_of, self._next_extraction = PointCloud2(), ("", 0), 0.0
        self._status = SceneStatus()
        self._warned: set[str] = set()
        self._counted: Counter[str] = Counter()
        self._faults: dict[str, tuple[float, int]] = {}  # when last seen, and frames fused by then
        self._unhindered = dict.fromkeys(
            self._rig.streams, (time.monotonic(), 0)
        )  # and what it had taken
        self._map: PointCloud2 | None = None  # from cloud_topic, until it can be placed
        self._map_fault = ""

        self._clouds = self.create_publisher(PointCloud2, "scene/cloud", qos.LATCHED)
        self._statuses = self.create_publisher(SceneStatus, "scene/status", qos.LATCHED)
        self._name_lists = self.create_publisher(Names, "names", qos.LATCHED)
        folder = self.get_fully_qualified_name().strip("/").replace("/", ".")
        file = (
            state_folder() / f"{folder}-{os.environ.get('ROS_DOMAIN_ID') or 0}" / "autosave.scene"
        )
        launch = self.declare_parameter("launch_id", "").value
        self._autosave = Autosave(file, launch, config.autosave_period)
        self._adopt(self._first_mapper(config.scene))

        for stream, camera in zip(self._rig.streams, sources, strict=True):
            for side, source in zip(SIDES, camera, strict=True):
                self._inputs.append(ImageInput(self, source, stream, side, self._fuse))
        self._map_input = None
        if topic := checked_name(config.cloud_topic):
            self._map_input = Input(self, [topic], [PointCloud2], self._on_map, state=True)
        self.create_subscription(String, "robot_description", self._on_description, qos.LATCHED)
        self.create_service(GetScene, "scene/get", self._get_scene)
        self.create_service(SwapEncodings, "scene/swap_encodings", self._swap_encodings)
        self.create_service(KeepName, "scene/keep_name", self._keep_name)
        self.create_service(SceneFile, "scene/save", _answering(self._save))
        self.create_service(SceneFile, "scene/load", _answering(self._load))
        self.create_service(Trigger, "scene/clear", _answering(self._clear))
        self.every(0.1, self._keep_up)
        self.every(0.5, self._choose_inputs)

    def close(self) -> None:
        self._autosave.close(self._mapper)

    def health(self) -> base.Health:
        mapper, tally, faults = self._mapper, self._rig.tally, self._current_faults()
        for fault in faults:
            if fault not in self._warned:
                self.get_logger().warning(fault)
        self._warned.update(faults)
        counts = {
            "frames received": tally.received,
            "frames fused": tally.fused,
            "frames skipped": tally.skipped,
            "frames dropped": tally.dropped.total(),
            **{f"dropped: {reason}": count for reason, count in tally.dropped.items()},
            "keyframes": len(mapper.keyframes),
            "points": self._cloud.width,
            "map megabytes": round(mapper.fusion.volume.megabytes),
        }
        doing = "holding a cloud" if mapper.bare else "fusing" if tally.fused else "waiting"
        return base.WARN if faults else base.OK, "; ".join(faults) or doing, counts

    def _current_faults(self) -> list[str]:
        tally, now = self._rig.tally, time.monotonic()
        self._faults |= dict.fromkeys(tally.faults - self._counted, (now, tally.fused))
        self._counted = tally.faults.copy()
        self._faults = {
            fault: (seen, fused)
            for fault, (seen, fused) in self._faults.items()
            if fused == tally.fused or now < seen + _LINGER
        }
        faults = [
            *self._faults,
            *(
                it.waiting_for
                for it, (since, _) in self._unhindered.items()
                if now > since + _OVERDUE
            ),
            *(it.fault() for it in (*self._inputs, self._map_input) if it),
            *tf_faults(self),
            *self._mapper.limits_reached(),
            self._map_fault,
            self._autosave.fault,
        ]
        return [*filter(None, dict.fromkeys(faults))]

    def _first_mapper(self, source: str) -> Mapper:
        try:
            if mapper := self._autosave.resume(self._fusion_config):
                self.get_logger().info("Resumed the scene from its autosave")
                return mapper
        except Refusal as refusal:
            self.get_logger().warning(f"The autosave is not used: {refusal}")
        return self._mapper_of(source) if source else Mapper(self._fusion_config)

    def _mapper_of(self, source: str) -> Mapper:
        try:
            scene = read_source(_path(source), self._fusion_config, self._rig_config)
        except OSError as error:
            raise Refusal(f"cannot read {source}: {error.strerror}") from None
        return Mapper(self._fusion_config, scene)

    def _adopt(self, mapper: Mapper) -> None:
        self._mapper = mapper
        self._autosave.hurry()
        self._publish_cloud()
        self._publish_status()

    def _fuse(self) -> None:
        before = self._mapper.revision
        try:
            for shot in self._rig.shots():
                self._mapper.take(shot, self._rig.tally)
        except Exception as error:  # no frame is worth the scene
            self.get_logger().error(traceback.format_exc(), throttle_duration_sec=60)
            self._rig.tally.drop(f"fusion failed with {type(error).__name__}; see the log")
        if self._mapper.revision != before:
            self._publish_status()

    def _on_description(self, urdf: String) -> None:
        self._rig.describe_body(urdf.data)

    def _on_map(self, cloud: PointCloud2) -> None:
        self._map = cloud

    def _take_map(self, cloud: PointCloud2) -> None:
        frame, name = self._rig_config.map_frame, "the cloud on cloud_topic"
        try:
            pose = self._tf.lookup(frame, cloud.header.frame_id or frame)
            self._map = None
            points, colors = coloured_points(cloud, name)
            check_cloud(points := transform(pose, points), colors, name)
            self._mapper.take_cloud(points, colors)
            self._map_fault = ""
        except (NoTransform, Refusal) as cause:
            self._map_fault = str(cause)

    def _choose_inputs(self) -> None:
        for source in self._inputs:
            source.choose()
        if self._map_input:
            self._map_input.choose([self._map_input.topic])

    def _keep_up(self) -> None:
        began = time.monotonic()
        for stream in self._rig.streams:
            if not stream.waiting_for or stream.taken != self._unhindered[stream][1]:
                self._unhindered[stream] = began, stream.taken
        if began >= self._next_extraction:
            if self._map:
                self._take_map(self._map)
            if self._publish_cloud():
                self._next_extraction = began + max(
                    1, (time.monotonic() - began) / _EXTRACTION_SHARE
                )
        self._publish_status()
        self._autosave.keep_up(self._mapper)

    def _header(self) -> Header:
        stamp = Time(nanoseconds=max(0, self._rig.taken)).to_msg()
        return Header(stamp=stamp, frame_id=self._rig_config.map_frame)

    def _publish_cloud(self) -> bool:
        if self._cloud_of == (version := (self._mapper.epoch, self._mapper.revision)):
            return False
        self._cloud, self._cloud_of = cloud_message(self._header(), *self._mapper.cloud()), version
        self._clouds.publish(self._cloud)
        return True

    def _publish_status(self) -> None:
        mapper, old, header = self._mapper, self._status, self._header()
        changes = mapper.fusion.changes
        if (old.header, old.epoch, old.changes) == (header, mapper.epoch, changes):
            return
        if old.epoch != mapper.epoch:
            self._publish_cloud()
            self._publish_names()
        places = [*(it.pose[:3, 3] for it in mapper.keyframes), mapper.fusion.camera]
        self._status = SceneStatus(
            header=header,
            keyframes=[keyframe.id for keyframe in mapper.keyframes],
            viewpoints=[point(place) for place in places if place is not None],
            bare=mapper.bare,
            epoch=mapper.epoch,
            changes=changes,
        )
        self._statuses.publish(self._status)

    def _publish_names(self) -> None:
        header = self._header()
        names = [
            messages.to_message(msg.Name, name, header) for name in self._mapper.names.values()
        ]
        self._name_lists.publish(Names(header=header, names=names))

    def _get_scene(self, request: GetScene.Request, reply: GetScene.Response) -> GetScene.Response:
        keyframes, known = self._mapper.keyframes, set(request.known)
        self._publish_cloud()
        self._publish_status()
        reply.cloud, reply.status = self._cloud, self._status
        reply.poses = np.ravel([keyframe.pose for keyframe in keyframes]).tolist()
        wanted = [keyframe for keyframe in keyframes if keyframe.id not in known]
        reply.keyframes = [
            messages.to_message(msg.Keyframe, keyframe, reply.status.header)
            for keyframe in wanted[:_KEYFRAMES_A_REPLY]
        ]
        return reply

    def _swap_encodings(
        self, request: SwapEncodings.Request, reply: SwapEncodings.Response
    ) -> SwapEncodings.Response:
        for given in request.given:
            self._mapper.keep_encoding(given.id, bytes(given.data))
        held = self._mapper.encodings
        reply.found = [
            Encoding(id=it, data=byte_array(held[it])) for it in request.wanted if it in held
        ]
        reply.held = list(held)
        return reply

    def _keep_name(self, request: KeepName.Request, reply: KeepName.Response) -> KeepName.Response:
        if not request.forget:
            self._mapper.names[request.name.name] = messages.from_message(Name, request.name)
        elif not self._mapper.names.pop(request.name.name, None):
            reply.message = f'nothing is named "{request.name.name}"'
            return reply
        self._publish_names()
        self._autosave.hurry()
        reply.success = True
        return reply

    def _save(self, request: SceneFile.Request) -> str:
        file, scene = _path(request.path), self._mapper.scene()
        if not len(scene.points):
            raise Refusal("there is no scene to save yet")
        taken = file.is_file() and file.stat().st_size and not is_saved_scene(file)
        if taken and file.suffix.lower() not in CLOUD_SUFFIXES:
            raise Refusal(f"{file} exists and is no saved scene, so it is left alone")
        save_scene(scene, file)
        return f"Saved {len(scene.points)} points to {file}"

    def _load(self, request: SceneFile.Request) -> str:
        self._adopt(self._mapper_of(request.path))
        return f"Loaded {self._cloud.width} points from {request.path}"

    def _clear(self, _: Trigger.Request) -> str:
        self._adopt(Mapper(self._fusion_config))
        self._faults.clear()
        return "Cleared the scene and its names"


def _answering(work: Callable[..., str]) -> Callable[..., object]:
    def serve(request: object, reply: Trigger.Response) -> Trigger.Response:
        try:
            reply.message, reply.success = work(request), True
        except (Refusal, OSError, MemoryError) as refusal:
            reply.message = str(refusal) or "out of memory"
        return reply

    return serve


def _path(text: str) -> Path:
    if not text.strip():
        raise Refusal("the path is empty")
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise Refusal(f"{text} is in the home of no known user") from None


def main() -> None:
    base.run(PerceptionNode)
