import random

import numpy as np
import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.evaluation.rearrange import play
from ors3d_ros.rearrange.order import About, Order
from ors3d_ros.rearrange.survey import Survey
from ors3d_ros.sim.recording import write_frames
from ors3d_ros.sim.warehouse import judge
from ors3d_ros.sim.warehouse.cameras import views
from ors3d_ros.sim.warehouse.generator import KINDS, held_out_goals
from ors3d_ros.training.corpus.orders import draw_goal

GOAL = "stack the boxes on the pallets, at most two high, blue first"
RULES = {"only": "pallet", "height": 2, "first_colour": "blue"}


@pytest.mark.parametrize(
    ("goal", "rules"),
    [
        (GOAL, RULES),
        ("  STACK the boxes on the pallets \u2013 at most 2 high \u2013 Blue first!\n", RULES),
        ("put the boxes away", {}),
        ("put the green boxes on the shelf", {"only": "shelf", "only_colour": "green"}),
        ("Load the boxes, fewer than three high, red last", {"height": 2, "last_colour": "red"}),
    ],
)
def test_a_goal_is_read_as_its_rules(planner, goal, rules):
    assert planner.read(goal) == Order(**rules)


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("", "empty"),
        ("stack the boxes " * 40, "the limit is 500"),
        ("wipe the table", "not about putting boxes"),
        ("put the books on the shelf", "not about putting boxes"),
        ("stack the boxes, heaviest first", "no rule for"),
        ("unload the pallet", "no rule for"),
    ],
)
def test_a_goal_that_cannot_be_followed_is_refused(planner, goal, cause):
    with pytest.raises(Refusal, match=cause):
        planner.read(goal)


def test_the_goals_that_are_scored_are_of_every_kind_and_are_not_drawn_for_training():
    rng = random.Random(0)
    drawn = [draw_goal(rng) for _ in range(5000)]
    assert {about for _, about, _ in drawn} == set(About)
    assert not any(mark in text for text, _, _ in drawn for mark in "{}|$")
    assert all(goal["order"] in KINDS[goal["kind"]] for goal in held_out_goals())
    assert {goal["kind"] for goal in held_out_goals()} == set(KINDS)
    assert not {goal["text"].lower() for goal in held_out_goals()} & {
        one[0].lower() for one in drawn
    }


def test_whole_plans_succeed_from_views_and_words_alone(planner):
    for number, other in ((1, "free"), (7, "nearest")):
        episode = play(planner, 5, number, most_boxes=5, ablate=other == "nearest")
        assert (episode.outcomes["snapped"], episode.outcomes[other]) == ([True], [True])
        assert len(episode.errors) == episode.boxes
        assert max(episode.errors) < 0.1


@pytest.mark.parametrize(
    ("layout", "goal", "cause"),
    [
        (("", ""), GOAL, "I see no boxes in"),
        (("r b", "", ""), "put the boxes away", "no pallet or shelf"),
        (("r b", "", "s"), GOAL, "no pallet in"),
        (("r b", "rr rr rr r"), GOAL, "2 boxes must be moved, and I see room for 1"),
        (("r b y", ""), "put the boxes away, one colour per pallet or shelf", "among the colours"),
    ],
)
def test_what_cannot_be_done_is_said(planner, warehouse, see, layout, goal, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        planner.next_move(goal, see(warehouse(*layout)))
    assert refusal.value.code is ErrorCode.INFEASIBLE


def test_a_kitchen_has_no_pallet(planner, kitchen):
    with pytest.raises(Refusal, match="no pallet"):
        planner.next_move("put the boxes away", Survey.of(kitchen))


def test_the_next_best_is_offered_for_what_is_out_of_reach(planner, warehouse, see):
    survey = see(warehouse("b b", "rr rr"))

    def offer(*out_of_reach):
        return planner.next_move(GOAL, survey, out_of_reach).move

    first = offer()
    assert offer((first.pick, first.place)) != first
    other = offer((first.pick, None))
    assert other.pick != first.pick
    assert offer((None, first.place)).place != first.place
    with pytest.raises(Refusal, match="out of reach: 2 boxes"):
        offer((first.pick, None), (other.pick, None))


def test_the_command_answers_from_a_folder_of_frames(ors3d, warehouse, tmp_path):
    world = warehouse("r br y", "yy")
    write_frames(tmp_path, views(world, np.random.default_rng(0)))
    goals = f"{GOAL}\nwipe the table\nput the yellow boxes away"
    _, (step, refused, _), _ = ors3d("rearrange", "--scene", tmp_path, "--from", "-", stdin=goals)
    assert (step["done"], step["remaining"], len(step["boxes"]), refused["ok"]) == (
        False,
        4,
        4,
        False,
    )
    top = np.reshape(step["pick"]["box"], (2, 3)).mean(axis=0, keepdims=True)
    assert not judge.verdict(world, RULES, (top, step["place_pose"]), snap=False).fault

    write_frames(tmp_path, views(warehouse("", "yy b"), np.random.default_rng(0)))
    status, [end], _ = ors3d("rearrange", GOAL, "--scene", tmp_path)
    assert (status, end["done"], end["pick"], end["place"]) == (0, True, None, None)
