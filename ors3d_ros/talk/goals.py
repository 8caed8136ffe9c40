"""Chores that serve a goal, on objects that are in the room."""

import json
import re
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict

from ors3d_ros.grant.reader.chat import Chat
from ors3d_ros.talk.inventory import Inventory

_PROMPT = (
    "You plan for a household robot with one arm. The user's message is JSON with a goal and the "
    "objects that the robot can see. List at most six chores that serve the goal, each one short "
    'command on one of those objects, such as "wipe the table". List none if none would help.'
)
_SURE = 0.75  # a score
_MOST_CHORES = 6
_OFTEN_MISTAKEN = ("table", "chair")  # one sort of them for another


@cache
def known_goals() -> dict[str, list[str]]:
    return yaml.safe_load(Path(__file__).with_name("goals.yaml").read_text("utf-8"))


class _Chores(BaseModel):
    model_config = ConfigDict(extra="forbid")
    chores: list[str]


def chores_from(chat: Chat, goal: str, room: Inventory) -> list[str]:
    """Return what a stronger model proposes for any goal. The caller checks them."""
    asked = {"goal": goal, "objects": sorted({room.label(query) for query in room.listed})}
    proposed = chat.ask([{"role": "system", "content": _PROMPT}], json.dumps(asked), _Chores).chores
    return [" ".join(chore.split()).rstrip(".") for chore in proposed if chore.strip()][
        :_MOST_CHORES
    ]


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
