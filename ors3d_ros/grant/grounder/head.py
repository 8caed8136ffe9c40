"""The grounding head: which scene query a reference means, and whether to accept it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from torch import Tensor

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.adapter import as_queries
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.grounder.evidence import consensus
from ors3d_ros.grant.grounder.ranking import MOST_OPTIONS, rank, room_named_by
from ors3d_ros.grant.grounder.room_words import HOME, kind_of_room, means_here, names_an_area
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.grant.instances.album import second_opinion
from ors3d_ros.grant.parts import SceneObjects
from ors3d_ros.plan import Reference, RunnerUp, Target
from ors3d_ros.scene.boxes import box_around, box_iou, distinct_boxes

_RUNNERS_UP = 3
_TIE = 0.7  # two log scores closer than this, a factor of two, are equally good
_POINTING, _BESIDE = 0.3, 0.015  # metres by which a pointed spot may miss the scene, and a thing
_LONG = 9  # words, from which one clause in two may be misread
_PHOTOGRAPHED, _WITHIN_REACH = 4, 4.0  # options, and how far their log scores may lag the best
_PHOTO_RANK, _CONVINCING = 0.4, 0.3  # how much a photograph counts in ranking, and a probability
_FITTING = -3.0  # the log fit to "the door" of a cupboard's
_NO_OBJECT = -10.0  # a log fit to its best class, under which a query is a stretch of wall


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
        choices, instances = (
            self.choose(reference, queries, queries.fit, residual),
            queries.instances,
        )
        masks = [instances.mask(query) for query in choices.queries[: choices.tied + _RUNNERS_UP]]
        tied = choices.tied
        if self.vocabulary.is_plural(phrase) and (row := instances.row_of(choices.queries[0]))[1:]:
            # "The cabinets" are one target, if they stand in a row.
            apart = [at for at in range(1, len(masks)) if choices.queries[at] not in row]
            masks = [np.vstack([*map(instances.mask, row)]), *(masks[at] for at in apart)]
            tied = 1 + sum(at < tied for at in apart)
            choices = Choices(*(values[[0, *apart]] for values in choices))
        boxes = (tuple(box_around(mask).tolist()) for mask in masks)
        guesses = list(map(RunnerUp, choices.scores.tolist(), boxes))
        found, small = bool(choices.found[0]), self.vocabulary.is_small(phrase)
        targets = (
            Target(phrase, found, *guess, tied > 1, masks[i], (*guesses[i + 1 :][:_RUNNERS_UP],))
            for i, guess in enumerate(guesses[:tied])
        )
        return [replace(target, small=small) for target in targets]

    def choose(
        self,
        reference: Reference,
        queries: SceneQueries,
        fit_of: Callable[[str], np.ndarray],
        residual: Tensor | None = None,
        most: int = MOST_OPTIONS,
        photographs: bool = True,
    ) -> Choices:
        """Rank the queries, and apply the one rule by which planning and talking accept them."""
        if self.vocabulary.says_a_use(reference.text):
            reference = Reference(reference.text)
        fit_of = cache(fit_of)
        fit = self._without_fittings(reference.phrase, fit_of(reference.phrase), queries)
        # The residual only ranks. It has never been shown a name that fits nothing in the room.
        learned = 0 if residual is None else (queries.embeddings @ residual).cpu().numpy()
        ranked = fit + self.residual_weight * learned
        layout = queries.boxes, queries.colors, queries.room
        chosen, ranks, broken = rank(reference, ranked, fit_of, *layout, most, queries.rooms)
        scores, agreement = queries.calibrated(fit, chosen), ranks - ranked[chosen]
        chosen = queries.instances.standing_for(consensus(queries.boxes, fit, chosen))
        apart = distinct_boxes(queries.boxes[chosen], ranks, most)  # two parts may now be one whole
        chosen, ranks, broken, scores, agreement = (
            own[apart] for own in (chosen, ranks, broken, scores, agreement)
        )
        if (
            photographs
            and queries.views
            and queries.scene.keyframes
            and fit.max() < 0
            and self._needs_a_photo(reference.phrase)
        ):
            photos = _photo_opinions(reference.phrase, queries, chosen, ranks)
            ranks, scores = ranks + _PHOTO_RANK * np.log(photos), second_opinion(scores, photos)
        forgiven = broken.shape[1] // 2 if len(reference.text.split()) >= _LONG else 0
        found = (scores >= self.threshold) & (broken.sum(axis=1) <= forgiven)
        order = np.argsort(-ranks, kind="stable")
        return Choices(*(own[order] for own in (chosen, scores, found, ranks, agreement)))

    def _needs_a_photo(self, phrase: str) -> bool:
        """The patches of a whole frame are too coarse for a small thing."""
        return self.vocabulary.class_of(phrase) is None or self.vocabulary.is_small(phrase)

    def _without_fittings(self, phrase: str, fit: np.ndarray, queries: SceneQueries) -> np.ndarray:
        """Return the fit, lowered for a cupboard's door if the phrase is just "the door"."""
        if self.vocabulary.in_class_words(phrase) != "door":
            return fit
        doors = queries.boxes[queries.instances.fittings]
        return fit + _FITTING * (box_iou(queries.boxes[:, None], doors) > 0.3).any(axis=1)


def _photo_opinions(
    phrase: str, queries: SceneQueries, chosen: np.ndarray, ranks: np.ndarray
) -> np.ndarray:
    """Return the probability by each leading option's photograph. The rest get the least of those.

    Past the first few, it goes on only while the photographs bear the words out.
    """
    opinions = np.full(len(chosen), np.nan)
    for at in np.flatnonzero(ranks > ranks[0] - _WITHIN_REACH):
        if at >= _PHOTOGRAPHED and not (opinions[at - 2 : at] > _CONVINCING).any():
            break
        opinions[at] = queries.album.opinion(phrase, queries.instances.mask(chosen[at]))
    unknown = np.isnan(opinions)
    return np.where(unknown, opinions[~unknown].min(initial=_CONVINCING / 2), opinions).clip(1e-4)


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
        mask = queries.instances.mask(query)
    else:
        distances = np.linalg.norm(queries.points - point, axis=1)
        mask = queries.points[distances <= distances.min() + _POINTING / 2]
    return Target(phrase or "this", True, 1.0, tuple(box_around(mask).tolist()), mask=mask)


def _check_near(queries: SceneQueries, point: Sequence[float]) -> np.ndarray:
    distances = np.linalg.norm(queries.points - point, axis=1)
    if not distances.min() <= _POINTING:
        raise Refusal(f"the scene has nothing within {_POINTING} m of that point")
    return distances


def is_floor_at(queries: SceneQueries, point: Sequence[float]) -> bool:
    return bool(queries.is_floor[_nearest_superpoint(queries, _check_near(queries, point))])


def _nearest_superpoint(queries: SceneQueries, distances: np.ndarray) -> int:
    """Small things do not count, since their points lie among those of what they stand on."""
    fine = queries.is_fine[queries.labels]
    return int(queries.labels[np.where(fine, np.inf, distances).argmin()])


def query_at(queries: SceneQueries, point: Sequence[float], phrase: str) -> int | None:
    """Return the query that contains `point` and best matches `phrase`, or None if none does."""
    distances, fine = _check_near(queries, point), queries.is_fine[queries.labels]
    superpoint = _nearest_superpoint(queries, distances)
    things = np.unique(queries.labels[fine & (distances < distances.min() + _BESIDE)])
    holding = queries.members[:, [superpoint, *things]].nonzero()[0]
    named = queries.fit(phrase) if phrase else np.full_like(queries.own_fit, -np.inf)
    if queries.is_floor[superpoint]:  # a pattern in it is no object, unless the words say so
        holding = holding[named[holding] > _FITTING]
    own, named = queries.own_fit[holding], named[holding]
    if not (np.maximum(own, named) > _NO_OBJECT).any():
        return None
    # People point because the name failed, so it only has a say.
    return int(holding[np.logaddexp(own - 3, named).argmax()])
