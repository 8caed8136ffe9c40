"""A mission in no room, with a stand-in for everything around it."""

from dataclasses import replace
from datetime import datetime
from inspect import iscoroutine
from zoneinfo import ZoneInfo

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.execution import commands
from ors3d_ros.execution.behaviours.tasks import Submission
from ors3d_ros.execution.clock import Clocks
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.journal import Journal
from ors3d_ros.execution.mission import Mission
from ors3d_ros.plan import Request, Target
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.site import SeenRoom, Site
from ors3d_ros.planning.surroundings import RobotConfig

ZONE = ZoneInfo("Europe/London")
BEGINNING = datetime(2026, 6, 1, 17, 0, tzinfo=ZONE).timestamp() - 100  # a Monday; 100 s is 17:00


def solid(box):
    axes = (np.arange(box[axis], box[axis + 3] + 1e-6, 0.025) for axis in range(3))
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3).astype(np.float32)


def shell(box):
    """What a camera sees of a box: its top and its sides."""
    points = solid(box)
    low, high = points.min(axis=0), points.max(axis=0)
    return points[(points[:, :2] == low[:2]).any(axis=1) | (points == high).any(axis=1)]


def thing(phrase, *box):
    return Target(phrase, True, 0.9, box, mask=solid(box))


def no_camera(query):
    raise Refusal("the camera gives no frames")


class Desk:
    """`answers` has a function for each kind of query. One that it lacks stays in `open`."""

    def __init__(self, file, *subtasks, **config):
        self.file, self.config = file, ExecutorConfig(**{"confirm": False, **config})
        servers = frozenset({commands.NAV2, commands.SKILLS})
        self.site = Site(SeenRoom(RobotConfig()), servers=servers)
        self.now, self.commands, self.open, self.journal = 100, [], [], None
        self.boot, self.booted_at, self.wall_lag = "first", 0, 0
        self.answers = {
            commands.Read: lambda query: Request(tuple(query.subtasks)),
            commands.Solve: lambda query: query.solve(),
            commands.Offer: lambda query: [],
            commands.Places: lambda query: [],
            commands.Look: no_camera,
        }
        self.restart(0)
        self.at(100)
        if subtasks:
            self.give(100, *subtasks)

    def restart(self, now):
        """Drop all that is not in the journal, as a crash does."""
        if self.journal:
            self.journal.close()
        self.journal, self.open = Journal(self.file), []
        schedule = ScheduleConfig(start_cost=10, recheck_cost=10, margin=0)
        self.mission = Mission(self.config, schedule, self.journal, ZONE)
        self.work = self.mission.work
        return self.at(now)

    def see(self, **changes):
        self.site = replace(self.site, **changes)
        return self.at(self.now)

    def tell(self, now, event, *arguments, **options):
        """Return the event's result or, while it waits for an answer, its future."""
        self.observe(now)
        result = event(*arguments, **options)
        if not iscoroutine(result):
            self.at(now)
            return result
        future = self.mission.start(result)
        self.at(now)
        if not future.done():
            self.at(now)
        return future.result() if future.done() else future

    def observe(self, now):
        self.now, wall = now, BEGINNING + now - self.wall_lag
        clocks = Clocks(self.boot, round((now - self.booted_at) * 1e9), round(wall * 1e9))
        self.mission.observe(clocks, self.site)

    def at(self, now):
        """Take turns until no query can be answered, and return the step in hand."""
        while True:
            self.observe(now)
            self.commands += (new := list(self.mission.advance()))
            self.open += [command for command in new if isinstance(command, commands.Query)]
            if not (query := next((q for q in self.open if type(q) in self.answers), None)):
                return self.doing
            self.open.remove(query)
            try:
                self.mission.answer(query, self.answers[type(query)](query))
            except Exception as error:
                self.mission.answer(query, error)

    def wait(self, seconds):
        """Let time pass, with a turn every second."""
        for _ in range(seconds):
            self.at(self.now + 1)

    def submit(self, now, *subtasks, **fields):
        return self.tell(now, self.mission.tasks.submit, Submission(subtasks=subtasks, **fields))

    def give(self, now, *subtasks, replacing=False):
        self.submit(now, *subtasks, replace=replacing)
        return self.doing

    def report(self, now, succeeded=True, goal_id=None):
        self.tell(now, self.mission.goals.report, goal_id, succeeded)
        return self.doing

    def end(self, now, *ending, **fields):
        assert self.work.errand
        self.tell(
            now, self.mission.goals.ended, self.work.errand, commands.Ending(*ending, **fields)
        )
        return self.doing

    def arrive(self, seconds=10):
        """End the drive that is out, at its pose."""
        self.see(base=self.sent(commands.Drive)[-1].to.pose)
        return self.end(self.now + seconds, True)

    def sent(self, kind):
        return [command for command in self.commands if isinstance(command, kind)]

    @property
    def said(self):
        return [announcement.text for announcement in self.sent(commands.Announce)]

    @property
    def doing(self):
        goal = self.work.goal
        return goal and f"{goal.step.kind.value} {goal.step.subtask}"

    @property
    def stage(self):
        goal = self.work.goal
        return goal and f"{goal.stage.value} {self.work.leg(goal).target.phrase}"

    @property
    def status(self):
        return self.mission.status()

    @property
    def states(self):
        return [subtask.state for subtask in self.status.subtasks]
