"""Brings a colour image and a depth image onto the same undistorted pixels."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from ors3d_ros.scene.frame import Frame, back_project, project, transform

_LONGEST_SIDE = 640  # pixels; finer images add cost, and nothing at the map's voxel size


@dataclass(frozen=True, eq=False)
class CameraImage:
    pixels: np.ndarray  # RGB uint8, or depth in float32 metres
    intrinsics: np.ndarray  # (3, 3)
    pose: np.ndarray  # (4, 4), its optical frame to the scene's
    distortion: np.ndarray = field(default_factory=lambda: np.zeros(5))  # OpenCV's coefficients
    fisheye: bool = False

    def undistorted(self, interpolation: int) -> np.ndarray:
        if not self.distortion.any():
            return self.pixels
        make_maps = (cv2.fisheye if self.fisheye else cv2).initUndistortRectifyMap
        size = self.pixels.shape[1::-1]
        x, y = make_maps(
            self.intrinsics, self.distortion, np.eye(3), self.intrinsics, size, cv2.CV_32FC1
        )
        return cv2.remap(self.pixels, x, y, interpolation)


def register(color: CameraImage, depth: CameraImage) -> Frame:
    """The view of the colour camera, with the depth that it would have measured."""
    rgb, metres = color.undistorted(cv2.INTER_LINEAR), depth.undistorted(cv2.INTER_NEAREST)
    aligned = (
        rgb.shape[:2] == metres.shape
        and np.allclose(color.intrinsics, depth.intrinsics, atol=0.1)
        and np.allclose(color.pose, depth.pose, atol=1e-4)
    )
    if aligned:
        return Frame(rgb, metres, color.intrinsics, color.pose).shrunk(_LONGEST_SIDE)

    view = Frame(rgb, np.zeros(rgb.shape[:2], np.float32), color.intrinsics, color.pose)
    view = view.shrunk(_LONGEST_SIDE)
    to_color = np.linalg.inv(color.pose) @ depth.pose
    pixels, z = project(
        transform(to_color, back_project(metres, depth.intrinsics)), view.intrinsics
    )
    height, width = view.depth.shape
    u, v = np.rint(pixels).astype(int).T
    inside = (u >= 0) & (u < width) & (v >= 0) & (v < height)
    nearest = np.full((height, width), np.inf, np.float32)
    np.minimum.at(nearest, (v[inside], u[inside]), z[inside])
    # A reading covers several pixels of a finer image, so the gaps between readings are closed.
    reach = 2 * int(np.ceil(view.intrinsics[0, 0] / depth.intrinsics[0, 0] / 2)) + 1
    closed = np.where(np.isinf(nearest), cv2.erode(nearest, np.ones((reach, reach))), nearest)
    return Frame(view.color, np.where(closed < 1e6, closed, 0), view.intrinsics, view.pose)
