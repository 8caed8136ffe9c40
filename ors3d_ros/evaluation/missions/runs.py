"""Plays seeded episodes, a process for each home, and scores them."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import torch
from tqdm import tqdm

from ors3d_ros.agent import Agent
from ors3d_ros.evaluation.missions.drawing import draw_episode
from ors3d_ros.evaluation.missions.homes import first_map, home_of
from ors3d_ros.evaluation.missions.wiring import WiredAgent
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.sentences import clock_face
from ors3d_ros.sim.catalogue import catalogue
from ors3d_ros.sim.home.episode import Episode
from ors3d_ros.sim.home.judge import Judgement, score

EPISODES_A_HOME = 5

Home = TypeVar("Home")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Setting:
    grant: GrantConfig
    executor: ExecutorConfig
    seed: int
    explore: bool = False  # the agent makes the first map itself
    maps: Path | None = None  # keeps the first maps
    misses: Path | None = None  # gets a picture and a log of each episode with a loss

    def map_file(self, home: int) -> Path | None:
        kind = "explored" if self.explore else "toured"
        return self.maps / f"{kind}-{self.seed}-{home}.scene" if self.maps else None


class Played(NamedTuple):
    number: int
    judgement: Judgement
    log: str


def measure_missions(
    setting: Setting, numbers: Sequence[int], jobs: int
) -> tuple[dict[str, Any], list[Played]]:
    began, homes = time.monotonic(), dict[int, list[int]]()
    for number in numbers:
        homes.setdefault(number // EPISODES_A_HOME, []).append(number)
    work = partial(play_home, setting)
    played = sorted(for_each_home(work, setting.grant, list(homes.values()), jobs))
    misses = [
        f"episode {one.number}: {verdict}"
        for one in played
        for verdict in one.judgement.verdicts
        if verdict.lost_to
    ]
    result = score([one.judgement for one in played])
    return {
        **result,
        "misses": misses,
        "minutes": round((time.monotonic() - began) / 60, 1),
    }, played


def for_each_home(
    work: Callable[[Agent, Home], Iterable[Result]],
    config: GrantConfig,
    homes: list[Home],
    jobs: int,
) -> list[Result]:
    """Each process has one thread, since a sum in another order could tip a close decision."""
    catalogue()  # so that missing furniture is refused at once
    with get_context("spawn").Pool(min(jobs, len(homes)), torch.set_num_threads, [1]) as pool:
        done = pool.imap_unordered(partial(_in_worker, work, config), homes)
        return [result for own in tqdm(done, "Homes", len(homes)) for result in own]


def play_home(setting: Setting, agent: Agent, numbers: Sequence[int]) -> Iterator[Played]:
    """Play episodes that share a home."""
    home = numbers[0] // EPISODES_A_HOME
    world, file = home_of(setting.seed, home), setting.map_file(home)
    scene = first_map(agent, world, file, setting.executor if setting.explore else None)
    encoded = agent.queries
    for number in numbers:
        agent.talker.forget()
        agent.take(encoded)  # the last episode may have had the changed home encoded
        episode = Episode(world, [setting.seed, number])
        with TemporaryDirectory() as folder:
            player = WiredAgent(episode, agent, scene, setting.executor, Path(folder))
            judgement = episode.play(player)
            player.on_board.close()
        log = "\n".join(f"{clock_face(at)}  {text}" for at, text in episode.log)
        if setting.misses and not judgement.whole:
            (setting.misses / f"episode-{number}.txt").write_text(f"{log}\n")
            draw_episode(episode, judgement, scene).savefig(
                setting.misses / f"episode-{number}.png"
            )
        yield Played(number, judgement, log)


@cache
def _agent(config: GrantConfig) -> Agent:
    return Agent(config)


def _in_worker(
    work: Callable[[Agent, Home], Iterable[Result]], config: GrantConfig, home: Home
) -> list[Result]:
    return list(work(_agent(config), home))
