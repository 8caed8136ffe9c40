import json
import shutil

import numpy as np
import open3d as o3d
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.sources.frame_folders import Recording
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.scene.sources.saving import write_cloud
from ors3d_ros.scene.space.floor_height import floor_height

pytestmark = pytest.mark.oldest


@pytest.fixture
def recording(kitchen_folder, tmp_path):
    """The kitchen's first two frames, to spoil."""
    later = shutil.ignore_patterns("[2-9].*", "[1-9][0-9].*")
    return shutil.copytree(kitchen_folder, tmp_path / "two frames", ignore=later)


def test_the_fused_kitchen_has_its_floor_objects_and_colours(kitchen, kitchen_folder):
    assert floor_height(kitchen.points) == pytest.approx(0, abs=0.01)
    assert kitchen.colors.std(axis=0).min() > 20
    for thing in map(json.loads, (kitchen_folder / "objects.jsonl").read_text().splitlines()):
        low, high = np.reshape(thing["box"], (2, 3))
        inside = ((kitchen.points > low - 0.02) & (kitchen.points < high + 0.02)).all(axis=1)
        assert inside.any(), thing["label"]


def test_a_written_cloud_reads_back_the_same(kitchen, tmp_path):
    write_cloud(kitchen, file := tmp_path / "kitchen.ply")
    cloud = load_scene(file)
    assert np.array_equal(cloud.points, kitchen.points)
    assert np.array_equal(cloud.colors, kitchen.colors)


@pytest.mark.parametrize("suffix", [".ply", ".pcd"])
@pytest.mark.parametrize("as_text", [False, True])
def test_a_cloud_is_read_whole_or_not_at_all(kitchen, tmp_path, suffix, as_text):
    cloud = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(kitchen.points[::20]))
    cloud.colors = o3d.utility.Vector3dVector(kitchen.colors[::20] / 255)
    o3d.io.write_point_cloud(str(file := tmp_path / f"room{suffix}"), cloud, write_ascii=as_text)
    whole, scene = file.read_bytes(), load_scene(file)
    assert np.allclose(scene.points, kitchen.points[::20], atol=1e-4)
    assert np.array_equal(scene.colors, kitchen.colors[::20])
    for end in (len(whole) // 2, whole.rindex(b"\n", 0, len(whole) // 2) + 1):
        file.write_bytes(whole[:end])
        with pytest.raises(Refusal, match="cut off"):
            load_scene(file)


def test_matrices_saved_on_windows_give_the_same_scene(recording):
    clean = load_scene(recording)
    for file in recording.glob("*/*.txt"):
        file.write_text(file.read_text(), "utf-8-sig", newline="\r\n")
    assert np.array_equal(load_scene(recording).points, clean.points)


def test_a_frame_whose_pose_was_lost_is_left_out(recording):
    np.savetxt(recording / "pose" / "0.txt", np.full((4, 4), -np.inf))
    assert len(list(Recording(recording))) == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pose/1.txt", None),
        ("pose/1.txt", "1 2 3"),
        ("depth/0.png", "not a picture"),
        ("intrinsic/intrinsic_depth.txt", "0 0 0\n0 0 0\n0 0 0"),
    ],
)
def test_a_bad_file_is_refused_by_name(recording, name, content):
    (recording / name).unlink()
    if content:
        (recording / name).write_text(content)
    with pytest.raises(Refusal, match=name):
        load_scene(recording)
