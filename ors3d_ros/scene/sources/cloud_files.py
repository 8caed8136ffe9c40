"""Coloured clouds as .ply and .pcd files."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import numpy as np
import open3d as o3d

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.room_checks import check_cloud

CLOUD_SUFFIXES = (".ply", ".pcd")


def read_cloud(file: Path) -> Scene:
    # Open3D fills the rest of a cut-off file with whatever is in memory, and at most warns.
    with _warnings() as warned:
        cloud = o3d.io.read_point_cloud(str(file), file.suffix.lower()[1:])
    _, text_pcd, rows = file.read_bytes().partition(b"DATA ascii")
    too_few = text_pcd and len(rows.strip().splitlines()) < len(cloud.points)
    if too_few or "failed" in warned.getvalue():
        raise Refusal(f"{file} is empty, cut off or no point cloud")
    if not cloud.remove_non_finite_points().has_points():
        raise Refusal(f"{file} holds no finite points")
    if not cloud.has_colors():
        raise Refusal(f"{file} has no colours, and objects are recognised by their looks")
    colors = np.rint(np.asarray(cloud.colors) * 255).clip(0, 255).astype(np.uint8)
    check_cloud(points := np.asarray(cloud.points, np.float32), colors, str(file))
    return Scene(points, colors)


@contextmanager
def _warnings() -> Iterator[io.StringIO]:
    """Collect Open3D's warnings, which it prints through Python's standard output."""
    level = o3d.utility.VerbosityContextManager(o3d.utility.VerbosityLevel.Warning)
    with level, redirect_stdout(io.StringIO()) as printed:
        yield printed
