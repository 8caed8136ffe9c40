"""Looks before acting: again for a target that has moved, and closely at one on arrival."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import Examine, Look, Read
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import Goal, Phase, Stage
from ors3d_ros.execution.job import Job
from ors3d_ros.execution.procedures import Until
from ors3d_ros.plan import Candidate, Subtask, Target
from ors3d_ros.planning.taught_names import with_names
from ors3d_ros.scene.boxes import box_gap
from ors3d_ros.scene.close_view import CloseView

_LOOKS = 30  # a second apart, while the grant node encodes the change
_NEAR_PART = 0.45  # metres of a large object, from its nearest point, that the head is aimed at
_SAME = 0.02  # metres between the boxes of two sights of one thing


async def look_at(context: Context, point: np.ndarray) -> CloseView:
    """Aim the head if there is one, and return the next view."""
    keyframe = await Look(tuple(point.tolist()))
    return CloseView(keyframe.frame(), context.site.surroundings.floor.height)


async def ground_again(context: Context, job: Job, role: str) -> Target | None:
    """Return what the scene now has for the words, with taught names."""
    sought = Subtask(0, job.subtask.words_for(role), 1.0, target_reference=job.reference(role))
    [found] = (await Read("", [sought], context.moment.local_time)).subtasks
    return with_names(found, context.site.names).target


class Looking:
    def __init__(self, context: Context) -> None:
        self._context, self._work = context, context.work

    def begin_if_moved(self, goal: Goal, job: Job) -> bool:
        """Return whether a look has begun. A recheck goes to where the start was in any case."""
        site, roles = self._context.site, self._work.roles_ahead(job)
        moved = [role for role in roles if job.astray or site.has_moved(job.object(role))]
        if job.on or goal.spot or not (moved or job.astray):
            return False
        goal.phase = Phase.LOOKING
        self._context.procedures.start(self._look_again(goal, job, moved))
        return True

    def wants_a_close_look(self, goal: Goal) -> bool:
        target = self._work.leg(goal).target
        if goal.looked or goal.spot or not target or target.area:
            return False
        return self._context.config.looks_closely and goal.stage is not Stage.RECHECK

    async def look_closely(self, goal: Goal, job: Job) -> tuple[bool, CloseView | None]:
        """Give the job the target as a close view has it. Return whether to go on, and the view."""
        context, role = self._context, goal.role
        expected = job.object(role)
        assert expected
        try:
            keyframe = await Look(tuple(self._gaze(expected).tolist()))
            seen = await Examine(job.reference(role), keyframe, expected)
        except Refusal as refusal:
            self._go_by_the_map(expected, str(refusal))
            return True, None
        if self._work.goal is not goal or job.object(role) != expected:
            return False, None
        view = CloseView(keyframe.frame(), context.site.surroundings.floor.height)
        if seen and not seen[0].words:
            self._go_by_the_map(expected, "the camera does not show it")
            return True, None
        seen = [one for one in seen if self._may_be_it(one, expected, job, role)]
        if not (seen and seen[0].target.found):
            context.announce(f'I do not see "{expected.phrase}" where I had it.')
            job.lose(role, looked_at=True).doubt(seen)
            self._work.stale = True
            return False, None
        own = seen[0].target
        fresh = replace(expected, box=own.box, mask=own.mask, score=own.score, close=True)
        job.subtask, job.whereabouts = job.subtask.with_object(role, fresh), seen[0].words
        return True, view

    def _may_be_it(self, seen: Candidate, expected: Target, job: Job, role: str) -> bool:
        """What a person pointed out is never swapped for its neighbour, nor is one of several."""
        if box_gap(seen.target.box, expected.box) <= _SAME:
            return True
        free = job.finding(role).is_new(seen.target) and not self._work.claims(seen.target, job)
        return free and not (expected.taught or job.subtask.among)

    def _go_by_the_map(self, target: Target, why: str) -> None:
        self._context.announce(
            f'I cannot look closely at "{target.phrase}" ({why}), so I go by the map.'
        )

    def _gaze(self, target: Target) -> np.ndarray:
        robot = self._context.site.surroundings.robot
        if robot is None or not len(target.mask):
            return target.centre
        gaps = np.linalg.norm(target.mask[:, :2] - robot, axis=1)
        return target.mask[gaps < gaps.min() + _NEAR_PART].mean(axis=0)

    async def _look_again(self, goal: Goal, job: Job, moved: list[str]) -> None:
        anchor = self._context.site.anchor
        found = {role: await self._find(goal, job, role) for role in moved}
        if self._work.goal is goal:
            self._work.goal, self._work.stale = None, True
            for role, target in found.items():
                if target:
                    job.subtask = job.subtask.with_object(role, target)
                    job.findings.pop(role, None)
                else:
                    job.lose(role)
            job.anchor, job.astray, job.stand = anchor, False, None

    async def _find(self, goal: Goal, job: Job, role: str) -> Target | None:
        """The model's guess never takes the place of what a person pointed out."""
        context, old = self._context, job.object(role)
        assert old
        if old.small and context.config.searches and not job.astray:
            return None  # a close look tells it from its like, which the scene does not
        for _ in range(_LOOKS):
            with suppress(Refusal):
                target = await ground_again(context, job, role)
                if not target or (old.taught and not target.taught):
                    break
                if not context.site.has_moved(target):
                    return target
                if target.taught:
                    break
            if await Until(lambda: self._work.goal is not goal, 1.0):
                break
        return None
