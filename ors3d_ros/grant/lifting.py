"""Image features, lifted from the views onto the superpoints that they show."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from scipy.spatial import cKDTree
from torch import Tensor

from ors3d_ros.grant.priors import Patches, Priors
from ors3d_ros.grant.superpoints import VOXEL, Superpoints
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.rendering import choose_poses, render
from ors3d_ros.scene.scene import Scene

_DEPTH_SIDE = 256  # pixels; enough to tell what hides what


@dataclass(frozen=True, eq=False)
class View:
    """All that is kept of an encoded frame."""

    frame: Frame  # shrunk
    patches: Patches

    @classmethod
    def of(cls, frame: Frame, patches: Patches) -> "View":
        return cls(frame.shrunk(_DEPTH_SIDE), patches)


@dataclass(frozen=True, eq=False)
class Lifted:
    """Sums over the patches that show each superpoint, so a union of them is a sum of rows."""

    semantic: Tensor  # (S, channels)
    texture: Tensor  # (S, channels)
    seen: Tensor  # (S,), how many patches' worth


def encode_views(frames: Iterable[Frame], priors: Priors) -> Iterator[View]:
    batch_size = 32 if priors.device.type == "cuda" else 2
    remaining = iter(frames)
    while batch := list(islice(remaining, batch_size)):
        for frame, patches in zip(batch, priors.patches([it.color for it in batch]), strict=True):
            yield View.of(frame, patches)


def render_views(scene: Scene, count: int, size: int) -> list[Frame]:
    """Stand-ins for the keyframes that a bare cloud lacks."""
    sample = scene.points[:: len(scene.points) // 2000 + 1]
    gaps = cKDTree(scene.points).query(sample, [5])[0]
    spacing = float(np.clip(np.median(gaps), 0.01, 0.1))
    poses = choose_poses(scene.points, count)
    return [render(scene.points, scene.colors, pose, size, spacing) for pose in poses]


def visible(points: np.ndarray, frame: Frame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The points that a frame shows: their indices, their (x, y) from 0 to 1, and their areas.

    An area is the share of the image that the point's voxel covers.
    """
    pixels, z = frame.project(points)
    height, width = frame.depth.shape
    u, v = np.rint(pixels).astype(np.int32).T
    index = np.flatnonzero((u >= 0) & (u < width) & (v >= 0) & (v < height))
    index = index[abs(frame.depth[v[index], u[index]] - z[index]) < 0.05 + 0.02 * z[index]]
    areas = (VOXEL * frame.intrinsics[0, 0] / z[index]) ** 2 / frame.depth.size
    return index, ((pixels[index] + 0.5) / (width, height)).clip(0, 1 - 1e-6), areas


def lift(superpoints: Superpoints, views: Sequence[View]) -> Lifted:
    device = views[0].patches.semantic.device
    sums = [torch.zeros(superpoints.count, it.shape[-1], device=device) for it in views[0].patches]
    seen = torch.zeros(superpoints.count, device=device)
    for view in views:
        index, places, areas = visible(superpoints.points, view.frame)
        shown, rows = np.unique(superpoints.labels[index], return_inverse=True)
        for total, grid in zip(sums, view.patches, strict=True):
            cover = torch.from_numpy(patch_cover(rows, places, areas, len(grid))).to(device)
            total[shown] += cover @ grid.flatten(0, 1).float()
        seen[shown] += cover.sum(1)
    return Lifted(sums[0], sums[1], seen)


def patch_cover(rows: np.ndarray, places: np.ndarray, areas: np.ndarray, side: int) -> np.ndarray:
    """(rows, side * side): the share of each patch that the points of each row cover."""
    x, y = (places * side).astype(int).T
    shape = (rows.max(initial=-1) + 1, side**2)
    cover = np.bincount((rows * side + y) * side + x, areas * side**2, np.prod(shape)).reshape(
        shape
    )
    return (cover / np.maximum(cover.sum(axis=0), 1)).astype(np.float32)
