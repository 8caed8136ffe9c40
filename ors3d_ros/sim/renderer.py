"""Ideal colour, depth and instance images of a room, by ray casting."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ors3d_ros.scene.frame import project, transform
from ors3d_ros.sim.camera import pixel_rays
from ors3d_ros.sim.lighting import Lighting, dot, unit
from ors3d_ros.sim.room import STRUCTURE, Room
from ors3d_ros.sim.shape import CREASE, RayCaster, Shape, turn


@dataclass(frozen=True, eq=False)
class Rendering:
    color: np.ndarray  # (H, W, 3) float32, RGB; 255 is white, and highlights exceed it
    depth: np.ndarray  # (H, W) float32, metres along the optical axis; 0 is no reading
    instances: np.ndarray  # (H, W) int32
    incidence: np.ndarray  # (H, W) float32, cosine between the line of sight and the normal


class _Movable(NamedTuple):
    caster: RayCaster
    box: np.ndarray
    first_triangle: int  # in the whole room's list


class Renderer:
    """The `movable` objects cast no shadow, and each view is told where they are.

    With `mirrors`, a mirror shows the room, and a depth sensor finds that room behind it.
    """

    def __init__(
        self,
        room: Room,
        rng: np.random.Generator,
        movable: Collection[int] = (),
        mirrors: bool = False,
    ) -> None:
        self._mirrors = [item for item in room.objects if mirrors and item.label == "mirror"]
        owners = [(STRUCTURE, room.structure), *((item.id, item.shape) for item in room.objects)]
        owners.sort(key=lambda owner: owner[0] in movable)
        whole = Shape(tuple(part for _, shape in owners for part in shape.parts))
        fixed = [part for id_, shape in owners if id_ not in movable for part in shape.parts]
        self._caster = RayCaster(*Shape(tuple(fixed)).joined())
        self._lighting = Lighting(room, self._caster, rng)
        self._movable: dict[int, _Movable] = {}
        first = 0
        for id_, shape in owners:
            if id_ in movable:
                self._movable[id_] = _Movable(RayCaster(*shape.joined()), shape.box, first)
            first += sum(len(part.triangles) for part in shape.parts)

        parts = whole.parts
        self._corners = whole.joined()[1].T.copy()
        self._attributes = np.concatenate([np.hstack([part.normals, part.uv]) for part in parts])
        self._part = np.repeat(np.arange(len(parts)), [len(part.triangles) for part in parts])
        self._owner = np.array([id_ for id_, shape in owners for _ in shape.parts], np.int32)
        self._glows = np.array([part.glows for part in parts])
        self._texels = np.concatenate([part.texture.reshape(-1, 3) for part in parts])
        self._rows, self._columns = np.array([part.texture.shape[:2] for part in parts], np.int32).T
        self._first_texel = np.cumsum(self._rows * self._columns) - self._rows * self._columns

    def render(
        self,
        pose: np.ndarray,
        intrinsics: np.ndarray,
        size: tuple[int, int],
        shifts: Mapping[int, np.ndarray] | None = None,
    ) -> Rendering:
        """Return what a pinhole camera of `size` (width, height) sees from `pose`.

        Only the movable objects in `shifts` are there, each moved by so many metres.
        """
        eye, rays = pose[:3, 3].astype(np.float32), pixel_rays(pose, intrinsics, size)
        hits = self._caster.cast(eye, rays)
        for id_, shift in (shifts or {}).items():
            movable = self._movable[id_]
            if window := _window(movable.box + np.tile(shift, 2), pose, intrinsics, size):
                own = movable.caster.cast(eye - shift, rays[window])
                own["primitive_ids"] = own["primitive_ids"] + movable.first_triangle
                nearer = own["t_hit"] < hits["t_hit"][window]
                for name, values in own.items():
                    hits[name][window][nearer] = values[nearer]
        met = np.isfinite(hits["t_hit"])
        depth = np.where(met, hits["t_hit"], 0)
        triangle = np.where(met, hits["primitive_ids"], 0).astype(np.intp)
        part = self._part.take(triangle)

        first, second, third = self._attributes.take(self._corners.take(triangle, axis=1), axis=0)
        weights = hits["primitive_uvs"]
        blend = first + weights[..., :1] * (second - first) + weights[..., 1:] * (third - first)
        sight, flat, smooth = unit(rays), hits["primitive_normals"], unit(blend[..., :3])
        normals = np.where((np.abs(dot(smooth, flat)) > CREASE)[..., None], smooth, flat)
        # Many models wind their triangles either way.
        incidence = dot(normals, sight)
        normals *= -np.sign(incidence)[..., None]

        light, highlight = self._lighting.shade(eye + depth[..., None] * rays, normals, sight)
        glows = self._glows.take(part)
        light[glows], depth[glows] = 1.1, 0
        color = self._albedo(part, blend[..., 3:]) * light[..., None] + 255 * highlight[..., None]
        owners = self._owner.take(part)
        for mirror in self._mirrors:
            glass = (owners == mirror.id) & (abs(normals @ turn(mirror.yaw)[:, 1]) > 0.99)
            if glass.any():
                spots = eye + depth[glass, None] * rays[glass] + 0.002 * normals[glass]
                bounced = (
                    rays[glass] - 2 * dot(rays[glass], normals[glass])[:, None] * normals[glass]
                )
                color[glass], beyond = self._seen_along(spots, bounced)
                depth[glass] += beyond
                owners[glass] = STRUCTURE  # those readings are of no object
        return Rendering(color, depth, owners, np.abs(incidence))

    def _seen_along(self, origins: np.ndarray, rays: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the unshaded colour that each ray meets, and after how many of its lengths."""
        hits = self._caster.cast(origins, rays)
        met = np.isfinite(hits["t_hit"])
        triangle = np.where(met, hits["primitive_ids"], 0).astype(np.intp)
        uv = self._attributes[self._corners[0, triangle], 3:]
        return 0.7 * self._albedo(self._part[triangle], uv), np.where(met, hits["t_hit"], 0)

    def _albedo(self, part: np.ndarray, uv: np.ndarray) -> np.ndarray:
        rows, columns = self._rows.take(part), self._columns.take(part)
        u, v = uv[..., 0], -uv[..., 1]
        column = np.minimum(((u - np.floor(u)) * columns).astype(np.int32), columns - 1)
        row = np.minimum(((v - np.floor(v)) * rows).astype(np.int32), rows - 1)
        texels = self._texels.take(self._first_texel.take(part) + row * columns + column, axis=0)
        # No real surface is as black or as white as a modeller's.
        return 16 + 0.86 * texels.astype(np.float32)


def _window(
    box: np.ndarray, pose: np.ndarray, intrinsics: np.ndarray, size: tuple[int, int]
) -> tuple[slice, slice] | None:
    """Return the rows and columns in which a box may show, or None if it is out of view."""
    corners = np.array(list(itertools.product(*box.reshape(2, 3).T)))
    pixels, depths = project(transform(np.linalg.inv(pose), corners), intrinsics)
    if depths.min() < 0.01:
        return None if depths.max() < 0.01 else (slice(None), slice(None))
    left, top = pixels.min(axis=0).clip(0, size).astype(int)
    right, bottom = (pixels.max(axis=0) + 2).clip(0, size).astype(int)
    return (slice(top, bottom), slice(left, right)) if left < right and top < bottom else None
