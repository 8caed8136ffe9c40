"""Brings a colour image and a depth image onto the same undistorted pixels."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.frame import Frame, back_project, project, scale_intrinsics, transform

_LONGEST_SIDE = 640  # pixels; finer images add cost, and nothing at the map's voxel size


@dataclass(frozen=True, eq=False)
class CameraImage:
    pixels: np.ndarray  # RGB uint8, or depth in float32 metres
    intrinsics: np.ndarray  # (3, 3)
    pose: np.ndarray  # (4, 4), its optical frame to the scene's
    distortion: np.ndarray = field(default_factory=lambda: np.zeros(5))  # OpenCV's coefficients
    fisheye: bool = False

    @classmethod
    def of(cls, pixels: np.ndarray, pose: np.ndarray, info: Any, rectified: bool) -> "CameraImage":
        """Calibrate by a sensor_msgs/CameraInfo, which describes the raw, full-size image."""
        intrinsics, distortion = np.reshape(info.k, (3, 3)), np.array(info.d, float)
        fisheye = info.distortion_model in ("equidistant", "fisheye")
        if rectified and info.p[0] > 0:
            intrinsics = np.reshape(info.p, (3, 4))[:, :3]
        if not (np.isfinite(intrinsics).all() and intrinsics[0, 0] > 0 and intrinsics[1, 1] > 0):
            raise Refusal("the camera is uncalibrated: its camera_info has no focal length")
        if rectified or not (distortion.any() or (fisheye and len(distortion) == 4)):
            distortion, fisheye = np.zeros(5), False
        lengths = (4,) if fisheye else (4, 5, 8, 12, 14)
        if len(distortion) not in lengths or not np.isfinite(distortion).all():
            raise Refusal("the camera's distortion coefficients fit no known model")
        (height, width), roi = pixels.shape[:2], info.roi
        intrinsics = intrinsics - [[0, 0, roi.x_offset], [0, 0, roi.y_offset], [0, 0, 0]]
        x = width / (roi.width or info.width or width)
        y = height / (roi.height or info.height or height)
        return cls(pixels, scale_intrinsics(intrinsics, x, y), pose, distortion, fisheye)

    def as_depth_frame(self) -> Frame:
        """Return a depth image as a frame without colour."""
        depth = self.undistorted(cv2.INTER_NEAREST)
        return Frame(np.empty((0, 0, 3), np.uint8), depth, self.intrinsics, self.pose)

    def undistorted(self, interpolation: int) -> np.ndarray:
        if not (self.distortion.any() or self.fisheye):
            return self.pixels
        lens = tuple(self.intrinsics.ravel()), tuple(self.distortion), self.fisheye
        return cv2.remap(self.pixels, *_maps(*lens, self.pixels.shape[1::-1]), interpolation)


@lru_cache(maxsize=8)
def _maps(intrinsics: tuple, distortion: tuple, fisheye: bool, size: tuple) -> tuple[Any, Any]:
    make_maps = (cv2.fisheye if fisheye else cv2).initUndistortRectifyMap
    matrix = np.reshape(intrinsics, (3, 3))
    return make_maps(matrix, np.array(distortion), np.eye(3), matrix, size, cv2.CV_32FC1)


def register(color: CameraImage, depth: CameraImage) -> Frame:
    """Return the view of the colour camera, with the depth that it would have measured."""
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
    readings = transform(to_color, back_project(metres, depth.intrinsics))
    pixels, z = project(readings, view.intrinsics)
    height, width = view.depth.shape
    u, v = np.rint(pixels).astype(int).T
    inside = (u >= 0) & (u < width) & (v >= 0) & (v < height)
    nearest = np.full((height, width), np.inf, np.float32)
    np.minimum.at(nearest.reshape(-1), (v * width + u)[inside], z[inside])
    # A reading covers several pixels of a finer image, so the gaps between readings are closed.
    reach = 2 * int(np.ceil(view.intrinsics[0, 0] / depth.intrinsics[0, 0] / 2)) + 1
    closed = np.where(np.isinf(nearest), cv2.erode(nearest, np.ones((reach, reach))), nearest)
    return Frame(view.color, np.where(closed < 1e6, closed, 0), view.intrinsics, view.pose)
