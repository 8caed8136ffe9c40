"""What the ring of eight RGB-D cameras sees."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import trimesh

from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.integration import FusionConfig, fuse_at_once
from ors3d_ros.scene.scene import Scene
from ors3d_ros.sim.camera import look_at, pinhole, pixel_rays
from ors3d_ros.sim.shape import RayCaster, turn
from ors3d_ros.sim.warehouse.world import BOARD, StorageUnit, Warehouse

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
    """Return each camera's frame. Depth errs by 2 mm, and 1.2 cm more at 7 m, as `rng` draws."""
    look = np.random.default_rng(world.look)
    sun = np.array([*look.uniform(-0.6, 0.6, 2), 1.0])
    parts = list(_parts(world, look))
    triangles = np.concatenate([solid for solid, _ in parts]).astype(np.float32)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    lit = normals @ sun / np.linalg.norm(normals, axis=1) / np.linalg.norm(sun)
    paint = np.concatenate([np.tile(rgb, (len(solid), 1)) for solid, rgb in parts])
    shades = (paint * (0.6 + 0.4 * lit.clip(0)[:, None])).astype(np.float32)
    caster = RayCaster(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))
    frames, intrinsics = [], pinhole(_SIZE, _FIELD_OF_VIEW)
    for angle in 2 * np.pi * (np.arange(_CAMERAS) + 0.5) / _CAMERAS:
        outward = np.array([np.cos(angle), np.sin(angle), 0])
        pose = look_at(_RING * np.add(outward, (0, 0, 1)), 1.2 * outward)
        hits = caster.cast(pose[:3, 3], pixel_rays(pose, intrinsics, _SIZE))
        depth = np.nan_to_num(hits["t_hit"], posinf=0)
        color = shades.take(hits["primitive_ids"], axis=0, mode="clip")
        grain, error = rng.standard_normal((2, *depth.shape), np.float32)
        color = (color + 4 * grain[..., None]).clip(0, 255).astype(np.uint8)
        read = (depth > 0) & (rng.random(depth.shape, np.float32) > _DROPOUT)
        depth = np.where(read, depth + error * (0.002 + 0.00025 * depth**2), 0)
        frames.append(Frame(color, depth, intrinsics, pose))
    return frames


def _parts(world: Warehouse, look: np.random.Generator) -> Iterator[_Part]:
    def shade(rgb: tuple[int, ...]) -> np.ndarray:
        return np.array(rgb) * look.uniform(0.8, 1.1) + look.normal(0, 6, 3)

    yield _solid("block", (_FLOOR, _FLOOR, 0.1), (0, 0, -0.1)), shade((130, 130, 128))
    paints = {name: shade(rgb) for name, rgb in _PAINT.items()}
    for unit in world.units:
        rgb = shade((175, 140, 95) if unit.kind == "pallet" else (95, 100, 110))
        for size, offset in _blocks_of(unit, world.side):
            yield (
                _solid("block", size, (unit.x, unit.y, 0) + turn(unit.yaw) @ offset, unit.yaw),
                rgb,
            )
    for item in world.distractors:
        rgb = shade((235, 110, 30) if item.kind == "cone" else _PAINT[look.choice(list(_PAINT))])
        size = 2 * item.radius, 2 * item.radius, item.height
        yield _solid(item.kind, size, (item.x, item.y, 0)), rgb
    for box in world.boxes:
        size = world.side, world.side, world.height
        yield _solid("block", size, (box.x, box.y, box.z), box.yaw), paints[box.colour]


def _blocks_of(unit: StorageUnit, side: float) -> Iterator[tuple[tuple[float, ...], ...]]:
    """Yield the size and the foot of each board, post and runner, in the unit's own frame."""
    length, depth = unit.size(side)
    for z in unit.decks:
        yield (length, depth, BOARD), (0, 0, z - BOARD)
    if unit.kind == "shelf":
        for x, y in product((-0.5, 0.5), repeat=2):
            yield (_POST, _POST, unit.decks[-1]), (x * (length - _POST), y * (depth - _POST), 0)
    else:
        for y in (-0.5, 0, 0.5):
            yield (length, 0.1, unit.decks[0] - BOARD), (0, y * (depth - 0.1), 0)


def _solid(kind: str, size: tuple[float, ...], foot: object, yaw: float = 0.0) -> np.ndarray:
    return (_unit_solid(kind) * size) @ turn(yaw).T + foot


@cache
def _unit_solid(kind: str) -> np.ndarray:
    """Return the triangles of a solid that is 1 across and 1 high, standing on the origin."""
    makers: dict[str, Any] = {"barrel": trimesh.creation.cylinder, "cone": trimesh.creation.cone}
    mesh = makers[kind](0.5, 1.0, sections=20) if kind in makers else trimesh.creation.box()
    return np.array(mesh.triangles) - (0, 0, mesh.bounds[0, 2])
