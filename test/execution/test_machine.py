from dataclasses import replace

import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.execution import report
from ors3d_ros.execution.commands import Announce, Cancel, Perform
from ors3d_ros.plan import Subtask, Target

WASH = Subtask(1, "run the washer", 1000, parallel=True)
WIPE = Subtask(2, "wipe the table", 300)
MOP = Subtask(1, "mop", 200)


def test_a_timer_starts_when_its_start_step_really_ends(desk):
    it = desk(WASH, WIPE)
    assert (it.report(150), it.work.timers) == ("do 2", {1: 1150})


def test_a_recheck_cannot_be_finished_before_it_is_due(desk):
    it = desk(WASH)
    it.report(110)
    with pytest.raises(Refusal, match="not due for 1 minute 50 seconds"):
        it.report(1000)
    assert (it.report(1110), it.work.timers, it.states) == (None, {}, ["done"])


def test_timed_steps_end_at_their_planned_times(desk):
    it, changes = desk(WASH, WIPE, step_mode="timed"), {}
    for now in range(100, 1200):
        changes.setdefault(it.at(now), now)
    assert changes == {"start 1": 100, "do 2": 110, "recheck 1": 410, None: 1120}


def test_a_clock_that_leaps_shows_every_timed_step_and_raises_no_alarm(desk):
    it = desk(WASH, WIPE, step_mode="timed")
    assert [it.at(9000) for _ in range(3)] == ["do 2", "recheck 1", None]
    assert not it.work.alarms


def test_a_recheck_is_announced_once_ahead_and_once_when_due(desk):
    it = desk(WASH)
    it.report(110)
    calls = {now: call.text for now in range(110, 1170) for call in it.machine.advance(now)}
    assert list(calls) == [1050, 1110]
    assert calls[1050].endswith("in 1 minute.")


def test_a_stale_goal_id_is_refused(desk):
    it = desk(WASH, WIPE)
    it.report(110, goal_id=(first := it.work.goal.id))
    with pytest.raises(Refusal, match="stale"):
        it.report(111, goal_id=first)
    assert it.doing == "do 2"


def test_a_missed_recheck_goes_first_and_stays_an_alarm_until_it_is_acknowledged(desk):
    it = desk(WASH, WIPE, replace(WIPE, id=3))
    it.report(110)
    assert it.report(2000) == "recheck 1"
    it.report(2010)
    assert it.work.alarms == ['The recheck of subtask 1, "run the washer", is overdue.']
    it.machine.acknowledge(2011)
    assert not it.work.alarms


def test_a_step_that_runs_short_lets_more_work_into_the_wait(desk):
    long = replace(WIPE, duration=900)
    assert [desk(WASH, long, replace(WIPE, id=3)).work.ahead[2].kind] == ["recheck"]
    it = desk(WASH, long, replace(WIPE, id=3))
    it.report(110)
    assert it.report(400) == "do 3"


def test_a_person_is_asked_to_break_off_and_the_step_comes_back_with_what_was_left(desk):
    it = desk(WASH, replace(WIPE, duration=900))
    it.report(110)
    with pytest.raises(Refusal, match="nobody asked"):
        it.report(500, None)
    assert (it.at(1105), it.work.goal.stop) == ("do 2", "recheck")
    assert it.report(1108, None) == "recheck 1"
    assert (it.report(1120), it.work.jobs[2].resumed, it.work.goal.length) == ("do 2", True, 30)


def test_a_step_that_is_on_time_is_not_interrupted_however_tight_the_plan(desk):
    it = desk(WASH, replace(WIPE, duration=999), step_mode="action")
    it.end(110, True)
    it.at(1109)
    assert not any(isinstance(command, Cancel) for command in it.commands)
    it.at(1111)
    assert it.commands[-1] == Cancel(it.work.goal.errand, drive=False)


def test_a_new_task_joins_without_breaking_off_the_current_step(desk):
    it = desk(WASH, WIPE)
    it.report(110)
    goal = it.work.goal.id
    it.give(210, MOP)
    assert it.work.goal.id == goal
    assert [(step.subtask, step.end) for step in it.work.ahead] == [(2, 200), (3, 400), (1, 910)]


def test_a_new_task_uses_the_wait_for_a_recheck(desk):
    it = desk(WASH)
    assert (it.report(110), it.give(200, MOP)) == ("recheck 1", "do 2")


def test_a_proposal_changes_nothing(desk):
    it = desk(WASH, WIPE)
    before = repr(it.work)
    assert len(it.machine.propose([MOP], 105, replacing=True).plan.steps) == 2
    assert repr(it.work) == before


@pytest.mark.parametrize("start_was_finished", [True, False])
def test_replacing_keeps_the_recheck_of_what_may_be_on(desk, start_was_finished):
    it = desk(WASH, WIPE)
    if start_was_finished:
        it.report(110)
    assert (it.give(110, MOP, replacing=True), it.work.timers) == ("do 3", {1: 1110})
    assert it.states == ["running", "cancelled", "active"]


def test_replacing_work_with_nothing_on_numbers_from_one_again(desk):
    it = desk(MOP, WIPE)
    assert (it.give(110, WASH, replacing=True), it.states) == ("start 1", ["active"])


def test_cancel_all_drops_the_rechecks_and_says_what_may_be_on(desk):
    it = desk(WASH, WIPE)
    it.report(110)
    assert [job.subtask for job in it.work.cancel_all()] == [WASH]
    assert (it.at(111), it.work.timers, it.states) == (None, {}, ["cancelled"] * 2)
    assert "may still be on" in it.commands[-1].text


def test_a_failed_start_is_rechecked_and_not_retried_and_its_dependents_are_skipped(desk):
    it = desk(WASH, replace(WIPE, after=(1,)))
    assert (it.report(110, False), it.states) == ("recheck 1", ["active", "waiting"])
    assert (it.report(1110), it.states) == (None, ["failed", "skipped"])


def test_a_failed_start_is_retried_when_a_person_asks(desk):
    it = desk(WASH, replace(WIPE, after=(1,)))
    it.report(110, False)
    it.work.retry(0)
    assert (it.at(200), it.work.timers) == ("start 1", {1: 1110})
    assert (it.report(210), it.work.timers) == ("recheck 1", {1: 1210})
    assert it.report(1210) == "do 2"


def test_a_recheck_that_keeps_failing_is_left_to_a_person_and_holds_its_object(desk):
    oven = Target("the oven", True, 1, (0, 0, 0, 1, 1, 1))
    it = desk(replace(WASH, target=oven))
    it.report(110)
    it.give(1110, replace(WASH, target=oven), WIPE)
    assert (it.report(1110, False), it.report(1111, False)) == ("recheck 1", "do 3")
    assert (it.states, list(it.work.timers)) == (["waiting", "waiting", "active"], [1])
    it.machine.acknowledge(1200)
    assert (it.report(1400), it.states[0]) == ("start 2", "failed")


def test_a_failed_hands_on_step_is_retried_once(desk):
    it = desk(MOP, replace(WIPE, after=(1,)))
    assert (it.report(110, False), it.report(120, False)) == ("do 1", None)
    assert it.commands[-1] == Announce(report.results(it.work))
    assert "1 failed, 1 skipped" in it.commands[-1].text


@pytest.mark.parametrize(
    "change",
    [{"target": Target("the washer", False, 0.1, (0,) * 6)}, {"hazard": True, "estimated": True}],
)
def test_a_guess_gets_no_goal_and_waits_while_the_others_go_on(desk, change):
    it = desk(replace(WASH, **change), WIPE, replace(MOP, id=3, after=(1,)))
    assert it.doing == "do 2"
    assert (it.report(400), it.states) == (None, ["waiting", "done", "waiting"])
    assert len(list(report.requests(it.work))) == 1
    it.work.skip(1)
    assert (it.at(401), it.states) == (None, ["skipped", "done", "skipped"])


def test_what_a_person_has_done_for_the_robot_frees_what_comes_after_it(desk):
    lost = replace(MOP, target=Target("the floor", False, 0.1, (0,) * 6))
    it = desk(lost, replace(WIPE, after=(1,)), replace(MOP, id=3, after=(2,)), retries=0)
    with pytest.raises(Refusal, match='"the floor" was not found'):
        it.report(101)
    with pytest.raises(Refusal, match="subtask 2 is not failed or waiting"):
        it.work.mark_done(2)
    it.work.mark_done(0)
    assert it.at(102) == "do 2"
    assert (it.report(103, False), it.states) == (None, ["done", "failed", "skipped"])
    it.work.mark_done(2)
    assert it.at(104) == "do 3"


def test_a_step_that_a_person_is_doing_goes_on_after_a_pause(desk):
    it = desk(WASH)
    goal, it.work.paused = it.work.goal, True
    assert (it.at(101), goal.stop) == ("start 1", "pause")
    it.work.paused = False
    it.at(500)
    assert (it.work.goal, goal.stop, it.work.alarms) == (goal, None, [])


def test_a_start_that_is_never_reported_is_an_error_once_it_could_be_due(desk):
    it = desk(WASH)
    assert not list(report.silence(it.work, 1100, 60))
    assert list(report.silence(it.work, 1200, 60))


def test_a_step_that_a_person_finishes_for_a_skill_waits_for_the_skill_to_let_go(desk):
    it = desk(WASH, WIPE, step_mode="action")
    assert (it.report(105), it.work.timers) == ("start 1", {1: 1105})
    assert it.commands[-1] == Cancel(it.work.goal.errand, drive=False)
    assert (it.end(107, False), it.work.timers, it.states[0]) == ("do 2", {1: 1105}, "running")


def test_a_skill_that_never_answers_is_cancelled_and_tried_again(desk):
    it = desk(MOP, step_mode="action")
    it.at(100 + 3 * 200 + 121)
    assert isinstance(it.commands[-1], Cancel)
    it.end(825, False)
    assert [it.resumed for it in it.commands if isinstance(it, Perform)] == [False, True]


@pytest.mark.parametrize(("succeeded", "state"), [(True, "done"), (False, "failed")])
def test_a_start_that_was_out_at_a_crash_has_a_timer_at_once(desk, succeeded, state):
    it = desk(work=desk(WASH, step_mode="action").work, step_mode="action")
    it.machine.recover(100, 500)
    assert (it.at(500), it.work.timers) == ("start 1", {1: 1110})
    assert (it.end(501, succeeded), it.work.timers) == (None, {1: 1110})
    it.work.paused = False
    it.at(1110)
    assert (it.end(1120, True), it.states) == (None, [state])
