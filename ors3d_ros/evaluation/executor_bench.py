"""The executor in simulated households, beside one that does not plan again."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from tqdm import tqdm

from ors3d_ros.evaluation.household import Household
from ors3d_ros.execution.behaviours.chores import Chores
from ors3d_ros.execution.goal import Goal, Phase
from ors3d_ros.execution.goal_keeper import GoalKeeper
from ors3d_ros.execution.job import Result
from ors3d_ros.execution.mission import Mission
from ors3d_ros.execution.replanning import plan_rest, waits
from ors3d_ros.plan import Plan, Step
from ors3d_ros.scheduling import StepKind

FAULTS = (
    "lost recheck",
    "two goals at once",
    "endless",
    "no result",
    "moved when it must not",
    "skill out of reach",
    "start repeated unasked",
    "box moved twice",
    "begun too early",
    "exception",
)


class NeverInterrupts(GoalKeeper):
    def gives_way_at(self, goal: Goal) -> float:
        return math.inf


class FixedOrder(Chores):
    """Keeps its first order, and puts whatever comes later at the end."""

    def _solve(self, shown: Plan | None) -> Plan:
        work, waiting, now = self._work, waits(self._work), self._context.now

        def needed(step: Step) -> bool:
            job = work.jobs[step.subtask]
            if job.over or step.subtask in waiting:
                return False
            return step.kind is StepKind.RECHECK or (job.due is None and job.result is None)

        steps = [_later(step, work.stamp - now) for step in work.ahead if needed(step)]
        planned = {step.subtask for step in steps}
        jobs = {key: job for key, job in work.jobs.items() if key not in planned}
        plan = plan_rest(replace(work, goal=None, jobs=jobs), self._context.planner(), now)
        last = max([0, *(step.end for step in steps)])
        steps += [_later(step, last) for step in plan.steps if step.subtask not in waiting]
        if (goal := work.goal) and goal.phase is Phase.WORKING:
            current = goal.step.kind, goal.step.subtask
            steps.sort(key=lambda step: (step.kind, step.subtask) != current)
        return replace(plan, steps=tuple(steps))


def _later(step: Step, seconds: float) -> Step:
    return replace(step, begin=step.begin + seconds, end=step.end + seconds)


BASELINE = partial(Mission, goal_keeper=NeverInterrupts, chores=FixedOrder)


def run(runs: int, seed: int) -> list[dict[str, Any]]:
    return [
        {"executor": name, **measure(kind, range(seed, seed + runs))}
        for name, kind in (("ours", Mission), ("fixed order", BASELINE))
    ]


def measure(kind: Callable[..., Mission], seeds: range) -> dict[str, Any]:
    days, robots = [], []
    for seed in tqdm(seeds, "Simulating", leave=False, disable=None):
        with TemporaryDirectory(dir="/dev/shm") as folder:  # in memory, where syncing is free
            household = Household(seed, Path(folder, "journal.sqlite3"), kind)
            days.append(household.run())
            robots.append(household.robot)
    lateness = [late for robot in robots for late in robot.lateness] or [math.nan]
    results = Counter(result for day in days for result in day.results.values())
    events = Counter(event for day in days for event in day.events)
    faults = Counter(fault for robot in robots for fault in robot.faults)
    return {
        "runs": len(days),
        "rechecks": len(lateness),
        **{event: events[event] for event in ("crashes", "looked again", "names taught")},
        "boxes moved": sum(robot.boxes_moved for robot in robots),
        "skills cancelled": sum(robot.interruptions for robot in robots),
        "within 10 s": sum(late <= 10 for late in lateness) / len(lateness),
        "within 60 s": sum(late <= 60 for late in lateness) / len(lateness),
        "mean lateness s": mean(max(late, 0.0) for late in lateness),
        "mean total min": mean(day.total for day in days) / 60,
        "subtasks done": results[Result.DONE] / results.total(),
        **{fault: faults[fault] for fault in FAULTS},
    }
