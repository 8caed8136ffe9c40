"""The rooms of a scene, each named by what is in it or by a person."""

from collections.abc import Callable, Sequence

import numpy as np

from ors3d_ros.grant.grounder.room_words import HALL, HOME, ROOMS, kind_of_room, names_an_area
from ors3d_ros.grant.reader.words import bare
from ors3d_ros.plan import Target
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.names import Name, look_up
from ors3d_ros.scene.space.rooms import split_into_rooms

_SURE = 0.5  # the least score at which an object counts as a sign, and the least evidence
_LONG = 2.5  # how many times longer than wide a hall is
_ON_THE_FLOOR = 0.2  # metres


class Rooms:
    """`centres` are the scene queries', (K, 3), and `scores` gives theirs for a name."""

    def __init__(
        self,
        points: np.ndarray,
        floor: np.ndarray,
        centres: np.ndarray,
        scores: Callable[[str], np.ndarray],
    ) -> None:
        self._height = float(np.median(floor[:, 2])) if len(floor) else float(points[:, 2].min())
        self._grid, self._floor = split_into_rooms(points, self._height), floor
        self.count = int(self._grid.values.max()) + 1
        self._of_queries, self._of_floor = self.at(centres), self.at(floor)
        self._evidence = {kind: self._weigh(signs, scores) for kind, signs in ROOMS.items()}
        self._evidence[HALL] = np.array([_SURE * self._is_long(room) for room in range(self.count)])
        self._names: Sequence[Name] = ()

    def teach(self, names: Sequence[Name]) -> None:
        """Take the taught names. Those whose mask is a stretch of floor are of rooms."""
        self._names = [name for name in names if self._is_a_room(name)]

    def at(self, points: np.ndarray) -> np.ndarray:
        """Return the number of the room that each of (N, 3) points is in."""
        return self._grid.at(points[:, :2], 0)

    def name(self, room: int) -> str:
        """Return "kitchen", or nothing for a room that cannot be told."""
        taught = (name.name for name in self._names if self._room_of(name) == room)
        kind = max(self._evidence, key=lambda kind: self._evidence[kind][room])
        return next(taught, kind if self._evidence[kind][room] >= _SURE else "")

    def floor_of(self, room: int) -> np.ndarray:
        return self._floor[self._of_floor == room]

    def meant_by(self, phrase: str) -> list[int]:
        """Return the rooms that the phrase may mean, the likeliest first."""
        if name := look_up(phrase, self._names):
            return [self._room_of(name)]
        if (kind := kind_of_room(phrase)) not in self._evidence:
            return list(range(self.count)) if kind == HOME else []
        evidence = self._evidence[kind]
        marked = [int(room) for room in np.argsort(-evidence) if evidence[room] >= _SURE]
        # An open-plan room is a kitchen and a dining room, if no other is.
        return [room for room in marked if self.name(room) == kind] or marked[:1]

    def lacks(self, phrase: str) -> bool:
        """Return whether it names no room here. A lone room of no known kind may be any."""
        told = self.count > 1 or bool(self.name(0))
        return bool(phrase) and told and not self.meant_by(phrase)

    def holding(self, phrase: str) -> np.ndarray | None:
        """Mark the queries in the room that is named. None: there is no such room, or just one."""
        rooms = self.meant_by(phrase)
        return np.isin(self._of_queries, rooms) if rooms and self.count > 1 else None

    def named_in(self, phrase: str) -> str:
        """Return "bathroom" for "the bathroom sink", or nothing."""
        words = bare(phrase).replace("'s ", " ").split()
        heads = (" ".join(words[:end]) for end in range(len(words) - 1, 0, -1))
        return next((h for h in heads if names_an_area(h) or look_up(h, self._names)), "")

    def target(self, phrase: str, rooms: Sequence[int]) -> Target:
        """Return the floor of these rooms, as a target that is not found if there is none."""
        if not len(floor := self._floor[np.isin(self._of_floor, rooms)]):
            return Target(phrase, False, 0.0, (0.0,) * 6, area=True)
        return Target(phrase, True, 1.0, tuple(box_around(floor).tolist()), mask=floor, area=True)

    def _weigh(self, signs: dict[str, float], scores: Callable[[str], np.ndarray]) -> np.ndarray:
        evidence = np.zeros(self.count)
        for sign, weight in signs.items():
            np.maximum.at(best := np.zeros(self.count), self._of_queries, scores(sign))
            evidence += weight * best * (best >= _SURE)
        return evidence

    def _is_long(self, room: int) -> bool:
        floor = self._floor[self._of_floor == room, :2]
        if len(floor) < 3:
            return False
        narrow, long = np.linalg.eigvalsh(np.cov(floor.T))
        return bool(long > _LONG**2 * narrow)

    def _is_a_room(self, name: Name) -> bool:
        low = name.mask[:, 2] < self._height + _ON_THE_FLOOR  # a floor may run up into a bed's hem
        return bool(low.sum() > len(low) / 2) and names_an_area(name.name)

    def _room_of(self, name: Name) -> int:
        return int(np.bincount(self.at(name.mask)).argmax())
