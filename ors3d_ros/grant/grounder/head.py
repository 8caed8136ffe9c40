"""The grounding head: which scene query a reference means, and whether to accept it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from torch import Tensor

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.adapter import as_queries
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.grounder.ranking import MOST_OPTIONS, rank, room_named_by
from ors3d_ros.grant.grounder.room_words import HOME, kind_of_room, means_here, names_an_area
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.grant.parts import SceneObjects
from ors3d_ros.plan import Reference, RunnerUp, Target
from ors3d_ros.scene.boxes import box_around

_RUNNERS_UP = 3
_TIE = 0.7  # two log scores closer than this, a factor of two, are equally good
_POINTING = 0.3  # metres by which a pointed spot may miss the scene
_CONTRADICTED = -3.0  # the log fit of a colour or a place that is plainly wrong
_LONG = 9  # words, from which a clause is more often misread than the object is absent


class Choices(NamedTuple):
    """The distinct objects that a reference may mean, best first."""

    queries: np.ndarray
    scores: np.ndarray  # the probability that each is an object of that name
    found: np.ndarray  # whether each is accepted as what the reference describes
    ranks: np.ndarray  # log scores, with every word counted
    agreement: np.ndarray  # the part of `ranks` that is due to colours and relations

    @property
    def tied(self) -> int:
        """How many are as good as the first, itself included."""
        return int(np.sum(self.ranks > self.ranks[0] - _TIE)) if self.found[0] else 1


@dataclass(frozen=True)
class GroundingHead:
    """The shipped grounder."""

    vocabulary: Vocabulary
    threshold: float
    residual_weight: float

    def ground(
        self, reference: Reference, objects: SceneObjects, residual: Tensor | None = None
    ) -> list[Target]:
        queries, phrase = as_queries(objects, self.vocabulary), reference.phrase
        if floor := floor_target(reference, queries):
            return [floor]
        choices = self.choose(reference, queries, queries.fit, residual)
        masks = [queries.mask(query) for query in choices.queries]
        boxes = (tuple(box_around(mask).tolist()) for mask in masks)
        guesses = list(map(RunnerUp, choices.scores.tolist(), boxes))
        found, ambiguous = bool(choices.found[0]), choices.tied > 1
        targets = (
            Target(phrase, found, *guess, ambiguous, masks[i], (*guesses[i + 1 :][:_RUNNERS_UP],))
            for i, guess in enumerate(guesses[: choices.tied])
        )
        return [replace(target, small=self.vocabulary.is_small(phrase)) for target in targets]

    def choose(
        self,
        reference: Reference,
        queries: SceneQueries,
        fit_of: Callable[[str], np.ndarray],
        residual: Tensor | None = None,
        most: int = MOST_OPTIONS,
    ) -> Choices:
        """Rank the queries, and apply the one rule by which planning and talking accept them."""
        fit = fit_of(reference.phrase)
        # The residual only ranks. It has never been shown a name that fits nothing in the room.
        learned = 0 if residual is None else (queries.embeddings @ residual).cpu().numpy()
        ranked = fit + self.residual_weight * learned
        layout = queries.boxes, queries.colors, queries.room
        chosen, ranks = rank(reference, ranked, fit_of, *layout, most, queries.rooms)
        scores, agreement = queries.calibrated(fit)[chosen], ranks - ranked[chosen]
        found = scores >= self.threshold
        if len(reference.text.split()) < _LONG:
            found &= agreement >= _CONTRADICTED * max(1, len(reference.relations))
        return Choices(chosen, scores, found, ranks, agreement)


def floor_target(reference: Reference, queries: SceneQueries) -> Target | None:
    """Return the floor that "the kitchen", "the kitchen floor" or "the floor" means, else None."""
    phrase, floor = reference.phrase, queries.floor(reference.phrase)
    if not (floor or names_an_area(phrase)) or means_here(phrase):
        return None
    if not (named := room_named_by(reference, queries.rooms) if floor else phrase):
        return floor
    rooms = queries.rooms.meant_by(named)
    if kind_of_room(named) == HOME:
        return queries.rooms.target(phrase, rooms)
    return replace(queries.rooms.target(phrase, rooms[:1]), ambiguous=len(rooms) > 1)


def target_at(queries: SceneQueries, point: Sequence[float], phrase: str) -> Target:
    """Return the object or room that a person points at, or else the points around that spot."""
    if names_an_area(phrase):
        _check_near(queries, point)
        return queries.rooms.target(phrase, queries.rooms.at(np.array([point])).tolist())
    if (query := query_at(queries, point, phrase)) is not None:
        mask = queries.mask(query)
    else:
        distances = np.linalg.norm(queries.points - point, axis=1)
        mask = queries.points[distances <= distances.min() + _POINTING / 2]
    return Target(phrase or "this", True, 1.0, tuple(box_around(mask).tolist()), mask=mask)


def _check_near(queries: SceneQueries, point: Sequence[float]) -> np.ndarray:
    distances = np.linalg.norm(queries.points - point, axis=1)
    if not distances.min() <= _POINTING:
        raise Refusal(f"the scene has nothing within {_POINTING} m of that point")
    return distances


def query_at(queries: SceneQueries, point: Sequence[float], phrase: str) -> int | None:
    """Return the query that contains `point` and best matches `phrase`, or None for the floor."""
    superpoint = queries.labels[_check_near(queries, point).argmin()]
    if not len(holding := queries.members[:, [superpoint]].nonzero()[0]):
        if queries.is_floor[superpoint]:
            return None
        raise Refusal("I can make out no object at that point")
    fit = queries.quality + queries.class_logs.max(axis=1)
    if phrase:  # people point because the name failed, so it only has a say
        fit = np.logaddexp(fit - 3, queries.fit(phrase))
    return int(holding[fit[holding].argmax()])
