"""What a person asks about the room, as the language model has read it."""

from dataclasses import dataclass
from enum import IntEnum, auto

from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.plan import Reference

MAX_CHARACTERS = 1000


class Intent(IntEnum):
    """The order is that of the trained head's logits."""

    OTHER = 0  # chatter, or what a scan cannot tell: "is the oven hot?"
    FIND = auto()  # "which chair is nearest the door?"
    ALL = auto()  # "show me the chairs"
    LIST = auto()  # "what is in this room?"
    COUNT = auto()
    EXISTS = auto()
    WHERE = auto()
    SIDE = auto()  # "on which side of the bed is the lamp?"
    WHAT = auto()  # stands in some relation to the subject: "what is on the desk?"
    KIND = auto()  # "what sort of chair is that?"
    COLOUR = auto()
    MATERIAL = auto()
    SHAPE = auto()
    SIZE = auto()
    DISTANCE = auto()
    DESCRIBE = auto()
    ROOM = auto()  # "what room is this?"
    GOAL = auto()  # "get the kitchen ready for dinner"
    TASK = auto()  # names its own chores
    AGAIN = auto()  # the last question, of something else: "and the sofa?"


OF_MANY = (Intent.ALL, Intent.COUNT, Intent.EXISTS)
OF_THE_ROOM = (Intent.LIST, Intent.ROOM, Intent.GOAL, Intent.TASK, Intent.OTHER)


@dataclass(frozen=True)
class Question:
    text: str
    intent: Intent
    subject: Reference | None = None
    other: Reference | None = None  # the far end of a distance, of a side or of "between"
    asked: RelationKind = RelationKind.NONE  # in which the answer to WHAT stands to the subject
    goal: str = ""  # a key of goals.yaml, if the intent is GOAL and the goal is a known one


def phrases_of(*references: Reference | None) -> list[str]:
    """Return the phrase of every object that they name, landmarks included."""
    phrases = []
    for reference in filter(None, references):
        phrases.append(reference.phrase)
        phrases += (mark for relation in reference.relations for mark in relation.landmarks)
    return phrases
