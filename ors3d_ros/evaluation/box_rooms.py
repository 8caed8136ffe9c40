"""Rooms of coloured boxes, quick to ray-cast for an hour's drive, and a driver's messages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import open3d as o3d
from rosbags.typesys import Stores, get_typestore
from scipy.spatial.transform import Rotation

from ors3d_ros.scene.frame import Frame
from ors3d_ros.sim.camera import look_at, pinhole

TYPES = get_typestore(Stores.ROS2_HUMBLE)
ROOM = np.array([5.0, 4.0, 2.5])  # metres
_SPEED = 0.3  # metres a second


@dataclass(frozen=True, eq=False)
class BoxRoom:
    boxes: np.ndarray  # (N, 6)

    @classmethod
    def furnished(cls, seed: int, rooms: int = 1) -> "BoxRoom":
        """Return rooms in a row along X, each with things along its walls and a free middle."""
        rng, boxes = np.random.default_rng(seed), []
        for room in range(rooms):
            corner = np.array([room * (ROOM[0] + 0.2), 0, 0])
            boxes.append(np.r_[corner, corner + ROOM])
            for angle in np.arange(12) * np.pi / 6 + rng.uniform(-0.1, 0.1, 12):
                toward, half = np.array([np.cos(angle), np.sin(angle)]), rng.uniform(0.15, 0.35, 2)
                outward = (ROOM[:2] / 2 - half) * toward / max(abs(toward))
                middle = corner[:2] + ROOM[:2] / 2 + outward
                boxes.append(np.r_[middle - half, 0, middle + half, rng.uniform(0.4, 1.6)])
        return cls(np.array(boxes))

    def plus(self, *boxes: Any) -> "BoxRoom":
        return BoxRoom(np.vstack([self.boxes, *boxes]))

    def frame(self, pose: np.ndarray, size: tuple[int, int] = (640, 480)) -> Frame:
        intrinsics = pinhole(size, 69)
        return Frame(*self.cast(pose, pixel_rays(intrinsics, size)), intrinsics, pose)

    def cast(self, pose: np.ndarray, rays: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return colour and depth along (H, W, 3) rays of the optical frame, whose Z is 1."""
        lines = np.empty((*rays.shape[:2], 6), np.float32)
        lines[..., :3], lines[..., 3:] = pose[:3, 3], rays @ pose[:3, :3].T.astype(np.float32)
        hits = self._meshes.cast_rays(o3d.core.Tensor.from_numpy(lines), nthreads=1)
        faces = hits["geometry_ids"].numpy() * 6 + hits["primitive_ids"].numpy() // 2
        palette = np.random.default_rng(0).integers(30, 226, (1024, 3), np.uint8)
        return palette.take(faces % 1024, axis=0), np.nan_to_num(hits["t_hit"].numpy(), posinf=0)

    @cached_property
    def _meshes(self) -> Any:
        meshes = o3d.t.geometry.RaycastingScene(nthreads=1)
        for low, high in self.boxes.reshape(-1, 2, 3):
            meshes.add_triangles(o3d.t.geometry.TriangleMesh.create_box(*high - low).translate(low))
        return meshes


def pixel_rays(intrinsics: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    (fx, _, cx), (_, fy, cy), _ = intrinsics
    rays = np.ones((size[1], size[0], 3), np.float32)
    rays[..., 0] = (np.arange(size[0]) - cx) / fx
    rays[..., 1] = (np.arange(size[1])[:, None] - cy) / fy
    return rays


def drive(seconds: float, rate: float, room: int = 0) -> Iterator[np.ndarray]:
    """Yield camera poses on a lap of about 15 s that never quite repeats."""
    middle = ROOM / 2 + (room * (ROOM[0] + 0.2), 0, 0)
    for time in np.arange(0, seconds, 1 / rate):
        radius, angle = 0.7 + 0.1 * np.sin(time / 7), time * _SPEED / 0.7
        eye = middle + radius * np.array([np.cos(angle), np.sin(angle), 0])
        heading, pitch = angle + 2 + 0.3 * np.sin(time / 5), -0.35 + 0.15 * np.sin(time / 3)
        yield look_at(eye, eye + np.array([np.cos(heading), np.sin(heading), pitch]))


def with_noise(frame: Frame, rng: np.random.Generator) -> Frame:
    """Add a depth error of 1.5 mm at 1 m, which grows with the square of the distance."""
    errors = 0.0015 * frame.depth**2 * rng.standard_normal(frame.depth.shape, np.float32)
    return Frame(frame.color, frame.depth + errors, frame.intrinsics, frame.pose)


def message(kind: str, *fields: Any) -> Any:
    """Return a message of a type such as "std_msgs/Header", from its fields in order."""
    return TYPES.types[kind.replace("/", "/msg/")](*fields)


def header(seconds: float, frame: str) -> Any:
    stamp = message("builtin_interfaces/Time", *divmod(round(seconds * 1e9), 10**9))
    return message("std_msgs/Header", stamp, frame)


def image_message(head: Any, pixels: np.ndarray, encoding: str) -> Any:
    data = np.frombuffer(pixels.tobytes(), np.uint8)
    layout = int(pixels.dtype.byteorder == ">"), len(data) // len(pixels)
    return message("sensor_msgs/Image", head, *pixels.shape[:2], encoding, *layout, data)


def info_message(head: Any, intrinsics: np.ndarray, size: tuple[int, int]) -> Any:
    matrices = intrinsics.ravel(), np.eye(3).ravel(), np.pad(intrinsics, ((0, 0), (0, 1))).ravel()
    region = message("sensor_msgs/RegionOfInterest", 0, 0, 0, 0, False)
    lens = "plumb_bob", np.zeros(5)
    return message("sensor_msgs/CameraInfo", head, *size[::-1], *lens, *matrices, 0, 0, region)


def transform_message(head: Any, child: str, pose: np.ndarray) -> Any:
    place = message("geometry_msgs/Vector3", *pose[:3, 3].tolist())
    quaternion = Rotation.from_matrix(pose[:3, :3]).as_quat()
    turn = message("geometry_msgs/Quaternion", *quaternion.tolist())
    motion = message("geometry_msgs/Transform", place, turn)
    return message("geometry_msgs/TransformStamped", head, child, motion)
