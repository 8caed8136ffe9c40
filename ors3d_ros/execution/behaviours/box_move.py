"""The step that moves one box. The skill does its own driving, so the job has no target."""

from dataclasses import replace

import numpy as np

from ors3d_ros.execution.behaviours.steps import StepBehaviour
from ors3d_ros.execution.commands import Ending, Perform
from ors3d_ros.execution.goal import Goal
from ors3d_ros.execution.job import Boxes, Job, Result
from ors3d_ros.plan import Move

_TARGET, _DESTINATION = 2, 3  # as in PerformStep's out_of_reach
_MOST_OUT_OF_REACH = 100
_LEVEL = 0.06  # metres by which a lid's points may be off it


class BoxMove(StepBehaviour):
    is_chore = False

    def command(self, goal: Goal, job: Job) -> Perform:
        _, move = _in_hand(job)
        carry = replace(job.subtask, action=move.text, target=move.pick, destination=move.place)
        return Perform(goal.errand, goal.step, carry, place_pose=move.pose, stage=goal.stage)

    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        boxes, _ = _in_hand(job)
        boxes.moves, boxes.unchecked, job.failures = boxes.moves + 1, True, 0

    def fail(self, goal: Goal, job: Job, ending: Ending) -> None:
        boxes, move = _in_hand(job)
        if self._work.stuck:
            job.close(Result.FAILED, f"the arm has not let go: {ending.message}")
        elif ending.out_of_reach and len(boxes.out_of_reach) < _MOST_OUT_OF_REACH:
            # The masks are left out, since the list is sent again and again.
            pick, place = (replace(end, mask=end.mask[:0]) for end in (move.pick, move.place))
            barred = {_TARGET: (pick, None), _DESTINATION: (None, place)}
            boxes.out_of_reach.append(barred.get(ending.out_of_reach, (pick, place)))
        else:
            job.failures += 1
            if job.failures > self._context.config.retries:
                job.close(Result.FAILED, f"could not {move.text}: {ending.message}")

    def alarm_if_held(self, job: Job, ending: Ending) -> str:
        if ending.succeeded or ending.let_go or ending.out_of_reach:
            return ""
        return f"The arm may still hold a box: {ending.message}."


def _in_hand(job: Job) -> tuple[Boxes, Move]:
    assert job.boxes
    assert job.boxes.move
    return job.boxes, job.boxes.move


def shows_made(move: Move, points: np.ndarray) -> bool:
    """Return whether the box's lid has gone from where it was, and one lies over its place."""
    low, high = np.reshape(move.pick.box, (2, 3))
    radius = min(high[:2] - low[:2]) / 3

    def lid(points: np.ndarray, x: float, y: float, z: float) -> int:
        level = points[abs(points[:, 2] - z) < _LEVEL]
        return int((np.hypot(level[:, 0] - x, level[:, 1] - y) < radius).sum())

    x, y, z, _ = move.pose
    before = (*move.pick.centre[:2], high[2])
    whole = lid(move.pick.mask, *before)
    gone = lid(points, *before) <= 0.1 * whole
    return gone and lid(points, x, y, z + high[2] - low[2]) > whole / 2
