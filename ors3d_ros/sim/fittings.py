"""Fitted kitchens: a run of touching units under a counter, with cabinets above."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ors3d_ros.sim.layout import Layout
from ors3d_ros.sim.shape import Shape
from ors3d_ros.sim.stock import label_of
from ors3d_ros.sim.tables import choose, table

_UNIT_HEIGHT, _UNIT_DEPTH = 0.87, 0.58
_COUNTER_DEPTH, _COUNTER_TOP = 0.61, 0.91
_WALL_CABINET_BOTTOM = 1.45
_SINK_UNIT = "kitchen cabinet/hollow"
_FREE_STANDING = ("stove", "refrigerator")
_SECOND_RUNS = (None, (3, _COUNTER_DEPTH), (3, _COUNTER_DEPTH), (2, 0.0))  # wall, and start on it

KitchenUnit = tuple[str, Shape]


def fit_kitchen(layout: Layout) -> None:
    """Fit a straight, L-shaped or galley kitchen."""
    rng, recipe = layout.rng, table("rooms")["fitted"]
    wanted = [choose(rng, unit["any"]) for unit in recipe["units"] if rng.random() < unit["chance"]]
    # A plain unit takes the corner, where a second run would block an appliance.
    corner = recipe["fillers"][0]
    units = _draw_units(layout, wanted, layout.wall_length(0) - _COUNTER_DEPTH)
    units.sort(key=lambda unit: unit[0] != "refrigerator")
    rest = layout.wall_length(0) - sum(shape.size[0] for _, shape in units)
    fit_run(layout, 0, 0.0, [*units, (corner, layout.stock.design(corner, rest))])
    second = choose(rng, _SECOND_RUNS)
    if second and (second[0] != 2 or layout.doorway is None):
        wall, start = second
        length = (layout.wall_length(wall) - start) * rng.uniform(0.5, 0.8)
        fit_run(layout, wall, start, _draw_units(layout, wanted, length))


def _draw_units(layout: Layout, wanted: list[str], length: float) -> list[KitchenUnit]:
    """Return shuffled units that fill most of a length, and remove them from `wanted`."""
    rng, fillers = layout.rng, table("rooms")["fitted"]["fillers"]
    units: list[KitchenUnit] = []
    while True:
        name = wanted[0] if wanted and len(units) % 4 != 3 else choose(rng, fillers)
        shape = layout.stock.pick(name)
        length -= shape.size[0]
        if length < 0:
            return [units[index] for index in rng.permutation(len(units))]
        if name in wanted:
            wanted.remove(name)
        units.append((name, shape))


def fit_run(layout: Layout, wall: int, start: float, units: Sequence[KitchenUnit]) -> None:
    """Line units up along a wall from `start`, and lay counters over them."""
    edges = start + np.cumsum([0, *(shape.size[0] for _, shape in units)])
    stretches = []
    for (name, shape), left, right in zip(units, edges, edges[1:], strict=False):
        if name == "oven":
            size = np.array([right - left, shape.size[1], _UNIT_HEIGHT - shape.size[2]])
            plinth = layout.stock.design("kitchen cabinet/drawers").resized(size)
            _mount(layout, "kitchen cabinet", plinth, wall, (left + right) / 2, 0.0)
        if name not in _FREE_STANDING:
            shape = shape.resized(np.minimum(shape.size, [np.inf, _UNIT_DEPTH, _UNIT_HEIGHT]))
        height = _UNIT_HEIGHT - shape.size[2] if name == "oven" else 0.0
        _mount(layout, label_of(name), shape, wall, (left + right) / 2, height)
        _fit_above(layout, name, wall, left, right)
        stretches.append((name, left, right))
    layout.clad(wall, (start, edges[-1]), (0.85, _WALL_CABINET_BOTTOM), "splashback")
    aisle = np.array([edges[-1] - start, 0.8, 1.0])
    layout.keep_clear(aisle, *layout.at_wall(wall, (start + edges[-1]) / 2, _COUNTER_DEPTH + 0.4))
    for bare, group in groupby(stretches, key=lambda stretch: stretch[0] in _FREE_STANDING):
        if not bare:
            _lay_counter(layout, wall, list(group))


def _mount(
    layout: Layout, label: str, shape: Shape, wall: int, along: float, height: float
) -> None:
    layout.add(label, shape, *layout.at_wall(wall, along, shape.size[1] / 2, height))


def _fit_above(layout: Layout, name: str, wall: int, left: float, right: float) -> None:
    stock, width = layout.stock, right - left
    if name in ("stove", "oven"):
        hood = stock.pick("range hood")
        label, shape, height = "range hood", hood.resized(np.array([width, *hood.size[1:]])), 1.6
    elif name == _SINK_UNIT and layout.rng.random() < 0.5:
        window = stock.design("window").resized(np.array([width - 0.04, 0.08, 0.95]))
        label, shape, height = "window", window, 1.22
    elif name != "refrigerator" and layout.rng.random() < 0.9:
        label, height = "wall cabinet", _WALL_CABINET_BOTTOM
        shape = stock.design(label, width)
    else:
        return
    _mount(layout, label, shape, wall, (left + right) / 2, height)


def _lay_counter(layout: Layout, wall: int, units: list[tuple[str, float, float]]) -> None:
    """Lay one counter over some units, with a hole for each sink and a hob over each oven."""
    slabs: list[Shape] = []
    insets = []

    def slab(left: float, right: float, back: float, front: float) -> None:
        size = np.array([right - left, front - back, _COUNTER_TOP - _UNIT_HEIGHT])
        place = layout.at_wall(wall, (left + right) / 2, (back + front) / 2, _UNIT_HEIGHT)
        slabs.append(layout.stock.design("counter").resized(size).moved(*place))

    for name, left, right in units:
        middle = (left + right) / 2
        if name == _SINK_UNIT:
            sink = layout.stock.design("sink/inset", right - left - 0.06)
            insets.append(("sink", sink, layout.at_wall(wall, middle, 0.28, _COUNTER_TOP - 0.18)))
            slab(left, right, 0, 0.04)
            slab(left, right, 0.52, _COUNTER_DEPTH)
            slab(left, left + 0.04, 0.04, 0.52)
            slab(right - 0.04, right, 0.04, 0.52)
            continue
        slab(left, right, 0, _COUNTER_DEPTH)
        if name == "oven":
            hob = layout.stock.design("hob")
            insets.append(("hob", hob, layout.at_wall(wall, middle, 0.3, _COUNTER_TOP)))
    whole = Shape(tuple(part for piece in slabs for part in piece.parts))
    origin, yaw = layout.at_wall(wall, 0, 0)
    counter = layout.add("counter", whole.moved(-origin).moved(np.zeros(3), -yaw), origin, yaw)
    for label, shape, (position, yaw) in insets:
        layout.add(label, shape, position, yaw, counter)
