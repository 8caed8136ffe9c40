"""Frames to a scene, through Open3D's TSDF."""

from dataclasses import replace

import numpy as np
import open3d as o3d
from pydantic import Field

from ors3d_ros.config import Config
from ors3d_ros.scene.frame import Frame, transform
from ors3d_ros.scene.keyframes import KeyframePicker
from ors3d_ros.scene.scene import Scene

_TRUNCATION = 3.0  # voxels
_FEWEST_READINGS = 20  # of every 16th pixel


class FusionConfig(Config):
    voxel_size: float = Field(
        0.02,
        ge=0.005,
        le=0.1,
        description="Metres. Coarser loses small objects; finer costs memory.",
    )
    max_depth: float = Field(
        4.5, ge=0.5, le=20, description="Metres. Readings past this are too noisy to fuse."
    )
    max_keyframes: int = Field(
        300, ge=1, le=5000, description="Past this, new places are mapped but not recognised."
    )


class Fusion:
    def __init__(self, config: FusionConfig) -> None:
        self.picker = KeyframePicker(config.max_keyframes)
        self._config = config
        self._grid = o3d.t.geometry.VoxelBlockGrid(
            attr_names=("tsdf", "weight", "color"),
            attr_dtypes=(o3d.core.float32,) * 3,
            attr_channels=(1, 1, 3),
            voxel_size=config.voxel_size,
            block_resolution=8,
            block_count=4000,
        )
        self._camera: np.ndarray | None = None
        # A plane that lies exactly on the lattice has no zero crossing, and floors are at z = 0.
        self._to_grid = np.eye(4)
        self._to_grid[:3, 3] = 0.37 * config.voxel_size

    def add(self, frame: Frame) -> bool:
        """False if the frame has next to no depth in range, and so adds nothing."""
        self._camera = frame.pose[:3, 3]
        depth = np.where(frame.depth < self._config.max_depth, frame.depth, np.float32(0))
        if np.count_nonzero(depth[::4, ::4]) < _FEWEST_READINGS:
            return False
        depth_image = o3d.t.geometry.Image(depth)
        color_image = o3d.t.geometry.Image(frame.color.astype(np.float32) / 255)
        intrinsics = o3d.core.Tensor(frame.intrinsics)
        extrinsics = o3d.core.Tensor(np.linalg.inv(self._to_grid @ frame.pose))
        view = intrinsics, extrinsics, 1.0, self._config.max_depth, _TRUNCATION
        blocks = self._grid.compute_unique_block_coordinates(depth_image, *view)
        self._grid.integrate(blocks, depth_image, color_image, *view)
        self.picker.offer(replace(frame, depth=depth))
        return True

    def scene(self) -> Scene:
        points, colors = np.empty((0, 3), np.float32), np.empty((0, 3), np.uint8)
        if self._grid.hashmap().size():
            cloud = self._grid.extract_point_cloud(weight_threshold=0.5).point
            if "colors" in cloud:
                points = transform(np.linalg.inv(self._to_grid), cloud.positions.numpy())
                colors = np.rint(cloud.colors.numpy() * 255).clip(0, 255).astype(np.uint8)
        # Open3D's order depends on its threads, and the same frames must give the same scene.
        order = np.lexsort(points.T)
        return Scene(points[order], colors[order], tuple(self.picker.keyframes), self._camera)
