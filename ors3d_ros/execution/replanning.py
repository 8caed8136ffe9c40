"""What is left of the work, posed from the present."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.execution.work import NO_PLAN, Goal, Phase, Work
from ors3d_ros.plan import Plan, Step
from ors3d_ros.planning.planner import Planner, shared_objects
from ors3d_ros.scheduling import Progress, StepKind
from ors3d_ros.scheduling.problem import MAX_SECONDS

ON_TIME = 1.0  # seconds off the plan that are not worth a new one


def waits(work: Work, *, hopeful: bool = False) -> dict[int, str]:
    """Return why each job that cannot be planned waits. If `hopeful`, people will answer."""
    jobs = {key: job for key, job in work.jobs.items() if not job.over}
    reasons = {key: "its recheck has failed" for key, job in jobs.items() if job.given_up}
    idle = {key: job.subtask for key, job in jobs.items() if not job.on}
    if reasons:
        objects = shared_objects([job.subtask for job in jobs.values()])
        taken = {objects[key]: key for key in reasons if key in objects}
        for key in idle.keys() & objects.keys():
            if objects[key] in taken:
                reasons[key] = f"it needs the same object as subtask {taken[objects[key]]}"
    for key, job in jobs.items():
        if job.on and job.astray:
            reasons[key] = "the map has changed since it was started"
    if not hopeful:
        reasons |= {key: subtask.obstacle for key, subtask in idle.items() if subtask.obstacle}
    causes = [*reasons, *(key for key, job in jobs.items() if job.doubt or job.result)]
    for cause in causes:
        for key, subtask in idle.items():
            if cause in subtask.after and key not in reasons:
                reasons[key] = f"it comes after subtask {cause}"
                causes.append(key)
    return reasons


def plan_rest(
    work: Work,
    planner: Planner,
    now: float,
    order: Sequence[Step] = (),
    *,
    keep: bool = False,
    hopeful: bool = False,
) -> Plan:
    """Return a plan whose clock reads zero at `now`. A step that is under way stays first."""
    waiting = waits(work, hopeful=hopeful)
    jobs = {key: job for key, job in work.jobs.items() if not job.over and key not in waiting}
    posed = [
        replace(
            job.subtask,
            duration=job.left,
            after=tuple(other for other in job.subtask.after if other in jobs and not job.on),
        )
        for job in jobs.values()
    ]
    running = {key: max(due - now, -MAX_SECONDS) for key, due in work.timers.items() if key in jobs}
    goal, first = work.goal, []
    if goal and (job := jobs.get(key := goal.step.subtask)) and job.starting:
        running[key] = min(goal.end - now, 0) + job.subtask.duration
    progress = Progress(running=running)
    if goal and goal.phase is Phase.WORKING and not goal.stop and key in jobs:
        left = min(max(0.0, goal.end - now), MAX_SECONDS)
        first = [replace(goal.step, begin=0.0, end=left)]
        running.pop(key, None)
        if goal.step.kind is StepKind.START:
            running[key] = left + jobs[key].subtask.duration
        finished = frozenset({key} - running.keys())
        progress = Progress(now=left, place=key, finished=finished, running=running)
    plan = NO_PLAN
    if posed:
        plan = planner.plan(posed, progress, order=order, keep=keep, past=work.past + len(first))
    unfinished = tuple(job.subtask for job in work.jobs.values() if not job.over)
    return replace(plan, subtasks=unfinished, steps=(*first, *plan.steps))


def urgent_rechecks(work: Work) -> list[Step]:
    """Return the planned rechecks of what is running, if they can be late."""
    return [
        step
        for step in work.ahead
        if step.kind is StepKind.RECHECK
        and work.jobs[step.subtask].recheck_by < math.inf
        and not work.jobs[step.subtask].restart
    ]


def time_goal(work: Work, goal: Goal, planner: Planner, now: float) -> None:
    """Set when the robot must leave the goal and, unless it is at work, when it may begin."""
    job = work.jobs[goal.step.subtask]
    rechecks = [] if goal.step.kind is StepKind.RECHECK else urgent_rechecks(work)
    others = [work.jobs[step.subtask] for step in rechecks]
    travel, _ = planner.travel([stop.subtask for stop in (job, *others)])
    goal.leave_by = math.inf
    for place, other in reversed(list(enumerate(others, 2))):
        latest = min(other.recheck_by, goal.leave_by - planner.config.recheck_cost)
        goal.leave_by = max(latest, other.due or 0) - (travel[place - 1][place] if travel else 0)
    if goal.phase is Phase.WORKING:
        return
    arrival, planned = now + (travel[0][1] if travel else 0), work.stamp + goal.step.begin
    if goal.step.kind is StepKind.RECHECK:
        goal.not_before = job.due or 0
    else:  # a start is put off if the robot could not otherwise be back on time
        put_off = goal.step.kind is StepKind.START and planned > arrival + ON_TIME
        goal.not_before = planned if put_off else 0
    goal.begin = max(arrival, goal.not_before)
