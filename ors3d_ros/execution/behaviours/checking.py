"""Keeps the hand's account true: looks whether a pick or a place took effect."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.looking import look_at
from ors3d_ros.execution.commands import Remember
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.hand import Check, Hand
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.plan import Pose, Subtask, Target
from ors3d_ros.planning.placement import moved_to
from ors3d_ros.planning.planner import same_object
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.close_view import CloseView
from ors3d_ros.scene.names import Name, name_of

_UNMOVED = 0.7  # of its points, which a thing that was not picked still has in place


class Checking:
    def __init__(self, context: Context) -> None:
        self._context, self._work = context, context.work
        self._begun: Check | None = None

    def advance(self) -> None:
        work, context = self._work, self._context
        if (check := work.check) and check is not self._begun:
            job = work.jobs[check.job]
            if not context.config.looks_closely or job.result:
                self._conclude(check, job, None)
            elif not work.halted:
                self._begun = check
                context.procedures.start(self._look(check, job))
        if work.hand and not work.check:
            self._follow_its_job()

    async def _look(self, check: Check, job: Job) -> None:
        view = None
        with suppress(Refusal):  # the look before it has said that the camera shows nothing
            thing = moved_to(check.thing, check.spot) if check.spot else check.thing
            view = await look_at(self._context, thing.centre)
        if self._work.check is check:
            self._conclude(check, job, view)

    def _conclude(self, check: Check, job: Job, view: CloseView | None) -> None:
        work, thing = self._work, check.thing
        work.check = None
        if check.spot:
            self._placed(job, thing, check.spot, view)
        elif view and thing.close and view.thing_at(thing.mask, _UNMOVED) is not None:
            work.hand, work.stale = None, True
            self._setback(job, f'"{thing.phrase}" is still where it was')
        elif job.subtask.is_carry:
            job.left, job.failures, job.resumed = job.subtask.duration / 2, 0, False
        elif not job.result:
            job.close(Result.DONE)
            work.stale = True

    def _placed(self, job: Job, thing: Target, spot: Pose, view: CloseView | None) -> None:
        placed = moved_to(thing, spot)
        if view and view.is_bare(spot, max(np.ptp(np.reshape(thing.box, (2, 3)), axis=0)) / 2):
            job.subtask, job.left = replace(job.subtask, target=placed), job.subtask.duration
            job.lose("target")
            job.failures, job.misplaced, self._work.stale = job.misplaced, job.misplaced + 1, True
            self._setback(job, f'"{thing.phrase}" is not where I put it')
            return
        if view and (mask := view.thing_at(placed.mask, 0.5)) is not None:
            placed = replace(placed, mask=mask, box=tuple(box_around(mask).tolist()))

        def follow(subtask: Subtask) -> Subtask:
            for role in ("target", "destination"):
                if (own := getattr(subtask, role)) and own.found and same_object(own, thing):
                    subtask = subtask.with_object(role, replace(placed, phrase=own.phrase))
            return subtask

        self._work.retarget(follow, running=False)
        for name in self._context.site.names:
            if same_object(Target(name.name, True, 1, name.box), thing):
                self._context.procedures.start(_remember(Name(name.name, placed.box, placed.mask)))
        if job.subtask.all and not job.result:
            job.seek_another()
        elif not job.result:
            job.close(Result.DONE)

    def _setback(self, job: Job, why: str) -> None:
        job.failures += 1
        if job.failures > self._context.config.retries and not job.result:
            job.close(Result.FAILED, why)
            self._context.announce(f"I give up on {job.name}: {why}.", urgent=True)
        elif not job.result:
            self._context.announce(f"That did not work: {why}. I will try again.")

    def _follow_its_job(self) -> None:
        """A thing whose job has ended stays in the hand, and a carry that names it goes on."""
        work, hand = self._work, self._work.hand
        assert hand
        if (job := work.jobs.get(hand.job)) and job.result:
            hand.job, hand.to_return = 0, hand.to_return or job.result is Result.FAILED
        if hand.job or work.goal:
            return
        for job in work.jobs.values():
            if job.subtask.is_carry and work.is_ready(job, self._context.now) and _wants(job, hand):
                job.subtask = replace(job.subtask, target=hand.thing)
                job.left, work.stale = job.subtask.duration / 2, True
                hand.job, hand.to_return = job.id, False
                return


def _wants(carry: Job, hand: Hand) -> bool:
    """The scene has lost what the hand holds, so its name may be all there is to go by."""
    target = carry.subtask.target
    assert target
    named = name_of(target.phrase) in (name_of(hand.thing.phrase), "it") and not carry.subtask.among
    return same_object(target, hand.thing) or (named and not target.found)


async def _remember(name: Name) -> None:
    with suppress(Refusal):  # then the name is found to have moved, and is searched for
        await Remember(name)
