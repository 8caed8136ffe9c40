"""The grounding head: which scene query a reference means, and how sure that is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logsumexp
from torch import Tensor

from ors3d_ros.grant.queries import SceneQueries
from ors3d_ros.grant.reading import Reference
from ors3d_ros.grant.spatial import Options, relation_fit
from ors3d_ros.grant.vocabulary import Vocabulary
from ors3d_ros.plan import Target
from ors3d_ros.scene.boxes import box_around, distinct_boxes

_MOST_OPTIONS = 12
_DOUBT = 0.05  # the fit that is left to an option which breaks a relation: words may be misread


@dataclass(frozen=True)
class Grounder:
    vocabulary: Vocabulary
    threshold: float

    def ground(
        self, queries: SceneQueries, reference: Reference, residual: Tensor | None = None
    ) -> list[Target]:
        """The objects that the words may mean, the best first."""
        fit = self.fit(queries, reference.phrase, residual)
        chosen, scores = rank(
            reference, fit, lambda phrase: self.fit(queries, phrase), queries.boxes, queries.room
        )
        tied = len(chosen) > 1 and scores[1] > scores[0] - 0.3
        targets = []
        for query in chosen:
            mask, score = queries.mask(query), float(expit(fit[query] + 4))
            box = tuple(box_around(mask).tolist())
            targets.append(
                Target(reference.phrase, score >= self.threshold, score, box, bool(tied), mask)
            )
        return targets

    def fit(self, queries: SceneQueries, phrase: str, residual: Tensor | None = None) -> np.ndarray:
        """(K,): the log probability that each query is a whole object that the phrase names."""
        words = self.vocabulary
        text = words.embed(phrase) + (0 if residual is None else residual)
        named = words.class_of(phrase)
        like = int((words.embeddings @ text).argmax()) if named is None else named
        beyond_the_class = (queries.embeddings @ (text - words.embeddings[like])).cpu().numpy()
        if named is None:
            return (
                -np.logaddexp(0, -queries.class_logs[:, like] - beyond_the_class) + queries.quality
            )
        of_the_class = logsumexp(queries.class_logs[:, words.kinds_of(named)], axis=1)
        return of_the_class + 0.3 * beyond_the_class + queries.quality


def rank(
    reference: Reference,
    fit: np.ndarray,
    fit_of: Callable[[str], np.ndarray],
    boxes: np.ndarray,
    room: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Distinct boxes by how well they fit both name and relations: their indices and log scores."""

    def options(logs: np.ndarray) -> tuple[np.ndarray, Options]:
        best = distinct_boxes(boxes, logs, _MOST_OPTIONS)
        return best, Options(boxes[best], np.exp(logs[best] - logs[best[0]]))

    chosen, targets = options(fit)
    scores = fit[chosen]
    for relation, phrases in reference.relations:
        landmarks = [options(fit_of(phrase))[1] for phrase in phrases]
        scores = scores + np.log(_DOUBT + relation_fit(relation, targets, landmarks, room))
    order = np.argsort(-scores, kind="stable")
    return chosen[order], scores[order]
