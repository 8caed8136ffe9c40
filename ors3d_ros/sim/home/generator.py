"""Seeded homes: furnished rooms on both sides of a hall, each with a doorway onto it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ors3d_ros.sim.designs import solid
from ors3d_ros.sim.generator import fill
from ors3d_ros.sim.layout import Layout
from ors3d_ros.sim.room import Room, RoomObject
from ors3d_ros.sim.shape import Part, Shape
from ors3d_ros.sim.stock import Stock
from ors3d_ros.sim.tables import table

HALL = "hall"
_HALL_WIDTH, _WALL, _HEIGHT = 1.5, 0.1, 2.5  # metres
_FROM_A_CORNER = 1.2  # metres to the middle of a doorway, which leaves room for a kitchen's units
_ORIGIN = np.array([0.0137, 0.0137, 0.0037])  # off the voxel lattice


class Area(NamedTuple):
    kind: str
    box: np.ndarray  # (6,)
    doorway: np.ndarray  # (2,), its middle

    def holds(self, places: np.ndarray) -> np.ndarray:
        """Mark the (N, 2 or 3) places that are in the room."""
        return np.all((places[:, :2] > self.box[:2]) & (places[:, :2] < self.box[3:5]), axis=1)


@dataclass(frozen=True, eq=False)
class Home:
    whole: Room  # all of it, square to the scene's axes
    rooms: tuple[Area, ...]  # the hall is the last


def generate_home(seed: int, rooms: int | None = None, *, held_out: bool = True) -> Home:
    """Return a kitchen and up to four other rooms. With `held_out`, no training has seen them."""
    rng, recipes = np.random.default_rng([seed, 1]), table("rooms")["kinds"]
    others = rng.permutation([kind for kind in recipes if kind != "kitchen"]).tolist()
    kinds = ["kitchen", *others][: rooms or rng.integers(2, 6)]
    ends, areas, objects, structure = [0.0, 0.0], [], list[RoomObject](), list[Part]()
    for kind in kinds:
        size = np.array([*rng.uniform(*recipes[kind]["size"])[:2], _HEIGHT])
        size[0] = max(size[0], 2 * _FROM_A_CORNER)
        doorway = rng.uniform(_FROM_A_CORNER, size[0] - _FROM_A_CORNER)
        fill(layout := Layout(size, Stock(rng, held_out=held_out), rng, doorway), kind)
        side = int(np.argmin(ends))  # 0 is the hall's north, and 1 its south
        corner = (ends[0], _HALL_WIDTH + _WALL) if side == 0 else (ends[1] + size[0], -_WALL)
        room = layout.finish(kind, side * np.pi, _ORIGIN + np.array([*corner, 0]))
        ends[side] += size[0] + 2 * _WALL
        box = np.sort(room.to_scene(np.array([np.zeros(3), size])), axis=0).ravel()
        areas.append(Area(kind, box, room.to_scene(np.array([doorway, -_WALL / 2, 0]))[:2]))
        structure += room.structure.parts
        objects += [_renumbered(item, len(objects)) for item in room.objects]
    hall = np.array([0, 0, 0, max(ends) - 2 * _WALL, _HALL_WIDTH, _HEIGHT]) + np.tile(_ORIGIN, 2)
    structure += _hall(hall, ends, Stock(rng))
    areas.append(Area(HALL, hall, (hall[:2] + hall[3:5]) / 2))

    shape, pose = Shape(tuple(structure)), np.eye(4)
    pose[:3, 3] = [*shape.box[:2], _ORIGIN[2]]
    lamps = np.array([[*(area.box[:2] + area.box[3:5]) / 2, 0.93 * _HEIGHT] for area in areas])
    size = np.array([*shape.size[:2], _HEIGHT])
    return Home(Room("home", size, pose, shape, tuple(objects), lamps), tuple(areas))


def _renumbered(item: RoomObject, first: int) -> RoomObject:
    support = None if item.support is None else item.support + first
    return replace(item, id=item.id + first, support=support, upright_box=item.box)


def _hall(box: np.ndarray, ends: list[float], stock: Stock) -> list[Part]:
    """Return its floor, its ceiling, its two ends, and the wall along which no room lies."""
    west, south, floor, east, north, ceiling = box
    slabs = [
        ("floor", (west, south, floor - _WALL), (east, north, floor)),
        ("white", (west, south, ceiling), (east, north, ceiling + _WALL)),
        ("wall", (west - _WALL, south, floor), (west, north, ceiling)),
        ("wall", (east, south, floor), (east + _WALL, north, ceiling)),
    ]
    for end, y in zip(ends, (north, south - _WALL), strict=True):
        if end < max(ends):
            slabs.append(("wall", (west + end - _WALL, y, floor), (east, y + _WALL, ceiling)))
    paint = stock.palette.pick
    return [solid("box", np.array(low), np.array(high), paint(name)) for name, low, high in slabs]
