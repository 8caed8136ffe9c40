"""Chooses a shape for a class, from the catalogue or the procedural designs."""

import numpy as np

from ors3d_ros.sim.catalogue import FurnitureModel, catalogue, load
from ors3d_ros.sim.designs import build
from ors3d_ros.sim.finishes import Palette
from ors3d_ros.sim.shape import Shape
from ors3d_ros.sim.tables import choose, table

_DESIGNED_SHARE = 0.4  # of a class that has both designs and models
_REPAINTED_SHARE = 0.5


class Stock:
    """With `held_out`, a class that has held-out models uses only those; without, none of them."""

    def __init__(self, rng: np.random.Generator, *, held_out: bool = False) -> None:
        self.palette = Palette(rng)
        self._rng = rng
        self._held_out = held_out

    def pick(self, name: str) -> Shape:
        """Return any shape of a class, or the one design that `label/variant` names."""
        designs = [
            design
            for design, entry in table("designs").items()
            if name == design or (name == label_of(design) and not entry.get("mounted"))
        ]
        models = [model for model in catalogue().values() if model.label == name]
        unseen = [model for model in models if model.held_out]
        if self._held_out and unseen:
            return self._varied(choose(self._rng, unseen))
        if designs and (not models or self._rng.random() < _DESIGNED_SHARE):
            return self.design(choose(self._rng, designs))
        return self._varied(choose(self._rng, [model for model in models if not model.held_out]))

    def design(self, name: str, width: float | None = None) -> Shape:
        least, greatest = np.array(table("designs")[name]["size"])
        # Mostly one draw for all three sides, so that proportions stay believable.
        share = 0.6 * self._rng.random() + 0.4 * self._rng.random(3)
        size = least + share * (greatest - least)
        size[0] = width or size[0]
        return build(name, size, self.palette)

    def _varied(self, model: FurnitureModel) -> Shape:
        shape = load(model)
        scale = self._rng.uniform(0.93, 1.07) * self._rng.uniform(0.96, 1.04, 3)
        finish = table("rooms")["repaint"].get(model.label)
        if finish and self._rng.random() < _REPAINTED_SHARE:
            shape = shape.repainted(self.palette.pick(finish).texture)
        return shape.transformed(np.diag(scale))


def label_of(name: str) -> str:
    return name.partition("/")[0]
