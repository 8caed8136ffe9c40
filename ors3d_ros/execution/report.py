"""Where the work stands, in words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from ors3d_ros.execution.replanning import waits
from ors3d_ros.execution.work import Job, Result, Work
from ors3d_ros.sentences import spell_duration


def state(work: Work) -> str:
    """One of TaskStatus's."""
    if work.held or work.paused:
        return "held" if work.held else "paused"
    return "idle" if work.finished else "working" if work.goal else "waiting"


def standing(work: Work, jobs: Iterable[Job] | None = None) -> Iterator[tuple[Job, str, str]]:
    """Each job with its state, as in SubtaskStatus, and the reason for that."""
    waiting, current = waits(work), work.goal and work.goal.step.subtask
    for job in work.jobs.values() if jobs is None else jobs:
        if job.over and job.result:
            yield job, job.result.value, job.reason
        elif job.subtask.id in waiting:
            yield job, "waiting", waiting[job.subtask.id]
        else:
            passive = "running" if job.on else "pending"
            yield job, "active" if job.subtask.id == current else passive, job.doubt


def silence(work: Work, now: float, grace: float) -> Iterator[str]:
    """A start that is never reported has no timer, and may need its recheck all the same."""
    for job in work.jobs.values():
        if work.goal and job.starting and now > work.goal.end + job.subtask.duration + grace:
            yield f"The start of {job.name}, was never reported, and it may be on."


def concerns(work: Work, now: float) -> Iterator[str]:
    """What is amiss, and is no alarm."""
    goal = work.goal
    if work.paused or work.held:
        yield f"The executor is {state(work)}."
    if goal and goal.approach and not goal.approach.in_reach:
        yield "The target is out of reach of all free floor."
    for job in work.jobs.values():
        if now > job.deadline and job.missed_after == math.inf:
            yield f"The recheck of {job.name}, is still to be done."
        elif job.over and job.result is Result.FAILED:
            yield f"Not done: {job.name}: {job.reason}."


def requests(work: Work) -> Iterator[str]:
    """What people are asked to do."""
    if work.stuck:
        yield "See that the arm is clear, and then acknowledge."
    for job in work.jobs.values():
        subtask, name = job.subtask, job.name[0].upper() + job.name[1:]
        if job.given_up:
            yield f"{name}, may still be on. See to it and acknowledge, or have me retry."
        elif job.on:
            if job.doubt and not job.restart and job.result is None:
                yield f"{name}, may not have started: {job.doubt}. I will recheck it, or can retry."
        elif job.result is None and subtask.missing:
            yield f"{name}, waits: {subtask.missing}. Point it out, mark it done, or skip it."
        elif job.result is None and subtask.risky:
            guess = spell_duration(subtask.duration)
            yield f"{name}, uses heat or water, and {guess} is my guess. Confirm or discard it."


def results(work: Work) -> str:
    """Of a run that has ended."""
    counts = Counter(job.result.value for job in work.jobs.values() if job.result)
    undone = [
        f"Not done: {job.name}: {job.reason}."
        for job in work.jobs.values()
        if job.result is not Result.DONE and job.reason
    ]
    tally = ", ".join(f"{count} {result}" for result, count in counts.items())
    return " ".join([f"The work has ended: {tally}.", *undone])
