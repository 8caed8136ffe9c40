"""Fuses frames into a scene that follows the room as it changes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import Enum

import numpy as np
from pydantic import Field

from ors3d_ros.config import Config
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.changes import ChangeDetector, Comparison
from ors3d_ros.scene.fusion.visibility import DepthView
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


class FusionResult(Enum):
    FUSED = "fused"
    EMPTY = "no depth reading is within max_depth"
    TOO_FAR = "the camera is over 10 km from the origin of map_frame"
    DISAGREES = (
        "the camera's view disagrees with the scene, so fusion has stopped: "
        "the robot may be mislocalised, or else clear the scene"
    )


def fuse_at_once(frames: Sequence[Frame], config: FusionConfig) -> Scene:
    """Fuse views of one moment, among which nothing can have changed. Each becomes a keyframe."""
    volume = Volume(config.voxel_size, config.max_map_size, mostly_floor=True)
    volume.integrate(frames, config.max_depth)
    return Scene(*volume.surface(), tuple(map(Keyframe.of, frames)), frames[-1].pose[:3, 3])


class Fusion:
    def __init__(self, config: FusionConfig, start: Scene | None = None) -> None:
        """Begin empty, or go on from the voxels and keyframes of `start`."""
        self._config = config
        self.picker = KeyframePicker(config.max_keyframes, start.keyframes if start else ())
        self.volume = (
            Volume.of(start.voxels, config.max_map_size)
            if start and start.voxels
            else Volume(config.voxel_size, config.max_map_size)
        )
        self.camera = start.camera if start else None  # where it last was
        self.lost = False
        self.changes = 0  # how often something has come or gone
        self._detectors: dict[int, ChangeDetector] = {}  # by camera
        self._streak: dict[int, int] = defaultdict(int)  # of looks that speak against `lost`

    def add(self, frame: Frame, camera: int = 0, unsure: Collection[str] = ()) -> FusionResult:
        """Fuse a frame. The `unsure` keyframes may be misplaced, so they are no evidence."""
        if abs(frame.pose[:3, 3]).max() > _FARTHEST:
            return FusionResult.TOO_FAR
        self.camera, max_depth = frame.pose[:3, 3], self._config.max_depth
        if not self._has_readings(frame):
            return FusionResult.EMPTY
        comparison = Comparison.of(frame, self.volume, [*self._looks(unsure).values()], max_depth)
        if not self._trusts(comparison, camera):
            self._detectors.pop(camera, None)
            return FusionResult.DISAGREES

        detector = self._detectors.setdefault(camera, ChangeDetector(self.volume.voxel_size))
        look, changes = comparison.look, detector.add(comparison)
        if changes.passing.any():
            frame = frame.without(look.pixels(changes.passing))
        if self._has_readings(frame):
            self.volume.integrate([frame], max_depth, changes.doubted, changes.faded)
            changed = self.picker.note_change(changes.gone, changes.come, look.slack)
            if changed or len(changes.gone):
                self.changes += 1
            frame = frame.without(frame.depth >= max_depth)
            changed = changed or self.picker.relieves(frame, look.slack)
            if self.picker.offer(frame, look.slack, changed=changed) or changed:
                self.picker.retire(self.volume.touches)
        return FusionResult.FUSED

    def move(self, motion: np.ndarray) -> None:
        self.volume.move(motion)
        self.picker.move(dict.fromkeys(self.picker.looks, motion))
        self._detectors.clear()

    def stop(self) -> None:
        """Fuse nothing more until views agree with the scene again."""
        self.lost = True

    def correct(self, motions: Mapping[str, np.ndarray], unsure: Collection[str]) -> None:
        """Move some keyframes, and fuse them again in place of the surface that they showed."""
        wrong = np.vstack([self.picker.looks[name].readings for name in motions])
        self.volume.forget(wrong)
        self.picker.move(motions)
        looks = self._looks({*motions, *unsure})
        shown = {name: np.count_nonzero(look.judge(wrong[::16])[0]) for name, look in looks.items()}
        neighbours = sorted(filter(shown.get, shown), key=shown.__getitem__)[-_NEIGHBOURS:]
        for keyframe in self.picker.keyframes:
            if keyframe.id in motions or keyframe.id in neighbours:
                self.volume.integrate([keyframe.frame()], self._config.max_depth)
        self._detectors.clear()
        self.changes += 1

    def scene(self) -> Scene:
        return Scene(*self.volume.surface(), tuple(self.picker.keyframes), self.camera)

    def _looks(self, but: Collection[str]) -> dict[str, DepthView]:
        return {name: look for name, look in self.picker.current_looks.items() if name not in but}

    def _has_readings(self, frame: Frame) -> bool:
        depth = frame.depth[::4, ::4]
        return int(((depth > 0) & (depth < self._config.max_depth)).sum()) >= _FEWEST_READINGS

    def _trusts(self, comparison: Comparison, camera: int) -> bool:
        """Return whether to fuse a view. While lost, not even one of unmapped space is fused."""
        against = comparison.agrees if self.lost else comparison.disagrees
        self._streak[camera] = self._streak[camera] + 1 if against else 0
        if self._streak[camera] >= _PATIENCE:
            self.lost = not self.lost
            self._streak.clear()
        return not (self.lost or comparison.disagrees)
