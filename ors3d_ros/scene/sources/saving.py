"""Writes a scene to the file that the user names, and never over a file of another kind."""

import os
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.fusion.place_recognition import is_same_place
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.cloud_files import CLOUD_SUFFIXES
from ors3d_ros.scene.sources.saved import read_index, read_scene, replacing, write_scene

_PLY_HEADER = (
    "ply\nformat binary_little_endian 1.0\nelement vertex {count}\n"
    "property float x\nproperty float y\nproperty float z\n"
    "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
)
_PCD_HEADER = (
    "# .PCD v0.7 - Point Cloud Data file format\nVERSION 0.7\n"
    "FIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F F\nCOUNT 1 1 1 1\n"
    "WIDTH {count}\nHEIGHT 1\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS {count}\nDATA binary\n"
)


def save_scene(scene: Scene, file: Path) -> None:
    """Write the scene to `file`, or only its cloud if the name ends in .ply or .pcd."""
    check_output(file)
    (write_cloud if is_cloud_name(file) else write_scene)(scene, file)


def is_cloud_name(file: Path) -> bool:
    return file.suffix.lower() in CLOUD_SUFFIXES


def check_output(file: Path) -> None:
    """Refuse a path that cannot be written, or whose file is not of the kind to be written."""
    if file.suffix.lower() in (".mcap", ".db3"):
        raise Refusal(f"cannot write {file}: that is a bag's name, and the output is a scene")
    try:
        if not file.parent.is_dir() or (file.exists() and not file.is_file()):
            raise Refusal(f"cannot write {file}: name a file in a folder that exists")
        if not _has_content(file):
            return
        if not os.access(file, os.W_OK):
            raise Refusal(f"cannot write {file}: it is read-only")
        if is_cloud_name(file):
            _check_is_cloud(file)
        else:
            _check_is_scene(file)
    except OSError as error:
        raise Refusal(f"cannot write {file}: {error.strerror}") from None


def with_names_of(file: Path, scene: Scene) -> Scene:
    """Return the scene as the next state of the map in `file`: with its names and its id."""
    if is_cloud_name(file) or not _has_content(file):
        return scene
    old = read_scene(file)
    if is_same_place(old, scene):
        names = {name.name: name for name in (*old.names, *scene.names)}
        same_map = scene.map_id == old.map_id
        motion = scene.map_motion if same_map else old.map_motion
        return replace(scene, names=tuple(names.values()), map_id=old.map_id, map_motion=motion)
    if old.names:
        raise Refusal(
            f'{file} is left alone: it has taught names, such as "{old.names[0].name}", and the '
            "new scene shows another place, or the same one in other coordinates"
        )
    return scene


def overwritten_with_names(file: Path, scene: Scene) -> Scene | None:
    """Return the state of this map in `file`, if it has a name that `scene` lacks.

    Another map's file is refused in that case.
    """
    check_output(file)
    if is_cloud_name(file) or not _has_content(file):
        return None
    own = {name.name for name in scene.names}
    if not (lost := [name.name for name in read_index(file).names if name.name not in own]):
        return None
    if (old := read_scene(file)).map_id != scene.map_id:
        raise Refusal(
            f'{file} is left alone: it is another map, with taught names such as "{lost[0]}"'
        )
    return old


def write_cloud(scene: Scene, file: Path) -> None:
    """Write a binary PLY or PCD. Open3D's writers report success on a full disk."""
    header, colors = _PLY_HEADER, scene.colors.astype(np.uint8)
    if file.suffix.lower() == ".pcd":  # its colour is four bytes: blue, green, red and none
        header, colors = _PCD_HEADER, np.pad(colors[:, ::-1], ((0, 0), (0, 1)))
    rows = np.hstack([np.ascontiguousarray(scene.points, "<f4").view(np.uint8), colors])
    with replacing(file) as part:
        part.write_bytes(header.format(count=len(rows)).encode() + rows.tobytes())


def _has_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0


def _check_is_scene(file: Path) -> None:
    try:
        read_index(file)
    except Refusal:
        raise Refusal(
            f"{file} exists and is no saved scene that this release can read, so it is left alone"
        ) from None


def _check_is_cloud(file: Path) -> None:
    with file.open("rb") as stream:
        header = stream.read(65536).partition(b"end_header")[0]
    if file.suffix.lower() == ".pcd":
        is_cloud = re.match(rb"(#.*\n|VERSION.*\n)*FIELDS", header) is not None
    else:  # a PLY with faces is a mesh
        is_cloud = header.split()[:1] == [b"ply"] and not re.search(rb"element face +[1-9]", header)
    if not is_cloud:
        raise Refusal(f"{file} exists and is no point cloud, so it is left alone")
