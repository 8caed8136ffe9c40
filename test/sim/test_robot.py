import numpy as np
import pytest

from ors3d_ros.sim.home.generator import generate_home
from ors3d_ros.sim.home.requests import write_script
from ors3d_ros.sim.home.robot import Flaws, Robot
from ors3d_ros.sim.home.scan import ScanWorld
from ors3d_ros.sim.home.skills import Skill
from ors3d_ros.sim.home.tour import starting_pose, tour


def robot_in(world):
    rng = np.random.default_rng(0)
    return Robot(world, starting_pose(world, rng), rng, Flaws(0, 0, 0))


def finished(robot):
    while not (outcome := robot.advance(robot.next_change)):
        pass
    return outcome


def beside(robot, points):
    places, room = robot.world.terrain.places, robot.world.room_at(points)
    places = places[room.holds(places)]
    robot.drive([*places[np.linalg.norm(places - points.mean(axis=0)[:2], axis=1).argmin()], 0])
    assert finished(robot).succeeded


def item(robot, label):
    return next(item for item in robot.world.items if item.label == label)


def do(robot, verb, stage, mask, **fields):
    robot.perform(Skill(verb, stage, mask, **fields))
    return finished(robot)


@pytest.fixture
def robot(home):
    return robot_in(home.copy())


def test_every_room_can_be_driven_to_without_a_collision(robot):
    places = robot.world.terrain.places
    for room in robot.world.rooms:
        robot.drive([*places[room.holds(places)][0], 0])
        assert finished(robot).succeeded
        assert robot.world.room_at(robot.pose[None]) is room
    assert robot.world.collisions == 0
    assert 0 < np.linalg.norm(robot.odom[:2, 3] - robot_in(robot.world).odom[:2, 3]) < 1


def test_a_seed_gives_one_home_and_one_request(home):
    again = generate_home(4, rooms=2).whole.objects
    assert [thing.label for thing in again] == [thing.label for thing in home.items]
    first, second = (write_script(home.copy(), np.random.default_rng(3)) for _ in range(2))
    assert (first.request, first.chores) == (second.request, second.chores)


def test_a_blocked_doorway_makes_the_drive_fail_as_nav2_would(robot):
    kitchen, bedroom, _ = robot.world.rooms
    beside(robot, item(robot, "teapot").points)
    robot.world.block(kitchen.doorway)
    robot.drive([*bedroom.doorway, 0])
    assert finished(robot).error_code == 208


def test_a_skill_acts_on_whatever_is_at_its_mask_and_only_within_reach(robot):
    teapot, bowl = item(robot, "teapot"), item(robot, "bowl")
    beside(robot, item(robot, "dresser").points)
    assert do(robot, "carry", "pick", teapot.points).message == "it is out of reach"
    beside(robot, teapot.points)
    assert not do(robot, "carry", "pick", teapot.points + np.array([0, 0, 0.5])).succeeded
    assert do(robot, "carry", "pick", teapot.points).succeeded
    assert (robot.world.held, bowl.holder) == (teapot, "")
    assert do(robot, "clean", "do", bowl.points).message == "the hand is full"


def test_to_put_one_thing_into_another_is_a_collision(robot):
    teapot, bowl = item(robot, "teapot"), item(robot, "bowl")
    beside(robot, teapot.points)
    do(robot, "carry", "pick", teapot.points)
    beside(robot, bowl.points)
    do(robot, "carry", "place", bowl.points, place=(*bowl.foot, 0))
    assert robot.world.collisions == 1


def test_the_camera_sees_a_thing_until_it_is_picked(robot):
    teapot = item(robot, "teapot")
    beside(robot, teapot.points)
    robot.aim(teapot.points.mean(axis=0))

    def readings():
        points = robot.photograph().points()
        return ((points > teapot.box[:3] + 0.02) & (points < teapot.box[3:])).all(axis=1).sum()

    before = readings()
    do(robot, "carry", "pick", teapot.points)
    assert (before > 500, readings() < 20) == (True, True)


def test_a_scan_is_a_world_in_which_a_mask_can_be_picked(kitchen_folder):
    from ors3d_ros.scene.sources import load_scene

    scan = load_scene(kitchen_folder)
    robot = robot_in(ScanWorld(scan))
    bowl = scan.points[np.linalg.norm(scan.points - (-1.83, -0.4, 0.83), axis=1) < 0.1]
    beside(robot, bowl)
    robot.aim(bowl.mean(axis=0))
    before = robot.photograph().depth
    assert do(robot, "carry", "pick", bowl).succeeded
    assert (robot.photograph().depth > before + 0.03).sum() > 500


def test_the_map_does_not_jump_during_a_tour(robot):
    before = robot.odom
    odoms = [robot.odom for _ in tour(robot)]
    assert len(odoms) > 10
    assert np.allclose([*odoms, robot.odom], before)
