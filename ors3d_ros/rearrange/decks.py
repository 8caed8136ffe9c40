"""Finds pallets and shelves: a pallet is one low deck, and a shelf is boards over one another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks
from scipy.spatial import cKDTree

from ors3d_ros.rearrange.level_cloud import LevelCloud, components, groups
from ors3d_ros.rearrange.slabs import Slab

# In metres.
FLAT = 0.035  # by which a level surface's points may be off it
_PALLET_HEIGHT = 0.24
_SHORTEST, _NARROWEST_PALLET, _NARROWEST_SHELF = 0.75, 0.5, 0.3  # a half pallet is 0.8 by 0.6
_LONGEST, _WIDEST = 3.2, 1.8
_CLEARANCE = 0.25  # the least between a board and what lies under it
_BETWEEN_BOARDS = 0.35  # more than from a seat up to its desk
_RIM = 0.2
_INSET = 0.12  # from a board's edge, past its posts and the fronts of boxes
_STEP = 0.055  # the least from the floor beside a deck up to it
_EXPLAINED = 0.8  # of a deck
_LEAST_AREA = 0.06  # square metres


@dataclass(frozen=True)
class Unit:
    kind: str  # pallet or shelf
    decks: tuple[Slab, ...]  # from the bottom up


def find_units(cloud: LevelCloud, island: np.ndarray) -> list[Unit]:
    """Return an island's pallets or shelves. A full deck shows only a rounded-off rim."""
    points, spacing = cloud.points[island], cloud.spacing
    is_open, flatness = cloud.is_open[island], cloud.flatness[island]
    heights = _levels(points[is_open, 2], flatness[is_open], spacing)
    levels = {z: points[is_open & (abs(points[:, 2] - z + 0.015) < 0.04)] for z in heights}
    for z, level in levels.items():
        units = []
        for deck in _decks(level, z, points, spacing):
            boards = [
                replace(deck, z=higher)
                for higher, above in levels.items()
                if higher > z + _BETWEEN_BOARDS and _is_board(above, higher, deck, points)
            ]
            # Not the highest, or a shelf whose load hides its inside would be no shelf at all.
            boards[:-1] = [board for board in boards[:-1] if _overhangs_a_top(board, cloud)]
            if deck.length > _LONGEST or deck.width > _WIDEST or not _is_raised(deck, cloud):
                continue
            if boards and deck.width > _NARROWEST_SHELF:
                units.append(Unit("shelf", (deck, *boards)))
            elif z < _PALLET_HEIGHT and deck.width > _NARROWEST_PALLET:
                units.append(Unit("pallet", (deck,)))
        if units:
            return units
    return []


def is_genuine(unit: Unit, cloud: LevelCloud, tops: Sequence[Slab]) -> bool:
    """Return whether nearly all of it is bare deck or under a box, unlike a chair or a floor."""
    shares = []
    for deck, ceiling in zip_longest(unit.decks, unit.decks[1:]):
        roof = ceiling.z if ceiling else np.inf
        samples = np.array([cell.centre for cell in deck.shrunk(0.05).grid(np.array([12, 8]))])
        bare = cloud.points[cloud.is_top & (abs(cloud.points[:, 2] - deck.z) < FLAT / 1.5)]
        explained = cKDTree(bare).query(samples)[0] < max(0.05, 1.5 * cloud.spacing)
        for top in (top for top in tops if deck.z < top.z < roof and deck.covers(top.centre)):
            explained |= top.covers(samples, 0.08)
        shares.append(explained.mean())
    return shares[-1] > _EXPLAINED and min(shares) > _EXPLAINED / 4  # a lower board is half hidden


def _is_raised(deck: Slab, cloud: LevelCloud) -> bool:
    """Return whether it has a step round it, which a floor that drifted upwards has not."""
    beside = cloud.floor[deck.covers(cloud.floor, _RIM)]
    beside = beside[~deck.covers(beside, _RIM / 4), 2]
    return len(beside) > 20 and deck.z - np.median(beside) > _STEP


def _levels(heights: np.ndarray, flatness: np.ndarray, spacing: float) -> list[float]:
    weights = flatness**4 * spacing**2
    areas = gaussian_filter1d(np.bincount((heights * 100).astype(int), weights, 340), 1)
    peaks = (find_peaks(areas, 0.002, distance=15)[0] + 0.5) / 100
    near = (abs(heights - peak) < FLAT for peak in peaks)
    return [float(np.average(heights[own], weights=weights[own])) for own in near]


def _decks(level: np.ndarray, z: float, island: np.ndarray, spacing: float) -> list[Slab]:
    if not (patches := groups(components(level, 2 * spacing), 8)):
        return []
    level = level[np.concatenate(patches)]
    deck, whole, plan = Slab.around(level, z), Slab.around(island, z), cKDTree(island[:, :2])

    def filled(slab: Slab) -> float:
        samples = np.array([cell.centre[:2] for cell in slab.grid(np.array([12, 8]))])
        return float(np.mean(plan.query(samples)[0] < 0.1))

    # Boxes that are flush with its edge, or overhang it, hide its outline.
    hidden = (whole.size > deck.size + _RIM).any() and len(level) * spacing**2 > _LEAST_AREA
    strip = deck.width < _NARROWEST_PALLET and deck.length > 0.75 * whole.length
    if hidden and whole.length > _SHORTEST and (strip or filled(whole) > 0.97):
        return [whole]
    if deck.length < _SHORTEST:
        return []
    if filled(deck) > 0.85:
        return [deck]
    pieces = (Slab.around(level[part], z) for part in groups(components(level, 0.15), 20))
    return [piece for piece in pieces if piece.length > _SHORTEST]  # a box had joined them


def _is_board(level: np.ndarray, z: float, deck: Slab, island: np.ndarray) -> bool:
    """Return whether the level spans the deck, over an open side with something seen inside."""
    level = level[deck.covers(level, 0.1)]
    if len(level) < 20 or (np.ptp(deck.own(level), axis=0) < deck.size - (0.3, 0.12)).any():
        return False
    inner, overhead = island[deck.covers(island, -_INSET)], island[island[:, 2] > z - FLAT]
    under = inner[inner[:, 2] < z - _CLEARANCE, :2]
    if np.count_nonzero(cKDTree(overhead[:, :2]).query(under)[0] < 0.04) < 30:
        return False
    steps = np.arange(_RIM - deck.length / 2, deck.length / 2 - _RIM, 0.05)[:, None]

    def lined(points: np.ndarray, side: int) -> float:
        along, across = deck.own(points).T
        beside = along[abs(across - side * deck.width / 2) < _RIM]
        return (abs(steps - beside) < 0.04).any(axis=1).mean()

    beneath = island[abs(island[:, 2] - z + 0.23) < 0.025]
    return any(lined(level, side) - lined(beneath, side) > 0.5 for side in (-1, 1))


def _overhangs_a_top(board: Slab, cloud: LevelCloud) -> bool:
    """Return whether a level surface is under it. None is under a row of boxes."""
    lower = cloud.points[cloud.is_top & (cloud.points[:, 2] < board.z - _CLEARANCE)]
    return board.covers(lower, -_INSET).sum() * cloud.spacing**2 > _LEAST_AREA
