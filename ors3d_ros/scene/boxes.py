"""Axis-aligned boxes, as (..., 6) arrays of xmin, ymin, zmin, xmax, ymax, zmax; and turned ones."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

HANDY = 0.45  # metres


class OrientedBox(NamedTuple):
    pose: tuple[float, ...]  # x, y and z of its middle, and the yaw of its length
    size: tuple[float, float, float]  # length, width and height


def oriented_box(points: np.ndarray) -> OrientedBox:
    """Return the smallest upright box round the points."""
    (x, y), sides, degrees = cv2.minAreaRect(points[:, :2].astype(np.float32))
    yaw = math.remainder(math.radians(degrees + 90 * (sides[1] > sides[0])), math.pi)
    low, high = float(points[:, 2].min()), float(points[:, 2].max())
    return OrientedBox((x, y, (low + high) / 2, yaw), (max(sides), min(sides), high - low))


def box_around(points: np.ndarray) -> np.ndarray:
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def is_handy(box: ArrayLike) -> bool:
    """Return whether a hand could take a thing of this size."""
    return bool(np.ptp(np.reshape(box, (2, 3)), axis=0).max() <= HANDY)


def box_gap(first: ArrayLike, second: ArrayLike) -> float:
    """Return the metres between two boxes, which is 0 if they overlap."""
    a, b = np.asarray(first), np.asarray(second)
    return float(np.linalg.norm(np.maximum(a[:3] - b[3:], b[:3] - a[3:]).clip(min=0)))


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
