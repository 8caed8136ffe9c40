"""A name that a person has taught wins over the model."""

from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.plan import Subtask, Target
from ors3d_ros.scene.names import Name, look_up


def named(phrase: str, names: Sequence[Name]) -> Target | None:
    """Return the object that has been given this name, if any has."""
    if not (name := look_up(phrase, names)):
        return None
    return Target(phrase, True, 1.0, name.box, mask=name.mask, taught=True, stand=name.stand)


def with_names(subtask: Subtask, names: Sequence[Name]) -> Subtask:
    """Return the subtask with each object taught whose whole wording is a name."""

    def taught(role: str) -> Target | None:
        return next(filter(None, (named(words, names) for words in subtask.names_for(role))), None)

    target, destination = taught("target"), taught("destination")
    return replace(
        subtask, target=target or subtask.target, destination=destination or subtask.destination
    )
