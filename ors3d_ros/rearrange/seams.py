"""Parts the tops of boxes that touch. Depth shows one surface there, and an image a dark line."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from scipy import ndimage

from ors3d_ros.rearrange.level_cloud import LevelCloud
from ors3d_ros.scene.frame import Frame, transform
from ors3d_ros.scene.keyframes import Keyframe

# In metres.
_PIXEL = 0.0025  # to which images are scaled
_COARSEST = 0.006  # a pixel that still shows a seam
_WIDEST = 0.02  # of a seam
_SHORTEST = 0.09  # of a seam, which is longer than most print
_CORE = 0.035  # from the middle of the smallest box to its nearest seam
_DARKER = 0.035  # than the cardboard beside it, as a share
_MOSTLY = 0.6  # of a border, that must be a seam


class Seams:
    def __init__(self, keyframes: Sequence[Keyframe], cloud: LevelCloud) -> None:
        self._keyframes, self._cloud = keyframes, cloud
        self._frame = cache(lambda at: keyframes[at].frame())

    def cut(self, face: np.ndarray) -> np.ndarray | None:
        """Return a label for each of a face's points, or None if no image shows it well enough."""
        points = transform(self._cloud.to_scene, face)
        if (frame := self._best_view(points)) is None:
            return None
        pixels, depths = frame.project(points)
        pixels = pixels.clip(0, frame.depth.shape[::-1])
        scale = np.median(depths) / frame.intrinsics[0, 0] / _PIXEL
        margin, pixels = round(_SHORTEST / _PIXEL), pixels * scale
        corner = pixels.min(axis=0) - margin
        spots = (pixels - corner).round().astype(int)
        shift = np.column_stack([scale * np.eye(2), -corner])
        whole = cv2.cvtColor(frame.color, cv2.COLOR_RGB2GRAY).astype(np.float32)
        size = spots.max(axis=0) + margin
        gray = cv2.warpAffine(whole, shift, size, borderMode=cv2.BORDER_REPLICATE)
        dots = np.zeros(gray.shape, np.uint8)
        dots[spots[:, 1], spots[:, 0]] = 1
        inside = cv2.dilate(dots, _disc(2 * self._cloud.spacing)) > 0
        return _regions(_lines(gray), inside)[spots[:, 1], spots[:, 0]]

    def _best_view(self, points: np.ndarray) -> Frame | None:
        sizes = {}
        for at, keyframe in enumerate(self._keyframes):
            sight = keyframe.pose[:3, 3] - points.mean(axis=0)
            distance = np.linalg.norm(sight)
            if sight[2] > 0.6 * distance:
                sizes[at] = distance**2 / sight[2] / keyframe.intrinsics[0, 0]
        for at in sorted((at for at in sizes if sizes[at] < _COARSEST), key=sizes.__getitem__):
            frame = self._frame(at)
            pixels, depths = frame.project(points)
            seen = ndimage.map_coordinates(frame.depth, pixels.T[::-1], order=0)
            if np.mean(abs(seen - depths) < 0.05) > 0.85:
                return frame
        return None


def _lines(gray: np.ndarray) -> np.ndarray:
    """Mark thin, dark, straight lines. Shadows and tape have an edge, but are not thin."""
    gray = cv2.GaussianBlur(gray, (0, 0), 0.8)
    darkness = 1 - (gray + 1) / (cv2.morphologyEx(gray, cv2.MORPH_CLOSE, _disc(_WIDEST)) + 1)
    dark = (darkness > _DARKER).astype(np.float32)
    side, lines = round(_SHORTEST / _PIXEL) | 1, np.zeros(gray.shape, bool)
    for angle in np.radians(np.arange(0, 180, 5)):
        stroke, end = np.zeros((side, side), np.float32), side // 2 * np.exp(1j * angle)
        ends = [(round(side // 2 + tip.real), round(side // 2 + tip.imag)) for tip in (end, -end)]
        cv2.line(stroke, ends[0], ends[1], (1.0,))
        middles = cv2.filter2D(dark, -1, stroke / stroke.sum()) > 0.85
        lines |= cv2.dilate(middles.astype(np.uint8), stroke.astype(np.uint8)) > 0
    return lines


def _regions(lines: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """Grow each wide open space, and join those whose border is not mostly on a line."""
    cores, _ = ndimage.label(ndimage.distance_transform_edt(inside & ~lines) * _PIXEL > _CORE)
    nearest = ndimage.distance_transform_edt(
        cores == 0, return_distances=False, return_indices=True
    )
    labels = cores[tuple(nearest)] * inside
    on_a_line = cv2.dilate(lines.astype(np.uint8), _disc(_WIDEST))
    while True:
        pairs = np.hstack([_borders(labels, on_a_line), _borders(labels.T, on_a_line.T)])
        codes, border = np.unique(pairs[0], return_inverse=True)
        shares = np.bincount(border, pairs[1]) / np.bincount(border)
        if shares.min(initial=1) > _MOSTLY:
            return labels
        kept, joined = divmod(codes[shares.argmin()], 1 << 16)
        labels[labels == joined] = kept


def _borders(labels: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return a code for the two regions that meet between two rows, and the value there."""
    low, high = np.minimum(labels[1:], labels[:-1]), np.maximum(labels[1:], labels[:-1])
    meet = (low != high) & (low > 0)
    return np.stack([(low[meet].astype(int) << 16) + high[meet], values[1:][meet]])


def _disc(metres: float) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(metres / _PIXEL) | 1,) * 2)
