"""A player that reads the true state and the person's mind, to show that chores can be done."""

import math
from collections.abc import Generator, Sequence
from contextlib import suppress

import numpy as np

from ors3d_ros.sim.home.chores import Chore, Named
from ors3d_ros.sim.home.episode import Episode
from ors3d_ros.sim.home.judge import Claim
from ors3d_ros.sim.home.naming import Naming
from ors3d_ros.sim.home.robot import Outcome
from ors3d_ros.sim.home.skills import Skill
from ors3d_ros.sim.home.world import CONTAINERS, ROBOT, Item

_TRIES = 8
_STAND_OFF = 0.5  # metres
_NO_MASK = np.empty((0, 3))

Doing = Generator[None, Outcome | None, bool]


class Oracle:
    warned = False

    def __init__(self, episode: Episode) -> None:
        self._robot, self._world = episode.robot, episode.world
        self._naming = Naming(self._world, np.random.default_rng(0))
        self._chores, self._done = episode.script.chores, set[Chore]()
        self._doing = self._all_chores()
        self.wake_at = 0.0

    def hear(self, words: str) -> None:
        pass

    def turn(self, outcome: Outcome | None) -> None:
        if outcome or not (self._robot.busy or self._world.now < self.wake_at):
            self.wake_at = math.inf
            with suppress(StopIteration):
                self._doing.send(outcome)

    def claims(self) -> Sequence[Claim]:
        return [
            Claim(chore in self._done, chore.target.words, chore.kind) for chore in self._chores
        ]

    def _all_chores(self) -> Doing:
        for chore in sorted(self._chores, key=lambda chore: chore.deadline is None):
            for _ in range(_TRIES if chore.wanted else 0):
                if (yield from self._do(chore)):
                    self._done.add(chore)
                    break
        return True

    def _do(self, chore: Chore) -> Doing:
        world = self._world
        if not isinstance(chore.target.id, int):
            [room] = [room for room in world.rooms if room.kind == chore.target.id]
            floor = np.pad(
                world.bare_terrain.places[room.holds(world.bare_terrain.places)], ((0, 0), (0, 1))
            )
            return (yield from self._work(floor, Skill(chore.kind, "do", floor, chore.seconds)))
        item = self._item(chore.target)
        if chore.kind == "run":
            if not (item.on or (yield from self._work_on(item, "run", "start"))):
                return False
            self.wake_at = world.now + item.programme
            yield
            return (yield from self._work_on(item, "run", "recheck"))
        if chore.kind not in ("fetch", "carry"):
            return (yield from self._work_on(item, chore.kind, "do", chore.seconds))
        if item.holder != ROBOT:
            yield from self._work_on(item, "carry", "pick")
        if item.holder != ROBOT:
            return False
        if not chore.place:
            assert world.person is not None
            person = np.append(world.person, 0)[None]
            return (yield from self._work(person, Skill("carry", "hand_over", _NO_MASK)))
        place = self._item(chore.place)
        if place.label in CONTAINERS:
            return (yield from self._work_on(place, "carry", "place"))
        if (foot := self._naming.free_spot(place, item)) is None:
            return False
        skill = Skill("carry", "place", place.points, place=(*foot, 0))
        return (yield from self._work(foot[None], skill))

    def _item(self, named: Named) -> Item:
        assert isinstance(named.id, int)
        return self._world.items[named.id]

    def _work_on(self, item: Item, verb: str, stage: str, seconds: float = 0.0) -> Doing:
        return (yield from self._work(item.points, Skill(verb, stage, item.points, seconds)))

    def _work(self, at: np.ndarray, skill: Skill) -> Doing:
        places, room = self._world.bare_terrain.places, self._world.room_at(at)
        places = places[room.holds(places)] if room else places
        gaps = np.linalg.norm(places[:, None] - at[:: len(at) // 200 + 1, :2], axis=2).min(axis=1)
        to_middle = np.linalg.norm(places - at[:, :2].mean(axis=0), axis=1)
        self._robot.drive(
            np.append(places[(gaps.clip(min=_STAND_OFF) + to_middle / 20).argmin()], 0)
        )
        if not ((outcome := (yield)) and outcome.succeeded):
            return False
        self._robot.perform(skill)
        return bool((outcome := (yield)) and outcome.succeeded)
