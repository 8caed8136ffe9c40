"""The scene's instances as talk needs them: which are sure enough to speak of, and their ids."""

from functools import cached_property

import numpy as np
from scipy.special import softmax

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.instances.register import Register
from ors3d_ros.scene.boxes import box_gap, box_iou

_LEAST_SCORE, _LANDMARK, _LISTED = 0.02, 0.7, 0.8
# A second one of these in a room is far more often a cupboard.
_ONE_A_ROOM = ("dishwasher", "stove", "refrigerator", "washing machine", "fireplace", "bathtub")
_ACROSS_A_ROOM = 5.0  # metres
_SAME, _PIECES = 0.5, 0.08  # IoUs: of two boxes of one object, and of two pieces of one


class Inventory:
    """Its arrays have a row for each query, of which the instances are a few."""

    def __init__(self, queries: SceneQueries, threshold: float, register: Register) -> None:
        self.queries, self.threshold, self.register = queries, threshold, register
        self._instances = instances = queries.instances
        self.label, self.mask = instances.label, instances.mask
        self.scores, self.boxes = np.exp(queries.own_fit), queries.scene_boxes.copy()
        for query in instances.all:
            self.scores[query], self.boxes[query] = instances.scores[query], instances.box(query)

    @cached_property
    def guesses(self) -> list[int]:
        """The queries of all things, however doubtful, best first."""
        likely = (query for query in self._instances.objects if self.scores[query] >= _LEAST_SCORE)
        return sorted(likely, key=lambda query: -self.scores[query])

    @cached_property
    def things(self) -> list[int]:
        """The guesses that count as found."""
        return [query for query in self.guesses if self.scores[query] >= self.threshold]

    @cached_property
    def likely(self) -> list[int]:
        """The things, and the guesses that come near to them."""
        return [query for query in self.guesses if self.scores[query] >= self.threshold / 2]

    @cached_property
    def listed(self) -> list[int]:
        """The things to speak of unasked. A best of all classes is lucky more often than one."""
        listed: list[int] = []
        for query in self.things:
            sure = self.scores[query] * self._share_of_its_kin(query) >= _LISTED
            if sure and not any(self.are_twins(query, own) for own in listed):
                listed.append(query)
        return listed

    @cached_property
    def landmarks(self) -> list[int]:
        """The things that are sure enough to give another's place by."""
        return [query for query in self.things if self.scores[query] >= _LANDMARK]

    @cached_property
    def walls(self) -> list[int]:
        return [query for query in self._instances.all if self.label(query) == "wall"]

    def are_twins(self, query: int, other: int) -> bool:
        """Return whether two things of one name are more likely one thing, or one a mistake."""
        one, two = self.boxes[query], self.boxes[other]
        alone = self.label(query) in _ONE_A_ROOM and box_gap(one, two) < _ACROSS_A_ROOM
        return self.label(query) == self.label(other) and bool(alone or box_iou(one, two) > _PIECES)

    def id_of(self, query: int) -> int:
        return self.register.id_of(self.queries, query)

    def with_id(self, number: int) -> int:
        """Return the query of the object that has this id."""
        if not (entry := self.register.get(number)):
            raise Refusal(f'there is no object {number}: "what is in the room?" gives the ids')
        if entry.gone or (query := self.query_of(entry.box)) is None:
            raise Refusal(f"object {number} is no longer where it was")
        return query

    def query_of(self, box: np.ndarray | tuple[float, ...]) -> int | None:
        """Return the query that has about this box in the scene's frame, or None."""
        ious = box_iou(box, self.boxes)
        ious[self._instances.all] *= 1.01  # of two with one box, the instance
        return int(ious.argmax()) if ious.max() > _SAME / 2 else None

    def _share_of_its_kin(self, query: int) -> float:
        """Return the probability that it is what its label says or much like it, if an object."""
        words, label = self.queries.vocabulary, self.label(query)
        kin = [words.are_kin(label, name) for name in words.names]
        return float(softmax(self.queries.class_logs[query])[kin].sum())

    def same(self, query: int, others: np.ndarray | list[int]) -> np.ndarray:
        """Return which of the others are that object, a large part of it, or little more."""
        members, sizes = self.queries.members, self.queries.sizes
        shared = members[others] @ (members[[query]].toarray()[0] * sizes)
        least = np.minimum(members[others] @ sizes, members[[query]] @ sizes)
        return (shared > _SAME * least) | (box_iou(self.boxes[query], self.boxes[others]) > _SAME)
