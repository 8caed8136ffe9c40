"""The grounding head: which scene query a reference means, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import logsumexp
from torch import Tensor

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.calibration import Calibration
from ors3d_ros.grant.queries import SceneQueries
from ors3d_ros.grant.ranking import rank
from ors3d_ros.grant.reading import Reference
from ors3d_ros.grant.vocabulary import Vocabulary
from ors3d_ros.plan import Target
from ors3d_ros.scene.boxes import box_around

_RUNNERS_UP = 3
_TIE = 0.7  # two log scores closer than this, a factor of two, are equally good
_POINTING = 0.3  # metres by which a pointed spot may miss the scene
_ADJECTIVES = 0.3  # how much SigLIP's opinion of the words beyond the class's name counts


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
        phrase, words = reference.phrase, self.vocabulary
        if words.class_of(phrase) == words.class_of("floor") and queries.is_floor.any():
            floor = queries.points[queries.is_floor[queries.labels]]
            return [Target(phrase, True, 1.0, tuple(box_around(floor).tolist()), mask=floor)]

        fit = self.fit(queries, phrase)
        # The residual only ranks. It has never been shown a name that fits nothing in the room.
        learned = 0 if residual is None else (queries.embeddings @ residual).cpu().numpy()
        ranked = fit + self.residual_weight * learned
        layout = queries.boxes, queries.colors, queries.room
        chosen, ranks = rank(reference, ranked, partial(self.fit, queries), *layout)
        probability = self.calibration.bare if queries.bare else self.calibration.with_frames
        scores = probability(evidence(queries, fit)[chosen])
        masks = [queries.mask(query) for query in chosen]
        guesses = [
            (float(it), tuple(box_around(mask).tolist()))
            for it, mask in zip(scores, masks, strict=True)
        ]
        found = bool(scores[0] >= self.threshold)
        tied = int(np.count_nonzero(ranks > ranks[0] - _TIE)) if found else 1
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

    def at(self, queries: SceneQueries, point: Sequence[float], phrase: str) -> Target:
        """Of the queries that hold the point, the one most like a whole object of that name."""
        distances = np.linalg.norm(queries.points - point, axis=1)
        if not distances.min() <= _POINTING:
            raise Refusal(f"the scene has nothing within {_POINTING} m of that point")
        nearest = distances.argmin()
        holding = queries.members[:, [queries.labels[nearest]]].nonzero()[0]
        if len(holding):
            fit = queries.quality + queries.class_logs.max(axis=1)
            if phrase:  # people point because the name failed, so it only has a say
                fit = np.logaddexp(fit - 3, self.fit(queries, phrase))
            mask = queries.mask(holding[fit[holding].argmax()])
        else:  # a spot on the floor
            mask = queries.points[distances <= distances[nearest] + _POINTING / 2]
        return Target(phrase or "this", True, 1.0, tuple(box_around(mask).tolist()), mask=mask)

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
