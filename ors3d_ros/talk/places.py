"""Where an object is, and what is around it, from the boxes of a room's inventory."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ors3d_ros.grant.grounder.spatial import Options, relation_fit
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.talk.inventory import Inventory

WORDS = {
    RelationKind.NEAR: "next to",
    RelationKind.NEAREST: "nearest to",
    RelationKind.FARTHEST: "farthest from",
    RelationKind.ON: "on",
    RelationKind.ABOVE: "above",
    RelationKind.UNDER: "under",
    RelationKind.HOLDING: "under",
    RelationKind.INSIDE: "in",
    RelationKind.BETWEEN: "between",
    RelationKind.IN_FRONT: "in front of",
    RelationKind.BEHIND: "behind",
    RelationKind.OPPOSITE: "opposite",
    RelationKind.LEFT: "left of",
    RelationKind.RIGHT: "right of",
}
# In metres.
_OFF_THE_FLOOR = 0.3
_AT_A_WALL = 0.3
_NEXT_TO = 0.6
_IN_A_WALL = ("window", "door")
_SIDEWAYS = (
    RelationKind.NEAR,
    RelationKind.LEFT,
    RelationKind.RIGHT,
    RelationKind.IN_FRONT,
    RelationKind.BEHIND,
)


@dataclass(frozen=True)
class Place:
    words: str  # such as "on" or "in"
    noun: str
    landmark: int | None = None  # the noun's query, unless it is a part of the room


def fits(
    room: Inventory, relation: RelationKind, things: Sequence[int], anchors: Sequence[int]
) -> np.ndarray:
    """Return how well each thing stands in the relation to the anchors, from 0 to 1."""
    boxes = room.queries.boxes
    targets = Options(boxes[list(things)], room.scores[list(things)])
    marks = [Options(boxes[[query]], np.ones(1)) for query in anchors]

    def fit(relation: RelationKind) -> np.ndarray:
        return relation_fit(relation, targets, marks, room.queries.room)

    if relation is RelationKind.CORNER:
        return np.array([float(_walls_at(room, query).all()) for query in things])
    if relation is RelationKind.MIDDLE:
        return np.array([float(_in_the_middle(room, query)) for query in things])
    own, anchor = targets.boxes, marks[0].boxes[0]
    if relation is RelationKind.INSIDE:
        return _shares_within(own, anchor, 3)
    if relation is RelationKind.ON:
        return _rests(own, anchor[None]) * [room.label(query) not in _IN_A_WALL for query in things]
    if relation is RelationKind.HOLDING:
        return _rests(anchor[None], own)
    if relation in (RelationKind.ABOVE, RelationKind.UNDER):
        above = relation is RelationKind.ABOVE
        upper, lower = (own, anchor[None]) if above else (anchor[None], own)
        return fit(relation) * expit((upper[:, 2] - (lower[:, 2] + lower[:, 5]) / 2 + 0.15) / 0.1)
    if relation in _SIDEWAYS:  # what is on a thing, or under it, is not beside it
        return fit(relation) * (1 - 0.8 * _shares_within(own, anchor, 2) ** 2)
    return fit(relation)


def rests_on(room: Inventory, query: int) -> str:
    """Return "floor" or "wall", or "" if it is on neither, or on another thing."""
    if room.queries.boxes[query, 2] < _OFF_THE_FLOOR:
        return "floor"
    return "wall" if _walls_at(room, query).any() and _support(room, query) is None else ""


def place_of(room: Inventory, query: int) -> Place:
    """Return the place that people would name first."""
    if (support := _support(room, query)) is not None:
        return Place("on", room.label(support), support)
    if rests_on(room, query) == "wall":
        return Place("on", "wall")
    if _walls_at(room, query).all():
        return Place("in", "corner")
    if near := neighbour(room, query):
        return near
    if _walls_at(room, query).any():
        return Place("against", "wall")
    return Place("in", "middle of the room" if _in_the_middle(room, query) else "open")


def neighbour(room: Inventory, query: int) -> Place | None:
    """Return its place by the largest thing of another kind that is close to it, if any."""
    boxes, others = room.queries.boxes, _others(room, query, room.landmarks)
    others = [other for other in others if room.label(other) != room.label(query)]
    apart = np.maximum(boxes[others, :3] - boxes[query, 3:], boxes[query, :3] - boxes[others, 3:])
    gaps = np.linalg.norm(apart.clip(min=0), axis=1)
    if not (gaps < _NEXT_TO).any():
        return None
    size = np.linalg.norm(boxes[others, 3:] - boxes[others, :3], axis=1)
    best = others[np.where(gaps < _NEXT_TO, size * room.scores[others] / (0.3 + gaps), 0).argmax()]
    relation = RelationKind.NEAR
    if boxes[query, 2] > boxes[best, 5] - 0.1:
        relation = RelationKind.ABOVE
    elif boxes[query, 5] < boxes[best, 2] + 0.1:
        relation = RelationKind.UNDER
    return Place(WORDS[relation], room.label(best), best)


def side_of(room: Inventory, query: int, landmark: int) -> RelationKind:
    """Return on which side of the landmark it is, as seen from the middle of the room."""
    boxes, bounds = room.queries.boxes, room.queries.room
    own, other = boxes[query], boxes[landmark]
    if _shares_within(own[None], other, 2)[0] > 0.5:
        return RelationKind.ABOVE if own[2] + own[5] > other[2] + other[5] else RelationKind.UNDER
    view = other[:2] + other[3:5] - bounds[:2] - bounds[3:5]
    offset = own[:2] + own[3:5] - other[:2] - other[3:5]
    leftward, beyond = view[0] * offset[1] - view[1] * offset[0], view @ offset
    if 2 * abs(leftward) > abs(beyond):
        return RelationKind.LEFT if leftward > 0 else RelationKind.RIGHT
    return RelationKind.BEHIND if beyond > 0 else RelationKind.IN_FRONT


def _others(room: Inventory, query: int, among: list[int]) -> list[int]:
    same = room.same(query, among)
    return [other for other, itself in zip(among, same, strict=True) if not itself]


def _support(room: Inventory, query: int) -> int | None:
    """What a thing rests on is hidden by it, so a doubtful support counts."""
    boxes, others = room.queries.boxes, _others(room, query, room.likely)
    resting = _rests(boxes[[query]], boxes[others])
    stands = resting.max(initial=0) > 0.5 and room.label(query) not in _IN_A_WALL
    return others[resting.argmax()] if stands else None


def _rests(upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
    """Return from 0 to 1 whether one box rests on the other. They broadcast.

    A pillow lies within its bed's box, and a monitor hovers, since its stand is seldom seen.
    """
    over = _shares_within(upper, lower, 2) * (upper[:, 2] > _OFF_THE_FLOOR)
    clear_of_its_foot = expit((upper[:, 2] - (2 * lower[:, 2] + lower[:, 5]) / 3) / 0.05)
    return over * clear_of_its_foot * expit((lower[:, 5] + 0.25 - upper[:, 2]) / 0.05)


def _shares_within(boxes: np.ndarray, around: np.ndarray, axes: int) -> np.ndarray:
    """Return the share of each box's volume that is inside or, with two axes, of its area."""
    low, high = boxes[:, :axes] - 0.01, boxes[:, 3 : 3 + axes] + 0.01
    outer_low, outer_high = around[..., :axes] - 0.05, around[..., 3 : 3 + axes] + 0.05
    shared = np.minimum(high, outer_high) - np.maximum(low, outer_low)
    return (shared.clip(min=0) / (high - low)).prod(axis=1)


def _walls_at(room: Inventory, query: int) -> np.ndarray:
    """Return whether it touches a wall across X, and whether one across Y."""
    own, bounds = room.queries.boxes[query], room.queries.room
    touches = np.minimum(own[:2] - bounds[:2], bounds[3:5] - own[3:5]) < _AT_A_WALL
    for wall in room.queries.boxes[room.walls]:
        extent = wall[3:5] - wall[:2]
        if extent.min() < _AT_A_WALL < extent.max() / 2:
            apart = np.maximum(wall[:2] - own[3:5], own[:2] - wall[3:5])
            touches[extent.argmin()] |= apart.max() < _AT_A_WALL / 2
    return touches


def _in_the_middle(room: Inventory, query: int) -> bool:
    own, bounds = room.queries.boxes[query], room.queries.room
    share = ((own[:2] + own[3:5]) / 2 - bounds[:2]) / (bounds[3:5] - bounds[:2])
    return bool((abs(share - 0.5) < 0.2).all())
