import numpy as np
import pytest
from missions import solid, thing

from ors3d_ros.execution.commands import Cancel, Drive
from ors3d_ros.plan import Subtask

WIPE = Subtask(1, "wipe", 300, target=thing("the table", 2, 2, 0, 2.6, 2.6, 0.7))


@pytest.fixture
def desk(make_desk):
    desk = make_desk(navigate=True, retries=0)
    points = [*solid((0, 0, 0, 4, 4, 0)), *WIPE.target.mask]
    desk.see(room=desk.site.room.with_points(np.array(points)), base=(0.5, 0.5, 0.0, 0.0))
    return desk


@pytest.mark.parametrize("ending", [{"not_ready": True}, {"error_code": 202}])
def test_a_nav2_that_is_not_ready_costs_no_tries(desk, ending):
    desk.give(100, WIPE)
    for _ in range(20):
        desk.end(desk.now, False, "it is starting", **ending)
        desk.wait(4)
    assert len({drive.to for drive in desk.sent(Drive)}) == 1
    assert (len(desk.sent(Drive)), desk.status.state) == (21, "waiting")
    desk.wait(5)
    assert (desk.status.state, desk.status.requests) == ("working", ())


def test_a_goal_that_pre_empts_ours_pauses_even_if_it_is_listed_after_the_abort(desk):
    saw = desk.mission.goals.driving.saw_goals
    desk.give(100, WIPE)
    desk.tell(100, saw, {desk.work.errand: True, "an old one": False})
    desk.end(101, False)
    desk.tell(101.2, saw, {"an old one": False, "the operator's": False})
    desk.wait(5)
    assert (desk.status.state, len(desk.sent(Drive)), desk.sent(Cancel)) == ("paused", 1, [])


def test_no_drive_is_sent_while_an_operator_drives_and_an_idle_robot_is_not_paused(desk):
    desk.tell(100, desk.mission.goals.driving.saw_goals, {"the operator's": True})
    desk.wait(5)
    assert desk.status.state == "idle"
    desk.give(105, WIPE)
    desk.wait(2)
    assert (desk.status.state, desk.sent(Drive)) == ("paused", [])
