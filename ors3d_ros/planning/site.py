"""What is known of the robot's surroundings at one moment. Any thread may read it.

A floor is slow to make, so it is made only when a plan asks for it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.plan import Pose, Target
from ors3d_ros.planning.anchor import Anchor
from ors3d_ros.planning.surroundings import RobotConfig, Surroundings, has_moved
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.space.floor import Floor, check_map_size

_TRAIL_CELL = 0.25  # metres


@dataclass(frozen=True, eq=False)
class CostGrid:
    """Nav2's map or costmap."""

    values: np.ndarray  # (rows, columns) int8, as in OccupancyGrid
    cell: float
    origin: np.ndarray  # (3, 3), from its corner to the scene's frame

    @classmethod
    def of(cls, data: Any, shape: tuple[int, int], cell: float, corner: np.ndarray) -> "CostGrid":
        """Make one from a buffer of cells, and the (4, 4) pose of its corner."""
        check_map_size(shape[1], shape[0])
        if not (cell > 0 and 0 < len(data) == math.prod(shape)):
            raise Refusal("its resolution or size is wrong")
        origin = corner[np.ix_([0, 1, 3], [0, 1, 3])]
        return cls(np.frombuffer(data, np.int8).reshape(shape), cell, origin)

    def patched(self, data: Any, shape: tuple[int, int], at: tuple[int, int]) -> "CostGrid":
        """Return a copy with an update in it. One that does not fit is for another costmap."""
        values = self.values.copy()
        window = values[at[0] : at[0] + shape[0], at[1] : at[1] + shape[1]]
        if min(at) < 0 or window.shape != shape or len(data) != window.size:
            return self
        window[:] = np.frombuffer(data, np.int8).reshape(shape)
        return replace(self, values=values)


@dataclass(frozen=True, eq=False)
class SeenRoom:
    """The scene, and where the camera and the base have been, since the floor is free there."""

    robot: RobotConfig
    points: np.ndarray = field(default_factory=lambda: np.empty((0, 3)))
    viewpoints: tuple[tuple[float, ...], ...] = ()  # the last is where the camera is now
    trail: frozenset[tuple[int, int]] = frozenset()
    base_height: float | None = None

    def with_points(self, points: np.ndarray) -> "SeenRoom":
        return replace(self, points=points)

    def with_viewpoints(self, viewpoints: Sequence[tuple[float, ...]]) -> "SeenRoom":
        same = [*map(_cell, viewpoints)] == [*map(_cell, self.viewpoints)]
        return self if same else replace(self, viewpoints=tuple(viewpoints))

    def without_trail(self) -> "SeenRoom":
        return replace(self, trail=frozenset())

    def with_base(self, pose: Pose | None) -> "SeenRoom":
        if pose is None or _cell(pose) in self.trail:
            return self
        return replace(self, trail=self.trail | {_cell(pose)}, base_height=pose[2])

    @cached_property
    def floor(self) -> Floor:
        trail = [(x * _TRAIL_CELL, y * _TRAIL_CELL, 0.0) for x, y in self.trail]
        stood = np.reshape([*self.viewpoints, *trail], (-1, 3))
        size = self.robot.robot_radius, self.robot.robot_height
        return Floor.of_scene(self.points, stood, *size, base_height=self.base_height)


@dataclass(frozen=True)
class Site:
    room: SeenRoom
    map: CostGrid | None = None
    costmap: CostGrid | None = None
    base: Pose | None = None  # without it, the robot is where the camera is
    names: tuple[Name, ...] = ()
    servers: frozenset[str] = frozenset()  # those of the robot's action servers that are up
    anchor: Anchor | None = None  # None until the perception node has been heard

    def has_moved(self, target: Target | None) -> bool:
        return target is not None and has_moved(target, self.room.points)

    @cached_property
    def surroundings(self) -> Surroundings:
        room, floor, ways = self.room, self.room.floor, None
        if grid := self.costmap:
            floor = floor.with_costmap(grid.values, grid.cell, grid.origin)
        if grid := self.map:
            ways = Floor.of_map(grid.values, grid.cell, grid.origin, room.robot.robot_radius)
        if self.base:
            return Surroundings(room.robot, floor, np.array(self.base[:2]), ways, self.base[3])
        camera = np.array(room.viewpoints[-1][:2]) if room.viewpoints else None
        return Surroundings(room.robot, floor, camera, ways)


def _cell(place: Sequence[float]) -> tuple[int, int]:
    return round(place[0] / _TRAIL_CELL), round(place[1] / _TRAIL_CELL)
