"""A scene as boxes in columns, and the places where one more could go."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.rearrange.decks import FLAT, Unit, find_units, is_genuine
from ors3d_ros.rearrange.level_cloud import LevelCloud, colour_name
from ors3d_ros.rearrange.seams import Seams
from ors3d_ros.rearrange.slabs import Slab
from ors3d_ros.rearrange.tops import Top, find_tops
from ors3d_ros.scene.scene import Scene

_USUAL_SHAPE = 0.85  # a box's height, over its length
# In metres.
_LOWEST = 0.09  # of a box
_SKIN = 0.06  # by which a box's points may lie outside its outline
_PLAY, _OVERHANG = 0.04, 0.04  # between boxes on a deck, and past its edge
_HEADROOM = 0.04  # over a box that is put down
_SEEN = 0.35  # of a place's area, the least that must have been seen
_NUDGES = sorted(0.03 * (np.indices((5, 5)).reshape(2, -1).T - 2), key=lambda xy: xy @ xy)


@dataclass(frozen=True, eq=False)
class Box:
    top: Slab
    height: float
    colour: str
    points: np.ndarray  # indices in the cloud


@dataclass(frozen=True, eq=False)
class Column:
    """Boxes on one another, on the floor or on a deck; or a deck's empty cell."""

    unit: Unit | None
    boxes: tuple[Box, ...]  # from the bottom up
    surface: Slab  # what the next box would stand on
    points: np.ndarray  # of that surface, as indices in the cloud
    room: int = 0  # how many more boxes there is space for
    covered: bool = False  # something lies on its top box


@dataclass(frozen=True, eq=False)
class Survey:
    """In the cloud's frame."""

    cloud: LevelCloud
    units: Sequence[Unit]
    columns: Sequence[Column]

    @classmethod
    def of(cls, scene: Scene) -> "Survey":
        cloud = LevelCloud.of(scene)
        units = [unit for island in cloud.islands() for unit in find_units(cloud, island)]
        decks = [deck for unit in units for deck in unit.decks]
        tops = find_tops(cloud, decks, Seams(scene.keyframes, cloud)) if units else []
        units = [unit for unit in units if is_genuine(unit, cloud, [top.slab for top in tops])]
        owners = {deck: unit for unit in units for deck in unit.decks}
        space, standing = _Space(cloud), _standing(tops, list(owners))
        if not (units and standing):
            return cls(cloud, units, [])
        height = _box_height([(top.slab, top.slab.z - _foot(deck)) for top, deck in standing])
        size = np.median([top.slab.size for top, _ in standing], axis=0)
        columns = [
            _column(space, top, owners[deck] if deck else None, _foot(deck), size, height)
            for top, deck in standing
        ]
        for deck, unit in owners.items():
            taken = [top.slab for top, under in standing if under is deck]
            columns += _empty_cells(space, unit, deck, taken, size, height)
        return cls(cloud, units, columns)

    @property
    def boxes(self) -> list[Box]:
        return [box for column in self.columns for box in column.boxes]


class _Space:
    def __init__(self, cloud: LevelCloud) -> None:
        self.cloud, self._plan = cloud, cKDTree(cloud.points[:, :2])

    def within(self, slab: Slab, margin: float) -> np.ndarray:
        """Return the indices of the points over and under the slab."""
        reach = np.linalg.norm(slab.size / 2 + margin)
        near = self._plan.query_ball_point(slab.centre[:2], reach, return_sorted=True)
        return np.array(near, int)[slab.covers(self.cloud.points[near], margin)]

    def headroom(self, slab: Slab) -> float:
        """Return the metres that are clear above the slab, taking a few points for noise."""
        spacing = self.cloud.spacing
        heights = self.cloud.points[self.within(slab, -spacing), 2] - slab.z
        heights, few = np.sort(heights[heights > 2 * FLAT]), round(0.012 / spacing**2)
        return float(heights[few]) if len(heights) > few else np.inf

    def surface(self, slab: Slab) -> np.ndarray:
        own = self.within(slab, 0)
        own = own[abs(self.cloud.points[own, 2] - slab.z) < FLAT]
        return own[self.cloud.is_open[own]]


def _standing(tops: Sequence[Top], decks: Sequence[Slab]) -> list[tuple[Top, Slab | None]]:
    """Pair each top with its deck. One that shows beside a higher top is part of that one."""
    pairs: list[tuple[Top, Slab | None]] = []
    for top in sorted(tops, key=lambda top: -top.slab.z):
        under = [deck for deck in decks if deck.covers(top.slab.centre) and deck.z < top.slab.z]
        deck = max(under, key=lambda deck: deck.z, default=None)
        beneath = any(on is deck and high.slab.covers(top.slab.centre) for high, on in pairs)
        if top.slab.z - _foot(deck) > _LOWEST and not beneath:
            pairs.append((top, deck))
    return pairs


def _foot(deck: Slab | None) -> float:
    return deck.z if deck else 0.0


def _box_height(columns: Sequence[tuple[Slab, float]]) -> float:
    """Return a height that the columns are multiples of, since no seam shows from the side."""
    heights = np.array([height for _, height in columns])
    usual = _USUAL_SHAPE * np.median([slab.length for slab, _ in columns])
    guesses = (heights[:, None] / (1, 2, 3)).reshape(-1, 1)
    counts = np.rint(heights / guesses).clip(min=1)
    explained = np.mean(abs(heights - counts * guesses) < 0.025 + 0.01 * counts, axis=1)
    guess = guesses[np.argmax(6 * explained - abs(np.log(guesses[:, 0] / usual)) ** 2 * 4)]
    return float(np.median(heights / np.rint(heights / guess).clip(min=1)))


def _column(
    space: _Space, top: Top, unit: Unit | None, foot: float, size: np.ndarray, height: float
) -> Column:
    cloud, slab = space.cloud, top.slab
    count = max(1, round((slab.z - foot) / height))
    own, around = (slab.z - foot) / count, space.within(slab, _SKIN)
    depths = slab.z - cloud.points[around, 2]
    boxes = [Box(slab, own, colour_name(cloud.colors[top.face]), top.face)]
    for level in range(count):
        share = depths / own - level
        sides = around[(share > 0.1) & (share < 0.9) & ~cloud.is_top[around]]
        if not level:
            boxes[0] = replace(boxes[0], points=np.union1d(top.face, sides))
        else:  # one that is hidden is taken to be like the one on it
            colour = colour_name(cloud.colors[sides]) if len(sides) > 8 else boxes[0].colour
            boxes.insert(0, Box(replace(slab, z=slab.z - level * own), own, colour, sides))
    headroom = space.headroom(slab)
    bears = unit and unit.kind == "pallet" and (slab.size > 0.8 * size).all()
    room = _room(headroom, height) if bears else 0
    surface = _squared(slab, unit.decks[0]) if unit else slab
    return Column(unit, tuple(boxes), surface, top.face, room, headroom < 4 * FLAT)


def _squared(slab: Slab, deck: Slab) -> Slab:
    """Align a box with its deck, so that small errors of yaw do not add up in a stack."""
    off = (slab.yaw - deck.yaw + np.pi / 4) % (np.pi / 2) - np.pi / 4
    return replace(slab, yaw=slab.yaw - off) if abs(off) < 0.1 else slab


def _room(headroom: float, height: float) -> int:
    return int(min((headroom - _HEADROOM) / height, 99))


def _empty_cells(
    space: _Space,
    unit: Unit,
    deck: Slab,
    taken: Sequence[Slab],
    size: np.ndarray,
    height: float,
) -> list[Column]:
    """Divide the deck evenly, with the boxes turned whichever way more of them fit."""
    span = deck.size + _PLAY + 2 * _OVERHANG
    size = max((size, size[::-1]), key=lambda way: (span // (way + _PLAY)).prod())
    counts, cells = (span // (size + _PLAY)).astype(int), []
    for even in deck.grid(counts, size + _PLAY) if counts.all() else ():
        nudged = (even.at(nudge, size) for nudge in _NUDGES)
        near = [slab for slab in taken if slab.covers(even.centre, size.max())]
        if not (cell := next((spot for spot in nudged if not any(map(spot.touches, near))), None)):
            continue
        room, seen = _room(space.headroom(cell), height), space.surface(cell)
        if room > 0 and len(seen) * space.cloud.spacing**2 > _SEEN * size.prod():
            cells.append(Column(unit, (), cell, seen, room if unit.kind == "pallet" else 1))
    return cells
