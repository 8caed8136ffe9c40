"""What people have told the robot wins over the model: names, and who "me" is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ors3d_ros.plan import SPEAKER, Subtask, Target
from ors3d_ros.planning.surroundings import Surroundings, has_moved
from ors3d_ros.scene.boxes import is_handy
from ors3d_ros.scene.names import Name, look_up

_ROLES = "target", "destination"
_NO_SCENE = np.empty((0, 3))
_HAND_HEIGHT = 1.0  # metres


def named(phrase: str, names: Sequence[Name], points: np.ndarray = _NO_SCENE) -> Target | None:
    """Return the object of this name. It is not found if the scene's `points` have lost it."""
    if not (name := look_up(phrase, names)):
        return None
    target = Target(phrase, True, 1.0, name.box, mask=name.mask, taught=True, stand=name.stand)
    target = replace(target, area=phrase == SPEAKER, small=is_handy(name.box))
    return replace(target, found=False, score=0.0) if has_moved(target, points) else target


def with_names(subtask: Subtask, names: Sequence[Name], points: np.ndarray = _NO_SCENE) -> Subtask:
    """Return the subtask with each object taught whose whole wording is a name."""

    def taught(role: str) -> Target | None:
        own = getattr(subtask, role)
        found = (named(words, names, points) for words in subtask.names_for(role))
        target = next(filter(None, found), None)
        return replace(target, area=True) if target and own and own.area else target or own

    return replace(subtask, target=taught("target"), destination=taught("destination"))


def with_speaker(subtask: Subtask, around: Surroundings) -> Subtask:
    """Return the subtask with "me" where the robot now is, unless that place has been taught."""
    for role in _ROLES:
        if subtask.words_for(role) == SPEAKER and not getattr(subtask, role):
            subtask = subtask.with_object(role, _here(around))
    return subtask


def _here(around: Surroundings) -> Target:
    if around.robot is None:
        return Target(SPEAKER, False, 0.0, (0.0,) * 6, area=True)
    x, y = around.robot.tolist()
    z = around.floor.height_at(x, y)
    box = x, y, z + _HAND_HEIGHT
    return Target(SPEAKER, True, 1.0, box * 2, stand=(x, y, z, around.heading or 0.0), area=True)
