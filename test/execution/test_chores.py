from dataclasses import replace

import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.execution import report
from ors3d_ros.execution.commands import SKILLS, Announce, Cancel, Perform
from ors3d_ros.plan import Subtask, Target
from ors3d_ros.planning.planner import Planner

WASH = Subtask(1, "run the washer", 1000, parallel=True)
WIPE = Subtask(2, "wipe the table", 300)
MOP = Subtask(1, "mop", 200)


def test_a_timer_starts_when_its_start_step_really_ends(make_desk):
    desk = make_desk(WASH, WIPE)
    assert (desk.report(150), desk.work.timers) == ("do 2", {1: 1150})


def test_a_recheck_cannot_be_finished_before_it_is_due(make_desk):
    desk = make_desk(WASH)
    desk.report(110)
    with pytest.raises(Refusal, match="not due for 1 minute 50 seconds"):
        desk.report(1000)
    assert (desk.report(1110), desk.work.timers, desk.states) == (None, {}, ["done"])


def test_timed_steps_end_at_their_planned_times(make_desk):
    desk, changes = make_desk(WASH, WIPE, step_mode="timed"), {}
    for now in range(100, 1200):
        changes.setdefault(desk.at(now), now)
    assert changes == {"start 1": 100, "do 2": 110, "recheck 1": 410, None: 1120}


def test_a_clock_that_leaps_shows_every_timed_step_and_raises_no_alarm(make_desk):
    desk = make_desk(WASH, WIPE, step_mode="timed")
    assert [desk.at(9000) for _ in range(3)] == ["do 2", "recheck 1", None]
    assert not desk.work.alarms


def test_a_recheck_is_announced_once_ahead_and_once_when_due(make_desk):
    desk = make_desk(WASH)
    desk.report(110)
    calls = {}
    for now in range(111, 1170):
        desk.commands.clear()
        desk.at(now)
        if desk.said:
            [calls[now]] = desk.said
    assert list(calls) == [1050, 1110]
    assert calls[1050].endswith("in 1 minute.")


def test_a_stale_goal_id_is_refused(make_desk):
    desk = make_desk(WASH, WIPE)
    desk.report(110, goal_id=(first := desk.work.goal.id))
    with pytest.raises(Refusal, match="stale"):
        desk.report(111, goal_id=first)
    assert desk.doing == "do 2"


def test_a_missed_recheck_goes_first_and_stays_an_alarm_until_it_is_acknowledged(make_desk):
    desk = make_desk(WASH, WIPE, replace(WIPE, id=3))
    desk.report(110)
    assert desk.report(2000) == "recheck 1"
    desk.report(2010)
    assert desk.work.alarms == ['The recheck of subtask 1, "run the washer", is overdue.']
    desk.tell(2011, desk.mission.acknowledge)
    assert not desk.work.alarms


def test_a_step_that_runs_short_lets_more_work_into_the_wait(make_desk):
    long = replace(WIPE, duration=900)
    assert [make_desk(WASH, long, replace(WIPE, id=3)).work.ahead[2].kind] == ["recheck"]
    desk = make_desk(WASH, long, replace(WIPE, id=3))
    desk.report(110)
    assert desk.report(400) == "do 3"


def test_a_person_is_asked_to_break_off_and_the_step_comes_back_with_what_was_left(make_desk):
    desk = make_desk(WASH, replace(WIPE, duration=900))
    desk.report(110)
    with pytest.raises(Refusal, match="nobody asked"):
        desk.report(500, None)
    assert (desk.at(1105), desk.work.goal.stop) == ("do 2", "recheck")
    assert desk.report(1108, None) == "recheck 1"
    assert (desk.report(1120), desk.work.jobs[2].resumed, desk.work.goal.length) == (
        "do 2",
        True,
        30,
    )


def test_a_step_that_is_on_time_is_not_interrupted_however_tight_the_plan(make_desk):
    desk = make_desk(WASH, replace(WIPE, duration=999), step_mode="action")
    desk.end(110, True)
    desk.at(1109)
    assert not desk.sent(Cancel)
    desk.at(1111)
    assert desk.sent(Cancel) == [Cancel(desk.work.errand, SKILLS)]


def test_a_new_task_joins_without_breaking_off_the_current_step(make_desk):
    desk = make_desk(WASH, WIPE)
    desk.report(110)
    goal = desk.work.goal.id
    desk.give(210, MOP)
    assert desk.work.goal.id == goal
    assert [(step.subtask, step.end) for step in desk.work.ahead] == [(2, 200), (3, 400), (1, 910)]


def test_a_new_task_uses_the_wait_for_a_recheck(make_desk):
    desk = make_desk(WASH)
    assert (desk.report(110), desk.give(200, MOP)) == ("recheck 1", "do 2")


def test_a_proposal_changes_nothing(make_desk):
    desk = make_desk(WASH, WIPE)
    before = repr(desk.work)
    assert len(desk.submit(105, MOP, replace=True, dry_run=True).proposal.plan.steps) == 2
    assert repr(desk.work) == before


@pytest.mark.parametrize("start_was_finished", [True, False])
def test_replacing_keeps_the_recheck_of_what_may_be_on(make_desk, start_was_finished):
    desk = make_desk(WASH, WIPE)
    if start_was_finished:
        desk.report(110)
    assert (desk.give(110, MOP, replacing=True), desk.work.timers) == ("do 3", {1: 1110})
    assert desk.states == ["running", "cancelled", "active"]


def test_replacing_work_with_nothing_on_numbers_from_one_again(make_desk):
    desk = make_desk(MOP, WIPE)
    assert (desk.give(110, WASH, replacing=True), desk.states) == ("start 1", ["active"])


def test_cancel_all_drops_the_rechecks_and_says_what_may_be_on(make_desk):
    desk = make_desk(WASH, WIPE)
    desk.report(110)
    assert [job.subtask for job in desk.work.cancel_all()] == [WASH]
    assert (desk.at(111), desk.work.timers, desk.states) == (None, {}, ["cancelled"] * 2)
    assert "may still be on" in desk.commands[-1].text


def test_a_failed_start_is_rechecked_and_not_retried_and_its_dependents_are_skipped(make_desk):
    desk = make_desk(WASH, replace(WIPE, after=(1,)))
    assert (desk.report(110, False), desk.states) == ("recheck 1", ["active", "waiting"])
    assert (desk.report(1110), desk.states) == (None, ["failed", "skipped"])


def test_a_failed_start_is_retried_when_a_person_asks(make_desk):
    desk = make_desk(WASH, replace(WIPE, after=(1,)))
    desk.report(110, False)
    desk.work.retry(0)
    assert (desk.at(200), desk.work.timers) == ("start 1", {1: 1110})
    assert (desk.report(210), desk.work.timers) == ("recheck 1", {1: 1210})
    assert desk.report(1210) == "do 2"


def test_a_recheck_that_keeps_failing_is_left_to_a_person_and_holds_its_object(make_desk):
    oven = Target("the oven", True, 1, (0, 0, 0, 1, 1, 1))
    desk = make_desk(replace(WASH, target=oven))
    desk.report(110)
    desk.give(1110, replace(WASH, target=oven), WIPE)
    assert (desk.report(1110, False), desk.report(1111, False)) == ("recheck 1", "do 3")
    assert (desk.states, list(desk.work.timers)) == (["waiting", "waiting", "active"], [1])
    desk.tell(1200, desk.mission.acknowledge)
    assert (desk.report(1400), desk.states[0]) == ("start 2", "failed")


def test_a_failed_hands_on_step_is_retried_once(make_desk):
    desk = make_desk(MOP, replace(WIPE, after=(1,)))
    assert (desk.report(110, False), desk.report(120, False)) == ("do 1", None)
    assert desk.commands[-1] == Announce(report.results(desk.work))
    assert "1 failed, 1 skipped" in desk.commands[-1].text


@pytest.mark.parametrize(
    "change",
    [{"target": Target("the washer", False, 0.1, (0,) * 6)}, {"hazard": True, "estimated": True}],
)
def test_a_guess_gets_no_goal_and_waits_while_the_others_go_on(make_desk, change):
    desk = make_desk(replace(WASH, **change), WIPE, replace(MOP, id=3, after=(1,)))
    assert desk.doing == "do 2"
    assert (desk.report(400), desk.states) == (None, ["waiting", "done", "waiting"])
    assert len(list(report.requests(desk.mission.context))) == 1
    desk.work.skip(1)
    assert (desk.at(401), desk.states) == (None, ["skipped", "done", "skipped"])


def test_what_a_person_has_done_for_the_robot_frees_what_comes_after_it(make_desk):
    lost = replace(MOP, target=Target("the floor", False, 0.1, (0,) * 6))
    desk = make_desk(lost, replace(WIPE, after=(1,)), replace(MOP, id=3, after=(2,)), retries=0)
    with pytest.raises(Refusal, match='"the floor" was not found'):
        desk.report(101)
    with pytest.raises(Refusal, match="subtask 2 is not failed or waiting"):
        desk.work.mark_done(2)
    desk.work.mark_done(0)
    assert desk.at(102) == "do 2"
    assert (desk.report(103, False), desk.states) == (None, ["done", "failed", "skipped"])
    desk.work.mark_done(2)
    assert desk.at(104) == "do 3"


def test_a_step_that_a_person_is_doing_goes_on_after_a_pause(make_desk):
    desk = make_desk(WASH)
    goal, desk.work.paused = desk.work.goal, True
    assert (desk.at(101), goal.stop) == ("start 1", "pause")
    desk.work.paused = False
    desk.at(500)
    assert (desk.work.goal, goal.stop, desk.work.alarms) == (goal, None, [])


def test_a_start_that_is_never_reported_is_an_error_once_it_could_be_due(make_desk):
    desk = make_desk(WASH)
    assert (desk.at(1100), desk.status.errors) == ("start 1", ())
    desk.at(1200)
    assert "never reported" in desk.status.errors[0]


def test_a_step_that_a_person_finishes_for_a_skill_waits_for_the_skill_to_let_go(make_desk):
    desk = make_desk(WASH, WIPE, step_mode="action")
    assert (desk.report(105), desk.work.timers) == ("start 1", {1: 1105})
    assert desk.commands[-1] == Cancel(desk.work.goal.errand, SKILLS)
    assert (desk.end(107, False), desk.work.timers, desk.states[0]) == (
        "do 2",
        {1: 1105},
        "running",
    )


def test_a_skill_that_never_answers_is_cancelled_and_tried_again(make_desk):
    desk = make_desk(MOP, step_mode="action")
    desk.at(100 + 3 * 200 + 121)
    assert isinstance(desk.commands[-1], Cancel)
    desk.end(825, False)
    assert [perform.resumed for perform in desk.sent(Perform)] == [False, True]


@pytest.mark.parametrize(("succeeded", "state"), [(True, "done"), (False, "failed")])
def test_a_start_that_was_out_at_a_crash_has_a_timer_at_once(make_desk, succeeded, state):
    desk = make_desk(WASH, step_mode="action")
    assert (desk.restart(500), desk.work.timers) == ("start 1", {1: 1110})
    assert (desk.end(501, succeeded), desk.work.timers) == (None, {1: 1110})
    desk.work.paused = False
    desk.at(1110)
    assert (desk.end(1120, True), desk.states) == (None, [state])


def test_a_cancel_comes_out_before_anything_is_planned_or_written(make_desk, monkeypatch):
    desk = make_desk(WASH, WIPE, step_mode="action")
    monkeypatch.setattr(desk.journal, "write", lambda **_: pytest.fail("written first"))
    monkeypatch.setattr(Planner, "plan", lambda *_, **__: pytest.fail("planned first"))
    desk.mission.cancel()
    assert next(desk.mission.advance()) == Cancel(desk.work.errand, SKILLS)


def test_a_plan_that_waits_for_confirmation_outlives_a_restart(make_desk):
    desk = make_desk(WASH, WIPE, confirm=True)
    assert (desk.restart(300), desk.status.awaits_confirmation) == (None, True)
    desk.tell(310, desk.mission.tasks.confirm)
    assert (desk.doing, desk.status.awaits_confirmation) == ("start 1", False)


def test_a_fault_in_planning_pauses_and_keeps_the_timers(make_desk, monkeypatch):
    desk = make_desk(WASH, WIPE)
    desk.report(110)
    monkeypatch.setattr(Planner, "plan", lambda *_, **__: 1 / 0)
    desk.report(500)
    assert (desk.status.state, desk.work.timers) == ("paused", {1: 1110})
    with pytest.raises(Refusal, match=r"pause again.*ZeroDivisionError"):
        desk.tell(510, desk.mission.resume)
    desk.at(1110)
    assert desk.said[-1].startswith("Recheck subtask 1")


def test_resume_says_what_still_keeps_the_robot(make_desk):
    desk = make_desk(WIPE)
    assert desk.tell(101, desk.mission.resume) == "I was not paused."
    desk.mission.pause()
    desk.mission.hold(True)
    assert desk.tell(102, desk.mission.resume).endswith("but the hold topic still keeps me.")
    desk.mission.pause()
    desk.mission.hold(False)
    assert desk.tell(103, desk.mission.resume) == "Resumed."
