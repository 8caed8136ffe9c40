"""Chores that serve a goal, on objects that are in the room."""

import re
from functools import cache
from pathlib import Path

import yaml

from ors3d_ros.talk.inventory import Inventory

_SURE = 0.85  # a score
_MOST_CHORES = 6
_OFTEN_MISTAKEN = ("table", "chair")  # one sort of them for another


@cache
def known_goals() -> dict[str, list[str]]:
    return yaml.safe_load(Path(__file__).with_name("goals.yaml").read_text("utf-8"))


def chores_for(goal: str, room: Inventory) -> list[str]:
    """Return at most one chore a class. Nobody named these objects, so each must be sure."""
    words = room.queries.vocabulary
    sure = {room.label(query) for query in room.things if room.scores[query] >= _SURE}
    sure |= {"floor"} if room.queries.is_floor.any() else set()
    chores = []
    for line in known_goals().get(goal, ()):
        before, label, after = re.split("[{}]", line)
        kinds = {words.names[kind] for kind in words.kinds_of(words.names.index(label))}
        if label in sure:
            sure -= kinds
            # Its sort needs no saying if there is no other of its family.
            family = words.family(label)
            alone = sum(words.family(room.label(query)) == family for query in room.listed) == 1
            name = family if alone and family in _OFTEN_MISTAKEN else label
            chores.append(before + name + after)
    return chores[:_MOST_CHORES]
