"""Where a robot can stand, and how far it must drive: from the scene or from Nav2's map."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.space.floor_height import floor_height, floor_plane
from ors3d_ros.scene.space.grid import PlanarGrid
from ors3d_ros.scene.space.paths import OCCUPIED, FreeSpace, dilated
from ors3d_ros.scene.space.strays import stray_points

_CELL = 0.05  # metres
_STEP = 0.12  # metres above the floor that still count as floor: noise, drift and rugs
_GAP = 0.25  # metres; an unseen patch of up to twice this width, amid seen floor, is floor
_NEARBY = 5.0  # metres from the cloud, within which places that were stood on count
_MARGIN = 10.0  # metres round the places in question, within which a map is read at first
_INSCRIBED = 99  # in Nav2's costmap: here the robot touches an obstacle, however it is turned
_UNKNOWN = -1
_MOST_CELLS = 256_000_000  # 800 m square at 5 cm


def check_map_size(width: int, height: int) -> None:
    """Refuse a map of more cells than can be planned on."""
    if width * height > _MOST_CELLS:
        raise Refusal(
            f"the map has {width} x {height} cells, and the limit is {_MOST_CELLS // 10**6} "
            "million: crop it, or give it a coarser resolution"
        )


@dataclass(frozen=True, eq=False)
class Floor:
    occupancy: PlanarGrid  # int8: -1 not known to be free, 0 free, 50 and over an obstacle
    radius: float  # metres that the robot's centre keeps from obstacles
    source: str = "floor"
    plane: tuple[float, ...] = (0.0, 0.0, 0.0)  # a, b and c of z = ax + by + c
    walls: PlanarGrid | None = None  # bool: no arm reaches across this cell

    @classmethod
    def unknown(cls, height: float = 0.0) -> "Floor":
        nothing = PlanarGrid(np.zeros((0, 0), np.int8), _CELL, np.eye(3))
        return cls(nothing, 0.0, plane=(0.0, 0.0, height))

    @classmethod
    def of_scene(
        cls,
        points: np.ndarray,
        viewpoints: np.ndarray,
        radius: float,
        robot_height: float,
        base_height: float | None = None,
    ) -> "Floor":
        """Return the floor that was seen or stood on, and has nothing above it to hit.

        `base_height` is the z of the robot's base frame, which tells the floor from other levels.
        """
        if not len(points):
            return cls.unknown(base_height or 0.0)
        points = points[~stray_points(points)]
        plane = floor_plane(points, floor_height(points, base_height))
        low, high = points[:, :2].min(axis=0), points[:, :2].max(axis=0)
        stood = viewpoints[:, :2]
        stood = stood[(abs(stood - stood.clip(low, high)) < _NEARBY).all(axis=1)]
        extent = np.vstack([low, high, stood])
        corner = extent.min(axis=0) - 1.0
        shape = tuple(((extent.max(axis=0) + 1.0 - corner) / _CELL).astype(int) + 1)
        check_map_size(*shape)

        def holding(chosen: np.ndarray, fewest: int = 1) -> np.ndarray:
            cells = np.ravel_multi_index(((chosen[:, :2] - corner) / _CELL).astype(int).T, shape)
            cells, counts = np.unique(cells, return_counts=True)
            marked = np.zeros(shape, bool)
            marked.flat[cells[counts >= fewest]] = True
            return marked

        above, gap = points[:, 2] - points[:, :2] @ plane[:2] - plane[2], _GAP / _CELL
        known = holding(points[abs(above) <= _STEP]) | dilated(holding(stood), 2 * gap)
        occupancy = np.full(shape, _UNKNOWN, np.int8)
        occupancy[~dilated(~dilated(known, gap), gap)] = 0
        occupancy[holding(points[(above > _STEP) & (above < robot_height)], 3)] = OCCUPIED
        bands = [holding(points[abs(above - level) < 0.15]) for level in (0.9, 1.2, 1.5)]
        origin = np.eye(3)
        origin[:2, 2] = corner
        walls = PlanarGrid(np.all(bands, axis=0), _CELL, origin)
        return cls(PlanarGrid(occupancy, _CELL, origin), radius, "floor", tuple(plane), walls)

    @classmethod
    def of_map(
        cls, occupancy: np.ndarray, cell: float, origin: np.ndarray, radius: float
    ) -> "Floor":
        """Return the floor of an OccupancyGrid's (rows, columns), which it keeps uncopied."""
        check_map_size(*occupancy.T.shape)
        return cls(PlanarGrid(occupancy.T, cell, origin), radius, "map")

    def with_costmap(self, costs: np.ndarray, cell: float, origin: np.ndarray) -> "Floor":
        """Return this floor with what Nav2's costmap, laid out as for `of_map`, adds or rules out.

        It frees nothing that the scene blocks: a laser passes under a table. Only the part of
        `costs` that lies under this floor is read, and none of it is kept.
        """
        check_map_size(*costs.T.shape)
        values = self.occupancy.values.copy()
        clear = values < OCCUPIED
        places = self.occupancy.to_scene(np.argwhere(clear))
        cost = PlanarGrid(costs.T, cell, origin).at(places, _UNKNOWN)
        # Nav2 has allowed for the robot's radius already, so its cells are not made obstacles.
        values[clear] = np.select([cost >= _INSCRIBED, cost >= 0], [_UNKNOWN, 0], values[clear])
        return replace(self, occupancy=replace(self.occupancy, values=values))

    @property
    def height(self) -> float:
        """Return the floor's z in the middle of the scene."""
        return self.height_at(*self.occupancy.to_scene(np.array(self.occupancy.values.shape) / 2))

    def height_at(self, x: float, y: float) -> float:
        return float(np.dot(self.plane, (x, y, 1)))

    def spots(self, near: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """Return the (N, 2) free places round the (M, 2) places `near`, or else the closest ones.

        If `start` is on the floor, they are only those that can be reached from it.
        """
        for space in self._widening(near):
            if len(spots := space.spots(start)):
                break
        return spots

    def crosses_wall(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Return whether each of N straight lines between (N, 2) places crosses a wall."""
        if self.walls is None:
            return np.zeros(len(starts), bool)
        along = np.linspace(starts, ends, 48).reshape(-1, 2)
        return self.walls.at(along, 0).reshape(48, -1).max(axis=0)

    def paths(self, places: np.ndarray) -> tuple[np.ndarray, list[list[np.ndarray]]]:
        """Return the (N, N) metres between (N, 2) places, and the way from each to the next.

        Where no way is known, the length is infinite and the way is empty.
        """
        for space in self._widening(places):
            lengths, ways, touches_rim = space.search(places)
            if not touches_rim:
                break
        return lengths, ways

    def _widening(self, places: np.ndarray) -> Iterator[FreeSpace]:
        """Yield the free space round the places, ever wider until it is all of the floor."""
        margin = _MARGIN
        while True:
            yield (space := FreeSpace(self.occupancy, self.radius, places, margin))
            if space.is_whole:
                return
            margin *= 3
