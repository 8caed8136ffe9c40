"""Whether a move is valid, from the true state. The planner shares no code with this.

An order maps rules to their values:

    height         1, 2 or 3: no stack is higher
    only           "pallet" or "shelf": no other unit is used
    only_colour    only those boxes are moved, and what lies on them
    first_colour   those boxes go first, and what lies on them before any other
    second_colour  and then those, in the same way
    last_colour    those go after all the others, unless they lie on one
    first_kind     "pallet" or "shelf": filled before the others
    first_size     "small" or "large": those of 2 or 3 cells across, of `first_kind` if it is given
    direction      "right" or "left": units are filled by rising or by falling X
    stacking       "last": only when no cell is empty; "finish": a begun stack before any other
    same_colour    "stack" or "unit": each holds one colour
    reachable      no other colour is put on top of this one
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import cv2
import numpy as np

from ors3d_ros.sim.shape import turn
from ors3d_ros.sim.warehouse.world import Carton, Cell, Warehouse

Order = Mapping[str, Any]

_ON_THE_BOX = 0.06  # metres by which a mask's points may lie outside it
_SUPPORTED = 0.25  # of a box's side, by which it may be off its cell and off the box beneath it


class Verdict(NamedTuple):
    fault: str = ""  # empty for a valid step
    world: Warehouse | None = None  # after a valid move
    error: float = 0.0  # metres between its place and its cell


def verdict(
    world: Warehouse, order: Order, move: tuple[np.ndarray, tuple[float, ...]] | None, *, snap: bool
) -> Verdict:
    """Judge a pick mask with the x, y, z and yaw of a place. No move claims that all is done."""
    if move is None:
        return Verdict("it stopped early" if unplaced(world, order) else "")
    mask, (x, y, z, yaw) = move
    box, cell = picked(world, mask), aimed_at(world, np.array([x, y, z]))
    if box is None or cell is None:
        return Verdict("the pick is no box" if box is None else "the place is no cell")
    if not any(valid is box and place is cell for valid, place in valid_moves(world, order)):
        return Verdict("the order does not allow the move")
    if not (snap or stands(world, cell, (x, y, yaw))):
        return Verdict("the box falls, or hits another")
    error = float(np.linalg.norm(world.top(cell) - (x, y, z)))
    return Verdict("", world.moved(box, cell, None if snap else (x, y, yaw)), error)


def unplaced(world: Warehouse, order: Order) -> list[tuple[Carton, ...]]:
    """Return the piles that still have a box to be moved."""
    wanted = order.get("only_colour")
    return [pile for pile in world.piles if any(wanted in (None, box.colour) for box in pile)]


def valid_moves(world: Warehouse, order: Order) -> list[tuple[Carton, Cell]]:
    piles = unplaced(world, order)
    left = {box.colour for pile in piles for box in pile}
    leading = [hue for hue in map(order.get, ("first_colour", "second_colour")) if hue in left]
    due = set(leading[:1]) or left - {order.get("last_colour")} or left
    on_top = [pile for pile in piles if pile[-1].colour in due]
    piles = on_top or [pile for pile in piles if any(box.colour in due for box in pile)]
    colours = {pile[-1].colour for pile in piles}
    cells = {colour: valid_cells(world, order, colour) for colour in colours}
    return [(pile[-1], cell) for pile in piles for cell in cells[pile[-1].colour]]


def valid_cells(world: Warehouse, order: Order, colour: str) -> list[Cell]:
    """Return the cells in which the order lets a box of this colour be put next."""
    stacks = world.stacks
    cells = [cell for cell in stacks if _may_take(world, order, cell, colour)]

    def prefer(wanted: Callable[[Cell], object]) -> None:
        cells[:] = [cell for cell in cells if wanted(cell)] or cells

    if order.get("stacking") == "finish":
        prefer(lambda cell: stacks[cell])
    if order.get("stacking") == "last":
        prefer(lambda cell: not stacks[cell])
    kind, size = order.get("first_kind"), order.get("first_size")
    if kind or size:
        prefer(lambda cell: kind in (None, cell.unit.kind) and _is_of_size(world, cell, size))
    if cells and (direction := order.get("direction")):
        first = (min if direction == "right" else max)(cell.unit.x for cell in cells)
        prefer(lambda cell: cell.unit.x == first)
    return cells


def keeps(world: Warehouse, order: Order) -> bool:
    """Return whether the boxes that are placed already break no rule of the finished work."""
    for cell, stack in world.stacks.items():
        colours = [box.colour for box in stack]
        wrong_unit = order.get("only", cell.unit.kind) != cell.unit.kind
        if len(stack) > order.get("height", 3) or (stack and wrong_unit):
            return False
        if len(_must_match(world, order, cell)) > 1:
            return False
        kept = order.get("reachable")
        if kept in colours and len(set(colours[colours.index(kept) :])) > 1:
            return False
    return True


def picked(world: Warehouse, mask: np.ndarray) -> Carton | None:
    """Return the box that most of a mask's points lie on."""
    shares = [_on_box(world, box, mask).mean() for box in world.boxes]
    return world.boxes[int(np.argmax(shares))] if max(shares) > 0.5 else None


def _on_box(world: Warehouse, box: Carton, points: np.ndarray) -> np.ndarray:
    x, y, z = ((points - (box.x, box.y, box.z)) @ turn(box.yaw)).T
    within = np.maximum(abs(x), abs(y)) < world.side / 2 + _ON_THE_BOX
    return within & (z > _ON_THE_BOX / 2) & (z < world.height + _ON_THE_BOX / 2)


def aimed_at(world: Warehouse, place: np.ndarray) -> Cell | None:
    """Return the cell that a box belongs to if it is let go at this point."""
    for cell in world.stacks:
        off = place - world.top(cell)
        if np.hypot(*off[:2]) < world.side / 2 and abs(off[2]) < world.height / 3:
            return cell
    return None


def stands(world: Warehouse, cell: Cell, pose: tuple[float, ...]) -> bool:
    """Return whether a box at this x, y and yaw on the cell is supported and touches no other."""
    x, y, yaw = pose
    beneath: list[Carton | Cell] = [cell, *world.stacks[cell][-1:]]
    if any(np.hypot(x - base.x, y - base.y) > _SUPPORTED * world.side for base in beneath):
        return False
    z, size = world.top(cell)[2], (world.side, world.side)
    level = (box for box in world.boxes if abs(box.z - z) < world.height - 0.01)
    outlines = (((box.x, box.y), size, np.degrees(box.yaw)) for box in level)
    own = (x, y), size, np.degrees(yaw)
    return not any(cv2.rotatedRectangleIntersection(own, outline)[0] for outline in outlines)


def _may_take(world: Warehouse, order: Order, cell: Cell, colour: str) -> bool:
    stack = world.stacks[cell]
    kept = order.get("reachable")
    buries = colour != kept and any(box.colour == kept for box in stack)
    return (
        len(stack) < min(cell.limit, order.get("height", 3))
        and order.get("only", cell.unit.kind) == cell.unit.kind
        and _must_match(world, order, cell) <= {colour}
        and not buries
    )


def _must_match(world: Warehouse, order: Order, cell: Cell) -> set[str]:
    """Return the colours already there that the cell's next box must match."""
    if order.get("same_colour") == "unit":
        stacks = (stack for other, stack in world.stacks.items() if other.unit is cell.unit)
        return {box.colour for stack in stacks for box in stack}
    return {box.colour for box in world.stacks[cell] if order.get("same_colour")}


def _is_of_size(world: Warehouse, cell: Cell, size: str | None) -> bool:
    alike = [unit.across for unit in world.units if unit.kind == cell.unit.kind]
    return size is None or cell.unit.across == (min if size == "small" else max)(alike)
