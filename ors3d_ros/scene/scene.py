"""What the robot knows of a room."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name


@dataclass(frozen=True, eq=False)
class Voxels:
    """The contents of a TSDF volume, compact enough to save."""

    size: float  # metres
    to_grid: np.ndarray  # (4, 4), from the scene's frame
    blocks: np.ndarray  # (B, 3) int32, in units of 8 voxels
    tsdf: np.ndarray  # (B, 512) float16, x running fastest
    weight: np.ndarray  # (B, 512) uint8; 0 is never seen
    color: np.ndarray  # (B, 512, 3) uint8


@dataclass(frozen=True, eq=False)
class Scene:
    points: np.ndarray  # (N, 3) float32, metres, +Z up
    colors: np.ndarray  # (N, 3) uint8, RGB
    keyframes: tuple[Keyframe, ...] = ()  # none for a bare cloud
    camera: np.ndarray | None = None  # (3,), where it last was
    names: tuple[Name, ...] = ()
    encodings: Mapping[str, bytes] = field(default_factory=dict)  # by view; only grant reads them
    voxels: Voxels | None = None  # for fusion to go on from

    @property
    def viewpoints(self) -> np.ndarray:
        """Return the (N, 3) places where the camera has been, the latest last."""
        last = [] if self.camera is None else [self.camera]
        return np.reshape([*(keyframe.pose[:3, 3] for keyframe in self.keyframes), *last], (-1, 3))
