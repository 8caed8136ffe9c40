"""Labelled views of a home, for training: a robot's tour, and close looks at its small things."""

from collections.abc import Iterator

import numpy as np

from ors3d_ros.scene.frame import Frame
from ors3d_ros.sim.camera import look_at, pinhole
from ors3d_ros.sim.home.generator import Home
from ors3d_ros.sim.home.robot import Robot
from ors3d_ros.sim.home.terrain import BODY_HEIGHT
from ors3d_ros.sim.home.tour import starting_pose, tour
from ors3d_ros.sim.home.world import HomeWorld
from ors3d_ros.sim.recording import LabelledFrame
from ors3d_ros.sim.renderer import Renderer
from ors3d_ros.sim.sensor import Sensor

_SIZE = 320, 240
_CLOSE_LOOKS, _ARM_LENGTH = 10, 0.7  # and the metres from which each is taken


def survey(home: Home, rng: np.random.Generator) -> Iterator[LabelledFrame]:
    renderer, sensor = Renderer(home.whole, rng, mirrors=True), Sensor(rng)
    intrinsics = pinhole(_SIZE, rng.uniform(60, 74))
    for pose in _poses(HomeWorld(home, rng), rng):
        ideal = renderer.render(pose, intrinsics, _SIZE)
        frame = Frame(sensor.color(ideal), sensor.depth(ideal), intrinsics, sensor.pose(pose))
        yield LabelledFrame(frame, ideal.instances)


def _poses(world: HomeWorld, rng: np.random.Generator) -> Iterator[np.ndarray]:
    robot, places = Robot(world, starting_pose(world, rng), rng), world.terrain.places
    for _ in tour(robot):
        yield robot.base @ robot.head
    for index in rng.permutation(len(world.loose))[:_CLOSE_LOOKS]:
        foot = world.loose[index].foot
        place = places[abs(np.linalg.norm(places - foot[:2], axis=1) - _ARM_LENGTH).argmin()]
        yield look_at(np.append(place, world.terrain.height + BODY_HEIGHT), foot)
