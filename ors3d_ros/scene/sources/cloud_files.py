"""Coloured clouds as .ply and .pcd files."""

import io
import logging
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
import open3d as o3d

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.room_checks import up_of_room
from ors3d_ros.scene.space.floor_height import floor_height
from ors3d_ros.scene.space.levelling import MOST_LEAN, lean_of, levelling
from ors3d_ros.scene.space.strays import without_strays

CLOUD_SUFFIXES = (".ply", ".pcd")
_log = logging.getLogger(__name__)
_LONGEST_HEADER = 4_000_000  # bytes
_NOTABLE_LEAN = 10.0  # degrees
_FARTHEST = 10_000  # metres from the origin, at which a float32 still holds millimetres
_COARSEST = 0.02  # metres between the coordinates that a file can hold


def read_cloud(file: Path) -> Scene:
    """Return the room that the file holds, level and without strays. Each change is logged."""
    cloud = _read_whole(file)
    if not cloud.remove_non_finite_points().has_points():
        raise Refusal(f"{file} holds no finite points")
    if not cloud.has_colors():
        raise Refusal(f"{file} has no colours, and objects are recognised by their looks")
    # Open3D divides the colours by 255, whatever their type.
    points, colors = np.asarray(cloud.points), _as_bytes(np.asarray(cloud.colors) * 255)
    middle = np.median(points, axis=0).round()
    if far_out := abs(middle).max() > _FARTHEST:
        step = np.spacing(abs(middle).max().astype(np.float32))
        if step > _COARSEST and np.array_equal(points, points.astype(np.float32)):
            raise Refusal(
                f"{file} lies so far from the origin that its 32-bit numbers go in steps of "
                f"{step:.2f} m: export it as doubles, or with a shift to the origin"
            )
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


def _read_whole(file: Path) -> o3d.geometry.PointCloud:
    kind, content = file.suffix.lower()[1:], file.read_bytes().removeprefix(BOM_UTF8)
    end = re.search(rb"^(end_header|DATA).*\n", content[:_LONGEST_HEADER], re.MULTILINE)
    if not end:
        raise Refusal(f"{file} is empty, cut off or no point cloud: its header has no end")
    # Open3D aborts the process on a long line, and knows the colours by one name only.
    header = re.sub(rb"(?m)^(comment|obj_info|#).*\n", b"", content[: end.end()])
    header = re.sub(rb" diffuse_(red|green|blue)\b", rb" \1", header)
    if kind == "ply" and not re.search(rb" red\b", header):
        for hue in (b"red", b"green", b"blue"):
            header = re.sub(rb"(?m)^(property +\w+ +)%b\b" % hue[:1], rb"\1" + hue, header)
    if max(map(len, header.splitlines())) > 1000 or max(map(len, header.split())) > 200:
        raise Refusal(f"{file} is no point cloud: its header is damaged")
    with NamedTemporaryFile() as copy, _warnings() as warned:
        copy.writelines([header, memoryview(content)[end.end() :]])
        copy.flush()
        cloud = o3d.io.read_point_cloud(copy.name, kind)
    # It fills the rest of a cut-off file with whatever is in memory, and at most warns.
    is_text = end[0].startswith(b"DATA ascii")
    too_few = is_text and len(content[end.end() :].strip().splitlines()) < len(cloud.points)
    if too_few or "failed" in warned.getvalue():
        raise Refusal(f"{file} is cut off, damaged or no point cloud")
    return cloud


def _as_bytes(stored: np.ndarray) -> np.ndarray:
    """Return 8-bit colours for ones that run to 1, or have 8, 10, 12 or 16 bits.

    The type does not tell: files hold 8-bit values as floats, and as 16-bit integers too.
    """
    stored = np.nan_to_num(stored)
    brightest = np.percentile(stored.max(axis=1), 99)
    if brightest < 300:  # floats may overshoot
        white = 1 if brightest < 2 else 255
    else:
        white = 1023 if brightest < 1024 else 4095 if brightest < 4096 else 65535
    return np.rint(stored * (255 / white)).clip(0, 255).astype(np.uint8)


@contextmanager
def _warnings() -> Iterator[io.StringIO]:
    """Collect Open3D's warnings, which it prints through Python's standard output."""
    level = o3d.utility.VerbosityContextManager(o3d.utility.VerbosityLevel.Warning)
    with level, redirect_stdout(io.StringIO()) as printed:
        yield printed
