"""What a depth image says of places in the room: something is there, nothing is, or neither."""

from collections import deque
from functools import cached_property

import cv2
import numpy as np

from ors3d_ros.scene.frame import Frame, transform

_WIDTH = 160  # pixels along the longer side of the depth that is kept
_USUAL_RANGE = 1.8  # metres
_ROOM = 5.0  # metres, the longest range in one
_NOISIEST = 0.03  # metres
_PERIOD = 0.25  # seconds between two looks of a camera that stands still
_STEP = 0.1  # metres
_LEAP = 0.08  # metres
_TURN = np.radians(10)


class Pace:
    """Picks the frames of one camera that are worth fusing, and notes leaps of its pose."""

    def __init__(self) -> None:
        self.leap: np.ndarray | None = None  # by which the last pose broke out of a smooth path
        self._taken: tuple[int, np.ndarray] | None = None
        self._path: deque[tuple[int, np.ndarray]] = deque(maxlen=2)

    def takes(self, stamp: int, pose: np.ndarray) -> bool:
        self.leap = self._leap_to(stamp, pose)
        self._path.append((stamp, pose))
        if self._taken and self.leap is None:
            distance, angle = separation(self._taken[1], pose)
            soon = 0 <= stamp - self._taken[0] < _PERIOD * 1e9
            if soon and distance < _STEP and angle < _TURN:
                return False
        self._taken = stamp, pose
        return True

    def _leap_to(self, stamp: int, pose: np.ndarray) -> np.ndarray | None:
        if len(self._path) < 2 or not 0 < stamp - self._path[0][0] < 2 * _PERIOD * 1e9:
            return None
        (_, first), (_, second) = self._path
        expected = second @ np.linalg.solve(first, second)
        if shift(first, second) < 2 * _LEAP and shift(expected, pose) > _LEAP:
            return pose @ np.linalg.inv(expected)
        return None


class DepthView:
    """A frame's depth, coarse enough to keep and to ask about thousands of points."""

    def __init__(self, frame: Frame, slack: float = 0.0) -> None:
        self.pose = frame.pose
        self.slack = slack  # metres by which this camera's readings and poses seem to be off
        stride = max(1, round(max(frame.depth.shape) / _WIDTH))
        self._size = frame.depth.shape
        self._intrinsics = np.diag([1 / stride, 1 / stride, 1]) @ frame.intrinsics
        self._depth = frame.depth[::stride, ::stride].copy()
        # Only the nearest reading around a pixel proves space empty, as edges blur and poses err.
        window = np.ones((2 * stride + 1,) * 2, np.uint8)
        nearest = cv2.erode(np.where(frame.depth > 0, frame.depth, np.float32(np.inf)), window)
        self._clear = np.where(self._depth > 0, nearest[::stride, ::stride], 0)
        self.ranges = self._depth[::2, ::2]  # of the samples; 0 where there is none

    def move(self, motion: np.ndarray) -> None:
        self.pose = motion @ self.pose

    @property
    def samples(self) -> np.ndarray:
        """Return (N, 3) points in the scene's frame, one for each of `ranges`, row by row."""
        return transform(self.pose, self._samples)

    @property
    def readings(self) -> np.ndarray:
        return self.samples[self.ranges.ravel() > 0]

    @property
    def landmarks(self) -> np.ndarray:
        """Return a few hundred readings of surfaces that are not level."""
        return transform(self.pose, self._landmarks)

    def upright(self) -> np.ndarray:
        """Mark the samples on no level surface, since a floor looks the same from a wrong pose."""
        grid = self.samples.reshape(*self.ranges.shape, 3)
        normals = np.cross(np.gradient(grid, axis=0), np.gradient(grid, axis=1)).reshape(-1, 3)
        return abs(normals[:, 2]) < 0.8 * np.linalg.norm(normals, axis=1)

    def judge(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return a mask of the points that the view shows, and one of those it sees through."""
        index, pixel, z = self._find(points)
        margin = 0.03 + 0.01 * z + 3 * self._noise(z)
        shown, passed = np.zeros((2, len(points)), bool)
        shown[index] = abs(self._depth.take(pixel) - z) < margin
        passed[index] = self._clear.take(pixel) > z + margin
        return shown, passed

    def count_in_view(self, points: np.ndarray) -> int:
        return len(self._find(points)[0])

    def closeness(self, points: np.ndarray) -> np.ndarray:
        """Score each point, from 1 if it lies on its pixel's reading to 0 if it is far from it."""
        index, pixel, z = self._find(points)
        closeness = np.zeros(len(points))
        closeness[index] = 1 - abs(self._depth.take(pixel) - z) / (0.06 + 0.01 * z)
        return closeness.clip(min=0)

    def errors(self, points: np.ndarray) -> np.ndarray:
        """Return the metres from each point in view to its pixel's reading, if that has one."""
        _, pixel, z = self._find(points)
        readings = self._depth.take(pixel)
        return abs(readings - z)[readings > 0]

    def sure_of(self, points: np.ndarray) -> np.ndarray:
        """Mark the points that are near enough for a change to stand out from the noise."""
        return self._noise(np.linalg.norm(points - self.pose[:3, 3], axis=1)) < _NOISIEST

    def measure_slack(self, surface: np.ndarray) -> None:
        """Set `slack` to the median distance between the readings and the surface near them."""
        _, pixel, z = self._find(surface)
        errors = abs(self._depth.take(pixel) - z)
        # `_noise` grows it again by range, which would count a hall's long ranges twice.
        near = np.where(z > _ROOM, errors * (_USUAL_RANGE / z) ** 2, errors)[errors < 0.1]
        self.slack = float(np.median(near)) if len(near) > 50 else 0.0

    def behind(self, points: np.ndarray) -> np.ndarray:
        """Mark the samples that have one of the points on their line of sight."""
        rows, columns = np.divmod(self._find(points)[1], self._depth.shape[1])
        marked = np.zeros(self.ranges.shape, np.uint8)
        marked[rows // 2, columns // 2] = 1
        return cv2.morphologyEx(marked, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)).ravel() > 0

    def patches(self, chosen: np.ndarray) -> np.ndarray:
        """Return the chosen samples without lone ones and thin lines, which are edge noise."""
        image = chosen.reshape(self.ranges.shape).astype(np.uint8)
        cores = cv2.erode(image, np.ones((2, 2), np.uint8), anchor=(0, 0))
        return cv2.dilate(cores, np.ones((2, 2), np.uint8), anchor=(1, 1)).ravel() > 0

    def pixels(self, chosen: np.ndarray) -> np.ndarray:
        """Return a full-size mask that covers the chosen samples, with a border."""
        image = chosen.reshape(self.ranges.shape).astype(np.uint8)
        grown = cv2.dilate(image, np.ones((3, 3), np.uint8))
        return cv2.resize(grown, self._size[::-1], interpolation=cv2.INTER_NEAREST) > 0

    def _noise(self, distance: np.ndarray) -> np.ndarray:
        """Stereo and structured light err by the square of the distance."""
        return self.slack * np.maximum(1, (distance / _USUAL_RANGE) ** 2)

    @cached_property
    def _samples(self) -> np.ndarray:
        (fx, _, cx), (_, fy, cy), _ = self._intrinsics
        v, u = 2 * np.indices(self.ranges.shape)
        rays = np.stack([(u - cx) / fx, (v - cy) / fy, np.ones(u.shape)], axis=-1)
        return (rays * self.ranges[..., None]).reshape(-1, 3).astype(np.float32)

    @cached_property
    def _landmarks(self) -> np.ndarray:
        points = self._samples[self.upright() & (self.ranges.ravel() > 0)]
        return points[:: len(points) // 300 + 1]

    def _find(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the indices, flat pixels and depths of the points in view."""
        camera = (self._intrinsics @ np.linalg.inv(self.pose)[:3]).astype(np.float32)
        x, y, z = camera[:, :3] @ points.T + camera[:, 3:]
        height, width = self._depth.shape
        x, y = x + z / 2, y + z / 2
        index = np.flatnonzero((z > 0.15) & (x > 0) & (x < width * z) & (y > 0) & (y < height * z))
        z = z[index]
        u, v = (x[index] / z).astype(int), (y[index] / z).astype(int)
        return index, np.minimum(v, height - 1) * width + np.minimum(u, width - 1), z


def shift(first: np.ndarray, second: np.ndarray) -> float:
    """Return roughly how far, in metres, what a camera sees moves between two of its poses."""
    distance, angle = separation(first, second)
    return distance + _USUAL_RANGE * angle


def separation(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    """Return the distance and the angle between two poses."""
    cosine = (np.vdot(first[:3, :3], second[:3, :3]) - 1) / 2
    return float(np.linalg.norm(first[:3, 3] - second[:3, 3])), float(np.arccos(cosine.clip(-1, 1)))
