"""What a real RGB-D camera and its tracker do to an ideal image."""

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from ors3d_ros.sim.renderer import Rendering


class Sensor:
    """A sensor has one camera's flaws. How bad each is varies from camera to camera."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._tint = np.exp(rng.normal(0.02, 0.05) * np.array([1, 0, -1]) + rng.normal(0, 0.01, 3))
        self._mean_level = rng.uniform(115, 165)  # what auto-exposure aims at
        self._softness = rng.uniform(0.4, 0.75)  # pixels
        self._shake = rng.uniform(0.2, 1.1)  # pixels of motion blur in a typical view
        self._grain = rng.uniform(1, 5)  # grey levels
        self._depth_noise = rng.uniform(0.0005, 0.0025)  # metres at 1 m; it grows with the square
        self._range = rng.uniform(4, 7)  # metres
        self._dropout = rng.uniform(1.0, 2.4)  # standard deviations; lower makes more holes
        self._pose_error = rng.uniform(0.001, 0.006)  # metres, and half as many radians
        self._drift = np.zeros(6)

    def color(self, rendering: Rendering) -> np.ndarray:
        image = rendering.color
        exposure = (self._mean_level / image.mean()) ** 0.7 * self._rng.lognormal(0, 0.07)
        image = cv2.GaussianBlur(image, (5, 5), self._softness)
        image = cv2.filter2D(image, -1, self._streak())
        image = cv2.transform(image, np.diag(exposure * self._tint))
        image += self._grain * self._field(image.shape, 1)[..., None]
        return np.clip(image, 0, 255).astype(np.uint8)

    def depth(self, rendering: Rendering) -> np.ndarray:
        depth, shape = rendering.depth, rendering.depth.shape
        ripple = self._field(shape, 3) + self._field(shape, 24)
        noisy = np.round(depth + self._depth_noise * depth**2 * ripple, 3)
        # Readings fail in patches, and sooner at grazing angles, on dark surfaces and at edges.
        step = cv2.morphologyEx(depth, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        risk = 0.8 * self._field(shape, 16) + 0.5 * self._field(shape, 3)
        risk += 14 * np.maximum(0.28 - rendering.incidence, 0)
        risk[rendering.color[..., 1] < 32] += 1.3
        risk[step > 0.05 * depth] += 2.2
        noisy[(risk > self._dropout) | (depth < 0.3) | (depth > self._range)] = 0
        return noisy

    def pose(self, true: np.ndarray) -> np.ndarray:
        """Return the pose that a tracker would report, whose error drifts from view to view."""
        self._drift = 0.8 * self._drift + self._rng.normal(0, 0.6 * self._pose_error, 6)
        error = np.eye(4)
        error[:3, :3] = Rotation.from_rotvec(self._drift[:3] / 2).as_matrix()
        error[:3, 3] = self._drift[3:]
        return true @ error

    def _field(self, shape: tuple[int, ...], grain: int) -> np.ndarray:
        """Return (H, W) noise of about unit spread that is smooth over `grain` pixels."""
        rows, columns = shape[:2]
        coarse = self._rng.standard_normal((rows // grain + 1, columns // grain + 1), np.float32)
        return cv2.resize(coarse, (columns, rows))

    def _streak(self) -> np.ndarray:
        kernel = np.zeros((9, 9), np.float32)
        end = np.clip(np.round(self._rng.normal(0, self._shake, 2)), -4, 4).astype(int)
        cv2.line(kernel, (4 - end).tolist(), (4 + end).tolist(), (1.0,))
        return kernel / kernel.sum()
