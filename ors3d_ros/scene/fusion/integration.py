"""Frames to a scene that follows the room as it changes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum

import numpy as np
from pydantic import Field

from ors3d_ros.config import Config
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.changes import Comparison, Watch
from ors3d_ros.scene.fusion.visibility import Look
from ors3d_ros.scene.fusion.volume import Volume
from ors3d_ros.scene.keyframes import Keyframe, KeyframePicker
from ors3d_ros.scene.scene import Scene

_FEWEST_READINGS = 20  # of every 16th pixel
_PATIENCE = 2  # looks in a row that stop fusion by disagreeing, or start it again by agreeing
_NEIGHBOURS = 4  # keyframes that fill in the edges of a corrected place
_FARTHEST = 10_000  # metres from the origin, at which a float32 still holds millimetres


class FusionConfig(Config):
    voxel_size: float = Field(
        0.02,
        ge=0.005,
        le=0.1,
        description="Metres. Coarser loses small objects; finer costs memory.",
    )
    max_depth: float = Field(
        4.5, ge=0.5, le=20, description="Metres. Readings past this are too noisy to fuse."
    )
    max_keyframes: int = Field(
        300, ge=1, le=5000, description="Past this, new places are mapped but not recognised."
    )
    max_map_size: float = Field(
        600.0,
        ge=1,
        description="Megabytes of voxels, some 50 a room. Past this, no place is added.",
    )
    max_map_jump: float = Field(
        0.75,
        ge=0,
        description="Metres. The scene follows a smaller jump of the map; a larger stops fusion.",
    )


class Outcome(Enum):
    FUSED = "fused"
    EMPTY = "no depth reading is within max_depth"
    TOO_FAR = "the camera is over 10 km from the origin of map_frame"
    DISAGREES = (
        "the camera's view disagrees with the scene, so fusion has stopped: "
        "the robot may be mislocalised, or else clear the scene"
    )


def fuse_at_once(frames: Sequence[Frame], config: FusionConfig) -> Scene:
    """For views of one moment, among which nothing can have changed. Each is a keyframe."""
    volume = Volume(config.voxel_size, config.max_map_size, mostly_floor=True)
    volume.integrate_all(frames, config.max_depth)
    return Scene(*volume.surface(), tuple(map(Keyframe.of, frames)), frames[-1].pose[:3, 3])


class Fusion:
    def __init__(self, config: FusionConfig, start: Scene | None = None) -> None:
        """`start` is a scene with voxels, to go on from."""
        self._config = config
        self.picker = KeyframePicker(config.max_keyframes, start.keyframes if start else ())
        self.volume = (
            Volume.of(start.voxels, config.max_map_size)
            if start and start.voxels
            else Volume(config.voxel_size, config.max_map_size)
        )
        self.camera = start.camera if start else None
        self.lost = False
        self.changes = 0  # how often something has come or gone
        self._watches: dict[int, Watch] = defaultdict(lambda: Watch(self.volume.voxel_size))
        self._streak: dict[int, int] = defaultdict(int)  # of looks that speak against `lost`

    def add(self, frame: Frame, camera: int = 0) -> Outcome:
        if abs(frame.pose[:3, 3]).max() > _FARTHEST:
            return Outcome.TOO_FAR
        self.camera, max_depth = frame.pose[:3, 3], self._config.max_depth
        if not self._has_readings(frame):
            return Outcome.EMPTY
        comparison = Comparison.of(frame, self.volume, self.picker, max_depth)
        if not self._trusts(comparison, camera):
            self._watches.pop(camera, None)
            return Outcome.DISAGREES

        look, changes = comparison.look, self._watches[camera].add(comparison)
        if changes.passing.any():
            frame = frame.without(look.pixels(changes.passing))
        if self._has_readings(frame):
            self.volume.integrate(frame, max_depth, changes.doubted, changes.faded)
            changed = self.picker.note_change(changes.gone, changes.come, look.slack)
            self.changes += changed or len(changes.gone) > 0
            frame = frame.without(frame.depth >= max_depth)
            changed |= bool(self.picker.outdated) and self.picker.relieves(Look(frame, look.slack))
            if self.picker.offer(frame, look.slack, changed=changed) or changed:
                self.picker.retire(self.volume.touches)
        return Outcome.FUSED

    def move(self, motion: np.ndarray) -> None:
        self.volume.move(motion)
        self.picker.move(dict.fromkeys(self.picker.looks, motion))
        self._watches.clear()

    def correct(self, motions: Mapping[str, np.ndarray]) -> None:
        """Moves some keyframes, and fuses them again in place of the surface that they showed."""
        wrong = np.vstack([self.picker.looks[name].readings for name in motions])
        self.volume.forget(wrong)
        self.picker.move(motions)
        looks = self.picker.looks
        shown = {
            name: np.count_nonzero(look.judge(wrong[::16])[0])
            for name, look in looks.items()
            if name not in {*motions, *self.picker.unsure, *self.picker.outdated}
        }
        neighbours = [it for it in sorted(shown, key=shown.__getitem__)[-_NEIGHBOURS:] if shown[it]]
        for keyframe in self.picker.keyframes:
            if keyframe.id in motions or keyframe.id in neighbours:
                self.volume.integrate(keyframe.frame(), self._config.max_depth)
        self._watches.clear()
        self.changes += 1

    def scene(self) -> Scene:
        return Scene(*self.volume.surface(), tuple(self.picker.keyframes), self.camera)

    def _has_readings(self, frame: Frame) -> bool:
        depth = frame.depth[::4, ::4]
        return int(((depth > 0) & (depth < self._config.max_depth)).sum()) >= _FEWEST_READINGS

    def _trusts(self, comparison: Comparison, camera: int) -> bool:
        """Once lost, a view of unmapped space is not trusted either: it would double the room."""
        against = comparison.agrees if self.lost else comparison.disagrees
        self._streak[camera] = self._streak[camera] + 1 if against else 0
        if self._streak[camera] >= _PATIENCE:
            self.lost = not self.lost
            self._streak.clear()
        return not (self.lost or comparison.disagrees)
