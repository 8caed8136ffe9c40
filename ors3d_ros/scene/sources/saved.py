"""Saved scenes: a zip of JSON, NumPy arrays and images. docs/formats.md has the layout."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any
from uuid import uuid4

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.images import decompress
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.scene import Scene, Voxels

VERSION = 2
_INDEX = "scene.json"
_LARGEST = 8e9  # bytes, unpacked
_VOXEL_ARRAYS: dict[str, tuple[Any, ...]] = {
    "blocks": (np.int32, 3),
    "tsdf": (np.float16, 512),
    "weight": (np.uint8, 512),
    "color": (np.uint8, 512, 3),
}

_Pose = Annotated[list[FiniteFloat], Field(min_length=16, max_length=16)]


class _Version(BaseModel):
    ors3d_scene: int = Field(ge=1)


class _Keyframe(BaseModel):
    id: str
    intrinsics: list[FiniteFloat] = Field(min_length=9, max_length=9)
    pose: _Pose


class _Name(BaseModel):
    name: str
    box: tuple[float, ...] = Field(min_length=6, max_length=6)
    stand: tuple[float, float, float, float] | None


class _VoxelGrid(BaseModel):
    size: float = Field(gt=0, le=1)
    to_grid: _Pose


class SceneIndex(_Version):
    """The contents of scene.json. Format 1 had no `map_id` or `map_motion`."""

    map_id: str = ""
    map_motion: _Pose = np.eye(4).ravel().tolist()
    camera: tuple[FiniteFloat, FiniteFloat, FiniteFloat] | None
    keyframes: list[_Keyframe]
    names: list[_Name]
    encodings: list[str]
    voxels: _VoxelGrid | None


def is_saved_scene(file: Path) -> bool:
    """Judge by the first bytes, so that a scene that was cut off is still known as one."""
    with file.open("rb") as stream:
        return stream.read(4) == b"PK\x03\x04"


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Yield a path to write, which then takes the file's place whole or not at all."""
    file = file.resolve()  # through a link, to what it names
    part = file.parent / f".{uuid4().hex[:8]}.part{file.suffix.lower()}"
    try:
        part.touch()
        yield part
        _sync(part)
        if file.exists():
            shutil.copymode(file, part)
        part.replace(file)
        with suppress(OSError):  # not every file system can sync a folder
            _sync(file.parent)
    except OSError as error:
        raise Refusal(f"cannot write {file}: {error.strerror}") from None
    finally:
        if part.exists():
            part.unlink()


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_scene(scene: Scene, file: Path, comment: str = "") -> None:
    voxels = scene.voxels
    index = SceneIndex(
        ors3d_scene=VERSION,
        map_id=scene.identity,
        map_motion=_flat(scene.map_motion),
        camera=None if scene.camera is None else scene.camera.tolist(),
        keyframes=[
            _Keyframe(id=view.id, intrinsics=_flat(view.intrinsics), pose=_flat(view.pose))
            for view in scene.keyframes
        ],
        names=[_Name.model_validate(name, from_attributes=True) for name in scene.names],
        encodings=list(scene.encodings),
        voxels=voxels and _VoxelGrid(size=voxels.size, to_grid=_flat(voxels.to_grid)),
    )
    arrays = {"points": scene.points, "colors": scene.colors}
    arrays |= {f"names/{number}": name.mask for number, name in enumerate(scene.names)}
    arrays |= {f"voxels/{name}": getattr(voxels, name) for name in _VOXEL_ARRAYS if voxels}
    with (
        replacing(file) as part,
        zipfile.ZipFile(part, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.comment = comment.encode()
        archive.writestr(_INDEX, index.model_dump_json())
        for name, values in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, values, allow_pickle=False)
        for number, keyframe in enumerate(scene.keyframes):
            archive.writestr(f"keyframes/{number}.jpg", keyframe.color, zipfile.ZIP_STORED)
            archive.writestr(f"keyframes/{number}.png", keyframe.depth, zipfile.ZIP_STORED)
        for number, encoding in enumerate(scene.encodings.values()):
            archive.writestr(f"encodings/{number}.safetensors", encoding, zipfile.ZIP_STORED)


def read_comment(file: Path) -> str:
    with _opened(file) as archive:
        return archive.comment.decode()


def read_index(file: Path) -> SceneIndex:
    with _opened(file) as archive:
        return _index(archive)


def read_scene(file: Path) -> Scene:
    with _opened(file) as archive:
        return _scene(archive, _index(archive))


def _index(archive: zipfile.ZipFile) -> SceneIndex:
    file = archive.filename
    if _INDEX not in archive.namelist():
        raise Refusal(f"{file} is a zip file but no saved scene: unpack a recording first")
    if sum(member.file_size for member in archive.infolist()) > _LARGEST:
        raise Refusal(f"{file} unpacks to over {_LARGEST / 1e9:.0f} GB, too much for a scene")
    text = archive.read(_INDEX).decode("utf-8-sig")
    if (version := _Version.model_validate_json(text).ors3d_scene) > VERSION:
        raise Refusal(
            f"{file} has scene format {version}, and this release reads up to {VERSION}: "
            "it needs a newer ors3d_ros"
        )
    return SceneIndex.model_validate_json(text)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(map(str, (_INDEX, *first["loc"])))
        raise Refusal(f"{file} is damaged: {where}: {first['msg']}") from None
    except OSError as error:
        raise Refusal(f"cannot read {file}: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise Refusal(f"{file} is cut off or damaged: {error}") from None


def _scene(archive: zipfile.ZipFile, index: SceneIndex) -> Scene:
    def array(name: str, kind: Any, *row: int) -> np.ndarray:
        with archive.open(f"{name}.npy") as member:
            values = np.lib.format.read_array(member, allow_pickle=False)
            member.read()  # the checksum is tested at the end
        if values.shape[1:] != row or not np.can_cast(values.dtype, kind, "same_kind"):
            raise ValueError(f"{name}.npy has the wrong shape or type")
        return values.astype(kind, copy=False)

    points, colors = array("points", np.float32, 3), array("colors", np.uint8, 3)
    if len(points) != len(colors) or not np.isfinite(points).all():
        raise ValueError("its points are not all finite and coloured")
    voxels = None
    if grid := index.voxels:
        values = [array(f"voxels/{name}", *form) for name, form in _VOXEL_ARRAYS.items()]
        if len({*map(len, values)}) > 1:
            raise ValueError("its voxel arrays differ in length")
        voxels = Voxels(grid.size, _pose(grid.to_grid), *values)
    keyframes = [_keyframe(archive, number, entry) for number, entry in enumerate(index.keyframes)]
    names = [
        Name(**dict(entry), mask=array(f"names/{number}", np.float32, 3))
        for number, entry in enumerate(index.names)
    ]
    encodings = {
        view: archive.read(f"encodings/{number}.safetensors")
        for number, view in enumerate(index.encodings)
    }
    camera = None if index.camera is None else np.array(index.camera)
    scene = Scene(points, colors, tuple(keyframes), camera, tuple(names), encodings, voxels)
    return replace(scene, map_id=index.map_id or scene.identity, map_motion=_pose(index.map_motion))


def _keyframe(archive: zipfile.ZipFile, number: int, entry: _Keyframe) -> Keyframe:
    color, depth = (archive.read(f"keyframes/{number}.{kind}") for kind in ("jpg", "png"))
    picture, ranges = decompress(color, "keyframe"), decompress(depth, "keyframe")
    if picture.size != ranges.size or picture.mode != "RGB" or not ranges.mode.startswith("I"):
        raise ValueError(f"the images of keyframe {number} do not belong together")
    return Keyframe(entry.id, color, depth, np.reshape(entry.intrinsics, (3, 3)), _pose(entry.pose))


def _pose(values: list[float]) -> np.ndarray:
    if abs(np.linalg.det(pose := np.reshape(values, (4, 4))) - 1) > 0.1:
        raise ValueError("one of its poses is no rigid motion")
    return pose


def _flat(matrix: np.ndarray) -> list[float]:
    return matrix.ravel().tolist()
