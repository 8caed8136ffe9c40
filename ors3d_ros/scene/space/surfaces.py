"""Level surfaces above the floor, and the things that stand on them, by geometry alone.

The same code serves the fused cloud and the far finer cloud of one close view.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage, sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree

from ors3d_ros.scene.boxes import HANDY

_CELL, _LAYER = 0.025, 0.012  # metres, as are the rest: across, and in height
_HEIGHTS = 0.2, 1.6  # of a surface above the floor
_NARROWEST = 5  # cells; what is narrower is the edge of something upright
_SMALLEST = 0.06  # square metres
_CLEAR = 0.012  # above its surface, from which a point is part of a thing
_AROUND = 0.3  # beyond what is seen of a surface, that a thing on it may reach
_RESTING = 0.09  # from a thing's lowest point down to its surface, since its foot may be hidden
_LARGEST = 0.6
_SHADOW = 0.08  # a wider gap in a wall is behind something, and a shorter stretch is no wall
_MOST_WALLS = 4
_FEWEST = 8  # points


@dataclass(frozen=True, eq=False)
class Surface:
    points: np.ndarray  # (N, 3) that lie in it
    plane: np.ndarray  # a, b and c of z = ax + by + c
    outline: np.ndarray  # (M, 2), its convex hull, anticlockwise

    @property
    def height(self) -> float:
        return float(np.median(self.points[:, 2]))

    def above(self, points: np.ndarray) -> np.ndarray:
        """Return the metres from the surface's plane up to each of (N, 3) points."""
        return points[:, 2] - points[:, :2] @ self.plane[:2] - self.plane[2]

    def inset(self, places: np.ndarray) -> np.ndarray:
        """Return how far each of (N, 2) places is inside the outline. Outside, it is negative."""
        edges = np.roll(self.outline, -1, axis=0) - self.outline
        inward = edges[:, ::-1] * [-1, 1] / np.linalg.norm(edges, axis=1, keepdims=True)
        return (places @ inward.T - np.sum(self.outline * inward, axis=1)).min(axis=1)


def thinned(points: np.ndarray, spacing: float) -> np.ndarray:
    """Return one of the points in each cube of this side."""
    codes = (points // spacing).astype(np.int64) @ (1 << 42, 1 << 21, 1)
    return points[np.unique(codes, return_index=True)[1]]


def level_surfaces(points: np.ndarray, floor: float) -> list[Surface]:
    """Return the tops of tables, counters, shelves and seats."""
    points = points[(points[:, 2] > floor + _HEIGHTS[0]) & (points[:, 2] < floor + _HEIGHTS[1])]
    if not len(points):
        return []
    z, x, y = ((points - points.min(axis=0)) / (_CELL, _CELL, _LAYER)).astype(int).T[[2, 0, 1]]
    layers = np.zeros((z.max() + 2, x.max() + 1, y.max() + 1), np.uint8)
    layers[z, x, y] = layers[z + 1, x, y] = 1
    holes, thin = np.ones((2, 2), np.uint8), np.ones((_NARROWEST,) * 2, np.uint8)
    for layer in layers:
        closed = cv2.erode(cv2.dilate(layer, holes, anchor=(0, 0)), holes, anchor=(1, 1))
        layer[:] = cv2.morphologyEx(closed, cv2.MORPH_OPEN, thin, borderValue=(0,))
    patches, _ = ndimage.label(layers, output=np.uint16)
    labels = np.maximum(patches[z, x, y], patches[z + 1, x, y])
    found = (_fitted(points[labels == label]) for label in np.unique(labels[labels > 0]))
    return [surface for surface in found if surface]


def things_on(surfaces: list[Surface], points: np.ndarray, spacing: float) -> Iterator[np.ndarray]:
    """Yield the indices of each thing's points, which lie about `spacing` metres apart."""
    free = np.ones(len(points), bool)
    for surface in sorted(surfaces, key=lambda surface: surface.height):
        low, high = surface.outline.min(axis=0) - _AROUND, surface.outline.max(axis=0) + _AROUND
        over = np.flatnonzero(((points[:, :2] > low) & (points[:, :2] < high)).all(axis=1) & free)
        above = surface.above(points[over])
        over = over[(above > _CLEAR) & (above < _LARGEST + _RESTING)]
        over = over[surface.inset(points[over, :2]) > -_AROUND]
        over = over[~_in_walls(points[over], surface.height)]
        parts = [over[part] for part in _connected(points[over], 1.8 * spacing)]
        for own in _joined([part for part in parts if _fits(points[part], _LARGEST)], points):
            rests = surface.above(points[own]).min() < _RESTING
            # A tall thing hides the surface behind it, so its near side is all that is over that.
            if rests and surface.inset(points[own, :2]).max() > 0:
                free[own] = False
                yield own


def _in_walls(points: np.ndarray, height: float) -> np.ndarray:
    """Mark the points of upright planes that are longer than any thing, found by their votes."""
    walls, upper = np.zeros(len(points), bool), points[:, 2] > height + _RESTING
    angles = np.linspace(0, np.pi, 90, endpoint=False)
    normals = np.column_stack([np.cos(angles), np.sin(angles)])
    for _ in range(_MOST_WALLS):
        plan = thinned(points[upper & ~walls] * [1, 1, 0], _CELL)[:, :2]
        if not len(plan):
            break
        offsets = plan @ normals.T
        bins = ((offsets - offsets.min()) / _CELL).astype(int)
        votes = np.array([np.bincount(own, minlength=bins.max() + 1) for own in bins.T])
        angle, offset = np.unravel_index(votes.argmax(), votes.shape)
        line, normal = plan[bins[:, angle] == offset], normals[angle]
        along = np.sort(line @ (normal[1], -normal[0]))
        runs = np.split(along, np.flatnonzero(np.diff(along) > _SHADOW) + 1)
        if sum(np.ptp(run) for run in runs if np.ptp(run) > _SHADOW) < _LARGEST:
            break
        walls |= abs(points[:, :2] @ normal - np.median(line @ normal)) < _CELL
    return walls


def _joined(parts: list[np.ndarray], points: np.ndarray) -> list[np.ndarray]:
    """Join the parts that stand over one another, such as the near and far sides of a bowl."""
    joined: list[np.ndarray] = []
    for part in sorted(parts, key=len, reverse=True):
        for index, own in enumerate(joined):
            both = np.concatenate([own, part])
            if _fits(points[both], HANDY) and _overlap(points[own, :2], points[part, :2]):
                joined[index] = both
                break
        else:
            joined.append(part)
    return joined


def _overlap(one: np.ndarray, other: np.ndarray) -> bool:
    return bool(cKDTree(one).query(other, distance_upper_bound=_CELL)[0].min() < _CELL)


def _fits(points: np.ndarray, size: float) -> bool:
    return bool(np.ptp(points, axis=0).max() < size)


def _fitted(points: np.ndarray) -> Surface | None:
    """Fit a plane to the layer that holds most of a patch, which leaves out a book on a table."""
    height = np.median(points[:, 2])
    points = points[abs(points[:, 2] - height) < 2 * _LAYER]
    if len(thinned(points * [1, 1, 0], _CELL)) * _CELL**2 < _SMALLEST:
        return None
    middle, kept = points.mean(axis=0), points
    for _ in range(2):
        slopes = np.linalg.lstsq((kept - middle)[:, :2], kept[:, 2] - kept[:, 2].mean(), None)[0]
        plane = np.append(slopes, kept[:, 2].mean() - slopes @ kept[:, :2].mean(axis=0))
        errors = abs(points[:, 2] - points[:, :2] @ slopes - plane[2])
        kept = points[errors <= max(_CLEAR / 2, np.median(errors))]
    outline = cv2.convexHull(points[:, :2].astype(np.float32))[:, 0]
    return Surface(points[errors < _CLEAR], plane, outline) if len(outline) > 2 else None


def _connected(points: np.ndarray, reach: float) -> Iterator[np.ndarray]:
    pairs = cKDTree(points).query_pairs(reach, output_type="ndarray")
    graph = sparse.csr_array((np.ones(len(pairs), bool), pairs.T), (len(points),) * 2)
    labels = connected_components(graph, directed=False)[1]
    for label in np.flatnonzero(np.bincount(labels) >= _FEWEST):
        yield np.flatnonzero(labels == label)
