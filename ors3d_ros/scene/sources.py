"""A scene from whatever the user names: a recording or a coloured cloud."""

from pathlib import Path

import numpy as np
import open3d as o3d
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.checks import check_cloud
from ors3d_ros.scene.fusion import Fusion, FusionConfig
from ors3d_ros.scene.recordings import Recording
from ors3d_ros.scene.scene import Scene

_CLOUD_SUFFIXES = (".ply", ".pcd")


def load_scene(source: Path | str, config: FusionConfig | None = None) -> Scene:
    source = Path(source)
    if source.is_file():
        return _read_cloud(source)
    fusion = Fusion(config or FusionConfig())
    for frame in tqdm(Recording(source), "Fusing frames", leave=False, disable=None):
        fusion.add(frame)
    scene = fusion.scene()
    if not len(scene.points):
        raise Refusal(
            f"{source} has no frame with a pose and depth in range; depth is in millimetres"
        )
    return scene


def _read_cloud(file: Path) -> Scene:
    if file.suffix.lower() not in _CLOUD_SUFFIXES:
        raise Refusal(f"{file} is neither a folder of frames nor a .ply or .pcd cloud")
    with o3d.utility.VerbosityContextManager(o3d.utility.VerbosityLevel.Error):
        cloud = o3d.io.read_point_cloud(str(file), file.suffix.lower()[1:], True, True)
    if not cloud.has_points():
        raise Refusal(f"{file} holds no readable, finite points")
    if not cloud.has_colors():
        raise Refusal(f"{file} has no colours, and objects are recognised by their looks")
    colors = np.rint(np.asarray(cloud.colors) * 255).clip(0, 255).astype(np.uint8)
    check_cloud(points := np.asarray(cloud.points, np.float32), colors, str(file))
    return Scene(points, colors)


def write_cloud(scene: Scene, file: Path) -> None:
    cloud = o3d.t.geometry.PointCloud(o3d.core.Tensor(scene.points))
    cloud.point.colors = o3d.core.Tensor(scene.colors)
    with o3d.utility.VerbosityContextManager(o3d.utility.VerbosityLevel.Error):
        if not o3d.t.io.write_point_cloud(str(file), cloud):
            raise Refusal(f"cannot write {file}")
