"""How fast the scheduler is, and how much it saves, on generated households."""

import math
import random
import time
import timeit
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean, median
from typing import Any

from ors3d_ros.scheduling import Problem, StepKind, Subtask, solve, total_of
from ors3d_ros.scheduling.knapsack import fill

Row = dict[str, Any]

_FLAT = (12.0, 8.0)  # Metres.
_SPEED = 0.3  # Metres a second.


def run(seed: int) -> list[Row]:
    """Return a row for each figure. Times are CPU time, so other jobs do not count."""
    rng = random.Random(seed)
    return [
        *(paper_case(rng, size) for size in (4, 7, 10, 20, 50)),
        with_travel(rng, 7, appliances=(1, 2, 3), problems=60),
        with_travel(rng, 10, appliances=(1, 2, 3), problems=30),
        with_travel(rng, 10, appliances=(4, 5), problems=10),
        with_travel(rng, 20, appliances=(5,), problems=2),
        with_travel(rng, 50, appliances=(12,), problems=2),
        with_travel(rng, 200, appliances=(50,), problems=1),
        *(savings(rng, 7, appliances, problems=40) for appliances in (1, 2, 3)),
        with_travel(rng, 7, appliances=(1, 2, 3), problems=60, windows=True),
        with_travel(rng, 10, appliances=(1, 2, 3), problems=30, windows=True),
        with_travel(rng, 12, appliances=(3,), problems=10),
        with_travel(rng, 14, appliances=(3,), problems=20),
        with_travel(rng, 14, appliances=(3,), problems=20, max_late=None),
    ]


def household(rng: random.Random, size: int, appliances: int) -> Problem:
    """Return chores of 2 to 15 minutes and appliances of 10 to 45, anywhere in a flat."""
    parallel = rng.sample(range(1, size + 1), appliances)
    subtasks = tuple(
        Subtask(
            id=id_,
            duration=60 * rng.randint(10, 45),
            parallel=True,
            start_cost=rng.randint(10, 40),
            recheck_cost=rng.randint(10, 60),
        )
        if id_ in parallel
        else Subtask(id=id_, duration=60 * rng.randint(2, 15))
        for id_ in range(1, size + 1)
    )
    spots = [[rng.uniform(0, side) for side in _FLAT] for _ in range(size + 1)]
    travel = [[math.dist(here, there) / _SPEED for there in spots] for here in spots]
    return Problem(subtasks=subtasks, margin=60, travel=travel)


def with_windows(rng: random.Random, problem: Problem) -> Problem:
    """Give three subtasks a start within the hour, a start within the week and a soft deadline."""
    soon, later, urgent, *rest = rng.sample(problem.subtasks, len(problem.subtasks))
    subtasks = [
        replace(soon, not_before=rng.uniform(0, 3600)),
        replace(later, not_before=rng.uniform(0, 7 * 24 * 3600)),
        replace(urgent, deadline=rng.uniform(0, 3600)),
        *rest,
    ]
    by_id = tuple(sorted(subtasks, key=lambda subtask: subtask.id))
    return replace(problem, subtasks=by_id, soft_deadlines=True)


def table_knapsack(sizes: Sequence[int], capacity: int) -> list[int]:
    """Solve the 0-1 knapsack by the textbook table, which the paper's Algorithm 1 uses."""
    table = [[0] * (capacity + 1) for _ in range(len(sizes) + 1)]
    for item, size in enumerate(sizes):
        above, row = table[item], table[item + 1]
        for room in range(capacity + 1):
            row[room] = above[room] if size > room else max(above[room], above[room - size] + size)
    chosen, room = [], capacity
    for item in reversed(range(len(sizes))):
        if table[item + 1][room] != table[item][room]:
            chosen.append(item)
            room -= sizes[item]
    return chosen[::-1]


def algorithm_1(problem: Problem) -> float:
    """Return the total of the paper's order: the rest, start, what is packed, recheck.

    It overlaps one appliance, so it is given the longest and stands by the others. It knows no
    travel, so it is allowed to come back late, which our plans are not.
    """
    window, others = _longest_appliance(problem)
    packed = [others[index] for index in table_knapsack(*_knapsack(problem))]
    order = [
        *_attended([subtask for subtask in others if subtask not in packed]),
        (StepKind.START, window.id),
        *_attended(packed),
        (StepKind.RECHECK, window.id),
    ]
    lenient = tuple(replace(subtask, max_late=None) for subtask in problem.subtasks)
    return total_of(replace(problem, subtasks=lenient), order)


def paper_case(rng: random.Random, size: int) -> Row:
    """Time the two knapsacks on the same whole minutes, and all of `solve`, with its checks."""
    problems = [replace(household(rng, size, 1), travel=None, margin=0) for _ in range(20)]
    knapsacks = [_knapsack(problem) for problem in problems]
    table = _microseconds(table_knapsack, knapsacks, repeats=20)
    bitset = _microseconds(fill, knapsacks, repeats=200)
    return {
        "case": "paper",
        "subtasks": size,
        "table_us": round(table, 1),
        "bitset_us": round(bitset, 1),
        "speedup": round(table / bitset, 1),
        "solve_us": round(_microseconds(solve, [(problem,) for problem in problems], repeats=3)),
    }


def with_travel(
    rng: random.Random,
    size: int,
    appliances: Sequence[int],
    problems: int,
    windows: bool = False,
    max_late: float | None = 0,
) -> Row:
    """Return the time to answer, the share proven optimal, and the widest gap to the bound."""
    timelines, milliseconds = [], []
    for number in range(problems):
        problem = household(rng, size, appliances[number % len(appliances)])
        if max_late != 0:
            patient = (replace(s, max_late=max_late) if s.parallel else s for s in problem.subtasks)
            problem = replace(problem, subtasks=tuple(patient))
        if windows:
            problem = with_windows(rng, problem)
        began = time.process_time()
        timelines.append(solve(problem))
        milliseconds.append(1e3 * (time.process_time() - began))
    return {
        "case": "windows" if windows else "travel" if max_late == 0 else "no rush",
        "subtasks": size,
        "appliances": f"{min(appliances)}-{max(appliances)}" if appliances[1:] else appliances[0],
        "problems": problems,
        "median_ms": round(median(milliseconds), 1),
        "max_ms": round(max(milliseconds), 1),
        "proven": round(fmean(timeline.optimal for timeline in timelines), 2),
        "max_gap": round(max(1 - t.lower_bound / t.total for t in timelines), 3),
    }


def savings(rng: random.Random, size: int, appliances: int, problems: int) -> Row:
    """Return, in mean minutes, our total and how much longer the two baselines take."""
    households = [household(rng, size, appliances) for _ in range(problems)]
    ours = fmean(solve(problem).total for problem in households)
    return {
        "case": "savings",
        "subtasks": size,
        "appliances": appliances,
        "problems": problems,
        "total_min": round(ours / 60, 1),
        "saved_on_algorithm_1_min": round((fmean(map(algorithm_1, households)) - ours) / 60, 1),
        "saved_on_in_order_min": round((fmean(p.sequential for p in households) - ours) / 60, 1),
    }


def _longest_appliance(problem: Problem) -> tuple[Subtask, list[Subtask]]:
    window = max((s for s in problem.subtasks if s.parallel), key=lambda s: s.duration)
    return window, [subtask for subtask in problem.subtasks if subtask is not window]


def _knapsack(problem: Problem) -> tuple[list[int], int]:
    window, others = _longest_appliance(problem)
    return [round(subtask.duration / 60) for subtask in others], round(window.duration / 60)


def _attended(subtasks: Sequence[Subtask]) -> list[tuple[StepKind, int]]:
    kinds = {False: [StepKind.DO], True: [StepKind.START, StepKind.RECHECK]}
    return [(kind, subtask.id) for subtask in subtasks for kind in kinds[subtask.parallel]]


def _microseconds(function: Callable[..., object], calls: Sequence[tuple], repeats: int) -> float:
    timer = timeit.Timer(lambda: [function(*call) for call in calls], timer=time.process_time)
    return 1e6 * min(timer.repeat(repeat=3, number=repeats)) / repeats / len(calls)
