import math
from dataclasses import replace

import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.planner import Planner, ScheduleConfig
from ors3d_ros.plan import Subtask

pytestmark = pytest.mark.numpy1

FREE = ScheduleConfig(start_cost=0, recheck_cost=0, margin=0)
CHORES = [Subtask(i, f"chore {i}", 60 * minutes) for i, minutes in enumerate((7, 13, 11), 1)]
WASH = Subtask(4, "run the washer", 60 * 22, parallel=True)


def test_a_recheck_is_not_planned_late_unless_that_is_allowed():
    assert Planner(FREE).plan([*CHORES, WASH]).total == 33 * 60
    assert Planner(FREE).plan([*CHORES, replace(WASH, max_late=math.inf)]).total == 31 * 60


def test_nobody_cleans_the_microwave_while_it_runs(thing):
    microwave = thing("the microwave", 0, 0, 1, 0.5, 0.4, 1.3)
    heat = Subtask(1, "heat the soup", 600, parallel=True, target=microwave)
    clean = Subtask(2, "clean it", 300, target=replace(microwave, phrase="the white oven"))
    assert Planner(FREE).plan([heat, clean]).total == 900
    table = thing("the table", 2, 2, 0, 3, 3, 0.7)
    assert Planner(FREE).plan([heat, replace(clean, target=table)]).total == 600


def test_the_near_room_is_done_before_the_far_one(flat, thing):
    spots = {1: (5, 0.5), 2: (0.5, 0.2), 3: (5.5, 1.5), 4: (2, 0.2)}
    subtasks = [
        Subtask(i, "dust", 60, target=thing(f"shelf {i}", x, y, 0.5, x + 0.2, y + 0.2, 0.9))
        for i, (x, y) in spots.items()
    ]
    plan = Planner(FREE, flat()).plan(subtasks)
    assert {step.subtask for step in plan.steps[:2]} == {2, 4}
    assert plan.travel == "floor"
    assert 240 < plan.total < plan.sequential


def test_a_missing_target_is_named_and_still_planned(flat, thing):
    piano = replace(thing("the piano", 1, 1, 0, 2, 2, 1), found=False)
    plan = Planner(FREE, flat()).plan([Subtask(1, "dust the piano", 60, target=piano)])
    assert len(plan.steps) == 1
    assert '"the piano" was not found' in plan.message


def test_an_order_that_goes_in_a_circle_is_an_invalid_task():
    with pytest.raises(Refusal, match="cycle") as refusal:
        Planner(FREE).plan([replace(CHORES[0], after=(2,)), replace(CHORES[1], after=(1,))])
    assert refusal.value.code is ErrorCode.INVALID_TASK
