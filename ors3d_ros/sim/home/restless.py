"""What a person does about the home while nobody has scripted it."""

import numpy as np

from ors3d_ros.sim.home.chores import Mishap
from ors3d_ros.sim.home.naming import Naming
from ors3d_ros.sim.home.requests import PORTABLE, SURFACES
from ors3d_ros.sim.home.world import World
from ors3d_ros.sim.tables import choose

_COUNT, _APART = 40, 300.0  # mishaps, and the mean seconds between two


def restless(world: World, rng: np.random.Generator) -> tuple[Mishap, ...]:
    """Return moves of small things to other surfaces, and a box in a doorway now and then."""
    naming, mishaps = Naming(world, rng), []
    things = [item for item in naming.in_reach(PORTABLE) if item.portable]
    surfaces = naming.in_reach(SURFACES)
    for at in rng.exponential(_APART, _COUNT).cumsum().tolist():
        if rng.random() < 0.3 or not (things and surfaces):
            mishaps.append(Mishap(at, blocks=(choose(rng, world.rooms[:-1]).doorway, 60.0)))
            continue
        thing = choose(rng, things)
        if (foot := naming.free_spot(choose(rng, surfaces), thing)) is not None:
            mishaps.append(Mishap(at, moves=(thing.id, foot)))
    return tuple(mishaps)
