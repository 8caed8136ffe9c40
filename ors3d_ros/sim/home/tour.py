"""A scripted tour, as a person might drive one to make the first map."""

from collections.abc import Iterator

import numpy as np
from scipy.cluster.vq import kmeans

from ors3d_ros.sim.home.robot import Robot
from ors3d_ros.sim.home.terrain import BODY_HEIGHT
from ors3d_ros.sim.home.world import World

_TURNS = 7  # views round each stop
_TILTS = np.radians([-14, -32])
_AREA = 6.0  # square metres for each stop
_ROOMY = 0.45  # metres to the nearest obstacle


def tour(robot: Robot) -> Iterator[None]:
    """Put the robot at one view after another, and then back where it was."""
    home = robot.pose
    for number, stop in enumerate(_stops(robot.world)):
        for view in range(_TURNS):
            yaw, tilt = (view + number / 2) * 2 * np.pi / _TURNS, _TILTS[(view + number) % 2]
            robot.place_at(np.append(stop, yaw))
            eye = np.append(stop, robot.world.terrain.height + BODY_HEIGHT)
            robot.aim(ahead := eye + np.array([np.cos(yaw), np.sin(yaw), np.tan(tilt)]))
            if robot.world.room_at(ahead[None]):  # or else it faces a wall
                yield
    robot.place_at(home)


def starting_pose(world: World, rng: np.random.Generator) -> np.ndarray:
    """Return an x, y and yaw on open floor."""
    places = world.terrain.places
    gaps = world.terrain.clearance.at(places, 0)
    return np.append(rng.choice(places[gaps >= min(_ROOMY, gaps.max())]), rng.uniform(-3, 3))


def _stops(world: World) -> Iterator[np.ndarray]:
    """Yield the middles of equal shares of each room's free floor."""
    places = world.terrain.places
    for room in world.rooms:
        if not len(own := places[room.holds(places)]):
            continue
        count = max(2, round(np.prod(np.ptp(own, axis=0) + 1) / _AREA))
        gaps = world.terrain.clearance.at(own, 0)
        roomy = own[gaps >= min(_ROOMY, gaps.max())]
        for middle in kmeans(own, own[:: len(own) // count + 1])[0]:
            yield roomy[np.linalg.norm(roomy - middle, axis=1).argmin()]
