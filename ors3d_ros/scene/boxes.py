"""Axis-aligned boxes, as (..., 6) arrays of xmin, ymin, zmin, xmax, ymax, zmax."""

import numpy as np
from numpy.typing import ArrayLike


def box_around(points: np.ndarray) -> np.ndarray:
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def box_iou(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    """Return the intersection over union. Leading axes broadcast."""
    a, b = np.asarray(first), np.asarray(second)
    overlap = np.minimum(a[..., 3:], b[..., 3:]) - np.maximum(a[..., :3], b[..., :3])
    shared = overlap.clip(min=0).prod(-1)
    both = (a[..., 3:] - a[..., :3]).prod(-1) + (b[..., 3:] - b[..., :3]).prod(-1)
    return shared / np.maximum(both - shared, 1e-12)


def distinct_boxes(boxes: np.ndarray, scores: np.ndarray, most: int) -> np.ndarray:
    """Return the indices of the best boxes, best first, without parts or wholes of better ones."""
    volumes = (boxes[:, 3:] - boxes[:, :3] + 0.05).prod(axis=1)
    left = np.argsort(-scores, kind="stable")
    chosen: list[int] = []
    while len(left) and len(chosen) < most:
        chosen.append(best := left[0])
        high = np.minimum(boxes[left, 3:], boxes[best, 3:])
        low = np.maximum(boxes[left, :3], boxes[best, :3])
        shared = (high - low + 0.05).clip(min=0).prod(axis=1)
        left = left[shared < 0.5 * np.minimum(volumes[left], volumes[best])]
    return np.array(chosen)
