from dataclasses import replace

import numpy as np
import pytest
from missions import solid, thing

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import Drive, Perform, Read
from ors3d_ros.plan import Reference, Request, Subtask
from ors3d_ros.planning.anchor import Anchor

CUP, DESK = thing("the cup", 1, 1, 0.7, 1.1, 1.1, 0.8), thing("the desk", 9, 1, 0.7, 10, 1.6, 0.7)
WASHER = thing("the washer", 0, 2.4, 0, 0.6, 3, 0.9)
CARRY = Subtask(1, "put the cup on the desk", 60, verb="carry", target=CUP, destination=DESK)
WIPE = Subtask(1, "wipe the washer", 60, verb="clean", target=WASHER)
WASH = Subtask(1, "run the washer", 400, True, verb="run", target=WASHER)


@pytest.fixture
def make(make_desk):
    def made(**config):
        desk = make_desk(**{"navigate": True, "step_mode": "action", **config})
        points = np.vstack([solid((0, 0, 0, 11, 3, 0)), CUP.mask, DESK.mask, WASHER.mask])
        desk.see(room=desk.site.room.with_points(points), base=(2.0, 2.0, 0.0, 0.0))
        return desk

    return made


def work(desk, succeeded=True):
    """Arrive, end the skill, and return what it was given."""
    desk.arrive()
    perform = desk.sent(Perform)[-1]
    desk.end(desk.now + 10, succeeded)
    return perform


def test_a_carry_is_a_pick_and_a_place_each_from_its_own_stand(make):
    (desk := make()).give(100, CARRY)
    pick, place = work(desk), work(desk)
    assert [(p.subtask.verb, p.stage, p.subtask.target) for p in (pick, place)] == [
        ("carry", "pick", CUP),
        ("carry", "place", DESK),
    ]
    assert (pick.approach.x < 2, place.approach.x > 8, place.held) == (True, True, CUP)
    assert (9 < place.place_pose[0] < 10, place.place_pose[2]) == (True, pytest.approx(0.7))
    assert (desk.states, desk.work.hand) == (["done"], None)
    assert desk.said[-1] == "The work has ended: 1 done. Done: put the cup on the desk."


def test_manual_mode_walks_the_same_stages_and_moves_nothing(make):
    (desk := make(navigate=False, step_mode="manual")).give(100, CARRY)
    stages = [desk.stage, desk.report(110) and desk.stage, desk.report(120)]
    assert (stages, desk.sent(Drive)) == (["pick the cup", "place the desk", None], [])


def test_me_is_where_the_robot_was_asked(make):
    desk, fetch = make(), replace(CARRY, destination=None, destination_reference=Reference("me"))
    desk.answers[Read] = lambda query: Request((fetch,))
    desk.give(100, fetch)
    work(desk)
    handed = work(desk)
    assert (handed.stage, handed.approach.pose[:2], desk.states) == ("hand_over", (2, 2), ["done"])


def test_the_journal_knows_the_hand(make):
    (desk := make()).give(100, CARRY)
    work(desk)
    desk.restart(200)
    desk.end(201, False)
    desk.tell(202, desk.mission.resume)
    assert (desk.work.hand.thing, desk.stage) == (CUP, "place the desk")


def test_a_recheck_that_falls_due_has_the_thing_put_back_and_fetched_again(make):
    (desk := make()).give(100, WASH, replace(CARRY, id=2))
    stages = [work(desk).stage, work(desk).stage]
    desk.tell(desk.now, desk.mission.finished_early, 1)
    desk.at(desk.now + 1)
    desk.end(desk.now + 1, False)
    put_back = work(desk)
    stages += [put_back.stage, *(work(desk).stage for _ in range(3))]
    assert stages == ["start", "pick", "place", "recheck", "pick", "place"]
    assert put_back.place_pose[:3] == pytest.approx((1.05, 1.05, 0.7))
    assert desk.states == ["done", "done"]


def test_a_thing_that_cannot_be_placed_is_put_back_before_the_work_ends(make):
    (desk := make(retries=0)).give(100, CARRY)
    work(desk), work(desk, succeeded=False)
    assert (desk.states, desk.stage, desk.status.state) == (["failed"], "place the cup", "working")
    work(desk)
    assert (desk.work.hand, desk.status.state) == (None, "idle")


def test_after_a_cancel_it_stays_still_says_what_it_holds_and_frees_the_hand_for_new_work(make):
    (desk := make()).give(100, CARRY)
    work(desk)
    desk.tell(desk.now, desk.mission.cancel)
    desk.end(desk.now + 1, False)
    assert (desk.doing, desk.said[-1].endswith("I still hold the cup.")) == (None, True)
    desk.give(desk.now, WIPE)
    assert [work(desk).stage, work(desk).stage] == ["place", "do"]


def test_a_thing_that_was_picked_is_carried_on_by_a_later_request(make):
    (desk := make()).give(100, replace(CARRY, verb="pick", destination=None))
    work(desk)
    desk.give(desk.now, replace(CARRY, target=replace(CUP, found=False, box=(0,) * 6)))
    assert (work(desk).subtask.target, desk.states) == (DESK, ["done"])


def test_a_hand_that_cannot_be_freed_is_an_alarm(make):
    (desk := make(retries=0)).give(100, CARRY)
    for succeeded in (True, False):
        work(desk, succeeded)
    desk.arrive()
    desk.end(desk.now + 1, False, "it is stuck")
    assert "Take it from my hand" in desk.status.alarms[0]
    desk.tell(desk.now, desk.mission.acknowledge)
    assert (desk.work.hand, desk.status.state) == (None, "idle")


PICK = replace(CARRY, verb="pick", destination=None)


def test_a_held_thing_waits_for_its_carrys_time_and_holds_no_recheck_up(make):
    (desk := make()).give(100, WASH, replace(PICK, id=2), replace(CARRY, id=3, not_before=3000))
    stages = []
    while desk.work.timers or not stages:
        desk.arrive()
        desk.at(max(desk.now, desk.work.goal.not_before))
        stages.append(desk.sent(Perform)[-1].stage)
        desk.end(desk.now + 10, True)
    assert (stages[-1], desk.now < 600, desk.status.alarms) == ("recheck", True, ())


def test_another_thing_of_the_same_name_is_not_taken_for_the_one_in_the_hand(make):
    (desk := make()).give(100, PICK)
    work(desk)
    desk.give(desk.now, replace(CARRY, target=replace(WASHER, phrase="the cup")))
    assert [work(desk).subtask.target.box for _ in range(2)] == [CUP.box, WASHER.box]


def test_a_pick_that_succeeds_after_cancel_all_still_fills_the_hand(make):
    (desk := make()).give(100, CARRY)
    desk.arrive()
    desk.tell(desk.now, desk.mission.cancel_all)
    desk.end(desk.now + 1, True)
    assert (desk.work.in_hand, desk.doing) == (CUP, None)
    with pytest.raises(Refusal, match="I hold the cup"):
        desk.tell(desk.now, desk.mission.boxes.begin, "stack the boxes")


def test_a_pick_that_has_not_begun_cannot_be_reported_done(make):
    (desk := make()).give(100, CARRY)
    with pytest.raises(Refusal, match="its pick has not begun"):
        desk.report(101)


def test_a_thing_is_never_put_back_at_the_coordinates_of_another_map(make):
    (desk := make()).see(anchor=Anchor("first", tuple(np.eye(4).ravel())))
    desk.give(100, PICK)
    work(desk)
    desk.see(anchor=Anchor("second", tuple(np.eye(4).ravel())))
    desk.give(desk.now, WIPE)
    assert (desk.doing, "Take it from my hand" in desk.status.alarms[0]) == (None, True)
