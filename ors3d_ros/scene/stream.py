"""Camera messages and TF in, posed frames out."""

from collections import Counter, deque
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.frame import Frame, scale_intrinsics
from ors3d_ros.scene.images import decode_color, decode_depth
from ors3d_ros.scene.registration import CameraImage, register
from ors3d_ros.scene.transforms import NoTransform, TransformTree, nanoseconds

Side = Literal["color", "depth"]

_QUEUE = 30  # images that may wait for their partner or for TF: a second of a fast camera


class CameraStream:
    """Pairs colour with depth, and holds each pair until TF covers its stamp."""

    def __init__(self, tf: TransformTree, scene_frame: str, max_offset: float) -> None:
        self.received: Counter[str] = Counter()  # images by side
        self.dropped: Counter[str] = Counter()  # frames by reason
        self.waiting_for = ""  # why the newest pair is held, if it is
        self._tf, self._scene_frame, self._max_offset = tf, scene_frame, max_offset * 1e9
        self._info: dict[Side, Any] = {}
        self._unpaired: dict[Side, deque[Any]] = {"color": deque(), "depth": deque()}
        self._pairs: list[tuple[Any, Any]] = []

    def add_info(self, side: Side, info: Any) -> None:
        self._info[side] = info

    def add_image(self, side: Side, image: Any) -> None:
        self.received[side] += 1
        other_side: Side = "depth" if side == "color" else "color"
        own, others = self._unpaired[side], self._unpaired[other_side]
        offsets = [abs(_stamp(other) - _stamp(image)) for other in others]
        if offsets and min(offsets) <= self._max_offset:
            for _ in range(offsets.index(min(offsets))):
                others.popleft()
            partner = others.popleft()
            self._pairs.append((image, partner) if side == "color" else (partner, image))
            own.clear()
            return
        own.append(image)
        if len(own) > _QUEUE:
            own.popleft()
            self.dropped[f"no {other_side} image has a stamp near the {side} image's"] += 1

    def frames(self) -> Iterator[tuple[int, Frame]]:
        """The pairs that can now be posed, each with its stamp in nanoseconds."""
        pairs, self._pairs = self._pairs, []
        for color, depth in pairs:
            try:
                frame = self._frame(color, depth)
            except NoTransform as cause:
                self.waiting_for = str(cause)
                self._pairs.append((color, depth))
                if len(self._pairs) > _QUEUE:
                    del self._pairs[0]
                    self.dropped[self.waiting_for] += 1
            except Refusal as refusal:
                self.dropped[str(refusal)] += 1
            else:
                self.waiting_for = ""
                yield _stamp(depth), frame

    def _frame(self, color: Any, depth: Any) -> Frame:
        if missing := {"color", "depth"} - self._info.keys():
            raise NoTransform(f"no camera_info for {' or '.join(sorted(missing))}")
        # Both at one stamp, so that aligned images stay aligned while the camera moves.
        color_pose, depth_pose = (
            self._tf.lookup(self._scene_frame, image.header.frame_id, _stamp(depth))
            for image in (color, depth)
        )
        return register(
            self._calibrated("color", decode_color(color), color_pose),
            self._calibrated("depth", decode_depth(depth), depth_pose),
        )

    def _calibrated(self, side: Side, pixels: np.ndarray, pose: np.ndarray) -> CameraImage:
        info, (height, width) = self._info[side], pixels.shape[:2]
        intrinsics, distortion = np.reshape(info.k, (3, 3)), np.array(info.d, float)
        if not (np.isfinite(intrinsics).all() and intrinsics[0, 0] > 0 and intrinsics[1, 1] > 0):
            raise Refusal(f"the {side} camera is uncalibrated: its camera_info has no focal length")
        fisheye = info.distortion_model == "equidistant"
        if distortion.any() and len(distortion) not in ((4,) if fisheye else (4, 5, 8, 12, 14)):
            raise Refusal(f"the {side} camera's distortion coefficients fit no known model")
        scale = width / (info.width or width), height / (info.height or height)
        return CameraImage(pixels, scale_intrinsics(intrinsics, *scale), pose, distortion, fisheye)


def _stamp(image: Any) -> int:
    return nanoseconds(image.header.stamp)
