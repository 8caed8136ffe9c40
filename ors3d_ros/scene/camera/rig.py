"""A robot's cameras, TF and body. The live node and the bag reader both feed this."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from pydantic import Field

from ors3d_ros.config import Config
from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.body import Body
from ors3d_ros.scene.camera.stream import CameraStream, Tally
from ors3d_ros.scene.camera.topics import PRESETS, Source, names_in
from ors3d_ros.scene.camera.transforms import NoTransform, TransformTree
from ors3d_ros.scene.frame import Frame


class RigConfig(Config):
    camera: str = Field(
        "",
        pattern=f"^({'|'.join(PRESETS)})$",
        description="realsense, zed, orbbec, oak or stretch: that driver's topics.",
    )
    color_topic: str = Field("", description="The colour image; with commas, one for each camera.")
    depth_topic: str = Field("", description="The depth image; with commas, one for each camera.")
    color_info_topic: str = Field(
        "", description="Its camera_info, if not beside the colour image."
    )
    depth_info_topic: str = Field("", description="Its camera_info, if not beside the depth image.")
    map_frame: str = Field(
        "map", min_length=1, description="The fixed frame, +Z up, of the scene and of every goal."
    )
    odom_frame: str = Field("odom", description="The frame that does not jump when the map does.")
    base_frame: str = Field("base_link", description="Frames below this one are the robot's body.")
    limb_radius: float = Field(
        0.1, ge=0, le=1, description="Metres ignored around a limb that no URDF gives a shape."
    )
    hand_frame: str = Field(
        "", description="What the hand holds is ignored round this frame. Empty: each limb's end."
    )
    max_stamp_offset: float = Field(
        0.02, ge=0, le=1, description="Seconds by which a colour and a depth image may differ."
    )

    @property
    def names_topics(self) -> bool:
        return bool(self.camera or self.color_topic or self.depth_topic)

    def sources(self) -> list[tuple[Source, Source]]:
        """Return the colour and the depth source of each camera."""
        given = self.color_topic, self.depth_topic, self.color_info_topic, self.depth_info_topic
        usual_color, usual_depth = PRESETS[self.camera]
        cameras: list[tuple[Source, Source]] = []
        for color, depth, *infos in zip_longest(*map(names_in, given), fillvalue=""):
            if cameras and not (color and depth):
                raise Refusal("color_topic and depth_topic must list as many topics, one a camera")
            colors = Source.of([color] if color else usual_color, "compressed", infos[0])
            depths = Source.of([depth] if depth else usual_depth, "compressedDepth", infos[1])
            cameras.append((colors, depths))
        return cameras


@dataclass(frozen=True, eq=False)
class Shot:
    frame: Frame
    camera: int = 0
    odom: np.ndarray | None = None  # (4, 4), the odometry frame's pose in the scene's
    leap: np.ndarray | None = None  # (4, 4), by which the pose has just broken out of its path


class Rig:
    def __init__(self, config: RigConfig, tf: TransformTree, cameras: int = 1) -> None:
        self.tally = Tally()
        self._body = Body(tf, config.base_frame, config.limb_radius)
        self.streams = [
            CameraStream(
                tf, config.map_frame, config.max_stamp_offset, self.tally, config.odom_frame
            )
            for _ in range(cameras)
        ]
        self.config, self._tf = config, tf

    @property
    def taken(self) -> int:
        """Return the latest stamp of a frame that has been dealt with."""
        return max((stream.taken for stream in self.streams), default=0)

    def describe_body(self, urdf: str) -> None:
        try:
            self._body.describe(urdf)
        except Refusal as refusal:
            self.tally.report(str(refusal))

    def hold(self, box: Sequence[float] | None) -> None:
        """Take the box of what the hand holds, which is then a part of the robot."""
        size = 0.0 if box is None else float(np.linalg.norm(np.subtract(box[3:], box[:3])))
        self._body.hold(size, self.config.hand_frame.lstrip("/"))

    def shots(self) -> Iterator[Shot]:
        """Yield the frames that have become ready, with the robot cut out of them."""
        for number, stream in enumerate(self.streams):
            for camera, frame in stream.frames():
                cameras = {name for each in self.streams for name in each.optical_frames}
                frame = self._body.cut_from(frame, stream.posed_at, camera, cameras)
                yield Shot(frame, number, self._odom(stream.posed_at, camera), stream.pace.leap)

    def _odom(self, stamp: int, camera: str) -> np.ndarray | None:
        if self.config.odom_frame in self._tf.ancestry(camera):
            with suppress(NoTransform):
                return self._tf.lookup(self.config.map_frame, self.config.odom_frame, stamp)
        return None
