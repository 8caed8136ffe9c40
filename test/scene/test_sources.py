import json
import shutil

import numpy as np
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.floor import floor_height
from ors3d_ros.scene.recordings import Recording
from ors3d_ros.scene.sources import load_scene, write_cloud

pytestmark = pytest.mark.numpy1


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
