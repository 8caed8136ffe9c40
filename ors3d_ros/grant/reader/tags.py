"""What the tagging head says of a text: its clauses, and the role of each word in them."""

from dataclasses import dataclass
from enum import IntEnum, auto

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.plan import Relation


class Role(IntEnum):
    """What a word does in its clause. ACTION to LANDMARK make up a subtask's own text."""

    FILLER = 0  # numbering, politeness, "and", "for" or "takes" beside a duration, asides
    ACTION = auto()  # the verb, with a particle that follows it at once: "wipe down"
    DETAIL = auto()  # the rest of what to do: "with a damp cloth", "in" before a destination
    TARGET = auto()  # the object to go to, with its article and looks: "the small black table"
    DESTINATION = auto()  # where a thing is brought: "put the plates in [the dishwasher]"
    RELATION = auto()  # "next to", "closest to", "in the corner"
    LANDMARK = auto()  # the object or room that a relation names
    DURATION = auto()  # number and unit alone: "20 min", "an hour and a half"
    AFTER_PREVIOUS = auto()  # "[after that] mop"
    BEFORE_PREVIOUS = auto()  # "mop, [but first] sweep"; "mop [only after] you sweep"
    AFTER_NEXT = auto()  # "[before] you mop, sweep"
    BEFORE_NEXT = auto()  # "[after] sweeping, mop"
    AFTER_NAMED = auto()  # the words that name another subtask: "once [the dishwasher] is done"
    BEFORE_NAMED = auto()  # "ahead of step [3]"
    NO_RUSH = auto()  # the recheck may come any time after it is due
    LATENESS = auto()  # number and unit alone: "within [2 minutes] of finishing"
    NEGATION = auto()  # no longer taught, but weights of format 1 have its row


class RelationKind(IntEnum):
    """What a span of RELATION words says of the target."""

    NONE = 0
    NEAR = auto()
    NEAREST = auto()
    FARTHEST = auto()
    ON = auto()
    ABOVE = auto()
    UNDER = auto()
    HOLDING = auto()  # "the table [with] a lamp on it"
    INSIDE = auto()  # a container or a room
    BETWEEN = auto()
    IN_FRONT = auto()
    BEHIND = auto()
    OPPOSITE = auto()
    LEFT = auto()  # of the landmark or, with none, among its kind
    RIGHT = auto()
    MIDDLE = auto()
    CORNER = auto()
    LARGEST = auto()
    SMALLEST = auto()
    HIGHEST = auto()
    LOWEST = auto()

    @classmethod
    def of(cls, relation: Relation) -> "RelationKind":
        if relation.kind.upper() not in cls.__members__:
            raise Refusal(f'"{relation.kind}" is no kind of relation', ErrorCode.INVALID_TASK)
        return cls[relation.kind.upper()]


class Kind(IntEnum):
    """What a clause asks for."""

    HANDS_ON = 0
    PARALLEL = auto()
    DESCRIPTION = auto()  # points out an object and asks for no work


@dataclass(frozen=True)
class Span:
    """Characters [start, end) of a text."""

    start: int
    end: int
    role: Role
    relation: RelationKind = RelationKind.NONE


@dataclass(frozen=True)
class Clause:
    """One subtask or description. It runs from its first span to its last; gaps are filler."""

    spans: tuple[Span, ...]
    kind: Kind
    hazard: bool = False
    typical_duration: float | None = None  # seconds that such work takes, whatever the text says


@dataclass(frozen=True)
class TaggedText:
    """A text and its clauses, in order and apart. Chatter, questions and gibberish have none."""

    text: str
    clauses: tuple[Clause, ...]
