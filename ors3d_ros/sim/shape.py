"""Textured triangle meshes. A shape stands on z = 0, centred on the Z axis, and faces -Y."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import open3d as o3d
import trimesh

CREASE = 0.8  # cosine: a smoothed normal further than this from its face's has crossed an edge


@dataclass(frozen=True, eq=False)
class Part:
    """A part is the triangles that share one texture."""

    vertices: np.ndarray  # (V, 3) float32, metres
    normals: np.ndarray  # (V, 3) float32; zero where the faces' own are to be used
    uv: np.ndarray  # (V, 2) float32; the texture repeats, and v runs upwards
    triangles: np.ndarray  # (T, 3) int32
    texture: np.ndarray  # (H, W, 3) uint8, RGB; a plain colour is one texel
    glows: bool = False  # a window pane: lit from behind, and invisible to a depth sensor

    @cached_property
    def area(self) -> float:
        first, second, third = self.vertices[self.triangles.T]
        return float(np.linalg.norm(np.cross(second - first, third - first), axis=1).sum() / 2)


@dataclass(frozen=True, eq=False)
class Shape:
    parts: tuple[Part, ...]
    model: str | None = None  # the catalogue's id, or None for a procedural shape

    @cached_property
    def box(self) -> np.ndarray:
        columns = np.concatenate([part.vertices for part in self.parts]).T.copy()
        return np.concatenate([columns.min(axis=1), columns.max(axis=1)]).astype(float)

    @property
    def size(self) -> np.ndarray:
        return self.box[3:] - self.box[:3]

    def transformed(self, linear: np.ndarray, shift: np.ndarray | float = 0.0) -> "Shape":
        """Return the shape under x -> linear @ x + shift."""
        inverse = np.linalg.inv(linear) * np.cbrt(np.linalg.det(linear))
        parts = tuple(
            replace(
                part,
                vertices=(part.vertices @ linear.T + shift).astype(np.float32),
                normals=(part.normals @ inverse).astype(np.float32),
            )
            for part in self.parts
        )
        return Shape(parts, self.model)

    def resized(self, size: np.ndarray) -> "Shape":
        """Return the shape stretched to a width, depth and height, standing at the origin."""
        scale = size / np.maximum(self.size, 1e-6)
        foot = np.append((self.box[:2] + self.box[3:5]) / 2, self.box[2])
        return self.transformed(np.diag(scale), -foot * scale)

    def moved(self, position: np.ndarray, yaw: float = 0.0) -> "Shape":
        return self.transformed(turn(yaw), position)

    def repainted(self, texture: np.ndarray) -> "Shape":
        """Return the shape with a new texture on its largest part."""
        largest = max(self.parts, key=lambda part: part.area)
        parts = (replace(part, texture=texture) if part is largest else part for part in self.parts)
        return Shape(tuple(parts), self.model)

    def samples(self, spacing: float, rng: np.random.Generator) -> np.ndarray:
        """Return (N, 3) random points of the surface, about `spacing` metres apart."""
        mesh = trimesh.Trimesh(*self.joined(), process=False)
        count, seed = int(mesh.area / spacing**2) + 20, int(rng.integers(2**31))
        return np.asarray(trimesh.sample.sample_surface(mesh, count, seed=seed)[0], np.float32)

    def joined(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the vertices and triangles of all parts as one mesh."""
        starts = np.cumsum([0] + [len(part.vertices) for part in self.parts[:-1]])
        triangles = [part.triangles + n for part, n in zip(self.parts, starts, strict=True)]
        return np.concatenate([part.vertices for part in self.parts]), np.concatenate(triangles)


class RayCaster:
    def __init__(self, vertices: np.ndarray, triangles: np.ndarray) -> None:
        # One thread: rooms are made in parallel, and a threaded build could order ties differently.
        self._scene = o3d.t.geometry.RaycastingScene(nthreads=1)
        self._scene.add_triangles(vertices, triangles.astype(np.uint32))

    def cast(self, origins: np.ndarray, directions: np.ndarray) -> dict[str, np.ndarray]:
        """Return Open3D's hits for (..., 3) origins and directions, which broadcast together."""
        shape = np.broadcast_shapes(origins.shape, directions.shape)
        rays = np.empty((*shape[:-1], 6), np.float32)
        rays[..., :3], rays[..., 3:] = origins, directions
        hits = self._scene.cast_rays(o3d.core.Tensor.from_numpy(rays), nthreads=1)
        return {name: values.numpy() for name, values in hits.items()}

    def reach(self, origins: np.ndarray, directions: np.ndarray) -> np.ndarray:
        """Return how many lengths of its direction each ray runs, or infinity if it misses."""
        return self.cast(origins, directions)["t_hit"]


def turn(yaw: float) -> np.ndarray:
    """Return the (3, 3) rotation about +Z."""
    cos, sin = np.cos(yaw), np.sin(yaw)
    return np.array([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]])
