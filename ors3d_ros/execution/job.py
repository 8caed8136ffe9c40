"""A subtask, and how far it has come. The journal holds these classes field by field."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum

from ors3d_ros.errors import ErrorCode
from ors3d_ros.execution.finding import Finding
from ors3d_ros.plan import Move, Reference, Subtask, Target
from ors3d_ros.planning.anchor import Anchor
from ors3d_ros.planning.surroundings import Approach

HOME = "home"  # the role under which exploring keeps its Finding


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
    findings: dict[str, Finding] = field(default_factory=dict)  # by role
    unfound: str = ""  # the role for want of which it failed
    whereabouts: str = ""  # of its target, in words, as a close look had it
    held_up: bool = False  # by a question about one of its objects
    misplaced: int = 0  # times that its thing was not where it had been put
    gathered: int = 0  # things that it has carried, if it is for all that a search finds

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

    @property
    def explores(self) -> bool:
        return self.subtask.verb == "explore"

    @property
    def is_a_find(self) -> bool:
        """Whether it is to say where its target is, and can."""
        return self.subtask.verb == "find" and bool(self.whereabouts)

    @property
    def asking(self) -> bool:
        return any(finding.asking for finding in self.findings.values())

    @property
    def can_be_sought(self) -> bool:
        """Whether an object of it is missing, and there may be somewhere left to look."""
        exhausted = any(finding.exhausted is not None for finding in self.findings.values())
        return bool(self.subtask.missing) and not (exhausted or self.asking)

    def object(self, role: str) -> Target | None:
        return getattr(self.subtask, role, None)

    def reference(self, role: str) -> Reference:
        """Return the words by which its "target" or its "destination" is found."""
        own = getattr(self.subtask, f"{role}_reference")
        return own or Reference(self.subtask.words_for(role))

    def finding(self, role: str) -> Finding:
        return self.findings.setdefault(role, Finding())

    def lose(self, role: str, *, looked_at: bool = False, forget: bool = False) -> Finding:
        """Note that an object is not where it was had. With `forget`, it never was there."""
        finding, old = self.finding(role), self.object(role)
        if old and old.found:
            self.subtask = self.subtask.with_object(
                role, replace(old, found=False, ambiguous=False)
            )
            finding.last_seen = None if looked_at or forget or not old.small else old
            if looked_at:
                finding.looked.append(replace(old, phrase="where I had it", mask=old.mask[:0]))
        return finding

    def give_up_finding(self, role: str, why: str) -> None:
        """Fail, until a person points the object out or asks for another try."""
        self.lose(role, forget=True)  # so that a retry cannot go to the guess
        self.close(Result.FAILED, why)
        self.findings, self.unfound = {}, role

    def seek_another(self) -> None:
        """Go on to the next of all the things, after one has been carried."""
        assert self.subtask.target
        self.finding("target").ruled_out.append(self.subtask.target.box)
        self.lose("target", forget=True)
        self.gathered, self.left, self.failures = self.gathered + 1, self.subtask.duration, 0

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
