"""The few frames that the scene encoder looks at, and how they are picked."""

import hashlib
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from ors3d_ros.scene.camera.images import compress
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.visibility import DepthView

_CELL = 0.25  # metres
_HEADINGS = 6
_CLOSE = 1.5  # metres; a close look at a place shows what a distant one did not
_NOVELTY = 0.2  # the share of a frame's sights that must be new
_FEWEST_SIGHTS = 4
_CLEAN = 0.005  # metres of slack that even exact images have, from the size of their pixels
_FEWEST_CHANGED = 8  # points of a change that a keyframe must be wrong about

_Sight = tuple[int, ...]  # a cell's x, y and z, a heading, and whether from close by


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
        digest = hashlib.blake2b(color + frame.pose.tobytes(), digest_size=8).hexdigest()
        depth = cv2.imencode(".png", frame.millimetres())[1].tobytes()  # thrice as fast as Pillow
        return cls(digest, color, depth, frame.intrinsics, frame.pose)

    def angle_to(self, point: Sequence[float]) -> float:
        """Return the radians between the optical axis and the way to a point."""
        way = np.subtract(point, self.pose[:3, 3])
        return float(
            np.arctan2(np.linalg.norm(np.cross(way, self.pose[:3, 2])), way @ self.pose[:3, 2])
        )

    def frame(self) -> Frame:
        depth = np.array(Image.open(io.BytesIO(self.depth)), np.float32) / 1000
        return Frame(
            np.array(Image.open(io.BytesIO(self.color))), depth, self.intrinsics, self.pose
        )


@dataclass(eq=False)
class _HeldKeyframe:
    keyframe: Keyframe
    look: DepthView
    sights: set[_Sight]
    outdated: bool = False
    alone: np.ndarray | None = None  # once outdated: (N, 3) readings that no other keyframe shows
    spare: float = 0.0  # how many of those may be lost


class KeyframePicker:
    """Keeps a frame if it shows enough places that no keyframe shows from that side and range.

    A keyframe that shows the room as it no longer is gets retired, as soon as the others show the
    rest of what it does.
    """

    def __init__(self, limit: int, keyframes: Iterable[Keyframe] = ()) -> None:
        self._limit = limit
        self._entries: list[_HeldKeyframe] = []
        for keyframe in keyframes:
            frame = keyframe.frame()
            self._entries.append(_HeldKeyframe(keyframe, DepthView(frame), _sights(frame)))
        self._seen = self._all_sights()

    @property
    def keyframes(self) -> list[Keyframe]:
        return [entry.keyframe for entry in self._entries]

    @property
    def looks(self) -> dict[str, DepthView]:
        return {entry.keyframe.id: entry.look for entry in self._entries}

    @property
    def current_looks(self) -> dict[str, DepthView]:
        """Return the depth of each keyframe that is not outdated, by id."""
        return {entry.keyframe.id: entry.look for entry in self._entries if not entry.outdated}

    @property
    def full(self) -> bool:
        return len(self.current_looks) >= self._limit

    def offer(self, frame: Frame, slack: float = 0.0, *, changed: bool = False) -> bool:
        """Keep the frame if it shows new places or a change, and return whether it was kept."""
        sights = _sights(frame)
        novel = len(sights - self._seen) >= max(_FEWEST_SIGHTS, _NOVELTY * len(sights))
        if self.full or not (novel or changed):
            return False
        keyframe = Keyframe.of(frame)
        self._entries = [entry for entry in self._entries if entry.keyframe.id != keyframe.id]
        self._entries.append(_HeldKeyframe(keyframe, DepthView(frame, slack), sights))
        self._seen |= sights
        return True

    def note_change(self, gone: np.ndarray, come: np.ndarray, slack: float) -> bool:
        """Outdate the keyframes that a change proves wrong, and return whether there were any."""
        points, found = np.vstack([gone, come]), False
        for entry in self._entries if len(points) else ():
            (shown, passed), sure = entry.look.judge(points), entry.look.sure_of(points)
            count = np.count_nonzero(sure & np.r_[shown[: len(gone)], passed[len(gone) :]])
            # The noisier the camera, the larger are the things that it only seems to see.
            blur = max(1, max(slack, entry.look.slack) / _CLEAN)
            if count >= _FEWEST_CHANGED * blur**2 and not entry.outdated:
                entry.outdated = found = True
        if found:
            self._seen = self._all_sights()
        return found

    def move(self, motions: Mapping[str, np.ndarray]) -> None:
        """Move each keyframe whose id is in `motions`."""
        for entry in self._entries:
            if (motion := motions.get(entry.keyframe.id)) is not None:
                entry.keyframe = replace(entry.keyframe, pose=motion @ entry.keyframe.pose)
                entry.look.move(motion)
                entry.sights = _sights_of(entry.look.readings[::3], entry.look.pose)
                entry.alone = None
        self._seen = self._all_sights()

    def _all_sights(self) -> set[_Sight]:
        return set().union(*(entry.sights for entry in self._entries if not entry.outdated))

    def relieves(self, frame: Frame, slack: float) -> bool:
        """Return whether an outdated keyframe could be retired if this frame became one."""
        waiting = [(entry.alone, entry.spare) for entry in self._entries if entry.alone is not None]
        if not waiting:
            return False
        look = DepthView(frame, slack)
        return any(np.count_nonzero(~look.judge(alone)[0]) <= spare for alone, spare in waiting)

    def retire(self, stands: Callable[[np.ndarray], np.ndarray]) -> None:
        """Drop the outdated keyframes that others replace. `stands` marks points on the surface."""
        for entry in [entry for entry in self._entries if entry.outdated]:
            if entry.alone is None:
                entry.alone = entry.look.readings[::7]
                entry.spare = _NOVELTY * len(entry.alone)
            entry.alone = entry.alone[stands(entry.alone)]
            for other in self._entries:
                if not other.outdated:
                    entry.alone = entry.alone[~other.look.judge(entry.alone)[0]]
            if len(entry.alone) <= entry.spare or len(self._entries) > self._limit:
                self._entries.remove(entry)


def _sights(frame: Frame) -> set[_Sight]:
    return _sights_of(frame.points(stride=max(1, max(frame.depth.shape) // 40)), frame.pose)


def _sights_of(points: np.ndarray, camera: np.ndarray) -> set[_Sight]:
    """Return the cells in view, each with the heading and range that it is seen from."""
    rays = points - camera[:3, 3]
    heading = np.arctan2(rays[:, 1], rays[:, 0]) // (2 * np.pi / _HEADINGS)
    close = np.linalg.norm(rays, axis=1) < _CLOSE
    return set(map(tuple, np.column_stack([points // _CELL, heading, close]).astype(int).tolist()))
