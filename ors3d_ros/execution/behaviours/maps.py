"""Keeps the work's coordinates on the map that they belong to."""

from dataclasses import replace

from ors3d_ros.execution.context import Context
from ors3d_ros.execution.finding import Finding
from ors3d_ros.execution.job import Job
from ors3d_ros.planning.anchor import Anchor


def follow_map(context: Context) -> None:
    """Move the jobs with a loop closure. A job of another map is astray until that map is back."""
    work, here = context.work, context.site.anchor
    hand = work.hand
    if here and hand and hand.anchor and hand.anchor != here and hand.anchor.map_id == here.map_id:
        hand.thing, hand.anchor = hand.anchor.carry_target(hand.thing, here), here
    for job in work.jobs.values():
        if not here or job.over or not job.subtask.objects:
            continue
        own = job.anchor = job.anchor or here
        if job.astray != (own.map_id != here.map_id):
            job.astray, work.place, work.stale = not job.astray, None, True
            if job.astray and not job.on:
                context.announce(f"The map has changed, so I will look anew for {job.name}.")
        if job.astray and job.subtask.missing and context.config.searches and not job.on:
            for role in work.roles_ahead(job):  # the search begins anew, on this map
                job.lose(role, forget=True)
            job.findings, job.anchor, job.astray = {}, here, False
            if (goal := work.goal) and goal.step.subtask == job.id:
                goal.obsolete = True
        elif own != here and not job.astray:
            _move(job, own, here)
            work.place, work.stale = None, True
            if (goal := work.goal) and goal.step.subtask == job.id and not goal.at_the_skill:
                goal.obsolete = True


def _move(job: Job, old: Anchor, new: Anchor) -> None:
    job.subtask, job.anchor = old.carry(job.subtask, new), new
    job.findings = {role: Finding(spent=own.spent) for role, own in job.findings.items()}
    if job.stand:
        x, y, z, yaw = old.carry_pose(job.stand.pose, new)
        job.stand = replace(job.stand, x=x, y=y, z=z, yaw=yaw)
