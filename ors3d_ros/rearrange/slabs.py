"""Level rectangles: the tops of boxes, and the decks that they stand on."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np


@dataclass(frozen=True)
class Slab:
    x: float
    y: float
    z: float
    length: float  # along `yaw`
    width: float
    yaw: float

    @classmethod
    def around(cls, points: np.ndarray, z: float) -> "Slab":
        """Return the slab whose sides fit the outline. A few strays do not move them."""
        flat = points[:, :2] - (middle := points[:, :2].mean(axis=0))
        yaws = np.radians(cv2.minAreaRect(flat.astype(np.float32))[2] + np.arange(-12, 12.5, 1))
        along, across = flat @ _axes(yaws).transpose(1, 0, 2)
        bounds = np.percentile([along, across], (2, 98), axis=1)
        best = (bounds[1] - bounds[0]).prod(axis=0).argmin()
        low, high = bounds[..., best]
        x, y = middle + _axes(yaws[best]) @ (low + high) / 2
        length, width = (high - low).tolist()
        slab = cls(float(x), float(y), float(z), length, width, float(yaws[best]))
        return slab if slab.length >= slab.width else slab.turned()

    @cached_property
    def centre(self) -> np.ndarray:
        return np.array([self.x, self.y, self.z])

    @property
    def size(self) -> np.ndarray:
        return np.array([self.length, self.width])

    def turned(self) -> "Slab":
        """Return the same rectangle, with its other side as the length."""
        return replace(self, length=self.width, width=self.length, yaw=self.yaw + np.pi / 2)

    def shrunk(self, margin: float) -> "Slab":
        return replace(self, length=self.length - 2 * margin, width=self.width - 2 * margin)

    def own(self, points: np.ndarray) -> np.ndarray:
        """Return the points' offsets from the middle, along it and across it: (N, 2)."""
        return (points[..., :2] - self.centre[:2]) @ _axes(self.yaw)

    def covers(self, points: np.ndarray, margin: float = 0.0) -> np.ndarray:
        return (abs(self.own(points)) < self.size / 2 + margin).all(axis=-1)

    def touches(self, other: "Slab") -> bool:
        """Return whether the two overlap as seen from above."""
        both = [((one.x, one.y), one.size.tolist(), np.degrees(one.yaw)) for one in (self, other)]
        return bool(cv2.rotatedRectangleIntersection(both[0], both[1])[0])

    def at(self, offset: np.ndarray, size: np.ndarray) -> "Slab":
        """Return a slab in the same plane, with its middle at an offset along and across."""
        x, y = self.centre[:2] + _axes(self.yaw) @ offset
        return Slab(float(x), float(y), self.z, float(size[0]), float(size[1]), self.yaw)

    def grid(self, counts: np.ndarray, least: np.ndarray | float = 0) -> list["Slab"]:
        """Return equal cells, which overhang it if need be to have the `least` size."""
        pitch = np.maximum(self.size / counts, least)
        cells = np.indices(counts.tolist()).reshape(2, -1).T
        return [self.at((cell + 0.5 - counts / 2) * pitch, pitch) for cell in cells]

    def corners(self) -> np.ndarray:
        signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
        return self.centre[:2] + (signs * self.size / 2) @ _axes(self.yaw).T


def _axes(yaw: float | np.ndarray) -> np.ndarray:
    return np.array([[np.cos(yaw), -np.sin(yaw)], [np.sin(yaw), np.cos(yaw)]])
