"""The checks and the lookahead, under the worst ranking that a network could give."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.rearrange.choice import choose
from ors3d_ros.rearrange.decks import Unit
from ors3d_ros.rearrange.order import Order
from ors3d_ros.rearrange.slabs import Slab
from ors3d_ros.rearrange.survey import Box, Column, Survey
from ors3d_ros.sim.warehouse import judge
from ors3d_ros.sim.warehouse.generator import draw_order, generate_warehouse

NO_POINTS = np.empty(0, int)


def flawless(world):
    """A survey with the piles first, and then the cells."""
    slab = Slab(0, 0, 0, world.side, world.side, 0)
    units = {
        unit: Unit(unit.kind, (Slab(unit.x, unit.y, 0, *unit.size(world.side), unit.yaw),))
        for unit in world.units
    }

    def column(boxes, unit=None, room=0):
        seen = tuple(Box(slab, world.height, box.colour, NO_POINTS) for box in boxes)
        return Column(unit, seen, slab, NO_POINTS, room)

    cells = [
        column(stack, units[cell.unit], 99 if cell.limit > 1 else 1 - len(stack))
        for cell, stack in world.stacks.items()
    ]
    return Survey(None, list(units.values()), [*map(column, world.piles), *cells])


def every_pair(survey, rng=None):
    pairs = list(itertools.permutations(range(len(survey.columns)), 2))
    return rng.sample(pairs, len(pairs)) if rng else pairs


def can_be_met(world, order):
    moves = judge.valid_moves(world, order)
    done = not judge.unplaced(world, order)
    return done or any(can_be_met(world.moved(*move), order) for move in moves)


@pytest.mark.parametrize("seed", range(40))
def test_any_ranking_gives_valid_moves_that_finish_the_work(seed):
    rng = random.Random(seed)
    order = {rule: value for rule, value in draw_order(rng).items() if rule != "only_colour"}
    world = generate_warehouse(rng, order, rng.randint(10, 30))
    for left in range(len(world.boxes), 0, -1):
        survey = flawless(world)
        (pick, place), remaining = choose(survey, Order(**order), every_pair(survey, rng))
        move = world.piles[pick][-1], list(world.stacks)[place - len(world.piles)]
        assert (move in judge.valid_moves(world, order), remaining) == (True, left)
        world = world.moved(*move)
    assert choose(flawless(world), Order(**order), []) == (None, 0)


def test_a_goal_is_called_impossible_exactly_when_it_is(warehouse, rng):
    verdicts = []
    for _ in range(150):
        piles = " ".join("".join(rng.choices("rby", k=rng.randint(1, 2))) for _ in range(3))
        stacks = " ".join(rng.choice("rby-") * rng.randint(1, 2) for _ in range(4))
        world, order = warehouse(piles, stacks, "p"), {**draw_order(rng), "only": "pallet"}
        if judge.keeps(world, order):
            try:
                possible = bool(
                    choose(survey := flawless(world), Order(**order), every_pair(survey))
                )
            except Refusal as refusal:
                possible = refusal.code is not ErrorCode.INFEASIBLE
            assert possible == can_be_met(world, order), (piles, stacks, order)
            verdicts.append(possible)
    assert min(verdicts.count(True), verdicts.count(False)) > 10


def test_a_move_into_a_dead_end_is_passed_over(warehouse):
    survey = flawless(warehouse("r b", "r yyy yyy", "p"))
    to_the_last_empty_cell, onto_red = (0, 5), (0, 2)
    ranked = [to_the_last_empty_cell, onto_red]
    assert choose(survey, Order(), ranked)[0] == to_the_last_empty_cell
    assert choose(survey, Order(same_colour="stack"), ranked)[0] == onto_red


@pytest.mark.parametrize(
    ("stacks", "order", "misplaced"),
    [
        ("rrr", Order(height=2), 1),
        ("- - - - b", Order(only="pallet"), 1),
        ("rby", Order(same_colour="stack"), 2),
        ("r r b", Order(same_colour="unit"), 1),
        ("ybr", Order(reachable="blue"), 1),
        ("ybb", Order(reachable="blue"), 0),
    ],
)
def test_placed_boxes_that_break_a_rule_are_moved(warehouse, stacks, order, misplaced):
    survey = flawless(warehouse("", stacks))
    assert choose(survey, order, every_pair(survey))[1] == misplaced


def test_a_covered_box_is_left_for_last_and_then_named(warehouse):
    survey = flawless(warehouse("r b"))
    covered = replace(survey.columns[0], covered=True)
    survey = replace(survey, columns=[covered, *survey.columns[1:]])
    assert choose(survey, Order(), every_pair(survey))[0][0] == 1
    survey = replace(survey, columns=[covered, *survey.columns[2:]])
    with pytest.raises(Refusal, match="covered by something: 1 box"):
        choose(survey, Order(), every_pair(survey))


def test_a_box_is_not_put_on_a_place_too_small_for_it(warehouse):
    survey = flawless(warehouse("r"))
    large = replace(survey.columns[0], surface=Slab(0, 0, 0, 0.9, 0.6, 0))
    survey = replace(survey, columns=[large, *survey.columns[1:]])
    with pytest.raises(Refusal, match="too large"):
        choose(survey, Order(), every_pair(survey))
