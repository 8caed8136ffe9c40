"""The names that people have given to objects, which are kept with the scene."""

import re
from dataclasses import dataclass

import numpy as np

from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.frame import transform

_ARTICLE = re.compile(r"^(the|an?|my|our|your|this|that) ")


@dataclass(frozen=True, eq=False)
class Name:
    name: str  # in lower case, without its article
    box: tuple[float, ...]
    mask: np.ndarray  # (N, 3) float32, the object's points
    stand: tuple[float, float, float, float] | None = None  # x, y, z and yaw of the robot's base

    def moved(self, motion: np.ndarray) -> "Name":
        mask, stand = transform(motion, self.mask), None
        corners = np.reshape(self.box, (2, 3))
        box = corners + (transform(motion, corners) - corners).mean(axis=0)
        if self.stand:
            x, y, z = transform(motion, np.array(self.stand[:3], float)).tolist()
            stand = x, y, z, self.stand[3] + float(np.arctan2(motion[1, 0], motion[0, 0]))
        return Name(
            self.name, tuple((box_around(mask) if len(mask) else box.ravel()).tolist()), mask, stand
        )


def name_of(phrase: str) -> str:
    """The form in which names are kept: "The  Dishwasher." gives "dishwasher"."""
    words = phrase.casefold().replace("\u2019", "'").strip(" \t\r\n\"'.,!?").split()
    return _ARTICLE.sub("", " ".join(words))
