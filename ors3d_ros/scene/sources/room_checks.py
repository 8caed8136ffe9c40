"""Clouds that cannot be a room in metres with +Z up, refused with the likely cause."""

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.space.floor import floor_height

_FEWEST_POINTS = 500
_WIDEST = 150.0  # metres
_TALLEST = 12.0  # metres


def check_cloud(points: np.ndarray, colors: np.ndarray, name: str) -> None:
    if len(points) < _FEWEST_POINTS:
        raise Refusal(f"{name} has {len(points)} finite points, too few for a room")
    if np.ptp(colors, axis=0).max() == 0:
        raise Refusal(f"{name} is all of one colour, and objects are recognised by their looks")
    sample = points[:: len(points) // 20_000 + 1].astype(float)
    low, high = np.percentile(sample, [0.5, 99.5], axis=0)
    extent = high - low
    if extent.max() > _WIDEST:
        raise Refusal(
            f"{name} is {extent.max():.0f} units across: it must be in metres, not millimetres or "
            f"centimetres, and under {_WIDEST:.0f} m"
        )
    if np.sqrt(abs(np.linalg.eigvalsh(np.cov(sample.T))[0])) < 0.02:
        raise Refusal(f"{name} is flat, so nothing in it stands out as an object")
    if _y_is_vertical(sample):
        raise Refusal(f"{name} seems to have Y up or down: turn it so that +Z is up")
    if extent[2] > _TALLEST:
        raise Refusal(f"{name} is {extent[2]:.0f} units high: it must be one storey, in metres")


def _y_is_vertical(points: np.ndarray) -> bool:
    neighbours = points[cKDTree(points).query(points, 12)[1]]
    spread = neighbours - neighbours.mean(axis=1, keepdims=True)
    normals = np.linalg.eigh(spread.transpose(0, 2, 1) @ spread)[1][..., 0]
    plus_y, minus_y, plus_z = (
        _likeness_to_a_room(points[:, axes] * (1, 1, sign), normals[:, axes[2]])
        for axes, sign in (([2, 0, 1], 1), ([2, 0, 1], -1), ([0, 1, 2], 1))
    )
    return max(plus_y, minus_y) > 1.3 * plus_z


def _likeness_to_a_room(points: np.ndarray, normal_z: np.ndarray) -> float:
    """Return a score that is high if the points, seen from above, are floor, seats and tables."""
    floor = floor_height(points)
    height = points[:, 2] - floor
    cell = np.unique(points[:, :2] // 0.25 @ (1, 10**4), return_inverse=True)[1]
    level = len(np.unique(cell[(abs(normal_z) > 0.9) & (abs(height) < 1.05)])) / (cell.max() + 1)
    # A small room on its side has a wall for a floor. Then only its height and origin tell.
    too_tall, floor_at_origin = np.percentile(height, 99) > 3.3, abs(floor) < 0.3
    return level * (0.5 if too_tall else 1) * (1.8 if floor_at_origin else 1)
