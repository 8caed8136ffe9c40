"""A seeded household in which things go wrong, around the real mission and its real journal."""

import math
import random
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from datetime import timezone
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial import distance_matrix

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.household_robot import ROBOT, Fate, FlawedRobot
from ors3d_ros.execution import commands
from ors3d_ros.execution.behaviours.tasks import Submission
from ors3d_ros.execution.clock import Clocks
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.job import Result
from ors3d_ros.execution.journal import Journal
from ors3d_ros.execution.mission import Mission
from ors3d_ros.plan import Move, Request, Subtask, Target
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.site import SeenRoom, Site
from ors3d_ros.planning.surroundings import Approach, Surroundings
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.space.floor import Floor

_FLAT = (12.0, 8.0)  # metres
_LONGEST = 48 * 3600.0  # seconds, after which a run counts as endless
_TICK = 0.05  # seconds by which the mission is late in noticing a time
_CRASH = 0.002  # the chance of a crash just before a command goes out, and just after
_CONFIG = ExecutorConfig(step_mode="action", navigate=True, close_look=False)
_SCHEDULE = ScheduleConfig(effort=0.05)
_NO_FLOOR = Floor.unknown()


@dataclass
class Day:
    """What came of one run."""

    total: float = 0.0
    results: dict[str, Result | None] = field(default_factory=dict)  # by each subtask's text
    events: list[str] = field(default_factory=list)


class _OpenFloor(Surroundings):
    def approaches(self, target: Target) -> list[Approach]:
        x, y = target.box[:2]
        yaws = (0, 2, 4)
        return [
            Approach(x - math.cos(yaw) / 2, y - math.sin(yaw) / 2, 0, yaw, True) for yaw in yaws
        ]

    def reaches(self, target: Target) -> bool:
        return self.robot is not None and math.dist(self.robot, target.box[:2]) <= ROBOT.reach

    def travel_times(self, places: np.ndarray) -> tuple[np.ndarray, str]:
        return np.round(distance_matrix(places, places) / ROBOT.speed, 1), "straight"


class _Flat(Site):
    def has_moved(self, target: Target | None) -> bool:
        return target is not None and target.found and target.score == 0

    @cached_property
    def surroundings(self) -> Surroundings:
        return _OpenFloor(ROBOT, _NO_FLOOR, np.array(self.base)[:2])


class Household:
    def __init__(self, seed: int, file: Path, kind: Callable[..., Mission] = Mission) -> None:
        self._fate, self._file, self._kind, self.day = Fate(seed), file, kind, Day()
        self.robot = FlawedRobot(self._fate)
        self._names: tuple[Name, ...] = ()
        self._boxes, self._to_come = 0, 0
        self._held = self._confirmed = self._person_called = False
        self._requests: list[tuple[Future, Callable[[], object]]] = []  # and how to ask again
        self._boot()

    def run(self) -> Day:
        dice = self._fate.dice("day")
        first, second = self._task("a", dice.randint(4, 7)), self._task("b", dice.randint(1, 3))
        mishaps: list[tuple[float, float, Callable[[], object]]] = [
            (0.1, 0, self._rearrange),
            (1.0, 2, partial(self._give, first, False)),
            (0.3, 2400, partial(self._give, second, dice.random() < 0.2)),
            (0.1, 2400, lambda: self._mission.cancel()),
            (0.1, 2400, self._hold),
            (0.3, 2400, self._crash),
        ]
        for share, within, mishap in mishaps:
            at, happens = dice.uniform(0, within), dice.random() < share
            if happens:
                self._schedule(at, mishap)
        while self._to_come or self._requests or not self._at_rest():
            self._turn()
            if self._fate.now > _LONGEST:
                self.robot.faults.add("endless")
                break
        if self.robot.on or None in self.day.results.values():
            self.robot.faults.add("lost recheck" if self.robot.on else "no result")
        self._journal.close()
        return self.day

    def _at_rest(self) -> bool:
        return self._alive and self._mission.work.finished and not self._mission.work.proposal

    def _turn(self) -> None:
        """Move on to the next event, or to the next time that the mission watches."""
        before = self._fate.now
        watched = min(self._mission.wake_at, before + 120) + _TICK if self._alive else math.inf
        event = self._fate.go_on(watched)
        if not self._mission.work.finished:  # time with nothing to do is nobody's fault
            self.day.total += self._fate.now - before
        if self._alive:
            self._observe()
        event()
        if not self._alive:
            return
        mission, work = self._mission, self._mission.work
        mission.hold(self._held)
        if ending := self.robot.endings.get(work.errand):
            mission.goals.ended(work.errand, ending)
        for command in mission.advance():
            if self._crashes():
                return
            self._obey(command)
            if self._crashes():
                return
        self._take_stock()

    def _crashes(self) -> bool:
        if self._fate.dice("crash").random() < _CRASH:
            self._crash()
        return not self._alive

    def _observe(self) -> None:
        lids = [
            (box, 5.0 if box < self.robot.boxes_moved else 0.0, 1) for box in range(self._boxes)
        ]
        x, y = self.robot.place
        room, base = SeenRoom(ROBOT, np.reshape(lids, (-1, 3))), (x, y, 0.0, 0.0)
        servers, time = frozenset({commands.NAV2, commands.SKILLS}), round(self._fate.now * 1e9)
        site = _Flat(room, base=base, names=self._names, servers=servers)
        self._mission.observe(Clocks("one boot", time, time), site)

    def _take_stock(self) -> None:
        work = self._mission.work
        self.day.results |= {job.subtask.text: job.result for job in work.jobs.values()}
        if self.robot.on - {job.subtask.text for job in work.jobs.values() if job.on}:
            self.robot.faults.add("lost recheck")
        if any("after a fault" in alarm for alarm in work.alarms):
            self.robot.faults.add("exception")
        for request in [request for request in self._requests if request[0].done()]:
            self._requests.remove(request)
            if isinstance(error := request[0].exception(), Refusal):
                self._schedule(60, request[1])
            elif error:
                raise error
        asks = any(job.result is None and job.subtask.missing for job in work.jobs.values())
        unconfirmed = work.proposal or (work.boxes and work.boxes.needs_a_yes)
        if (work.alarms or work.paused or asks or unconfirmed) and not self._person_called:
            self._person_called = True
            self._schedule(self._fate.dice("person").uniform(10, 120), self._person)

    def _obey(self, command: commands.Command) -> None:
        if isinstance(command, commands.Query):
            mission = self._mission
            self._fate.after(1, partial(mission.answer, command, self._answer(command)))
        elif not isinstance(command, commands.Announce):
            self.robot.obey(command, may_move=self._confirmed and not self._held)

    def _answer(self, query: commands.Query) -> Any:
        match query:
            case commands.Solve(solve):
                return solve()
            case commands.Read(_, [Subtask(id=0) as sought]):
                self.day.events.append("looked again")
                target = self._target(self._fate.dice("look"), sought.text)
                return Request((replace(sought, target=target),))
            case commands.Read(_, subtasks):
                for subtask in subtasks:
                    self.robot.hold_back(subtask.text, subtask.not_before)
                return Request(tuple(subtasks))
            case commands.Seek():
                return []
            case commands.FindAt((x, y, _), phrase):
                return Target(phrase, True, 1, (x, y, 0, x + 0.1, y + 0.1, 1))
            case commands.Remember(name):
                self.day.events.append("names taught")
                self._names += (name,)
            case commands.ChooseMove():
                x, left = self.robot.boxes_moved, self._boxes - self.robot.boxes_moved
                lid = np.array([[x, 0, 1]], np.float32)
                box = Target("the box", True, 1, (x - 0.2, -0.2, 0, x + 0.2, 0.2, 1), mask=lid)
                return commands.MoveChoice(Move(box, box, (x, 5, 0, 0)) if left else None, left, "")
        return None

    def _give(self, task: tuple[Subtask, ...], replacing: bool) -> None:
        asked = self._mission.start(
            self._mission.tasks.submit(Submission("", task, replace=replacing))
        )
        self._requests.append((asked, partial(self._give, task, replacing)))

    def _rearrange(self) -> None:
        dice = self._fate.dice("boxes")
        self._boxes = dice.randint(2, 5)
        self._mission.start(self._mission.boxes.begin("stack the boxes"))
        for mishap in (self._hold, self._crash):
            self._schedule(dice.uniform(30, 150), mishap)

    def _person(self) -> None:
        """Come when called, and do what the executor asks."""
        self._person_called = False
        mission, work, dice = self._mission, self._mission.work, self._fate.dice("answer")
        for job in list(work.jobs.values()):
            if job.result is None and job.subtask.missing and dice.random() < 0.3:
                mission.skip(job.id)
            elif job.result is None and job.subtask.missing:
                point = self._target(dice, "").box[:3]
                mission.start(mission.teaching.set_target(job.id, point))
            elif job.given_up:
                self.robot.on.discard(job.subtask.text)
            elif job.doubt and job.due and not (job.restart or job.result) and dice.random() < 0.5:
                self.robot.allow_start(work.retry(job.id).subtask.text)
        if work.alarms and not (work.goal and work.goal.unheeded):
            if work.stuck:
                self.robot.clear_arm()
            mission.acknowledge()
        if mission.status().awaits_confirmation:
            self._confirm()
        mission.start(mission.resume())

    def _confirm(self) -> None:
        """A new task may close a run's jobs and drop them in one event, so they are held here."""
        jobs, self._confirmed = list(self._mission.work.jobs.values()), True
        self._mission.tasks.confirm()
        self.day.results |= {job.subtask.text: job.result for job in jobs}

    def _hold(self) -> None:
        self._held = True
        self._schedule(self._fate.dice("hold").uniform(10, 120), self._release)

    def _release(self) -> None:
        self._held = False

    def _crash(self) -> None:
        """Drop the mission as it is. Only what it had written to the journal comes back."""
        self._journal.close()
        self._mission.context.procedures.abandon()
        self._alive = False
        self.day.events.append("crashes")
        for _, ask_again in self._requests:
            self._schedule(5, ask_again)
        self._requests = []
        self._fate.after(self._fate.dice("downtime").uniform(3, 60), self._boot)

    def _boot(self) -> None:
        self._journal, self._alive = Journal(self._file), True
        self._mission: Mission = self._kind(_CONFIG, _SCHEDULE, self._journal, timezone.utc)
        self._observe()

    def _schedule(self, delay: float, event: Callable[[], object]) -> None:
        """Have an event happen after the delay, or once the executor is up again."""

        def happen() -> None:
            self._to_come -= 1
            if self._alive:
                event()
            else:
                self._schedule(5, event)

        self._to_come += 1
        self._fate.after(delay, happen)

    def _task(self, name: str, size: int) -> tuple[Subtask, ...]:
        dice, subtasks = self._fate.dice(name), []
        appliances = dice.sample(range(1, size + 1), dice.randint(size // 4, min(3, size)))
        for key in range(1, size + 1):
            text, parallel = f"{name}{key}", key in appliances
            duration = 60.0 * (dice.randint(10, 45) if parallel else dice.randint(2, 15))
            after = (dice.randrange(1, key),) if key > 1 and dice.random() < 0.2 else ()
            target = self._target(dice, f"thing {text}")
            subtask = Subtask(key, text, duration, parallel, after=after, target=target)
            not_before = dice.uniform(0, 1200) if dice.random() < 0.05 else 0.0
            subtasks.append(replace(subtask, not_before=not_before))
            self.robot.allow_start(text)
        return tuple(subtasks)

    def _target(self, dice: random.Random, phrase: str) -> Target:
        """Of every hundred, three are not found, and three score 0: they will have moved."""
        x, y = (dice.uniform(0, side) for side in _FLAT)
        found, score = dice.random() >= 0.03, 0 if dice.random() < 0.03 else 1
        return Target(phrase, found, score, (x, y, 0, x + 0.1, y + 0.1, 1))
