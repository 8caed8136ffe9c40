import json
import re
from dataclasses import astuple, replace

import numpy as np
import open3d as o3d
import pytest
from cameras import FORMS, POSES, assert_same_room, camera, changed, motion, raw, truth, write_bag
from click.testing import CliRunner
from scipy.spatial.transform import Rotation

from ors3d_ros.cli.scenes import fuse
from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.box_rooms import header, message, transform_message
from ors3d_ros.scene.camera.rig import RigConfig
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.bags import Bag
from ors3d_ros.scene.sources.loading import load_scene, read_frames, read_source

STORAGES = ("MCAP", "SQLITE3")


def fused(source, folder, *flags):
    arguments = [source, "-o", folder / "out.ply", "--json", *flags]
    result = CliRunner().invoke(fuse, list(map(str, arguments)), catch_exceptions=False)
    assert json.loads(result.stdout)["ok"]
    cloud = o3d.t.io.read_point_cloud(str(folder / "out.ply")).point
    return Scene(cloud.positions.numpy(), cloud.colors.numpy())


@pytest.mark.parametrize("form", FORMS)
def test_every_ordinary_stream_gives_the_same_room(form, tmp_path, caplog):
    sent = FORMS[form]()
    mcap, sqlite = (write_bag(tmp_path / storage, sent, storage) for storage in STORAGES)
    scene = fused(mcap, tmp_path)
    assert_same_room(scene.points, None if "mono8" in form else scene.colors, cover=0.975)
    for first, second in zip(read_frames(mcap), read_frames(sqlite), strict=True):
        assert all(map(np.array_equal, astuple(first), astuple(second)))
    assert not caplog.messages


@pytest.mark.oldest
@pytest.mark.parametrize("storage", STORAGES)
def test_a_bags_lone_file_will_do_and_can_be_played(storage, tmp_path):
    [file] = write_bag(tmp_path / "my bag", FORMS["jpeg"](), storage).glob("my*")
    assert_same_room(load_scene(file).points)
    assert np.allclose([frame.pose for frame in read_frames(file)], POSES, atol=1e-6)


def test_a_sideways_camera_gives_upright_keyframes(tmp_path):
    keyframe = load_scene(write_bag(tmp_path / "bag", FORMS["sideways"]())).keyframes[0]
    assert abs(keyframe.frame().color - truth().keyframes[0].frame().color.astype(int)).mean() < 2


def test_of_a_drivers_many_streams_colour_and_aligned_depth_are_taken(tmp_path):
    [(color, depth)] = Bag(
        write_bag(tmp_path / "bag", FORMS["every stream"]()), RigConfig()
    ).cameras
    assert (color.image, depth.info) == (
        "/camera/color/image_raw",
        "/camera/aligned_depth_to_color/camera_info",
    )


def test_a_parameter_file_saved_on_windows_names_the_frame_and_the_camera(tmp_path):
    def renamed(tf):
        tf.transforms[0].header.frame_id = "/world"
        return tf

    stray = camera(name="rear", poses=[motion(x=9) @ pose for pose in POSES[:1]])
    stray = changed(stray, "/tf", lambda _: None)
    bag = write_bag(tmp_path / "bag", changed(camera(), "/tf", renamed) + stray)
    settings = "perception:\n  ros__parameters:\n    map_frame: world\n    camera: orbbec\n"
    (tmp_path / "p.yaml").write_text(settings, "utf-8-sig", newline="\r\n")
    assert_same_room(fused(bag, tmp_path, "--params", tmp_path / "p.yaml").points)
    with pytest.raises(Refusal, match="has no /oak/rgb/image_raw; it has /camera/color"):
        Bag(bag, RigConfig(camera="oak"))


def as_body_frame(tf):
    body = np.eye(4)
    body[:3, :3] = [[0, -1, 0], [0, 0, -1], [1, 0, 0]]
    return message(
        "tf2_msgs/TFMessage", [transform_message(header(0, "camera_mount"), "camera_optical", body)]
    )


@pytest.mark.parametrize(
    ("spoilt", "cause"),
    [
        (
            lambda: camera(depth={"make": raw("32FC1", lambda depth: depth * 1000)}),
            "in millimetres",
        ),
        (
            lambda: changed(camera(), "_info", lambda info: replace(info, k=0 * info.k)),
            "uncalibrated",
        ),
        (
            lambda: changed(camera(), "_raw", lambda raw: replace(raw, data=raw.data[9:])),
            "too short",
        ),
        (lambda: changed(camera(), "_static", as_body_frame), "body frame"),
        (lambda: changed(camera(), "_static", lambda _: None), "no TF path from 'map'"),
        (lambda: changed(camera(), "depth/image_raw", lambda _: None), "no depth images"),
        (lambda: changed(camera(), "_info", lambda _: None), "no camera_info"),
        (lambda: camera({"delay": 0.3}), "max_stamp_offset"),
    ],
)
def test_what_cannot_be_right_is_named(spoilt, cause, tmp_path):
    with pytest.raises(Refusal, match=cause):
        load_scene(write_bag(tmp_path / "bag", spoilt()))


def test_a_fault_of_some_frames_is_one_warning(tmp_path, caplog):
    def cut(image):
        return replace(image, data=image.data[: None if image.header.stamp.sec % 2 else 99])

    assert load_scene(write_bag(tmp_path / "bag", changed(camera(), "_raw", cut))).keyframes
    [warning] = caplog.messages
    assert "Left out 2" in warning
    assert "too short" in warning


@pytest.mark.parametrize("storage", STORAGES)
def test_a_bag_that_was_cut_off_is_refused(storage, tmp_path):
    [file] = write_bag(tmp_path / "bag", camera(poses=POSES[:1]), storage).glob("bag*")
    file.write_bytes(file.read_bytes()[:50_000])
    with pytest.raises(Refusal, match="cut off or damaged"):
        load_scene(tmp_path / "bag")


@pytest.mark.parametrize("storage", STORAGES)
@pytest.mark.parametrize("reindexed", [False, True])
def test_a_split_bag_is_read_whole_without_usable_metadata(storage, reindexed, tmp_path):
    sent, bag = sorted(camera(), key=lambda entry: entry[0]), tmp_path / "bag"
    bag.mkdir()
    for number, part in ((9, sent[: len(sent) // 2]), (10, sent[len(sent) // 2 :])):
        [file] = write_bag(tmp_path / f"part{number}", part, storage).glob("part*")
        file.rename(bag / f"bag_{number}{file.suffix}")
    if reindexed:
        metadata = (file.parent / "metadata.yaml").read_text()
        (bag / "metadata.yaml").write_text(re.sub("(storage_identifier:).*", r'\1 ""', metadata))
    assert np.allclose([frame.pose for frame in read_frames(bag)], POSES, atol=1e-6)


def test_a_bag_whose_file_was_renamed_is_read(tmp_path):
    [file] = write_bag(bag := tmp_path / "bag", camera()).glob("bag*")
    file.rename(file.with_stem("kitchen"))
    assert np.allclose([frame.pose for frame in read_frames(bag)], POSES, atol=1e-6)


def test_a_bag_whose_map_is_not_level_is_refused(tmp_path):
    tilt = np.eye(4)
    tilt[:3, :3] = Rotation.from_euler("y", 30, degrees=True).as_matrix()
    link = message("tf2_msgs/TFMessage", [transform_message(header(0, "slam"), "map", tilt)])
    bag = write_bag(tmp_path / "bag", [*camera(), (0, "/tf_static", link)])
    with pytest.raises(Refusal, match=r"30 degrees off level: .* 'slam'"):
        read_source(bag, FusionConfig(), RigConfig(map_frame="slam"))


def test_a_view_kilometres_away_is_dropped_with_its_voxels(tmp_path, caplog):
    stray = camera(poses=POSES[:1], start=110)
    [tf] = [sent for _, topic, sent in stray if topic == "/tf"]
    tf.transforms[0].transform.translation.x += 3000
    scene = read_source(write_bag(tmp_path / "bag", camera() + stray), FusionConfig(), RigConfig())
    assert "stray points" in caplog.text
    assert_same_room(scene.points)
    assert abs(scene.viewpoints).max() < 10
    assert abs(scene.voxels.blocks).max() < 100


def test_a_bag_whose_tf_is_in_centimetres_is_refused(tmp_path):
    def in_centimetres(tf):
        at = tf.transforms[0].transform.translation
        at.x, at.y, at.z = 100 * at.x, 100 * at.y, 100 * at.z
        return tf

    with pytest.raises(Refusal, match=r"centimetres|must be in metres"):
        load_scene(write_bag(tmp_path / "bag", changed(camera(), "/tf", in_centimetres)))
