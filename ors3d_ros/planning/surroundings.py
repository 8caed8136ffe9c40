"""Where to stand for a target, and how far it is from one such place to the next."""

import math
from dataclasses import dataclass, field

import numpy as np
from pydantic import Field
from scipy.spatial import cKDTree, distance_matrix

from ors3d_ros.config import Config
from ors3d_ros.plan import Pose, Target
from ors3d_ros.scene.space.floor import Floor

_SURFACE = 0.08  # metres; this close to a target, what stands there is the target and not a wall
_SHELF = 0.2  # metres
_NO_WALL = 1.05  # metres; a target that is no higher cannot itself pass for a wall
_SAME_PLACE = 0.3  # metres; Nav2 stops within 0.25 of its goal by default
_ANOTHER_PLACE = 0.45  # metres between the poses that are tried around a target
_MOST_POSES = 12
_STILL_THERE = 0.05  # metres from a point of a mask to one of the scene
_MOST, _SOME = 0.7, 0.4  # of a mask that stays as long as its object does, if found and if taught
_ASKEW = 0.6  # radians by which the arm may point past a target


class RobotConfig(Config):
    robot_radius: float = Field(
        0.25, ge=0.05, le=2, description="Metres. Too small, and goals lie against furniture."
    )
    robot_height: float = Field(
        1.3, ge=0.2, le=3, description="Metres. Whatever hangs higher is no obstacle."
    )
    reach: float = Field(
        0.9, ge=0.1, le=5, description="Metres from the base's centre that the arm can work at."
    )
    stand_off: float = Field(
        0.55, ge=0.05, le=5, description="Metres from the base's centre to a target, by preference."
    )
    yaw_offset: float = Field(
        0.0,
        ge=-6.3,
        le=6.3,
        description="Radians from the base's front to where the arm points, anticlockwise.",
    )
    speed: float = Field(
        0.3, ge=0.01, le=5, description="Metres a second, on average. Too high, and it comes late."
    )


@dataclass(frozen=True)
class Approach:
    """An approach is a pose on free floor that turns the arm to a target."""

    x: float
    y: float
    z: float
    yaw: float
    in_reach: bool  # False: nothing nearer is free

    @property
    def pose(self) -> Pose:
        return self.x, self.y, self.z, self.yaw

    def near(self, other: "Approach") -> bool:
        return math.hypot(self.x - other.x, self.y - other.y) < _SAME_PLACE


@dataclass(frozen=True, eq=False)
class Surroundings:
    config: RobotConfig
    floor: Floor
    robot: np.ndarray | None = None  # (2,), where it stands
    map: Floor | None = None  # Nav2's, which knows the ways between rooms
    heading: float | None = None  # the robot's yaw, if TF has it
    _approaches: dict[Target, list[Approach]] = field(default_factory=dict, init=False)

    def approach(self, target: Target) -> Approach | None:
        """Return the best place to stand for the target, or None if no free floor is known."""
        return next(iter(self.approaches(target)), None)

    def approaches(self, target: Target) -> list[Approach]:
        """Return places around the target, best first, or the nearest if none is in reach."""
        if target.stand:
            return [Approach(*target.stand, in_reach=True)]
        if target not in self._approaches:
            self._approaches[target] = self._find_approaches(target)
        return self._approaches[target]

    def reaches(self, target: Target) -> bool:
        """Return whether the robot can work at the target from where it stands."""
        if self.robot is None:
            return False
        if target.area and not target.stand:
            return bool(self._gaps(self.robot[None], target)[0][0] <= _SAME_PLACE)
        if target.stand:
            near, yaws = math.dist(self.robot, target.stand[:2]) <= _SAME_PLACE, [target.stand[3]]
        else:
            [gap], [walled], [nearest] = self._gaps(self.robot[None], target)
            near = gap <= self.config.reach and not walled
            yaws = [self._yaw(self.robot, at) for at in (target.centre, nearest)]
        heading = self.heading
        return bool(near) and (
            heading is None or any(math.cos(heading - yaw) > math.cos(_ASKEW) for yaw in yaws)
        )

    def _find_approaches(self, target: Target) -> list[Approach]:
        corners = np.reshape(target.box, (2, 3))[:, :2]
        spots = self.floor.spots(corners, self.robot)
        if self.map and not len(spots):
            spots = self.map.spots(corners, self.robot)
        found = self._approaches_among(spots, target)
        if self.map and found and not found[0].in_reach:
            # Whatever bars the way may be gone soon, if the map does not have it.
            mapped, free = self.map.spots(corners, self.robot), self.floor.spots(corners)
            free = free[cKDTree(mapped).query(free)[0] < _SURFACE] if len(mapped) else mapped
            beyond = self._approaches_among(free, target)
            return beyond if beyond and beyond[0].in_reach else found
        return found

    def _approaches_among(self, spots: np.ndarray, target: Target) -> list[Approach]:
        if not len(spots):
            return []
        corners = np.reshape(target.box, (2, 3))[:, :2]
        off_box = np.linalg.norm(spots - spots.clip(*corners), axis=1)
        spots = spots[off_box < off_box.min() + self.config.reach + 2]
        gap, walled, _ = self._gaps(spots, target)
        in_reach = gap <= _SURFACE if target.area else (gap <= self.config.reach) & ~walled
        # Squarely before it, at the stand-off.
        to_centre = np.linalg.norm(target.centre[:2] - spots, axis=1)
        awkward = np.where(in_reach, 2 * abs(gap - self.config.stand_off) + to_centre, np.inf)
        chosen: list[np.intp] = []
        while len(chosen) < _MOST_POSES and np.isfinite(awkward[best := awkward.argmin()]):
            chosen.append(best)
            awkward[np.linalg.norm(spots - spots[best], axis=1) < _ANOTHER_PLACE] = np.inf
        places = spots[chosen or [np.where(walled, gap + 3, gap).argmin()]].tolist()
        floor, centre = self.floor, target.centre
        return [
            Approach(x, y, floor.height_at(x, y), self._yaw((x, y), centre), bool(chosen))
            for x, y in places
        ]

    def _gaps(self, spots: np.ndarray, target: Target) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return each spot's gap to the target, whether a wall is in it, and its far end."""
        outline = target.mask[:, :2] if len(target.mask) else target.centre[None, :2]
        gap, nearest = cKDTree(outline).query(spots)
        ways = (outline[nearest] - spots) / np.maximum(gap, 1e-6)[:, None]
        lengths = gap - _SURFACE
        if target.small:  # the shelves that it stands in pass for a wall
            lengths = gap - _SHELF
        elif target.box[5] < self.floor.height + _NO_WALL:  # a wall may touch its back
            to_middle = np.sum((target.centre[:2] - spots) * ways, axis=1)
            lengths = np.clip(to_middle - _SURFACE, lengths, gap + _SURFACE)
        ends = spots + ways * np.maximum(lengths, 0)[:, None]
        return gap, self.floor.crosses_wall(spots, ends), outline[nearest]

    def _yaw(self, spot: np.ndarray | tuple[float, float], at: np.ndarray) -> float:
        bearing = math.atan2(at[1] - spot[1], at[0] - spot[0])
        return math.remainder(bearing - self.config.yaw_offset, math.tau)

    def place_for(self, target: Target) -> np.ndarray:
        approach = self.approach(target)
        return np.array([approach.x, approach.y]) if approach else target.centre[:2]

    def route(self, stops: np.ndarray) -> np.ndarray:
        """Return a line to draw that follows the way through (N, 2) places."""
        known = [floor.paths(stops)[1] for floor in (self.map, self.floor) if floor]
        line = [stops[0]]
        for end, *ways in zip(stops[1:], *known, strict=True):
            line += [*next(filter(None, ways), []), end]
        return np.array(line)

    def travel_times(self, places: np.ndarray) -> tuple[np.ndarray, str]:
        """Return (N, N) seconds between (N, 2) places, and the least trustworthy source used."""
        straight = distance_matrix(places, places)
        lengths, source = np.where(straight < 1e-6, 0, np.inf), "floor"
        for floor in filter(None, (self.map, self.floor)):
            if np.isinf(lengths).any():
                lengths = np.where(np.isinf(lengths), floor.paths(places)[0], lengths)
                source = floor.source
        if np.isinf(lengths).any():
            lengths, source = np.where(np.isinf(lengths), straight, lengths), "straight"
        return np.round(lengths / self.config.speed, 1), source


def has_moved(target: Target, points: np.ndarray) -> bool:
    """Return whether the scene's (N, 3) points have lost much of an object that they showed."""
    if target.area or target.close or not (target.found and len(target.mask) and len(points)):
        return False
    low, high = target.mask.min(axis=0) - _STILL_THERE, target.mask.max(axis=0) + _STILL_THERE
    near = points[((points >= low) & (points <= high)).all(axis=1)]
    kept = np.mean(cKDTree(near).query(target.mask)[0] <= _STILL_THERE)
    return bool(kept < (_SOME if target.taught else _MOST))
