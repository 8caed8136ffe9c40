import math

import numpy as np
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.scheduling import Problem, Progress, Subtask, solve

ONE, TWO = Subtask(id=1, duration=10), Subtask(id=2, duration=20, parallel=True)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("duration", bad) for bad in (-1, math.nan, math.inf, 1e9, "7", None, True)),
        ("start_cost", -1),
        ("recheck_cost", math.nan),
        ("max_late", -0.5),
        ("parallel", "yes"),
        ("recheck", None),
        ("after", 2),
        ("after", ["2"]),
        ("resource", 3),
        *(("not_before", bad) for bad in (-1, math.nan, "6 pm", None)),
        *(("deadline", bad) for bad in (math.inf, "noon", True)),
    ],
)
def test_a_bad_value_is_refused_with_its_subtask_and_field(field, value):
    with pytest.raises(Refusal, match=f"^subtask 7: {field}"):
        Subtask(**{"id": 7, "duration": 1, field: value})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"subtasks": [ONE, ONE]}, "subtask 1: id is repeated"),
        ({"subtasks": [Subtask(id=1, duration=1, after=[9])]}, "subtask 1: after names unknown.*9"),
        ({"subtasks": [Subtask(id=1, duration=1, after=[1])]}, "subtask 1: after forms a cycle"),
        (
            {"subtasks": [Subtask(id=i, duration=1, after=[i % 3 + 1]) for i in (1, 2, 3)]},
            "cycle: .*1 after 2",
        ),
        ({"subtasks": [Subtask(id=i, duration=1) for i in range(201)]}, "201 given.*200"),
        ({"margin": -1}, "margin"),
        ({"soft_deadlines": "yes"}, "soft_deadlines"),
        ({"travel": [[0, 1], [1, 0]]}, "travel has 2 rows and needs 3"),
        ({"travel": [[0, 1, 1], [1, 0, 1], [1, 0]]}, "travel from subtask 2.* has 2 entries"),
        ({"travel": [[0, 1, 1], [1, 0, math.nan], [1, 1, 0]]}, "from subtask 1 to subtask 2"),
        ({"travel": [[0, 1, 1], [1, 4, 1], [1, 1, 0]]}, "from subtask 1 to itself"),
    ],
)
def test_a_bad_problem_is_refused(arguments, message):
    with pytest.raises(Refusal, match=message):
        Problem(**{"subtasks": [ONE, TWO], **arguments})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"now": math.nan}, "now"),
        ({"place": 9}, "place names unknown subtask 9"),
        ({"finished": {9}}, "finished names unknown subtask 9"),
        ({"running": {1: 5}}, "subtask 1.*not parallel"),
        ({"running": {2: 5}, "finished": {2}}, "subtask 2.*both"),
        ({"running": {2: 1.8e9}}, "subtask 2.*same clock"),
    ],
)
def test_progress_that_does_not_fit_the_problem_is_refused(arguments, message):
    with pytest.raises(Refusal, match=message):
        solve(Problem(subtasks=[ONE, TWO]), Progress(**arguments))


def test_numpy_values_become_plain_ones():
    subtask = Subtask(id=np.int64(1), duration=np.float32(10), parallel=np.False_)
    problem = Problem(subtasks=[subtask], travel=np.array([[0, 2], [2, 0]]))
    assert problem == Problem(subtasks=(ONE,), travel=((0, 2), (2, 0)))
    assert type(subtask.id) is int


def test_sequential_follows_after_and_counts_costs_and_travel():
    problem = Problem(
        subtasks=[
            Subtask(id=1, duration=100, after=[2]),
            Subtask(id=2, duration=200, parallel=True, start_cost=10, recheck_cost=20),
        ],
        travel=[[0, 50, 1], [50, 0, 50], [50, 2, 0]],
    )
    assert problem.sequential == 333
