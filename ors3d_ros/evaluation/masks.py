"""Mask IoU and average precision, on clouds whose points have instance labels."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.scene.boxes import distinct_boxes

_GUESSES = 20  # for each label of a room

# By label: each guess's score, the object that it overlaps most, and that IoU.
Guesses = dict[str, list[tuple[float, int, float]]]


class MaskScores:
    def __init__(self) -> None:
        self._best: list[float] = []  # for each object, of any query
        self._named: list[float] = []  # for each label, of the query that it is grounded on
        self._counts: dict[str, int] = defaultdict(int)
        self._guesses: Guesses = defaultdict(list)

    def add(
        self, queries: SceneQueries, points: np.ndarray, instances: np.ndarray, objects: list[Any]
    ) -> None:
        ious = mask_ious(queries, points, instances, objects)
        for label in {thing["label"] for thing in objects}:
            own = np.flatnonzero([thing["label"] == label for thing in objects])
            fit = queries.fit(label)
            self._counts[label] += len(own)
            self._named.append(ious[fit.argmax(), own].max())
            for query in distinct_boxes(queries.boxes, fit, _GUESSES):
                nearest = own[ious[query, own].argmax()]
                guess = fit[query], len(self._best) + nearest, ious[query, nearest]
                self._guesses[label].append(guess)
        self._best += ious.max(axis=0).tolist()

    def rows(self) -> Iterator[dict[str, Any]]:
        if self._best:
            yield {
                "measure": "masks",
                "objects": len(self._best),
                "best_query_iou": float(np.mean(self._best)),
                "by_name_iou": float(np.mean(self._named)),
                # A label is looked for only in the rooms that have it.
                **{
                    f"ap_{iou}": mean_average_precision(self._guesses, self._counts, iou)
                    for iou in (0.25, 0.5)
                },
            }


def mask_ious(
    queries: SceneQueries, points: np.ndarray, instances: np.ndarray, objects: list[Any]
) -> np.ndarray:
    """Return the IoUs, (K, objects), counted over the labelled cloud's own points."""
    superpoint = queries.labels[cKDTree(queries.points).query(points)[1]]
    count = queries.members.shape[1]
    own = (superpoint[instances == thing["id"]] for thing in objects)
    truth = np.array([np.bincount(labels, None, count) for labels in own])
    shared = queries.members @ truth.T
    sizes = queries.members @ np.bincount(superpoint, None, count)
    return shared / np.maximum(1, sizes[:, None] + truth.sum(axis=1) - shared)


def mean_average_precision(guesses: Guesses, counts: Mapping[str, int], level: float) -> float:
    """Return the mean over the labels of `counts`, which says how many objects have each."""
    averages = []
    for label, count in counts.items():
        precisions: dict[int, float] = {}
        for place, (_, thing, iou) in enumerate(sorted(guesses.get(label, ()), reverse=True), 1):
            if iou > level:
                precisions.setdefault(thing, (len(precisions) + 1) / place)
        averages.append(sum(precisions.values()) / count)
    return float(np.mean(averages))
