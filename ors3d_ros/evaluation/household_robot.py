"""The robot of the simulated household. It keeps its own account of what is on and what moves."""

import heapq
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ors3d_ros.execution.commands import NAV2, Cancel, Drive, Ending, Perform
from ors3d_ros.plan import Target
from ors3d_ros.planning.surroundings import RobotConfig
from ors3d_ros.scheduling import StepKind

ROBOT = RobotConfig()


class Fate:
    """The time, what is to happen next, and the dice."""

    def __init__(self, seed: int) -> None:
        self.now, self._seed = 0.0, seed
        self._events: list[tuple[float, int, Callable[[], object]]] = []
        self._count, self._draws = itertools.count(), Counter[str]()

    def after(self, delay: float, event: Callable[[], object]) -> None:
        heapq.heappush(self._events, (self.now + delay, next(self._count), event))

    def go_on(self, until: float) -> Callable[[], object]:
        """Move on to the next event and return it, or to `until` if that comes first."""
        if self._events and self._events[0][0] <= until:
            self.now, _, event = heapq.heappop(self._events)
            return event
        self.now = until
        return lambda: None

    def dice(self, purpose: str) -> random.Random:
        """The nth draw for a purpose is the same for any executor, so that they can be compared."""
        self._draws[purpose] += 1
        return random.Random(f"{self._seed} {purpose} {self._draws[purpose]}")


@dataclass
class _Underway:
    command: Drive | Perform
    began: float
    takes: float
    cancelled: bool = False


class FlawedRobot:
    """Subtasks go by their text, since ids begin again with each run."""

    def __init__(self, fate: Fate) -> None:
        self._fate = fate
        self._out: _Underway | None = None
        self._due: dict[str, float] = {}
        self._left: dict[str, float] = {}
        self._not_before: dict[str, float] = {}
        self._may_start: set[str] = set()
        self._arm_out = False
        self.place = np.zeros(2)
        self.on: set[str] = set()
        self.boxes_moved = 0
        self.endings: dict[str, Ending] = {}  # kept, as an action server keeps its results
        self.lateness: list[float] = []  # of each appliance's first recheck
        self.interruptions = 0
        self.faults: set[str] = set()

    def allow_start(self, text: str) -> None:
        self._may_start.add(text)

    def hold_back(self, text: str, seconds: float) -> None:
        self._not_before[text] = self._fate.now + seconds

    def clear_arm(self) -> None:
        self._arm_out = False

    def reaches(self, target: Target) -> bool:
        return math.dist(self.place.tolist(), target.box[:2]) <= ROBOT.reach

    def obey(self, command: Drive | Perform | Cancel, *, may_move: bool) -> None:
        if isinstance(command, Cancel):
            self._cancel(command)
            return
        if self._out:
            self.faults.add("two goals at once")
        if self._arm_out or not may_move:
            self.faults.add("moved when it must not")
        if isinstance(command, Drive):
            self._drive(command)
        else:
            self._perform(command)

    def _cancel(self, cancel: Cancel) -> None:
        out, dice = self._out, self._fate.dice("let go")
        if not (out and out.command.errand == cancel.errand):
            self.endings.setdefault(cancel.errand, Ending(False, "unknown goal", let_go=False))
            self._fate.after(0, lambda: None)
        elif cancel.server == NAV2:
            self._end_after(1, Ending(False))
        elif not out.cancelled:
            out.cancelled, self.interruptions = True, self.interruptions + 1
            self._end_after(dice.uniform(2, 10), Ending(False, let_go=dice.random() > 0.03))

    def _drive(self, drive: Drive) -> None:
        dice = self._fate.dice(f"drive {drive.to.x:.1f}")
        far = math.dist(self.place.tolist(), (drive.to.x, drive.to.y))
        takes, luck = 1 + far / ROBOT.speed * dice.lognormvariate(0, 0.2), dice.random()
        self._out = _Underway(drive, self._fate.now, takes)
        if luck < 0.01:
            self._end_after(0, Ending(False, not_ready=True))
        elif luck < 0.07:  # part of the way, and in one case of three it claims to have arrived
            self._end_after(takes * dice.random(), Ending(luck > 0.05))
        elif luck < 0.99:  # or else it never answers
            self._end_after(takes, Ending(True))

    def _perform(self, perform: Perform) -> None:
        subtask, kind, text = perform.subtask, perform.step.kind, perform.subtask.text
        dice, now = self._fate.dice(f"{kind.value} {text}"), self._fate.now
        takes = 10 * dice.lognormvariate(0, 0.25)
        if perform.place_pose:
            if subtask.target and round(subtask.target.centre[0]) != self.boxes_moved:
                self.faults.add("box moved twice")
        elif subtask.target and not self.reaches(subtask.target):
            self.faults.add("skill out of reach")
        elif kind is StepKind.DO:
            slowness = dice.lognormvariate(0, 0.25) * (2 if dice.random() < 0.1 else 1)
            takes = self._left.setdefault(text, subtask.duration * slowness)
        if now < self._not_before.get(text, 0) - 1e-3:
            self.faults.add("begun too early")
        if kind is StepKind.START:
            if text not in self._may_start:
                self.faults.add("start repeated unasked")
            self._may_start.discard(text)
            self.on.add(text)
        elif kind is StepKind.RECHECK and text in self._due:
            self.lateness.append(now - self._due.pop(text))
        self._out = _Underway(perform, now, takes)
        if (luck := dice.random()) < 0.05:
            self._end_after(takes * dice.random(), Ending(False, let_go=dice.random() > 0.1))
        elif luck < 0.995:  # or else it never answers
            self._end_after(takes, Ending(True))

    def _end_after(self, delay: float, ending: Ending) -> None:
        self._fate.after(delay, partial(self._end, self._out, ending))

    def _end(self, out: _Underway | None, ending: Ending) -> None:
        if not out or self._out is not out:
            return
        command, spent = out.command, self._fate.now - out.began
        self._out, self.endings[command.errand] = None, ending
        if isinstance(command, Drive):
            way = np.array([command.to.x, command.to.y]) - self.place
            self.place = self.place + min(1, spent / out.takes) * way
            return
        text, self._arm_out = command.subtask.text, not ending.let_go
        if not ending.succeeded:
            if text in self._left:
                self._left[text] = max(1, self._left[text] - spent)
        elif command.place_pose:
            self.boxes_moved += 1
        elif command.step.kind is StepKind.START:
            self._due[text] = self._fate.now + command.subtask.duration
        else:
            self.on.discard(text)
