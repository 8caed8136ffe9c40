"""A camera and TF whose clocks differ, and messages that only come late."""

from functools import cache

import numpy as np
import pytest
from cameras import ROOM

from ors3d_ros.evaluation import box_rooms
from ors3d_ros.evaluation.box_rooms import header, transform_message, with_noise
from ors3d_ros.scene.camera.rig import Rig, RigConfig
from ors3d_ros.scene.camera.transforms import TransformTree
from ors3d_ros.scene.fusion.visibility import shift
from ors3d_ros.sim.camera import look_at

SIZE = (160, 120)
START = 5000.0


def turned(angle):
    eye = np.array([2.5, 2.0, 1.25])
    return look_at(eye, eye + np.array([np.cos(angle), np.sin(angle), -0.35]))


def stop_and_go(seconds):
    return turned(0.3 * seconds - 0.25 * np.sin(1.2 * seconds))


def steady(seconds):
    return turned(0.3 * seconds)


def still(_):
    return turned(0)


@cache
def view(path, seconds):
    return with_noise(ROOM.frame(path(seconds), SIZE), np.random.default_rng(0))


def follow(path, *, behind=lambda _: 0.0, image_delay=0.05, tf_delay=0.0, seconds=8):
    """Return the metres by which each frame that was posed is misplaced, and the rig."""
    rig = Rig(RigConfig(), tf := TransformTree())
    [stream], taken_at, errors = rig.streams, {}, []
    events = [(time + tf_delay, "tf", time) for time in np.arange(0, seconds + 4, 0.05)]
    events += [(time + image_delay, "image", time) for time in np.arange(0.01, seconds, 0.125)]
    for _, kind, time in sorted(events):
        if kind == "tf":
            # As AMCL does, the map's link is dated ahead.
            tf.add([transform_message(header(START + time + 1, "map"), "odom", np.eye(4))])
            tf.add([transform_message(header(START + time, "odom"), "optical", path(time))])
        else:
            frame, head = view(path, time), header(START + time - behind(time), "optical")
            taken_at[head.stamp.sec * 10**9 + head.stamp.nanosec] = time
            for side, *image in (("color", frame.color, "rgb8"), ("depth", frame.depth, "32FC1")):
                stream.add_info(side, box_rooms.info_message(head, frame.intrinsics, SIZE))
                stream.add_image(side, box_rooms.image_message(head, *image))
        errors += [shift(shot.frame.pose, path(taken_at[stream.taken])) for shot in rig.shots()]
    return errors, rig


@pytest.mark.parametrize(
    ("behind", "named"), [(3.0, "3 s behind"), (-2.0, "2 s ahead of"), (3600.0, "3600 s behind")]
)
def test_a_camera_with_another_clock_is_posed_rightly_and_the_offset_is_named(behind, named):
    errors, rig = follow(stop_and_go, behind=lambda _: behind)
    assert len(errors) > 20
    assert max(errors) < 0.04
    assert f"clock is about {named}" in str(rig.tally.faults)


@pytest.mark.parametrize("delay", [{"image_delay": 2.0}, {"tf_delay": 2.0}])
def test_messages_that_only_come_late_keep_their_stamps(delay):
    errors, rig = follow(stop_and_go, **delay)
    assert len(errors) > 20
    assert max(errors) < 0.005
    assert "corrected" not in str(rig.tally.faults)


def test_a_clock_that_is_set_while_the_robot_moves_misplaces_nothing():
    errors, _ = follow(stop_and_go, behind=lambda time: 3.0 if time < 6 else 0.0)
    assert len(errors) > 20
    assert max(errors) < 0.04


def test_frames_that_were_held_in_doubt_are_dropped_if_the_clock_is_then_set():
    errors, _ = follow(steady, behind=lambda time: 3.0 if time < 5 else 0.0)
    assert len(errors) > 8
    assert max(errors) < 0.005


def test_while_steady_motion_hides_the_cause_nothing_is_fused_and_the_lag_is_named():
    errors, rig = follow(steady, behind=lambda _: 3.0)
    assert not errors
    assert "stamps are about 3 s behind those of TF" in rig.streams[0].waiting_for


def test_a_robot_that_stands_still_needs_no_clock():
    errors, _ = follow(still, behind=lambda _: 3.0, seconds=6)
    assert len(errors) >= 6
    assert max(errors) < 0.001
