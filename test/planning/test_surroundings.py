from dataclasses import replace

import numpy as np
import pytest

from ors3d_ros.planning.surroundings import RobotConfig, has_moved
from ors3d_ros.scene.space.floor import Floor

pytestmark = pytest.mark.oldest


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


def test_every_pose_around_a_target_is_one_that_the_robot_can_work_from(flat, thing):
    table = thing("the table", 1.2, 1.8, 0, 1.8, 2.4, 0.7)
    around = replace(flat(table.box), config=RobotConfig(yaw_offset=-np.pi / 2))
    poses = around.approaches(table)
    assert len(poses) >= 4
    for pose in poses:
        there = replace(around, robot=np.array([pose.x, pose.y]), heading=pose.yaw)
        assert there.reaches(table)
        assert not replace(there, heading=pose.yaw - np.pi / 2).reaches(table)


def test_the_far_side_of_a_wall_is_out_of_reach(flat, thing):
    picture = thing("the picture", 3.1, 1, 1.2, 3.15, 1.6, 1.6)
    assert not replace(flat(), robot=np.array([2.6, 1.3])).reaches(picture)
    assert replace(flat(), robot=np.array([3.7, 1.3])).reaches(picture)


def test_unseen_floor_is_free_once_it_was_stood_on_or_the_costmap_says_so(thing):
    shelf = thing("the shelf", 2, 0, 0, 2.4, 1, 0.7)
    points = np.vstack([thing("the floor", 0, 0, 0, 0.5, 1, 0).mask, shelf.mask])

    def free(floor, x):
        return np.linalg.norm(floor.spots(np.array([[x, 0.5]])) - (x, 0.5), axis=1).min() < 0.05

    floor = Floor.of_scene(points, np.empty((0, 3)), 0.25, 1.3)
    assert not free(floor, 1.5)
    assert free(Floor.of_scene(points, np.array([[1.5, 0.5, 0]]), 0.25, 1.3), 1.5)
    costs = np.zeros((10, 30), np.int8)
    costs[:, :5] = 99
    floor = floor.with_costmap(costs, 0.1, np.eye(3))
    assert [free(floor, x) for x in (0.25, 1.5, 2.2)] == [False, True, False]


def test_a_target_has_moved_when_its_points_are_gone_even_if_it_was_taught(thing):
    cup, room = thing("the cup", 1, 1, 1, 1.2, 1.2, 1.2), thing("", 0, 0, 0, 2, 2, 0).mask
    assert not has_moved(cup, np.vstack([room, cup.mask + 0.01]))
    assert has_moved(cup, np.vstack([room, cup.mask + 0.3]))
    assert has_moved(replace(cup, taught=True), room)
    assert not has_moved(replace(cup, close=True), room)


def test_a_low_object_that_touches_a_wall_is_not_reached_from_behind_that_wall(flat, thing):
    box = (2.4, 1.0, 0, 3.1, 1.6, 0.9)
    poses = flat(box).approaches(thing("the stove", *box))
    assert poses[0].in_reach
    assert all(pose.x < 3 for pose in poses)
