"""The teacher: it knows the true state, and takes the shortest valid move."""

import math
from collections.abc import Sequence

from ors3d_ros.sim.warehouse.world import Box, Cell, Warehouse


def shortest_move(world: Warehouse, valid: Sequence[tuple[Box, Cell]]) -> tuple[Box, Cell]:
    """It looks no further ahead than the paper's, and so can come to a dead end."""
    tops = {id(cell): world.top(cell).tolist() for cell in world.stacks}
    return min(valid, key=lambda it: math.dist((it[0].x, it[0].y, it[0].z), tops[id(it[1])]))
