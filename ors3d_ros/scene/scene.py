"""What the robot knows of a room."""

from dataclasses import dataclass

import numpy as np

from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name


@dataclass(frozen=True, eq=False)
class Scene:
    points: np.ndarray  # (N, 3) float32, metres, +Z up
    colors: np.ndarray  # (N, 3) uint8, RGB
    keyframes: tuple[Keyframe, ...] = ()  # none for a bare cloud
    camera: np.ndarray | None = None  # (3,), where it last was
    names: tuple[Name, ...] = ()

    @property
    def viewpoints(self) -> np.ndarray:
        """(N, 3) places where the camera has been, the latest last."""
        last = [] if self.camera is None else [self.camera]
        return np.reshape([*(keyframe.pose[:3, 3] for keyframe in self.keyframes), *last], (-1, 3))
