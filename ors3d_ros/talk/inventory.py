"""Everything in a room, each thing once and with a label."""

from functools import cached_property

import numpy as np

from ors3d_ros.grant.encoder.candidates import boxes_by_label, union_boxes
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.scene.boxes import box_iou

STRUCTURE = ("wall", "floor", "ceiling")
_LEAST_SCORE, _LISTED = 0.02, 0.7
_SHARED = 0.4  # of its points that a query may have in common with better ones
_INSIDE = 0.6  # of its box that may lie in that of a better one with the same label
_SAME = 0.5  # the IoU at which two boxes are of one object


class Inventory:
    def __init__(self, queries: SceneQueries, threshold: float) -> None:
        self.queries, self.threshold = queries, threshold
        self.fit = queries.quality + queries.class_logs.max(axis=1)  # (K,), to its own label
        self.scores = queries.calibrated(self.fit)
        self.boxes = union_boxes(queries.members, boxes_by_label(queries.points, queries.labels))

    def label(self, query: int) -> str:
        return self.queries.vocabulary.names[self.queries.class_logs[query].argmax()]

    @cached_property
    def guesses(self) -> list[int]:
        """The queries of all things, however doubtful, best first."""
        return [query for query in self._instances if self.label(query) not in STRUCTURE]

    @cached_property
    def things(self) -> list[int]:
        """The guesses that count as found."""
        return [query for query in self.guesses if self.scores[query] >= self.threshold]

    @cached_property
    def listed(self) -> list[int]:
        """The things to speak of unasked. A best of all classes is lucky more often than one."""
        return [query for query in self.things if self.scores[query] >= _LISTED]

    @cached_property
    def walls(self) -> list[int]:
        return [query for query in self._instances if self.label(query) == "wall"]

    def query_of(self, box: np.ndarray | tuple[float, ...]) -> int | None:
        """Return the query that has about this box in the scene's frame, or None."""
        ious = box_iou(box, self.boxes)
        return int(ious.argmax()) if ious.max() > _SAME / 2 else None

    def same(self, query: int, others: np.ndarray | list[int]) -> np.ndarray:
        """Return which of the others are that object, a large part of it, or little more."""
        members, sizes = self.queries.members, self._sizes
        shared = members[others] @ (members[[query]].toarray()[0] * sizes)
        return shared > _SAME * np.minimum(members[others] @ sizes, members[[query]] @ sizes)

    @cached_property
    def _sizes(self) -> np.ndarray:
        return np.bincount(self.queries.labels)

    @cached_property
    def _instances(self) -> list[int]:
        members, boxes = self.queries.members, self.queries.boxes
        taken, kept = np.zeros(len(self._sizes), bool), list[int]()
        for query in np.argsort(-self.fit, kind="stable").tolist():
            if self.scores[query] < _LEAST_SCORE:
                continue
            own = members.indices[members.indptr[query] : members.indptr[query + 1]]
            if self._sizes[own] @ taken[own] > _SHARED * self._sizes[own].sum():
                continue
            # A table's top and its legs share no point.
            alike = boxes[[one for one in kept if self.label(one) == self.label(query)]]
            low, high = boxes[query, :3] - 0.03, boxes[query, 3:] + 0.03
            inside = (np.minimum(alike[:, 3:], high) - np.maximum(alike[:, :3], low)).clip(min=0)
            if (inside.prod(axis=1) < _INSIDE * (high - low).prod()).all():
                kept.append(query)
                taken[own] = True
        return kept
