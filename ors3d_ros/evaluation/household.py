"""A seeded household in which things go wrong, around the executor's real machine and journal.

The household keeps its own account of what is on and what moves, and judges the machine by that.
"""

import heapq
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.spatial import distance_matrix

from ors3d_ros.execution.commands import Cancel, Command, Drive, Ending, Look, Perform
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.journal import Journal
from ors3d_ros.execution.machine import Machine
from ors3d_ros.execution.work import Job, Result, Work
from ors3d_ros.plan import Subtask, Target
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.surroundings import Approach, RobotConfig, Surroundings
from ors3d_ros.scene.space.floor import Floor
from ors3d_ros.scheduling import StepKind

_FLAT = (12.0, 8.0)  # metres
_LONGEST = 48 * 3600.0  # seconds, after which a run counts as endless
_TICK = 0.05  # seconds by which the machine is late in noticing a time
_ROBOT, _SCHEDULE = RobotConfig(), ScheduleConfig(effort=0.05)
_CONFIG = ExecutorConfig(step_mode="action", navigate=True)


@dataclass
class Outcome:
    total: float = 0.0
    lateness: list[float] = field(default_factory=list)  # of each appliance's first recheck
    subtasks: int = 0
    done: int = 0
    crashes: int = 0
    interruptions: int = 0
    faults: set[str] = field(default_factory=set)


class _OpenFloor(Surroundings):
    def approaches(self, target: Target) -> list[Approach]:
        x, y = target.box[:2]
        return [
            Approach(x - math.cos(it) / 2, y - math.sin(it) / 2, 0, it, True) for it in (0, 2, 4)
        ]

    def reaches(self, target: Target) -> bool:
        return self.robot is not None and math.dist(self.robot, target.box[:2]) <= _ROBOT.reach

    def travel_times(self, places: np.ndarray) -> tuple[np.ndarray, str]:
        return np.round(distance_matrix(places, places) / _ROBOT.speed, 1), "straight"


@dataclass
class _Errand:
    command: Drive | Perform
    began: float
    takes: float
    cancelled: bool = False


class Household:
    def __init__(self, seed: int, journal: Path, kind: type[Machine] = Machine) -> None:
        self._seed, self._file, self._kind = seed, journal, kind
        self._machine = kind(_CONFIG, _SCHEDULE, self, Work())
        self._now, self._alive, self._outcome = 0.0, True, Outcome()
        self._events: list[tuple[float, int, Callable[[], object]]] = []
        self._count, self._to_come, self._person_called = 0, 0, False
        self._robot, self._arm_out = np.zeros(2), False
        self._errand: _Errand | None = None
        self._endings: dict[str, Ending] = {}
        self._draws: dict[str, int] = {}
        # By each subtask's text, since ids begin again with each run.
        self._on: set[str] = set()
        self._due: dict[str, float] = {}
        self._may_start: set[str] = set()
        self._left: dict[str, float] = {}
        self._moved: set[str] = set()

    def surroundings(self) -> Surroundings:
        return _OpenFloor(_ROBOT, Floor.unknown(), self._robot)

    def has_changed(self, subtask: Subtask) -> bool:
        return subtask.text in self._moved

    def run(self) -> Outcome:
        dice, outcome = self._dice("day"), self._outcome

        def give(task: list[Subtask], replacing: bool) -> None:
            proposal = self._machine.propose(task, self._now, replacing=replacing)
            self._machine.adopt(proposal, self._now, confirmed=True)

        first, second = self._task("a", dice.randint(4, 7)), self._task("b", dice.randint(1, 3))
        self._mishap(0, partial(give, first, False))
        mishaps: tuple[tuple[float, Callable[[], object]], ...] = (
            (0.3, partial(give, second, dice.random() < 0.2)),
            (0.1, lambda: self._machine.work.cancel()),
            (0.1, self._hold),
            *[(0.2, self._crash)] * 2,
        )
        for share, mishap in mishaps:
            at, happens = dice.uniform(0, 2400), dice.random() < share
            if happens:
                self._mishap(at, mishap)
        seen: dict[str, Job] = {}  # a new task may close a run's jobs and drop them in one event
        while self._to_come or not (self._alive and self._machine.work.finished):
            self._step()
            jobs = list(self._machine.work.jobs.values())
            seen |= {job.subtask.text: job for job in jobs}
            if self._on - {job.subtask.text for job in jobs if job.on}:
                outcome.faults.add("lost recheck")
            if self._now > _LONGEST:
                outcome.faults.add("endless")
                break
        results = [job.result for job in seen.values()]
        if self._on or None in results:
            outcome.faults.add("lost recheck" if self._on else "no result")
        outcome.subtasks = len(results)
        outcome.done = sum(result is Result.DONE for result in results)
        return outcome

    def _step(self) -> None:
        """Moves on to the next event, or to the next time that the machine watches."""
        machine, work, before = self._machine, self._machine.work, self._now
        watched = [*work.timers.values(), before + 120]
        if goal := work.goal:
            watched += [goal.timeout, goal.not_before, machine.gives_way_at(goal)]
        soon = [it + _TICK for it in watched if it >= before] + [before + _TICK] * work.stale
        self._now = min([*soon, *(event[0] for event in self._events[:1])])
        if not work.finished:  # time with nothing to do is nobody's fault
            self._outcome.total += self._now - before
        if self._events and self._events[0][0] <= self._now:
            heapq.heappop(self._events)[2]()
        if not self._alive:
            return
        machine, work = self._machine, self._machine.work
        if work.goal and (ending := self._endings.pop(work.goal.errand, None)):
            machine.ended(work.goal.errand, ending, self._now)
        commands = machine.advance(self._now)
        if commands and self._dice("crash before sending").random() < 0.003:
            self._crash()
            return
        for command in commands:
            self._obey(command)
        asks = any(job.result is None and job.subtask.missing for job in work.jobs.values())
        if (work.alarms or work.paused or asks) and not self._person_called:
            self._person_called = True
            self._after(self._dice("person").uniform(10, 120), self._person)

    def _obey(self, command: Command) -> None:
        faults, errand = self._outcome.faults, self._errand
        if isinstance(command, Drive | Perform):
            if errand:
                faults.add("two steps at once")
            if self._arm_out or self._machine.work.halted:
                faults.add("moved when it must not")
        if isinstance(command, Drive):
            self._drive(command)
        elif isinstance(command, Perform):
            self._perform(command)
        elif isinstance(command, Look):
            self._moved.discard(command.subtask.text)
            found = replace(command.subtask, target=self._target(self._dice("look")))
            self._after(2, lambda: self._machine.looked(command.errand, found))
        elif isinstance(command, Cancel) and errand and errand.command.errand == command.errand:
            dice = self._dice("let go")
            ending = Ending(False, let_go=command.drive or dice.random() > 0.03)
            self._outcome.interruptions += not (command.drive or errand.cancelled)
            errand.cancelled = True
            self._after(
                1 if command.drive else dice.uniform(2, 10), partial(self._end, errand, ending)
            )
        elif isinstance(command, Cancel):
            self._endings.setdefault(command.errand, Ending(False, "unknown goal", let_go=False))
            self._after(0, lambda: None)

    def _drive(self, drive: Drive) -> None:
        dice = self._dice(f"drive {drive.to.x:.1f}")
        far = math.dist(self._robot, (drive.to.x, drive.to.y))
        takes, luck = 1 + far / _ROBOT.speed * dice.lognormvariate(0, 0.2), dice.random()
        errand = self._errand = _Errand(drive, self._now, takes)
        if luck < 0.01:
            self._after(0, partial(self._end, errand, Ending(False, rejected=True)))
        elif luck < 0.07:  # part of the way, and in one case of three it claims to have arrived
            self._after(takes * dice.random(), partial(self._end, errand, Ending(luck > 0.05)))
        elif luck < 0.99:  # or else it never answers
            self._after(takes, partial(self._end, errand, Ending(True)))

    def _perform(self, perform: Perform) -> None:
        text, kind, outcome = perform.subtask.text, perform.step.kind, self._outcome
        dice, target = self._dice(f"{kind.value} {text}"), perform.subtask.target
        if target and not self.surroundings().reaches(target):
            outcome.faults.add("skill out of reach")
        takes = self._left[text] if kind is StepKind.DO else 10 * dice.lognormvariate(0, 0.25)
        errand = self._errand = _Errand(perform, self._now, takes)
        if kind is StepKind.START:
            if text not in self._may_start:
                outcome.faults.add("start repeated unasked")
            self._may_start.discard(text)
            self._on.add(text)
        elif kind is StepKind.RECHECK and text in self._due:
            outcome.lateness.append(self._now - self._due.pop(text))
        if (luck := dice.random()) < 0.05:
            ending = Ending(False, let_go=dice.random() > 0.1)
            self._after(takes * dice.random(), partial(self._end, errand, ending))
        elif luck < 0.995:  # or else it never answers
            self._after(takes, partial(self._end, errand, Ending(True)))

    def _end(self, errand: _Errand, ending: Ending) -> None:
        if self._errand is not errand:
            return
        command, spent = errand.command, self._now - errand.began
        self._errand, self._endings[command.errand] = None, ending
        if isinstance(command, Drive):
            way = np.array([command.to.x, command.to.y]) - self._robot
            self._robot = self._robot + min(1, spent / errand.takes) * way
            return
        text, self._arm_out = command.subtask.text, not ending.let_go
        self._left[text] = max(1, self._left[text] - spent)
        if ending.succeeded and command.step.kind is StepKind.START:
            self._due[text] = self._now + command.subtask.duration
        elif ending.succeeded:
            self._on.discard(text)

    def _person(self) -> None:
        """Comes when called, and does what the executor asks."""
        self._person_called = False
        machine, work, dice = self._machine, self._machine.work, self._dice("answer")
        if not self._alive:
            return
        for key, job in list(work.jobs.items()):
            if job.result is None and job.subtask.missing:
                if dice.random() < 0.3:
                    work.skip(key)
                else:
                    pointed = replace(job.subtask, target=self._target(dice, lost=0))
                    work.retarget(partial(_in_place_of, pointed))
            elif job.given_up:
                self._on.discard(job.subtask.text)
            elif job.doubt and job.due and not (job.restart or job.result) and dice.random() < 0.5:
                self._may_start.add(work.retry(key).subtask.text)
        if work.alarms and not (work.goal and work.goal.unheeded):
            self._arm_out &= not work.stuck
            machine.acknowledge(self._now)
        work.paused = False

    def _hold(self) -> None:
        self._machine.work.held = True
        lasts = self._dice("hold").uniform(10, 120)
        self._mishap(lasts, lambda: setattr(self._machine.work, "held", False))

    def _crash(self) -> None:
        """Only what is in the journal comes back."""
        journal = Journal(self._file)
        journal.entry.work = self._machine.work
        journal.write()
        journal.close()
        self._alive, then = False, self._now
        self._outcome.crashes += 1

        def come_back() -> None:
            journal = Journal(self._file)
            journal.close()
            self._machine = self._kind(_CONFIG, _SCHEDULE, self, journal.entry.work)
            self._machine.recover(then, self._now)
            self._alive = True

        self._after(self._dice("downtime").uniform(3, 60), come_back)

    def _mishap(self, delay: float, event: Callable[[], object]) -> None:
        """An event that waits for the executor to be up."""

        def happen() -> None:
            self._to_come -= 1
            if self._alive:
                event()
            else:
                self._mishap(5, event)

        self._to_come += 1
        self._after(delay, happen)

    def _after(self, delay: float, event: Callable[[], object]) -> None:
        self._count += 1
        heapq.heappush(self._events, (self._now + delay, self._count, event))

    def _task(self, name: str, size: int) -> list[Subtask]:
        dice, subtasks = self._dice(name), []
        appliances = dice.sample(range(1, size + 1), dice.randint(size > 3, min(3, size)))
        for key in range(1, size + 1):
            text, parallel = f"{name}{key}", key in appliances
            duration = 60.0 * (dice.randint(10, 45) if parallel else dice.randint(2, 15))
            after = (dice.randrange(1, key),) if key > 1 and dice.random() < 0.2 else ()
            target = self._target(dice)
            subtasks.append(Subtask(key, text, duration, parallel, after=after, target=target))
            self._left[text] = duration * dice.lognormvariate(0, 0.25) * (1 + (dice.random() < 0.1))
            self._may_start.add(text)
            self._moved |= {text} if dice.random() < 0.03 else set()
        return subtasks

    def _target(self, dice: random.Random, lost: float = 0.03) -> Target:
        x, y = (dice.uniform(0, side) for side in _FLAT)
        return Target(f"the thing at {x}", dice.random() >= lost, 1, (x, y, 0, x + 0.1, y + 0.1, 1))

    def _dice(self, purpose: str) -> random.Random:
        """The nth draw for a purpose is the same for any executor, so that they can be compared."""
        self._draws[purpose] = self._draws.get(purpose, 0) + 1
        return random.Random(f"{self._seed} {purpose} {self._draws[purpose]}")


def _in_place_of(new: Subtask, old: Subtask) -> Subtask:
    return new if new.id == old.id else old
