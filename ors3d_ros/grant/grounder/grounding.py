"""The grounding head: which scene query a reference means, and how sure that is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import logsumexp
from torch import Tensor

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.grounder.calibration import Calibration
from ors3d_ros.grant.grounder.ranking import MOST_OPTIONS, rank
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.plan import Reference, RunnerUp, Target
from ors3d_ros.scene.boxes import box_around

_RUNNERS_UP = 3
_TIE = 0.7  # two log scores closer than this, a factor of two, are equally good
_POINTING = 0.3  # metres by which a pointed spot may miss the scene
_ADJECTIVES = 0.3  # how much SigLIP's opinion of the words beyond the class's name counts


@dataclass(frozen=True, eq=False)
class Choices:
    """The distinct objects that a reference may mean, best first."""

    queries: np.ndarray
    scores: np.ndarray  # the probability that each is an object of that name
    ranks: np.ndarray  # log scores, with every word counted
    agreement: np.ndarray  # the part of `ranks` that is due to colours and relations


@dataclass(frozen=True)
class Grounder:
    vocabulary: Vocabulary
    calibration: Calibration
    threshold: float
    residual_weight: float

    def ground(
        self, queries: SceneQueries, reference: Reference, residual: Tensor | None = None
    ) -> list[Target]:
        """The best guess at the object meant and, if it is ambiguous, those that fit as well."""
        phrase = reference.phrase
        if floor := self.floor(queries, phrase):
            return [floor]
        choices = self.choose(queries, reference, residual)
        masks = [queries.mask(query) for query in choices.queries]
        guesses = [
            RunnerUp(float(it), tuple(box_around(mask).tolist()))
            for it, mask in zip(choices.scores, masks, strict=True)
        ]
        found = bool(choices.scores[0] >= self.threshold)
        tied = self.tied(choices)
        return [
            Target(
                phrase,
                found,
                *guesses[i],
                tied > 1,
                masks[i],
                tuple(guesses[i + 1 :][:_RUNNERS_UP]),
            )
            for i in range(tied)
        ]

    def floor(self, queries: SceneQueries, phrase: str) -> Target | None:
        """If that is what the phrase names. The floor is no query."""
        words = self.vocabulary
        if words.class_of(phrase) != words.class_of("floor") or not queries.is_floor.any():
            return None
        floor = queries.points[queries.is_floor[queries.labels]]
        return Target(phrase, True, 1.0, tuple(box_around(floor).tolist()), mask=floor)

    def choose(
        self,
        queries: SceneQueries,
        reference: Reference,
        residual: Tensor | None = None,
        fit_of: Callable[[str], np.ndarray] | None = None,
        most: int = MOST_OPTIONS,
    ) -> Choices:
        """`fit_of` stands in for `fit`, for a caller who knows what some phrases mean."""
        fit_of = fit_of or partial(self.fit, queries)
        fit = fit_of(reference.phrase)
        # The residual only ranks. It has never been shown a name that fits nothing in the room.
        learned = 0 if residual is None else (queries.embeddings @ residual).cpu().numpy()
        ranked = fit + self.residual_weight * learned
        layout = queries.boxes, queries.colors, queries.room
        chosen, ranks = rank(reference, ranked, fit_of, *layout, most)
        return Choices(chosen, self.scores(queries, fit)[chosen], ranks, ranks - ranked[chosen])

    def scores(self, queries: SceneQueries, fit: np.ndarray) -> np.ndarray:
        probability = self.calibration.bare if queries.bare else self.calibration.with_frames
        return probability(evidence(queries, fit))

    def tied(self, choices: Choices) -> int:
        """How many are as good as the first, itself included."""
        if choices.scores[0] < self.threshold:
            return 1
        return int(np.count_nonzero(choices.ranks > choices.ranks[0] - _TIE))

    def at(self, queries: SceneQueries, point: Sequence[float], phrase: str) -> Target:
        if (query := self.query_at(queries, point, phrase)) is not None:
            mask = queries.mask(query)
        else:
            distances = np.linalg.norm(queries.points - point, axis=1)
            mask = queries.points[distances <= distances.min() + _POINTING / 2]
        return Target(phrase or "this", True, 1.0, tuple(box_around(mask).tolist()), mask=mask)

    def query_at(self, queries: SceneQueries, point: Sequence[float], phrase: str) -> int | None:
        """Of those that hold the point, the one most like a whole object of that name.

        None is a spot on the floor.
        """
        distances = np.linalg.norm(queries.points - point, axis=1)
        if not distances.min() <= _POINTING:
            raise Refusal(f"the scene has nothing within {_POINTING} m of that point")
        holding = queries.members[:, [queries.labels[distances.argmin()]]].nonzero()[0]
        if not len(holding):
            return None
        fit = queries.quality + queries.class_logs.max(axis=1)
        if phrase:  # people point because the name failed, so it only has a say
            fit = np.logaddexp(fit - 3, self.fit(queries, phrase))
        return int(holding[fit[holding].argmax()])

    def fit(self, queries: SceneQueries, phrase: str) -> np.ndarray:
        return name_fit(queries, self.vocabulary, phrase)


def name_fit(queries: SceneQueries, words: Vocabulary, phrase: str) -> np.ndarray:
    """(K,): the log probability that each query is a whole object that the phrase names."""
    text = words.embed(phrase)
    named = words.class_of(phrase)
    like = int((words.embeddings @ text).argmax()) if named is None else named
    beyond_the_class = (queries.embeddings @ (text - words.embeddings[like])).cpu().numpy()
    if named is None:  # it takes the place, and the typical size, of the class most like it
        return queries.quality - np.logaddexp(0, -queries.class_logs[:, like] - beyond_the_class)
    kinds = words.kinds_of(named)
    # Who means an office chair in a room that has both kinds does not say just "chair".
    preference = np.where(np.equal(kinds, named), 0, -1)
    of_the_class = logsumexp(queries.class_logs[:, kinds] + preference, axis=1)
    return queries.quality + of_the_class + _ADJECTIVES * beyond_the_class


def evidence(queries: SceneQueries, fit: np.ndarray) -> np.ndarray:
    """(K, 2), for the calibration."""
    return np.column_stack([fit, queries.quality])
