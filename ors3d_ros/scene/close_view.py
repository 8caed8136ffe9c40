"""What one view from close by says of the things before the robot, before any model sees it."""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.scene.boxes import HANDY
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.photographs import seen_in
from ors3d_ros.scene.sightings import Sighting, find_sightings
from ors3d_ros.scene.space.surfaces import Surface, level_surfaces, things_on, thinned

_RANGE = 2.0  # metres, past which the depth is too coarse for a cup
_SPACING, _GAP = 0.01, 0.017  # metres between the points, and across a hole in the depth
_WIDTH = 320  # pixels that are read along the longer side
_SAME = 0.04  # metres between the points of two sights of one object
_AHEAD = 0.15  # radians round the line of sight
_ALIKE = 0.2  # between the RGB of two parts of one thing
_FEWEST = 12  # points
_NEAR = 0.06  # metres by which an arm may miss its spot
_ENOUGH = 0.15  # of a mask, which a view must show or see through to tell anything


class Presence(Enum):
    THERE = "there"
    GONE = "gone"
    HIDDEN = "hidden"  # or out of view


class CloseView:
    def __init__(self, frame: Frame, floor: float) -> None:
        self.frame, self._floor = frame, floor

    @cached_property
    def points(self) -> np.ndarray:
        near = self.frame.without(self.frame.depth > _RANGE)
        return thinned(near.points(max(1, max(near.depth.shape) // _WIDTH)), _SPACING)

    @cached_property
    def surfaces(self) -> list[Surface]:
        return level_surfaces(self.points, self._floor)

    @cached_property
    def things(self) -> list[np.ndarray]:
        """The (N, 3) points of each thing that stands on a surface."""
        return [self.points[own] for own in things_on(self.surfaces, self.points, _GAP)]

    @cached_property
    def patches(self) -> list[np.ndarray]:
        """The overlapping regions in the middle of the view that are none of `things`.

        A cup in a narrow shelf stands on no surface that depth shows, but it has its own colour.
        """
        placed = [
            own.moved(self.frame.pose) for own in find_sightings(self.frame) if _is_ahead(own)
        ]
        loose = [own for own in placed if self.thing_at(own.points) is None]
        return [np.vstack([own.points for own in loose if _joins(own, one)]) for one in loose]

    def find(self, mask: np.ndarray, *, small: bool) -> tuple[Presence, np.ndarray]:
        """Return whether the object with these points is still there, and its points now."""
        if not len(mask):
            return Presence.HIDDEN, mask
        if small and (thing := self.thing_at(mask)) is not None:
            return Presence.THERE, thing
        shown, passed = seen_in(self.frame, mask)
        if (shown | passed).mean() < (_ENOUGH if small else _ENOUGH / 3):
            return Presence.HIDDEN, mask
        if passed.sum() > shown.sum() or (small and self._stood_in_the_open(mask)):
            return Presence.GONE, mask
        return Presence.THERE, mask[~passed]

    def is_bare(self, foot: Sequence[float], radius: float) -> bool:
        """Return whether it shows the surface at this point, with nothing standing near it."""
        gaps = np.linalg.norm(self.points[:, :2] - foot[:2], axis=1)
        above = self.points[:, 2] - foot[2]
        standing = (gaps < radius + _NEAR) & (above > 1.5 * _SPACING) & (above < HANDY)
        level = (gaps < 3 * _SPACING) & (abs(above) < _SAME)
        return bool(level.sum() > _FEWEST and standing.sum() < _FEWEST)

    def thing_at(self, mask: np.ndarray, least: float = 0.3) -> np.ndarray | None:
        """Return the thing that shares at least this much of its points with the mask's."""
        tree = cKDTree(mask)

        def overlap(thing: np.ndarray) -> float:
            there = np.mean(tree.query(thing, distance_upper_bound=_SAME)[0] < _SAME)
            back = np.mean(cKDTree(thing).query(mask, distance_upper_bound=_SAME)[0] < _SAME)
            return float(there + back) / 2

        best = max(self.things, key=overlap, default=None)
        return best if best is not None and overlap(best) > least else None

    def _stood_in_the_open(self, mask: np.ndarray) -> bool:
        """Return whether bare surface shows where it was. A book is too thin to be seen through."""
        for surface in self.surfaces:
            above = surface.above(mask)
            if abs(above.min()) < _SAME and np.quantile(above, 0.8) > 1.5 * _SPACING:
                x, y, z = mask.mean(axis=0)
                if self.is_bare((x, y, z - above.mean()), 0.0):
                    return True
        return False


def _is_ahead(sighting: Sighting) -> bool:
    x, y, z = sighting.points.mean(axis=0)
    return bool(np.hypot(x, y) < _AHEAD * z)


def _joins(one: Sighting, other: Sighting) -> bool:
    """Return whether they are alike and touch, as the inside and the outside of a cup do."""
    alike = np.linalg.norm(one.color - other.color) < _ALIKE
    return bool(alike and cKDTree(one.points).query(other.points)[0].min() < _SAME)
