"""Which things a person would ask about, and what they would call them."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.sim.home.chores import Named
from ors3d_ros.sim.home.world import Item, World

_EVERYDAY = {"refrigerator": "fridge", "tv": "TV"}
_WITHIN = 0.75  # metres from where the base fits to a thing that counts as in reach
_HEIGHTS = 0.25, 1.25  # metres above the floor, of a small thing's foot or of a surface
_TRIES = 40


class Naming:
    def __init__(self, world: World, rng: np.random.Generator) -> None:
        self._world, self._rng = world, rng
        self._places = {
            room.kind: cKDTree(world.terrain.places[room.holds(world.terrain.places)])
            for room in world.rooms
        }

    def in_reach(self, labels: Collection[str]) -> list[Item]:
        return [item for item in self._reachable if item.label in labels]

    def kin(self, label: str) -> list[Item]:
        """Return all that the word fits: a coffee table is a table."""
        return [item for item in self._world.items if f" {item.label}".endswith(f" {label}")]

    def name(self, item: Item) -> tuple[Named, bool]:
        """Return the shortest words for an item, and whether they fit it alone."""
        noun, rivals = _EVERYDAY.get(item.label, item.label), self.kin(item.label)
        if len(rivals) == 1:
            return Named(f"the {noun}", noun, item.id), True
        choices, support, room = [], self._support(item), self._room(item)
        if support and sum(self._support(rival).endswith(support) for rival in rivals) == 1:
            choices.append(f"the {noun} on the {support}")
        if [self._room(rival) for rival in rivals].count(room) == 1:
            choices += [f"the {noun} in the {room}", f"the {room} {noun}"][: 2 - item.portable]
        words = choices[self._rng.integers(len(choices))] if choices else f"the {noun}"
        return Named(words, noun, item.id), bool(choices)

    def free_spot(self, support: Item, item: Item) -> np.ndarray | None:
        """Return where the item could stand on top of the support, in the robot's reach."""
        world, points = self._world, support.points
        for foot in self._rng.choice(points[points[:, 2] > support.box[5] - 0.03], _TRIES):
            corners = foot + np.array([[-1, -1, 0], [-1, 1, 0], [1, -1, 0], [1, 1, 0]]) * 0.1
            if self._reaches(foot[None]) and not world.in_the_way(item, foot):
                landings = [world.landing(corner + np.array([0, 0, 0.5])) for corner in corners]
                if all(abs(z - foot[2]) < 0.03 and on == support.id for z, on in landings):
                    return foot
        return None

    @cached_property
    def _reachable(self) -> list[Item]:
        def at_hand(item: Item) -> bool:
            height = item.box[2] - self._world.terrain.height
            low_enough = height < _HEIGHTS[1] and (height > _HEIGHTS[0] or not item.portable)
            return low_enough and self._reaches(item.points[::7])

        return [item for item in self._world.items if at_hand(item)]

    def _reaches(self, points: np.ndarray) -> bool:
        room = self._world.room_at(points)
        return bool(room and self._places[room.kind].query(points[:, :2])[0].min() < _WITHIN)

    def _support(self, item: Item) -> str:
        return "" if item.support is None else self._world.items[item.support].label

    def _room(self, item: Item) -> str:
        room = self._world.room_at(item.foot[None])
        return room.kind if room else ""
