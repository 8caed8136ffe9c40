"""Rules for when a spatial relation is plainly true of objects in a room.

Left, right, in front and behind are as seen by someone who faces the landmark's front.
"""

from collections.abc import Callable, Sequence

import numpy as np

from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.sim.room import Room, RoomObject
from ors3d_ros.sim.shape import turn

_NEAR = 0.4  # metres between boxes
_WITHIN_REACH = 1.5  # metres between boxes, for relations of direction
_LEAD = 0.25  # metres by which the nearest, farthest, highest or lowest beats the next
_SIZE_LEAD = np.log(1.4)  # the same for volumes, as a ratio
_CORNER = 0.35  # metres from both walls


def satisfying(
    room: Room, relation: RelationKind, candidates: Sequence[RoomObject], *landmarks: RoomObject
) -> list[RoomObject]:
    """Return the candidates of which a relation is true. BETWEEN takes two landmarks."""
    if relation in _RANKED:
        measure, lead = _RANKED[relation]
        scores = np.array([measure(item, *landmarks) for item in candidates])
        clear = len(scores) > 1 and np.diff(np.sort(scores))[-1] > lead
        return [candidates[int(scores.argmax())]] if clear else []
    if relation in _IN_THE_ROOM:
        return [item for item in candidates if _IN_THE_ROOM[relation](item, room)]
    return [item for item in candidates if _TO_LANDMARKS[relation](item, *landmarks)]


def gap(first: RoomObject, second: RoomObject) -> float:
    """Return the metres between two objects' boxes."""
    return float(np.linalg.norm(np.maximum(_separation(first, second), 0)))


def _separation(first: RoomObject, second: RoomObject) -> np.ndarray:
    """Return the gap along each of the room's axes, which is negative where the boxes overlap."""
    one, other = first.upright_box, second.upright_box
    return np.maximum(one[:3] - other[3:], other[:3] - one[3:])


def _log_volume(item: RoomObject) -> float:
    return float(np.log(item.upright_box[3:] - item.upright_box[:3]).sum())


def _on(item: RoomObject, landmark: RoomObject) -> bool:
    return item.support == landmark.id


def _near(item: RoomObject, landmark: RoomObject) -> bool:
    stacked = any(_on(*pair) or _above(*pair) for pair in ((item, landmark), (landmark, item)))
    return gap(item, landmark) < _NEAR and not stacked


def _above(item: RoomObject, landmark: RoomObject) -> bool:
    overlap = (_separation(item, landmark)[:2] < 0.08).all()
    shared_span = (_separation(item, landmark)[:2] < -0.2).any()
    return bool(overlap and shared_span and 0.02 < item.box[2] - landmark.box[5] < 1.2)


def _under(item: RoomObject, landmark: RoomObject) -> bool:
    # A counter rests on the units beneath it, with no gap.
    touching = abs(landmark.box[2] - item.box[5]) < 0.03 and landmark.support is None
    return _above(landmark, item) or bool(touching and _separation(item, landmark)[:2].max() < -0.2)


def _towards(x: float, y: float) -> Callable[[RoomObject, RoomObject], bool]:
    """Return a test for lying within 40 degrees of a direction in the landmark's own frame."""

    def test(item: RoomObject, landmark: RoomObject) -> bool:
        offset = (item.centre - landmark.centre)[:2]
        along = offset @ (turn(landmark.yaw) @ [x, y, 0])[:2]
        apart = _separation(item, landmark)
        level = apart[2] < 0.2 and apart[:2].max() > -0.05
        aligned = along > np.cos(np.radians(40)) * np.linalg.norm(offset)
        return bool(level and aligned and gap(item, landmark) < _WITHIN_REACH)

    return test


def _opposite(item: RoomObject, landmark: RoomObject) -> bool:
    x, y, _ = turn(-landmark.yaw) @ (item.centre - landmark.centre)
    facing = np.cos(item.yaw - landmark.yaw) < -0.9
    return bool(facing and abs(x) < -0.35 * y and gap(item, landmark) > 0.6)


def _between(item: RoomObject, first: RoomObject, second: RoomObject) -> bool:
    one, other = ((end.centre - item.centre)[:2] for end in (first, second))
    straight = one @ other < -0.85 * np.linalg.norm(one) * np.linalg.norm(other)
    apart = np.array([_separation(item, end) for end in (first, second)])
    level, beside = (apart[:, 2] < -0.05).all(), (apart[:, :2].max(axis=1) > -0.05).all()
    close = max(gap(item, first), gap(item, second)) < _WITHIN_REACH
    return bool(straight and level and beside and close)


def _in_corner(item: RoomObject, room: Room) -> bool:
    to_walls = np.minimum(item.upright_box[:2], room.size[:2] - item.upright_box[3:5])
    return bool((to_walls < _CORNER).all())


def _in_middle(item: RoomObject, room: Room) -> bool:
    share = (item.upright_box[:2] + item.upright_box[3:5]) / 2 / room.size[:2]
    return bool((np.abs(share - 0.5) < 0.17).all())


_TO_LANDMARKS: dict[RelationKind, Callable[..., bool]] = {
    RelationKind.NONE: lambda item: True,
    RelationKind.NEAR: _near,
    RelationKind.ON: _on,
    RelationKind.HOLDING: lambda item, landmark: _on(landmark, item),
    RelationKind.ABOVE: _above,
    RelationKind.UNDER: _under,
    RelationKind.BETWEEN: _between,
    RelationKind.IN_FRONT: _towards(0, -1),
    RelationKind.BEHIND: _towards(0, 1),
    RelationKind.LEFT: _towards(-1, 0),
    RelationKind.RIGHT: _towards(1, 0),
    RelationKind.OPPOSITE: _opposite,
}
_IN_THE_ROOM = {RelationKind.CORNER: _in_corner, RelationKind.MIDDLE: _in_middle}
_RANKED: dict[RelationKind, tuple[Callable[..., float], float]] = {
    RelationKind.NEAREST: (lambda item, landmark: -gap(item, landmark), _LEAD),
    RelationKind.FARTHEST: (gap, _LEAD),
    RelationKind.LARGEST: (_log_volume, _SIZE_LEAD),
    RelationKind.SMALLEST: (lambda item: -_log_volume(item), _SIZE_LEAD),
    RelationKind.HIGHEST: (lambda item: item.centre[2], _LEAD),
    RelationKind.LOWEST: (lambda item: -item.centre[2], _LEAD),
}
