from dataclasses import replace

import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.scheduling import (
    Problem,
    Progress,
    Step,
    StepKind,
    Subtask,
    Timeline,
    ors3d_efficiency,
    ors3d_total,
    solve,
    time_efficiency,
    total_of,
    violations,
)

DO, START, RECHECK = StepKind
PROBLEM = Problem(
    subtasks=[
        Subtask(id=1, duration=100, parallel=True, max_late=5, resource="oven"),
        Subtask(id=2, duration=30),
        Subtask(id=3, duration=10, resource="oven"),
        Subtask(id=4, duration=10, after=[2]),
    ],
    margin=20,
    travel=[[0 if a == b else 1 for b in range(5)] for a in range(5)],
)
VALID = {(START, 1): 1, (DO, 2): 2, (DO, 4): 33, (RECHECK, 1): 101, (DO, 3): 110}


def timeline(begins):
    steps = [
        Step(kind, id_, begin, begin + (PROBLEM.subtasks[id_ - 1].duration if kind is DO else 0))
        for (kind, id_), begin in sorted(begins.items(), key=lambda item: item[1])
    ]
    return Timeline(tuple(steps), steps[-1].end, optimal=False, lower_bound=0)


def test_a_valid_timeline_passes():
    assert violations(PROBLEM, timeline(VALID)) == []


@pytest.mark.parametrize(
    ("moved", "sentence"),
    [
        ({(DO, 4): 32.5}, "subtask 4: begins before the robot can be there"),
        ({(RECHECK, 1): 100.9}, "subtask 1: its recheck comes before it is due"),
        ({(RECHECK, 1): 106.1}, "subtask 1: its recheck is late"),
        ({(DO, 4): 76.1}, "subtask 1: work runs into its margin or limit"),
        ({(DO, 3): 50}, "subtask 3: begins before subtask 1 is finished"),
        ({(DO, 4): 2, (DO, 2): 13}, "subtask 4: begins before subtask 2 is finished"),
        ({(RECHECK, 1): 0}, "subtask 1: its steps must be [start, recheck]"),
        ({(START, 2): 50}, "subtask 2: its steps must be [do]"),
    ],
)
def test_each_broken_rule_is_named(moved, sentence):
    assert violations(PROBLEM, timeline(VALID | moved)) == [sentence]


def test_wrong_lengths_totals_and_bounds_are_caught():
    valid = timeline(VALID)
    hurried = (*valid.steps[:-1], replace(valid.steps[-1], end=115))
    assert "must take 10 s" in violations(PROBLEM, replace(valid, steps=hurried))[0]
    assert "total must be 120" in violations(PROBLEM, replace(valid, total=119))[0]
    assert "lower_bound" in violations(PROBLEM, replace(valid, lower_bound=121))[0]


def test_a_late_recheck_must_be_owned_up_to():
    progress = Progress(now=110, place=1, finished={2, 3, 4}, running={1: 100})
    late = timeline({(RECHECK, 1): 110})
    assert violations(PROBLEM, late, progress) == ["subtask 1: missed must say 5 s"]
    assert violations(PROBLEM, replace(late, missed={1: 5}), progress) == []


def test_the_total_of_the_solvers_order_is_the_solvers_total(mixed):
    for seed in range(100):
        problem, _ = mixed(seed)
        solved = solve(problem)
        assert total_of(problem, [(s.kind, s.subtask) for s in solved.steps]) == solved.total


def test_an_order_that_cannot_be_on_time_is_refused():
    with pytest.raises(Refusal, match="subtask 1: in this order"):
        total_of(replace(PROBLEM, margin=70), list(VALID))


def test_time_efficiency_is_the_share_of_the_possible_saving():
    assert time_efficiency(sequential=53, predicted=48, optimal=33) == 0.25
    assert time_efficiency(sequential=53, predicted=53, optimal=53) == 1


def labelled(wait, *work):
    chores = [Subtask(id=id_, duration=duration) for id_, duration in enumerate(work, 2)]
    return Problem(subtasks=[Subtask(id=1, duration=wait, parallel=True), *chores])


def test_the_ors3d_scorer_saves_nothing_on_an_exact_fit():
    assert ors3d_total(labelled(10, 4, 6), [1, 3, 1, 2]) == 14
    assert ors3d_total(labelled(10, 4, 6), [1, 2, 3, 1]) == 20
    assert ors3d_total(labelled(10, 4, 6), [1, 2, 3]) == 20


def test_the_ors3d_scorer_credits_a_wait_that_is_never_rechecked():
    assert ors3d_total(labelled(30, 10, 5), [1, 2, 3]) == 30


def test_the_ors3d_scorer_sums_savings_before_it_divides():
    tasks = [
        (labelled(10, 9), [1, 2, 1], 10),
        (labelled(10, 1), [1, 1, 2], 10),
        (labelled(10, 30), [1, 2, 1], 40),
    ]
    assert ors3d_efficiency(tasks) == 0.9
