"""Every method against a search of all orders, which knows only the problem's own rules."""

import math
from functools import cache
from itertools import pairwise, permutations

import pytest

from ors3d_ros.scheduling import solve, solver

SEEDS = range(300)


def exhaustive(problem, progress):
    """The least (lateness, total, travel, sum of the rechecks' begins) of any order."""
    steps = []
    for subtask in problem.subtasks:
        if subtask.id in progress.finished:
            continue
        if subtask.id not in progress.running:
            steps.append(("start" if subtask.parallel else "do", subtask))
        if subtask.parallel and subtask.recheck:
            steps.append(("recheck", subtask))
    costs = (cost_of_order(problem, progress, order) for order in permutations(steps))
    return min(cost for cost in costs if cost is not None)


def cost_of_order(problem, progress, order):
    first = {s.id: at for at, (kind, s) in enumerate(order) if kind != "recheck"}
    last = {s.id: at for at, (_, s) in enumerate(order)}
    left = [s for s in problem.subtasks if s.id not in progress.finished]
    waits_for = {
        s.id: [
            other
            for other in left
            if other.id in s.after
            or (s.resource and other.resource == s.resource and first.get(other.id, -1) < at)
        ]
        for s in left
        if (at := first.get(s.id)) is not None
    }
    if any(kind == "recheck" and first.get(s.id, -1) > at for at, (kind, s) in enumerate(order)):
        return None
    if any(last.get(o.id, -1) > first[id_] for id_, others in waits_for.items() for o in others):
        return None

    trips = trips_of(problem, progress, [s.id for _, s in order])
    lengths = [
        {"do": s.duration, "start": s.start_cost, "recheck": s.recheck_cost}[kind]
        for kind, s in order
    ]
    ends = [-math.inf] * len(order)

    def due(s):
        return (
            progress.running[s.id] if s.id in progress.running else ends[first[s.id]] + s.duration
        )

    def finish(s):
        return due(s) if s.parallel and not s.recheck else ends[last[s.id]]

    for _ in range(len(order) + 2):
        before, lateness = list(ends), 0
        for at, (kind, s) in enumerate(order):
            arrival = (ends[at - 1] if at else progress.now) + trips[at]
            ready = [due(s)] if kind == "recheck" else map(finish, waits_for[s.id])
            begin = max([arrival, *ready, ends[at] - lengths[at]])
            ends[at] = begin + lengths[at]
            if kind == "recheck" and s.max_late is not None:
                window = range(first.get(s.id, -1) + 1, at)
                work = [ends[k] + problem.margin for k in window if order[k][0] == "do"]
                deadline = due(s) + s.max_late
                if s.id in first:
                    ends[first[s.id]] += max([deadline, begin, *work]) - deadline
                elif any(end > deadline for end in work):
                    return None
                else:
                    lateness += max(0, begin - deadline)
        if ends == before:
            rechecks = [ends[at] - lengths[at] for at, (k, _) in enumerate(order) if k == "recheck"]
            return lateness, max([progress.now, *map(finish, left)]), sum(trips), sum(rechecks)
    return None


def trips_of(problem, progress, ids):
    route = [problem.places[id_] for id_ in (progress.place, *ids)]
    return [problem.travel[a][b] if problem.travel else 0 for a, b in pairwise(route)]


def cost_of(timeline, problem, progress):
    return (
        sum(timeline.missed.values()),
        timeline.total,
        sum(trips_of(problem, progress, [step.subtask for step in timeline.steps])),
        sum(step.begin for step in timeline.steps if step.kind == "recheck"),
    )


@pytest.fixture(scope="module")
def case(mixed):
    @cache
    def with_its_least_cost(seed):
        problem, progress = mixed(seed, steps=7 if seed % 10 == 0 else 6)
        return problem, progress, exhaustive(problem, progress)

    return with_its_least_cost


def test_solve_equals_exhaustive_search_with_every_feature_mixed(case):
    for seed in SEEDS:
        problem, progress, least = case(seed)
        timeline = solve(problem, progress)
        assert cost_of(timeline, problem, progress) == least, seed
        assert timeline.optimal, seed
        assert timeline.lower_bound == timeline.total, seed


def test_cp_sat_alone_equals_exhaustive_search(case, monkeypatch):
    monkeypatch.setattr(solver, "pack_window", lambda agenda: None)
    monkeypatch.setattr(solver, "prove", lambda agenda, known, effort: None)
    monkeypatch.setattr(solver, "polish", lambda agenda, known, effort: known)
    greedy = solver.best_greedy
    monkeypatch.setattr(solver, "best_greedy", lambda agenda, runs: greedy(agenda, 0))
    for seed in SEEDS:
        problem, progress, least = case(seed)
        timeline = solve(problem, progress)
        assert cost_of(timeline, problem, progress) == least, seed
        assert timeline.optimal, seed


@pytest.mark.parametrize("effort", [0, 0.0003, 0.003])
def test_a_search_cut_short_claims_nothing_false(case, effort):
    unproven = 0
    for seed in SEEDS:
        problem, progress, least = case(seed)
        timeline = solve(problem, progress, effort=effort)
        assert timeline.lower_bound <= least[1], seed
        assert not timeline.optimal or cost_of(timeline, problem, progress)[:2] == least[:2], seed
        unproven += not timeline.optimal
    assert unproven


def test_the_search_and_cp_sat_agree_where_orders_are_too_many_to_list(mixed, monkeypatch):
    cases = [mixed(seed, steps=10) for seed in range(25)]
    searched = [solve(*case) for case in cases]
    monkeypatch.setattr(solver, "prove", lambda agenda, known, effort: None)
    monkeypatch.setattr(solver, "polish", lambda agenda, known, effort: known)
    for case, expected in zip(cases, searched, strict=True):
        timeline = solve(*case, effort=20)
        assert timeline.optimal
        assert expected.optimal
        assert cost_of(timeline, *case)[:2] == cost_of(expected, *case)[:2]
