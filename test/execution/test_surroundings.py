import numpy as np
import pytest

from ors3d_ros.scene.floor import Floor

pytestmark = pytest.mark.numpy1


def test_the_robot_stands_off_a_target_and_faces_it(flat, thing):
    table = thing("the table", 0.5, 2.5, 0, 1.5, 3.9, 0.7)
    spot = flat(table.box).approach(table)
    assert spot.in_reach
    assert np.linalg.norm(table.mask[:, :2] - (spot.x, spot.y), axis=1).min() == pytest.approx(
        0.55, abs=0.06
    )
    assert spot.yaw == pytest.approx(np.arctan2(3.2 - spot.y, 1 - spot.x))


def test_the_robot_does_not_reach_through_a_wall(flat, thing):
    picture = thing("the picture", 3.1, 1, 1.2, 3.15, 1.6, 1.6)
    sofa = (3.1, 0.5, 0, 3.65, 2.1, 0.8)
    assert flat(sofa).approach(picture).x > 3.65


def test_a_target_out_of_reach_gets_the_nearest_spot_and_says_so(flat, thing):
    lamp = thing("the lamp", 5.8, 0.1, 0.6, 5.9, 0.2, 0.9)
    spot = flat((4.4, 0, 0, 6, 2.5, 0.5)).approach(lamp)
    assert not spot.in_reach
    assert spot.x == pytest.approx(4.1, abs=0.08)


def test_travel_goes_round_the_wall(flat):
    times, source = flat().travel_times(np.array([[2.0, 1.0], [4.1, 1.0]]))
    assert source == "floor"
    assert times[0, 1] * 0.5 == pytest.approx(5.3, abs=0.25)


def test_a_map_wins_over_the_scenes_floor(flat):
    origin = np.array([[0, -1, 7], [1, 0, -1], [0, 0, 1]])  # turned a quarter
    open_hall = Floor.of_map(np.zeros((80, 60), np.int8), 0.1, origin, 0.25)
    times, source = flat(map=open_hall).travel_times(np.array([[2.0, 1.0], [4.1, 1.0]]))
    assert source == "map"
    assert times[0, 1] * 0.5 == pytest.approx(2.1, abs=0.25)


def test_an_unknown_way_is_a_flagged_straight_line(flat):
    times, source = flat().travel_times(np.array([[1.0, 1.0], [21.0, 1.0]]))
    assert (source, times[0, 1]) == ("straight", 40)
