"""A subtask, and how far it has come. The journal holds these classes field by field."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum

from ors3d_ros.errors import ErrorCode
from ors3d_ros.plan import Move, Subtask, Target
from ors3d_ros.planning.anchor import Anchor
from ors3d_ros.planning.surroundings import Approach


class Result(str, Enum):
    DONE = "done"
    FAILED = "failed"
    SKIPPED = "skipped"
    CANCELLED = "cancelled"


@dataclass
class Boxes:
    """How far a rearrangement has come."""

    goal: str
    confirmed: bool
    move: Move | None  # the one in hand
    remaining: int  # boxes that are still to be moved, that one included
    unchecked: bool = False  # the move has been made, and the scene has yet to show it
    moves: int = 0
    # Picks and places that are not offered again. None stands for any.
    out_of_reach: list[tuple[Target | None, Target | None]] = field(default_factory=list)
    error: ErrorCode = ErrorCode.INFEASIBLE  # if it fails


@dataclass(eq=False)
class Job:
    """Its times, and its subtask's time window, are seconds on the work's clock."""

    subtask: Subtask
    left: float  # of hands-on work
    late: float  # by which its recheck may follow `due`
    starting: bool = False  # its start step is out
    due: float | None = None  # from the end of its start until its recheck
    missed_after: float = math.inf  # `recheck_by`, until the alarm has been raised
    calls: int = 0  # its recheck is announced twice
    doubt: str = ""  # why it may not have started
    restart: bool = False  # a person has asked for the start again
    given_up: bool = False  # its recheck has failed too often, and is left to a person
    failures: int = 0
    resumed: bool = False
    stand: Approach | None = None  # where the robot last stood for it
    result: Result | None = None
    reason: str = ""
    inherited: bool = False  # it was skipped because of what it comes after
    boxes: Boxes | None = None  # it is a rearrangement, and no chore
    anchor: Anchor | None = None  # the map of its coordinates; None takes the next one seen
    astray: bool = False  # the scene is of another map
    outlived_a_boot: bool = False  # its times may lack the time for which the power was off
    past_deadline: bool = False  # the alarm has been raised for that

    @property
    def id(self) -> int:
        return self.subtask.id

    @property
    def on(self) -> bool:
        """Whether its appliance may be running."""
        return self.starting or self.due is not None

    @property
    def over(self) -> bool:
        return self.result is not None and not self.on

    @property
    def needs_a_yes(self) -> bool:
        unconfirmed = not self.boxes.confirmed if self.boxes else self.subtask.risky
        return unconfirmed and self.result is None

    @property
    def recheck_by(self) -> float:
        return math.inf if self.due is None else self.due + self.late

    @property
    def name(self) -> str:
        return f'subtask {self.id}, "{self.subtask.text}"'

    def set_timer(self, started: float) -> None:
        self.starting = self.restart = self.given_up = False
        self.due, self.calls, self.failures = started + self.subtask.duration, 0, 0
        self.missed_after, self.outlived_a_boot = self.recheck_by, False

    def shift_timer(self, seconds: float) -> None:
        if self.due is not None:
            self.due, self.calls = self.due + seconds, 0
            self.missed_after = self.recheck_by

    def extend(self, seconds: float, now: float) -> None:
        if self.due is not None:
            self.shift_timer(max(0.0, now - self.due) + seconds)
        self.subtask = replace(self.subtask, duration=self.subtask.duration + seconds)
        self.left += seconds

    def assume_on(self, since: float, doubt: str) -> None:
        """Set the timer after a start that went wrong, which may have switched it on."""
        if self.due is None:
            self.set_timer(since)
        self.starting, self.restart, self.doubt = False, False, doubt

    def close(self, result: Result, reason: str = "") -> None:
        self.starting = self.restart = self.given_up = False
        self.due, self.missed_after, self.result, self.reason = None, math.inf, result, reason
