"""A name that a person has taught wins over the model."""

from collections.abc import Iterable
from dataclasses import replace

from ors3d_ros.plan import Subtask, Target
from ors3d_ros.scene.names import Name, name_of


def named(phrase: str, names: Iterable[Name]) -> Target | None:
    """Return the object that has been given this name, if any has."""
    for name in names:
        if name.name == name_of(phrase):
            return Target(
                phrase, True, 1.0, name.box, mask=name.mask, taught=True, stand=name.stand
            )
    return None


def with_names(subtask: Subtask, names: Iterable[Name]) -> Subtask:
    """Return the subtask with the taught object in place of each guess that has its name."""
    names = list(names)
    target, destination = (
        guess and (named(guess.phrase, names) or guess)
        for guess in (subtask.target, subtask.destination)
    )
    return replace(subtask, target=target, destination=destination)
