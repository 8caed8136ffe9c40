"""What the ring of eight RGB-D cameras sees."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import open3d as o3d
import trimesh
from scipy.spatial.transform import Rotation

from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.integration import FusionConfig, fuse_at_once
from ors3d_ros.scene.scene import Scene
from ors3d_ros.sim.camera import look_at, pinhole
from ors3d_ros.sim.warehouse.world import BOARD, Warehouse

FUSION = FusionConfig(voxel_size=0.04, max_depth=12)  # a pixel is 3 cm wide at 6 m
_SIZE, _FIELD_OF_VIEW = (320, 240), 76
_CAMERAS, _RING = 8, 5.0  # metres, both its radius and its height
_FLOOR = 12.0  # metres
_PAINT = {"red": (200, 40, 35), "blue": (40, 75, 200), "yellow": (225, 195, 45)}
_POST = 0.05  # metres
_DROPOUT = 0.01  # of the readings

_Part = tuple[np.ndarray, np.ndarray]  # (T, 3, 3) triangles, and their RGB


def look_over(world: Warehouse, rng: np.random.Generator) -> Scene:
    return fuse_at_once(views(world, rng), FUSION)


def views(world: Warehouse, rng: np.random.Generator) -> list[Frame]:
    """Depth errs by 2 mm, and by 1.2 cm more at 7 m. `rng` is for the noise alone."""
    look = np.random.default_rng(world.look)
    sun = np.array([*look.uniform(-0.6, 0.6, 2), 1.0])
    parts = list(_parts(world, look))
    triangles = np.concatenate([it for it, _ in parts]).astype(np.float32)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    lit = normals @ sun / np.linalg.norm(normals, axis=1) / np.linalg.norm(sun)
    paint = np.concatenate([np.tile(rgb, (len(it), 1)) for it, rgb in parts])
    shades = (paint * (0.6 + 0.4 * lit.clip(0)[:, None])).astype(np.float32)
    caster = o3d.t.geometry.RaycastingScene(nthreads=1)
    corners = np.arange(3 * len(triangles), dtype=np.uint32).reshape(-1, 3)
    caster.add_triangles(triangles.reshape(-1, 3), corners)
    frames = []
    for pose, rays in _ring():
        hits = caster.cast_rays(rays, nthreads=1)
        depth = np.nan_to_num(hits["t_hit"].numpy(), posinf=0)
        color = shades.take(hits["primitive_ids"].numpy(), axis=0, mode="clip")
        grain, error = rng.standard_normal((2, *depth.shape), np.float32)
        color = (color + 4 * grain[..., None]).clip(0, 255).astype(np.uint8)
        read = (depth > 0) & (rng.random(depth.shape, np.float32) > _DROPOUT)
        depth = (depth + error * (0.002 + 0.00025 * depth**2)) * read
        frames.append(Frame(color, depth, pinhole(_SIZE, _FIELD_OF_VIEW), pose))
    return frames


@cache
def _ring() -> list[tuple[np.ndarray, o3d.core.Tensor]]:
    ring, intrinsics = [], pinhole(_SIZE, _FIELD_OF_VIEW)
    for angle in 2 * np.pi * (np.arange(_CAMERAS) + 0.5) / _CAMERAS:
        outward = np.array([np.cos(angle), np.sin(angle), 0])
        pose = look_at(_RING * np.add(outward, (0, 0, 1)), 1.2 * outward)
        pixels = np.dstack([*np.meshgrid(*map(np.arange, _SIZE)), np.ones(_SIZE[::-1])])
        ahead = pixels @ np.linalg.inv(intrinsics).T @ pose[:3, :3].T
        rays = np.dstack([np.broadcast_to(pose[:3, 3], ahead.shape), ahead])
        ring.append((pose, o3d.core.Tensor(rays.astype(np.float32))))
    return ring


def _parts(world: Warehouse, look: np.random.Generator) -> Iterator[_Part]:
    def shade(rgb: tuple[int, ...]) -> np.ndarray:
        return np.array(rgb) * look.uniform(0.8, 1.1) + look.normal(0, 6, 3)

    yield _solid("block", (_FLOOR, _FLOOR, 0.1), (0, 0, -0.1)), shade((130, 130, 128))
    paints = {name: shade(rgb) for name, rgb in _PAINT.items()}
    for unit in world.units:
        (length, depth), at = unit.size(world.side), np.array([unit.x, unit.y, 0])
        turn = Rotation.from_euler("z", unit.yaw)
        rgb = shade((175, 140, 95) if unit.kind == "pallet" else (95, 100, 110))
        for z in unit.decks:
            yield (
                _solid("block", (length, depth, BOARD), (unit.x, unit.y, z - BOARD), unit.yaw),
                rgb,
            )
        for x in (-1, 1) if unit.kind == "shelf" else ():
            for y in (-1, 1):
                corner = at + turn.apply([x * (length - _POST) / 2, y * (depth - _POST) / 2, 0])
                yield _solid("block", (_POST, _POST, unit.decks[-1]), corner, unit.yaw), rgb
        for y in (-1, 0, 1) if unit.kind == "pallet" else ():
            runner = at + turn.apply([0, y * (depth - 0.1) / 2, 0])
            yield _solid("block", (length, 0.1, unit.decks[0] - BOARD), runner, unit.yaw), rgb
    for it in world.distractors:
        rgb = shade((235, 110, 30) if it.kind == "cone" else _PAINT[look.choice(list(_PAINT))])
        yield _solid(it.kind, (2 * it.radius, 2 * it.radius, it.height), (it.x, it.y, 0)), rgb
    for box in world.boxes:
        size = world.side, world.side, world.height
        yield _solid("block", size, (box.x, box.y, box.z), box.yaw), paints[box.colour]


def _solid(kind: str, size: tuple[float, ...], foot: object, yaw: float = 0.0) -> np.ndarray:
    cos, sin = np.cos(yaw), np.sin(yaw)
    return (_unit_solid(kind) * size) @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) + foot


@cache
def _unit_solid(kind: str) -> np.ndarray:
    """Triangles of one that is 1 across and 1 high, standing on the origin."""
    makers: dict[str, Any] = {"barrel": trimesh.creation.cylinder, "cone": trimesh.creation.cone}
    mesh = makers[kind](0.5, 1.0, sections=20) if kind in makers else trimesh.creation.box()
    return np.array(mesh.triangles) - (0, 0, mesh.bounds[0, 2])
