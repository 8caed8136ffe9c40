"""Seeded warehouses, each with an order that can be met."""

import random
from dataclasses import replace
from functools import cache
from math import cos, degrees, hypot, pi, sin, sqrt
from pathlib import Path
from typing import Any

import cv2

from ors3d_ros.records import read_records
from ors3d_ros.sim.warehouse.judge import Order, valid_cells
from ors3d_ros.sim.warehouse.world import BOARD, Box, Distractor, Unit, Warehouse, cells_of

COLOURS = ("red", "blue", "yellow")
# The paper's eleven kinds of goal, each with the orders of that kind.
KINDS: dict[str, list[Order]] = {
    "height limit": [{"height": 1}, {"height": 2}, {"height": 2}, {"height": 3}],
    "colour first": [{"first_colour": it} for it in COLOURS],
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
    "keep reachable": [{"reachable": it} for it in COLOURS],
}
_RADIUS = 4.7  # metres within which things stand, under the ring of cameras
_CLEAR = 0.22  # metres between things
_APART_IN_X = 0.4  # metres between units, so that left and right are plain
_PILED = 0.2  # the chance that a box lies on another


class _Crowded(Exception):
    pass


@cache
def held_out_goals() -> list[dict[str, Any]]:
    """Model-labelled wordings of each kind, written apart from those that are trained on."""
    return read_records(Path(__file__).with_name("goals.jsonl"), "text", "kind", "order")


def draw_order(rng: random.Random, kind: str | None = None) -> Order:
    """Without a `kind`, from none to three rules at once, as people give them."""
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
    """All of its boxes are on the floor. It has fewer only if the order leaves no room for them."""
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
    side, height, floor = rng.uniform(0.45, 0.55), rng.uniform(0.36, 0.5), _Floor(rng)
    both = "first_kind" in order or "only" in order
    pallets, shelves = rng.randint(1, 3), rng.randint(both, 2)
    units: list[Unit] = []
    for kind in ["pallet"] * pallets + ["shelf"] * shelves:
        low = rng.uniform(0.11, 0.16)
        decks = (low,) if kind == "pallet" else (low, low + height + BOARD + rng.uniform(0.3, 0.4))
        unit = Unit(kind, 0, 0, 0, rng.choice((2, 3)), decks)
        x, y, yaw = floor.take(unit.size(side), [it.x for it in units])
        units.append(replace(unit, x=x, y=y, yaw=yaw))
    distractors = []
    for kind in rng.choices(("barrel", "cone"), k=rng.randint(0, 4)):
        radius, tall = (
            (rng.uniform(0.24, 0.32), rng.uniform(0.7, 0.95)) if kind == "barrel" else (0.2, 0.6)
        )
        x, y, _ = floor.take((2 * radius, 2 * radius))
        distractors.append(Distractor(kind, x, y, radius, tall))
    stacks = {cell: () for unit in units for cell in cells_of(unit, side)}
    world = Warehouse(
        side, height, tuple(units), tuple(distractors), (), stacks, rng.getrandbits(32)
    )

    # What was placed first lies on top, so the same moves can be made again.
    piles: list[tuple[Box, ...]] = []
    for colour in reversed(_colours_that_fit(rng, world, order, count)):
        if piles and len(piles[-1]) == 1 and rng.random() < _PILED:
            under = piles[-1][0]
            piles[-1] += (Box(colour, under.x, under.y, height, under.yaw + rng.gauss(0, 0.04)),)
        else:
            x, y, yaw = floor.take((side, side))
            piles.append((Box(colour, x, y, 0.0, yaw),))
    return replace(world, piles=tuple(piles))


def _colours_that_fit(rng: random.Random, world: Warehouse, order: Order, count: int) -> list[str]:
    """In the order of one way to place them."""
    ranked: list[Any] = [order.get(f"{it}_colour") for it in ("first", "second", "last")]
    turns = [[ranked[0]], [ranked[1]], [it for it in COLOURS if it not in ranked], [ranked[2]]]
    turns, colours = [it for it in turns if any(it)], list[str]()
    drawn = rng.choices(range(len(turns)), [*map(len, turns)], k=count - 1)
    for choices in (turns[it] for it in sorted([0, *drawn])):
        rooms = [(it, cells) for it in choices if (cells := valid_cells(world, order, it))]
        if not rooms:
            break
        colour, cells = rng.choice(rooms)
        world = world.moved(Box(colour, 0, 0, 0, 0), rng.choice(cells))
        colours.append(colour)
    return colours


class _Floor:
    def __init__(self, rng: random.Random) -> None:
        self._rng, self._taken = rng, list[cv2.typing.RotatedRect]()

    def take(
        self, size: tuple[float, float], other_x: list[float] | None = None
    ) -> tuple[float, ...]:
        """A free x, y and yaw."""
        rng = self._rng
        for _ in range(300):
            reach, heading = (
                (_RADIUS - hypot(*size) / 2) * sqrt(rng.random()),
                rng.uniform(0, 2 * pi),
            )
            x, y, yaw = reach * cos(heading), reach * sin(heading), rng.uniform(0, pi)
            own = (x, y), (size[0] + _CLEAR, size[1] + _CLEAR), degrees(yaw)
            if all(abs(x - it) > _APART_IN_X for it in other_x or ()) and not any(
                cv2.rotatedRectangleIntersection(own, it)[0] for it in self._taken
            ):
                self._taken.append(own)
                return x, y, yaw
        raise _Crowded
