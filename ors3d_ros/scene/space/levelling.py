"""Finds which way is up, from a room's surfaces and from how its cameras were held."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

UP = np.array([0.0, 0.0, 1.0])
MOST_LEAN = 18.0  # degrees. A scan by hand may lean nearly as much, and its floor is then a slope


def lean_of(up: np.ndarray) -> float:
    """Return the degrees between a unit vector and +Z."""
    return float(np.degrees(np.arccos(np.clip(up[2], -1, 1))))


def levelling(up: np.ndarray) -> np.ndarray:
    """Return the (4, 4) rotation that takes `up` to +Z."""
    axis = np.cross(up, UP)
    axis = axis / np.linalg.norm(axis) if axis.any() else np.array([1.0, 0.0, 0.0])
    turn = np.eye(4)
    turn[:3, :3] = Rotation.from_rotvec(axis * lean_of(up), degrees=True).as_matrix()
    return turn


def normals_of(points: np.ndarray) -> np.ndarray:
    """Return the (N, 3) unit normals of at least 12 points, each with either sign."""
    return patch_normals(points[cKDTree(points).query(points, 12)[1]])


def patch_normals(patches: np.ndarray) -> np.ndarray:
    """Return the (N, 3) direction in which each of (N, points, 3) patches spreads least."""
    spread = patches - patches.mean(axis=1, keepdims=True)
    return np.linalg.eigh(spread.transpose(0, 2, 1) @ spread)[1][..., 0]


def room_axes(normals: np.ndarray) -> list[np.ndarray]:
    """Return the directions that may be up: the one closest to +Z, then six square to the walls."""
    trials = normals[:: len(normals) // 200 + 1]
    support = np.count_nonzero(abs(trials @ normals.T) > np.cos(np.radians(8)), axis=1)
    first = _settled(trials[support.argmax()], normals)
    square = abs(trials @ first) < np.sin(np.radians(10))
    second = trials[np.where(square, support, 0).argmax()] if square.any() else np.roll(first, 1)
    third = np.cross(first, second + 1e-6 * UP)
    axes = [first, _settled(np.cross(third, first), normals), _settled(third, normals)]
    return [_settled(UP, normals), *axes, *(-axis for axis in axes)]


def squareness(up: np.ndarray, normals: np.ndarray) -> float:
    """Return the share of the normals that are level or upright, if `up` is up."""
    return float(np.mean(np.logical_or(*_level_and_upright(up, normals, 6))))


def up_of_views(normals: np.ndarray, poses: Sequence[np.ndarray]) -> np.ndarray:
    """Return the direction that is up, given normals that face their cameras, and camera poses."""
    right, down, ahead, places = np.array(poses)[:, :3].transpose(2, 0, 1)

    def oddness(up: np.ndarray) -> float:
        # A camera is held upright, or less often on its side or head, and it hardly rolls.
        upside_down = np.mean(down @ up) > 0
        upright = _rms(right @ up) / 0.15 + (2.0 if upside_down else 0.0)
        on_its_side = _rms(down @ up) / 0.15 + 1.5
        # It looks ahead or down, and stays at about one height.
        looks_up = 8 * np.mean((ahead @ up - 0.2).clip(min=0))
        looks_down = 4 * np.mean((-ahead @ up - 0.7).clip(min=0))
        climbs = min(np.std(places @ up) / 0.3, 3)
        askew = 8 * (1 - squareness(up, normals))
        nothing_level = 2 * np.exp(-np.mean(normals @ up > 0.97) / 0.03)
        unexpected = 2 * min(lean_of(up) / 45, 1)
        held = min(upright, on_its_side) + looks_up + looks_down + climbs
        return held + askew + nothing_level + unexpected

    return min(room_axes(normals), key=oddness)


def _rms(values: np.ndarray) -> float:
    return float(np.sqrt(np.mean(values**2)))


def _level_and_upright(
    up: np.ndarray, normals: np.ndarray, degrees: float
) -> tuple[np.ndarray, np.ndarray]:
    cosines = abs(normals @ up)
    return cosines > np.cos(np.radians(degrees)), cosines < np.sin(np.radians(degrees))


def _settled(up: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """Return the direction near `up` that fits the level and the upright surfaces best."""
    up = up / np.linalg.norm(up)
    for degrees in (15, 10, 6, 6):
        level, upright = (normals[chosen] for chosen in _level_and_upright(up, normals, degrees))
        # The last term holds it where the surfaces say nothing.
        misfit = upright.T @ upright - level.T @ level - 0.01 * len(normals) * np.outer(up, up)
        best = np.linalg.eigh(misfit)[1][:, 0]
        up = best * np.copysign(1, best @ up)
    return up
