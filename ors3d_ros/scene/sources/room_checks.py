"""Checks that a cloud is a room in metres with +Z up, and clears it of strays."""

import logging

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.space.floor_height import floor_height
from ors3d_ros.scene.space.levelling import (
    MOST_LEAN,
    lean_of,
    levelling,
    normals_of,
    room_axes,
    squareness,
)
from ors3d_ros.scene.space.strays import stray_points

_log = logging.getLogger(__name__)
_FEWEST_POINTS = 500
_WIDEST = 150.0  # metres
_SMALLEST_ROOM = 2.0  # metres
_TALLEST = 12.0  # metres


def check_cloud(points: np.ndarray, colors: np.ndarray, name: str) -> None:
    """Refuse a cloud that is no level room, with the likely cause."""
    if (lean := lean_of(up_of_room(points, colors, name))) > MOST_LEAN:
        raise Refusal(f"{name} is {lean:.0f} degrees off level: turn it so that +Z is up")


def up_of_room(points: np.ndarray, colors: np.ndarray, name: str) -> np.ndarray:
    """Return the direction that is up in a cloud, or refuse one that is no upright room."""
    if len(points) < _FEWEST_POINTS:
        raise Refusal(f"{name} has {len(points)} finite points, too few for a room")
    if np.ptp(colors, axis=0).max() == 0:
        raise Refusal(f"{name} is all of one colour, and objects are recognised by their looks")
    sample = points[:: len(points) // 20_000 + 1].astype(float)
    extent = np.ptp(np.percentile(sample, [2, 98], axis=0), axis=0)
    if extent.max() > _WIDEST:
        if np.ptp(np.percentile(sample, [20, 80], axis=0), axis=0).max() < extent.max() / 10:
            raise Refusal(
                f"over 2% of {name} lies far from the rest, so that it is {extent.max():.0f} m "
                "across: crop it to the room"
            )
        raise Refusal(
            f"{name} is {extent.max():.0f} units across: it must be in metres, not millimetres or "
            f"centimetres, and under {_WIDEST:.0f} m"
        )
    sample = sample[~stray_points(sample)]
    if np.sqrt(abs(np.linalg.eigvalsh(np.cov(sample.T))[0])) < 0.02:
        raise Refusal(f"{name} is flat, so nothing in it stands out as an object")
    up = _likeliest_up(sample, name)
    if abs(up).max() > np.cos(np.radians(MOST_LEAN)) and lean_of(up) > 45:
        axis = "XYZ"[abs(up).argmax()]
        how = "to be upside down" if axis == "Z" else f"to have {axis} up or down"
        raise Refusal(f"{name} seems {how}: turn it so that +Z is up")
    if (height := np.ptp(np.percentile(sample @ up, [2, 98]))) > _TALLEST:
        raise Refusal(f"{name} is {height:.0f} units high: it must be one storey, in metres")
    return up


def _likeliest_up(points: np.ndarray, name: str) -> np.ndarray:
    normals = normals_of(points)
    expected, *axes = room_axes(normals)
    closest = min(axes, key=lean_of)
    if squareness(closest, normals) > 1.3 * squareness(expected, normals):
        expected = closest
    if np.ptp(np.percentile(points, [2, 98], axis=0), axis=0).max() < _SMALLEST_ROOM:
        return expected  # a heap of things looks much the same from every side
    if lean_of(expected) > MOST_LEAN:  # so +Z says nothing about which of the axes is up
        ranked = sorted(axes, key=lambda axis: -_furnished(points, normals, axis))
        best, second = (_furnished(points, normals, axis) for axis in ranked[:2])
        if best < 1.1 * second and ranked[0] is not closest:
            raise Refusal(f"{name} is not level, and could lie several ways up: turn +Z up")
        return ranked[0]
    others = (axis for axis in axes if axis @ expected < 0.7)
    likeliest = max(others, key=lambda axis: _likeness_to_a_room(points, normals, axis))
    scores = [_likeness_to_a_room(points, normals, axis) for axis in (likeliest, expected)]
    return likeliest if scores[0] > 1.3 * scores[1] else expected


def _furnished(points: np.ndarray, normals: np.ndarray, up: np.ndarray) -> float:
    """Return the likeness to a room, weighted by the share of upright surfaces near the floor.

    A bare ceiling looks much like a floor, but furniture stands only on the floor.
    """
    level = transform(levelling(up), points)
    height = level[:, 2] - floor_height(level)
    standing = (abs(normals @ up) <= 0.9) & (height > 0.1) & (height < 0.9)
    return _likeness_to_a_room(points, normals, up) * float(standing.mean())


def _likeness_to_a_room(points: np.ndarray, normals: np.ndarray, up: np.ndarray) -> float:
    """Return a score that is high if the points, seen from above, are floor, seats and tables."""
    points = transform(levelling(up), points)
    floor = floor_height(points)
    height = points[:, 2] - floor
    cell = np.unique(points[:, :2] // 0.25 @ (1, 10**4), return_inverse=True)[1]
    level = abs(normals @ up) > 0.9
    score = len(np.unique(cell[level & (abs(height) < 1.05)])) / (cell.max() + 1)
    # Upside down, its things hang from the floor.
    score *= 1 - max(0, np.mean(height < -0.15) - 0.1)
    # A small room on its side has a wall for a floor. Then only its height and origin tell, and
    # the origin only along the two axes that programs take for up.
    if np.percentile(height, 99) > 3.3:
        score *= 0.5
    if abs(floor) < 0.3 and abs(up[1:]).max() > 0.9:
        score *= 1.8
    return score
