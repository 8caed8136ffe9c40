"""RAMP-3D's measures in our warehouse. The planner is given fused views and words, and no more."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import permutations
from math import dist
from multiprocessing import get_context
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Move
from ors3d_ros.rearrange.choice import choose
from ors3d_ros.rearrange.order import Order
from ors3d_ros.rearrange.planner import BoxPlanner, move_of
from ors3d_ros.rearrange.survey import Survey
from ors3d_ros.sim.warehouse import judge
from ors3d_ros.sim.warehouse.cameras import look_over
from ors3d_ros.sim.warehouse.generator import KINDS, generate_warehouse, held_out_goals
from ors3d_ros.sim.warehouse.oracle import shortest_move
from ors3d_ros.sim.warehouse.world import Warehouse

Row = dict[str, Any]
_COUNTS = ("1-10", "11-20", "21-30")


@dataclass
class Episode:
    kind: str
    goal: str
    boxes: int
    outcomes: dict[str, list[bool]] = field(default_factory=partial(defaultdict, list))
    errors: list[float] = field(default_factory=list)  # metres, of the valid placements
    misses: list[str] = field(default_factory=list)


def measure_rearranging(
    config: GrantConfig, episodes: int, seed: int, jobs: int, ablate: bool = False
) -> Row:
    """With `ablate`, the nearest allowed move is played in place of the free placements."""
    began, play = time.monotonic(), partial(_play_in_worker, config, seed, ablate)
    _planner(config).read("stack the boxes")  # so that bad weights are refused at once
    with get_context("spawn").Pool(min(jobs, episodes), torch.set_num_threads, [1]) as pool:
        played = list(tqdm(pool.imap(play, range(episodes)), "Episodes", episodes, mininterval=5))
    by_kind, by_count = defaultdict(list), defaultdict(list)
    for episode in sorted(played, key=lambda episode: episode.boxes):
        by_kind[episode.kind].append(episode)
        by_count[_COUNTS[(episode.boxes - 1) // 10]].append(episode)
    return {
        **_summary(played),
        "episodes_an_hour": round(3600 * episodes / (time.monotonic() - began)),
        "by_kind": {name: _summary(by_kind[name]) for name in KINDS if name in by_kind},
        "by_boxes": {name: _summary(own) for name, own in by_count.items()},
        "misses": [f"{one.goal} {miss}" for one in played for miss in one.misses],
    }


def play(
    planner: BoxPlanner, seed: int, number: int, most_boxes: int = 30, ablate: bool = False
) -> Episode:
    """Play one episode. Kinds of goal take turns, and each goes through its wordings."""
    rng, (turn, kind) = random.Random(f"episode {seed} {number}"), divmod(number, len(KINDS))
    goals = [goal for goal in held_out_goals() if goal["kind"] == list(KINDS)[kind]]
    goal = random.Random(f"{seed} {kind}").sample(goals, len(goals))[turn % len(goals)]
    world = generate_warehouse(rng, goal["order"], rng.randint(1, most_boxes))
    episode, order = Episode(goal["kind"], goal["text"], len(world.boxes)), goal["order"]
    noise = np.random.default_rng([seed, number])
    for mode in ("snapped", "nearest" if ablate else "free"):
        misses = list(_misses(planner, episode, world, order, noise, mode))
        episode.outcomes[mode].append(not misses)
        episode.misses += [f"({number}, {mode}: {miss})" for miss in misses[:1]]
    while moves := judge.valid_moves(world, order):
        world = world.moved(*shortest_move(world, moves))
    episode.outcomes["oracle_without_lookahead"].append(not world.piles)
    return episode


def _misses(
    planner: BoxPlanner,
    episode: Episode,
    world: Warehouse,
    order: judge.Order,
    rng: np.random.Generator,
    mode: str,
) -> Iterator[str]:
    """Yield each fault. The oracle stands in for a wrong step, so later ones are scored too."""
    snap = mode != "free"
    while True:
        survey, valid = Survey.of(look_over(world, rng)), judge.valid_moves(world, order)
        if world.piles and not valid:
            yield "a dead end"
            return
        try:
            if mode == "nearest":
                move = _nearest_move(survey, planner.read(episode.goal))
            else:
                move = planner.next_move(episode.goal, survey).move
            verdict = _verdict(world, order, move, snap=snap)
        except Refusal as refusal:
            move, verdict = None, judge.Verdict(str(refusal))
        if mode == "nearest":
            episode.outcomes["valid_steps_of_the_nearest_move"].append(not verdict.fault)
        if mode == "snapped":
            episode.outcomes["valid_steps"].append(not verdict.fault)
            alone = _alone(planner, episode.goal, survey, world, order)
            episode.outcomes["valid_steps_of_the_network_alone"].append(alone)
            episode.errors += [verdict.error] if move and not verdict.fault else []
        if verdict.fault:
            yield verdict.fault
        if not valid or (verdict.fault and not snap):
            return
        world = verdict.world or world.moved(*shortest_move(world, valid))


def _nearest_move(survey: Survey, order: Order) -> Move | None:
    """Return the move with the same check and lookahead, ranked by length and with no network."""
    places = [column.surface.centre for column in survey.columns]
    pairs = permutations(range(len(places)), 2)
    pair, _ = choose(
        survey, order, sorted(pairs, key=lambda ends: dist(*(places[i] for i in ends)))
    )
    return pair and move_of(survey, pair)


def _alone(
    planner: BoxPlanner, goal: str, survey: Survey, world: Warehouse, order: judge.Order
) -> bool:
    """Return whether the network's first choice, or its done head, is valid with no check."""
    try:
        ranked, done = planner.network.rank(survey, planner.read(goal)) if survey.boxes else ([], 1)
    except Refusal:
        return False
    move: Move | None = move_of(survey, ranked[0]) if ranked and done < 0.5 else None
    return not _verdict(world, order, move, snap=True).fault


def _verdict(
    world: Warehouse, order: judge.Order, move: Move | None, *, snap: bool
) -> judge.Verdict:
    return judge.verdict(world, order, (move.pick.mask, move.pose) if move else None, snap=snap)


def _summary(episodes: Sequence[Episode]) -> Row:
    def pooled(lists: Iterable[list[Any]]) -> float | None:
        values = [value for own in lists for value in own]
        return round(float(np.mean(values)), 4) if values else None

    names = Counter(name for one in episodes for name in one.outcomes)
    return {
        "episodes": len(episodes),
        "steps": sum(len(one.outcomes["valid_steps"]) for one in episodes),
        **{name: pooled(one.outcomes[name] for one in episodes) for name in names},
        "placement_error": pooled(one.errors for one in episodes),
    }


@cache
def _planner(config: GrantConfig) -> BoxPlanner:
    return BoxPlanner(Grant(config))


def _play_in_worker(config: GrantConfig, seed: int, ablate: bool, number: int) -> Episode:
    return play(_planner(config), seed, number, ablate=ablate)
