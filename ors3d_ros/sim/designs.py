"""Builds the procedural furniture of designs.yaml."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import trimesh

from ors3d_ros.sim.finishes import Finish, Palette
from ors3d_ros.sim.shape import Part, Shape
from ors3d_ros.sim.tables import table


def build(design: str, size: np.ndarray, palette: Palette) -> Shape:
    """Build a design at a width, depth and height."""
    finishes: dict[str, Finish] = {}
    parts = []
    for form, name, percent in _solids(design):
        if name not in finishes:
            finishes[name] = palette.pick(name)
        low, high = (percent / 100 - [0.5, 0.5, 0]) * size
        parts.append(solid(form, low, high, finishes[name], glows=name == "daylight"))
    return Shape(tuple(parts))


def solid(
    form: str, low: np.ndarray, high: np.ndarray, finish: Finish, *, glows: bool = False
) -> Part:
    """Return a form that is stretched between two corners."""
    points, normals, triangles = _unit_form(form)
    vertices = low + points * (high - low)
    # Each vertex takes its texture coordinates from the two axes that its surface runs along.
    axes = np.array([[1, 2], [0, 2], [0, 1]])[np.abs(normals).argmax(axis=1)]
    uv = np.take_along_axis(vertices / finish.period if finish.period else points, axes, axis=1)
    normals = normals / (high - low)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    vertices, normals, uv = (values.astype(np.float32) for values in (vertices, normals, uv))
    return Part(vertices, normals, uv, triangles, finish.texture, glows)


def _solids(design: str) -> Iterator[tuple[str, str, np.ndarray]]:
    """Yield the form, finish and (2, 3) corners of each solid, with copies spelled out."""
    for line in table("designs")[design]["solids"]:
        form, finish, *numbers = line.split()
        corners = np.array(numbers[:6], float).reshape(3, 2).T
        repeat = numbers[6] if len(numbers) > 6 else "x1+0"
        copies, step = repeat[1:].split("+")
        for copy in range(int(copies)):
            yield form, finish, corners + np.eye(3)["xyz".index(repeat[0])] * copy * float(step)


@cache
def _unit_form(form: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return vertices that fill the unit cube, their normals, and triangles."""
    if form == "box":
        mesh = trimesh.creation.box()
        mesh.unmerge_vertices()
    elif form == "pad":
        mesh = trimesh.creation.icosphere(3)
        mesh.vertices = np.sign(mesh.vertices) * np.abs(mesh.vertices) ** 0.55
    elif form == "tub":
        mesh = trimesh.creation.revolve([[0.78, 0.0], [1.0, 1.0]], sections=24)
    else:
        mesh = trimesh.creation.cylinder(1, 1, sections=24)
        if form == "disc":
            mesh.apply_transform(trimesh.transformations.rotation_matrix(np.pi / 2, [1, 0, 0]))
    points = (mesh.vertices - mesh.bounds[0]) / mesh.extents
    return np.array(points), mesh.vertex_normals * mesh.extents, np.array(mesh.faces, np.int32)
