"""What the behaviours share: the work, the time, the room, and the commands that are to go out."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

import numpy as np

from ors3d_ros.execution.commands import NAV2, SKILLS, Announce, Command
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.job import Job
from ors3d_ros.execution.procedures import Procedures
from ors3d_ros.execution.work import Work
from ors3d_ros.planning.planner import Planner, ScheduleConfig
from ors3d_ros.planning.site import Site


class Moment(NamedTuple):
    now: float  # on the work's clock, which may be simulated
    uptime: float  # in real seconds
    local_time: datetime


class Context:
    site: Site
    moment: Moment

    def __init__(self, config: ExecutorConfig, schedule: ScheduleConfig, work: Work) -> None:
        self.config, self.schedule, self.work = config, schedule, work
        self.procedures = Procedures(self.send)
        self._outbox: list[Command] = []
        self._thoughts: list[Job | None] = []

    def observe(self, site: Site, moment: Moment) -> None:
        self.site, self.moment = site, moment

    @property
    def now(self) -> float:
        return self.moment.now

    def trial(self) -> "Context":
        """Return a context with a copy of the chores, on which a plan can be tried out."""
        work = Work() if self.work.boxes else self.work.copy()
        trial = Context(self.config, self.schedule, work)
        trial.observe(self.site, self.moment)
        return trial

    @contextmanager
    def thinking(self, job: Job | None = None) -> Iterator[None]:
        """Hold back one job's goals, or all, while an answer that bears on them is awaited."""
        self._thoughts.append(job)
        try:
            yield
        finally:
            self._thoughts.remove(job)

    def is_thinking(self, job: Job) -> bool:
        return self.config.may_move and (job in self._thoughts or None in self._thoughts)

    def send(self, command: Command) -> None:
        self._outbox.append(command)

    def take(self, *kinds: type) -> list[Command]:
        """Remove the commands of these kinds from the outbox, and return them."""
        taken = [command for command in self._outbox if isinstance(command, kinds)]
        self._outbox = [command for command in self._outbox if not isinstance(command, kinds)]
        return taken

    def announce(self, text: str, *, urgent: bool = False) -> None:
        self.send(Announce(text, urgent))

    def alarm(self, text: str) -> None:
        if text not in self.work.alarms:
            self.work.alarms.append(text)
            self.announce(text, urgent=True)

    @property
    def absent(self) -> str:
        """The servers that the work needs and that are not there. Nothing is begun meanwhile."""
        needed = {
            NAV2: self.config.navigate and not self.work.boxes,  # for boxes, the skill drives
            SKILLS: self.config.step_mode == "action",
        }
        return " or ".join(
            name for name in needed if needed[name] and name not in self.site.servers
        )

    @property
    def free(self) -> bool:
        """Whether the robot may be given a new goal."""
        return not (self.work.goal or self.work.check or self.work.halted or self.absent)

    def planner(self, effort: float = math.inf) -> Planner:
        around, schedule = self.site.surroundings, self.schedule
        if self.work.place:
            around = replace(around, robot=np.array(self.work.place))
        if effort < schedule.effort:
            schedule = schedule.model_copy(update={"effort": effort})
        return Planner(schedule, around, self.moment.local_time, self.config.searches)
