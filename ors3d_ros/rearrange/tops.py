"""Finds the top of every box that can be seen from above."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.rearrange.decks import FLAT
from ors3d_ros.rearrange.level_cloud import LevelCloud, components, groups
from ors3d_ros.rearrange.seams import Seams
from ors3d_ros.rearrange.slabs import Slab

# In metres.
_NARROWEST, _LONGEST = 0.09, 1.0
_SKIRT = 0.08  # of its sides, by which a top's outline is measured
_ROUND = 0.78  # an outline's diagonal over that of its rectangle: a circle's is 0.71
_ANOTHER_PAINT = 0.12  # between chromaticities


@dataclass(frozen=True, eq=False)
class Top:
    slab: Slab
    face: np.ndarray  # indices in the cloud


def find_tops(cloud: LevelCloud, decks: Sequence[Slab], seams: Seams) -> list[Top]:
    points, open_to_above = cloud.points, cloud.is_top.copy()
    for deck in decks:
        open_to_above &= ~(deck.covers(points, 0.15) & (abs(points[:, 2] - deck.z) < 2 * FLAT))
    faces, uncut = [], []
    for face in _faces(cloud, np.flatnonzero(open_to_above)):
        if (labels := seams.cut(points[face])) is None:
            uncut.append(face)
        else:
            faces += [face[part] for part in groups(labels, 8)]
    faces += _parted(cloud, uncut)
    return [top for top in _measured(cloud, faces) if top]


def _faces(cloud: LevelCloud, tops: np.ndarray) -> list[np.ndarray]:
    """Grow faces from their middles, since fusion leaves thin bridges between close boxes."""
    points, colors, spacing = cloud.points[tops], cloud.colors[tops], cloud.spacing
    if not len(tops):
        return []
    neighbours = cKDTree(points).query_ball_point(points, 1.6 * spacing, return_length=True)
    if not (inner := neighbours >= 8).any():
        return []
    paint = colors / (colors.sum(axis=1, keepdims=True) + 0.1)
    looks = np.hstack([points / (1.6 * spacing), paint / _ANOTHER_PAINT])
    distance, nearest = cKDTree(looks[inner]).query(looks)
    labels = components(looks[inner], 1)[nearest]
    return [tops[distance < 1.5][part] for part in groups(labels[distance < 1.5], 8)]


def _parted(cloud: LevelCloud, faces: list[np.ndarray]) -> list[np.ndarray]:
    """Split each face that is as large as several usual boxes, where no image shows seams."""
    slabs = [Slab.around(cloud.points[face], np.median(cloud.points[face, 2])) for face in faces]
    if not (sizes := [slab.size for slab in slabs if slab.width > 2 * _NARROWEST]):
        return faces
    usual, parts = np.percentile(sizes, 40, axis=0) + 1.5 * cloud.spacing, []
    for face, slab in zip(faces, slabs, strict=True):
        ratios = [(slab.size + cloud.spacing) / way for way in (usual, usual[::-1])]
        best = min(ratios, key=lambda ratio: abs(ratio - np.rint(ratio)).sum())
        counts = np.rint(best).clip(1, 20)
        if counts.prod() > 1 and _is_hollow(cloud, slab):
            continue
        cells = (slab.own(cloud.points[face]) / slab.size + 0.5).clip(0, 0.999) * counts
        cells = groups(cells.astype(int) @ (100, 1))
        parts += [face[cell] for cell in cells if len(cell) > 0.3 * max(map(len, cells))]
    return parts


def _is_hollow(cloud: LevelCloud, slab: Slab) -> bool:
    """Return whether little is seen around it just below its top, as with a table."""
    band = cloud.points[abs(slab.z - cloud.points[:, 2] - 0.21) < 0.04]
    sides = np.unique(band[slab.covers(band, 0.1), :2] // 0.1, axis=0)
    return slab.z > 0.5 and 0.1 * len(sides) < 0.3 * 2 * slab.size.sum()


def _measured(cloud: LevelCloud, faces: list[np.ndarray]) -> list[Top | None]:
    """Return a top for each face, or None for one that is no box's, such as a barrel's."""
    if not faces:
        return []
    points, reach = cloud.points, 2.5 * cloud.spacing
    owners = np.repeat(np.arange(len(faces)), [len(face) for face in faces])
    on_faces = cKDTree(points[np.concatenate(faces)])
    distance, nearest = on_faces.query(points, distance_upper_bound=max(reach, _SKIRT))
    near = np.flatnonzero(np.isfinite(distance) & cloud.is_open)  # and no taller neighbour's side
    tops: list[Top | None] = []
    for face, around in zip(faces, groups(owners[nearest[near]]), strict=True):
        z = float(np.median(points[face, 2]))
        outline = points[near[around]]
        outline = outline[(outline[:, 2] > z - _SKIRT) & (outline[:, 2] < z + 2 * FLAT)]
        slab = Slab.around(outline, z)
        diagonals = np.percentile(slab.own(outline) @ [[1, 1], [1, -1]], (2, 98), axis=0)
        cornered = np.ptp(diagonals, axis=0).mean() > _ROUND * slab.size.sum()
        sized = max(_NARROWEST, 6 * cloud.spacing) < slab.width <= slab.length < _LONGEST
        tops.append(Top(slab.shrunk(cloud.spacing / 2), face) if sized and cornered else None)
    return tops
