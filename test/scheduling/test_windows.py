import random
from dataclasses import replace

import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.evaluation.solver_bench import household
from ors3d_ros.scheduling import (
    DeadlineMissed,
    Problem,
    Progress,
    StepKind,
    Subtask,
    solve,
    total_of,
    violations,
)
from ors3d_ros.scheduling.solver import retime

HOUR, WEEK = 3600, 7 * 24 * 3600


def chore(id_, duration, **more):
    return Subtask(id=id_, duration=duration, **more)


def appliance(id_, duration, **more):
    return Subtask(id=id_, duration=duration, parallel=True, **more)


def begins(timeline):
    return {step.subtask: step.begin for step in reversed(timeline.steps)}


def changed(problem, ids, **fields):
    subtasks = [replace(s, **fields) if s.id in ids else s for s in problem.subtasks]
    return replace(problem, subtasks=subtasks)


@pytest.mark.parametrize("later", [6 * HOUR, WEEK + 0.000001, 52 * WEEK])
def test_work_for_now_gets_the_plan_that_it_would_have_alone(later):
    whole = household(random.Random(0), 10, 4)
    alone = Problem(
        subtasks=whole.subtasks[:7], margin=60, travel=[row[:8] for row in whole.travel[:8]]
    )
    timeline, expected = solve(changed(whole, {8, 9, 10}, not_before=later)), solve(alone).steps
    assert timeline.steps[: len(expected)] == expected
    assert timeline.steps[len(expected)].begin == later
    assert timeline.optimal


def test_work_for_now_is_not_put_off_to_save_travel():
    # The slow cooker runs on past the late start, and the chore is beside the late appliance.
    problem = Problem(
        subtasks=[
            appliance(1, 7 * HOUR),
            appliance(2, 2 * HOUR, not_before=6 * HOUR),
            chore(3, 60),
        ],
        travel=[[0, 0, 30, 30], [0, 0, 30, 30], [30, 30, 0, 0], [30, 30, 0, 0]],
    )
    assert begins(solve(problem)) == {1: 0, 3: 30, 2: 6 * HOUR}


def test_a_timed_job_is_not_put_off_until_a_later_one():
    later = appliance(3, HOUR, not_before=6 * HOUR)
    timeline = solve(Problem(subtasks=[later, chore(1, 60, not_before=1200), chore(2, 600)]))
    assert begins(timeline) == {2: 0, 1: 1200, 3: 6 * HOUR}


def test_a_shortcut_through_free_work_is_found():
    problem = Problem(
        subtasks=[chore(1, 1), chore(2, 1, not_before=WEEK), chore(3, 1, not_before=WEEK)],
        travel=[[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 50], [0, 0, 50, 0]],
    )
    assert solve(problem).total == WEEK + 3


def test_sequential_does_what_is_ready_while_it_must_wait():
    problem = Problem(subtasks=[chore(1, 600, not_before=HOUR), chore(2, 300)])
    assert problem.sequential == solve(problem).total == HOUR + 600
    assert problem.sequential_from(HOUR) == 900


def test_with_no_deadline_no_plan_is_longer_than_sequential(windowed):
    for seed in range(20):
        problem = changed(windowed(seed, steps=19)[0], range(20), deadline=None)
        assert solve(problem, effort=0).total <= problem.sequential


def test_a_deadline_may_make_the_plan_longer():
    problem = Problem(subtasks=[appliance(1, 600, start_cost=10), chore(2, 60, deadline=60)])
    assert begins(solve(problem)) == {2: 0, 1: 60}


def test_an_impossible_deadline_is_refused_with_an_earliest_finish_that_can_be_met():
    now = 1.8e9 + 0.25
    subtasks = [appliance(1, 600.1), chore(2, 60, after=[1], deadline=now + 300), chore(3, 900)]
    problem, progress = Problem(subtasks=subtasks), Progress(now=now)
    with pytest.raises(DeadlineMissed, match=r"^subtask 2: .* is 1800000660.35 s$") as raised:
        solve(problem, progress)
    missed = raised.value
    assert (missed.code, missed.subtask, missed.conflict) == (ErrorCode.INFEASIBLE, 2, False)
    assert not solve(changed(problem, {2}, deadline=missed.earliest), progress).overdue


def test_of_deadlines_in_conflict_one_is_named_with_its_earliest_finish_given_the_others():
    subtasks = [chore(1, 100, deadline=100), chore(2, 50, deadline=120)]
    with pytest.raises(DeadlineMissed, match="together with the other deadlines") as raised:
        solve(Problem(subtasks=subtasks))
    assert (raised.value.subtask, raised.value.earliest, raised.value.conflict) == (2, 150, True)


def test_a_refusal_that_is_not_proven_says_so():
    problem = changed(household(random.Random(0), 40, 10), {1}, deadline=1)
    with pytest.raises(DeadlineMissed, match="no plan was found") as raised:
        solve(problem, effort=0)
    assert not raised.value.proven


def test_a_slipped_deadline_costs_none_that_can_be_kept_and_comes_before_other_work():
    subtasks = [chore(1, 5), chore(2, 10, deadline=-WEEK), chore(3, 100, deadline=100)]
    timeline = solve(Problem(subtasks=subtasks, soft_deadlines=True))
    assert begins(timeline) == {3: 0, 2: 100, 1: 110}
    assert timeline.overdue == {2: WEEK + 110}


def test_a_rechecks_limit_outranks_a_deadline():
    subtasks = [appliance(1, 600), appliance(2, 10, start_cost=30, deadline=630)]
    progress = Progress(now=590, running={1: 600})
    timeline = solve(Problem(subtasks=subtasks, soft_deadlines=True), progress)
    assert (timeline.missed, timeline.overdue) == ({}, {2: 10})


def test_what_runs_already_keeps_its_deadline_and_is_past_its_not_before():
    subtasks = [appliance(1, 60, recheck=False, deadline=50), appliance(2, 60, not_before=HOUR)]
    timeline = solve(
        Problem(subtasks=subtasks, soft_deadlines=True), Progress(running={1: 60, 2: 9})
    )
    assert (timeline.total, timeline.overdue) == (60, {1: 10})


def test_the_greedy_start_keeps_deadlines_in_a_large_problem():
    problem = household(random.Random(0), 80, 20)
    problem = changed(problem, {3, 40, 77}, deadline=2 * HOUR)
    problem = changed(problem, {10}, not_before=3 * HOUR, deadline=4 * HOUR)
    assert solve(problem, effort=0).total < problem.sequential


def test_the_checker_holds_a_timeline_to_its_windows():
    free = Problem(subtasks=[chore(1, 60)])
    timeline, order = solve(free), [(StepKind.DO, 1)]
    late_start, hard = changed(free, {1}, not_before=5), changed(free, {1}, deadline=50)
    soft = replace(hard, soft_deadlines=True)
    assert violations(late_start, timeline) == ["subtask 1: begins before its not_before"]
    assert violations(hard, timeline) == ["subtask 1: is finished after its deadline"]
    assert violations(soft, timeline) == ["subtask 1: overdue must say 10 s"]
    assert total_of(late_start, order) == 65
    with pytest.raises(Refusal, match="after its deadline"):
        total_of(hard, order)
    assert retime(hard, Progress(), order) is None
    assert retime(soft, Progress(), order).overdue == {1: 10}


def test_a_start_on_another_clock_is_refused():
    with pytest.raises(Refusal, match="subtask 1: not_before must be within a year"):
        solve(Problem(subtasks=[chore(1, 60, not_before=1.8e9)]))
