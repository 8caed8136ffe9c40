"""The core's types to ROS messages and back. Numbers are cast: rclpy garbles a wrong type."""

import math
from typing import Any

import numpy as np
from geometry_msgs.msg import Point, Pose, Quaternion
from std_msgs.msg import Header

from ors3d_ros import msg
from ors3d_ros.execution.surroundings import Approach
from ors3d_ros.nodes.clouds import cloud_message, cloud_points
from ors3d_ros.plan import Move, Plan, Reply, Step, Subtask, Target
from ors3d_ros.scheduling import StepKind

_SAME_IN_SUBTASK = ("id", "text", "action", "parallel", "estimated", "hazard")
_TIMES_IN_PLAN = ("total", "lower_bound", "sequential")


def point(xyz: np.ndarray | tuple[float, ...]) -> Point:
    return Point(x=float(xyz[0]), y=float(xyz[1]), z=float(xyz[2]))


def pose(approach: Approach) -> Pose:
    at = point((approach.x, approach.y, approach.z))
    return Pose(position=at, orientation=_turn(approach.yaw))


def _turn(yaw: float) -> Quaternion:
    return Quaternion(z=math.sin(yaw / 2), w=math.cos(yaw / 2))


def approach_fields(approach: Approach | None) -> dict[str, Any]:
    """Of a Goal or a PerformStep."""
    if approach is None:
        return {"in_reach": False}
    return {"has_approach": True, "approach": pose(approach), "in_reach": approach.in_reach}


def target_message(target: Target | None, header: Header, masks: bool = True) -> msg.Target:
    if target is None:
        return msg.Target()
    return msg.Target(
        phrase=target.phrase,
        found=target.found,
        ambiguous=target.ambiguous,
        score=float(target.score),
        centre=point(target.centre),
        box=np.array(target.box, float),
        runners_up=[
            msg.RunnerUp(score=score, box=np.array(box, float)) for score, box in target.runners_up
        ],
        **({"mask": cloud_message(header, target.mask)} if masks else {}),
    )


def target_from(message: msg.Target) -> Target | None:
    if not message.phrase:
        return None
    box, mask = tuple(message.box.tolist()), cloud_points(message.mask)
    others = tuple((it.score, tuple(it.box.tolist())) for it in message.runners_up)
    return Target(
        message.phrase, message.found, message.score, box, message.ambiguous, mask, others
    )


def answer_message(reply: Reply, header: Header) -> msg.Answer:
    mentions = [
        msg.Mention(id=it.id, label=it.label, target=target_message(it.target, header))
        for it in reply.mentions
    ]
    words = {"answer": reply.answer, "sentence": reply.sentence, "task": reply.task}
    return msg.Answer(header=header, mentions=mentions, **words)


def move_message(move: Move | None, header: Header) -> msg.Move:
    if move is None:
        return msg.Move(header=header)
    pick, place = (target_message(it, header) for it in (move.pick, move.place))
    there = Pose(position=point(move.pose), orientation=_turn(move.pose[3]))
    return msg.Move(header=header, text=move.text, pick=pick, place=place, place_pose=there)


def move_from(message: msg.Move) -> Move:
    pick, place = target_from(message.pick), target_from(message.place)
    assert pick
    assert place
    at, turn = message.place_pose.position, message.place_pose.orientation
    return Move(pick, place, (at.x, at.y, at.z, 2 * math.atan2(turn.z, turn.w)))


def subtask_message(subtask: Subtask, header: Header, masks: bool = True) -> msg.Subtask:
    return msg.Subtask(
        **{name: getattr(subtask, name) for name in _SAME_IN_SUBTASK},
        duration=float(subtask.duration),
        after=list(subtask.after),
        sentences=list(subtask.sentences),
        max_late=-1.0 if subtask.max_late is None else float(subtask.max_late),
        target=target_message(subtask.target, header, masks),
        destination=target_message(subtask.destination, header, masks),
    )


def subtask_from(message: msg.Subtask) -> Subtask:
    return Subtask(
        **{name: getattr(message, name) for name in _SAME_IN_SUBTASK},
        duration=message.duration,
        after=tuple(message.after),
        sentences=tuple(message.sentences),
        max_late=None if message.max_late < 0 else message.max_late,
        target=target_from(message.target),
        destination=target_from(message.destination),
    )


def step_message(step: Step, subtask: Subtask, header: Header, masks: bool = True) -> msg.Step:
    return msg.Step(
        kind=step.kind.value,
        subtask=step.subtask,
        begin=float(step.begin),
        end=float(step.end),
        text=step.text,
        target=target_message(subtask.target, header, masks),
    )


def plan_message(plan: Plan, header: Header, masks: bool = True) -> msg.Plan:
    return msg.Plan(
        header=header,
        optimal=plan.optimal,
        travel=plan.travel,
        **{name: float(getattr(plan, name)) for name in _TIMES_IN_PLAN},
        subtasks=[subtask_message(subtask, header, masks) for subtask in plan.subtasks],
        steps=[step_message(it, plan.subtask(it.subtask), header, masks) for it in plan.steps],
    )


def plan_from(message: msg.Plan, remarks: str = "") -> Plan:
    return Plan(
        optimal=message.optimal,
        travel=message.travel,
        **{name: getattr(message, name) for name in _TIMES_IN_PLAN},
        subtasks=tuple(map(subtask_from, message.subtasks)),
        steps=tuple(
            Step(StepKind(it.kind), it.subtask, it.begin, it.end, it.text) for it in message.steps
        ),
        message=remarks,
    )
