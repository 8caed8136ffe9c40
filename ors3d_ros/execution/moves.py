"""Whether a scene has caught up with the move of a box."""

import numpy as np

from ors3d_ros.plan import Move

_LEVEL = 0.06  # metres by which a lid's points may be off it


def shows_made(move: Move, points: np.ndarray) -> bool:
    """Its lid has gone from where it was, and there is one over its place."""
    low, high = np.reshape(move.pick.box, (2, 3))
    radius = min(high[:2] - low[:2]) / 3

    def lid(points: np.ndarray, x: float, y: float, z: float) -> int:
        level = points[abs(points[:, 2] - z) < _LEVEL]
        return int((np.hypot(level[:, 0] - x, level[:, 1] - y) < radius).sum())

    x, y, z, _ = move.pose
    before = (*move.pick.centre[:2], high[2])
    whole = lid(move.pick.mask, *before)
    return (
        lid(points, *before) <= 0.1 * whole and lid(points, x, y, z + high[2] - low[2]) > whole / 2
    )
