import random

import numpy as np
import pytest

from ors3d_ros.rearrange.planner import BoxPlanner
from ors3d_ros.rearrange.survey import Survey
from ors3d_ros.sim.warehouse.cameras import look_over
from ors3d_ros.sim.warehouse.world import Carton, StorageUnit, Warehouse, cells_of

SIDE, HEIGHT = 0.5, 0.42
PALLET = StorageUnit("pallet", -1.5, 1.0, 0.3, 2, (0.14,))
SHELF = StorageUnit("shelf", 1.8, 1.2, 1.1, 2, (0.14, 0.95))
COLOURS = {"r": "red", "b": "blue", "y": "yellow"}


@pytest.fixture(scope="session")
def planner(grant):
    return BoxPlanner(grant)


@pytest.fixture(scope="session")
def warehouse():
    """Piles and stacks are words such as "rb", red with blue on it. The pallet comes first."""

    def build(piles="", stacks="", units="ps", pitch=0.9, shelf=SHELF):
        own = tuple(unit for unit in (PALLET, shelf) if unit.kind[0] in units)
        heaps = tuple(
            tuple(
                Carton(COLOURS[letter], pitch * (at % 6 - 2.5), -1 - at // 6, level * HEIGHT, 0.0)
                for level, letter in enumerate(pile)
            )
            for at, pile in enumerate(piles.split())
        )
        cells = [cell for unit in own for cell in cells_of(unit, SIDE)]
        world = Warehouse(SIDE, HEIGHT, own, (), heaps, dict.fromkeys(cells, ()), 1)
        for cell, stack in zip(cells, stacks.split(), strict=False):
            for letter in stack.strip("-"):
                world = world.moved(Carton(COLOURS[letter], 0, 0, 0, 0), cell)
        return world

    return build


@pytest.fixture(scope="session")
def see():
    return lambda world: Survey.of(look_over(world, np.random.default_rng(0)))


@pytest.fixture
def rng():
    return random.Random(0)
