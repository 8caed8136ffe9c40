import numpy as np
import pytest

from ors3d_ros.sim.warehouse import judge


@pytest.mark.parametrize(
    ("order", "picks", "places"),
    [
        ({}, "rby", [0, 1, 2, 3, 4, 5, 6, 7]),
        ({"height": 2}, "rby", [1, 2, 3, 4, 5, 6, 7]),
        ({"first_colour": "blue", "first_kind": "shelf"}, "b", [4, 5, 6, 7]),
        ({"last_colour": "red", "direction": "right"}, "by", [0, 1, 2, 3]),
        ({"direction": "left"}, "rby", [4, 5, 6, 7]),
        ({"stacking": "finish"}, "rby", [0, 1]),
        ({"stacking": "last", "only": "pallet"}, "rby", [2, 3]),
        ({"only_colour": "red", "same_colour": "stack", "only": "pallet"}, "r", [0, 2, 3]),
        ({"only_colour": "yellow", "same_colour": "unit"}, "y", [4, 5, 6, 7]),
        ({"only_colour": "red", "reachable": "blue", "only": "pallet"}, "r", [0, 2, 3]),
    ],
)
def test_each_rule_allows_its_own_moves(warehouse, order, picks, places):
    world = warehouse("r b y", "rr b")
    moves = judge.valid_moves(world, order)
    assert {box.colour[0] for box, _ in moves} == set(picks)
    assert sorted({list(world.stacks).index(cell) for _, cell in moves}) == places


def test_each_kind_of_wrong_step_is_caught(warehouse):
    world = warehouse("rb", "y")
    (under, top), cell = world.piles[0], list(world.stacks)[1]
    there = np.array([*world.top(cell), cell.unit.yaw])

    def fault(box, off=0, snap=False):
        mask = np.array([[box.x, box.y, box.z + 0.2]]) if box else np.zeros((1, 3))
        return judge.verdict(world, {}, (mask, there + off), snap=snap).fault

    assert not fault(top)
    assert "does not allow" in fault(under)
    assert "no box" in fault(None)
    assert "no cell" in fault(top, (0, 0, 0.4, 0))
    assert "falls" in fault(top, (0.15, 0, 0, 0))
    assert "hits" in fault(top, (0, 0, 0, 0.78))
    assert not fault(top, (0.15, 0, 0, 0.78), snap=True)
    assert "early" in judge.verdict(world, {}, None, snap=True).fault
