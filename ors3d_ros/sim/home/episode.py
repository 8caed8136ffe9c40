"""One request in one home, played from the person's words to the judge's verdict."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from ors3d_ros.sim.home.chores import Script
from ors3d_ros.sim.home.judge import Claim, Judgement, judge
from ors3d_ros.sim.home.person import Person
from ors3d_ros.sim.home.requests import write_script
from ors3d_ros.sim.home.robot import Flaws, Outcome, Robot
from ors3d_ros.sim.home.tour import starting_pose
from ors3d_ros.sim.home.world import World

_LONGEST = 3 * 3600.0  # seconds


class Player(Protocol):
    """Whatever commands the robot."""

    @property
    def wake_at(self) -> float:
        """The time of its next turn if nothing happens, or infinity once it has no more to do."""

    @property
    def warned(self) -> bool:
        """Whether it has refused the request, or named words in it that it did not understand."""

    def hear(self, words: str) -> None:
        """The first words are the request."""

    def turn(self, outcome: Outcome | None) -> None:
        """Act. `outcome` is that of the drive or skill that has just ended."""

    def claims(self) -> Sequence[Claim]: ...


class Episode:
    def __init__(
        self,
        home: World,
        seed: Sequence[int],
        script: Script | None = None,
        flaws: Flaws | None = None,
    ) -> None:
        """The episode has a copy of the home, which is left as it is."""
        start, words, luck, temper = np.random.default_rng(seed).spawn(4)
        self.world = home.copy()
        self.script = script or write_script(self.world, words)
        self.robot = Robot(self.world, starting_pose(self.world, start), luck, flaws)
        self._heard: list[str] = [self.script.request]
        self.person = Person(self.script, self.robot, temper, self._heard.append)
        self.log: list[tuple[float, str]] = []

    def note(self, text: str) -> None:
        self.log.append((self.world.now, text))

    def play(self, player: Player) -> Judgement:
        robot, outcome = self.robot, None
        while True:
            self.person.act()
            while self._heard:
                self.note(f"Person: {self._heard[0]}")
                player.hear(self._heard.pop(0))
            player.turn(outcome)
            due = min(player.wake_at, robot.next_change, self.person.next_action)
            if due > _LONGEST:
                break
            outcome = robot.advance(due)
        claims = player.claims()
        return judge(self.world, self.script, claims, self.person.questions, player.warned)
