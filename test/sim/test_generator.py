import numpy as np
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.sim import generate_room
from ors3d_ros.sim.catalogue import catalogue


def test_a_seed_always_gives_the_same_room(kitchen):
    again = generate_room(5, "kitchen")
    assert [item.label for item in again.objects] == [item.label for item in kitchen.objects]
    assert np.array_equal([item.box for item in again.objects], [o.box for o in kitchen.objects])


@pytest.mark.parametrize(
    ("kind", "staple"),
    [("living room", "sofa"), ("bedroom", "bed"), ("bathroom", "toilet"), ("office", "desk")],
)
def test_a_training_room_is_furnished_within_its_walls(kind, staple):
    room = generate_room(3, kind)
    assert staple in {item.label for item in room.objects}
    for item in room.objects:
        assert (item.upright_box[:3] > -0.01).all()
        assert (item.upright_box[3:] < room.size + 0.01).all()
        assert item.shape.model is None or not catalogue()[item.shape.model].held_out


def test_things_on_a_counter_neither_float_nor_sink(kitchen):
    resting = [
        (item, kitchen.objects[item.support])
        for item in kitchen.objects
        if item.support is not None and item.label != "sink"
    ]
    gaps = [item.box[2] - below.box[5] for item, below in resting if below.label == "counter"]
    assert gaps
    assert np.abs(gaps).max() < 0.002


def test_an_unknown_kind_is_refused():
    with pytest.raises(Refusal, match="choose from kitchen"):
        generate_room(0, "dungeon")
