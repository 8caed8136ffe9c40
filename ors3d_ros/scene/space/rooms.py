"""Splits a scene's floor into rooms, where it narrows to a doorway."""

from dataclasses import replace

import cv2
import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from ors3d_ros.scene.space.grid import PlanarGrid
from ors3d_ros.scene.space.paths import dilated

_CELL = 0.05  # metres, as are the rest
_WALL_BAND = 1.05, 1.9  # above the floor: over the furniture, and under a door's lintel
_SHORTEST_WALL = 1.2
_UNSEEN = 0.3  # a gap of up to twice this, such as behind a sofa, belongs to the room round it
_DOORWAY = 1.1  # the widest that parts two rooms
_SMALLEST = 2.5  # square metres


def split_into_rooms(points: np.ndarray, floor: float) -> PlanarGrid:
    """Return the number, from 0, of the room that each cell is in or is nearest to."""
    origin = np.eye(3)
    origin[:2, 2] = points[:, :2].min(axis=0) - 1.0
    cells, above = ((points[:, :2] - origin[:2, 2]) / _CELL).astype(int), points[:, 2] - floor
    seen, tall = np.zeros((2, *cells.max(axis=0) + 20), bool)
    seen[tuple(cells.T)] = True
    tall[tuple(cells[(above > _WALL_BAND[0]) & (above < _WALL_BAND[1])].T)] = True
    inside = ~dilated(~dilated(seen, _UNSEEN / _CELL), _UNSEEN / _CELL) & ~_walls(tall)
    roomy = ndimage.distance_transform_edt(inside) * _CELL > _DOORWAY / 2
    rooms = _joined(_grown(ndimage.label(roomy)[0].astype(np.uint16), inside))
    rooms[(np.bincount(rooms.ravel()) * _CELL**2 < _SMALLEST)[rooms]] = 0
    grid = PlanarGrid(np.zeros(rooms.shape, int), _CELL, origin)
    if not rooms.any():
        return grid
    nearest = rooms[tuple(ndimage.distance_transform_edt(rooms == 0, return_indices=True)[1])]
    return replace(grid, values=np.unique(nearest, return_inverse=True)[1].reshape(rooms.shape))


def _walls(tall: np.ndarray) -> np.ndarray:
    """Return the tall cells without lone things, such as a lamp on a table."""
    _, parts, sizes, _ = cv2.connectedComponentsWithStats(dilated(tall, 1).view(np.uint8))
    lengths = sizes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1) * _CELL
    return (parts > 0) & (lengths > _SHORTEST_WALL)[parts]


def _grown(seeds: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """Spread each seed's number over the inside, at one pace, until they meet."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    while (
        reached := (spread := cv2.dilate(seeds, cross)).astype(bool) & inside & ~(seeds > 0)
    ).any():
        seeds[reached] = spread[reached]
    return seeds


def _joined(rooms: np.ndarray) -> np.ndarray:
    """Join the parts whose border is longer than a doorway, as on two sides of a tall shelf."""
    pairs = np.hstack([[g[:-1].ravel(), g[1:].ravel()] for g in (rooms, rooms.T)])
    pairs = np.sort(pairs[:, (pairs[0] != pairs[1]) & pairs.all(axis=0)], axis=0)
    groups = DisjointSet(range(rooms.max() + 1))
    for pair, count in zip(*np.unique(pairs.T, axis=0, return_counts=True), strict=True):
        if count * _CELL > 1.5 * _DOORWAY:  # a slanting border is counted in steps
            groups.merge(*pair.tolist())
    return np.array([groups[number] for number in range(rooms.max() + 1)])[rooms]
