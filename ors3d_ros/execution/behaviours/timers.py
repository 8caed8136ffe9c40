"""Says when a recheck, a reminder, a start or a deadline is due, and when it has been missed."""

import math

from ors3d_ros.execution.context import Context
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.sentences import spell_duration

_GRACE = 5.0  # seconds of lateness that are not worth a word


def watch_timers(context: Context) -> None:
    for job in context.work.jobs.values():
        if job.due is not None:
            _watch_recheck(context, job, job.due)
        elif job.result is None and context.now >= job.subtask.not_before:
            _watch_start(context, job)
        deadline = job.subtask.deadline
        if job.result is None and deadline is not None and context.now > deadline + _GRACE:
            if not job.past_deadline:
                context.alarm(f"The deadline of {job.name}, has passed, and it is not finished.")
            job.past_deadline = True


def _watch_recheck(context: Context, job: Job, due: float) -> None:
    config, now = context.config, context.now
    if now >= due and job.calls < 2:
        job.calls = 2
        context.announce(f"Recheck {job.name}, now.", urgent=True)
    elif now >= due - config.recheck_notice and job.calls < 1:
        job.calls = 1
        context.announce(f"Recheck {job.name}, in {spell_duration(due - now)}.", urgent=True)
    # A halted robot is not on its way, so there is nothing to wait for.
    grace = 0 if context.work.halted else context.schedule.recheck_cost + config.recheck_grace
    if now > job.missed_after + grace:
        job.missed_after = math.inf
        context.alarm(f"The recheck of {job.name}, is overdue.")


def _watch_start(context: Context, job: Job) -> None:
    """A reminder needs no robot, so it is given during a pause too."""
    work, subtask = context.work, job.subtask
    before = [work.jobs[other] for other in subtask.after if other in work.jobs]
    if subtask.announcement and all(other.result is Result.DONE for other in before):
        late = context.now - subtask.not_before if subtask.not_before and not before else 0
        heading = f"Reminder, {spell_duration(late)} late" if late > _GRACE else "Reminder"
        context.announce(text := f"{heading}: {subtask.announcement}", urgent=True)
        job.close(Result.DONE, text)
        work.stale = True
    elif subtask.not_before and not job.calls:
        job.calls = 1
        if work.halted:
            context.announce(f"It is time for {job.name}, but I am not free to move.", urgent=True)
