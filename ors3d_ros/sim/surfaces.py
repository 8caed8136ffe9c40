"""Puts things on whatever level surfaces a piece of furniture has: top, shelves or seat."""

from collections.abc import Sequence

import numpy as np

from ors3d_ros.sim.layout import Layout
from ors3d_ros.sim.room import RoomObject
from ors3d_ros.sim.shape import RayCaster, turn
from ors3d_ros.sim.tables import table

_TRIES = 60
_UP = np.array([0.0, 0.0, 1.0])
_PROBE_HEIGHT = 0.04  # metres above a surface from which rays feel for it
_UNEVENNESS = 0.025  # metres; enough for a duvet or a sofa's seat
_FEET = np.array([[x, y, 0] for x in (-0.45, 0, 0.45) for y in (-0.45, 0, 0.45)])
_TURNED_BELOW = 0.3  # metres: narrower things lie any way round, wider ones face the front


def clutter(layout: Layout) -> None:
    rng = layout.rng
    for support in list(layout.objects):
        if entry := table("rooms")["surfaces"].get(support.label):
            usual = [label for label in entry.get("first", ()) if rng.random() < 0.75]
            least, most = entry["count"]
            count = rng.integers(least, most + 1)
            _set_down(layout, support, usual + rng.permutation(entry["any"]).tolist()[:count])


def _set_down(layout: Layout, support: RoomObject, labels: Sequence[str]) -> None:
    rng, caster = layout.rng, RayCaster(*support.shape.joined())
    places = _level_places(support, caster, rng, _TRIES * len(labels))
    for label, tries in zip(labels, np.array_split(places, max(len(labels), 1)), strict=False):
        shape = layout.stock.pick(label)
        yaw = support.yaw + rng.normal(0, 0.6 if shape.size[0] < _TURNED_BELOW else 0.04)
        feet = tries[:, None] + (_FEET * shape.size) @ turn(yaw).T + _PROBE_HEIGHT * _UP
        steady = np.abs(caster.reach(feet, -_UP) - _PROBE_HEIGHT) < _UNEVENNESS
        roomy = caster.reach(feet, _UP) > shape.size[2] - _PROBE_HEIGHT
        # A tall thing, such as a palm, belongs on the floor.
        sound = (steady & roomy).all(axis=1) & (shape.size[2] < 0.85)
        for position in tries[sound]:
            if layout.fits(shape.size, position, yaw, support):
                layout.add(label, shape, position, yaw, support)
                break


def _level_places(
    support: RoomObject, caster: RayCaster, rng: np.random.Generator, count: int
) -> np.ndarray:
    """Return (N, 3) points where rain would land on the support, from above or between shelves."""
    low, high = support.box[:3], support.box[3:]
    starts = rng.uniform(low, high, (count, 3))
    if "shelf" not in support.label:
        starts[:, 2] = high[2] + _PROBE_HEIGHT
    fall = caster.reach(starts, -_UP)
    landed = np.isfinite(fall)
    return starts[landed] - fall[landed, None] * _UP
