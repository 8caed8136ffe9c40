"""Coloured clouds as .ply and .pcd files."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import numpy as np
import open3d as o3d

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.room_checks import up_of_room, without_strays
from ors3d_ros.scene.space.floor_height import floor_height
from ors3d_ros.scene.space.levelling import MOST_LEAN, lean_of, levelling

CLOUD_SUFFIXES = (".ply", ".pcd")
_log = logging.getLogger(__name__)
_NOTABLE_LEAN = 10.0  # degrees
_FARTHEST = 10_000  # metres from the origin, at which a float32 still holds millimetres


def read_cloud(file: Path) -> Scene:
    """Return the room that the file holds, level and without strays. Each change is logged."""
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
    # Open3D divides the colours by 255, whatever their type.
    points, colors = np.asarray(cloud.points), _as_bytes(np.asarray(cloud.colors) * 255)
    middle = np.median(points, axis=0).round()
    if far_out := abs(middle).max() > _FARTHEST:
        points = points - middle
    up = up_of_room(points, colors, str(file))
    if far_out:
        _log.warning("Moved %s to the origin, from x, y, z = %.0f, %.0f, %.0f", file, *middle)
    if (lean := lean_of(up)) > MOST_LEAN:
        points = transform(levelling(up), points)
        points[:, 2] -= floor_height(points)
        _log.warning("Levelled %s, which leant by %.0f degrees. Its floor is at z = 0.", file, lean)
    elif lean > _NOTABLE_LEAN:
        _log.warning("%s leans by %.0f degrees, so its floor is taken as a slope", file, lean)
    scene = without_strays(Scene(points, colors), str(file))
    return Scene(scene.points.astype(np.float32), scene.colors)


def _as_bytes(stored: np.ndarray) -> np.ndarray:
    """Return 8-bit colours for ones that run to 1, 255 or 65535.

    The type does not tell: files hold 8-bit values as floats, and as 16-bit integers too.
    """
    stored = np.nan_to_num(stored)
    brightest = np.percentile(stored.max(axis=1), 99)
    white = 1 if brightest < 2 else 255 if brightest < 300 else 65535
    return np.rint(stored * (255 / white)).clip(0, 255).astype(np.uint8)


@contextmanager
def _warnings() -> Iterator[io.StringIO]:
    """Collect Open3D's warnings, which it prints through Python's standard output."""
    level = o3d.utility.VerbosityContextManager(o3d.utility.VerbosityLevel.Warning)
    with level, redirect_stdout(io.StringIO()) as printed:
        yield printed
