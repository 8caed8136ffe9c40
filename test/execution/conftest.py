import numpy as np
import pytest

from ors3d_ros.execution import report
from ors3d_ros.execution.commands import Ending
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.machine import Machine
from ors3d_ros.execution.work import Work
from ors3d_ros.plan import Target
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.surroundings import RobotConfig, Surroundings
from ors3d_ros.scene.space.floor import Floor


def solid(box):
    axes = (np.arange(box[axis], box[axis + 3] + 1e-6, 0.025) for axis in range(3))
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3).astype(np.float32)


@pytest.fixture
def thing():
    return lambda phrase, *box: Target(phrase, True, 0.9, box, mask=solid(box))


@pytest.fixture
def flat():
    """6 x 4 m, with a wall across it at x = 3 that leaves a door from y = 3 up."""

    def build(*furniture, **known):
        boxes = [(0, 0, 0, 6, 4, 0), (3, 0, 0, 3.1, 3, 2), *furniture]
        floor = Floor.of_scene(np.vstack([*map(solid, boxes)]), np.empty((0, 3)), 0.25, 1.3)
        return Surroundings(RobotConfig(speed=0.5), floor, np.array([1.0, 1.0]), **known)

    return build


class Desk:
    """A machine in no room, and whoever talks to it. Each call is followed by `advance`."""

    def __init__(self, *subtasks, work=None, **config):
        schedule = ScheduleConfig(start_cost=10, recheck_cost=10, margin=0)
        self.work, self.commands = work or Work(), []
        self.machine = Machine(ExecutorConfig(**config), schedule, self, self.work)
        if subtasks:
            self.give(100, *subtasks)

    def surroundings(self):
        return None

    def has_changed(self, subtask):
        return False

    def at(self, now):
        self.commands += self.machine.advance(now)
        return self.doing

    def give(self, now, *subtasks, replacing=False):
        proposal = self.machine.propose(subtasks, now, replacing=replacing)
        self.machine.adopt(proposal, now)
        return self.at(now)

    def report(self, now, succeeded=True, goal_id=None):
        self.machine.report(now, goal_id, succeeded)
        return self.at(now)

    def end(self, now, *ending, **fields):
        self.machine.ended(self.work.goal.errand, Ending(*ending, **fields), now)
        return self.at(now)

    @property
    def doing(self):
        goal = self.work.goal
        return goal and f"{goal.step.kind.value} {goal.step.subtask}"

    @property
    def states(self):
        return [state for _, state, _ in report.standing(self.work)]


@pytest.fixture
def desk():
    return Desk
