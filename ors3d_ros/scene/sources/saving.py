"""Writes a scene to the file that the user names: whole, or only its cloud."""

from pathlib import Path

import open3d as o3d

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.cloud_files import CLOUD_SUFFIXES
from ors3d_ros.scene.sources.saved import replacing, write_scene


def save_scene(scene: Scene, file: Path) -> None:
    """Write the scene to `file`, or only its cloud if the name ends in .ply or .pcd."""
    (write_cloud if file.suffix.lower() in CLOUD_SUFFIXES else write_scene)(scene, file)


def write_cloud(scene: Scene, file: Path) -> None:
    cloud = o3d.t.geometry.PointCloud(o3d.core.Tensor(scene.points))
    cloud.point.colors = o3d.core.Tensor(scene.colors)
    with replacing(file) as part, o3d.utility.VerbosityContextManager(o3d.utility.Error):
        if not o3d.t.io.write_point_cloud(str(part), cloud):
            raise Refusal(f"cannot write {file}")
