"""The names that people have given to objects, which are kept with the scene."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Name:
    name: str  # in lower case, without its article
    box: tuple[float, ...]
    mask: np.ndarray  # (N, 3) float32, the object's points
    stand: tuple[float, float, float, float] | None = None  # x, y, z and yaw of the robot's base
