"""The small and the flat things that one frame shows, cut out along its depth and colour edges."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ors3d_ros.scene.frame import Frame, transform

_SIDE = 640  # pixels; a larger frame is shrunk
_RANGE = 3.0  # metres, past which the depth is too coarse
_SIZES = 0.04, 0.8  # metres across
_SUPPORT = 0.012  # square metres of level surface, from which things stand on it
_EDGES = 9, 16, 28  # steps in CIELAB. Each gives its own regions, since no one suits all things
_TOUCHING = 45  # the step that parts two things which touch on one surface
_LAB = np.array([0.5, 1.3, 1.3], np.float32)  # shading moves lightness, and is no edge
_FEWEST, _KEPT = 14, 120  # pixels of a region: the least, and the most that are kept
_FILL = 0.25  # of its rectangle
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Sighting:
    points: np.ndarray  # (N, 3) float32
    color: np.ndarray  # (3,) mean RGB from 0 to 1
    stands: bool  # its depth sets it off from a level surface, and not only its colour

    def moved(self, motion: np.ndarray) -> "Sighting":
        return replace(self, points=transform(motion, self.points))


def find_sightings(frame: Frame) -> list[Sighting]:
    """Return the regions that may be one whole thing each, in the optical frame. They overlap."""
    frame = frame.shrunk(_SIDE)
    depth, (fx, _, cx), (_, fy, cy) = frame.depth, *frame.intrinsics[:2].astype(np.float32)
    v, u = np.indices(depth.shape, np.float32)
    points = np.dstack([(u - cx) * depth / fx, (v - cy) * depth / fy, depth])
    smooth = (depth > 0) & (depth < _RANGE) & (_steps(depth) < 0.025 + 0.02 * depth)
    lab = cv2.cvtColor(cv2.bilateralFilter(frame.color, 5, 30, 3), cv2.COLOR_RGB2Lab)
    edges = np.linalg.norm(_steps(lab) * _LAB, axis=2)
    standing = smooth & ~_supports(points, smooth, frame)
    masks = [(standing, True), (standing & (edges < _TOUCHING), True)]
    masks += [(smooth & (edges < step), False) for step in _EDGES]
    return [
        Sighting(own, color, stands)
        for mask, stands in masks
        for own, color in _regions(mask, points, frame)
    ]


def _steps(image: np.ndarray) -> np.ndarray:
    return cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _NEIGHBOURS)


def _supports(points: np.ndarray, smooth: np.ndarray, frame: Frame) -> np.ndarray:
    """Mark the pixels of floors, table tops and shelves."""
    blurred = cv2.GaussianBlur(points, (0, 0), max(points.shape) / 220)
    normals = np.cross(np.gradient(blurred, axis=0), np.gradient(blurred, axis=1))
    level = abs(normals @ frame.pose[2, :3]) > 0.85 * np.linalg.norm(normals, axis=2)
    _, labels = cv2.connectedComponents((level & smooth).astype(np.uint8), connectivity=4)
    areas = np.bincount(labels.ravel(), np.square(frame.depth / frame.intrinsics[0, 0]).ravel())
    return (labels > 0) & (areas[labels] > _SUPPORT)


def _regions(
    mask: np.ndarray, points: np.ndarray, frame: Frame
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the points and the colour of each compact region that is wholly in view."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)
    left, top, width, height, count = stats.T
    ranges = np.bincount(labels.ravel(), frame.depth.ravel()) / count.clip(1)
    sizes = (np.maximum(width, height) + 2) * ranges / frame.intrinsics[0, 0]
    whole = (left > 1) & (top > 1) & (left + width + 1 < mask.shape[1])
    whole &= (top + height + 1 < mask.shape[0]) & (np.minimum(width, height) > 2)
    compact = (count >= _FEWEST) & (count > _FILL * width * height)
    for label in np.flatnonzero(whole & compact & (sizes > _SIZES[0]) & (sizes < _SIZES[1])):
        x, y, w, h, _ = stats[label]
        window = np.s_[y - 1 : y + h + 1, x - 1 : x + w + 1]
        # The edge that bounds it is its own too, as far as that is at its depth.
        own = cv2.dilate((labels[window] == label).astype(np.uint8), _NEIGHBOURS) > 0
        depth = frame.depth[window]
        own &= (depth > 0) & (abs(depth - ranges[label]) < 0.7 * sizes[label])
        if (found := np.count_nonzero(own)) >= _FEWEST:
            kept = points[window][own][:: found // _KEPT + 1].copy()
            yield kept, frame.color[window][own].mean(axis=0) / 255
