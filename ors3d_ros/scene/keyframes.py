"""The few frames that the scene encoder looks at, and how they are picked."""

import hashlib
import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from ors3d_ros.scene.camera.images import compress
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.visibility import Look

_CELL = 0.25  # metres
_HEADINGS = 6
_CLOSE = 1.5  # metres; a close look at a place shows what a distant one did not
_NOVELTY = 0.2  # the share of a frame's sights that must be new
_FEWEST_SIGHTS = 4
_WITNESSES = 4  # keyframes that a frame is held against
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

    def frame(self) -> Frame:
        color, depth = (np.array(Image.open(io.BytesIO(it))) for it in (self.color, self.depth))
        return Frame(color, depth.astype(np.float32) / 1000, self.intrinsics, self.pose)


@dataclass(eq=False)
class _Entry:
    keyframe: Keyframe
    look: Look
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
        self.unsure: set[str] = set()  # ids of those that a jump of the map may have misplaced
        self._limit = limit
        frames = ((keyframe, keyframe.frame()) for keyframe in keyframes)
        self._entries = [_Entry(it, Look(frame), _sights(frame)) for it, frame in frames]
        self._seen = self._all_sights()

    @property
    def keyframes(self) -> list[Keyframe]:
        return [entry.keyframe for entry in self._entries]

    @property
    def looks(self) -> dict[str, Look]:
        return {entry.keyframe.id: entry.look for entry in self._entries}

    @property
    def outdated(self) -> list[str]:
        """Ids of those that wait to be retired."""
        return [entry.keyframe.id for entry in self._entries if entry.outdated]

    @property
    def full(self) -> bool:
        return sum(not entry.outdated for entry in self._entries) >= self._limit

    def offer(self, frame: Frame, slack: float = 0.0, *, changed: bool = False) -> bool:
        """Whether the frame became a keyframe. One that shows a change need show nothing else."""
        sights = _sights(frame)
        novel = len(sights - self._seen) >= max(_FEWEST_SIGHTS, _NOVELTY * len(sights))
        if self.full or not (novel or changed):
            return False
        keyframe = Keyframe.of(frame)
        self._entries = [entry for entry in self._entries if entry.keyframe.id != keyframe.id]
        self._entries.append(_Entry(keyframe, Look(frame, slack), sights))
        self._seen |= sights
        return True

    def witnesses(self, look: Look) -> list[Look]:
        """The keyframes that have seen most of the space that a look's readings are in."""
        current = [
            it.look for it in self._entries if not (it.outdated or it.keyframe.id in self.unsure)
        ]
        poses = np.reshape([it.pose for it in current], (-1, 4, 4))
        points = look.readings[::37]
        rays = points - poses[:, None, :3, 3]
        lengths = np.linalg.norm(rays, axis=2) + 1e-6
        ahead = np.einsum("kpi,ki->kp", rays, poses[:, :3, 2]) > 0.85 * lengths
        worth = (ahead / (1 + lengths)).sum(axis=1)
        return [current[index] for index in np.argsort(-worth)[:_WITNESSES] if worth[index]]

    def note_change(self, gone: np.ndarray, come: np.ndarray, slack: float) -> bool:
        """Outdates keyframes that show what has gone, or see through what has come. Whether any."""
        points, wrong = np.vstack([gone, come]), []
        for entry in self._entries if len(points) else ():
            (shown, passed), sure = entry.look.judge(points), entry.look.sure_of(points)
            count = np.count_nonzero(sure & np.r_[shown[: len(gone)], passed[len(gone) :]])
            # The noisier the camera, the larger are the things that it only seems to see.
            blur = max(1, max(slack, entry.look.slack) / _CLEAN)
            if count >= _FEWEST_CHANGED * blur**2 and not entry.outdated:
                wrong.append(entry.keyframe.id)
        if wrong:
            self._outdate(wrong)
        return bool(wrong)

    def _outdate(self, ids: Iterable[str]) -> None:
        named = set(ids)
        for entry in self._entries:
            entry.outdated |= entry.keyframe.id in named
        self._seen = self._all_sights()

    def move(self, motions: Mapping[str, np.ndarray]) -> None:
        """By keyframe."""
        for entry in self._entries:
            if (motion := motions.get(entry.keyframe.id)) is not None:
                entry.keyframe = replace(entry.keyframe, pose=motion @ entry.keyframe.pose)
                entry.look.pose = motion @ entry.look.pose
                entry.sights = _sights_of(entry.look.readings[::3], entry.look.pose)
                entry.alone = None
        self._seen = self._all_sights()

    def _all_sights(self) -> set[_Sight]:
        return set().union(*(entry.sights for entry in self._entries if not entry.outdated))

    def relieves(self, look: Look) -> bool:
        """Whether, with this as a keyframe, an outdated one could be retired."""
        return any(
            np.count_nonzero(~look.judge(entry.alone)[0]) <= entry.spare
            for entry in self._entries
            if entry.alone is not None
        )

    def retire(self, stands: Callable[[np.ndarray], np.ndarray]) -> None:
        """`stands` tells which points are still on the scene's surface. The rest need no view."""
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
    """The cells of the room in view, each with the heading and range that it is seen from."""
    rays = points - camera[:3, 3]
    heading = np.arctan2(rays[:, 1], rays[:, 0]) // (2 * np.pi / _HEADINGS)
    close = np.linalg.norm(rays, axis=1) < _CLOSE
    return set(map(tuple, np.column_stack([points // _CELL, heading, close]).astype(int).tolist()))
