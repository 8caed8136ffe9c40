"""Where to stand for a target, and how far it is from one such place to the next."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from pydantic import Field
from scipy.spatial import cKDTree, distance_matrix

from ors3d_ros.config import Config
from ors3d_ros.plan import Target
from ors3d_ros.scene.floor import Floor

_SURFACE = 0.08  # metres; this close to a target, what stands there is the target and not a wall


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
    speed: float = Field(
        0.3, ge=0.01, le=5, description="Metres a second, on average. Too high, and it comes late."
    )


@dataclass(frozen=True)
class Approach:
    """A pose on free floor that faces a target."""

    x: float
    y: float
    z: float
    yaw: float
    in_reach: bool  # False: nothing nearer is free


@dataclass(frozen=True, eq=False)
class Surroundings:
    config: RobotConfig
    floor: Floor
    robot: np.ndarray | None = None  # (2,), where it stands
    map: Floor | None = None  # Nav2's, which knows the ways between rooms

    def approach(self, target: Target) -> Approach | None:
        """None if no free floor is known at all."""
        spots = self.floor.spots(self.robot)
        if not len(spots) and self.map:
            spots = self.map.spots(self.robot)
        if not len(spots):
            return None
        outline = target.mask[:, :2] if len(target.mask) else target.centre[None, :2]
        gap, nearest = cKDTree(outline).query(spots)
        towards = (outline[nearest] - spots) * (1 - _SURFACE / np.maximum(gap, _SURFACE))[:, None]
        walled = np.zeros(len(spots), bool)
        near = gap < gap.min() + 3
        walled[near] = self.floor.crosses_wall(spots[near], (spots + towards)[near])
        in_reach = (gap <= self.config.reach) & ~walled
        to_centre = target.centre[:2] - spots
        if in_reach.any():  # squarely before it, at the stand-off
            awkward = 2 * abs(gap - self.config.stand_off) + np.linalg.norm(to_centre, axis=1)
            best = np.where(in_reach, awkward, np.inf).argmin()
        else:
            best = (gap + 3 * walled).argmin()
        (x, y), (dx, dy) = spots[best].tolist(), to_centre[best]
        return Approach(x, y, self.floor.height, float(np.arctan2(dy, dx)), bool(in_reach[best]))

    def place_for(self, target: Target) -> np.ndarray:
        approach = self.approach(target)
        return np.array([approach.x, approach.y]) if approach else target.centre[:2]

    def route(self, stops: np.ndarray) -> np.ndarray:
        """A line through (N, 2) places, for drawing."""
        line = [stops[0]]
        for start, end in pairwise(stops):
            line += [
                *((self.map and self.map.path(start, end)) or self.floor.path(start, end)),
                end,
            ]
        return np.array(line)

    def travel_times(self, places: np.ndarray) -> tuple[np.ndarray, str]:
        """(N, N) seconds between (N, 2) places, and the least trustworthy source that gave one."""
        straight = distance_matrix(places, places)
        lengths, source = np.where(straight < 1e-6, 0, np.inf), "floor"
        for floor in filter(None, (self.map, self.floor)):
            if np.isinf(lengths).any():
                lengths = np.where(np.isinf(lengths), floor.path_lengths(places), lengths)
                source = floor.source
        if np.isinf(lengths).any():
            lengths, source = np.where(np.isinf(lengths), straight, lengths), "straight"
        return np.round(lengths / self.config.speed, 1), source
