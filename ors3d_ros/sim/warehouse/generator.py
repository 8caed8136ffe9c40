"""Seeded warehouses, each with an order that can be met."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import cos, degrees, hypot, pi, sin, sqrt
from pathlib import Path
from typing import Any

import cv2

from ors3d_ros.records import read_records
from ors3d_ros.sim.warehouse.judge import Order, valid_cells
from ors3d_ros.sim.warehouse.world import (
    BOARD,
    Carton,
    Distractor,
    StorageUnit,
    Warehouse,
    cells_of,
)

COLOURS = ("red", "blue", "yellow")
# The paper's eleven kinds of goal, each with the orders of that kind.
KINDS: dict[str, list[Order]] = {
    "height limit": [{"height": 1}, {"height": 2}, {"height": 2}, {"height": 3}],
    "colour first": [{"first_colour": colour} for colour in COLOURS],
    "shelves first": [{"first_kind": "shelf"}],
    "pallets first": [{"first_kind": "pallet"}],
    "left to right": [{"direction": "right"}, {"direction": "left"}],
    "size first": [
        {"first_size": size, **kind}
        for size in ("small", "large")
        for kind in ({"first_kind": "pallet"}, {"first_kind": "shelf"}, {})
    ],
    "stack last": [{"stacking": "last"}],
    "colour a stack": [{"same_colour": "stack"}],
    "colour a unit": [{"same_colour": "unit"}],
    "finish stacks": [{"stacking": "finish"}],
    "keep reachable": [{"reachable": colour} for colour in COLOURS],
}
_RADIUS = 4.7  # metres within which things stand, under the ring of cameras
_CLEAR = 0.22  # metres between things
_APART_IN_X = 0.4  # metres between units, so that left and right are plain
_PILED = 0.2  # the chance that a box lies on another


class _Crowded(Exception):
    """No free place is left on the floor."""


@cache
def held_out_goals() -> list[dict[str, Any]]:
    """Return model-labelled wordings of each kind, written apart from the training corpus."""
    return read_records(Path(__file__).with_name("goals.jsonl"), "text", "kind", "order")


def draw_order(rng: random.Random, kind: str | None = None) -> Order:
    """Draw an order of one `kind`, or else of up to three rules at once, as people give them."""
    if kind:
        return rng.choice(KINDS[kind])
    order = {"only": rng.choice(("pallet", "pallet", "shelf"))} if rng.random() < 0.25 else {}
    for name in rng.sample(list(KINDS), rng.choices(range(4), (1, 14, 5, 2))[0]):
        rule = rng.choice(KINDS[name])
        if not (rule.keys() & order.keys() or ("only" in order and "first_kind" in rule)):
            order |= rule
    first, second, last = rng.sample(COLOURS, 3)
    sequences = [
        {"only_colour": first},
        {"last_colour": last},
        {"first_colour": first, "second_colour": second},
        {"first_colour": first, "second_colour": second, "last_colour": last},
    ]
    if "first_colour" not in order and rng.random() < 0.14:
        order |= rng.choices(sequences, (3, 3, 1, 1))[0]
    return order


def generate_warehouse(rng: random.Random, order: Order, boxes: int) -> Warehouse:
    """Return a warehouse with `boxes` boxes on the floor, or as many as the order has room for."""
    best = None
    for _ in range(200):
        try:
            world = _attempt(rng, order, boxes)
        except _Crowded:
            continue
        best = world if best is None or len(world.boxes) > len(best.boxes) else best
        if len(world.boxes) == boxes:
            break
    assert best
    return best


def _attempt(rng: random.Random, order: Order, count: int) -> Warehouse:
    side, height, floor = rng.uniform(0.45, 0.55), rng.uniform(0.36, 0.5), _FloorPlan(rng)
    fewest_shelves = 1 if "first_kind" in order or "only" in order else 0
    pallets, shelves = rng.randint(1, 3), rng.randint(fewest_shelves, 2)
    units: list[StorageUnit] = []
    for kind in ["pallet"] * pallets + ["shelf"] * shelves:
        low = rng.uniform(0.11, 0.16)
        decks = (low,) if kind == "pallet" else (low, low + height + BOARD + rng.uniform(0.3, 0.4))
        unit = StorageUnit(kind, 0, 0, 0, rng.choice((2, 3)), decks)
        x, y, yaw = floor.take(unit.size(side), [other.x for other in units])
        units.append(replace(unit, x=x, y=y, yaw=yaw))
    distractors = []
    for kind in rng.choices(("barrel", "cone"), k=rng.randint(0, 4)):
        radius, tall = 0.2, 0.6
        if kind == "barrel":
            radius, tall = rng.uniform(0.24, 0.32), rng.uniform(0.7, 0.95)
        x, y, _ = floor.take((2 * radius, 2 * radius))
        distractors.append(Distractor(kind, x, y, radius, tall))
    stacks = {cell: () for unit in units for cell in cells_of(unit, side)}
    world = Warehouse(
        side, height, tuple(units), tuple(distractors), (), stacks, rng.getrandbits(32)
    )

    # What was placed first lies on top, so the same moves can be made again.
    piles: list[tuple[Carton, ...]] = []
    for colour in reversed(_colours_that_fit(rng, world, order, count)):
        if piles and len(piles[-1]) == 1 and rng.random() < _PILED:
            under = piles[-1][0]
            piles[-1] += (Carton(colour, under.x, under.y, height, under.yaw + rng.gauss(0, 0.04)),)
        else:
            x, y, yaw = floor.take((side, side))
            piles.append((Carton(colour, x, y, 0.0, yaw),))
    return replace(world, piles=tuple(piles))


def _colours_that_fit(rng: random.Random, world: Warehouse, order: Order, count: int) -> list[str]:
    """Return the colours of up to `count` boxes, in an order in which they can be placed."""
    first, second, last = (order.get(f"{rank}_colour") for rank in ("first", "second", "last"))
    others = [colour for colour in COLOURS if colour not in (first, second, last)]
    turns: list[Any] = [turn for turn in ([first], [second], others, [last]) if any(turn)]
    drawn = rng.choices(range(len(turns)), [*map(len, turns)], k=count - 1)
    colours = []
    for turn in sorted([0, *drawn]):
        rooms = [(hue, cells) for hue in turns[turn] if (cells := valid_cells(world, order, hue))]
        if not rooms:
            break
        colour, cells = rng.choice(rooms)
        world = world.moved(Carton(colour, 0, 0, 0, 0), rng.choice(cells))
        colours.append(colour)
    return colours


class _FloorPlan:
    def __init__(self, rng: random.Random) -> None:
        self._rng, self._taken = rng, list[cv2.typing.RotatedRect]()

    def take(self, size: tuple[float, float], other_x: Sequence[float] = ()) -> tuple[float, ...]:
        """Reserve a free place that is apart from `other_x`, and return its x, y and yaw."""
        rng = self._rng
        for _ in range(300):
            reach = (_RADIUS - hypot(*size) / 2) * sqrt(rng.random())
            heading = rng.uniform(0, 2 * pi)
            x, y, yaw = reach * cos(heading), reach * sin(heading), rng.uniform(0, pi)
            own = (x, y), (size[0] + _CLEAR, size[1] + _CLEAR), degrees(yaw)
            hits = (cv2.rotatedRectangleIntersection(own, taken)[0] for taken in self._taken)
            if all(abs(x - other) > _APART_IN_X for other in other_x) and not any(hits):
                self._taken.append(own)
                return x, y, yaw
        raise _Crowded
