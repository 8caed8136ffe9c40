"""The truth about a warehouse."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

GAP, MARGIN = 0.1, 0.04  # metres between boxes, and around a unit's cells
BOARD = 0.05  # metres, a shelf's thickness


@dataclass(frozen=True)
class Carton:
    colour: str
    x: float
    y: float
    z: float  # of its underside
    yaw: float


@dataclass(frozen=True)
class StorageUnit:
    """A storage unit is a pallet of 2 rows, or a shelf of 2 layers."""

    kind: str
    x: float
    y: float
    yaw: float
    across: int  # cells in a row or layer: 2 or 3
    decks: tuple[float, ...]  # the heights that boxes stand at

    def size(self, side: float) -> tuple[float, float]:
        deep = 2 if self.kind == "pallet" else 1
        return self.across * (side + GAP) + 2 * MARGIN, deep * (side + GAP) + 2 * MARGIN


@dataclass(frozen=True)
class Cell:
    unit: StorageUnit
    x: float
    y: float
    z: float

    @property
    def limit(self) -> int:
        return 3 if self.unit.kind == "pallet" else 1


@dataclass(frozen=True)
class Distractor:
    kind: str  # barrel or cone
    x: float
    y: float
    radius: float
    height: float


@dataclass(frozen=True, eq=False)
class Warehouse:
    side: float  # of every box, in metres
    height: float
    units: tuple[StorageUnit, ...]
    distractors: tuple[Distractor, ...]
    piles: tuple[tuple[Carton, ...], ...]  # on the floor, each from the bottom up
    stacks: Mapping[Cell, tuple[Carton, ...]]  # every cell has one, if only an empty one
    look: int  # the seed of its paint and light

    @cached_property
    def boxes(self) -> list[Carton]:
        return [box for column in (*self.piles, *self.stacks.values()) for box in column]

    def top(self, cell: Cell) -> np.ndarray:
        """Return where the middle of the next box's underside belongs."""
        return np.array([cell.x, cell.y, cell.z + len(self.stacks[cell]) * self.height])

    def moved(self, box: Carton, cell: Cell, pose: tuple[float, ...] | None = None) -> "Warehouse":
        """Return the warehouse with `box` on `cell`: snapped, or at `pose`'s x, y and yaw."""
        x, y, yaw = pose or (cell.x, cell.y, cell.unit.yaw)
        placed = Carton(box.colour, x, y, float(self.top(cell)[2]), yaw)
        piles = (tuple(other for other in pile if other is not box) for pile in self.piles)
        stacks = {**self.stacks, cell: (*self.stacks[cell], placed)}
        return replace(self, piles=tuple(filter(None, piles)), stacks=stacks)


def cells_of(unit: StorageUnit, side: float) -> list[Cell]:
    pitch, cos, sin = side + GAP, np.cos(unit.yaw), np.sin(unit.yaw)
    rows = (-pitch / 2, pitch / 2) if unit.kind == "pallet" else (0.0,)
    along = pitch * (np.arange(unit.across) - (unit.across - 1) / 2)
    return [
        Cell(unit, float(unit.x + cos * a - sin * b), float(unit.y + sin * a + cos * b), z)
        for z in unit.decks
        for b in rows
        for a in along
    ]
