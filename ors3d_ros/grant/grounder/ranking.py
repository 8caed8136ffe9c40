"""Which of a room's boxes a reference means: by name, by colour, and by where it stands."""

from collections.abc import Callable

import numpy as np

from ors3d_ros.grant.grounder.colours import colour_fit
from ors3d_ros.grant.grounder.spatial import Options, relation_fit
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.grant.reader.words import bare
from ors3d_ros.plan import Reference
from ors3d_ros.scene.boxes import distinct_boxes

MOST_OPTIONS = 12
_DOUBT = 0.03  # the fit left to an option that breaks a relation, since words may be misread
_RELATIONS = 1.5

# The scene has no room labels, so a room is wherever these stand.
ROOMS = {
    "bathroom": ("toilet", "bathtub", "shower"),
    "restroom": ("toilet", "urinal"),
    "kitchen": ("stove", "oven", "refrigerator", "dishwasher"),
    "bedroom": ("bed",),
    "living room": ("sofa", "coffee table"),
    "lounge": ("sofa", "coffee table"),
    "dining room": ("dining table",),
    "office": ("desk",),
    "study": ("desk",),
    "laundry room": ("washing machine",),
}
_AREAS = {"room", "area", "space", "house", "home", "flat", "apartment", "place", "hall", "hallway"}
_EVERYWHERE = {"wall", "walls", "floor", "ground", "ceiling"}  # as landmarks, they say nothing


def names_an_area(phrase: str) -> bool:
    noun = _last_word(phrase)
    return noun in _AREAS or noun in ROOMS


def rank(
    reference: Reference,
    fit: np.ndarray,
    fit_of: Callable[[str], np.ndarray],
    boxes: np.ndarray,
    colors: np.ndarray,
    room: np.ndarray,
    most: int = MOST_OPTIONS,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices of distinct boxes, best first, and their log scores.

    `fit` is each box's log fit to the reference's name, and `fit_of` gives that for any other.
    """

    def options(logs: np.ndarray, most: int = MOST_OPTIONS) -> tuple[np.ndarray, Options]:
        best = distinct_boxes(boxes, logs, most)
        return best, Options(boxes[best], np.exp(logs[best] - logs[best[0]]))

    def landmark(phrase: str) -> Options:
        if signs := _room_signs(phrase):
            return options(np.max([fit_of(sign) for sign in signs], axis=0))[1]
        return options(fit_of(phrase) + colour_fit(phrase, colors))[1]

    fit = fit + colour_fit(reference.phrase, colors)
    chosen, targets = options(fit, most)
    scores = fit[chosen]
    for relation in reference.relations:
        kind, phrases = RelationKind.of(relation), relation.landmarks
        landmarks = [landmark(phrase) for phrase in phrases if _is_somewhere(phrase)]
        if any(map(_room_signs, phrases)) and kind in (RelationKind.NONE, RelationKind.INSIDE):
            kind = RelationKind.NEAREST
        fits = relation_fit(kind, targets, landmarks, room)
        scores = scores + _RELATIONS * np.log(_DOUBT + fits)
    order = np.argsort(-scores, kind="stable")
    return chosen[order], scores[order]


def _room_signs(phrase: str) -> tuple[str, ...]:
    return next((signs for room, signs in ROOMS.items() if bare(phrase).endswith(room)), ())


def _is_somewhere(phrase: str) -> bool:
    return bool(_room_signs(phrase)) or _last_word(phrase) not in _AREAS | _EVERYWHERE


def _last_word(phrase: str) -> str:
    return bare(phrase).rpartition(" ")[2]
