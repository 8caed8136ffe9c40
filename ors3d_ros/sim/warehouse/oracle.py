"""The teacher: it knows the true state, and takes the shortest valid move."""

import math
from collections.abc import Sequence

from ors3d_ros.sim.warehouse.world import Carton, Cell, Warehouse


def shortest_move(world: Warehouse, valid: Sequence[tuple[Carton, Cell]]) -> tuple[Carton, Cell]:
    """Return the shortest move. Like the paper's oracle, this can lead to a dead end."""

    def length(move: tuple[Carton, Cell]) -> float:
        box, cell = move
        return math.dist((box.x, box.y, box.z), world.top(cell))

    return min(valid, key=length)
