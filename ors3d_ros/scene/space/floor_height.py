"""Finds the floor among a cloud's level surfaces, such as tables and mirror images."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

_COLUMN, _SLICE = 0.1, 0.025  # metres: a voxel's width and height
_SLICES = 4096  # in a column, which is some 100 m high
_THICKNESS = np.arange(-2, 3)  # slices over which noise and drift spread one surface
_SIGNIFICANT = 0.2  # of the largest level's area
_ROOMY = 4.0  # square metres: larger than a table
_HEADROOM = 1.7  # metres; ceilings are higher, and furniture half way up to one is lower
_BASE_ABOVE, _BASE_BELOW = 0.2, 0.1  # metres that a wheeled base's frame lies off the floor
_TALLEST_LEGS = 1.2  # metres from the floor to a walking robot's base frame


class _Surface(NamedTuple):
    height: float
    area: float  # square metres


def floor_height(points: np.ndarray, base_height: float | None = None) -> float:
    """Return the z of the lowest large level surface that is no mirror image.

    `base_height` is the z of the robot's base frame. A fair level there is the floor, whatever lies
    lower. It is evidence and no more, since a legged robot's base is far above the floor.
    """
    sample = points[:: len(points) // 200_000 + 1]
    voxels = _Columns(sample)
    levels = voxels.levels()
    floor = _lowest_real_level(levels, voxels)
    # Walls that go on a little below a level show that it is furniture, and no floor was seen.
    bottom = float(np.percentile(sample[:, 2], 0.5))
    sunk = np.mean(sample[:, 2] < floor.height - 0.15) > 0.15
    raised = sunk and floor.height - bottom < _TALLEST_LEGS
    if base_height is None:
        return bottom if raised and floor.area < voxels.footprint / 3 else floor.height
    # Beside a walking robot's base lie seats and table tops, which are smaller than its floor.
    if base_height - floor.height < _TALLEST_LEGS:
        least = min(3 * _ROOMY, 0.75 * floor.area)
    else:
        least = min(_ROOMY, _SIGNIFICANT * floor.area)
    near = (level for level in levels if -_BASE_BELOW < base_height - level.height < _BASE_ABOVE)
    if underfoot := [level.height for level in near if level.area >= least]:
        return min(underfoot, key=lambda height: abs(base_height - height))
    if floor.height > base_height:
        return base_height if raised or floor.area < _ROOMY else floor.height
    # A floor that mirrors very well is not seen at all.
    mirrors = base_height - np.arange(0, _BASE_ABOVE, 0.05)
    return next((float(z) for z in mirrors if voxels.is_mirrored(floor.height, z)), floor.height)


def floor_plane(points: np.ndarray, height: float) -> np.ndarray:
    """Return a, b and c of the floor z = ax + by + c, which lies at about `height`.

    A scan that leans by two degrees lifts the far end of a room's floor like a step.
    """
    sample = points[:: len(points) // 30_000 + 1].astype(float)
    middle, slope = np.array([0, 0, height]), np.array([0.0, 0.0])
    for band in (0.1, 0.1, 0.1, 0.08, 0.06, 0.06, 0.04, 0.04):
        offsets = sample - middle
        near = sample[abs(offsets[:, 2] - offsets[:, :2] @ slope) < band]
        if len(near) < 100:
            return np.array([0, 0, height])
        middle, spread = near.mean(axis=0), np.cov(near.T)
        # The small term keeps a narrow strip of floor from deciding the slope across it.
        slope = np.linalg.solve(spread[:2, :2] + 0.02 * np.eye(2), spread[:2, 2])
    return np.array([*slope, middle[2] - middle[:2] @ slope])


def _lowest_real_level(levels: list[_Surface], voxels: "_Columns") -> _Surface:
    least = min(_ROOMY, _SIGNIFICANT * max(level.area for level in levels))
    floor = next(level for level in levels if level.area >= least)
    for level in levels:
        # A mirrored ceiling may be far larger than what was seen of the floor.
        share = 0.1 if level.height - floor.height > _HEADROOM else 0.4
        if level.area >= share * floor.area and voxels.is_mirrored(floor.height, level.height):
            floor = level
    steps = (level for level in levels if 0 <= level.height - floor.height < 0.3)
    return max(steps, key=lambda level: level.area)


class _Columns:
    """The voxels that hold points, each numbered by its column and then its slice."""

    def __init__(self, points: np.ndarray) -> None:
        self._z = points[:, 2]
        self._bottom = float(np.median(self._z)) - _SLICE * _SLICES / 2
        slices = self._slice(self._z)
        inside = (slices > 16) & (slices < _SLICES - 16)
        columns = (points[inside, :2] // _COLUMN).clip(-1e6, 1e6).astype(np.int64) @ (1 << 21, 1)
        self._all = np.unique(columns * _SLICES + slices[inside].astype(np.int64))
        self.footprint = len(np.unique(self._all // _SLICES)) * _COLUMN**2
        # A surface with nothing just above it is level, or else the top edge of a wall.
        self._tops = self._all[~self._any_between(self._all + 4, self._all + 8)]

    def levels(self) -> list[_Surface]:
        """Return the heights at which level surfaces are most plentiful, the lowest first."""
        covered = np.unique(self._tops[:, None] + _THICKNESS) % _SLICES
        areas = np.bincount(covered, minlength=_SLICES) * _COLUMN**2
        levels = []
        peaks = (areas == ndimage.maximum_filter1d(areas, 11)) & (areas > areas.max() / 100)
        for plateau in ndimage.find_objects(ndimage.label(peaks)[0]):
            peak = (plateau[0].start + plateau[0].stop - 1) // 2
            height = self._bottom + (peak + 0.5) * _SLICE
            for reach in (3 * _SLICE, 0.03):
                near = self._z[abs(self._z - height) <= reach]
                height = float(np.percentile(near, 50, method="nearest"))
            levels.append(_Surface(height, areas[peak]))
        return levels

    def is_mirrored(self, height: float, mirror: float) -> bool:
        """Return whether most of the level at `height` has its counterpart above `mirror`."""
        if mirror - height < 0.15:
            return False
        level = self._tops[abs(self._tops % _SLICES - self._slice(height)) <= 2]
        counterparts = level + round(2 * (mirror - height) / _SLICE)
        return bool(self._any_between(counterparts - 3, counterparts + 3).mean() > 0.6)

    def _slice(self, z: np.ndarray | float) -> np.ndarray:
        return np.floor((z - self._bottom) / _SLICE)

    def _any_between(self, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        return np.searchsorted(self._all, first) < np.searchsorted(self._all, last, "right")
