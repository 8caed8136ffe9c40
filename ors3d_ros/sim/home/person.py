"""The simulated person, who moves things, blocks a way, and answers late or not at all."""

import heapq
import itertools
import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ors3d_ros.sim.home.chores import Mishap, Script
from ors3d_ros.sim.home.requests import wording
from ors3d_ros.sim.home.robot import Robot
from ors3d_ros.sim.home.world import Deed, HomeWorld

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_NEVER, _LATE = 0.05, 0.15  # shares of questions
_CLEAR = 1.0  # metres that a box is put down from the robot


class Person:
    """They stand where the robot began, and `say` carries their words to the agent."""

    def __init__(
        self, script: Script, robot: Robot, rng: np.random.Generator, say: Callable[[str], object]
    ) -> None:
        assert isinstance(robot.world, HomeWorld)
        self._script, self._robot, self._world = script, robot, robot.world
        self._rng, self._say = rng, say
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._count = itertools.count()
        self._world.person = robot.pose[:2].copy()
        self.questions = 0
        for mishap in script.mishaps:
            self._after(mishap.at, partial(self._cause, mishap))

    @property
    def next_action(self) -> float:
        return self._agenda[0][0] if self._agenda else math.inf

    def act(self) -> None:
        while self.next_action <= self._world.now:
            heapq.heappop(self._agenda)[2]()

    def asked_to_confirm(self, confirm: Callable[[], object]) -> None:
        """They say yes to any plan or retry, so a misreading that it shows is still a loss."""
        self.questions += 1
        self._after(self._rng.uniform(5, 20), confirm)

    def asked_which(self, words: str, masks: Sequence[np.ndarray]) -> None:
        """They tell from each photograph what it shows, and know what they meant by the words."""
        self.questions += 1
        names = [own for chore in self._script.chores for own in (chore.target, chore.place) if own]
        fitting = [name for name in names if name.noun.lower() in words.lower()]
        meant = {name.id for name in fitting if name.words.lower() == words.lower()}
        meant = meant or {name.id for name in fitting}
        shown = [self._world.item_at(mask) for mask in masks]
        index = next((i for i, item in enumerate(shown) if item and item.id in meant), None)
        answer = wording(self._rng, "none")
        if index is not None:
            answer = wording(self._rng, "choose", ordinal=_ORDINALS[index], number=index + 1)
        if (luck := self._rng.random()) >= _NEVER:
            delay = self._rng.uniform(*(90, 280) if luck < _NEVER + _LATE else (5, 40))
            self._after(delay, partial(self._say, answer))

    def shown(self, mask: np.ndarray) -> None:
        """They are told where something is, and go to see what is there."""
        if item := self._world.item_at(mask):
            self._world.deeds.append(Deed("find", item.id, self._world.now, self._world.now))

    def _cause(self, mishap: Mishap) -> None:
        world = self._world
        if mishap.says:
            self._say(mishap.says)
        if mishap.moves and not (item := world.items[mishap.moves[0]]).holder:
            world.put(item, mishap.moves[1])
        if mishap.blocks:
            doorway, seconds = mishap.blocks
            if np.linalg.norm(doorway - self._robot.pose[:2]) < _CLEAR:
                self._after(10, partial(self._cause, mishap))
            else:
                world.block(doorway)
                self._after(seconds, partial(world.block, None))

    def _after(self, seconds: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (self._world.now + seconds, next(self._count), action))
