"""The core's types to ROS messages and back, matched by field name.

A new field therefore needs only its line in the dataclass and its line in the .msg file. None is a
field left at its default, and `has_x` says whether `x` is set.
"""

import math
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from geometry_msgs.msg import Point, Pose, Quaternion, Vector3
from sensor_msgs.msg import CompressedImage, PointCloud2
from std_msgs.msg import Header

from ors3d_ros import msg
from ors3d_ros.execution.commands import Examine, Perform, Seek
from ors3d_ros.execution.goal import Stage
from ors3d_ros.execution.report import GoalStatus
from ors3d_ros.nodes.conversions.clouds import byte_array, cloud_message, cloud_points
from ors3d_ros.plan import Plan, Subtask, Target
from ors3d_ros.planning.surroundings import Approach
from ors3d_ros.scene.boxes import oriented_box

Value = TypeVar("Value")

_ATTRIBUTES = {(msg.Move, "place_pose"): "pose"}  # the one field whose two public names differ
_FIELDS = {(kind, attribute): field for (kind, field), attribute in _ATTRIBUTES.items()}
_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def to_message(kind: Any, value: object, header: Header, masks: bool = True) -> Any:
    """Return a message of `kind`, with each field that `value` has an attribute for."""
    message = kind()
    for field, ros_type in kind.get_fields_and_field_types().items():
        attribute = getattr(value, _ATTRIBUTES.get((kind, field), field), None)
        if field == "header":
            message.header = header
        elif field.startswith("has_"):
            setattr(message, field, getattr(value, field.removeprefix("has_"), None) is not None)
        elif attribute is not None and (masks or field != "mask"):
            setattr(message, field, _encode(attribute, ros_type, header, masks))
    return message


def from_message(kind: type[Value], message: Any) -> Value:
    """Return a `kind`, with each attribute that `message` has a field for."""
    values: dict[str, Any] = {}
    for attribute, hint in _hints(kind).items():
        field = _FIELDS.get((type(message), attribute), attribute)
        if NoneType in get_args(hint):
            hint = get_args(hint)[0] if _is_set(message, field) else NoneType
        if hasattr(message, field):
            values[attribute] = _decode(getattr(message, field), hint)
    return kind(**values)


def plan_message(plan: Plan, header: Header, masks: bool = True) -> msg.Plan:
    """Return the plan's message, in which each step repeats its subtask's target."""
    message = to_message(msg.Plan, plan, header, masks)
    targets = {subtask.id: subtask.target for subtask in message.subtasks}
    for step in message.steps:
        step.target = targets[step.subtask]
    return message


def target_from(message: msg.Target) -> Target | None:
    return from_message(Target, message) if message.phrase else None


def goal_message(goal: GoalStatus | None, header: Header) -> msg.Goal:
    if goal is None:
        return msg.Goal(header=header)
    same = {name: getattr(goal, name) for name in ("id", "pending", "let_go", "resumed", "verb")}
    return msg.Goal(active=True, **same, **_stage_fields(goal, goal.target, header))


def skill_fields(perform: Perform, header: Header) -> dict[str, Any]:
    """Return the fields of a PerformStep goal."""
    subtask = perform.subtask
    return {
        "verb": subtask.verb,
        "action": subtask.action or subtask.text,
        "destination": to_message(msg.Target, subtask.destination, header),
        "resumed": perform.resumed,
        **_stage_fields(perform, subtask.target, header),
    }


def seek_fields(query: Seek, header: Header) -> dict[str, Any]:
    """Return the fields of a Seek request, whose kinds are named as the queries are."""
    fields = {
        "kind": type(query).__name__.lower(),
        "reference": to_message(msg.Reference, query.reference, header),
    }
    if isinstance(query, Examine):
        fields["view"] = to_message(msg.Keyframe, query.view, header)
        fields["expected"] = to_message(msg.Target, query.expected, header)
        fields["vouched_for"] = bool(query.expected and query.expected.taught)
    return fields


def subtasks_from(messages: list[msg.Subtask]) -> list[Subtask]:
    return [from_message(Subtask, message) for message in messages]


def point(xyz: Any) -> Point:
    return Point(x=float(xyz[0]), y=float(xyz[1]), z=float(xyz[2]))


def pose(place: Any) -> Pose:
    """Return the Pose of an x, y, z and yaw."""
    turn = Quaternion(z=math.sin(place[3] / 2), w=math.cos(place[3] / 2))
    return Pose(position=point(place), orientation=turn)


def pose_from(message: Pose) -> tuple[float, float, float, float]:
    """Return the x, y, z and yaw of a level pose."""
    at, turn = message.position, message.orientation
    return at.x, at.y, at.z, 2 * math.atan2(turn.z, turn.w)


def _stage_fields(
    goal: GoalStatus | Perform, target: Target | None, header: Header
) -> dict[str, Any]:
    """Return the fields that the goal topic and perform_step share."""
    step = to_message(msg.Step, goal.step, header)
    step.target = to_message(msg.Target, target, header)
    fields = {"header": header, "step": step, "stage": goal.stage.value, **_approach(goal.approach)}
    fields["held"] = to_message(msg.Target, goal.held, header)
    if goal.place_pose:
        fields |= {"has_place_pose": True, "place_pose": pose(goal.place_pose)}
    if goal.stage in (Stage.PICK, Stage.MOVE) and target and len(target.mask):
        place, (x, y, z) = oriented_box(target.mask)
        fields["box"] = msg.OrientedBox(pose=pose(place), size=Vector3(x=x, y=y, z=z))
    return fields


def _approach(approach: Approach | None) -> dict[str, Any]:
    if approach is None:
        return {}
    return {"has_approach": True, "approach": pose(approach.pose), "in_reach": approach.in_reach}


def _encode(value: Any, ros_type: str, header: Header, masks: bool) -> Any:
    """Numbers are cast, since rclpy garbles an int in a float's field."""
    if ros_type == "sequence<uint8>":
        return byte_array(value)
    if ros_type.startswith("sequence<"):
        item_type = ros_type.removeprefix("sequence<").removesuffix(">")
        return [_encode(item, item_type, header, masks) for item in value]
    if ros_type.startswith("ors3d_ros/"):
        return to_message(getattr(msg, ros_type.removeprefix("ors3d_ros/")), value, header, masks)
    if ros_type.startswith("double["):
        return np.array(value, float).ravel()
    if ros_type == "sensor_msgs/PointCloud2":
        return cloud_message(header, value)
    if ros_type == "sensor_msgs/CompressedImage":
        return CompressedImage(header=header, format="jpeg", data=byte_array(value))
    casts = {"double": float, "geometry_msgs/Point": point, "geometry_msgs/Pose": pose}
    if ros_type in casts:
        return casts[ros_type](value)
    return value.value if isinstance(value, Enum) else value


def _decode(value: Any, hint: Any) -> Any:
    if hint is NoneType:
        return None
    if isinstance(value, PointCloud2):
        return cloud_points(value)
    if isinstance(value, Pose):
        return pose_from(value)
    if isinstance(value, CompressedImage):
        return bytes(value.data)
    if hint is np.ndarray:  # a square matrix
        return value.reshape(math.isqrt(len(value)), -1)
    if get_origin(hint) is tuple:
        return tuple(_decode(item, get_args(hint)[0]) for item in value)
    if hasattr(value, "get_fields_and_field_types"):
        return from_message(hint, value)
    return hint(value)


def _is_set(message: Any, field: str) -> bool:
    """Whether an optional field holds a value: a time is not negative, and an object has words."""
    value = getattr(message, field, None)
    if isinstance(value, float):
        return not value < 0
    return bool(getattr(value, "phrase", getattr(message, f"has_{field}", False)))
