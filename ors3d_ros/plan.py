"""What the agent hands out: targets, subtasks, plans, replies and moves. msg/ mirrors these."""

import colorsys
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ors3d_ros.scheduling import Step

Pose = tuple[float, float, float, float]  # x, y, z and yaw, in the scene's frame
SPEAKER = "me"  # the phrase for the person who asked
EXCEPT = "except"  # the kind of relation whose landmarks a subtask for `all` leaves out


@dataclass(frozen=True)
class Relation:
    """Where an object is, as in "by the window" or "the largest"."""

    kind: str  # one of the constants in Relation.msg
    landmarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reference:
    """The words that point out an object."""

    phrase: str  # its name and its looks: "the red chair"
    relations: tuple[Relation, ...] = ()
    wording: str = ""  # if more was said, all of it: "the red chair by the window"

    @property
    def text(self) -> str:
        return self.wording or self.phrase


class RunnerUp(NamedTuple):
    """Another object that a target's words may mean."""

    score: float
    box: tuple[float, ...]


@dataclass(frozen=True)
class Target:
    """An object in the scene. If it is not `found`, the rest is only the best guess."""

    phrase: str
    found: bool
    score: float
    box: tuple[float, ...]  # xmin, ymin, zmin, xmax, ymax, zmax
    ambiguous: bool = False
    mask: np.ndarray = field(  # (N, 3) float32, the object's points
        default_factory=lambda: np.empty((0, 3), np.float32), compare=False, repr=False
    )
    runners_up: tuple[RunnerUp, ...] = ()  # the next best, in order
    taught: bool = False  # a person pointed at it or named it, and the model has no say
    stand: Pose | None = None  # of the robot's base, if one was taught
    small: bool = False  # it is of a kind that a hand takes, and so may be anywhere
    area: bool = False  # it is a room or a spot, and no object. A room's mask is its floor
    close: bool = False  # the mask is from a close view, and the scene may not show it yet

    @property
    def centre(self) -> np.ndarray:
        return np.reshape(self.box, (2, 3)).mean(axis=0)

    def is_rivalled(self, score: float) -> bool:
        """Return whether another object fits as well, or has this score for the name."""
        return self.ambiguous or (self.found and any(own.score >= score for own in self.runners_up))

    def to_json(self) -> dict[str, Any]:
        return {
            "found": self.found,
            "ambiguous": self.ambiguous,
            "phrase": self.phrase,
            **_guess_json(self.score, self.box),
            "runners_up": [_guess_json(*guess) for guess in self.runners_up],
        }


@dataclass(frozen=True)
class Candidate:
    """An object that some words may mean, or a place to look for it, as a person is shown it."""

    target: Target
    words: str  # "the white cup on the desk in the office"
    photo: bytes = field(default=b"", repr=False)  # JPEG


def own_color(number: int) -> tuple[float, ...]:
    """Return RGB from 0 to 1. Hues step by the golden angle, so that near numbers differ."""
    return colorsys.hsv_to_rgb((0.08 + 0.382 * (number - 1)) % 1, 0.8, 0.95)


def _guess_json(score: float, box: tuple[float, ...]) -> dict[str, Any]:
    return {"score": round(score, 3), "box": [round(bound, 3) for bound in box]}


@dataclass(frozen=True)
class Mention:
    """An object that a reply speaks of."""

    id: int  # by which a later question can point at it; 0 for the floor
    label: str  # its class
    target: Target

    def to_json(self) -> dict[str, Any]:
        return {**self.target.to_json(), "id": self.id, "label": self.label}


@dataclass(frozen=True)
class Instance:
    """An object or a room of the scene."""

    id: int  # as in Mention; 0 for a room
    label: str
    score: float
    box: tuple[float, ...]
    point: tuple[float, ...]  # on it
    part_of: int = 0  # the id of the object that it is built into or lies in
    last_seen: float | None = None  # seconds since 1970


@dataclass(frozen=True)
class Contents:
    objects: tuple[Instance, ...]
    rooms: tuple[Instance, ...]


@dataclass(frozen=True)
class Subtask:
    """One chore, in the user's words. Times are in seconds."""

    id: int
    text: str
    duration: float
    parallel: bool = False
    estimated: bool = False
    hazard: bool = False
    after: tuple[int, ...] = ()
    max_late: float | None = None  # None: as configured; infinite: any time after it is due
    action: str = ""  # the text as a command: "wiping the table" gives "wipe the table"
    target: Target | None = None
    destination: Target | None = None
    # The language model's own, each from "I will": one, or the start's and the recheck's.
    sentences: tuple[str, ...] = ()
    confirmed: bool = False  # a person has seen it, with its duration, and said yes
    target_reference: Reference | None = None  # the words by which the target is found
    destination_reference: Reference | None = None
    verb: str = "other"  # one of the constants in Subtask.msg
    all: bool = False  # every object that fits the target's words
    among: str = ""  # for one of those objects, the words for them all
    not_before: float = 0.0  # its first step begins no sooner, from the plan's start
    deadline: float | None = None  # it is finished no later
    announcement: str = ""  # a reminder's words: they are said, and nothing else is done

    @property
    def target_phrase(self) -> str:
        return self.target_reference.text if self.target_reference else ""

    @property
    def destination_phrase(self) -> str:
        return self.destination_reference.text if self.destination_reference else ""

    def later(self, seconds: float) -> "Subtask":
        """Return the subtask with its time window moved by so many seconds."""
        return replace(
            self,
            not_before=max(0.0, self.not_before + seconds) if self.not_before else 0.0,
            deadline=None if self.deadline is None else self.deadline + seconds,
        )

    def with_object(self, role: str, target: Target) -> "Subtask":
        """Return the subtask with this as its "target" or its "destination"."""
        return (
            replace(self, target=target) if role == "target" else replace(self, destination=target)
        )

    def words_for(self, role: str) -> str:
        """Return all the words for its "target" or its "destination", relations included."""
        found: Target | None = getattr(self, role)
        return getattr(self, f"{role}_phrase") or (found.phrase if found else "")

    def names_for(self, role: str) -> list[str]:
        """Return what that object is called: all its words, and its name if that alone finds it."""
        reference: Reference | None = getattr(self, f"{role}_reference")
        alone = [reference.phrase] if reference and not reference.relations else []
        return [self.words_for(role), *alone]

    @property
    def objects(self) -> list[Target]:
        return [target for target in (self.target, self.destination) if target]

    @property
    def is_carry(self) -> bool:
        """Whether it is two goals: a pick, and then a place or a hand-over."""
        return self.verb == "carry" and bool(self.target and self.destination)

    @property
    def color(self) -> tuple[float, ...]:
        """Its colour, which is the same in every picture."""
        return own_color(self.id)

    @property
    def missing(self) -> str:
        """A clause that says which of its objects were not found, or nothing."""
        lost = [f'"{target.phrase}"' for target in self.objects if not target.found]
        return f"{' and '.join(lost)} {'were' if lost[1:] else 'was'} not found" if lost else ""

    @property
    def risky(self) -> bool:
        """Whether it times heat or water by a guess that nobody has confirmed."""
        return self.hazard and self.estimated and not self.confirmed and self.verb != "switch_off"

    @property
    def obstacle(self) -> str:
        """Why the robot must not be sent to do it unless a person steps in, or nothing."""
        if self.risky and not self.missing:
            return "it would leave heat or water on for a guessed time, which must be confirmed"
        return self.missing

    def to_json(self) -> dict[str, Any]:
        plain = (
            *("id", "text", "verb", "target_phrase", "destination_phrase", "all", "duration"),
            *("estimated", "parallel", "hazard", "not_before", "deadline"),
        )
        return {
            **{name: getattr(self, name) for name in plain},
            "after": list(self.after),
            "target": self.target and self.target.to_json(),
            **({"destination": self.destination.to_json()} if self.destination else {}),
            **({"announcement": self.announcement} if self.announcement else {}),
        }


@dataclass(frozen=True)
class Instruction:
    """Words about the work in hand, which make no new chore."""

    kind: str  # more_time, skip, instead, finished, time_left, status or question
    phrase: str = ""  # the work that is meant, if it is named; for a question, all of it
    seconds: float = 0.0  # for more_time


@dataclass(frozen=True)
class Request:
    """All that was read from what a person said."""

    subtasks: tuple[Subtask, ...] = ()
    unread: tuple[str, ...] = ()  # words that should have changed the plan, and did not
    instructions: tuple[Instruction, ...] = ()


@dataclass(frozen=True)
class Plan:
    """Subtasks, and the quickest order of their steps. Times are seconds after it was made."""

    subtasks: tuple[Subtask, ...]
    steps: tuple[Step, ...]
    total: float
    sequential: float  # the time with no overlap at all
    optimal: bool
    lower_bound: float
    travel: str = "none"  # where travel times came from: none, map, floor or straight
    message: str = ""  # what the user should know about it
    unread: tuple[str, ...] = ()  # as in Request
    doubts: dict[int, tuple[str, ...]] = field(default_factory=dict)  # clauses, by subtask

    def subtask(self, subtask_id: int) -> Subtask:
        return next(subtask for subtask in self.subtasks if subtask.id == subtask_id)

    def step_numbers(self, subtask_id: int) -> str:
        """Return the numbers of a subtask's steps, counted from 1: "1, 4"."""
        numbered = enumerate(self.steps, 1)
        return ", ".join(str(number) for number, step in numbered if step.subtask == subtask_id)

    def to_json(self) -> dict[str, Any]:
        plain = ("message", "optimal", "total", "lower_bound", "sequential", "travel")
        return {
            **{name: getattr(self, name) for name in plain},
            "unread": list(self.unread),
            "subtasks": [subtask.to_json() for subtask in self.subtasks],
            "steps": [step.to_json() for step in self.steps],
        }


@dataclass(frozen=True)
class Reply:
    """What the agent says to a question about the room."""

    answer: str  # the word or phrase alone
    sentence: str
    mentions: tuple[Mention, ...] = ()
    task: str = ""  # chores that it proposes, in words that can be sent as a task
    plan: Plan | None = None  # their schedule, which is not in force

    def to_json(self) -> dict[str, Any]:
        return {
            "answer": self.answer,
            "sentence": self.sentence,
            "targets": [mention.to_json() for mention in self.mentions],
            **({"task": self.task, "plan": self.plan.to_json()} if self.plan else {}),
        }


@dataclass(frozen=True)
class Move:
    """One box's pick and place."""

    pick: Target
    place: Target  # the surface that it goes on
    pose: tuple[float, ...]  # x, y and z of the middle of its underside there, and its length's yaw

    @property
    def text(self) -> str:
        return f"move {self.pick.phrase} onto {self.place.phrase}"


@dataclass(frozen=True)
class Progress:
    """How far boxes are from being as a goal asks."""

    move: Move | None  # the next, or None when the goal is met
    remaining: int  # boxes that are still to be moved
    rules: str  # the goal as it was understood
    boxes: tuple[Target, ...] = ()  # each that lies on top

    def to_json(self) -> dict[str, Any]:
        move = self.move
        return {
            "done": move is None,
            "pick": move and move.pick.to_json(),
            "place": move and move.place.to_json(),
            "place_pose": move and [round(value, 3) for value in move.pose],
            "remaining": self.remaining,
            "rules": self.rules,
            "boxes": [box.to_json() for box in self.boxes],
        }
