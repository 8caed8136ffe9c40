"""The executor in simulated households, beside one that does not plan again."""

import math
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from tqdm import tqdm

from ors3d_ros.evaluation.household import Household
from ors3d_ros.execution.machine import Machine
from ors3d_ros.execution.replanning import plan_rest, waits
from ors3d_ros.execution.work import Goal, Phase
from ors3d_ros.plan import Plan, Step
from ors3d_ros.scheduling import StepKind

FAULTS = (
    "lost recheck",
    "two steps at once",
    "endless",
    "no result",
    "moved when it must not",
    "skill out of reach",
    "start repeated unasked",
)


class FixedOrder(Machine):
    """Keeps its first order, interrupts nothing, and puts whatever comes later at the end."""

    def gives_way_at(self, goal: Goal) -> float:
        return math.inf

    def _solve(self, now: float, shown: Plan | None) -> Plan:
        work, waiting = self.work, waits(self.work)

        def needed(step: Step) -> bool:
            job = work.jobs[step.subtask]
            if job.over or step.subtask in waiting:
                return False
            return step.kind is StepKind.RECHECK or (job.due is None and job.result is None)

        slip = work.stamp - now
        steps = [replace(it, begin=it.begin + slip, end=it.end + slip) for it in work.ahead]
        steps = [step for step in steps if needed(step)]
        planned = {step.subtask for step in steps}
        rest = replace(work, goal=None)
        rest.jobs = {key: job for key, job in work.jobs.items() if key not in planned}
        plan = plan_rest(rest, self._planner(), now)
        last = max([0, *(step.end for step in steps)])
        steps += [
            replace(it, begin=it.begin + last, end=it.end + last)
            for it in plan.steps
            if it.subtask not in waiting
        ]
        if (goal := work.goal) and goal.phase is Phase.WORKING:
            steps.sort(key=lambda it: (it.kind, it.subtask) != (goal.step.kind, goal.step.subtask))
        return replace(plan, steps=tuple(steps))


def run(runs: int, seed: int) -> list[dict[str, Any]]:
    return [
        {"executor": name, **measure(kind, range(seed, seed + runs))}
        for name, kind in (("ours", Machine), ("fixed order", FixedOrder))
    ]


def measure(kind: type[Machine], seeds: range) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        outcomes = [
            Household(seed, Path(folder, "journal.sqlite3"), kind).run()
            for seed in tqdm(seeds, "Simulating", leave=False, disable=None)
        ]
    lateness = [late for outcome in outcomes for late in outcome.lateness] or [math.nan]
    faults = Counter(fault for outcome in outcomes for fault in outcome.faults)
    return {
        "runs": len(outcomes),
        "rechecks": sum(len(it.lateness) for it in outcomes),
        "crashes": sum(it.crashes for it in outcomes),
        "skills cancelled": sum(it.interruptions for it in outcomes),
        "within 10 s": mean(float(late <= 10) for late in lateness),
        "within 60 s": mean(float(late <= 60) for late in lateness),
        "mean lateness s": mean(max(late, 0.0) for late in lateness),
        "mean total min": mean(it.total for it in outcomes) / 60,
        "subtasks done": sum(it.done for it in outcomes) / sum(it.subtasks for it in outcomes),
        **{fault: faults[fault] for fault in FAULTS},
    }
