import random

import pytest

from ors3d_ros.evaluation.talk import matched_f1
from ors3d_ros.talk import english
from ors3d_ros.talk.question import Intent
from ors3d_ros.training.corpus.questions import draw_question, draw_wording

A, B = (0, 0, 0, 1, 1, 1), (2, 0, 0, 3, 1, 1)


@pytest.mark.parametrize(
    ("found", "true", "score"),
    [([], [], 1), ([A], [], 0), ([], [A], 0), ([A, B], [B, A], 1), ([A, A], [A], 2 / 3)],
)
def test_each_true_box_is_matched_at_most_once(found, true, score):
    assert matched_f1(found, true, 0.25) == pytest.approx(score)


def test_things_are_counted_in_plain_english():
    counts = {"shelf": 2, "oven": 1, "blinds": 3}
    assert english.counted(counts) == "2 shelves, an oven and 3 sets of blinds"


def test_every_kind_of_question_is_drawn_in_many_wordings_and_with_no_markup_left():
    rng = random.Random(0)
    drawn = [draw_question(rng) for _ in range(2000)]
    assert {one.intent for one in drawn} == set(Intent)
    assert not any(mark in one.tagged.text for one in drawn for mark in "{}|[]$")
    for intent in set(Intent) - {Intent.GOAL, Intent.TASK}:
        assert len({draw_wording(rng, intent)[0] for _ in range(100)}) >= 10
