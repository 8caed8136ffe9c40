"""Grounded captions: descriptions in which each phrase is tied to the objects that it names."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from string import Formatter

import numpy as np

from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.sim.colours import colour_name
from ors3d_ros.sim.relations import gap, satisfying
from ors3d_ros.sim.room import Room, RoomObject
from ors3d_ros.sim.tables import choose, table

_WORDING = table("wording")
_NEIGHBOURS, _RADIUS = 15, 2.0  # the neighbourhood of Grounded 3D-LLM's captions
_COLOUR_SHARE = 0.4
_LANDMARK_SIZE = 0.3  # the least, as a share of the target's longest side
_AT_ANY_DISTANCE = (RelationKind.NEAREST, RelationKind.FARTHEST, RelationKind.OPPOSITE)
_NEEDS_A_FRONT = (
    RelationKind.LEFT,
    RelationKind.RIGHT,
    RelationKind.IN_FRONT,
    RelationKind.BEHIND,
    RelationKind.OPPOSITE,
)


@dataclass(frozen=True)
class Phrase:
    """A phrase is the characters [start, end) of a caption, with the objects that they name."""

    start: int
    end: int
    object_ids: tuple[int, ...]


@dataclass(frozen=True)
class Caption:
    text: str  # such as "the brown chair nearest to the door"
    relation: RelationKind
    target: Phrase  # every object that the whole caption fits; most often one
    landmarks: tuple[Phrase, ...]


def captions(
    room: Room, seed: int, *, per_object: int = 3, visible: Collection[int] | None = None
) -> list[Caption]:
    """Return up to `per_object` captions of each object, each with another relation.

    Give the ids that a recording shows as `visible`, and the rest count as not there. A landmark
    is always the only one of its class.
    """
    rng = np.random.default_rng(seed)
    objects = [item for item in room.objects if visible is None or item.id in visible]
    colours = {item.id: colour_name(item.shape) for item in objects}
    census = Counter(item.label for item in objects)
    relations = [RelationKind[name] for name in (*_WORDING["sentences"], *_WORDING["adjectives"])]
    written = []
    for item in objects:
        unique = [other for other in objects if census[other.label] == 1 and other is not item]
        unique.sort(key=lambda other: gap(item, other))
        own: list[Caption] = []
        for index in rng.permutation(len(relations)):
            relation = relations[index]
            colour = colours[item.id] if rng.random() < _COLOUR_SHARE else None
            peers = [
                other
                for other in objects
                if other.label == item.label and colour in (None, colours[other.id])
            ]
            for landmarks in _landmark_choices(relation, item, unique, rng):
                if item in (targets := satisfying(room, relation, peers, *landmarks)):
                    own.append(_write(relation, colour, targets, landmarks, rng))
                    break
            if len(own) >= per_object:
                break
        written += own[:per_object]
    return list(dict.fromkeys(written))


def _landmark_choices(
    relation: RelationKind,
    item: RoomObject,
    nearest_first: list[RoomObject],
    rng: np.random.Generator,
) -> Iterator[tuple[RoomObject, ...]]:
    count = _WORDING["sentences"].get(relation.name, ["{0}"])[0].count("{") - 1
    pool = nearest_first
    if relation != RelationKind.HOLDING:
        # Nobody finds a sofa by the cup beside it.
        least = _LANDMARK_SIZE * item.shape.size.max()
        pool = [other for other in pool if other.shape.size.max() > least]
    if relation not in _AT_ANY_DISTANCE:
        pool = [other for other in pool[:_NEIGHBOURS] if gap(item, other) < _RADIUS]
    if relation in _NEEDS_A_FRONT:
        pool = [other for other in pool if other.label in _WORDING["fronted"]]
    return combinations([pool[index] for index in rng.permutation(len(pool))], count)


def _write(
    relation: RelationKind,
    colour: str | None,
    targets: Sequence[RoomObject],
    landmarks: Sequence[RoomObject],
    rng: np.random.Generator,
) -> Caption:
    adjective = choose(rng, _WORDING["adjectives"].get(relation.name, [""]))
    name = " ".join(word for word in ("the", adjective, colour, targets[0].label) if word)
    mentions = [(name, targets), *((f"the {item.label}", [item]) for item in landmarks)]
    template = choose(rng, _WORDING["sentences"].get(relation.name, ["{0}"]))
    text, phrases = "", []
    for literal, slot, _, _ in Formatter().parse(template):
        text += literal
        if slot is not None:
            words, named = mentions[int(slot)]
            ids = tuple(item.id for item in named)
            phrases.append(Phrase(len(text), len(text) + len(words), ids))
            text += words
    return Caption(text, relation, phrases[0], tuple(phrases[1:]))
