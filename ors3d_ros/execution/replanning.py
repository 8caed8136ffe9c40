"""What is left of the work, posed from the present."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from ors3d_ros.execution.goal import HAND_STAGES, PUTTING_BACK, Goal, Phase, Stage
from ors3d_ros.execution.job import Job
from ors3d_ros.execution.switching_off import switched_off_by, urgent_switch_offs
from ors3d_ros.execution.work import NO_PLAN, Work
from ors3d_ros.plan import Plan, Step, Subtask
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
        reasons |= {key: why for key in idle if (why := _obstacle(work, jobs[key]))}
    causes = [*reasons, *(key for key, job in jobs.items() if job.doubt or job.result)]
    for cause in causes:
        for key, subtask in idle.items():
            if cause in subtask.after and key not in reasons:
                reasons[key] = f"it comes after subtask {cause}"
                causes.append(key)
    return reasons


def _obstacle(work: Work, job: Job) -> str:
    if job.explores:
        return "it goes on between the other steps"
    if work.check and work.check.job == job.id and (work.check.spot or not job.subtask.is_carry):
        return "I am looking whether it worked"
    return "I have asked which object is meant" if job.held_up else job.subtask.obstacle


def plan_rest(
    work: Work,
    planner: Planner,
    now: float,
    order: Sequence[Step] = (),
    *,
    keep: bool = False,
    new: Collection[int] = (),
    unread: Sequence[str] = (),
) -> Plan:
    """Return a plan whose clock reads zero at `now`. A step that is under way stays first.

    With `new` jobs it is a proposal: people will answer, and those jobs' deadlines must be met.
    """
    waiting = waits(work, hopeful=bool(new))
    jobs = {key: job for key, job in work.jobs.items() if not job.over and key not in waiting}
    first_of_all = [job for job in urgent_switch_offs(work, now) if job.id in jobs]
    for ended in (other for job in first_of_all for other in switched_off_by(job, work)):
        jobs.pop(ended.id, None)
    first_of_all += [job for job in jobs.values() if work.carries(job) and not first_of_all]
    posed = []
    for job in jobs.values():
        after = [other for other in job.subtask.after if other in jobs and not job.on]
        if not (job.on or job in first_of_all or _is_worked_on(work, job)):
            after += [first.id for first in first_of_all if first.id not in after]
        subtask = replace(job.subtask.later(-now), duration=job.left, after=tuple(after))
        posed.append(replace(subtask, target=subtask.destination) if work.carries(job) else subtask)
    running = {key: max(due - now, -MAX_SECONDS) for key, due in work.timers.items() if key in jobs}
    goal, first = work.goal, []
    if goal and (key := goal.step.subtask) in jobs and jobs[key].starting:
        running[key] = min(goal.end - now, 0) + jobs[key].subtask.duration
    progress = Progress(running=running)
    if goal and key in jobs and _is_worked_on(work, jobs[key]):
        left = min(max(0.0, goal.end - now) + goal.rest, MAX_SECONDS)
        first = [replace(goal.step, begin=0.0, end=left)]
        running.pop(key, None)
        if goal.step.kind is StepKind.START:
            running[key] = left + jobs[key].subtask.duration
        finished = frozenset({key} - running.keys())
        progress = Progress(now=left, place=key, finished=finished, running=running)
    plan = NO_PLAN
    if posed:
        past, promised = work.past + len(first), jobs.keys() - new
        plan = planner.plan(
            posed, progress, order=order, keep=keep, past=past, unread=unread, may_be_late=promised
        )
    unfinished = tuple(_seen_from(now, job) for job in work.jobs.values() if not job.over)
    return replace(plan, subtasks=unfinished, steps=(*first, *plan.steps))


def _is_worked_on(work: Work, job: Job) -> bool:
    goal = work.goal
    if not goal or goal.step.subtask != job.id or goal.spot:
        return False
    return goal.phase is Phase.WORKING and not goal.stop


def _seen_from(now: float, job: Job) -> Subtask:
    """A message has no room for a deadline that has passed, so that one is shown as now."""
    subtask = job.subtask.later(-now)
    return replace(subtask, deadline=subtask.deadline and max(0.0, subtask.deadline))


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
    frees_the_hand = goal.stage in (Stage.PLACE, Stage.HAND_OVER) and (work.urgent or goal.spot)
    rechecks = [] if goal.stage is Stage.RECHECK or frees_the_hand else urgent_rechecks(work)
    others = [work.jobs[step.subtask] for step in rechecks]
    travel, _ = planner.travel([work.leg(goal), *(other.subtask for other in others)])
    goal.leave_by = math.inf
    for place, other in reversed(list(enumerate(others, 2))):
        latest = min(other.recheck_by, goal.leave_by - planner.config.recheck_cost)
        goal.leave_by = max(latest, other.due or 0) - (travel[place - 1][place] if travel else 0)
    if others and work.hand and goal.stage not in HAND_STAGES:  # it must be put back on the way
        detour, _ = planner.travel([work.leg(goal), Subtask(0, "", 0, target=work.hand.thing)])
        goal.leave_by -= PUTTING_BACK + (2 * detour[1][2] if detour else 0)
    if goal.phase is Phase.WORKING:
        return
    arrival, planned = now + (travel[0][1] if travel else 0), work.stamp + goal.step.begin
    if goal.step.kind is StepKind.RECHECK:
        goal.not_before = job.due or 0
    elif not goal.spot:  # a start is put off if the robot could not otherwise be back on time
        put_off = goal.step.kind is StepKind.START and planned > arrival + ON_TIME
        goal.not_before = max(planned if put_off else 0, job.subtask.not_before)
    goal.begin = max(arrival, goal.not_before)
