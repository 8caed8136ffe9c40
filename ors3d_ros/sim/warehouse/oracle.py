"""The teacher: it knows the true state, and takes the shortest valid move."""

import math

from ors3d_ros.sim.warehouse.judge import Order, valid_moves
from ors3d_ros.sim.warehouse.world import Box, Cell, Warehouse


def shortest_move(world: Warehouse, order: Order) -> tuple[Box, Cell] | None:
    """None when the work is done, or at a dead end: it looks no further ahead than the paper's."""

    def length(move: tuple[Box, Cell]) -> float:
        box, cell = move
        return math.dist((box.x, box.y, box.z), world.top(cell))

    return min(valid_moves(world, order), key=length, default=None)
