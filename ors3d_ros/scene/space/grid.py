"""Grids: of square cells somewhere on the floor, and of cubes in space."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

_WHOLE_CELLS = "grid-constant"  # SciPy's default counts the outer half of an edge cell as outside


def cell_codes(cells: np.ndarray) -> np.ndarray:
    """Return one number for each row of whole x, y and z."""
    return cells.astype(np.int64) @ (1 << 42, 1 << 21, 1)


@dataclass(frozen=True, eq=False)
class PlanarGrid:
    values: np.ndarray  # (X, Y)
    cell: float  # metres
    origin: np.ndarray  # (3, 3), from the grid's corner to the scene's frame

    def to_scene(self, cells: np.ndarray) -> np.ndarray:
        """Return the places of (N, 2) cells. A cell's centre is at whole coordinates."""
        return (cells + 0.5) * self.cell @ self.origin[:2, :2].T + self.origin[:2, 2]

    def to_cells(self, places: np.ndarray) -> np.ndarray:
        """Return the fractional cell coordinates of (N, 2) places."""
        to_grid = np.linalg.inv(self.origin)
        return (places @ to_grid[:2, :2].T + to_grid[:2, 2]) / self.cell - 0.5

    def at(self, places: np.ndarray, outside: int) -> np.ndarray:
        """Return the values at (N, 2) places, and `outside` for those off the grid."""
        cells = self.to_cells(places).T
        return ndimage.map_coordinates(self.values, cells, order=0, cval=outside, mode=_WHOLE_CELLS)

    def part(self, low: np.ndarray, high: np.ndarray, stride: int = 1) -> "PlanarGrid":
        """Return a view of every `stride`th cell from `low` up to `high`."""
        values = self.values[low[0] : high[0] : stride, low[1] : high[1] : stride]
        origin = self.origin.astype(float)
        origin[:2, 2] = self.to_scene(low - stride / 2)
        return PlanarGrid(values, self.cell * stride, origin)
