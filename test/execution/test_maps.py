"""The scene moves with a loop closure, or becomes that of another map."""

from dataclasses import replace

import numpy as np
import pytest
from missions import thing

from ors3d_ros.execution.commands import FindAt, Read, Remember
from ors3d_ros.plan import Request, Subtask
from ors3d_ros.planning.anchor import Anchor

OVEN, TABLE = thing("the oven", 0, 0, 0, 0.5, 0.5, 0.5), thing("the table", 2, 0, 0, 2.5, 0.5, 0.5)
BAKE = Subtask(1, "bake", 1000, parallel=True, target=OVEN)
WIPE = Subtask(2, "wipe", 300, target=TABLE)


def anchor(map_id, x=0.0):
    motion = np.eye(4)
    motion[0, 3] = x
    return Anchor(map_id, tuple(motion.ravel()))


@pytest.fixture
def desk(make_desk):
    desk = make_desk()
    desk.see(anchor=anchor("home", 1))
    return desk


def test_a_loop_closure_moves_the_work_and_the_plan_that_waits_even_across_a_restart(desk):
    desk.give(100, BAKE)
    desk.report(110)
    desk.submit(120, replace(WIPE, id=1), confirm=True)
    desk.site = replace(desk.site, anchor=anchor("home", 4))
    desk.restart(130)
    desk.tell(140, desk.mission.tasks.confirm)
    targets = [job.subtask.target for job in desk.work.jobs.values()]
    assert [(target.box[0], target.mask[0, 0]) for target in targets] == [(3, 3), (5, 5)]


def test_a_recheck_never_goes_to_the_coordinates_of_another_map(desk):
    desk.give(100, BAKE)
    desk.report(110)
    desk.see(anchor=anchor("elsewhere"))
    assert (desk.at(1200), desk.states, list(desk.work.timers)) == (None, ["waiting"], [1])
    assert "the map has changed" in desk.status.requests[0]
    assert "overdue" in desk.status.alarms[0]
    assert desk.see(anchor=anchor("home", 1)) == "recheck 1"


def test_a_person_may_point_the_appliance_out_on_the_new_map_or_see_to_it(desk):
    desk.give(100, BAKE, replace(BAKE, id=2, target=TABLE))
    desk.report(110)
    desk.report(120)
    desk.see(anchor=anchor("elsewhere"))
    desk.answers |= {FindAt: lambda _: thing("", 7, 0, 0, 7.1, 0.1, 0.1), Remember: lambda _: None}
    desk.tell(130, desk.mission.teaching.set_target, 1, (7, 0, 0))
    desk.tell(140, desk.mission.mark_done, 2)
    assert (desk.doing, desk.work.jobs[1].subtask.target.box[0]) == ("recheck 1", 7)
    assert desk.states == ["active", "done"]


@pytest.mark.parametrize(("taught", "state"), [(False, "active"), (True, "waiting")])
def test_work_that_has_not_begun_is_looked_for_anew_unless_a_person_chose_it(desk, taught, state):
    desk.give(100, replace(WIPE, id=1, target=replace(TABLE, taught=taught)))
    desk.answers[Read] = lambda query: Request((replace(query.subtasks[0], target=OVEN),))
    desk.see(anchor=anchor("elsewhere"))
    desk.wait(1)
    assert desk.states == [state]
    assert taught or desk.work.jobs[1].subtask.target == OVEN


def test_a_plan_that_waits_is_dropped_with_its_map(desk):
    ticket = desk.submit(100, BAKE, confirm=True)
    desk.see(anchor=anchor("elsewhere"))
    assert (ticket.shortfall, desk.status.awaits_confirmation) == ("the map changed", False)
