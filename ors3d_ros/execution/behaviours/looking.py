"""Looks again for a target that is no longer where it was found."""

from contextlib import suppress
from dataclasses import replace

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import Read
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import Goal, Phase
from ors3d_ros.execution.job import Job
from ors3d_ros.execution.procedures import Until
from ors3d_ros.plan import Reference, Subtask, Target
from ors3d_ros.planning.taught_names import with_names

_LOOKS = 30  # a second apart, while the grant node encodes the change


class Looking:
    def __init__(self, context: Context) -> None:
        self._context, self._work = context, context.work

    def begin_if_moved(self, goal: Goal, job: Job) -> bool:
        """Return whether a look has begun. A recheck goes to where the start was in any case."""
        if job.on or not (
            job.astray or any(map(self._context.site.has_moved, job.subtask.objects))
        ):
            return False
        goal.phase = Phase.LOOKING
        self._context.procedures.start(self._look(goal, job))
        return True

    async def _look(self, goal: Goal, job: Job) -> None:
        subtask, anchor = job.subtask, self._context.site.anchor
        target = await self._find(goal, job, subtask.target, subtask.target_reference)
        destination = await self._find(
            goal, job, subtask.destination, subtask.destination_reference
        )
        if self._work.goal is goal:
            self._work.goal, self._work.stale = None, True
            job.subtask = replace(job.subtask, target=target, destination=destination)
            job.anchor, job.astray, job.stand = anchor, False, None

    async def _find(
        self, goal: Goal, job: Job, old: Target | None, words: Reference | None
    ) -> Target | None:
        """The model's guess never takes the place of what a person pointed out."""
        context = self._context
        if not (old and (job.astray or context.site.has_moved(old))):
            return old
        sought = Subtask(0, old.phrase, 1.0, target_reference=words or Reference(old.phrase))
        for _ in range(_LOOKS):
            with suppress(Refusal):
                [found] = (await Read("", [sought], context.moment.local_time)).subtasks
                target = with_names(found, context.site.names).target
                if not target or (old.taught and not target.taught):
                    break
                if not context.site.has_moved(target):
                    return target
            if await Until(lambda: self._work.goal is not goal, 1.0):
                break
        return replace(old, found=False)
