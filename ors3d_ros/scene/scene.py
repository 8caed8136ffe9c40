"""What the robot knows of a room."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name

REGISTER = "register"  # the one of `Scene.encodings` that is of no view: the objects' history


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
    map_id: str = ""  # which map this is; empty for one that only its content identifies
    map_motion: np.ndarray = field(default_factory=lambda: np.eye(4))  # all loop closures, as one

    @property
    def identity(self) -> str:
        """Return the map's id, which is a digest of the points if it was given none."""
        return self.map_id or hashlib.blake2b(self.points.tobytes(), digest_size=16).hexdigest()

    @property
    def is_empty(self) -> bool:
        return not (len(self.points) or self.names)

    @property
    def viewpoints(self) -> np.ndarray:
        """Return the (N, 3) places where the camera has been, the latest last."""
        last = [] if self.camera is None else [self.camera]
        return np.reshape([*(keyframe.pose[:3, 3] for keyframe in self.keyframes), *last], (-1, 3))
