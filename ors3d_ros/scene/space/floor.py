"""Where a robot can stand, and how far it must drive: from the scene or from Nav2's map."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph
from scipy.spatial import distance_matrix

_CELL = 0.05  # metres
_STEP = 0.12  # metres above the floor that still count as floor: noise, drift and rugs
_GAP = 0.25  # metres; an unseen patch of up to twice this width, amid seen floor, is floor
_SNAP = 1.0  # metres that a place may lie off the free floor and still have paths
_INSCRIBED = 99  # in Nav2's costmap: here the robot touches an obstacle, however it is turned
_PATH_CELLS = 60_000  # paths are found on a grid coarse enough to have about this many
# Knight's moves bring a grid's paths within 3% of the true length.
_MOVES = [(0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)]


def floor_height(points: np.ndarray) -> float:
    """Return the fullest level among the lowest ones. Stray points lie lower, and tables higher."""
    z = points[:, 2]
    lowest = float(np.percentile(z, 0.5))
    counts, edges = np.histogram(z, bins=10, range=(lowest - 0.03, lowest + 0.27))
    return float(np.median(z[abs(z - edges[counts.argmax()] - 0.015) <= 0.03]))


@dataclass(frozen=True, eq=False)
class Floor:
    free: np.ndarray  # (X, Y) bool: the robot's centre may be in this cell
    walls: np.ndarray  # (X, Y) bool: no arm reaches across this cell
    cell: float  # metres
    origin: np.ndarray = field(default_factory=lambda: np.eye(3))  # (3, 3), grid's corner to scene
    source: str = "floor"
    height: float = 0.0
    blocked: np.ndarray | None = None  # (X, Y) bool: not free for a reason other than being unknown

    @classmethod
    def unknown(cls) -> "Floor":
        return cls(np.zeros((1, 1), bool), np.zeros((1, 1), bool), _CELL)

    @classmethod
    def of_scene(
        cls, points: np.ndarray, viewpoints: np.ndarray, radius: float, robot_height: float
    ) -> "Floor":
        """Return the floor that was seen or stood on, and has nothing above it to hit."""
        height = floor_height(points)
        places = np.vstack([points, viewpoints])[:, :2]
        corner = places.min(axis=0) - 1.0
        shape = tuple(((places.max(axis=0) + 1.0 - corner) / _CELL).astype(int) + 1)

        def count(chosen: np.ndarray) -> np.ndarray:
            counts = np.zeros(shape, int)
            np.add.at(counts, tuple(((chosen[:, :2] - corner) / _CELL).astype(int).T), 1)
            return counts

        above = points[:, 2] - height
        blocked = count(points[(above > _STEP) & (above < robot_height)]) >= 3
        known = (count(points[abs(above) <= _STEP]) > 0) | _within(count(viewpoints) > 0, 2 * _GAP)
        known = ~_within(~_within(known, _GAP), _GAP)
        walls = np.all(
            [count(points[abs(above - level) < 0.15]) > 0 for level in (0.9, 1.2, 1.5)], axis=0
        )
        origin = np.eye(3)
        origin[:2, 2] = corner
        blocked = _within(blocked, radius)
        return cls(known & ~blocked, walls, _CELL, origin, "floor", height, blocked)

    @classmethod
    def of_map(
        cls, occupancy: np.ndarray, cell: float, origin: np.ndarray, radius: float
    ) -> "Floor":
        """Return the floor of an OccupancyGrid's (rows, columns): -1 unknown, 0 to 100 occupied."""
        blocked = occupancy.T >= 50
        free = (occupancy.T >= 0) & ~_within(blocked, radius, cell)
        return cls(free, np.zeros_like(free), cell, origin, "map")

    def with_costmap(self, costs: np.ndarray, cell: float, origin: np.ndarray) -> "Floor":
        """Return this floor with what Nav2's costmap, laid out as for `of_map`, adds or rules out.

        It frees nothing that the scene blocks: a laser passes under a table.
        """
        if self.blocked is None:
            return self
        places = self._to_scene(np.indices(self.free.shape).reshape(2, -1).T)
        cost = _sample(costs.T, cell, origin, places, -1).reshape(self.free.shape)
        blocked = self.blocked | (cost >= _INSCRIBED)
        return replace(self, free=(self.free | (cost >= 0)) & ~blocked, blocked=blocked)

    def spots(self, start: np.ndarray | None = None) -> np.ndarray:
        """Return the (N, 2) free places, or those reachable from `start` if it is near any."""
        spots, graph = self._graph
        if start is None or not len(spots):
            return spots
        [off], [node] = self._snap(start[None])
        if np.isinf(off):
            return spots
        return spots[csgraph.breadth_first_order(graph, node, False, return_predecessors=False)]

    def crosses_wall(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Return whether each of N straight lines between (N, 2) places crosses a wall."""
        along = np.linspace(starts, ends, 48).reshape(-1, 2)
        hits = _sample(self.walls, self.cell, self.origin, along, 0)
        return hits.reshape(48, -1).max(axis=0)

    def path_lengths(self, places: np.ndarray) -> np.ndarray:
        """Return (N, N) metres between (N, 2) places, infinite where no way is known."""
        spots, graph = self._graph
        if not len(spots):
            return np.full((len(places), len(places)), np.inf)
        off, nodes = self._snap(places)
        lengths = csgraph.dijkstra(graph, directed=False, indices=nodes)[:, nodes]
        return lengths + off[:, None] + off[None, :]

    def path(self, start: np.ndarray, end: np.ndarray) -> list[np.ndarray]:
        """Return the places on the shortest way, or none if no way is known."""
        spots, graph = self._graph
        if not len(spots):
            return []
        off, (node, last) = self._snap(np.array([start, end]))
        lengths, onward = csgraph.dijkstra(graph, False, last, return_predecessors=True)
        way = []
        while node >= 0 and np.isfinite(off.sum() + lengths[node]):
            way.append(spots[node])
            node = onward[node]
        return way

    def _snap(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return, for each place, how far it is to a node of the graph, and that node."""
        spots, graph = self._graph
        regions = csgraph.connected_components(graph, directed=False)[1]
        gaps = distance_matrix(places, spots)
        # A sliver of floor behind a chair may be nearer than the room, so the largest is taken.
        nodes = np.argmin(np.where(gaps < _SNAP, gaps - np.bincount(regions)[regions], np.inf), 1)
        off = gaps[np.arange(len(places)), nodes]
        return np.where(off < _SNAP, off, np.inf), nodes

    @cached_property
    def _graph(self) -> tuple[np.ndarray, sparse.csr_array]:
        stride = min(3, int(np.sqrt(self.free.sum() / _PATH_CELLS)) + 1)
        free = np.pad(self.free[::stride, ::stride], 2)
        cells = np.argwhere(free)
        node = np.cumsum(free).reshape(free.shape) - 1
        tails, heads, lengths = [], [], []
        for move in np.array(_MOVES):
            midway = np.trunc(move / abs(move).max()).astype(int)  # nothing thin is jumped
            clear = free[tuple((cells + move).T)] & free[tuple((cells + midway).T)]
            tails.append(np.flatnonzero(clear))
            heads.append(node[tuple((cells[clear] + move).T)])
            lengths.append(np.full(clear.sum(), np.hypot(*move) * stride * self.cell))
        ends = np.concatenate(tails).astype(np.int32), np.concatenate(heads).astype(np.int32)
        graph = sparse.csr_array((np.concatenate(lengths), ends), shape=(len(cells), len(cells)))
        return self._to_scene((cells - 2) * stride), graph

    def _to_scene(self, cells: np.ndarray) -> np.ndarray:
        return (cells + 0.5) * self.cell @ self.origin[:2, :2].T + self.origin[:2, 2]


def _sample(
    grid: np.ndarray, cell: float, origin: np.ndarray, places: np.ndarray, outside: int
) -> np.ndarray:
    to_grid = np.linalg.inv(origin)
    cells = (places @ to_grid[:2, :2].T + to_grid[:2, 2]) / cell - 0.5
    return ndimage.map_coordinates(grid, cells.T, order=0, cval=outside)


def _within(marked: np.ndarray, distance: float, cell: float = _CELL) -> np.ndarray:
    """Return the cells that are no farther than `distance` from a marked one."""
    if not marked.any():
        return marked
    return ndimage.distance_transform_edt(~marked, sampling=cell) <= distance + 1e-6
