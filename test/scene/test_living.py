"""The scene while room, robot and map change. A still camera gives four looks a second."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from cameras import ROOM, motion

from ors3d_ros.evaluation import box_rooms
from ors3d_ros.evaluation.box_rooms import drive, header, transform_message, with_noise
from ors3d_ros.scene.camera.rig import Rig, RigConfig
from ors3d_ros.scene.camera.stream import SIDES
from ors3d_ros.scene.camera.transforms import TransformTree
from ors3d_ros.scene.fusion.integration import FusionConfig, FusionResult
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.names import Name
from ors3d_ros.sim.camera import look_at

SIZE = (160, 120)
VIEW = look_at(np.array([1.5, 2.0, 1.3]), np.array([3.5, 2.0, 0.4]))
CRATE = (3.0, 1.8, 0, 3.4, 2.2, 0.5)
LAP = tuple(drive(15, 2))


class Robot:
    """Sends what it sees as messages, with TF from map through odom."""

    def __init__(self, odom="odom", **settings):
        self.tf, self.now, self._odom = TransformTree(), 100.0, odom
        self.rig, self.mapper = Rig(RigConfig(), self.tf), Mapper(FusionConfig(**settings))
        self._rng = np.random.default_rng(0)

    def look(self, room, poses, jump=None, drift=None, period=0.25):
        """`jump` is odom's pose in the map, and `drift` the error of odometry itself."""
        jump, drift = (motion() if given is None else given for given in (jump, drift))
        for pose in poses:
            self.now += period
            frame, head = with_noise(room.frame(pose, SIZE), self._rng), header(self.now, "optical")
            self.tf.add([transform_message(header(self.now, "map"), self._odom, jump)])
            self.tf.add([transform_message(header(self.now, self._odom), "optical", drift @ pose)])
            images = (frame.color, "rgb8"), (frame.depth, "32FC1")
            for side, image in zip(SIDES, images, strict=True):
                self.rig.streams[0].add_info(
                    side, box_rooms.info_message(head, frame.intrinsics, SIZE)
                )
                self.rig.streams[0].add_image(side, box_rooms.image_message(head, *image))
            for shot in self.rig.shots():
                self.mapper.take(shot, self.rig.tally)

    @property
    def points(self):
        return self.mapper.cloud()[0]

    def keyframes_showing(self, box):
        return [
            keyframe
            for keyframe in self.mapper.keyframes
            if count_in(keyframe.frame().points(), box) > 20
        ]


def count_in(points, box):
    """Of the points on or in a box, but for those at the floor."""
    low, high = np.reshape(box, (2, 3))
    return ((points > low - 0.03) & (points < high + 0.03) & (points[:, 2:] > 0.05)).all(1).sum()


def share_astray(points, moved=None):
    """Of points over 5 cm from every true surface."""
    points = points[::5] if moved is None else (points[::5] - moved[:3, 3]) @ moved[:3, :3]
    beyond = np.maximum(ROOM.boxes[:, :3] - points[:, None], points[:, None] - ROOM.boxes[:, 3:])
    return (abs(beyond.max(axis=2)).min(axis=1) > 0.05).mean()


@pytest.mark.oldest
def test_what_is_taken_away_leaves_within_three_seconds_with_its_keyframes():
    robot = Robot()
    robot.look(ROOM.plus(CRATE), [VIEW] * 30)
    assert count_in(robot.points, CRATE) > 500
    assert robot.keyframes_showing(CRATE)
    robot.look(ROOM, [VIEW] * 8)  # the third second is for the cloud's publishing
    assert count_in(robot.points, CRATE) == 0
    assert not robot.keyframes_showing(CRATE)
    assert len(robot.mapper.keyframes) == 1


def test_keyframes_that_do_not_show_the_change_stay():
    robot = Robot()
    robot.look(ROOM.plus(CRATE), [*LAP[::3], VIEW])
    others = {*robot.mapper.keyframes} - {
        *robot.keyframes_showing(np.add(CRATE, [-0.1] * 3 + [0.1] * 3))
    }
    robot.look(ROOM, [VIEW] * 10)
    assert len(others) > 4
    assert others < {*robot.mapper.keyframes}
    assert count_in(robot.points, CRATE) < 10


def test_what_is_only_hidden_stays_and_what_is_put_down_comes():
    robot, screen = Robot(), (2.6, 1.75, 0, 2.65, 2.25, 0.95)
    robot.look(ROOM.plus(CRATE), [VIEW] * 4)
    before = count_in(robot.points, CRATE)
    robot.look(ROOM.plus(CRATE, screen), [VIEW] * 12)
    assert count_in(robot.points, CRATE) > 0.97 * before
    assert count_in(robot.points, screen) > 500
    assert robot.keyframes_showing(screen)


@pytest.mark.parametrize("there_from_the_start", [False, True])
def test_a_person_walking_by_leaves_nothing(there_from_the_start):
    robot, path = Robot(), (2.8, 1.0, 0, 3.1, 3.0, 1.8)
    robot.look(ROOM, [VIEW] * (0 if there_from_the_start else 3))
    for y in np.arange(1.7 if there_from_the_start else 0.9, 3.1, 0.2):
        robot.look(ROOM.plus((2.8, y, 0, 3.1, y + 0.45, 1.8)), [VIEW])
        assert there_from_the_start or count_in(robot.points, path) == 0
    robot.look(ROOM, [VIEW] * 8)
    assert count_in(robot.points, path) == 0
    assert not robot.keyframes_showing(path)
    assert not robot.rig.tally.faults


URDF = """<?xml version="1.0"?><robot name="r"><link name="base_link"/><link name="hand">
<collision><origin xyz="0.1 0 0"/><geometry>{}</geometry></collision></link></robot>"""


CAMERA_URDF = """<robot name="r"><link name="base_link"/><link name="lens"/><link name="mount">
<visual><geometry><box size="0.1 0.02 0.02"/></geometry></visual></link></robot>"""
# In millimetres, and half of its size comes from its node. RViz does not turn a Y_UP mesh.
DAE = """<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.001"/><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="9">-50 -100 -50 50 100 50 0 0 9</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><polylist count="1">
<input semantic="VERTEX" source="#v" offset="0"/><vcount>3</vcount><p>0 1 2</p></polylist>
</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
<node><scale>2 2 2</scale><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"""


@pytest.mark.parametrize("shape", ["none", "box", "mesh", "collada"])
def test_the_robots_own_arm_is_left_out(shape, tmp_path):
    arm, hand = (1.6, 1.96, 0.86, 2.2, 2.04, 0.94), (2.2, 1.8, 0.8, 2.4, 2.2, 1.0)
    robot, body = Robot(), [arm] if shape == "none" else [arm, hand]
    chain = {"map": None, "base_link": (1.5, 2, 0), "shoulder": (0.1, 0, 0.9), "hand": (0.6, 0, 0)}
    links = [(parent, child, *chain[child]) for parent, child in pairwise(chain)]
    robot.tf.add(
        [transform_message(header(0, a), b, motion(*at)) for a, b, *at in links], static=True
    )
    if shape == "box":
        robot.rig.describe_body(URDF.format('<box size="0.2 0.4 0.2"/>'))
    if shape == "mesh":
        (file := tmp_path / "hand.obj").write_text(
            "v -100 -200 -100\nv 100 200 100\nv 0 0 9\nf 1 2 3"
        )
        robot.rig.describe_body(
            URDF.format(f'<mesh filename="file://{file}" scale=".001 .001 .001"/>')
        )
    if shape == "collada":
        (file := tmp_path / "hand.DAE").write_text(DAE)
        robot.rig.describe_body(URDF.format(f'<mesh filename="file://{file}"/>'))
    if shape != "none":
        robot.rig.describe_body(CAMERA_URDF)
    unaware, room = Robot(), ROOM.plus((3.0, 2.6, 0, 3.3, 2.9, 0.5), *body)
    for each in (robot, unaware):
        each.look(room, [VIEW] * 2)
    assert all(count_in(unaware.points, part) > 30 for part in body)
    assert not any(count_in(robot.points, part) for part in body)
    assert count_in(robot.points, room.boxes[len(ROOM.boxes)]) > 200


@pytest.mark.parametrize("hand_frame", ["", "hand"])
def test_what_the_hand_holds_is_left_out(hand_frame):
    carton, robot, unaware = (2.3, 1.9, 0.8, 2.4, 2.1, 1.0), Robot(), Robot()
    robot.rig.config = robot.rig.config.model_copy(update={"hand_frame": hand_frame})
    robot.rig.hold(carton)
    links = [("map", "base_link", (1.5, 2, 0)), ("base_link", "hand", (0.7, 0, 0.9))]
    for each in (robot, unaware):
        posed = [transform_message(header(0, a), b, motion(*at)) for a, b, at in links]
        each.tf.add(posed, static=True)
        each.look(ROOM.plus(carton), [VIEW] * 2)
    assert (count_in(unaware.points, carton) > 30, count_in(robot.points, carton)) == (True, 0)


@pytest.mark.parametrize(
    ("urdf", "cause"),
    [("<robot", "no URDF"), (URDF.format('<mesh filename="package://arm/a.dae"/>'), "arm/a.dae")],
)
def test_a_description_that_cannot_be_read_is_a_fault(urdf, cause):
    (robot := Robot()).rig.describe_body(urdf)
    assert cause in str(robot.rig.tally.faults)


@pytest.fixture(scope="module")
def mapped():
    (robot := Robot()).look(ROOM, LAP)
    return robot.mapper.scene()


@pytest.fixture
def robot(mapped):
    robot = Robot()
    robot.mapper = Mapper(FusionConfig(), mapped)
    robot.look(ROOM, LAP[:1])
    return robot


@pytest.mark.parametrize(
    "error",
    [{"jump": motion(1.0, 0.6)}, {"drift": motion(0.5, 0.4)}, {"drift": motion(1.5, -1.2, yaw=35)}],
)
def test_a_mislocalised_robot_stops_fusion_and_erases_nothing(robot, error):
    before, keyframes = robot.points, robot.mapper.keyframes
    robot.look(ROOM, LAP[1:20], **error)
    assert np.array_equal(robot.points, before)
    assert robot.mapper.keyframes == keyframes
    assert FusionResult.DISAGREES.value in robot.rig.tally.faults
    robot.look(ROOM, LAP[20:24])
    assert not robot.mapper.fusion.lost
    assert robot.rig.tally.frames["fused"] >= 3


@pytest.mark.parametrize("odom", ["odom", "unknown"])
def test_the_scene_and_its_names_move_with_a_jump_of_the_map(mapped, odom):
    robot, jump = Robot(odom), motion(0.35, -0.3, yaw=4)
    name = Name("bin", (1, 1, 0, 1, 1, 1), np.float32([[1, 1, 0], [1, 1, 1]]), (0, 0, 0, 0))
    robot.mapper = Mapper(FusionConfig(), replace(mapped, names=(name,)))
    epoch, poses = robot.mapper.epoch, tuple(drive(0.3, 30))
    robot.look(ROOM, poses[:5], period=1 / 30)
    robot.look(ROOM, poses[5:], jump, period=1 / 30)
    robot.look(ROOM, LAP[1:12], jump)
    assert share_astray(robot.points, jump) < 0.005
    assert len(robot.points) == pytest.approx(len(mapped.points), rel=0.05)
    assert np.allclose(robot.mapper.keyframes[0].pose, jump @ mapped.keyframes[0].pose, atol=0.01)
    assert robot.mapper.names["bin"].stand == pytest.approx(
        (0.35, -0.3, 0, np.radians(4)), abs=0.01
    )
    assert robot.mapper.epoch != epoch
    assert robot.mapper.map_id == mapped.map_id
    assert np.allclose(robot.mapper.scene().map_motion, jump, atol=0.01)
    assert not robot.rig.tally.dropped


def test_a_correction_of_odometry_leaves_the_scene_where_it_is(robot):
    epoch, slip = robot.mapper.epoch, motion(0.3, 0.2)
    robot.look(ROOM, LAP[1:10], slip, np.linalg.inv(slip))
    assert robot.mapper.epoch == epoch
    assert share_astray(robot.points) < 0.005


def test_places_that_were_mapped_during_a_drift_are_put_right_after_the_closure():
    robot, whole = Robot(), np.array([0.3, 0.25])
    for step, pose in enumerate(LAP[:26]):
        robot.look(ROOM, [pose], drift=motion(*whole * step / 25))
    assert share_astray(robot.points) > 0.2
    robot.look(ROOM, [*LAP[:2], *LAP], motion(*-whole), motion(*whole))
    assert share_astray(robot.points) < 0.03
    assert not robot.mapper.fusion.lost


def test_a_full_map_says_so_and_still_follows_what_it_holds():
    robot = Robot(max_map_size=15)
    robot.look(ROOM.plus(CRATE), [VIEW, *LAP[::3]])
    assert count_in(robot.points, CRATE) > 500
    robot.look(ROOM, [VIEW] * 4)
    assert count_in(robot.points, CRATE) < 10
    assert robot.mapper.fusion.volume.megabytes <= 15
    assert "max_map_size" in robot.mapper.limits_reached()[0]


def test_a_map_that_outgrows_its_buffers_is_the_same_map(monkeypatch):
    (roomy := Robot()).look(ROOM, LAP[::3])
    monkeypatch.setattr("ors3d_ros.scene.fusion.volume._FIRST_BLOCKS", 100)
    (cramped := Robot()).look(ROOM, LAP[::3])
    for ours, theirs in zip(cramped.mapper.cloud(), roomy.mapper.cloud(), strict=True):
        np.testing.assert_array_equal(ours, theirs)


def test_more_laps_of_one_room_add_next_to_nothing(robot):
    sizes, poses = [], tuple(drive(90, 0.5))
    for part in (poses[:25], poses[25:]):
        robot.look(ROOM, part)
        sizes.append((robot.mapper.fusion.volume.megabytes, len(robot.mapper.keyframes)))
    assert sizes[1] == pytest.approx(sizes[0], rel=0.15)
    assert robot.mapper.fusion.changes == 0


def test_a_map_whose_origin_is_far_away_is_refused():
    (robot := Robot()).look(ROOM, [VIEW], motion(5e5, 4e6))
    assert "10 km" in str(robot.rig.tally.faults)
