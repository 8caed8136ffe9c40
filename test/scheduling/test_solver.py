import json
import random
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.evaluation.solver_bench import algorithm_1, household, table_knapsack
from ors3d_ros.scheduling import (
    Problem,
    Progress,
    Subtask,
    ors3d_efficiency,
    ors3d_total,
    solve,
    solver,
)
from ors3d_ros.scheduling.knapsack import fill


def chore(id_, duration, **more):
    return Subtask(id=id_, duration=duration, **more)


def appliance(id_, duration, **more):
    return Subtask(id=id_, duration=duration, parallel=True, **more)


def steps(timeline):
    return [(step.kind, step.subtask, step.begin) for step in timeline.steps]


@pytest.mark.parametrize(("max_late", "minutes"), [(0, 33), (None, 31)])
def test_the_papers_example(max_late, minutes):
    work = [chore(1, 420), chore(2, 780), chore(3, 660)]
    problem = Problem(subtasks=[*work, appliance(4, 1320, max_late=max_late)])
    assert solve(problem).total == 60 * minutes
    assert problem.sequential == 60 * 53


def test_the_papers_case_with_a_margin_and_costs_is_packed_without_any_search(monkeypatch):
    rng = random.Random(0)
    problems = [
        replace(household(rng, 6, 1), travel=None, margin=margin)
        for margin in (0, 60, 90.5, 3000)
        for _ in range(10)
    ]
    with monkeypatch.context() as patch:
        patch.setattr(solver, "best_greedy", None)
        packed = [solve(problem).total for problem in problems]
    monkeypatch.setattr(solver, "pack_window", lambda agenda: None)
    assert packed == [solve(problem).total for problem in problems]


def test_the_bitset_chooses_what_the_textbook_table_chooses():
    rng = random.Random(0)
    for _ in range(300):
        sizes, capacity = rng.choices(range(25), k=rng.randint(0, 12)), rng.randint(0, 70)
        assert fill(sizes, capacity) == table_knapsack(sizes, capacity)


def test_a_margin_of_a_minute_gives_the_labelled_times_of_ors3d(data):
    scored = []
    for line in (data / "tasks" / "ors3d.jsonl").read_text(encoding="utf-8").splitlines():
        task = json.loads(line)
        subtasks = [
            Subtask(id=s["id"], duration=60 * s["minutes"], parallel=s["parallel"])
            for s in task["subtasks"]
        ]
        problem = Problem(subtasks=subtasks, margin=60)
        order = re.findall(r"subtask (\d+)", task["thinking"].partition("<plan>")[2])
        labelled = ors3d_total(problem, [int(id_) for id_ in order])
        timeline = solve(problem)
        assert timeline.total == labelled
        scored.append((problem, [step.subtask for step in timeline.steps], labelled))
    assert ors3d_efficiency(scored) == 1


def test_a_start_is_put_off_so_that_its_recheck_is_on_time():
    problem = Problem(
        subtasks=[appliance(1, 100, recheck_cost=30), appliance(2, 95, start_cost=10)],
        travel=[[0, 0, 50], [0, 0, 0], [0, 0, 0]],
    )
    assert steps(solve(problem)) == [
        ("start", 1, 0),
        ("start", 2, 25),
        ("recheck", 1, 100),
        ("recheck", 2, 130),
    ]


def test_a_tie_goes_to_less_travel():
    problem = Problem(
        subtasks=[appliance(1, 600, recheck=False), chore(2, 10), chore(3, 10)],
        travel=[[0, 1, 9, 9], [1, 0, 9, 2], [9, 9, 0, 2], [9, 2, 2, 0]],
    )
    assert [step.subtask for step in solve(problem).steps] == [1, 3, 2]


def test_a_further_tie_goes_to_the_earlier_recheck():
    problem = Problem(subtasks=[chore(1, 50), chore(2, 10), appliance(3, 10, max_late=None)])
    assert ("recheck", 3, 10) in steps(solve(problem))


def test_an_exact_fit_of_fractions_is_found():
    problem = Problem(subtasks=[chore(1, 0.1), chore(2, 0.2), appliance(3, 0.3)])
    assert solve(problem).total == 0.3


def test_durations_too_fine_for_a_bitset_are_still_solved_exactly():
    work = [chore(1, 1000.000001), chore(2, 2000.000002), chore(3, 2000.000003)]
    timeline = solve(Problem(subtasks=[*work, appliance(4, 3000.000003)]))
    assert (timeline.total, timeline.optimal) == (5000.000006, True)


def test_rounding_never_fails_the_checker_even_on_a_unix_clock():
    rng = random.Random(0)
    for _ in range(20):
        problem = household(rng, 5, 2)
        subtasks = [
            replace(s, duration=s.duration * rng.random(), max_late=rng.random())
            for s in problem.subtasks
        ]
        now = 1.8e9 + rng.random()
        running = {next(s.id for s in subtasks if s.parallel): now + rng.uniform(-50, 500)}
        problem = replace(problem, subtasks=subtasks, margin=rng.random())
        assert solve(problem, Progress(now=now, running=running)).optimal


def test_a_running_subtask_holds_its_resource_until_it_is_due():
    oven = appliance(1, 600, recheck=False, resource="oven")
    problem = Problem(subtasks=[oven, chore(2, 60, resource="oven"), chore(3, 30)])
    timeline = solve(problem, Progress(now=100, running={1: 700}))
    assert ("do", 2, 700) in steps(timeline)
    assert timeline.total == 760


def test_a_deadline_out_of_reach_is_missed_by_the_least_and_reported():
    problem = Problem(
        subtasks=[appliance(1, 600), chore(2, 60), chore(3, 60)],
        travel=[[0, 5, 5, 5], [5, 0, 40, 40], [5, 40, 0, 1], [5, 40, 1, 0]],
    )
    timeline = solve(problem, Progress(now=590, place=2, finished={2}, running={1: 600}))
    assert steps(timeline) == [("recheck", 1, 630), ("do", 3, 670)]
    assert timeline.missed == {1: 30}
    assert timeline.optimal


def test_with_nothing_left_the_total_is_now():
    problem = Problem(subtasks=[chore(1, 60)], travel=[[0, 5], [5, 0]])
    timeline = solve(problem, Progress(now=65, place=1, finished={1}))
    assert (timeline.steps, timeline.total, timeline.optimal) == ((), 65, True)
    assert solve(Problem(subtasks=())).total == 0


@pytest.mark.parametrize("size", [20, 50, 200])
def test_a_large_problem_gets_a_good_plan_and_its_gap(size):
    problem = household(random.Random(size), size, size // 4)
    timeline = solve(problem, effort=0.3)
    assert not timeline.optimal
    assert timeline.lower_bound < timeline.total < 1.2 * timeline.lower_bound
    assert timeline.total < algorithm_1(problem) < problem.sequential


def test_large_mixed_problems_always_get_a_plan_no_longer_than_in_order(mixed):
    for seed in range(30):
        problem, progress = mixed(seed, steps=19)
        assert solve(problem, effort=0.02).total <= problem.sequential
        solve(problem, progress, effort=0.02)


def test_a_search_cut_short_gives_the_same_plan_each_time():
    problem = household(random.Random(0), 16, 4)
    assert solve(problem, effort=0.3) == solve(problem, effort=0.3)


def test_a_plan_that_fails_the_checker_never_leaves(monkeypatch):
    monkeypatch.setattr(solver, "pack_window", lambda agenda: [1, 0])
    with pytest.raises(Refusal, match="failed its check") as refusal:
        solve(Problem(subtasks=[chore(1, 5), chore(2, 5, after=(1,))]))
    assert refusal.value.code is ErrorCode.INTERNAL


def test_a_households_problem_is_solved_without_importing_or_tools_or_torch():
    script = """
import random, sys
from ors3d_ros.evaluation.solver_bench import household, solve
assert solve(household(random.Random(0), 7, 3)).optimal
assert not {"ortools", "torch"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_problem_too_large_to_prove_is_searched_and_bounded(monkeypatch):
    problem = household(random.Random(1), 20, 5)
    found = solve(problem)
    assert found.lower_bound > 0.955 * found.total
    monkeypatch.setattr(solver, "skim", lambda agenda, known, effort: known)
    assert found.total < solve(problem).total - 30
