"""How often the set that "which one?" offers holds the right object, and the threshold for that."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ors3d_ros.agent import Agent
from ors3d_ros.evaluation.missions.homes import first_map, home_of
from ors3d_ros.evaluation.missions.runs import Setting, for_each_home
from ors3d_ros.finding.finder import MOST_CHOICES, shares_of
from ors3d_ros.sim.home.naming import Naming
from ors3d_ros.sim.home.requests import NAMEABLE

_COVERAGE = 0.9


class _Doubt(NamedTuple):
    shares: list[float]  # of each candidate
    right: float | None  # the share of the one that was meant, if it is among them


def measure_choices(setting: Setting, homes: int, jobs: int) -> dict[str, Any]:
    """Each object in reach is asked for by name, and those that the scene leaves in doubt count."""
    work = partial(_doubts, setting)
    doubts = for_each_home(work, setting.grant, list(range(homes)), jobs)
    shares = sorted(doubt.right for doubt in doubts if doubt.right is not None)
    least = setting.grant.choice_threshold
    rank = math.floor((len(shares) + 1) * (1 - _COVERAGE))  # split conformal prediction's
    sizes = [min(MOST_CHOICES, sum(share >= least for share in own.shares)) for own in doubts]
    return {
        "doubts": len(doubts),
        "among_the_candidates": _mean([doubt.right is not None for doubt in doubts]),
        "of_those_offered": _mean([share >= least for share in shares]),
        "choices": _mean(sizes),
        "threshold_for_nine_in_ten": round(shares[rank - 1], 3) if rank else 0.0,
    }


def _doubts(setting: Setting, agent: Agent, home: int) -> Iterator[_Doubt]:
    world = home_of(setting.seed, home)
    first_map(agent, world, setting.map_file(home), None)
    naming = Naming(world, np.random.default_rng(0))
    sure = setting.executor.sure_score
    for item in naming.in_reach(NAMEABLE):
        [subtask] = agent.read(f"Clean {naming.name(item)[0].words}.").subtasks[:1]
        [target], reference = (
            (s.target for s in agent.find_targets([subtask])),
            subtask.target_reference,
        )
        if target and reference and (target.is_rivalled(sure) or target.score < sure):
            weighed = agent.finder.weigh(reference)
            shares, meant = shares_of(weighed), (world.item_at(c.target.mask) for c in weighed)
            right = [share for share, own in zip(shares, meant, strict=True) if own is item]
            yield _Doubt(shares, max(right, default=None))


def _mean(values: Sequence[float]) -> float:
    return round(float(np.mean(values)), 3) if values else 0.0
