"""The few frames that the scene encoder looks at, and how they are picked."""

import hashlib
import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.images import compress

_CELL = 0.25  # metres
_HEADINGS = 6
_CLOSE = 1.5  # metres; a close look at a place shows what a distant one did not
_NOVELTY = 0.2  # the share of a frame's sights that must be new
_FEWEST_SIGHTS = 4


@dataclass(frozen=True, eq=False)
class Keyframe:
    """An upright frame, compressed, since hundreds are kept and sent."""

    id: str  # of its content, so it means the same after any node restarts
    color: bytes  # JPEG
    depth: bytes  # 16-bit PNG, millimetres
    intrinsics: np.ndarray  # (3, 3)
    pose: np.ndarray  # (4, 4)

    @classmethod
    def of(cls, frame: Frame) -> "Keyframe":
        frame = frame.upright()
        color = compress(frame.color, "JPEG", quality=92)
        millimetres = np.rint(frame.depth.clip(0, 65) * 1000).astype(np.uint16)
        digest = hashlib.blake2b(color + frame.pose.tobytes(), digest_size=8).hexdigest()
        depth = compress(millimetres, "PNG", compress_level=1)
        return cls(digest, color, depth, frame.intrinsics, frame.pose)

    def frame(self) -> Frame:
        color, depth = (np.array(Image.open(io.BytesIO(it))) for it in (self.color, self.depth))
        return Frame(color, depth.astype(np.float32) / 1000, self.intrinsics, self.pose)


class KeyframePicker:
    """Keeps a frame if it shows enough places that no keyframe shows from that side and range."""

    def __init__(self, limit: int) -> None:
        self.keyframes: list[Keyframe] = []
        self._limit = limit
        self._seen: set[tuple[int, ...]] = set()

    @property
    def full(self) -> bool:
        return len(self.keyframes) >= self._limit

    def offer(self, frame: Frame) -> bool:
        """Whether the frame became a keyframe."""
        sights = _sights(frame)
        if self.full or len(sights - self._seen) < max(_FEWEST_SIGHTS, _NOVELTY * len(sights)):
            return False
        self._seen |= sights
        self.keyframes.append(Keyframe.of(frame))
        return True


def _sights(frame: Frame) -> set[tuple[int, ...]]:
    """The cells of the room in view, each with the heading and range that it is seen from."""
    points = frame.points(stride=max(1, max(frame.depth.shape) // 40))
    rays = points - frame.pose[:3, 3]
    heading = np.arctan2(rays[:, 1], rays[:, 0]) // (2 * np.pi / _HEADINGS)
    close = np.linalg.norm(rays, axis=1) < _CLOSE
    return set(map(tuple, np.column_stack([points // _CELL, heading, close]).astype(int).tolist()))
