"""Plans, answers and moves as RViz draws them."""

import itertools
from functools import partial
from typing import Any

import numpy as np
from geometry_msgs.msg import Pose, Vector3
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from ors3d_ros import msg
from ors3d_ros.execution.work import Work
from ors3d_ros.nodes.conversions.messages import point, pose, target_from
from ors3d_ros.plan import Move, Plan, Subtask, Target, own_color
from ors3d_ros.planning.surroundings import Surroundings
from ors3d_ros.sentences import clock_face

_MASK_POINTS = 1500  # a mask is thinned to about this many, since markers go out twice a second
_LABEL_HEIGHT = 2.6  # metres over the floor: any lower, and walls and cupboards hide the text
_LINE_HEIGHT = 0.35  # metres
_WHITE, _RED, _GREEN = (1.0, 1.0, 1.0), (1.0, 0.25, 0.2), (0.3, 0.9, 0.4)
# The twelve edges of a box, as pairs of corners, each corner as 0 or 1 along x, y and z.
_EDGES = np.array(
    [
        corner
        for pair in itertools.combinations(itertools.product((0, 1), repeat=3), 2)
        if abs(np.subtract(*pair)).sum() == 1
        for corner in pair
    ]
)


class PlanMarkers:
    def __init__(self, plan: Plan | None, around: Surroundings, frame: str) -> None:
        self._header = Header(frame_id=frame)  # no stamp: valid whenever RViz looks
        self._marker = partial(_marker, self._header)
        self._labels_at = around.floor.height + _LABEL_HEIGHT
        self._fixed = [Marker(header=self._header, action=Marker.DELETEALL)]
        if plan is None:
            return
        for subtask in plan.subtasks:
            for number, target in enumerate((subtask.target, subtask.destination), 2 * subtask.id):
                if target and target.found:
                    self._fixed += self._object(plan, subtask, target, number)
                elif target:
                    asked = f"where is {target.phrase}?"
                    self._fixed.append(self._text("waiting", number, asked, _RED, target, 0))
        targets = (plan.subtask(step.subtask).target for step in plan.steps)
        stops = (around.approach(target) for target in targets if target and target.found)
        if places := [(stop.x, stop.y) for stop in stops if stop]:
            way = around.route(
                np.array(places if around.robot is None else [around.robot, *places])
            )
            line = [point((x, y, around.floor.height + 0.06)) for x, y in way]
            if len(line) > 1:
                self._fixed.append(
                    self._marker("route", 0, Marker.LINE_STRIP, _WHITE, 0.03, points=line)
                )

    def draw(self, work: Work, now: float) -> MarkerArray:
        markers = list(self._fixed)
        for key, due in work.timers.items():
            if target := work.jobs[key].subtask.target:
                color = _RED if due < now else _WHITE
                text = f"recheck in {clock_face(due - now)}" if due >= now else "recheck now"
                markers.append(self._text("timers", key, text, color, target, 1))
        if (goal := work.goal) and goal.approach:
            subtask = work.leg(goal)
            arrow = self._marker(
                "current", 0, Marker.ARROW, subtask.color, 0.12, pose=pose(goal.approach.pose)
            )
            arrow.scale.x = 0.5
            arrow.pose.position.z += 0.1
            markers.append(arrow)
            if subtask.target:
                markers.append(self._text("current", 1, "now", _WHITE, subtask.target, 2))
        return MarkerArray(markers=markers)

    def _object(self, plan: Plan, subtask: Subtask, target: Target, number: int) -> list[Marker]:
        stem = [point((*target.centre[:2], z)) for z in (target.box[5], self._foot(target))]
        label = f"{plan.step_numbers(subtask.id) or 'waits'}: {target.phrase}"
        return [
            *_outline(self._header, target, number, subtask.color),
            self._marker("stems", number, Marker.LINE_LIST, subtask.color, 0.01, points=stem),
            self._text("steps", number, label, subtask.color, target, 0),
        ]

    def _foot(self, target: Target) -> float:
        """Return the height at which the target's lines of text begin."""
        return max(self._labels_at, target.box[5])

    def _text(
        self,
        group: str,
        number: int,
        text: str,
        color: tuple[float, ...],
        over: Target,
        line: int,
    ) -> Marker:
        height = self._foot(over) + (line + 0.5) * _LINE_HEIGHT
        place = Pose(position=point((*over.centre[:2], height)))
        return self._marker(
            group, number, Marker.TEXT_VIEW_FACING, color, 0.16, text=text, pose=place
        )


def answer_markers(answer: msg.Answer) -> MarkerArray:
    header = Header(frame_id=answer.header.frame_id)
    markers = [Marker(header=header, action=Marker.DELETEALL)]
    for number, mention in enumerate(answer.mentions):
        if target := target_from(mention.target):
            color, over = own_color(number + 1), (*target.centre[:2], target.box[5] + 0.15)
            text = f"#{mention.id} {mention.label}" if mention.id else mention.label
            label = {
                "text": text if target.found else f"{text}?",
                "pose": Pose(position=point(over)),
            }
            markers += _outline(header, target, number, color)
            markers.append(
                _marker(header, "labels", number, Marker.TEXT_VIEW_FACING, color, 0.12, **label)
            )
    return MarkerArray(markers=markers)


def move_markers(move: Move | None, frame: str) -> MarkerArray:
    header = Header(frame_id=frame)
    markers = [Marker(header=header, action=Marker.DELETEALL)]
    if move:
        ends = [point((*end.centre[:2], end.box[5] + 0.1)) for end in (move.pick, move.place)]
        arrow = _marker(header, "arrow", 0, Marker.ARROW, _WHITE, 0.2, points=ends)
        arrow.scale.x = 0.07  # its shaft
        markers += [
            arrow,
            *_outline(header, move.pick, 0, _WHITE),
            *_outline(header, move.place, 1, _GREEN),
        ]
    return MarkerArray(markers=markers)


def _outline(header: Header, target: Target, number: int, color: tuple[float, ...]) -> list[Marker]:
    low, high = np.reshape(target.box, (2, 3))
    mask = [point(xyz) for xyz in target.mask[:: len(target.mask) // _MASK_POINTS + 1]]
    edges = [point(xyz) for xyz in low + _EDGES * (high - low)]
    return [
        _marker(header, "masks", number, Marker.POINTS, color, 0.04, points=mask),
        _marker(header, "boxes", number, Marker.LINE_LIST, color, 0.015, points=edges),
    ]


def _marker(
    header: Header,
    group: str,
    number: int,
    kind: int,
    color: tuple[float, ...],
    size: float,
    **fields: Any,
) -> Marker:
    red, green, blue = color
    return Marker(
        header=header,
        ns=group,
        id=number,
        type=kind,
        color=ColorRGBA(r=red, g=green, b=blue, a=1.0),
        scale=Vector3(x=size, y=size, z=size),
        **fields,
    )
