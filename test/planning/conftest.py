import numpy as np
import pytest

from ors3d_ros.plan import Target
from ors3d_ros.planning.surroundings import RobotConfig, Surroundings
from ors3d_ros.scene.space.floor import Floor


def solid(box):
    axes = (np.arange(box[axis], box[axis + 3] + 1e-6, 0.025) for axis in range(3))
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3).astype(np.float32)


@pytest.fixture
def thing():
    return lambda phrase, *box: Target(phrase, True, 0.9, box, mask=solid(box))


@pytest.fixture
def flat():
    """6 x 4 m, with a wall across it at x = 3 that leaves a door from y = 3 up."""

    def build(*furniture, **known):
        boxes = [(0, 0, 0, 6, 4, 0), (3, 0, 0, 3.1, 3, 2), *furniture]
        floor = Floor.of_scene(np.vstack([*map(solid, boxes)]), np.empty((0, 3)), 0.25, 1.3)
        return Surroundings(RobotConfig(speed=0.5), floor, np.array([1.0, 1.0]), **known)

    return build
