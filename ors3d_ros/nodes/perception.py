"""The perception node: camera and TF in, scene out."""

import time
from functools import partial

from pydantic import Field
from rclpy.time import Time
from sensor_msgs.msg import CameraInfo, Image, PointCloud2
from std_msgs.msg import Header

from ors3d_ros.config import Config
from ors3d_ros.msg import Name, Names, SceneStatus
from ors3d_ros.nodes import base, qos
from ors3d_ros.nodes.clouds import cloud_message
from ors3d_ros.nodes.messages import point
from ors3d_ros.nodes.scene_messages import keyframe_message
from ors3d_ros.scene.fusion import Fusion, FusionConfig
from ors3d_ros.scene.stream import CameraStream, Side
from ors3d_ros.srv import GetScene, KeepName

_SIDES: tuple[Side, ...] = ("color", "depth")
_EXTRACTION_SHARE = 0.2  # of the node's time; the rest is for following the camera


class PerceptionConfig(Config):
    map_frame: str = Field(
        "map", min_length=1, description="The fixed frame, +Z up, of the scene and of every goal."
    )
    max_stamp_offset: float = Field(
        0.02, ge=0, le=1, description="Seconds by which a colour and a depth image may differ."
    )


class PerceptionNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("perception")
        config = self.configure(PerceptionConfig)
        self._fusion = Fusion(self.configure(FusionConfig))
        tf = self.listen_to_tf(then=self._fuse)
        self._stream = CameraStream(tf, config.map_frame, config.max_stamp_offset)
        self._header = Header(frame_id=config.map_frame)
        self._cloud = PointCloud2()
        self._fused, self._fused_in_cloud, self._next_extraction = 0, 0, 0.0
        self._warned: set[str] = set()
        self._dropped_at_last_frame = self._stream.dropped.copy()

        for side in _SIDES:
            info, image = f"camera/{side}/camera_info", f"camera/{side}/image_raw"
            self.create_subscription(CameraInfo, info, partial(self._on_info, side), qos.SENSOR)
            self.create_subscription(Image, image, partial(self._on_image, side), qos.SENSOR)
        self._clouds = self.create_publisher(PointCloud2, "scene/cloud", qos.LATCHED)
        self._statuses = self.create_publisher(SceneStatus, "scene/status", qos.LATCHED)
        self.create_service(GetScene, "scene/get", self._get_scene)
        self._names: dict[str, Name] = {}
        self._name_lists = self.create_publisher(Names, "names", qos.LATCHED)
        self._name_lists.publish(Names(header=self._header))
        self.create_service(KeepName, "scene/keep_name", self._keep_name)
        self.every(0.25, self._publish_cloud_when_affordable)

    def health(self) -> base.Health:
        stream, picker = self._stream, self._fusion.picker
        faults = list(stream.dropped - self._dropped_at_last_frame)
        faults += ["the scene is at max_keyframes"] * picker.full
        for fault in set(faults) - self._warned:
            self.get_logger().warning(fault)
        self._warned.update(faults)
        if not self._fused:
            silent = (f"camera/{side}/image_raw" for side in _SIDES if not stream.received[side])
            faults += [f"no image on {self.resolve_topic_name(topic)}" for topic in silent]
            faults += filter(None, [stream.waiting_for])
        counts = {
            "frames received": stream.received["depth"],
            "frames fused": self._fused,
            "keyframes": len(picker.keyframes),
            **{f"dropped: {reason}": count for reason, count in stream.dropped.items()},
        }
        return (
            base.WARN if faults else base.OK,
            "; ".join(dict.fromkeys(faults)) or "fusing",
            counts,
        )

    def _on_info(self, side: Side, info: CameraInfo) -> None:
        self._stream.add_info(side, info)
        self._fuse()

    def _on_image(self, side: Side, image: Image) -> None:
        self._stream.add_image(side, image)
        self._fuse()

    def _fuse(self) -> None:
        for stamp, frame in self._stream.frames():
            if self._fusion.add(frame):
                self._fused += 1
                self._dropped_at_last_frame = self._stream.dropped.copy()
            else:
                self._stream.dropped["no depth reading is within max_depth"] += 1
            self._header.stamp = Time(nanoseconds=stamp).to_msg()
            keyframes = self._fusion.picker.keyframes
            poses = [*(keyframe.pose for keyframe in keyframes), frame.pose]
            self._statuses.publish(
                SceneStatus(
                    header=self._header,
                    keyframes=[keyframe.id for keyframe in keyframes],
                    viewpoints=[point(pose[:3, 3]) for pose in poses],
                )
            )

    def _publish_cloud_when_affordable(self) -> None:
        if time.monotonic() >= self._next_extraction:
            self._publish_cloud()

    def _publish_cloud(self) -> None:
        if self._fused_in_cloud == self._fused:
            return
        began, scene = time.monotonic(), self._fusion.scene()
        self._cloud = cloud_message(self._header, scene.points, scene.colors)
        self._clouds.publish(self._cloud)
        self._fused_in_cloud = self._fused
        self._next_extraction = began + max(1.0, (time.monotonic() - began) / _EXTRACTION_SHARE)

    def _get_scene(self, request: GetScene.Request, reply: GetScene.Response) -> GetScene.Response:
        keyframes, known = self._fusion.picker.keyframes, set(request.known)
        self._publish_cloud()
        reply.cloud, reply.status.keyframes = self._cloud, [keyframe.id for keyframe in keyframes]
        reply.keyframes = [keyframe_message(it) for it in keyframes if it.id not in known]
        return reply

    def _keep_name(self, request: KeepName.Request, reply: KeepName.Response) -> KeepName.Response:
        if not request.forget:
            self._names[request.name.name] = request.name
        elif not self._names.pop(request.name.name, None):
            reply.message = f'nothing is named "{request.name.name}"'
            return reply
        self._name_lists.publish(Names(header=self._header, names=list(self._names.values())))
        reply.success = True
        return reply


if __name__ == "__main__":
    base.run(PerceptionNode)
