"""Plays seeded episodes, a process for each home, and scores them."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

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


@dataclass(frozen=True)
class Setting:
    grant: GrantConfig
    executor: ExecutorConfig
    seed: int
    explore: bool = False  # the agent makes the first map itself
    maps: Path | None = None  # keeps the first maps
    misses: Path | None = None  # gets a picture and a log of each episode with a loss


class Played(NamedTuple):
    number: int
    judgement: Judgement
    log: str


def measure_missions(
    setting: Setting, numbers: Sequence[int], jobs: int
) -> tuple[dict[str, Any], list[Played]]:
    """Each process has one thread, since a sum in another order could tip a close decision."""
    began, homes = time.monotonic(), dict[int, list[int]]()
    catalogue()  # so that missing furniture is refused at once
    for number in numbers:
        homes.setdefault(number // EPISODES_A_HOME, []).append(number)
    with get_context("spawn").Pool(min(jobs, len(homes)), torch.set_num_threads, [1]) as pool:
        done = pool.imap_unordered(partial(_play_in_worker, setting), homes.items())
        played = sorted(one for own in tqdm(done, "Homes", len(homes)) for one in own)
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


def play_home(
    agent: Agent, setting: Setting, home: int, numbers: Sequence[int]
) -> Iterator[Played]:
    world, kind = home_of(setting.seed, home), "explored" if setting.explore else "toured"
    file = setting.maps and setting.maps / f"{kind}-{setting.seed}-{home}.scene"
    scene = first_map(agent, world, file, setting.executor if setting.explore else None)
    encoded = agent.queries
    for number in numbers:
        if agent.queries is not encoded:  # the last episode had the changed home encoded
            agent.observe(scene)
            encoded = agent.queries
        agent.talker.forget()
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


def _play_in_worker(setting: Setting, home: tuple[int, list[int]]) -> list[Played]:
    return list(play_home(_agent(setting.grant), setting, *home))
