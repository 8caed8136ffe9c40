"""The goal of a search or of exploring: drive to a place and look. No skill takes part."""

import math
from dataclasses import replace

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.steps import StepBehaviour
from ors3d_ros.execution.commands import Ending, Examine, Look
from ors3d_ros.execution.goal import Goal
from ors3d_ros.execution.job import HOME, Job
from ors3d_ros.plan import Candidate, Target

_TURNS = 6  # views round a frontier
_GAZE = 2.0, 0.35  # metres away and above the floor, which shows both the floor and the tables


class Visit(StepBehaviour):
    is_chore = False

    def is_wanted(self, job: Job) -> bool:
        return job.result is None and (job.explores or bool(job.subtask.missing))

    def fail(self, goal: Goal, job: Job, ending: Ending) -> None:
        assert goal.spot
        job.finding(goal.role).unreached.append(goal.spot)
        job.finding(goal.role).last_seen = None

    async def look(self, goal: Goal, job: Job) -> None:
        place = goal.spot
        assert place
        finding, seen = job.finding(goal.role), list[Candidate]()
        sought = job.object(goal.role) if goal.role != HOME else None
        try:
            for gaze in _gazes(place):
                if self._work.goal is not goal:
                    return
                view = await Look(gaze)
                if sought and sought.small and not place.area:
                    seen += await Examine(job.reference(goal.role), view, None)
        except Refusal as refusal:
            why = f"I cannot look for it: {refusal}" if sought else f"I cannot look: {refusal}"
            self._context.announce(
                f"{job.name[0].upper()}{job.name[1:]}, waits. {why}.", urgent=True
            )
            finding.exhausted = self._context.now
            if not sought:
                self._give_up(job, why)
            return
        finding.last_seen = None
        finding.looked.append(replace(place, mask=place.mask[:0]))
        if sought and job.object(goal.role) == sought:
            self._take(job, goal.role, sought, seen)

    def _take(self, job: Job, role: str, sought: Target, seen: list[Candidate]) -> None:
        """Only a person can say that a thing is the one that they named, and not its like."""
        finding, work = job.finding(role), self._work
        seen = [c for c in seen if finding.is_new(c.target) and not work.claims(c.target, job)]
        if (destination := job.subtask.destination) and job.subtask.all:
            seen = [one for one in seen if not _stands_on(one.target, destination)]
        sure = [one for one in seen if one.target.found]
        rivals = sure[1:] and self._context.config.ask and not job.subtask.all
        if sure and not (rivals or sought.taught):
            job.subtask = job.subtask.with_object(
                role, replace(sure[0].target, phrase=sought.phrase, close=True)
            )
            work.stale = True
            self._context.announce(f"I have found {sure[0].words}.")
        else:
            finding.doubt([replace(c, target=replace(c.target, close=True)) for c in seen])
            finding.asking = bool(sure) and self._context.config.ask and not job.subtask.among


def _gazes(place: Target) -> list[tuple[float, ...]]:
    if not place.stand:
        return [tuple(place.centre.tolist())]
    x, y, z, yaw = place.stand
    turns = (yaw + turn * math.tau / _TURNS for turn in range(_TURNS))
    return [(x + _GAZE[0] * math.cos(a), y + _GAZE[0] * math.sin(a), z + _GAZE[1]) for a in turns]


def _stands_on(thing: Target, destination: Target) -> bool:
    if not len(destination.mask):
        return False
    foot = np.append(thing.centre[:2], thing.box[2])
    return bool(np.linalg.norm(destination.mask - foot, axis=1).min() < 0.12)
