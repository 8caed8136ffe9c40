from dataclasses import replace

import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.machine import Machine
from ors3d_ros.execution.planner import Planner, ScheduleConfig
from ors3d_ros.plan import Subtask, Target

PLANNER = Planner(ScheduleConfig(start_cost=10, recheck_cost=10, margin=0))
WASH = Subtask(1, "run the washer", 1000, parallel=True)
WIPE = Subtask(2, "wipe the table", 300)
MOP = Subtask(1, "mop", 200)


def begin(*subtasks, timed=False):
    machine = Machine("run", timed)
    machine.adopt(machine.propose(subtasks, PLANNER, 100))
    return machine


def doing(machine):
    return machine.goal and f"{machine.goal.step.kind} {machine.goal.step.subtask}"


def test_a_timer_starts_when_its_start_step_really_ends():
    machine = begin(WASH, WIPE)
    machine.finish(150)
    assert (doing(machine), machine.timers) == ("do 2", {1: 1150})


def test_a_recheck_cannot_be_finished_before_it_is_due():
    machine = begin(WASH)
    machine.finish(110)
    with pytest.raises(Refusal, match="not due for 1 minute 50 seconds"):
        machine.finish(1000)
    machine.finish(1110)
    assert (machine.goal, machine.timers) == (None, {})


def test_timed_steps_end_at_their_planned_times():
    machine, changes = begin(WASH, WIPE, timed=True), {}
    for now in range(100, 1200):
        machine.tick(now)
        changes.setdefault(doing(machine), now)
    assert changes == {"start 1": 100, "do 2": 110, "recheck 1": 410, None: 1120}


def test_a_recheck_is_announced_once_ahead_and_once_when_due():
    machine = begin(WASH)
    machine.finish(110)
    calls = {now: call for now in range(110, 1300) for call in machine.announcements(now)}
    assert list(calls) == [1050, 1110]
    assert calls[1050].endswith("in 1 minute")


def test_a_stale_goal_id_is_refused():
    machine = begin(WASH, WIPE)
    machine.finish(110, first := machine.goal.id)
    with pytest.raises(Refusal, match="stale"):
        machine.finish(111, first)
    assert doing(machine) == "do 2"


def test_an_overdue_recheck_goes_before_the_rest():
    machine = begin(WASH, WIPE, replace(WIPE, id=3))
    machine.finish(110)
    machine.finish(2000)
    assert doing(machine) == "recheck 1"


def test_a_new_task_joins_without_breaking_off_the_current_step():
    machine = begin(WASH, WIPE)
    machine.finish(110)
    goal = machine.goal.id
    machine.adopt(machine.propose([MOP], PLANNER, 210))
    assert machine.goal.id == goal
    assert [(it.subtask, it.end) for it in machine.plan.steps] == [(2, 200), (3, 400), (1, 910)]


@pytest.mark.parametrize("start_was_finished", [True, False])
def test_replacing_keeps_the_recheck_of_what_may_be_on(start_was_finished):
    machine = begin(WASH, WIPE)
    if start_was_finished:
        machine.finish(110)
    machine.adopt(machine.propose([MOP], PLANNER, 110, replacing=True))
    assert [it.text for it in machine.plan.subtasks] == ["run the washer", "mop"]
    assert (doing(machine), machine.timers) == ("do 3", {1: 1110})


def test_a_failed_start_is_still_rechecked_and_what_depends_on_it_is_dropped():
    machine = begin(WASH, replace(WIPE, after=(1,)))
    machine.finish(110, succeeded=False)
    machine.finish(1110, succeeded=False)
    assert doing(machine) == "recheck 1"
    machine.finish(1120)
    assert (machine.goal, set(machine.left_undone)) == (None, {1, 2})


@pytest.mark.parametrize(
    "change",
    [{"target": Target("the washer", False, 0.1, (0,) * 6)}, {"hazard": True, "estimated": True}],
)
def test_a_guess_gets_no_goal(change):
    machine = begin(replace(WASH, **change), WIPE)
    assert doing(machine) == "do 2"
    machine.finish(400)
    assert (machine.goal, set(machine.left_undone)) == (None, {1})
