"""One posed RGB-D view."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Frame:
    """Colour and depth on the same pixels of an undistorted pinhole camera."""

    color: np.ndarray  # (H, W, 3) uint8, RGB
    depth: np.ndarray  # (H, W) float32, metres along the optical axis; 0 is no reading
    intrinsics: np.ndarray  # (3, 3) float64
    pose: np.ndarray  # (4, 4) float64, optical frame (x right, y down, z ahead) to the scene's
