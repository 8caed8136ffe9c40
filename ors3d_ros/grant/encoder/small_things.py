"""Things too small or too flat for the voxels: the keyframes' sightings, matched across views."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from scipy.spatial import cKDTree

from ors3d_ros.grant.encoder.lifting import EncodedView, visible
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.scene.photographs import seen_in
from ors3d_ros.scene.sightings import Sighting
from ors3d_ros.scene.space.surfaces import thinned

_SLACK = np.repeat([-0.015, 0.015], 3)  # metres by which the poses of two views disagree
_NEAR, _SAME = 0.12, 0.3  # metres between the middles of two sightings of one thing, and their IoU
_SPACING = 0.01  # metres between a thing's points
_SAMPLES = 30  # of its points, for looking it up in a view
_ENOUGH_VIEWS = 5
# Log probabilities of being one whole object: seen often enough, and if only its colour says so.
_QUALITY, _FLAT = -2.5, -1.0


@dataclass(frozen=True, eq=False)
class SmallThings:
    points: np.ndarray  # (N, 3) float32
    labels: np.ndarray  # (N,) the thing of each
    colors: np.ndarray  # (T, 3)
    quality: np.ndarray  # (T,)

    @classmethod
    def of(cls, views: Sequence[EncodedView], box: np.ndarray) -> "SmallThings | None":
        """Return the things in `box` that two sightings agree on, unless they have since gone."""
        seen = [
            (number, sighting)
            for number, view in enumerate(views)
            for sighting in view.placed_sightings(box)
        ]
        if not seen:
            return None
        sources, sightings = np.array([number for number, _ in seen]), [own for _, own in seen]
        boxes = np.array([box_around(own.points) for own in sightings]) + _SLACK
        groups = _matched(boxes, sources)
        masks = [_merged([sightings[at] for at in group], boxes[group]) for group in groups]
        last = np.array([sources[group].max() for group in groups])
        kept = np.flatnonzero(~_gone(masks, last, views)) if groups else ()
        if not len(kept):
            return None
        counts = np.array([len(set(sources[groups[at]])) for at in kept])
        flat = np.array([not any(sightings[own].stands for own in groups[at]) for at in kept])
        return cls(
            np.vstack([masks[at] for at in kept]),
            _labels([masks[at] for at in kept]),
            np.array([sightings[groups[at][0]].color for at in kept]),
            _QUALITY + _FLAT * flat + 0.5 * np.log(np.minimum(counts / _ENOUGH_VIEWS, 1)),
        )

    def lift(self, views: Sequence[EncodedView], like: torch.Tensor) -> torch.Tensor:
        """Return the sums of the semantic patches that show each thing, nearer views the more."""
        picked = _sampled(self.labels)
        points = like.new_tensor(self.points[picked].T.copy())
        labels = torch.from_numpy(self.labels[picked]).to(like.device)
        sums = like.new_zeros(len(self.quality), like.shape[1])
        for view in views:
            grid = view.patches.semantic
            index, places, areas = visible(points, view.frame)
            x, y = (places * len(grid)).long()
            sums.index_add_(0, labels[index], grid[y, x].float() * areas[:, None])
        return sums


def _matched(boxes: np.ndarray, sources: np.ndarray) -> list[np.ndarray]:
    """Return groups of sightings of one thing. Each begins with the one that most agree with."""
    middles = (boxes[:, :3] + boxes[:, 3:]) / 2
    pairs = cKDTree(middles).query_pairs(_NEAR, output_type="ndarray")
    pairs = pairs[box_iou(boxes[pairs[:, 0]], boxes[pairs[:, 1]]) > _SAME]
    both_ways = np.vstack([pairs, pairs[:, ::-1]]).T
    graph = sparse.csr_array((np.ones(both_ways.shape[1]), both_ways), (len(boxes),) * 2)
    others = np.split(graph.indices, graph.indptr[1:-1])
    views = [len({source, *sources[own]}) for source, own in zip(sources, others, strict=True)]
    free, groups = np.ones(len(boxes), bool), []
    for first in np.lexsort((np.diff(graph.indptr), views))[::-1]:
        if free[first] and free[others[first]].any():
            groups.append(group := np.append(first, others[first][free[others[first]]]))
            free[group] = False
    return groups


def _merged(sightings: Sequence[Sighting], boxes: np.ndarray) -> np.ndarray:
    """Return the sightings' points within the box that most of them agree on."""
    points, box = np.vstack([own.points for own in sightings]), np.median(boxes, axis=0)
    inside = ((points > box[:3]) & (points < box[3:])).all(axis=1)
    return thinned(points[inside], _SPACING) if inside.any() else sightings[0].points


def _gone(masks: list[np.ndarray], last: np.ndarray, views: Sequence[EncodedView]) -> np.ndarray:
    """Mark the things that a view after their `last` sighting sees through."""
    picked = _sampled(labels := _labels(masks))
    points, labels, gone = np.vstack(masks)[picked], labels[picked], np.zeros(len(masks), bool)
    for number, view in enumerate(views):
        passed = np.bincount(labels, seen_in(view.frame, points)[1]) / np.bincount(labels)
        gone |= (passed > 0.6) & (number > last)
    return gone


def _labels(masks: Sequence[np.ndarray]) -> np.ndarray:
    return np.repeat(np.arange(len(masks)), [len(mask) for mask in masks])


def _sampled(labels: np.ndarray) -> np.ndarray:
    """Mark evenly spread points of each thing, its first among them. `labels` is sorted."""
    counts = np.bincount(labels)
    place = np.arange(len(labels)) - (np.cumsum(counts) - counts)[labels]
    return place % (counts // _SAMPLES + 1)[labels] == 0
