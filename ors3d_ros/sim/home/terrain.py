"""Where the simulated base fits, the ways that it takes, and the maps that Nav2 would show."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from ors3d_ros.scene.space.grid import PlanarGrid

CELL = 0.05  # metres, as are the rest
BODY_RADIUS, BODY_HEIGHT = 0.18, 1.3
_INFLATION = 0.24  # that a path keeps from every obstacle
_STEP = 0.1  # that the wheels get over
_LASER = 0.2, 0.35  # heights
_MOVES = (0, 1), (1, 0), (1, 1), (1, -1)


@dataclass(frozen=True, eq=False)
class Terrain:
    blocked: PlanarGrid  # bool: something stands there, at any height of the body
    lasered: np.ndarray  # bool: a laser sees it, which it does not a table's top
    known: np.ndarray  # bool: there is a floor
    height: float  # of the floor

    @classmethod
    def of(cls, points: np.ndarray, height: float) -> "Terrain":
        origin, above = np.eye(3), points[:, 2] - height
        origin[:2, 2] = points[:, :2].min(axis=0) - 0.5
        cells = ((points[:, :2] - origin[:2, 2]) / CELL).astype(int)

        def holding(low: float, high: float) -> np.ndarray:
            marked = np.zeros(cells.max(axis=0) + 10, bool)
            marked[tuple(cells[(above > low) & (above < high)].T)] = True
            return marked

        known = ndimage.binary_closing(holding(-_STEP, np.inf), iterations=5)
        blocked = PlanarGrid(holding(_STEP, BODY_HEIGHT), CELL, origin)
        return cls(blocked, holding(*_LASER), ndimage.binary_fill_holes(known), height)

    def with_obstacle(self, box: np.ndarray) -> "Terrain":
        low, high = np.rint(self.blocked.to_cells(box.reshape(2, 3)[:, :2])).astype(int)
        values = self.blocked.values.copy()
        values[low[0] : high[0] + 1, low[1] : high[1] + 1] = True
        return replace(self, blocked=replace(self.blocked, values=values))

    @cached_property
    def clearance(self) -> PlanarGrid:
        """Metres from each cell to the nearest obstacle, or to where the floor ends."""
        cells = ndimage.distance_transform_edt(self.known & ~self.blocked.values)
        return replace(self.blocked, values=cells * CELL)

    @cached_property
    def places(self) -> np.ndarray:
        """(N, 2): the largest connected stretch of floor on which the base fits."""
        regions, count = ndimage.label(self.clearance.values >= _INFLATION, np.ones((3, 3)))
        largest = np.bincount(regions.ravel())[1:].argmax() + 1 if count else -1
        return self.blocked.to_scene(np.argwhere(regions == largest))

    def map(self) -> np.ndarray:
        """Return the (rows, columns) of the OccupancyGrid that a laser would have made."""
        return np.select([self.lasered, self.known], [100, 0], -1).astype(np.int8).T

    def costmap(self) -> np.ndarray:
        """Return the (rows, columns) of Nav2's costmap, to which the camera adds what is higher."""
        gap = self.clearance.values
        fading = 98 * np.exp(-3 * (gap - _INFLATION)) * (gap < 0.7)
        kinds = [self.blocked.values, ~self.known, gap < _INFLATION]
        return np.select(kinds, [100, -1, 99], fading).astype(np.int8).T

    def path(self, start: np.ndarray, goal: np.ndarray, tolerance: float) -> np.ndarray | None:
        """Return (N, 2) places that lead to the goal or to within `tolerance` of it, or None."""
        places, graph = self._graph
        first = int(np.linalg.norm(places - start, axis=1).argmin())
        lengths, before = csgraph.dijkstra(graph, False, first, return_predecessors=True)
        misses = np.where(np.isfinite(lengths), np.linalg.norm(places - goal, axis=1), np.inf)
        nodes = [int(misses.argmin())]
        if misses[nodes[0]] > tolerance:
            return None
        while before[nodes[-1]] >= 0:
            nodes.append(before[nodes[-1]])
        return np.vstack([start, places[nodes[::-1]]])

    @cached_property
    def _graph(self) -> tuple[np.ndarray, sparse.csr_array]:
        cells = np.argwhere(self.clearance.values >= _INFLATION)
        numbers = np.full(self.known.shape, -1)
        numbers[tuple(cells.T)] = np.arange(len(cells))
        heads = np.array([numbers[tuple((cells + move).T)] for move in _MOVES])
        moves, tails = np.nonzero(heads >= 0)
        lengths = np.linalg.norm(_MOVES, axis=1)[moves]
        graph = sparse.csr_array((lengths, (tails, heads[moves, tails])), (len(cells),) * 2)
        return self.blocked.to_scene(cells), graph
