"""The shipped language model, on sentences that it was not trained on."""

import math

import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.evaluation.reading import measure_reading
from ors3d_ros.grant.reader.reading import read_reference
from ors3d_ros.plan import Relation, Subtask

TASK = (
    "Run the washing machine (22 minutes), wipe the table (7 minutes) "
    "and clean the sink (13 minutes)."
)


@pytest.fixture
def read(grant):
    return lambda task: list(grant.read(task).subtasks)


@pytest.mark.numpy1
@pytest.mark.parametrize(
    "task",
    [
        TASK,
        TASK.upper(),
        "\ufeff" + TASK.replace(" (", "\u00a0(").replace(", ", ",\r\n"),
        "1. Run the washing machine - 22 min\n2. Wipe the table - 7 min\n3. Clean the sink 13min",
        "please run the washing machine for twenty two minutes wipe the table for seven minutes "
        "and clean the sink for thirteen minutes",
    ],
)
def test_a_task_reads_the_same_however_it_is_put(read, task):
    assert [(it.text.lower(), it.duration, it.parallel, it.after) for it in read(task)] == [
        ("run the washing machine", 1320, True, ()),
        ("wipe the table", 420, False, ()),
        ("clean the sink", 780, False, ()),
    ]


def test_the_type_follows_the_action_and_not_the_noun_or_the_length(read):
    subtasks = read("Unload the dishwasher (50 minutes), run the dishwasher (3 minutes)")
    assert [it.parallel for it in subtasks] == [False, True]


def test_stated_order_lateness_and_negation_are_kept(read):
    first, second = read(
        "Run the dryer for 40 minutes, no rush. After that fold the towels (10 min). "
        "Don't touch the oven."
    )
    assert (first.max_late, second.after) == (math.inf, (1,))


def test_a_missing_duration_is_estimated_and_a_flame_is_a_hazard(read):
    [soup] = read("Simmer the soup on the stove")
    assert (soup.estimated, soup.hazard, soup.parallel) == (True, True, True)
    assert 120 <= soup.duration <= 7200


def test_one_verb_serves_several_objects(read):
    table, desk = read("Wipe the table for 5 minutes and the desk for 3 minutes")
    assert (table.text, desk.action, desk.duration) == ("Wipe the table", "wipe the desk", 180)


def test_a_gerund_becomes_a_command(read):
    [subtask] = read("Please tidy up, including (1) mopping the floor (5 minutes)")
    assert (subtask.text, subtask.action) == ("mopping the floor", "mop the floor")


def test_a_description_gives_its_target_and_landmarks(grant):
    reference = read_reference("the black chair between the sofa and the lamp", grant.language.tag)
    assert reference.phrase == "the black chair"
    assert reference.relations == (Relation("between", ("the sofa", "the lamp")),)


def test_ready_subtasks_keep_what_their_caller_said(grant):
    [subtask] = grant.read([Subtask(0, "wipe the table", 12.5, parallel=True)]).subtasks
    assert (subtask.id, subtask.duration, subtask.parallel) == (1, 12.5, True)
    assert subtask.target_phrase == "the table"


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        (" \u200b\n", "empty"),
        ("How are you today?", "no chore"),
        ("wipe the table " * 600, "8000"),
        ("wipe the table (-5 minutes)", "negative"),
    ],
)
def test_what_is_no_task_is_refused_with_the_reason(read, task, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        read(task)
    assert refusal.value.code is ErrorCode.INVALID_TASK


def test_tasks_that_others_wrote_are_read(grant, data):
    rows = {row["set"]: row for row in measure_reading(grant, data)}
    assert rows["everyday"]["exactly_right"] > 0.85
    assert min(rows["ors3d"][it] for it in ("parallel_f1", "te_paper", "te_scorer")) > 0.85
    assert rows["ors3d, minutes moved"]["parallel_f1"] > 0.75
    assert rows["recipe steps"]["parallel_f1"] > 0.75
