"""Where the camera goes: twice round a room, the second time looking lower."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from ors3d_ros.sim.room import Room

_CLEARANCE = 0.3  # metres between the camera and anything that reaches above the knee
_HAND_HEIGHTS, _ROBOT_HEIGHTS = (1.3, 1.7), (1.0, 1.35)
_HIGH_GAZE, _LOW_GAZE = 0.85, 0.15  # metres above the floor of the points looked at


def pinhole(size: tuple[int, int], field_of_view: float) -> np.ndarray:
    """Return the intrinsics for a width and height, and a horizontal field of view in degrees."""
    width, height = size
    focal = width / 2 / np.tan(np.radians(field_of_view) / 2)
    return np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])


def pixel_rays(pose: np.ndarray, intrinsics: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """Return (H, W, 3) directions in the scene's frame, each one metre along the optical axis."""
    across, down, ahead = (pose[:3, :3] @ np.linalg.inv(intrinsics)).T.astype(np.float32)
    columns, rows = (np.arange(count, dtype=np.float32)[:, None] for count in size)
    return (columns * across)[None] + (rows * down + ahead)[:, None]


def tour(
    room: Room, views: int, rng: np.random.Generator, *, cover: float = 1.0, hand_held: bool = True
) -> list[np.ndarray]:
    """Return camera poses in the scene's frame that sweep the share `cover` of a circle."""
    progress = 2 * np.arange(views) / views
    # The second lap runs back, and falls between the first one's views.
    sweep = np.where(progress < 1, progress, 2 - progress - 1 / views)
    heading = rng.uniform(0, 2 * np.pi) + 2 * np.pi * cover * sweep
    ahead = np.column_stack([np.cos(heading), np.sin(heading)])
    half = room.size[:2] / 2

    def wander(spread: float) -> np.ndarray:
        return 2 * gaussian_filter1d(rng.normal(0, spread, views), 1.2)

    gaze = np.where(progress < 1, _HIGH_GAZE, _LOW_GAZE) + wander(0.12)
    reach = np.where(progress < 1, 1.0, 0.65)[:, None]
    to_wall = ahead / np.abs(ahead).max(axis=1, keepdims=True)
    targets = np.column_stack([half + half * reach * to_wall, gaze])
    # Backing away from the walls of a small room shows its floor; a large one needs going closer.
    back = np.clip(2.4 - half * np.abs(to_wall), -half, 0.6 * half)
    wishes = half - ahead * back + np.column_stack([wander(0.25), wander(0.25)])
    free = _standing_room(room)
    spots = free[np.linalg.norm(free - wishes[:, None], axis=2).argmin(axis=1)]
    heights, shake = (_HAND_HEIGHTS, 1.0) if hand_held else (_ROBOT_HEIGHTS, 0.0)
    eyes = np.column_stack([spots, rng.uniform(*heights) + shake * wander(0.06)])
    rolls = shake * wander(0.04)
    return [room.pose @ look_at(*view) for view in zip(eyes, targets, rolls, strict=True)]


def _standing_room(room: Room) -> np.ndarray:
    """Return (N, 2) free places in the room's frame, or else the least crowded ones."""
    axes = (np.arange(_CLEARANCE, side - _CLEARANCE, 0.08) for side in room.size[:2])
    places = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 1, 2)
    boxes = np.reshape([item.upright_box for item in room.objects], (-1, 6))
    boxes = boxes[boxes[:, 5] > 0.5]
    outside = np.maximum(boxes[:, :2] - places, places - boxes[:, 3:5]).max(axis=2)
    clearance = outside.min(axis=1, initial=_CLEARANCE)
    return places[clearance >= clearance.max(), 0]


def look_at(eye: np.ndarray, target: np.ndarray, roll: float = 0.0) -> np.ndarray:
    """Return the pose of an optical frame at `eye` that has `target` in the image's middle."""
    ahead = (target - eye) / np.linalg.norm(target - eye)
    right = np.cross(ahead, [0, 0, 1])
    right /= np.linalg.norm(right)
    pose = np.eye(4)
    level = np.column_stack([right, np.cross(ahead, right), ahead])
    pose[:3, :3], pose[:3, 3] = level @ Rotation.from_rotvec([0, 0, roll]).as_matrix(), eye
    return pose
