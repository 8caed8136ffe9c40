"""The three parts of the model that a user can replace, by a parameter of `package.module:Class`.

Such a class is called with the GrantConfig, and raises a Refusal for input that it cannot serve.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol, runtime_checkable

import numpy as np

from ors3d_ros.plan import Reference, Request, Target
from ors3d_ros.scene.scene import Scene


class SceneObjects(Protocol):
    """The K candidate objects of a scene. They may overlap."""

    @property
    def scene(self) -> Scene: ...

    @property
    def masks(self) -> Sequence[np.ndarray]:
        """The (N, 3) points of each, in the scene's frame."""

    def scores(self, phrase: str) -> np.ndarray:
        """Return the probability, (K,), that each is a whole object that `phrase` names."""


@runtime_checkable
class Reader(Protocol):
    def read(self, task: str, now: datetime) -> Request:
        """Return the subtasks, with ids from 1, their types and their references."""


@runtime_checkable
class Encoder(Protocol):
    def encode(self, scene: Scene) -> SceneObjects: ...


@runtime_checkable
class Grounder(Protocol):
    def ground(self, reference: Reference, objects: SceneObjects) -> Sequence[Target]:
        """Return the best guess at the object meant, and after it any that fit as well."""
