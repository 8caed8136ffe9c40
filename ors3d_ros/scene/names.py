"""The names that people have given to objects, which are kept with the scene."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.frame import transform

_ARTICLE, _POSSESSIVE = re.compile(r"^(the|an?|this|that) "), re.compile(r"^(my|our|your) ")

_Stand = tuple[float, float, float, float]  # x, y, z and yaw of the robot's base


@dataclass(frozen=True, eq=False)
class Name:
    name: str  # in lower case, without its article
    box: tuple[float, ...]
    mask: np.ndarray  # (N, 3) float32, the object's points
    stand: _Stand | None = None

    def moved(self, motion: np.ndarray) -> "Name":
        mask, corners = transform(motion, self.mask), np.reshape(self.box, (2, 3))
        shifted = corners + (transform(motion, corners) - corners).mean(axis=0)
        box = box_around(mask) if len(mask) else shifted.ravel()
        stand = moved_pose(motion, self.stand) if self.stand else None
        return Name(self.name, tuple(box.tolist()), mask, stand)


def moved_pose(motion: np.ndarray, pose: _Stand) -> _Stand:
    x, y, z = transform(motion, np.array(pose[:3], float)).tolist()
    return x, y, z, pose[3] + float(np.arctan2(motion[1, 0], motion[0, 0]))


def name_of(phrase: str) -> str:
    """Return the form in which names are kept: "The  Dishwasher." gives "dishwasher"."""
    words = phrase.casefold().replace("\u2019", "'").strip(" \t\r\n\"'.,!?").split()
    return _ARTICLE.sub("", " ".join(words))


def look_up(phrase: str, names: Iterable[Name]) -> Name | None:
    """Return the name that these words are. "My table" is "the table" unless it was taught too."""
    taught, words = {name.name: name for name in names}, name_of(phrase)
    return taught.get(words) or taught.get(_POSSESSIVE.sub("", words))
