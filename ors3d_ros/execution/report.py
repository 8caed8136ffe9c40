"""Where the work stands, in words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ors3d_ros.execution.context import Context
from ors3d_ros.execution.replanning import waits
from ors3d_ros.execution.work import Job, Phase, Result, Work
from ors3d_ros.plan import Step, Target
from ors3d_ros.planning.surroundings import Approach
from ors3d_ros.sentences import spell_duration


class JobStatus(NamedTuple):
    """As SubtaskStatus.msg."""

    id: int
    text: str
    state: str
    reason: str


@dataclass(frozen=True)
class Status:
    """As TaskStatus.msg, with the rest of what /diagnostics says."""

    state: str
    step: str
    awaits_confirmation: bool
    subtasks: tuple[JobStatus, ...]
    requests: tuple[str, ...]
    alarms: tuple[str, ...]
    errors: tuple[str, ...]  # the alarms, and what is as bad but ends by itself
    warnings: tuple[str, ...]
    running: int  # timers


class GoalStatus(NamedTuple):
    """As Goal.msg."""

    id: str
    step: Step
    target: Target | None
    approach: Approach | None
    pending: bool
    let_go: bool
    resumed: bool


def current_goal(context: Context) -> GoalStatus | None:
    """Return the step that the robot should do now. A box's move is shown apart."""
    goal = context.work.goal
    if not goal or goal.settled or goal.phase is Phase.LOOKING or context.work.boxes:
        return None
    job, at_work = context.work.jobs[goal.step.subtask], goal.phase is Phase.WORKING
    pending = not at_work or context.now < goal.not_before - 1e-6
    let_go = at_work and goal.stop is not None
    target = job.subtask.target
    return GoalStatus(goal.id, goal.step, target, goal.approach, pending, let_go, job.resumed)


def status(context: Context, jobs: Iterable[Job] | None = None) -> Status:
    work, asked = context.work, list(requests(context.work))
    if context.absent and not work.finished:
        asked.append(f"Start the server of {context.absent}.")
    if work.goal and work.goal.stalled:
        asked.append(f"Get Nav2 going ({work.goal.trouble}).")
    waiting = waits(work)
    return Status(
        state=_state(context),
        step=work.goal.step.text if work.goal else "",
        awaits_confirmation=bool(work.proposal or (work.boxes and work.boxes.needs_a_yes)),
        subtasks=tuple(
            JobStatus(job.id, job.subtask.text, *_standing(work, job, waiting))
            for job in (work.jobs.values() if jobs is None else jobs)
        ),
        requests=tuple(asked),
        alarms=tuple(work.alarms),
        errors=(*work.alarms, *_unreported_starts(context)),
        warnings=(*asked, *_concerns(context)),
        running=len(work.timers),
    )


def _state(context: Context) -> str:
    work = context.work
    if work.held or work.paused:
        return "held" if work.held else "paused"
    if work.finished:
        return "idle"
    if work.goal and work.goal.stalled:
        return "waiting"
    between_moves = work.boxes and not work.boxes.needs_a_yes and context.free
    return "working" if work.goal or between_moves else "waiting"


def _standing(work: Work, job: Job, waiting: dict[int, str]) -> tuple[str, str]:
    """Return the job's state, and the reason for it."""
    if job.over and job.result:
        return job.result.value, job.reason
    if job.boxes:
        return ("waiting", "it must be confirmed") if job.needs_a_yes else ("active", "")
    if job.id in waiting:
        return "waiting", waiting[job.id]
    if work.goal and work.goal.step.subtask == job.id:
        return "active", job.doubt
    return "running" if job.on else "pending", job.doubt


def _unreported_starts(context: Context) -> Iterator[str]:
    """A start that is never reported has no timer, and may need its recheck all the same."""
    goal, grace = context.work.goal, context.config.recheck_grace
    for job in context.work.jobs.values():
        if goal and job.starting and context.now > goal.end + job.subtask.duration + grace:
            yield f"The start of {job.name}, was never reported, and it may be on."


def _concerns(context: Context) -> Iterator[str]:
    """Yield what is amiss, and is no alarm."""
    work, goal = context.work, context.work.goal
    if work.paused or work.held:
        yield f"The executor is {_state(context)}."
    if goal and goal.approach and not goal.approach.in_reach:
        yield "The target is out of reach of all free floor."
    for job in work.jobs.values():
        if context.now > job.recheck_by and job.missed_after == math.inf:
            yield f"The recheck of {job.name}, is still to be done."
        elif job.over and job.result is Result.FAILED:
            yield f"Not done: {job.name}: {job.reason}."


def requests(work: Work) -> Iterator[str]:
    """Yield what people are asked to do."""
    if work.stuck:
        yield "See that the arm is clear, and then acknowledge."
    for job in work.jobs.values():
        subtask, name = job.subtask, job.name[0].upper() + job.name[1:]
        if job.given_up:
            yield f"{name}, may still be on. See to it and acknowledge, or have me retry."
        elif job.on and job.astray:
            where = f"{name}, may be on, and the map has changed, so I do not know where it is."
            yield f"{where} Point it out, bring the old map back, or see to it and mark it done."
        elif job.on:
            if job.doubt and not job.restart and job.result is None:
                yield f"{name}, may not have started: {job.doubt}. I will recheck it, or can retry."
        elif job.result is None and subtask.missing:
            yield f"{name}, waits: {subtask.missing}. Point it out, mark it done, or skip it."
        elif job.needs_a_yes and job.boxes:
            yield "Confirm or discard the moves of the boxes."
        elif job.needs_a_yes:
            guess = spell_duration(subtask.duration)
            yield f"{name}, uses heat or water, and {guess} is my guess. Confirm or discard it."


def next_step(work: Work) -> str:
    """Return the reply to someone who has ended a step."""
    if work.boxes:
        return "I will look at the boxes again."
    if work.goal and not work.goal.settled:
        return work.goal.step.text
    return " ".join(["No step is current.", *requests(work)])


def results(work: Work) -> str:
    """Return the last words of a run that has ended."""
    for job in work.jobs.values():
        if job.boxes:
            return f"Boxes: {job.reason or 'cancelled'}."
    counts = Counter(job.result.value for job in work.jobs.values() if job.result)
    undone = [
        f"Not done: {job.name}: {job.reason}."
        for job in work.jobs.values()
        if job.result is not Result.DONE and job.reason
    ]
    tally = ", ".join(f"{count} {result}" for result, count in counts.items())
    return " ".join([f"The work has ended: {tally}.", *undone])
