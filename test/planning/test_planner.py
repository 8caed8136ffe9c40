import math
from dataclasses import replace

import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.plan import Subtask
from ors3d_ros.planning.planner import Planner, ScheduleConfig
from ors3d_ros.planning.taught_names import with_names
from ors3d_ros.scene.names import Name

pytestmark = pytest.mark.oldest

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


def test_algorithm_1_leaves_only_the_longest_running_and_drops_none():
    kettle = Subtask(5, "boil the kettle", 60 * 2, parallel=True)
    config = ScheduleConfig(start_cost=0, recheck_cost=0, margin=0, algorithm_1=True)
    plan = Planner(config).plan([*CHORES, WASH, kettle])
    start, recheck = (n for n, step in enumerate(plan.steps) if step.subtask == 5)
    assert (recheck - start, plan.steps[recheck].begin - plan.steps[start].end) == (1, 120)
    assert (plan.total, plan.sequential) == (33 * 60, 55 * 60)
    long = replace(kettle, duration=60 * 21)
    assert Planner(config).plan([WASH, long, CHORES[1]]).total == 35 * 60
    assert Planner(FREE).plan([WASH, long, CHORES[1]]).total == 22 * 60


def test_the_models_own_sentences_follow_the_plans_link_words():
    wash = replace(WASH, sentences=("I will start it.", "I will look in."))
    steps = Planner(FREE).plan([wash, replace(CHORES[0], sentences=("I will scrub.",))]).steps
    assert [step.text for step in steps] == [
        "First, I will start it.",
        "Then, I will scrub.",
        "After its 22 minutes, I will look in.",
    ]


def test_an_earlier_order_is_kept_unless_another_is_clearly_better():
    backwards = Planner(FREE).plan(CHORES).steps[::-1]
    assert [step.subtask for step in Planner(FREE).plan(CHORES, order=backwards).steps] == [3, 2, 1]
    one_by_one = [*backwards, *Planner(FREE).plan([WASH]).steps]
    assert Planner(FREE).plan([*CHORES, WASH], order=one_by_one).total == 33 * 60


def test_a_taught_name_wins_however_it_is_written(thing):
    guess, taught = thing("My  Dishwasher", 0, 0, 0, 1, 1, 1), thing("", 2, 2, 0, 3, 3, 1)
    chore = Subtask(1, "load it", 60, target=thing("the cup", 0, 0, 0, 1, 1, 1), destination=guess)
    known = with_names(chore, [Name("dishwasher", taught.box, taught.mask, (1, 2, 0, 3))])
    assert (known.target, known.destination.box) == (chore.target, taught.box)
    assert known.destination.stand == (1, 2, 0, 3)
