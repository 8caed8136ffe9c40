"""Views of a bare cloud, for image models that have no real frames to look at."""

import cv2
import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.scene.frame import Frame, project, transform
from ors3d_ros.scene.space.floor_height import floor_height

_EYE = 1.5  # metres above the floor
_CLEARANCE = 0.45  # metres from the camera to anything
_FOCAL = 0.85  # image widths: a field of view of 61 degrees
_PITCHES = np.radians([-35, -8])
_BEST_RANGE = 1.9  # metres


def render(
    points: np.ndarray,
    colors: np.ndarray,
    pose: np.ndarray,
    size: tuple[int, int],
    spacing: float,
    intrinsics: np.ndarray | None = None,
) -> Frame:
    """Return a view of `size` (width, height) without holes. The points lie `spacing` apart."""
    intrinsics = _intrinsics(size[0]) if intrinsics is None else intrinsics
    index, pixel, _, depth = _visible(points, pose, intrinsics, size, spacing)
    weighted = np.column_stack([colors[index], np.ones(len(index))])
    sums = np.stack([np.bincount(pixel, channel, depth.size) for channel in weighted.T], axis=1)
    sums = sums.reshape(*depth.shape, 4).astype(np.float32)
    # Each pixel takes its colour from the finest blur that reaches a point.
    blend = np.array([128, 128, 128, 1], np.float32) * 1e-9
    for sigma, weight in ((0.7, 1), (1.5, 0.3), (3, 0.02), (7, 1e-3), (20, 1e-5)):
        blend = blend + weight * cv2.GaussianBlur(sums, (0, 0), sigma)
    color = (blend[..., :3] / blend[..., 3:]).clip(0, 255).astype(np.uint8)
    return Frame(color, np.where(depth < 1e6, depth, 0), intrinsics, pose)


def choose_poses(points: np.ndarray, count: int) -> list[np.ndarray]:
    """Return camera poses at eye height that together see most of the room well."""
    floor = floor_height(points)
    coarse = points[np.unique(points // 0.12, axis=0, return_index=True)[1]]
    low, high = coarse.min(axis=0), coarse.max(axis=0)
    step = max(0.45, np.sqrt(np.prod((high - low)[:2]) / 70))
    x, y = (np.arange(low[i] + step / 2, high[i], step) for i in range(2))
    eyes = np.array([(a, b, floor + _EYE) for a in x for b in y]).reshape(-1, 3)
    clear = cKDTree(coarse).query(eyes)[0] > _CLEARANCE
    indoors = cKDTree(coarse[coarse[:, 2] < floor + 1.1, :2]).query(eyes[:, :2])[0] < 0.2
    eyes = eyes[clear & indoors] if (clear & indoors).any() else (low + high)[None] / 2

    poses = [
        _camera_pose(eye, (turn + index % 3 / 3) * np.pi / 3, pitch)
        for index, eye in enumerate(eyes)
        for turn in range(6)
        for pitch in _PITCHES
    ]
    worth = np.zeros((len(poses), len(coarse)), np.float32)
    for row, pose in enumerate(poses):
        index, _, z, _ = _visible(coarse, pose, _intrinsics(32), (32, 32), 0.12)
        worth[row, index] = np.minimum(1, _BEST_RANGE / z) ** 2 * np.minimum(1, z / 1.2)
    wanted = np.where(coarse[:, 2] < floor + 0.08, 0.1, 1).astype(np.float32)
    chosen = []
    for _ in range(min(count, len(poses))):
        best = int((worth @ wanted).argmax())
        chosen.append(poses[best])
        wanted *= 1 - 0.7 * worth[best]
        worth[best] = 0
    return chosen


def _camera_pose(eye: np.ndarray, yaw: float, pitch: float) -> np.ndarray:
    ahead = np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])
    right = np.array([np.sin(yaw), -np.cos(yaw), 0])
    pose = np.eye(4)
    pose[:3] = np.column_stack([right, np.cross(ahead, right), ahead, eye])
    return pose


def _intrinsics(size: int) -> np.ndarray:
    focal, middle = _FOCAL * size, (size - 1) / 2
    return np.array([[focal, 0, middle], [0, focal, middle], [0, 0, 1]])


def _visible(
    points: np.ndarray,
    pose: np.ndarray,
    intrinsics: np.ndarray,
    size: tuple[int, int],
    spacing: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return the index, flat pixel and depth of each point that is seen, and the depth image."""
    pixels, z = project(transform(np.linalg.inv(pose), points), intrinsics)
    (u, v), (width, height) = np.rint(pixels).astype(int).T, size
    index = np.flatnonzero((z > 0.3) & (u >= 0) & (u < width) & (v >= 0) & (v < height))
    pixel, z = v[index] * width + u[index], z[index]
    # A point hides a square as wide as the gap to its neighbours.
    radii = np.rint(0.6 * spacing * intrinsics[0, 0] / z).astype(int)
    depth = np.full((height, width), np.inf, np.float32)
    for radius in np.unique(radii):
        layer = np.full(depth.size, np.inf, np.float32)
        np.minimum.at(layer, pixel[radii == radius], z[radii == radius])
        square = np.ones((2 * radius + 1,) * 2, np.uint8)
        depth = np.minimum(depth, cv2.erode(layer.reshape(depth.shape), square))
    seen = z < depth.ravel()[pixel] + 2 * spacing + 0.02 * z
    return index[seen], pixel[seen], z[seen], depth
