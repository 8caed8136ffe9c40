"""Rearranging, with a stand-in that offers the move of one box until it stands on the pallet."""

import pytest
from missions import solid, thing

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import SKILLS, Cancel, ChooseMove, MoveChoice, Perform
from ors3d_ros.plan import Move, Subtask

FLOOR, PALLET = (2.0, 0.0, 0.0, 2.4, 0.4, 0.4), (4.0, 0.0, 0.1, 4.4, 0.4, 0.5)
MOVE = Move(thing("the box", *FLOOR), thing("the pallet", *PALLET), (4.2, 0.2, 0.1, 0.0))


@pytest.fixture
def rearranging(make_desk):
    def begin(servers=frozenset({SKILLS}), **config):
        desk = make_desk(**config)

        def choose(_):
            done = desk.site.room.points[0, 0] > 3
            return (
                MoveChoice(None, 0, "the goal is met") if done else MoveChoice(MOVE, 1, "1 to move")
            )

        desk.answers[ChooseMove] = choose
        desk.see(servers=servers)
        put(desk, FLOOR)
        desk.tell(100, desk.mission.boxes.begin, "stack the boxes")
        return desk

    return begin


def put(desk, box):
    desk.see(room=desk.site.room.with_points(solid(box)))


def test_the_status_shows_the_confirmation_and_then_the_work(rearranging):
    desk = rearranging(step_mode="action", navigate=True, confirm=True)
    assert (desk.status.state, desk.status.awaits_confirmation) == ("waiting", True)
    assert (desk.work.move, desk.sent(Perform)) == (MOVE, [])
    desk.tell(101, desk.mission.tasks.confirm)
    assert desk.status.step == "I will move the box onto the pallet."
    assert desk.sent(Perform)[0].place_pose == MOVE.pose
    desk.end(110, True)
    assert (desk.status.state, desk.states, desk.work.move) == ("working", ["active"], None)
    put(desk, PALLET)
    desk.wait(3)
    assert (desk.states, desk.said[-1]) == (["done"], "Boxes: the goal is met.")


def test_after_a_crash_the_arm_is_called_back_and_nothing_else_begins_until_resume(rearranging):
    desk = rearranging(step_mode="action")
    [perform] = desk.sent(Perform)
    desk.restart(105)
    assert (desk.status.state, desk.sent(Cancel)) == ("paused", [Cancel(perform.errand, SKILLS)])
    with pytest.raises(Refusal, match="busy with boxes"):
        desk.submit(106, Subtask(1, "mop", 60))
    desk.end(107, False)
    desk.wait(10)
    assert desk.sent(Perform) == [perform]
    desk.tell(120, desk.mission.resume)
    assert len(desk.sent(Perform)) == 2


def test_no_move_is_sent_during_a_hold_even_if_the_server_appears_then(rearranging):
    desk = rearranging(frozenset(), step_mode="action")
    desk.tell(101, desk.mission.hold, True)
    desk.see(servers=frozenset({SKILLS}))
    desk.wait(10)
    assert not desk.sent(Perform)
    desk.tell(120, desk.mission.hold, False)
    assert desk.sent(Perform)


def test_brief_holds_cost_no_tries(rearranging):
    desk = rearranging(step_mode="action", retries=0)
    for _ in range(8):
        desk.tell(desk.now, desk.mission.hold, True)
        desk.tell(desk.now, desk.mission.hold, False)
        desk.end(desk.now + 1, False)
        desk.wait(3)
    assert (desk.states, len(desk.sent(Perform))) == (["active"], 9)


def test_a_hold_does_not_use_up_the_time_for_seeing_a_move(rearranging):
    desk = rearranging(step_mode="action", look_time=5)
    desk.end(110, True)
    desk.tell(111, desk.mission.hold, True)
    desk.wait(30)
    assert desk.states == ["active"]


@pytest.mark.parametrize("mode", ["manual", "timed"])
def test_a_pause_withdraws_the_move_that_a_person_was_to_make(rearranging, mode):
    desk = rearranging(step_mode=mode)
    assert (desk.at(500), desk.work.move) == ("do 1", MOVE)
    desk.tell(501, desk.mission.pause)
    assert (desk.doing, desk.work.move) == (None, None)
    put(desk, PALLET)
    desk.tell(510, desk.mission.resume)
    assert desk.states == ["done"]


def test_a_job_that_failed_can_be_retried(rearranging):
    desk = rearranging(step_mode="action", retries=0)
    desk.end(110, False, "it slipped")
    assert desk.said[-1] == "Boxes: could not move the box onto the pallet: it slipped."
    desk.tell(120, desk.mission.retry)
    desk.wait(3)
    assert len(desk.sent(Perform)) == 2
