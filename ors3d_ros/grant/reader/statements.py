"""What a parser says of a request: its statements, and the part that each segment plays in them."""

from dataclasses import dataclass
from enum import IntEnum, auto

VERBS = (
    *("other", "go", "find", "pick", "carry", "open", "close"),
    *("switch_on", "switch_off", "run", "load", "unload", "clean"),
)

Extent = tuple[int, int]  # the characters [start, end) of a text


class Slot(IntEnum):
    """What a segment does in its statement. ACTION to SOURCE make up a subtask's own text."""

    FILLER = 0  # numbering, courtesies, asides, "and", "for" beside a duration
    ACTION = auto()  # the verb
    DETAIL = auto()  # the rest of what to do: "down", "with a damp cloth", "in" before a place
    TARGET = auto()  # what is worked on, with its looks and its place: "the red cup by the sink"
    DESTINATION = auto()
    SOURCE = auto()  # where the target is to be had: "take the milk out of [the fridge]"
    EXCEPTION = auto()  # "everything but [the stove]"
    DURATION = auto()  # number and unit alone
    TOTAL = auto()  # several targets share the duration: "ten minutes [in all]"
    START = auto()  # "[at 6 pm]", "[in 20 minutes]", "[not before noon]"
    DEADLINE = auto()  # "[by half past five]", "[within the hour]"
    UNTIL = auto()  # when a run or a repeat ends: "[until 8]", "every minute for [an hour]"
    INTERVAL = auto()  # "[every 5 minutes]", "[daily]"
    COUNT = auto()  # "[twice]"
    AFTER_PREVIOUS = auto()  # "[after that] mop"
    BEFORE_PREVIOUS = auto()  # "mop [only after] you sweep"
    AFTER_NEXT = auto()  # "[before] you mop, sweep"
    BEFORE_NEXT = auto()  # "[after] sweeping, mop"
    AFTER_NAMED = auto()  # "once [the dishwasher] is done"
    BEFORE_NAMED = auto()  # "ahead of step [3]"
    FIRST = auto()
    LAST = auto()
    NO_RUSH = auto()  # the recheck may come any time after it is due
    LATENESS = auto()  # "within [2 minutes] of finishing"
    CONDITION = auto()  # what the robot cannot judge: "[if the bin is full]"
    WHICH = auto()  # the work that a correction or an instruction is about
    MESSAGE = auto()  # a reminder's words
    SIGNAL = auto()  # the words that mark any act but a chore: "no wait", "how long is left"

    @property
    def is_own(self) -> bool:
        return Slot.ACTION <= self <= Slot.SOURCE


THINGS = (Slot.TARGET, Slot.DESTINATION, Slot.SOURCE)
NAMES = (Slot.TARGET, Slot.DESTINATION, Slot.EXCEPTION)
TIMES = (Slot.DURATION, Slot.START, Slot.DEADLINE, Slot.UNTIL, Slot.INTERVAL, Slot.COUNT)


class Act(IntEnum):
    """What a statement does."""

    CHORE = 0
    SAME = auto()  # a chore that leans on the verb before it: "and the desk for 3 minutes"
    CORRECT = auto()
    FORBID = auto()
    SKIP = auto()
    MORE_TIME = auto()
    FINISHED = auto()
    TIME_LEFT = auto()
    STATUS = auto()
    QUESTION = auto()  # about the room
    REMIND = auto()
    WAIT = auto()


@dataclass(frozen=True)
class Segment:
    slot: Slot
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Statement:
    """One chore, correction or instruction. The gaps between its segments are filler."""

    segments: tuple[Segment, ...]
    act: Act = Act.CHORE
    verb: str = "other"
    hazard: bool = False
    follows: bool = False  # it is the next stage of the job before it, though no word says so
    # What its target and its destination stand for, if they are pronouns or left unsaid.
    target_antecedent: Extent | None = None
    destination_antecedent: Extent | None = None

    parallel: bool | None = None  # if its type has been judged already
    shared: tuple[Segment, ...] = ()  # times that were said elsewhere, for it and for others

    @property
    def start(self) -> int:
        return self.segments[0].start

    @property
    def end(self) -> int:
        return self.segments[-1].end

    def of(self, *slots: Slot) -> list[Segment]:
        return [segment for segment in self.segments if segment.slot in slots]

    def said(self, slot: Slot) -> str:
        return " ".join(segment.text for segment in self.of(slot))


@dataclass(frozen=True)
class Rival:
    """The statements that a text would have if some of its words were read in another way."""

    extent: Extent
    statements: tuple[Statement, ...]


@dataclass(frozen=True)
class Parse:
    """A text and its statements, in order. Chatter has none."""

    text: str
    statements: tuple[Statement, ...]
    doubted: tuple[Extent, ...] = ()  # words that the parser is unsure of, or could not place
    rivals: tuple[Rival, ...] = ()  # less likely readings that are still probable
