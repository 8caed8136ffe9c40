"""Lays a step of the plan out as its next goal, by its verb and by what the hand holds."""

from dataclasses import replace

from ors3d_ros.execution.behaviours.driving import new_id
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import PUTTING_BACK, Goal, Stage
from ors3d_ros.execution.hand import Hand
from ors3d_ros.execution.job import Job
from ors3d_ros.execution.work import Work
from ors3d_ros.plan import SPEAKER, Step, Subtask
from ors3d_ros.planning.placement import foot_of
from ors3d_ros.scheduling import StepKind

_HANDS_FREE = ("go", "find")  # verbs that can be done with a full hand


def goal_for(work: Work, step: Step) -> Goal:
    job, length = work.jobs[step.subtask], step.end - step.begin
    subtask = job.subtask
    if work.carries(job):
        person = subtask.words_for("destination") == SPEAKER
        stage = Stage.HAND_OVER if person else Stage.PLACE
        return Goal(new_id(), step, length, stage=stage, role="destination")
    if work.hand and subtask.verb not in _HANDS_FREE:
        return put_back(work.hand, job)
    if step.kind is StepKind.DO and subtask.is_carry:
        return Goal(new_id(), step, job.left / 2, stage=Stage.PICK, rest=length - job.left / 2)
    if step.kind is StepKind.DO and subtask.verb == "pick" and subtask.target:
        return Goal(new_id(), step, length, stage=Stage.PICK)
    return Goal(new_id(), step, length, stage=Stage(step.kind.value))


def put_back(hand: Hand, job: Job) -> Goal:
    """Return the goal that frees the hand, for this job's sake."""
    text = f"I will put {hand.thing.phrase} back where it was."
    step, spot = Step(StepKind.DO, job.id, 0, PUTTING_BACK, text), replace(hand.thing, close=True)
    return Goal(
        new_id(), step, PUTTING_BACK, stage=Stage.PLACE, spot=spot, place_pose=foot_of(spot)
    )


def finishing_is_quicker(context: Context, carry: Job, recheck: Job) -> bool:
    """Return whether the way to a recheck is shorter by the destination than by the pick."""
    assert context.work.hand
    ends = carry.subtask.destination, context.work.hand.thing
    stops = [Subtask(0, "", 0, target=end) for end in ends]
    travel, _ = context.planner().travel([*stops, recheck.subtask])
    return not travel or travel[0][1] + travel[1][3] <= travel[0][2] + travel[2][3]
