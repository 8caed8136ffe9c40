"""Which of a room's boxes a reference means: by name, by colour, and by where it stands."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.special import expit

from ors3d_ros.grant.grounder.colours import WRONG_COLOUR, colour_fit
from ors3d_ros.grant.grounder.room_words import ROOMS, kind_of_room, means_here, names_an_area
from ors3d_ros.grant.grounder.rooms import Rooms
from ors3d_ros.grant.grounder.spatial import Options, relation_fit
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.grant.reader.words import bare
from ors3d_ros.plan import EXCEPT, Reference, Relation
from ors3d_ros.scene.boxes import box_around, distinct_boxes
from ors3d_ros.scene.frame import transform

if TYPE_CHECKING:
    from ors3d_ros.grant.encoder.queries import SceneQueries

MOST_OPTIONS = 12
_DOUBT = 0.03  # the fit left to an option that breaks a relation, since words may be misread
_RELATIONS = 1.5
_NO_ROOM = (
    "office chair",
    "lounge chair",
    "house plant",
    "place mat",
    "space heater",
    "room divider",
)
_UNMISTAKABLE = ("bathroom", "bedroom")  # where there is one, it is recognised
_ELSEWHERE = -7.0  # the log fit of an object that is in another room than the one named
_WRONG_PLACE = 0.1  # a relation's fit
_UNSEEN = -7.0  # the log fit of the best guess at a landmark
_OFF_THE_FLOOR = 0.35  # metres, since a scan misses thin legs
_AGREES = 0.15  # the least fit to a relation, of an object that the scene lacks
_EVERYWHERE = {"wall", "walls", "floor", "ground", "ceiling"}  # as landmarks, they say nothing
_WITHIN = RelationKind.NONE, RelationKind.INSIDE


class Ranking(NamedTuple):
    """Distinct boxes, best first."""

    chosen: np.ndarray  # their indices
    scores: np.ndarray  # in logs, with every word counted
    broken: np.ndarray  # (N, checks) bool: which of its colour and its places plainly say no


def rank(
    reference: Reference,
    fit: np.ndarray,
    fit_of: Callable[[str], np.ndarray],
    boxes: np.ndarray,
    colors: np.ndarray,
    room: np.ndarray,
    most: int = MOST_OPTIONS,
    rooms: Rooms | None = None,
) -> Ranking:
    """`fit` is each box's log fit to the reference's name, and `fit_of` gives that for others."""
    fit = fit + (colour := colour_fit(reference.phrase, colors))
    named = room_named_by(reference, rooms) if rooms else ""
    inside = rooms.holding(named) if rooms and named else None
    if inside is not None:
        fit = fit + np.where(inside, 0, _ELSEWHERE)
    chosen, targets = _options(boxes, fit, most)
    scores = fit[chosen]
    broken = [colour[chosen] < WRONG_COLOUR] if colour.any() else []
    broken += [] if inside is None else [~inside[chosen]]
    if rooms and kind_of_room(named) in _UNMISTAKABLE and rooms.lacks(named):
        broken.append(np.ones(len(chosen), bool))
    for relation in reference.relations:
        if inside is None or relation.landmarks != (named,):
            fits, unseen = _place_fit(relation, targets, fit_of, boxes, colors, room)
            if _is_denied(relation, reference.text):
                fits, unseen = 1 - fits / max(fits.max(), _WRONG_PLACE), False
            scores = scores + _RELATIONS * np.log(_DOUBT + fits)
            broken.append((fits < _WRONG_PLACE) | unseen)
    order = np.argsort(-scores, kind="stable")
    return Ranking(chosen[order], scores[order], np.reshape(broken, (-1, len(chosen))).T[order] > 0)


def _is_denied(relation: Relation, text: str) -> bool:
    """Return whether the words are such as "not next to the window"."""
    denial = r"(\bnot|n['\u2019]t) (\w+ ){1,3}"
    return any(
        re.search(denial + re.escape(own), text, re.IGNORECASE) for own in relation.landmarks
    )


def _place_fit(
    relation: Relation,
    targets: Options,
    fit_of: Callable[[str], np.ndarray],
    boxes: np.ndarray,
    colors: np.ndarray,
    room: np.ndarray,
) -> tuple[np.ndarray, bool]:
    """Return each target's fit to the relation, and whether a landmark is nowhere to be seen."""
    kind, phrases = RelationKind.of(relation), relation.landmarks
    nouns = {bare(phrase).rpartition(" ")[2] for phrase in phrases}
    if kind is RelationKind.ON and nouns & {"floor", "ground"}:
        return expit((_OFF_THE_FLOOR - targets.boxes[:, 2]) / 0.06), False
    objects = [phrase for phrase in phrases if _is_somewhere(phrase)]
    landmarks = [_landmark(phrase, fit_of, boxes, colors) for phrase in objects]
    if any(map(_room_signs, phrases)) and kind in _WITHIN:
        kind = RelationKind.NEAREST
    unseen = any(fit_of(own).max() < _UNSEEN for own in objects if not _room_signs(own))
    return relation_fit(kind, targets, landmarks, room), unseen


def room_named_by(reference: Reference, rooms: Rooms) -> str:
    """Return the room of "the sink in the bathroom" or of "the bathroom sink", or nothing."""
    for relation in reference.relations:
        named = filter(names_an_area, relation.landmarks)
        if RelationKind.of(relation) in _WITHIN and (phrase := next(named, "")):
            return "" if means_here(phrase) else phrase
    return "" if bare(reference.phrase).endswith(_NO_ROOM) else rooms.named_in(reference.phrase)


def agrees_with(reference: Reference, mask: np.ndarray, queries: "SceneQueries") -> bool:
    """Return whether a lone object is where the words say. It is never "the largest"."""
    rooms, named = queries.rooms, room_named_by(reference, queries.rooms)
    if named and rooms.count > 1 and rooms.at(mask[:1])[0] not in rooms.meant_by(named):
        return False
    target = Options(box_around(transform(queries.to_room, mask))[None], np.ones(1))
    layout = queries.boxes, queries.colors, queries.room
    for relation in (own for own in reference.relations if own.kind != EXCEPT):
        kind, phrases = RelationKind.of(relation), relation.landmarks
        if kind in (RelationKind.NEAREST, RelationKind.FARTHEST) or not phrases:
            return False
        phrases = tuple(own for own in phrases if queries.floor(own) or not names_an_area(own))
        if (
            _place_fit(replace(relation, landmarks=phrases), target, queries.fit, *layout)[0]
            < _AGREES
        ):
            return False
    return True


def _options(
    boxes: np.ndarray, logs: np.ndarray, most: int = MOST_OPTIONS
) -> tuple[np.ndarray, Options]:
    best = distinct_boxes(boxes, logs, most)
    return best, Options(boxes[best], np.exp(logs[best] - logs[best[0]]))


def _landmark(
    phrase: str, fit_of: Callable[[str], np.ndarray], boxes: np.ndarray, colors: np.ndarray
) -> Options:
    """A room that the floor's shape does not give is wherever its signs stand."""
    if signs := _room_signs(phrase):
        return _options(boxes, np.max([fit_of(sign) for sign in signs], axis=0))[1]
    return _options(boxes, fit_of(phrase) + colour_fit(phrase, colors))[1]


def _room_signs(phrase: str) -> list[str]:
    return [sign for sign, weight in ROOMS.get(kind_of_room(phrase), {}).items() if weight > 0.5]


def _is_somewhere(phrase: str) -> bool:
    everywhere = names_an_area(phrase) or bare(phrase).rpartition(" ")[2] in _EVERYWHERE
    return bool(_room_signs(phrase)) or not everywhere
