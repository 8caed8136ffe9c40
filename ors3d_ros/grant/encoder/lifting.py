"""Image features, lifted from the views onto the superpoints that they show."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import torch
from scipy.spatial import cKDTree
from torch import Tensor

from ors3d_ros.grant.encoder.priors import Patches, Priors
from ors3d_ros.grant.encoder.superpoints import VOXEL, Superpoints
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.rendering import choose_poses, render
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sightings import Sighting

_DEPTH_SIDE = 256  # pixels; enough to tell what hides what


@dataclass(frozen=True, eq=False)
class EncodedView:
    """All that is kept of an encoded frame."""

    frame: Frame  # shrunk
    patches: Patches
    sightings: Sequence[Sighting] = ()  # in the optical frame

    @classmethod
    def of(cls, frame: Frame, patches: Patches) -> "EncodedView":
        return cls(frame.shrunk(_DEPTH_SIDE), patches)

    def may_show(self, box: np.ndarray) -> bool:
        return bool(((self._reach[:3] < box[3:]) & (self._reach[3:] > box[:3])).all())

    def placed_sightings(self, box: np.ndarray) -> list[Sighting]:
        """Return those within a box, in the scene's frame."""
        placed = (sighting.moved(self.frame.pose) for sighting in self.sightings)
        return [
            own
            for own in placed
            if (box[:3] < own.points[0]).all() and (own.points[0] < box[3:]).all()
        ]

    @cached_property
    def _reach(self) -> np.ndarray:
        return box_around(np.vstack([self.frame.points(4), self.frame.pose[:3, 3]]))


@dataclass(frozen=True, eq=False)
class Lifted:
    """Sums over the patches that show each superpoint, so a union of them is a sum of rows."""

    semantic: Tensor  # (S, channels)
    texture: Tensor  # (S, channels)
    seen: Tensor  # (S,), how many patches' worth

    def __add__(self, other: "Lifted") -> "Lifted":
        return Lifted(
            self.semantic + other.semantic, self.texture + other.texture, self.seen + other.seen
        )


def encode_views(frames: Iterable[Frame], priors: Priors) -> Iterator[EncodedView]:
    batch_size = 32 if priors.device.type == "cuda" else 2
    remaining = iter(frames)
    while batch := list(islice(remaining, batch_size)):
        yield from map(EncodedView.of, batch, priors.patches([frame.color for frame in batch]))


def render_views(scene: Scene, count: int, size: int) -> list[Frame]:
    """Render stand-ins for the keyframes that a bare cloud lacks."""
    sample = scene.points[:: len(scene.points) // 2000 + 1]
    gaps = cKDTree(scene.points).query(sample, [5])[0]
    spacing = float(np.clip(np.median(gaps), 0.01, 0.1))
    poses = choose_poses(scene.points, count)
    return [render(scene.points, scene.colors, pose, (size, size), spacing) for pose in poses]


def lift(superpoints: Superpoints, views: Sequence[EncodedView]) -> Lifted:
    device = views[0].patches.semantic.device
    points = torch.from_numpy(superpoints.points.T.copy()).to(device)
    labels = torch.from_numpy(superpoints.labels).to(device)
    widths = (grid.shape[-1] for grid in views[0].patches)
    sums = [torch.zeros(superpoints.count, width, device=device) for width in widths]
    seen = torch.zeros(superpoints.count, device=device)
    for view in views:
        index, places, areas = visible(points, view.frame)
        shown, rows = labels[index].unique(return_inverse=True)
        for total, grid in zip(sums, view.patches, strict=True):
            cover = _patch_cover(rows, len(shown), places, areas, len(grid))
            total.index_add_(0, shown, cover @ grid.flatten(0, 1).float())
        seen[shown] += cover.sum(1)
    return Lifted(sums[0], sums[1], seen)


def visible(points: Tensor, frame: Frame) -> tuple[Tensor, Tensor, Tensor]:
    """Return which of (3, N) points a frame shows: indices, (x, y) from 0 to 1, and areas.

    An area is the share of the image that the point's voxel covers.
    """
    camera = points.new_tensor(frame.intrinsics @ np.linalg.inv(frame.pose)[:3])
    x, y, z = torch.addmm(camera[:, 3:], camera[:, :3], points)
    height, width = frame.depth.shape
    u, v = x / z + 0.5, y / z + 0.5
    [index] = torch.where((z > 1e-3) & (u >= 0) & (u < width) & (v >= 0) & (v < height))
    read = points.new_tensor(frame.depth)[v[index].long(), u[index].long()]
    index = index[(read - z[index]).abs() < 0.05 + 0.02 * z[index]]
    areas = (VOXEL * float(frame.intrinsics[0, 0]) / z[index]) ** 2 / frame.depth.size
    return index, torch.stack([u[index] / width, v[index] / height]).clamp(max=1 - 1e-6), areas


def _patch_cover(rows: Tensor, count: int, places: Tensor, areas: Tensor, side: int) -> Tensor:
    """Return the share of each patch that each row's points cover, (count, side * side)."""
    x, y = (places * side).long()
    cover = areas.new_zeros(count * side**2)
    cover = cover.index_add_(0, (rows * side + y) * side + x, areas * side**2).view(count, side**2)
    return cover / cover.sum(0).clamp(min=1)
