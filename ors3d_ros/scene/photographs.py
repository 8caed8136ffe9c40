"""An object, given as points, in the frames that show it."""

from collections.abc import Sequence

import cv2
import numpy as np

from ors3d_ros.scene.frame import Frame

_SAMPLES = 150  # of an object's points, which are enough to judge a view of it
_SHARP = 140.0  # pixels across, past which a nearer view shows no more
_FEWEST = 24  # pixels along a crop's side


def seen_in(frame: Frame, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a mask of the points that the frame shows, and one of those that it sees through."""
    pixels, z = frame.project(points)
    (u, v), (height, width) = np.rint(pixels).astype(int).T, frame.depth.shape
    read = frame.depth[v.clip(0, height - 1), u.clip(0, width - 1)]
    has_reading = (u >= 0) & (u < width) & (v >= 0) & (v < height) & (read > 0)
    margin = 0.025 + 0.015 * z
    return has_reading & (abs(read - z) < margin), has_reading & (read > z + margin)


def best_views(frames: Sequence[Frame], points: np.ndarray, most: int) -> list[int]:
    """Return the indices of the frames that show most of the object, and show it largest."""
    points = points[:: len(points) // _SAMPLES + 1]
    size, worth = np.ptp(points, axis=0).max(), np.zeros(len(frames))
    for index, frame in enumerate(frames):
        ahead = (points - frame.pose[:3, 3]) @ frame.pose[:3, 2]
        if ahead.max() > 0 and (shown := seen_in(frame, points)[0]).any():
            across = size * frame.intrinsics[0, 0] / frame.depth.shape[1] / ahead[shown].mean()
            worth[index] = shown.mean() ** 1.5 * min(640 * across, _SHARP)
    best = np.argsort(-worth, kind="stable")[:most]
    return [int(index) for index in best if worth[index] > worth.max() / 3]


def crop(frame: Frame, points: np.ndarray, margin: float, *, marked: bool = False) -> np.ndarray:
    """Return the square of the image round the points, `margin` times as wide as they are."""
    return cropped(frame, points, margin, marked=marked).color


def cropped(frame: Frame, points: np.ndarray, margin: float, *, marked: bool = False) -> Frame:
    """As `crop`, with the depth and the camera of that square."""
    pixels, z = frame.project(points)
    size = np.array(frame.depth.shape[::-1])
    pixels = (pixels[z > 0] if (z > 0).any() else pixels).clip(0, size - 1)
    low, high = pixels.min(axis=0), pixels.max(axis=0)
    side = np.minimum(max(margin * (high - low).max(), _FEWEST), size).astype(int)
    left, top = np.clip((low + high - side) / 2, 0, size - side).astype(int)
    image, intrinsics = frame.color, frame.intrinsics.copy()
    if marked:
        corners = (low - 3).astype(int).tolist(), (high + 3).astype(int).tolist()
        image = cv2.rectangle(image.copy(), *corners, (255, 200, 0), 1 + int(side.max()) // 200)
    intrinsics[:2, 2] -= left, top
    window = np.s_[top : top + side[1], left : left + side[0]]
    return Frame(image[window], frame.depth[window], intrinsics, frame.pose)
