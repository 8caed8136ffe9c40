"""Rearranging boxes: choose a move, have it made, see that it was, and choose again."""

import math
from collections.abc import Callable
from functools import lru_cache

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.behaviours.box_move import shows_made
from ors3d_ros.execution.behaviours.driving import new_id
from ors3d_ros.execution.commands import ChooseMove, MoveChoice
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import Goal, Stage
from ors3d_ros.execution.goal_keeper import GoalKeeper
from ors3d_ros.execution.job import Boxes, Job, Result
from ors3d_ros.execution.procedures import Until
from ors3d_ros.plan import Move, Step, Subtask
from ors3d_ros.scheduling import StepKind

_MOVE_TIME = 60.0  # seconds that a move is expected to take
_SETTLING = 2.0  # seconds that the scene is given to catch up
_MOST_SETBACKS = 5  # moves after which no fewer boxes were left


class Rearranging:
    def __init__(self, context: Context, goals: GoalKeeper) -> None:
        self._context, self._work, self._goals = context, context.work, goals
        self._running: Job | None = None

    async def begin(
        self, goal: str, dry_run: bool = False, cancelled: Callable[[], bool] = lambda: False
    ) -> tuple[MoveChoice, Job | None]:
        """Return the first move and, unless there is none or it is a dry run, the new job."""
        context, work, cancels = self._context, self._work, self._work.cancels
        self._refuse_if_busy(dry_run)
        choice = await ChooseMove(goal, ())
        self._refuse_if_busy(dry_run)
        if cancelled() or cancels != work.cancels:
            raise Refusal("it was cancelled while the first move was being chosen")
        if dry_run or not choice.move:
            return choice, None
        [job] = work.add([Subtask(1, goal or "move the boxes", _MOVE_TIME, verb="carry")], 0, 0)
        job.boxes = Boxes(goal, not context.config.asks_first, choice.move, choice.remaining)
        if context.config.asks_first:
            context.announce(f"Boxes: {choice.summary}. I wait for confirm or discard.")
        self._start(job, fresh=True)
        return choice, job

    def advance(self) -> None:
        """Take up a job that came from the journal, or that a person has had retried."""
        if (job := self._work.boxes) and job is not self._running:
            self._start(job, fresh=False)

    def _start(self, job: Job, *, fresh: bool) -> None:
        self._running = job
        self._context.procedures.start(self._run(job, fresh))

    def _refuse_if_busy(self, dry_run: bool) -> None:
        work = self._work
        if work.hand and not dry_run:
            held = work.hand.thing.phrase
            raise Refusal(f"I hold {held}: have me put it somewhere first", ErrorCode.BUSY)
        if work.boxes or not (dry_run or (work.finished and not work.proposal)):
            raise Refusal("busy with other work: wait for it, or cancel it", ErrorCode.BUSY)

    async def _run(self, job: Job, fresh: bool) -> None:
        """`fresh` says that the move in hand was chosen from the scene as it is now."""
        assert job.boxes
        boxes, left, setbacks = job.boxes, math.inf, 0
        try:
            while job.result is None:
                if not fresh:
                    await self._choose(job, boxes)
                fresh = False
                if boxes.remaining >= left and job.result is None:
                    setbacks += 1
                    if setbacks > _MOST_SETBACKS:
                        job.close(Result.FAILED, "the moves do not bring the goal any nearer")
                await self._make(job, boxes)
                left = boxes.remaining if boxes.unchecked else math.inf
        except Refusal as refusal:
            boxes.error, boxes.unchecked = refusal.code, False
            job.close(job.result or Result.FAILED, job.reason or str(refusal))
        finally:
            if self._running is job:
                self._running = None

    async def _choose(self, job: Job, boxes: Boxes) -> None:
        work = self._work
        await Until(lambda: job.result or not work.goal)
        if boxes.move and boxes.unchecked and job.result is None:
            await self._see(job, boxes.move)
        if job.result is None:
            boxes.move, boxes.unchecked = None, False
        await Until(lambda: job.result, _SETTLING)
        await Until(lambda: job.result or not work.halted)
        if job.result is None:
            choice = await ChooseMove(boxes.goal, tuple(boxes.out_of_reach))
            boxes.move, boxes.remaining = choice.move, choice.remaining
            if not choice.move and job.result is None:
                job.close(Result.DONE, choice.summary)

    async def _make(self, job: Job, boxes: Boxes) -> None:
        """After a halt the move is chosen anew, since much may have changed."""
        context, work = self._context, self._work
        await Until(lambda: job.result or (boxes.confirmed and (context.free or work.halted)))
        if boxes.move and job.result is None and context.free:
            step = Step(StepKind.DO, job.id, 0, _MOVE_TIME, f"I will {boxes.move.text}.")
            self._goals.open(Goal(new_id(), step, _MOVE_TIME, stage=Stage.MOVE))
            await Until(lambda: job.result or not work.goal)

    async def _see(self, job: Job, move: Move) -> None:
        """Until the scene shows the move, it may show the place as free and offer it again."""
        context, seconds = self._context, self._context.config.look_time
        shown_in = lru_cache(1)(lambda room: shows_made(move, room.points))
        while not await Until(lambda: job.result or shown_in(context.site.room), seconds):
            if not self._work.halted:
                raise Refusal(
                    f"{seconds:g} s after the move, the scene does not show the box gone from "
                    "where it was and standing on its place: a camera must see both",
                    ErrorCode.INFEASIBLE,
                )
