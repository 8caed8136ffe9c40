"""Turning a thing off goes before all other work, and ends the timer of what ran on it."""

from itertools import product

from ors3d_ros.execution.job import Job
from ors3d_ros.execution.work import Work
from ors3d_ros.plan import Subtask
from ors3d_ros.planning.planner import same_object
from ors3d_ros.scene.names import name_of


def switched_off_by(job: Job, work: Work) -> list[Job]:
    """Return the running jobs that this one turns off."""
    if job.subtask.verb != "switch_off":
        return []
    running = [other for other in work.jobs.values() if other.due is not None and other is not job]
    return [other for other in running if _share_an_object(job.subtask, other.subtask)]


def urgent_switch_offs(work: Work, now: float) -> list[Job]:
    """Return the jobs that turn off something that is running, and that can be done now."""

    def can_be_done(job: Job) -> bool:
        return work.is_ready(job, now) and not (job.subtask.obstacle or job.held_up)

    return [job for job in work.jobs.values() if switched_off_by(job, work) and can_be_done(job)]


def _share_an_object(switch_off: Subtask, running: Subtask) -> bool:
    name = name_of(switch_off.words_for("target"))
    its_names = running.names_for("target") + running.names_for("destination")
    if name and name in map(name_of, its_names):
        return True
    pairs = product(switch_off.objects[:1], running.objects)
    return any(one.found and same_object(one, other) for one, other in pairs)
