"""Shortest paths over the part of a map that lies round some places."""

from functools import cached_property

import cv2
import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from ors3d_ros.scene.space.grid import PlanarGrid

OCCUPIED = 50  # and above, in an OccupancyGrid; -1 is unknown
_SNAP = 1.0  # metres that a place may lie off the free floor and still have paths
_COARSEST = 0.15  # metres; a coarser grid would close doors
_FINE_CELLS = 60_000  # free cells, past which the grid is thinned
_NODES = 15_000  # paths are found between about this many patches of floor


class FreeSpace:
    """The cells that the robot's centre may be in, within `margin` metres of some places.

    Where this cuts the map, its rim counts as free, and stands for all that lies beyond. So places
    with no path here have none at all, and a path that avoids the rim is the shortest there is.
    """

    def __init__(
        self, occupancy: PlanarGrid, radius: float, places: np.ndarray, margin: float
    ) -> None:
        cells, shape = occupancy.to_cells(places), np.array(occupancy.values.shape)
        self._bounds = np.array([cells.min(axis=0), cells.max(axis=0)])
        self._bounds += np.array([[-margin], [margin]]) / occupancy.cell
        low, high = self._bounds.clip(0, shape).astype(int)
        self._occupancy = occupancy
        self.is_whole = not low.any() and (high == shape).all()
        self._free = _free_cells(occupancy.part(low, high), radius)
        self._rim = np.zeros(self._free.values.shape, bool)
        if self._rim.size:
            self._rim[0] |= low[0] > 0
            self._rim[-1] |= high[0] < shape[0]
            self._rim[:, 0] |= low[1] > 0
            self._rim[:, -1] |= high[1] < shape[1]
        self._open = np.ascontiguousarray(self._free.values | self._rim)

    def spots(self, start: np.ndarray | None) -> np.ndarray:
        """Return the (N, 2) free places, or those reachable from `start` if it is near any."""
        free = self._free.values
        if start is not None and free.any():
            # A start beyond the rim comes in by the rim.
            within = self._occupancy.to_cells(start).clip(*self._bounds)
            if (cell := self._snap(self._occupancy.to_scene(within))) is not None:
                regions, _ = self._regions
                free = free & (regions == regions[cell])
        return self._free.to_scene(np.argwhere(free))

    def search(self, places: np.ndarray) -> tuple[np.ndarray, list[list[np.ndarray]], bool]:
        """Search between (N, 2) places.

        Return the (N, N) metres, infinite where there is no way; the way from each place to the
        next; and whether any shortest path touches the rim, so that a wider margin is needed.
        """
        lengths = np.full((len(places), len(places)), np.inf)
        ways: list[list[np.ndarray]] = [[] for _ in places[1:]]
        cells = {index: cell for index, cell in enumerate(map(self._snap, places)) if cell}
        if not cells:
            return lengths, ways, False
        patches, centres, graph = self._graph()
        known, nodes = list(cells), [patches[cell] for cell in cells.values()]
        distances, onward = csgraph.dijkstra(graph, indices=nodes, return_predecessors=True)
        between = distances[:, nodes]
        off = np.linalg.norm(
            places[known] - self._free.to_scene(np.array([*cells.values()])), axis=1
        )
        straight = np.linalg.norm(places[known, None] - places[known], axis=2)
        lengths[np.ix_(known, known)] = np.maximum(between + off[:, None] + off, straight)
        for row, index in enumerate(known[:-1]):
            if known[row + 1] == index + 1 and np.isfinite(between[row, row + 1]):
                node = nodes[row]
                while (node := onward[row + 1, node]) >= 0:
                    ways[index].append(centres[node])
        to_rim = distances[:, np.unique(patches[self._rim])]
        by_rim = np.array([(row + to_rim).min(axis=1, initial=np.inf) for row in to_rim])
        return lengths, ways, bool((np.isfinite(by_rim) & (by_rim <= between + 1e-6)).any())

    @cached_property
    def _regions(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the number of each cell's connected region, and the size of each region."""
        _, regions, statistics, _ = cv2.connectedComponentsWithStats(self._open.view(np.uint8))
        return regions, statistics[:, cv2.CC_STAT_AREA]

    def _snap(self, place: np.ndarray) -> tuple[int, ...] | None:
        """Return the open cell from which `place` is reached, or None if none is near."""
        centre, reach = self._free.to_cells(place), _SNAP / self._free.cell
        corners = np.array([centre - reach, centre + reach + 1])
        low, high = corners.clip(0, self._open.shape).astype(int)
        cells = low + np.argwhere(self._open[low[0] : high[0], low[1] : high[1]])
        gaps = np.linalg.norm(cells - centre, axis=1)
        cells, gaps = cells[gaps < reach], gaps[gaps < reach]
        if not len(cells):
            return None
        # A sliver of floor behind a chair may be nearer than the room, so the largest is taken.
        regions, sizes = self._regions
        return tuple(cells[np.lexsort((gaps, -sizes[regions[tuple(cells.T)]]))[0]])

    def _graph(self) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
        """Return each cell's patch, the patches' centres, and the metres between close patches."""
        side = int(np.sqrt(np.count_nonzero(self._open) / _NODES)) + 1
        patches, centres = _patches(self._open, side)
        neighbours = [
            (patches[:-1], patches[1:]),
            (patches[:, :-1], patches[:, 1:]),
            (patches[:-1, :-1], patches[1:, 1:]),
            (patches[:-1, 1:], patches[1:, :-1]),
        ]
        pairs = np.hstack([[one[one != other], other[one != other]] for one, other in neighbours])
        tails, heads = pairs[:, pairs.all(axis=0)]
        size = len(centres), len(centres)
        touching = sparse.csr_array((np.ones(len(tails), np.float32), (tails, heads)), shape=size)
        touching += touching.T
        # Steps over two patches bring a grid's paths within 3% of the true length.
        graph = touching + touching @ touching
        centres = self._free.to_scene(centres)
        steps = centres[graph.indices] - np.repeat(centres, np.diff(graph.indptr), axis=0)
        graph.data = np.hypot(*steps.T) + 1e-9
        return patches, centres, graph


def dilated(marked: np.ndarray, cells: float) -> np.ndarray:
    """Return the cells that are no farther than `cells` from a marked one."""
    offsets = np.arange(-int(cells + 1e-3), int(cells + 1e-3) + 1)
    disc = np.hypot(offsets[:, None], offsets) <= cells + 1e-3
    return cv2.dilate(marked.view(np.uint8), disc.view(np.uint8)).view(bool)


def _free_cells(occupancy: PlanarGrid, radius: float) -> PlanarGrid:
    """Return whether the robot fits in each cell, on a thinned grid if there are many."""
    values = occupancy.values.T  # in a map's own order, which is many times faster
    free = values >= 0
    if free.size:
        free &= ~dilated(values >= OCCUPIED, radius / occupancy.cell)
    # No step may be so long that it jumps a wall, which is at least two radii thick by now.
    longest = max(1, int(min(radius, _COARSEST) / occupancy.cell + 1e-3))
    stride = min(longest, int(np.sqrt(np.count_nonzero(free) / _FINE_CELLS)) + 1)
    whole = PlanarGrid(free.T, occupancy.cell, occupancy.origin)
    return whole.part(np.zeros(2, int), np.array(free.T.shape), stride)


def _patches(free: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray]:
    """Cut the free cells into squares of `side` cells, and each square into its connected parts.

    Return each cell's part, or 0 if it is not free, and the parts' centres. Unlike a coarser
    grid, these keep every door open and every wall shut.
    """
    rows, columns = (np.arange(count) + np.arange(count) // side for count in free.shape)
    spaced = np.zeros((rows[-1] + 1, columns[-1] + 1), np.uint8)
    spaced[np.ix_(rows, columns)] = free
    _, parts, _, centres = cv2.connectedComponentsWithStats(spaced)
    centres = np.nan_to_num(centres[:, ::-1])
    return parts[np.ix_(rows, columns)], centres - (centres + 0.5) // (side + 1)
