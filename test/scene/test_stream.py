import array

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from geometry_msgs.msg import TransformStamped
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from ors3d_ros.scene.camera.stream import CameraStream, Tally
from ors3d_ros.scene.camera.transforms import LostPose, NoTransform, TransformTree

pytestmark = pytest.mark.oldest

RGB = np.tile(np.uint8([200, 100, 50]), (6, 8, 1))
MILLIMETRES = np.full((6, 8), 1500, "<u2")


def header(seconds, frame):
    return Header(stamp=Time(sec=int(seconds), nanosec=round(seconds % 1 * 1e9)), frame_id=frame)


def link(seconds, x, parent="map", child="camera_optical", yaw=0.0, tilt=-2.0):
    message = TransformStamped(header=header(seconds, parent), child_frame_id=child)
    message.transform.translation.x = float(x)
    turn = message.transform.rotation
    turn.x, turn.y, turn.z, turn.w = Rotation.from_euler("xz", [tilt, yaw]).as_quat().tolist()
    return message


def image(seconds, pixels, encoding, padding=0):
    rows = np.pad(np.frombuffer(pixels.tobytes(), np.uint8).reshape(6, -1), ((0, 0), (0, padding)))
    return Image(
        header=header(seconds, "camera_optical"),
        height=6,
        width=8,
        encoding=encoding,
        is_bigendian=int(pixels.dtype.byteorder == ">"),
        step=rows.shape[1],
        data=array.array("B", rows.tobytes()),
    )


@pytest.fixture
def tf():
    tree = TransformTree()
    tree.add([link(10, 0), link(11, 2)])
    return tree


@pytest.fixture
def tally():
    return Tally()


@pytest.fixture
def stream(tf, tally):
    stream = CameraStream(tf, "map", 0.02, tally)
    for side in ("color", "depth"):
        stream.add_info(side, CameraInfo(k=[8.0, 0.0, 3.5, 0.0, 8.0, 2.5, 0.0, 0.0, 1.0]))
    return stream


def send(stream, seconds, color=None, depth=None):
    stream.add_image("color", color or image(seconds + 0.004, RGB, "rgb8"))
    stream.add_image("depth", depth or image(seconds, MILLIMETRES, "16UC1"))
    return [frame for _, frame in stream.frames()]


def test_the_pose_is_the_one_at_the_images_stamp(stream):
    [frame] = send(stream, 10.75)
    assert frame.pose[0, 3] == pytest.approx(1.5)


def test_an_image_waits_for_late_tf_and_never_takes_the_latest_pose(stream, tf):
    assert send(stream, 11.5) == []
    tf.add([link(12, 4)])
    [(_, frame)] = stream.frames()
    assert frame.pose[0, 3] == pytest.approx(3)


def test_images_too_far_apart_in_time_are_no_pair(stream):
    assert send(stream, 10.1, depth=image(10.2, MILLIMETRES, "16UC1")) == []


@pytest.mark.parametrize(
    ("color", "depth"),
    [
        ((RGB[..., ::-1], "bgr8", 5), (MILLIMETRES, "mono16", 3)),
        ((np.dstack([RGB, RGB[..., :1]]), "rgba8"), (MILLIMETRES.astype(">u2"), "16UC1")),
        (
            (np.dstack([RGB[..., ::-1], RGB[..., :1]]), "bgra8"),
            (np.full((6, 8), 1.5, "<f4"), "32FC1"),
        ),
    ],
)
def test_each_encoding_gives_the_same_frame(stream, color, depth):
    [frame] = send(stream, 10.5, image(10.5, *color), image(10.5, *depth))
    assert (frame.color == RGB).all()
    assert np.allclose(frame.depth, 1.5)


def test_nan_and_infinity_are_no_reading(stream):
    metres = np.full((6, 8), 1.5, "<f4")
    metres[0, :3] = np.nan, np.inf, -np.inf
    [frame] = send(stream, 10.5, depth=image(10.5, metres, "32FC1"))
    assert frame.depth[0, :4].tolist() == [0, 0, 0, 1.5]


def test_a_frame_that_cannot_be_right_is_dropped_with_its_reason(stream, tally):
    short = image(10.2, MILLIMETRES, "16UC1")
    short.data = short.data[:-1]
    assert send(stream, 10.2, depth=short) == []
    assert send(stream, 10.4, color=image(10.4, RGB, "yuv422")) == []
    stream.add_info("depth", CameraInfo())
    assert send(stream, 10.6) == []
    for word, reason in zip(("too short", "yuv422", "uncalibrated"), tally.dropped, strict=True):
        assert word in reason


def test_a_lookup_goes_up_and_down_the_tree():
    tf = TransformTree()
    tf.add(
        [link(0, 1, "map", "base", yaw=np.pi / 2, tilt=0), link(0, 5, "map", "dock", tilt=0)],
        static=True,
    )
    tf.add([link(1, 0, "base", "arm"), link(3, 2, "base", "arm")])
    assert np.allclose(tf.lookup("dock", "arm", 2 * 10**9)[:3, 3], (-4, 1, 0))
    with pytest.raises(NoTransform, match="no TF path"):
        tf.lookup("map", "elsewhere")


def test_no_pose_is_made_up_across_a_gap_in_which_the_robot_moved():
    tf = TransformTree()
    tf.add([link(10 + step / 10, step / 50) for step in (0, 1, 2, 3, 30, 31, 32)])
    assert tf.lookup("map", "camera_optical", round(10.25e9))[0, 3] == pytest.approx(0.05)
    with pytest.raises(LostPose):
        tf.lookup("map", "camera_optical", round(11.5e9))


def test_a_still_30_hz_camera_is_looked_at_four_times_a_second(stream, tf, tally):
    tf.add([link(0, 0)], static=True)
    frames = [frame for step in range(90) for frame in send(stream, 10 + step / 30)]
    assert (len(frames), tally.frames["skipped"], tally.frames["received"]) == (12, 78, 90)


def test_pairs_that_wait_for_tf_in_vain_do_not_pile_up(stream, tally):
    for step in range(100):
        assert send(stream, 12 + step) == []
    [(reason, count)] = tally.dropped.items()
    assert "does not reach" in reason
    assert count >= 75


def test_an_image_of_a_new_size_waits_for_its_info_though_the_old_one_came_late(tf, tally):
    stream = CameraStream(tf, "map", 0.02, tally)
    old = CameraInfo(header=header(10, "camera_optical"), width=16, height=12)
    for side, pixels, encoding in (("color", RGB, "rgb8"), ("depth", MILLIMETRES, "16UC1")):
        large = image(10, pixels, encoding)
        large.width, large.height = 16, 12
        stream.add_image(side, large)
        stream.add_info(side, old)
    stream.give_up()
    stream.add_image("color", image(10.5, RGB, "rgb8"))
    stream.add_image("depth", image(10.5, MILLIMETRES, "16UC1"))
    assert not list(stream.frames())
    assert "no camera_info" in stream.waiting_for
