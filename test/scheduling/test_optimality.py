"""Every method against a search of all orders, which knows only the problem's own rules."""

import math
from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations

import pytest

from ors3d_ros.scheduling import DeadlineMissed, solve, solver

SEEDS, WINDOW_SEEDS = range(300), range(150)


def exhaustive(problem, progress):
    """Return the least cost of any order, as `cost_of` gives it for a timeline."""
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
            ready = [due(s)] if kind == "recheck" else [s.not_before, *map(finish, waits_for[s.id])]
            begin = max([arrival, *ready, ends[at] - lengths[at]])
            ends[at] = begin + lengths[at]
            if kind == "recheck" and s.max_late is not None:
                window = range(first.get(s.id, -1) + 1, at)
                work = [ends[k] + problem.margin for k in window if order[k][0] == "do"]
                limit = due(s) + s.max_late
                if s.id in first:
                    ends[first[s.id]] += max([limit, begin, *work]) - limit
                elif any(end > limit for end in work):
                    return None
                else:
                    lateness += max(0, begin - limit)
        if ends == before:
            rechecks = [ends[at] - lengths[at] for at, (k, _) in enumerate(order) if k == "recheck"]
            deadlines = [s for s in left if s.deadline is not None]
            overdue = [finish(s) - s.deadline for s in deadlines if finish(s) > s.deadline]
            total = max([progress.now, *map(finish, left)])
            return lateness, len(overdue), sum(overdue), total, sum(trips), sum(rechecks)
    return None


def trips_of(problem, progress, ids):
    route = [problem.places[id_] for id_ in (progress.place, *ids)]
    return [problem.travel[a][b] if problem.travel else 0 for a, b in pairwise(route)]


def cost_of(timeline, problem, progress):
    return (
        sum(timeline.missed.values()),
        len(timeline.overdue),
        sum(timeline.overdue.values()),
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


@pytest.fixture
def cp_sat_alone(monkeypatch):
    monkeypatch.setattr(solver, "pack_window", lambda agenda: None)
    monkeypatch.setattr(solver, "split", lambda agenda, plan: [])
    monkeypatch.setattr(solver, "prove", lambda agenda, known, effort: None)
    monkeypatch.setattr(solver, "skim", lambda agenda, known, effort: known)
    monkeypatch.setattr(solver, "polish", lambda agenda, known, effort: known)
    greedy = solver.best_greedy
    monkeypatch.setattr(solver, "best_greedy", lambda agenda, runs: greedy(agenda, 0))


def test_cp_sat_alone_equals_exhaustive_search(case, cp_sat_alone):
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
        assert timeline.lower_bound <= least[3], seed
        assert not timeline.optimal or cost_of(timeline, problem, progress)[:4] == least[:4], seed
        unproven += not timeline.optimal
    assert unproven


def test_the_search_and_cp_sat_agree_where_orders_are_too_many_to_list(mixed, monkeypatch):
    cases = [mixed(seed, steps=10) for seed in range(25)]
    searched = [solve(*case) for case in cases]
    monkeypatch.setattr(solver, "prove", lambda agenda, known, effort: None)
    monkeypatch.setattr(solver, "skim", lambda agenda, known, effort: known)
    monkeypatch.setattr(solver, "polish", lambda agenda, known, effort: known)
    for case, expected in zip(cases, searched, strict=True):
        timeline = solve(*case, effort=20)
        assert timeline.optimal
        assert expected.optimal
        assert cost_of(timeline, *case)[:4] == cost_of(expected, *case)[:4]


@pytest.fixture(scope="module")
def window_case(windowed):
    @cache
    def with_its_least_cost(seed):
        problem, progress = windowed(seed)
        return problem, progress, exhaustive(problem, progress)[:4]

    return with_its_least_cost


@pytest.mark.parametrize("method", ["all", "cp_sat_alone"])
def test_solve_equals_exhaustive_search_with_time_windows(window_case, method, request):
    if method != "all":
        request.getfixturevalue(method)
    for seed in WINDOW_SEEDS:
        problem, progress, least = window_case(seed)
        timeline = solve(problem, progress)
        assert cost_of(timeline, problem, progress)[:4] == least, seed
        assert timeline.optimal, seed
        assert timeline.lower_bound == timeline.total, seed


@pytest.mark.parametrize("effort", [0, 0.001])
def test_a_search_with_time_windows_that_is_cut_short_claims_nothing_false(window_case, effort):
    for seed in WINDOW_SEEDS:
        problem, progress, least = window_case(seed)
        timeline = solve(problem, progress, effort=effort)
        assert timeline.lower_bound <= least[3], seed
        assert not timeline.optimal or cost_of(timeline, problem, progress)[:4] == least, seed


def test_hard_deadlines_are_refused_just_when_no_order_keeps_them(window_case):
    refusals = []
    for seed in WINDOW_SEEDS:
        problem, progress, least = window_case(seed)
        hard = replace(problem, soft_deadlines=False)
        if least[1] == 0:
            assert solve(hard, progress).total == least[3], seed
            continue
        with pytest.raises(DeadlineMissed) as raised:
            solve(hard, progress)
        refusals.append(missed := raised.value)
        blamed = next(s for s in problem.subtasks if s.id == missed.subtask)
        alone = [s if s is blamed else replace(s, deadline=None) for s in problem.subtasks]
        _, misses, overdue, *_ = exhaustive(replace(problem, subtasks=alone), progress)
        assert missed.conflict == (misses == 0), seed
        if not missed.conflict:
            assert missed.earliest == blamed.deadline + overdue, seed
        elif least[1] == 1:
            assert missed.earliest == blamed.deadline + least[2], seed
    assert {missed.conflict for missed in refusals} == {False, True}
