"""The objects that together explain a scene: each once, and no point in two of them."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ors3d_ros.scene.boxes import box_around, box_iou

if TYPE_CHECKING:
    from ors3d_ros.grant.encoder.queries import SceneQueries

STRUCTURE = ("wall", "floor", "ceiling")
_FITTINGS = "door", "drawer", "handle"  # of a piece of furniture, they are no objects
_IN_ROWS = ("cabinet", "shelf", "bookshelf", "locker", "counter", "wardrobe", "book", "curtain")
_LEAST_FIT, _PART_FIT = -7.0, -3.0
_SHARED = 0.4  # of its points that a query may have in common with better ones
# A part has so much of its points in its whole, and at most so much of those.
_WITHIN, _PART = 0.7, 0.35
_INSIDE = 0.6  # of the smaller box that may lie in the other, of two objects of one kind
_SMALL = 0.6  # metres. Two objects under it are never one inside the other
_AT_ONCE = 100  # queries
_SAME = 0.6  # IoU
_TOUCH = 0.12  # metres between two of a row


class Instances:
    """An instance is known by the query that it was made of. Its mask may be less than that's."""

    def __init__(self, queries: "SceneQueries") -> None:
        self._queries, words = queries, queries.vocabulary
        self._classes = queries.class_logs.argmax(axis=1)
        self._families = np.array([words.names.index(words.family(name)) for name in words.names])
        self.wholes: dict[int, int] = {}  # by part
        self._owners = np.full(len(queries.sizes), -1)  # by superpoint
        self.all = self._explain()

    def label(self, query: int) -> str:
        return self._queries.vocabulary.names[self._classes[query]]

    @cached_property
    def objects(self) -> list[int]:
        """All but walls, and the doors and drawers of furniture, best first."""
        return [
            query
            for query in self.all
            if self.label(query) not in (*STRUCTURE, "handle") and query not in self.fittings
        ]

    @cached_property
    def fittings(self) -> list[int]:
        return [part for part in self.wholes if self.label(part) in _FITTINGS]

    @cached_property
    def scores(self) -> dict[int, float]:
        """The probability that each instance is what its label says."""
        queries, scores, instances = self._queries, dict[int, float](), np.array(self.all, int)
        for named in np.unique(self._classes[instances]):
            own = instances[self._classes[instances] == named]
            fit = queries.quality + queries.class_logs[:, named]
            scores |= dict(zip(own.tolist(), queries.calibrated(fit, own).tolist(), strict=True))
        return scores

    def mask(self, query: int) -> np.ndarray:
        """Return an instance's own points with those of its fittings, or any other query's."""
        if query not in self._owned:
            return self._queries.mask(query)
        own = [query, *(part for part in self.fittings if self.wholes[part] == query)]
        return self._queries.points_of(np.concatenate([self._owned[one] for one in own]))

    def box(self, query: int) -> tuple[float, ...]:
        return tuple(box_around(self.mask(query)).tolist())

    def standing_for(self, rows: np.ndarray) -> np.ndarray:
        """Return the instance that each query is much the same as, or else the query."""
        boxes, instances, found = self._queries.boxes, np.array(self.all, int), rows.copy()
        for at, ious in enumerate(box_iou(boxes[rows, None], boxes[instances])):
            if ious.max(initial=0) > _SAME:
                found[at] = instances[ious.argmax()]
        return found

    def row_of(self, query: int) -> list[int]:
        """Return the instances of its kind that stand side by side with it, and it first."""
        boxes, row = self._queries.boxes, [query]
        family = self._families[self._classes[query]]
        if self._queries.vocabulary.names[family] not in _IN_ROWS:
            return row
        alike = [own for own in self.objects if self._families[self._classes[own]] == family]
        for own in row:
            gaps = np.maximum(boxes[alike, :3] - boxes[own, 3:], boxes[own, :3] - boxes[alike, 3:])
            beside = np.compress(gaps.max(axis=1, initial=0) < _TOUCH, alike).tolist()
            row += [other for other in beside if other not in row and self.scores[other] > 0.3]
        return row

    @cached_property
    def _owned(self) -> dict[int, np.ndarray]:
        """The superpoints of each instance."""
        return {query: np.flatnonzero(self._owners == query) for query in self.all}

    def _explain(self) -> list[int]:
        """Take the queries from the best down, each if the better ones leave room for it."""
        queries, kept = self._queries, list[int]()
        fit, sizes, owners = queries.own_fit, queries.sizes, self._owners
        totals = queries.members @ sizes
        for query in self._hopeful(totals):
            own = queries.superpoints_of(query)
            taken = owners[own] >= 0
            crowded = sizes[own] @ taken > _SHARED * totals[query]
            if crowded and fit[query] < _PART_FIT:
                continue
            others, places = np.unique(owners[own[taken]], return_inverse=True)
            shared = np.bincount(places, sizes[own[taken]], len(others))
            whole = int(others[shared.argmax()]) if crowded else -1
            if crowded and not self._is_part(query, whole, shared.max(), totals):
                continue
            if self._repeats(query, kept):
                continue
            kept.append(query)
            owners[own[~taken | (owners[own] == whole)]] = query
            if crowded:
                self.wholes[query] = whole
            elif self.label(query) not in STRUCTURE:
                self.wholes |= dict.fromkeys(
                    others[shared > _WITHIN * totals[others]].tolist(), query
                )
        left = set(owners.tolist())
        self.wholes = {
            part: whole
            for part, whole in self.wholes.items()
            if {part, whole} <= left and self.label(whole) not in STRUCTURE
        }
        return [query for query in kept if query in left]

    def _hopeful(self, totals: np.ndarray) -> Iterator[int]:
        """Yield the queries from the best down. Most of the crowded ones are dropped in bulk."""
        queries, fit = self._queries, self._queries.own_fit
        ranked = np.argsort(-fit, kind="stable")[: np.sum(fit > _LEAST_FIT)]
        for rows in np.array_split(ranked, len(ranked) // _AT_ONCE + 1):
            taken = queries.members[rows] @ (queries.sizes * (self._owners >= 0))
            yield from rows[(taken <= _SHARED * totals[rows]) | (fit[rows] >= _PART_FIT)].tolist()

    def _is_part(self, query: int, whole: int, shared: float, totals: np.ndarray) -> bool:
        differs = self._families[self._classes[query]] != self._families[self._classes[whole]]
        small = totals[query] < _PART * totals[whole]
        return bool(differs and small and shared > _WITHIN * totals[query])

    def _repeats(self, query: int, kept: list[int]) -> bool:
        """A table's top and its legs share no point, and nor do a cup's voxels and its pixels."""
        boxes = self._queries.boxes[[query, *kept]] + np.repeat([-0.03, 0.03], 3)
        families, extents = (
            self._families[self._classes[[query, *kept]]],
            boxes[:, 3:] - boxes[:, :3],
        )
        small = extents.max(axis=1) < _SMALL
        alike = (families[1:] == families[0]) | (small[1:] & small[0])
        overlap = np.minimum(boxes[1:, 3:], boxes[0, 3:]) - np.maximum(boxes[1:, :3], boxes[0, :3])
        smaller = np.minimum(extents[1:].prod(axis=1), extents[0].prod())
        return bool((alike & (overlap.clip(min=0).prod(axis=1) > _INSIDE * smaller)).any())
