"""The rules by which the steps of rooms.yaml put furniture in a room."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ors3d_ros.sim.fittings import fit_kitchen
from ors3d_ros.sim.layout import Layout
from ors3d_ros.sim.room import RoomObject
from ors3d_ros.sim.shape import turn
from ors3d_ros.sim.stock import label_of
from ors3d_ros.sim.tables import choose

Step = dict[str, Any]
Spots = Iterator[tuple[np.ndarray, float]]  # endless positions and yaws to try

_TRIES = 40
_ALIKE_SHARE = 0.7


def furnish(layout: Layout, steps: Sequence[Step], anchor: RoomObject | None = None) -> None:
    """Follow the steps in order. An object that finds no place is left out."""
    rng = layout.rng
    for step in steps:
        if step["rule"] == "fitted":
            fit_kitchen(layout)
            continue
        # The chairs round a table, or the two nightstands of a bed, are usually one model.
        alike = step.get("alike", anchor is not None) and rng.random() < _ALIKE_SHARE
        least, most = step.get("count", (1, 1))
        for index in range(rng.integers(least, most + 1)):
            if index == 0 or not alike:
                name = choose(rng, step["any"])
                shape = layout.stock.pick(name)
            if anchor is None:
                spots = _IN_THE_ROOM[step["rule"]](layout, shape.size, step)
            else:
                spots = _BY_AN_ANCHOR[step["rule"]](rng, shape.size, anchor)
            touching = anchor if step["rule"] in ("around", "tucked") else None
            free = (at for at in islice(spots, _TRIES) if layout.fits(shape.size, *at, touching))
            if (spot := next(free, None)) is None:
                continue
            placed = layout.add(label_of(name), shape, *spot)
            if clear := step.get("clear"):
                ahead = _relative(placed, 0, -(shape.size[1] + clear) / 2)
                layout.keep_clear(np.array([shape.size[0], clear, 1.0]), ahead, placed.yaw)
            furnish(layout, step.get("then", ()), placed)


def _against_wall(layout: Layout, size: np.ndarray, step: Step) -> Spots:
    rng = layout.rng
    while True:
        wall = int(rng.integers(4))
        gap = 0.004 if "height" in step or size[1] < 0.25 else rng.uniform(0.01, 0.06)
        # Draws beyond either end land in the corner, where people like to put things.
        share = rng.random() if "height" in step else np.clip(rng.uniform(-0.15, 1.15), 0, 1)
        along = size[0] / 2 + 0.02 + share * (layout.wall_length(wall) - size[0] - 0.04)
        height = rng.uniform(*step.get("height", (0, 0)))
        yield layout.at_wall(wall, along, size[1] / 2 + gap, height)


def _in_the_open(layout: Layout, size: np.ndarray, step: Step) -> Spots:
    rng = layout.rng
    while True:
        position = layout.size * [*rng.uniform(0.18, 0.82, 2), 0]
        if size[0] > 1:
            yield position, rng.integers(4) * np.pi / 2
        else:
            x, y, _ = layout.size / 2 - position
            yield position, np.arctan2(x, -y) + rng.normal(0, 0.6)


def _around(rng: np.random.Generator, size: np.ndarray, table: RoomObject, sides: int = 4) -> Spots:
    """Yield spots that face a table, with the seat more or less pushed under it."""
    while True:
        side = int(rng.integers(sides))
        length, depth = np.roll(_extent(table)[:2], side)
        seats = max(int(length / (size[0] + 0.15)), 1)
        across = ((rng.integers(seats) + 0.5) / seats - 0.5) * (length - 0.1)
        solid = table.label == "kitchen island" or (table.label == "desk" and side > 0)
        out = depth / 2 + size[1] * (0.6 if solid else rng.uniform(0.05, 0.65))
        x, y, _ = turn(side * np.pi / 2) @ [across, -out, 0]
        yield _relative(table, x, y), table.yaw + (side + 2) * np.pi / 2 + rng.normal(0, 0.15)


def _beside(rng: np.random.Generator, size: np.ndarray, anchor: RoomObject) -> Spots:
    width, depth, _ = _extent(anchor)
    while True:
        x = rng.choice([-1, 1]) * ((width + size[0]) / 2 + rng.uniform(0.01, 0.12))
        yield _relative(anchor, x, (depth - size[1]) / 2 - rng.uniform(0, 0.08)), anchor.yaw


def _before(rng: np.random.Generator, size: np.ndarray, anchor: RoomObject) -> Spots:
    while True:
        y = -(_extent(anchor)[1] + size[1]) / 2 - rng.uniform(0.25, 0.55)
        yield _relative(anchor, rng.normal(0, 0.15), y), anchor.yaw + rng.normal(0, 0.04)


def _over(rng: np.random.Generator, size: np.ndarray, anchor: RoomObject) -> Spots:
    _, depth, height = _extent(anchor)
    while True:
        position = _relative(anchor, 0, (depth - size[1]) / 2)
        yield position + np.array([0, 0, height + rng.uniform(0.1, 0.3)]), anchor.yaw


def _extent(item: RoomObject) -> np.ndarray:
    """Return width, depth and height, which are exact for an object square to the walls."""
    return np.abs(turn(item.yaw)).T @ item.shape.size


def _relative(item: RoomObject, x: float, y: float) -> np.ndarray:
    """Return the place on the floor that lies at x and y in an object's own frame."""
    return item.centre * [1, 1, 0] + turn(item.yaw) @ [x, y, 0]


_IN_THE_ROOM: dict[str, Callable[[Layout, np.ndarray, Step], Spots]] = {
    "wall": _against_wall,
    "hung": _against_wall,
    "open": _in_the_open,
}
_BY_AN_ANCHOR: dict[str, Callable[[np.random.Generator, np.ndarray, RoomObject], Spots]] = {
    "around": _around,
    "tucked": partial(_around, sides=1),
    "beside": _beside,
    "before": _before,
    "over": _over,
}
