"""The desk's clock reads 100 at 17:00."""

from dataclasses import replace
from datetime import datetime

import pytest
from missions import ZONE

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.commands import Perform, Read
from ors3d_ros.plan import Request, Subtask
from ors3d_ros.sentences import spell_time

HOUR = 3600
WASH = Subtask(1, "run the washer", 1000, parallel=True, not_before=HOUR)
WIPE = Subtask(1, "wipe the table", 300)
REMIND = Subtask(2, "remind me", 1, not_before=60, announcement="Take the pills.")


@pytest.mark.parametrize("mode", ["manual", "timed", "action"])
def test_nothing_begins_before_its_time_and_other_work_does_not_wait_for_it(make_desk, mode):
    desk = make_desk(WASH, replace(WIPE, id=2), step_mode=mode)
    assert desk.doing == "do 2"
    desk.end(400, True) if mode == "action" else desk.report(400)
    plan = desk.work.plan
    assert [desk.at(now) for now in (500, 2000, HOUR + 99)] == [None] * 3
    assert desk.work.plan is plan
    assert (desk.status.state, desk.status.subtasks[0].reason) == (
        "working",
        "its time is 18:00 today",
    )
    assert desk.at(HOUR + 100) == "start 1"


def test_a_time_counts_from_the_request_through_confirmation_replanning_and_a_restart(make_desk):
    desk = make_desk(WASH, confirm=True, step_mode="action")
    desk.tell(700, desk.mission.tasks.confirm)
    assert desk.work.plan.subtasks[0].not_before == HOUR - 600
    desk.restart(2000)
    desk.at(HOUR + 100)
    assert desk.said[-1] == 'It is time for subtask 1, "run the washer", but I am not free to move.'
    assert not desk.sent(Perform)
    desk.tell(HOUR + 110, desk.mission.resume)
    assert desk.sent(Perform)


def test_a_deadline_that_cannot_be_met_is_refused_with_the_time_it_could_end(make_desk):
    desk = make_desk(WIPE)
    with pytest.raises(Refusal, match="by 17:06 today: it could end at 17:10 today") as refusal:
        desk.submit(100, replace(WIPE, deadline=360))
    assert (refusal.value.code, desk.states) == (ErrorCode.INFEASIBLE, ["active"])


def test_a_deadline_that_slips_is_told_and_then_an_alarm_and_stops_no_other_task(make_desk):
    desk = make_desk(WIPE, replace(WIPE, id=2, after=(1,), deadline=660))
    desk.report(700)
    assert 'finish subtask 2, "wipe the table", by 17:11 today. It could end at 17:15' in "".join(
        desk.said
    )
    assert not desk.status.alarms
    assert desk.give(800, WIPE) == "do 2"
    assert "has passed, and it is not finished" in desk.status.alarms[0]


def test_a_reminder_is_said_at_its_time_in_the_middle_of_work_or_of_a_pause(make_desk):
    desk = make_desk(WIPE, REMIND, replace(REMIND, id=3, not_before=120), step_mode="action")
    assert [(step.subtask, step.begin) for step in desk.work.plan.steps] == [
        (1, 0),
        (2, 60),
        (3, 120),
    ]
    desk.at(159)
    assert "Reminder: Take the pills." not in desk.said
    assert (desk.at(160), desk.said[-1]) == ("do 1", "Reminder: Take the pills.")
    desk.tell(170, desk.mission.pause)
    desk.at(220)
    assert (desk.states[1:], len(desk.sent(Perform))) == (["done", "done"], 1)


def test_a_reminder_needs_no_duration_and_says_when_it_is_late(make_desk):
    desk = make_desk(replace(REMIND, id=1, duration=0))
    desk.restart(760)
    assert desk.status.subtasks[0].reason == "Reminder, 10 minutes late: Take the pills."
    with pytest.raises(Refusal, match="only a reminder"):
        desk.submit(770, replace(WASH, announcement="The washer is on."))


def test_a_reminder_may_come_after_a_chore_and_a_chore_after_a_reminder(make_desk):
    remind = replace(REMIND, not_before=0, after=(1,))
    desk = make_desk(WIPE, remind, replace(WIPE, id=3, after=(2,), duration=10))
    assert (desk.at(399), desk.states) == ("do 1", ["active", "pending", "pending"])
    desk.report(400)
    assert (desk.at(400), desk.states) == ("do 3", ["done", "done", "active"])


def test_a_plan_with_unread_words_says_so_and_never_starts_unconfirmed(make_desk):
    desk = make_desk()
    desk.answers[Read] = lambda _: Request((WIPE,), unread=("every evening",))
    ticket = desk.submit(100, task="Wipe the table every evening.")
    assert 'I did not understand "every evening"' in ticket.message
    assert (ticket.proposal.plan.unread, desk.doing) == (("every evening",), None)
    desk.tell(110, desk.mission.tasks.confirm)
    assert desk.doing == "do 1"


@pytest.mark.parametrize("not_before", [-1, float("nan"), float("inf")])
def test_a_start_time_that_makes_no_sense_is_refused(make_desk, not_before):
    with pytest.raises(Refusal, match="not_before"):
        make_desk(replace(WIPE, not_before=not_before))


def test_times_are_named_by_day_and_hour_across_a_change_of_the_clocks():
    evening = datetime(2026, 10, 24, 23, 0, tzinfo=ZONE)  # they go back at two
    times = [spell_time(hours * HOUR, evening) for hours in (0.5, 8, 32)]
    assert times == ["23:30 today", "06:00 tomorrow", "06:00 on Monday 26 October"]
