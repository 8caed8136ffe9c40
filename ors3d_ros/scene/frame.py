"""One posed RGB-D view."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

# The optical frame of an image that has been turned a quarter anticlockwise, in the frame it had.
_QUARTER_TURN = np.array([[0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], float)


@dataclass(frozen=True, eq=False)
class Frame:
    """Colour and depth on the same pixels of an undistorted pinhole camera."""

    color: np.ndarray  # (H, W, 3) uint8, RGB
    depth: np.ndarray  # (H, W) float32, metres along the optical axis; 0 is no reading
    intrinsics: np.ndarray  # (3, 3) float64
    pose: np.ndarray  # (4, 4) float64, optical frame (x right, y down, z ahead) to the scene's

    def points(self, stride: int = 1) -> np.ndarray:
        """Return the readings of every `stride`th row and column, (N, 3) in the scene's frame."""
        return transform(self.pose, back_project(self.depth, self.intrinsics, stride))

    def project(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the pixel coordinates (N, 2) and depths (N,) of points in the scene's frame."""
        return project(transform(np.linalg.inv(self.pose), points), self.intrinsics)

    def millimetres(self) -> np.ndarray:
        """Return the depth as uint16."""
        return (self.depth.clip(0, 65) * 1000 + 0.5).astype(np.uint16)

    def without(self, pixels: np.ndarray) -> "Frame":
        """Return the frame with no reading where the (H, W) mask is set."""
        return replace(self, depth=np.where(pixels, np.float32(0), self.depth))

    def shrunk(self, longest_side: int) -> "Frame":
        height, width = self.depth.shape
        if (scale := longest_side / max(height, width)) >= 1:
            return self
        size = round(width * scale), round(height * scale)
        return Frame(
            cv2.resize(self.color, size, interpolation=cv2.INTER_AREA),
            cv2.resize(self.depth, size, interpolation=cv2.INTER_NEAREST_EXACT),
            scale_intrinsics(self.intrinsics, size[0] / width, size[1] / height),
            self.pose,
        )

    def upright(self) -> "Frame":
        """Return the frame turned by quarters until up in the room is up in the image."""
        frame = self
        up_x, up_y = self.pose[2, :2]
        if np.hypot(up_x, up_y) > 0.2:  # looking straight down, any way up will do
            for _ in range(round(np.arctan2(up_x, -up_y) / (np.pi / 2)) % 4):
                frame = frame._turned()
        return frame

    def _turned(self) -> "Frame":
        (fx, _, cx), (_, fy, cy), _ = self.intrinsics
        intrinsics = np.array([[fy, 0, cy], [0, fx, self.depth.shape[1] - 1 - cx], [0, 0, 1]])
        color, depth = np.rot90(self.color).copy(), np.rot90(self.depth).copy()
        return Frame(color, depth, intrinsics, self.pose @ _QUARTER_TURN)


def transform(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    matrix = matrix.astype(points.dtype)
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def back_project(depth: np.ndarray, intrinsics: np.ndarray, stride: int = 1) -> np.ndarray:
    """Return (N, 3) points in the optical frame, for the pixels that have a reading."""
    (fx, _, cx), (_, fy, cy), _ = intrinsics
    v, u = (stride * index for index in np.nonzero(depth[::stride, ::stride]))
    z = depth[v, u]
    return np.stack([(u - cx) * z / fx, (v - cy) * z / fy, z], axis=1).astype(np.float32)


def project(points: np.ndarray, intrinsics: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return pixels and depths. Points behind the camera land far outside any image."""
    z = points[:, 2]
    pixels = points[:, :2] / np.maximum(z, 1e-3)[:, None]
    pixels = pixels * intrinsics.diagonal()[:2].astype(z.dtype) + intrinsics[:2, 2].astype(z.dtype)
    pixels[z < 1e-3] = -1e6
    return pixels, z


def scale_intrinsics(intrinsics: np.ndarray, x: float, y: float) -> np.ndarray:
    """Return those of the image resized by `x` and `y`. Pixel centres are at whole coordinates."""
    return np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]]) @ intrinsics
