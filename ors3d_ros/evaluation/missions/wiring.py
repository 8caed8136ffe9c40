"""Joins the agent to the simulated robot and person, as ROS would."""

import math
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from ors3d_ros.agent import Agent
from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.missions.on_board import OnBoard
from ors3d_ros.execution import commands
from ors3d_ros.execution.behaviours.tasks import Submission
from ors3d_ros.execution.clock import Clocks
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.finding import Question
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.plan import Reply
from ors3d_ros.planning.site import CostGrid
from ors3d_ros.scene.camera.rig import Shot
from ors3d_ros.scene.scene import Scene
from ors3d_ros.sim.home.chores import BEGINNING
from ors3d_ros.sim.home.episode import Episode
from ors3d_ros.sim.home.judge import Claim
from ors3d_ros.sim.home.robot import Outcome
from ors3d_ros.sim.home.skills import Skill
from ors3d_ros.sim.home.terrain import Terrain

# In seconds.
_THINKING, _AIMING = 1.5, 3.0  # that a query takes, and a look
_FRAME_PERIOD = 15.0  # while it drives, which is sparse so that an episode is quick
_GIVEN_UP = 600.0  # of waiting for a person, after which the episode is over
_TICK = 0.05
_FRAMES_A_LOOK = 2  # fusion needs so many to see that a thing has gone


class WiredAgent:
    """A Player. It tells the agent nothing but what the robot senses and the person says."""

    def __init__(
        self, episode: Episode, agent: Agent, scene: Scene | None, config: ExecutorConfig, to: Path
    ) -> None:
        self._episode, self._robot, self._world = episode, episode.robot, episode.world
        self.on_board = OnBoard(agent, scene, config, to / "journal.sqlite3", self._replied)
        self._mission = self.on_board.mission
        self._heard: list[str] = []
        self._request: Future | None = None
        self._queries: list[tuple[float, commands.Query]] = []
        self._errand, self._filmed_at, self._active_at = "", -math.inf, 0.0
        self._shown: object = None  # the plan or the question that the person has been shown
        self._aims: dict[Job, set[int | None]] = defaultdict(set)
        self._retrying: set[Job] = set()
        self._answers: list[Claim] = []
        self._film()

    @property
    def wake_at(self) -> float:
        mission, now = self._mission, self._world.now
        waits = mission.status().state in ("waiting", "paused") and not mission.work.timers
        at_rest = mission.work.finished and not (self._queries or mission.work.proposal)
        if at_rest or (waits and now > self._active_at + _GIVEN_UP):
            return math.inf
        return min([mission.wake_at + _TICK, now + 30, *(at for at, _ in self._queries)])

    @property
    def warned(self) -> bool:
        assert self._request
        return bool(self._request.exception() or self._request.result().proposal.unread)

    def hear(self, words: str) -> None:
        self._heard.append(words)

    def turn(self, outcome: Outcome | None) -> None:
        now, mission = self._world.now, self._mission
        due = [query for at, query in self._queries if at <= now]
        self._queries = [(at, query) for at, query in self._queries if at > now]
        looks = any(isinstance(query, commands.Look) for query in due)
        if looks or (self._robot.drives and now > self._filmed_at + _FRAME_PERIOD):
            self._film(_FRAMES_A_LOOK if looks else 1)
        self._observe()
        if outcome:
            mission.goals.ended(self._errand, commands.Ending(*outcome[:2], error_code=outcome[2]))
        for query in due:
            try:
                mission.answer(query, self.on_board.answer(query))
            except Refusal as refusal:
                self._episode.note(f"Refused: {refusal}")
                mission.answer(query, refusal)
        while self._heard:
            self._take(self._heard.pop(0))
        for command in self.on_board.advance():
            self._obey(command)
        self._show_the_person()

    def claims(self) -> Sequence[Claim]:
        claims = list(self._answers)
        for job, aims in self._aims.items():
            own, reason = job.subtask, job.reason or ""
            words = f"{own.words_for('target')} {own.among}", own.verb, own.words_for("destination")
            claims.append(
                Claim(job.result is Result.DONE, *words, reason, frozenset(aims), own.text)
            )
        return claims

    def _take(self, words: str) -> None:
        if self._request:
            self.on_board.dialogue.hear(words)
        else:
            self._request = self._mission.start(self._mission.tasks.submit(Submission(words)))

    def _film(self, frames: int = 1) -> None:
        self._filmed_at = self._world.now
        for _ in range(frames):
            self.on_board.see(Shot(self._robot.photograph(), odom=self._robot.odom))

    def _observe(self) -> None:
        base, time = self._robot.base, round(self._world.now * 1e9)
        x, y, z = base[:3, 3].tolist()
        pose = x, y, z, math.atan2(base[1, 0], base[0, 0])
        clocks = Clocks("one boot", time, round(BEGINNING.timestamp() * 1e9) + time)
        grids = _grids(self._world.bare_terrain)[0], _grids(self._world.terrain)[1]
        self.on_board.observe(clocks, pose, *grids)

    def _obey(self, command: commands.Command) -> None:
        robot, now = self._robot, self._world.now
        self._active_at = now
        match command:
            case commands.Announce(text):
                self._episode.note(f"Robot: {text}")
            case commands.Drive(errand, to):
                self._errand = errand
                robot.drive(np.array([to.x, to.y, to.yaw]))
            case commands.Perform(errand, step, subtask):
                mask = subtask.target.mask if subtask.target else np.empty((0, 3))
                skill = Skill(
                    subtask.verb,
                    command.stage.value,
                    mask,
                    step.end - step.begin,
                    command.place_pose,
                )
                item = self._world.item_at(mask) if len(mask) else None
                self._errand = errand
                self._aims[self._mission.work.jobs[step.subtask]].add(item.id if item else None)
                self._episode.note(f"Skill: {skill.what}, at {item.label if item else 'no object'}")
                robot.perform(skill)
            case commands.Cancel():
                robot.cancel()
            case commands.Look(point):
                robot.aim(np.array(point))
                self._queries.append((now + _AIMING, command))
            case commands.Query():
                self._queries.append((now + _THINKING, command))

    def _show_the_person(self) -> None:
        work, person = self._mission.work, self._episode.person
        for job in work.jobs.values():
            self._aims.setdefault(job, set())
        unconfirmed = work.proposal or next((j for j in work.jobs.values() if j.needs_a_yes), None)
        for job in work.jobs.values():
            doubted = job.given_up or (job.doubt and job.on and not (job.restart or job.starting))
            if doubted and job not in self._retrying:
                self._retrying.add(job)
                person.asked_to_confirm(partial(self._retry, job))
        asked = unconfirmed or work.question
        if asked and asked is not self._shown:
            self._shown = asked
            if isinstance(asked, Question):
                person.asked_which(asked.phrase, [choice.target.mask for choice in asked.choices])
            else:
                person.asked_to_confirm(self._confirm)

    def _confirm(self) -> None:
        self._episode.note("Person: (confirms)")
        self._observe()
        with suppress(Refusal):  # it no longer waits
            self._mission.tasks.confirm()

    def _retry(self, job: Job) -> None:
        """The robot has said that a start or a recheck went wrong, and that it can try again."""
        self._episode.note("Person: (has it retry)")
        self._retrying.remove(job)
        self._observe()
        with suppress(Refusal):  # it has ended meanwhile
            self._mission.retry(job.id)

    def _replied(self, question: str, reply: Reply) -> None:
        found = [mention.target for mention in reply.mentions[:1] if mention.target.found]
        self._episode.note(f"Robot: {reply.sentence}")
        self._answers.append(Claim(bool(found), question, "question"))
        for target in found:
            self._episode.person.shown(target.mask)


@lru_cache(4)
def _grids(terrain: Terrain) -> tuple[CostGrid, CostGrid]:
    grid = terrain.blocked
    return CostGrid(terrain.map(), grid.cell, grid.origin), CostGrid(
        terrain.costmap(), grid.cell, grid.origin
    )
