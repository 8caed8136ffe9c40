"""The grounding head: which scene query a reference means, and whether to accept it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from torch import Tensor

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.adapter import as_queries
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.grounder.ranking import MOST_OPTIONS, rank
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
        if floor := queries.floor(phrase):
            return [floor]
        choices = self.choose(reference, queries, queries.fit, residual)
        masks = [queries.mask(query) for query in choices.queries]
        boxes = (tuple(box_around(mask).tolist()) for mask in masks)
        guesses = list(map(RunnerUp, choices.scores.tolist(), boxes))
        found, ambiguous = bool(choices.found[0]), choices.tied > 1
        return [
            Target(phrase, found, *guess, ambiguous, masks[i], (*guesses[i + 1 :][:_RUNNERS_UP],))
            for i, guess in enumerate(guesses[: choices.tied])
        ]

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
        chosen, ranks = rank(reference, ranked, fit_of, *layout, most)
        scores, agreement = queries.calibrated(fit)[chosen], ranks - ranked[chosen]
        found = scores >= self.threshold
        if len(reference.text.split()) < _LONG:
            found &= agreement >= _CONTRADICTED * max(1, len(reference.relations))
        return Choices(chosen, scores, found, ranks, agreement)


def target_at(queries: SceneQueries, point: Sequence[float], phrase: str) -> Target:
    """Return the object that a person points at, or else the points around that spot."""
    if (query := query_at(queries, point, phrase)) is not None:
        mask = queries.mask(query)
    else:
        distances = np.linalg.norm(queries.points - point, axis=1)
        mask = queries.points[distances <= distances.min() + _POINTING / 2]
    return Target(phrase or "this", True, 1.0, tuple(box_around(mask).tolist()), mask=mask)


def query_at(queries: SceneQueries, point: Sequence[float], phrase: str) -> int | None:
    """Return the query that contains `point` and best matches `phrase`, or None for the floor."""
    distances = np.linalg.norm(queries.points - point, axis=1)
    if not distances.min() <= _POINTING:
        raise Refusal(f"the scene has nothing within {_POINTING} m of that point")
    superpoint = queries.labels[distances.argmin()]
    if not len(holding := queries.members[:, [superpoint]].nonzero()[0]):
        if queries.is_floor[superpoint]:
            return None
        raise Refusal("I can make out no object at that point")
    fit = queries.quality + queries.class_logs.max(axis=1)
    if phrase:  # people point because the name failed, so it only has a say
        fit = np.logaddexp(fit - 3, queries.fit(phrase))
    return int(holding[fit[holding].argmax()])
