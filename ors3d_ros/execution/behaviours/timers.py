"""Announces each recheck ahead of time and when it is due, and raises the alarm if it is missed."""

import math

from ors3d_ros.execution.context import Context
from ors3d_ros.sentences import spell_duration


def watch_timers(context: Context) -> None:
    config, work, now = context.config, context.work, context.now
    # A halted robot is not on its way, so there is nothing to wait for.
    grace = 0 if work.halted else context.schedule.recheck_cost + config.recheck_grace
    for key, due in work.timers.items():
        job = work.jobs[key]
        if now >= due and job.calls < 2:
            job.calls = 2
            context.announce(f"Recheck {job.name}, now.", urgent=True)
        elif now >= due - config.recheck_notice and job.calls < 1:
            job.calls = 1
            context.announce(f"Recheck {job.name}, in {spell_duration(due - now)}.", urgent=True)
        if now > job.missed_after + grace:
            job.missed_after = math.inf
            context.alarm(f"The recheck of {job.name}, is overdue.")
