"""Debian's sweethome3d-furniture, under the model-labelled classes of models.csv."""

import csv
import io
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

import numpy as np
import trimesh

from ors3d_ros.errors import Refusal
from ors3d_ros.sim.shape import CREASE, Part, Shape

FOLDER = Path("/usr/share/sweethome3d/furniture")
# These are under CC0 or CC BY. models/README.md credits their creators.
_ARCHIVES = ("BlendSwap-CC-0.sh3f", "BlendSwap-CC-BY.sh3f", "KatorLegaz.sh3f", "Scopia.sh3f")
_TEXELS = 128  # finer textures only alias at the distances in a room
_Y_UP_TO_Z_UP = np.array([[1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]])


@dataclass(frozen=True)
class FurnitureModel:
    id: str
    label: str
    size: tuple[float, ...]  # width, depth and height in metres
    held_out: bool  # never in a training room
    archive: Path
    member: str  # the OBJ file in the archive
    rotation: tuple[float, ...]  # row-major 3 x 3 that stands the OBJ upright


@cache
def catalogue(folder: Path = FOLDER) -> dict[str, FurnitureModel]:
    """Return the usable models by id."""
    if not all((folder / name).is_file() for name in _ARCHIVES):
        raise Refusal(f"no furniture in {folder}: run `sudo apt install sweethome3d-furniture`")
    entries = {entry["id"]: entry for name in _ARCHIVES for entry in _entries(folder / name)}
    with Path(__file__).with_name("models.csv").open() as table:
        rows = [row for row in csv.DictReader(table) if row["id"] in entries]
    models = {}
    for row in rows:
        entry = entries[row["id"]]
        models[row["id"]] = FurnitureModel(
            id=row["id"],
            label=row["label"],
            size=tuple(float(entry[side]) / 100 for side in ("width", "depth", "height")),
            held_out=bool(row["held_out"]),
            archive=folder / entry["archive"],
            member=entry["model"].lstrip("/"),
            rotation=tuple(map(float, entry.get("modelRotation", "1 0 0 0 1 0 0 0 1").split())),
        )
    return models


@cache
def load(model: FurnitureModel) -> Shape:
    """Return a model's shape, upright and at its true size."""
    archive, member = _open(model.archive), PurePosixPath(model.member)
    beside = {
        PurePosixPath(name).name: archive.read(name)
        for name in archive.namelist()
        if name.startswith(f"{member.parent}/") and not name.endswith("/")
    }
    scene = trimesh.load_scene(
        io.BytesIO(beside[member.name]),
        file_type="obj",
        resolver=trimesh.resolvers.ZipResolver({k: io.BytesIO(v) for k, v in beside.items()}),
        process=False,
    )
    meshes = [mesh for mesh in scene.geometry.values() if isinstance(mesh, trimesh.Trimesh)]
    shape = Shape(tuple(_part(mesh) for mesh in meshes), model.id)
    upright = _Y_UP_TO_Z_UP @ np.reshape(model.rotation, (3, 3))
    return shape.transformed(upright).resized(np.array(model.size))


@cache
def _open(archive: Path) -> zipfile.ZipFile:
    # In memory, because forked workers would share an open file's position.
    return zipfile.ZipFile(io.BytesIO(archive.read_bytes()))


def _entries(archive: Path) -> list[dict[str, str]]:
    """Read an archive's index, which is Java properties of the form `width#12=59.4`."""
    entries: dict[str, dict[str, str]] = defaultdict(lambda: {"archive": archive.name})
    for line in _open(archive).read("PluginFurnitureCatalog.properties").splitlines():
        key, _, value = line.partition(b"=")
        field, _, number = key.decode("latin-1").partition("#")
        if field and number.isdigit():
            entries[number][field] = value.decode("unicode_escape").strip()
    return list(entries.values())


def _part(mesh: trimesh.Trimesh) -> Part:
    material = getattr(mesh.visual, "material", None)
    image, uv = getattr(material, "image", None), getattr(mesh.visual, "uv", None)
    # trimesh gives a material without a picture a 2 x 2 one.
    if image is not None and uv is not None and image.width > 2:
        texture = np.asarray(image.convert("RGB").resize((_TEXELS, _TEXELS), reducing_gap=2))
    else:
        texture = np.array([[getattr(material, "diffuse", (200, 200, 200))[:3]]], np.uint8)
    if uv is None:
        uv = mesh.vertices[:, :2] / mesh.scale
    return Part(
        vertices=np.asarray(mesh.vertices, np.float32),
        normals=_smooth_normals(mesh),
        uv=np.nan_to_num(np.asarray(uv, np.float32)),
        triangles=np.asarray(mesh.faces, np.int32),
        texture=texture,
    )


def _smooth_normals(mesh: trimesh.Trimesh) -> np.ndarray:
    """Return vertex normals, but zero on sharp edges, where they would make panels look bulged."""
    normals = np.array(mesh.vertex_normals, np.float32)
    agreement = np.abs(np.einsum("tcx,tx->tc", normals[mesh.faces], mesh.face_normals))
    normals[mesh.faces[agreement < CREASE]] = 0
    return normals
