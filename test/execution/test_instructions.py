"""Words about the work in hand, as the reader hands them over."""

from dataclasses import replace

import pytest
from missions import thing

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import Ask, Cancel, Read
from ors3d_ros.plan import Instruction, Reference, Request, Subtask, Target

OVEN = thing("the oven", 0, 0, 0, 0.1, 0.1, 0.1)
BAKE = Subtask(1, "run the oven", 2000, parallel=True, target=OVEN)
WIPE, SCRUB = Subtask(2, "wipe the table", 300), Subtask(3, "scrub the sink", 200, after=(2,))
MOP = Subtask(1, "mop the floor", 100)
OFF = Subtask(
    1, "turn off the oven", 10, verb="switch_off", target=OVEN, hazard=True, estimated=True
)


@pytest.fixture
def desk(make_desk):
    desk = make_desk(BAKE, WIPE, SCRUB)
    assert desk.report(110) == "do 2"
    return desk


def say(desk, *instruction, subtasks=(), unread=(), **fields):
    desk.answers[Read] = lambda _: Request(subtasks, unread, (Instruction(*instruction),))
    return desk.submit(max(desk.now, 200), task="some words", **fields).message


def test_more_time_moves_a_timer_or_lengthens_the_step_in_hand(desk):
    assert say(desk, "more_time", "the oven", 600).endswith("in 41 minutes 50 seconds.")
    say(desk, "more_time", "wiping", 60)
    assert (desk.work.timers, desk.work.goal.length, len(desk.states)) == ({1: 2710}, 360, 3)


def test_one_way_of_cleaning_stands_for_another_if_nothing_has_the_very_words(make_desk):
    sofa = Subtask(2, "give the sofa a clean", 300, verb="clean")
    desk = make_desk(MOP, sofa, Subtask(3, "bring the cushion to the sofa", 60))
    assert say(desk, "skip", "wiping the sofa").startswith("Skipping subtask 2")


def test_more_time_at_the_recheck_counts_from_now_and_puts_the_recheck_off(make_desk):
    desk = make_desk(BAKE, step_mode="action")
    desk.end(110, True)
    desk.at(2115)
    say(desk, "more_time", "", 300)
    desk.end(2116, False)
    assert (desk.work.timers, desk.status.alarms, desk.work.errand) == ({1: 2415}, (), "")


def test_a_chore_is_skipped_or_replaced_by_its_words(desk):
    assert say(desk, "skip", "the sink") == 'Skipping subtask 3, "scrub the sink".'
    assert "place of subtask 2" in say(desk, "instead", subtasks=(MOP,))
    assert desk.states == ["running", "cancelled", "skipped", "active"]


def test_work_instead_of_what_was_never_planned_is_taken_on(make_desk):
    desk = make_desk()
    assert "no other work" in say(desk, "instead", "wiping the table", subtasks=(MOP,))
    assert desk.states == ["active"]


def test_new_words_for_one_object_replace_its_chore(desk):
    later = replace(MOP, text="rinse the sink", target_reference=Reference("the sink"))
    assert "place of subtask 3" in say(desk, "instead", subtasks=(later,))


def test_a_reminder_is_cancelled_by_that_word(make_desk):
    desk = make_desk(MOP, Subtask(2, "pills at six", 1, not_before=900, announcement="pills"))
    assert say(desk, "skip", "the reminder").startswith("Skipping subtask 2")


def test_done_ends_the_step_and_an_appliance_that_has_finished_is_due(desk):
    say(desk, "finished")
    assert desk.doing == "do 3"
    say(desk, "finished", "the oven")
    assert desk.work.timers == {1: 200}


def test_what_the_agent_offers_for_a_missing_target_can_be_said(make_desk):
    lost = replace(MOP, target=Target("the floor", False, 0.1, (0,) * 6))
    for kind, state in (("finished", "done"), ("skip", "skipped")):
        desk = make_desk(lost)
        assert "mark it done, or skip it" in desk.said[-1]
        say(desk, kind)
        assert desk.states == [state]
        with pytest.raises(Refusal, match="say which one"):
            say(make_desk(lost, WIPE), kind)


def test_questions_are_answered_and_change_nothing(desk):
    desk.answers[Ask] = lambda query: f"About {query.question}"
    before = repr(desk.work)
    assert say(desk, "question", "the sofa?") == "About the sofa?"
    assert say(desk, "time_left", "the oven").endswith("is due in 31 minutes 50 seconds.")
    assert say(desk, "time_left") == "The work should end in 32 minutes, at 17:34 today."
    assert say(desk, "status", dry_run=True).startswith('I am at subtask 2, "wipe the table".')
    assert repr(desk.work) == before


@pytest.mark.parametrize(
    ("instruction", "fields", "cause"),
    [
        (("skip", "the bath"), {}, 'no work on "the bath"'),
        (("skip", "the kitchen sink"), {}, "no work on"),
        (("skip", "the oven"), {}, "never skipped"),
        (("more_time", "the oven"), {}, "how much longer"),
        (("skip", "the sink"), {"unread": ("if it is clean",)}, "changed nothing"),
        (("skip", "the sink"), {"dry_run": True}, "would change"),
    ],
)
def test_an_instruction_that_is_in_doubt_is_refused(desk, instruction, fields, cause):
    with pytest.raises(Refusal, match=cause):
        say(desk, *instruction, **fields)
    assert (desk.states, desk.work.timers) == (["running", "active", "pending"], {1: 2110})


def test_chores_are_taken_on_beside_an_instruction_that_means_no_work(desk):
    assert 'no work on "the windows"' in say(desk, "skip", "the windows", subtasks=(MOP,))
    assert len(desk.states) == 4


def test_words_that_fit_two_chores_are_asked_back(make_desk):
    desk = make_desk(replace(WIPE, id=1), replace(WIPE, text="lay the table"))
    with pytest.raises(Refusal, match=r"say which one.*wipe.*lay"):
        say(desk, "skip", "the table")


def test_a_plan_that_waits_is_amended_and_waits_again(make_desk):
    desk = make_desk()
    desk.submit(100, BAKE, WIPE, SCRUB, confirm=True)
    say(desk, "instead", "the table", subtasks=(MOP,))
    texts = [(subtask.id, subtask.text) for subtask in desk.work.proposal.shown()]
    assert texts == [(1, "run the oven"), (2, "scrub the sink"), (3, "mop the floor")]
    assert desk.doing is None


def test_turning_off_goes_first_and_ends_the_timer_only_once_it_is_done(make_desk):
    desk = make_desk(BAKE, WIPE, replace(SCRUB, after=(1,)), step_mode="action")
    desk.end(110, True)
    plan = desk.submit(200, OFF).proposal.plan
    assert [step.subtask for step in plan.steps][:1] == [4]
    assert "recheck" not in [step.kind for step in plan.steps]
    assert desk.sent(Cancel)
    assert (desk.end(203, False), desk.work.timers) == ("do 4", {1: 2110})
    desk.end(215, True)
    assert (desk.work.timers, desk.states[0], desk.states[3]) == ({}, "done", "done")
    assert "skipped" not in desk.states


def test_turning_off_later_keeps_the_timer_till_then_and_another_thing_leaves_it(desk):
    lamp = replace(OFF, target=None, target_reference=Reference("the lamp"))
    desk.give(200, replace(OFF, not_before=1000), replace(lamp, id=2))
    while desk.doing:
        desk.report(desk.now + 10)
    assert (desk.work.timers, desk.at(1200)) == ({1: 2110}, "do 4")
    assert (desk.report(1210), desk.work.timers) == (None, {})
