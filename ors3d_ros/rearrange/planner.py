"""The box planner, put together."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Move, Progress, Target
from ors3d_ros.rearrange.choice import Pair, choose
from ors3d_ros.rearrange.level_cloud import largest_cluster
from ors3d_ros.rearrange.network import MoveNetwork
from ors3d_ros.rearrange.order import Order
from ors3d_ros.rearrange.reader import GoalReader
from ors3d_ros.rearrange.slabs import Slab
from ors3d_ros.rearrange.survey import Box, Survey
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.frame import transform

MOST_BOXES = 300
_SAME = 0.15  # metres between the middles of one thing in two looks

OutOfReach = Sequence[tuple[Target | None, Target | None]]  # a pick and a place; None is any


class BoxPlanner:
    """Its networks are so small that they run on the CPU, whatever the device is."""

    def __init__(self, grant: Grant) -> None:
        self._grant = grant
        self.read = lru_cache(16)(lambda goal: self._reader.read(goal))

    @cached_property
    def network(self) -> MoveNetwork:
        return MoveNetwork.load(self._grant.weights_file("moves.safetensors"))

    @cached_property
    def _reader(self) -> GoalReader:
        file = self._grant.weights_file("goals.safetensors")
        return GoalReader.load(file, self._grant.config.goal_encoder)

    def next_move(self, goal: str, survey: Survey, out_of_reach: OutOfReach = ()) -> Progress:
        """Read the goal, rank the moves, check them, and look ahead."""
        order = self.read(goal)
        _check(survey, order)
        ranked, _ = self.network.rank(survey, order)
        pair, remaining = choose(survey, order, ranked, _barred(survey, out_of_reach))
        return Progress(pair and move_of(survey, pair), remaining, str(order), seen_boxes(survey))


def move_of(survey: Survey, pair: Pair) -> Move:
    box, column = survey.columns[pair[0]].boxes[-1], survey.columns[pair[1]]
    assert column.unit
    surface, to_scene = column.surface, survey.cloud.to_scene
    surface = surface.turned() if surface.width > 1.1 * surface.length else surface
    kind = column.unit.kind
    onto = f"the {column.boxes[-1].colour} box on the {kind}" if column.boxes else f"the {kind}"
    heading = to_scene[:2, :2] @ (np.cos(surface.yaw), np.sin(surface.yaw))
    x, y, z = transform(to_scene, surface.centre).tolist()
    yaw = float(np.arctan2(heading[1], heading[0]) + np.pi / 2) % np.pi - np.pi / 2
    place = _target(survey, onto, column.points, surface)
    return Move(_box_target(survey, box), place, (x, y, z, yaw))


def seen_boxes(survey: Survey) -> tuple[Target, ...]:
    """Return the top box of each column, since only those could be picked."""
    return tuple(_box_target(survey, column.boxes[-1]) for column in survey.columns if column.boxes)


def _check(survey: Survey, order: Order) -> None:
    boxes, kinds = survey.boxes, {unit.kind for unit in survey.units}
    if not kinds or (order.only and order.only not in kinds):
        lack = f"no {order.only if kinds else 'pallet or shelf'}"
    elif not boxes:
        lack = "no boxes"
    elif order.only_colour and order.only_colour not in (box.colour for box in boxes):
        lack = f"no {order.only_colour} boxes"
    elif len(boxes) > MOST_BOXES:
        raise Refusal(f"the scene has {len(boxes)} boxes; the limit is {MOST_BOXES}")
    else:
        return
    raise Refusal(f"I see {lack} in the scene", ErrorCode.INFEASIBLE)


def _box_target(survey: Survey, box: Box) -> Target:
    return _target(survey, f"the {box.colour} box", box.points, box.top, box.height)


def _target(survey: Survey, phrase: str, points: np.ndarray, top: Slab, depth: float = 0) -> Target:
    """Return a target with the whole thing's box, and a mask of only what was seen of it."""
    cloud = survey.cloud
    mask = transform(cloud.to_scene, largest_cluster(cloud.points[points], cloud.spacing))
    corners = np.array([(*xy, z) for xy in top.corners() for z in (top.z - depth, top.z)])
    box = box_around(transform(cloud.to_scene, corners))
    seen = cloud.is_top[points].sum() * cloud.spacing**2 / top.size.prod()
    return Target(phrase, True, min(1.0, seen), tuple(box.tolist()), mask=mask.astype(np.float32))


def _barred(survey: Survey, out_of_reach: OutOfReach) -> set[tuple[int | None, int | None]]:
    to_scene = survey.cloud.to_scene
    tops = transform(to_scene, np.array([column.surface.centre for column in survey.columns]))

    def columns(target: Target | None) -> list[int] | list[None]:
        if target is None:
            return [None]
        top = (*target.centre[:2], target.box[5])
        return np.flatnonzero(np.linalg.norm(tops - top, axis=1) < _SAME).tolist()

    return {(a, b) for pick, place in out_of_reach for a in columns(pick) for b in columns(place)}
