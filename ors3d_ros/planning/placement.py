"""Where to put a thing down: a free and supported spot on a destination, or in it."""

import re
from dataclasses import replace

import cv2
import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from ors3d_ros.plan import SPEAKER, Pose, Subtask, Target
from ors3d_ros.scene.boxes import box_around, oriented_box
from ors3d_ros.scene.space.surfaces import level_surfaces

_CELL = 0.02  # metres, as are the rest
_ON_IT = 0.06  # from a point of the scene to the destination's mask
_CLEAR = 0.018  # above a surface, from which a point is in the way
_GAP, _ROOMY = 0.02, 0.1  # between the thing and its neighbours: at least, and by preference
_FOOTING = 0.06  # of surface that the thing needs round its middle, if it is no smaller
_HEADROOM = 0.12  # over the thing, for the hand
_DEEP = 0.05  # from a container's rim down to its bottom, at least
_TABLE_HEIGHTS = 0.35, 1.1


def goes_inside(subtask: Subtask) -> bool:
    """Return whether the words put the thing in its destination, and not on it."""
    reference, words = subtask.destination_reference, subtask.action or subtask.text
    name = reference.phrase if reference else subtask.words_for("destination")
    return bool(re.search(rf"(?i)\b(in|into|inside)( of)? {re.escape(name)}", words))


def spot_inside(container: Target, thing: Target) -> Pose | None:
    """Return the middle of its bottom, or None if it is closed and so no inside can be seen."""
    if len(container.mask) < 3:
        return None
    (x, y, _, _), (_, width, _) = oriented_box(container.mask)
    heights = container.mask[:, 2]
    middle = np.hypot(*(container.mask[:, :2] - (x, y)).T) < max(width / 5, 2 * _CELL)
    bottom = np.median(heights[middle]) if middle.any() else heights.min() + _DEEP
    if bottom > np.quantile(heights, 0.85) - _DEEP:
        return None
    return x, y, float(bottom), _yaw(thing)


def spot_on(
    destination: Target,
    thing: Target,
    points: np.ndarray,
    floor: float,
    stand: np.ndarray | None,
    reach: float,
) -> Pose | None:
    """Return the best spot among the scene's `points` that is within `reach` of (2,) `stand`."""
    if not len(destination.mask):
        return None
    low, high = box_around(destination.mask).reshape(2, 3)
    points = points[((points > low - 0.3) & (points < high + 0.6)).all(axis=1)]
    if destination.area:
        tops = [points[points[:, 2] < floor + _CLEAR * 2]]
    else:
        surfaces = sorted(level_surfaces(points, floor), key=lambda surface: -surface.height)
        tops = [surface.points for surface in surfaces]
    own = cKDTree(destination.mask)
    for top in tops:
        top = top[own.query(top, distance_upper_bound=_ON_IT)[0] < _ON_IT]
        if len(top) and (spot := _freest(top, points, thing, stand, reach)) is not None:
            x, y, z = spot.tolist()
            return x, y, z, _yaw(thing)
    return None


def with_a_surface(subtask: Subtask, points: np.ndarray) -> Subtask:
    """Return a carry to a room as one to the largest table there, since a floor is no place."""
    room = subtask.destination
    if not (subtask.is_carry and room and room.area and room.found and len(room.mask)):
        return subtask
    if room.phrase == SPEAKER or re.search(r"(?i)\b(floor|ground)\b", room.phrase):
        return subtask
    floor, near = float(np.median(room.mask[:, 2])), cKDTree(room.mask[:, :2])
    low, high = np.reshape(room.box, (2, 3))[:, :2]
    points = points[((points[:, :2] > low - 0.5) & (points[:, :2] < high + 0.5)).all(axis=1)]
    tables = [
        surface.points
        for surface in level_surfaces(points, floor)
        if _TABLE_HEIGHTS[0] < surface.height - floor < _TABLE_HEIGHTS[1]
        and near.query(surface.points[:, :2])[0].min() < 0.15
    ]
    if not tables:
        return subtask
    mask = max(tables, key=len)
    table = Target(room.phrase, True, 1.0, tuple(box_around(mask).tolist()), mask=mask, taught=True)
    return replace(subtask, destination=table)


def moved_to(thing: Target, spot: Pose) -> Target:
    """Return the thing as it stands once it has been put down there."""
    shift = np.subtract(spot[:3], foot_of(thing)[:3])
    box, mask = np.add(thing.box, np.tile(shift, 2)), thing.mask + shift.astype(np.float32)
    return replace(thing, box=tuple(box.tolist()), mask=mask, stand=None, close=True)


def foot_of(thing: Target) -> Pose:
    """Return the middle of its underside, and its yaw."""
    x, y, _ = thing.centre.tolist()
    return x, y, thing.box[2], _yaw(thing)


def _yaw(thing: Target) -> float:
    return oriented_box(thing.mask).pose[3] if len(thing.mask) else 0.0


def _freest(
    top: np.ndarray, points: np.ndarray, thing: Target, stand: np.ndarray | None, reach: float
) -> np.ndarray | None:
    length, width, height = np.ptp(np.reshape(thing.box, (2, 3)), axis=0)
    radius, level = max(length, width) / 2, float(np.median(top[:, 2]))
    corner = top[:, :2].min(axis=0) - 0.4
    shape = ((np.ptp(top[:, :2], axis=0) + 0.8) / _CELL).astype(int) + 1

    def marked(chosen: np.ndarray) -> np.ndarray:
        cells, grid = ((chosen[:, :2] - corner) / _CELL).astype(int), np.zeros(shape, np.uint8)
        grid[tuple(cells[((cells >= 0) & (cells < shape)).all(axis=1)].T)] = 1
        return grid

    above = points[:, 2] - level
    blocked = marked(points[(above > _CLEAR) & (above < height + _HEADROOM)])
    blocked[0] = 1  # so that there is always something to measure to
    support = cv2.morphologyEx(marked(top), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    room = ndimage.distance_transform_edt(blocked == 0) * _CELL - radius
    footing = ndimage.distance_transform_edt(support) * _CELL
    cells = np.argwhere((room >= _GAP) & (footing >= min(radius, _FOOTING) + _CELL))
    places = corner + (cells + 0.5) * _CELL
    far = np.zeros(len(places)) if stand is None else np.linalg.norm(places - stand, axis=1)
    worth = np.minimum(room, _ROOMY) + np.minimum(footing, radius + _ROOMY)
    worth = np.where(far <= reach, worth[tuple(cells.T)] - far / 20, -np.inf)
    return np.append(places[worth.argmax()], level) if np.isfinite(worth).any() else None
