"""The stages of a carry, each with its own target and its own place to stand."""

from dataclasses import replace

import numpy as np

from ors3d_ros.execution.behaviours.steps import HandsOn
from ors3d_ros.execution.commands import Ending
from ors3d_ros.execution.goal import Goal, Stage
from ors3d_ros.execution.hand import Check, Hand
from ors3d_ros.execution.job import Job
from ors3d_ros.planning import placement
from ors3d_ros.scene.close_view import CloseView

_ARM_SPARE = 0.05  # metres of the reach that a spot keeps in hand, for the base's error


class Pick(HandsOn):
    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        assert job.subtask.target
        self._work.hand = Hand(job.subtask.target, job.id, job.anchor)
        self._work.check, self._work.stale = Check(job.id, job.subtask.target), True
        self._note_place(job.subtask.target)

    def break_off(self, goal: Goal, job: Job, at: float) -> None:
        job.resumed = True


class Place(HandsOn):
    """A hand-over too, which needs no spot."""

    def is_wanted(self, job: Job) -> bool:
        return super().is_wanted(job) and self._work.carries(job)

    def prepare(self, goal: Goal, job: Job, view: CloseView | None) -> str:
        context, hand, destination = self._context, self._work.hand, job.subtask.destination
        if goal.stage is Stage.HAND_OVER or not (hand and destination):
            return ""
        if placement.goes_inside(job.subtask):
            goal.place_pose = placement.spot_inside(destination, hand.thing)
            return ""
        around, points = context.site.surroundings, context.site.room.points
        done = [own.subtask.target for own in self._work.jobs.values() if own.over]
        points = np.vstack([points, *(thing.mask for thing in done if thing and thing.close)])
        stand = around.robot if context.config.navigate else around.place_for(destination)
        reach = around.config.reach - _ARM_SPARE
        goal.place_pose = placement.spot_on(
            destination,
            hand.thing,
            view.points if view else points,
            around.floor.height,
            stand,
            reach,
        )
        if goal.place_pose or not (view and len(view.points)):
            return ""
        return f'I see no free spot on "{destination.phrase}"'

    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        work, hand, destination = self._work, self._work.hand, job.subtask.destination
        work.hand = None
        if hand and goal.place_pose:
            work.check = Check(job.id, hand.thing, goal.place_pose)
            self._tick_off(goal, destination)
        elif hand and job.subtask.all:
            job.seek_another()
            self._tick_off(goal, destination)
        else:
            super().succeed(goal, job, at)

    def break_off(self, goal: Goal, job: Job, at: float) -> None:
        job.resumed = True


class PutBack(HandsOn):
    """Frees the hand at the one place that is known to take the thing. The job is any at all."""

    def is_wanted(self, job: Job) -> bool:
        hand = self._work.hand
        return bool(hand and (hand.to_return or not job.over))

    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        work, hand = self._work, self._work.hand
        work.hand, work.stale = None, True
        if hand and (own := work.jobs.get(hand.job)):
            own.subtask = replace(own.subtask, target=replace(hand.thing, close=True))
            own.left = own.subtask.duration
        self._note_place(goal.spot)

    def fail(self, goal: Goal, job: Job, ending: Ending) -> None:
        if hand := self._work.hand:
            hand.failures += 1
            if hand.failures > self._context.config.retries:
                self._work.stuck = True
                cannot = f'I cannot put "{hand.thing.phrase}" down: {ending.message}.'
                self._context.alarm(f"{cannot} Take it from my hand.")

    def break_off(self, goal: Goal, job: Job, at: float) -> None:
        pass
