import io
import json
import os
import resource
import time
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from cameras import POSES, ROOM, SIZE, assert_same_room

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.camera.rig import Shot
from ors3d_ros.scene.camera.stream import Tally
from ors3d_ros.scene.fusion.autosave import Autosave
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.scene.sources.saved import read_scene
from ors3d_ros.scene.sources.saving import save_scene

pytestmark = pytest.mark.numpy1

CONFIG = FusionConfig()
FORMAT_1 = Path(__file__).parent / "data" / "format1.scene"  # written by c7a1948
NAME = Name('zoë\'s "bin" ../x', (0, 0, 0, 1, 1, 1), np.eye(3, dtype=np.float32), (1, 2, 0, 3))


def mapper_of(poses, start=None):
    mapper = Mapper(CONFIG, start)
    for pose in poses:
        mapper.take(Shot(ROOM.frame(pose, SIZE)), Tally())
    return mapper


@pytest.fixture(scope="module")
def scene():
    scene = mapper_of(POSES[:2]).scene()
    return replace(scene, names=(NAME,), encodings={scene.keyframes[0].id: b"features"})


@pytest.fixture(scope="module")
def content(scene, tmp_path_factory):
    save_scene(scene, file := tmp_path_factory.mktemp("saved") / "room.scene")
    return file.read_bytes()


@pytest.fixture
def file(content, tmp_path):
    (file := tmp_path / "Küche (1)").write_bytes(content)
    return file


def rewrite(file, name, change):
    with zipfile.ZipFile(file) as archive:
        members = {it: archive.read(it) for it in archive.namelist()}
    with zipfile.ZipFile(file, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, change(data) if member == name else data)


def test_a_running_map_holds_the_saved_cloud_exactly_until_a_frame_is_fused(scene, file):
    untouched = mapper_of([], read_scene(file))
    saved_again = untouched.scene()
    for points, colors in (untouched.cloud(), (saved_again.points, saved_again.colors)):
        assert np.array_equal(points, scene.points)
        assert np.array_equal(colors, scene.colors)
    assert len(mapper_of(POSES[2:3], read_scene(file)).cloud()[0]) > len(scene.points)


def test_everything_comes_back(scene, file):
    loaded = load_scene(file)
    assert np.array_equal(loaded.points, scene.points)
    assert np.array_equal(loaded.colors, scene.colors)
    assert np.array_equal(loaded.viewpoints, scene.viewpoints)
    assert [(it.id, it.depth) for it in loaded.keyframes] == [
        (it.id, it.depth) for it in scene.keyframes
    ]
    assert loaded.encodings == scene.encodings
    [name] = loaded.names
    assert (name.name, name.box, name.stand) == (NAME.name, NAME.box, NAME.stand)
    assert np.array_equal(name.mask, NAME.mask)


def test_a_scene_of_format_1_opens_whole_and_fusion_goes_on_from_it():
    scene = read_scene(FORMAT_1)
    [name] = scene.names
    assert (name.name, name.stand, len(name.mask)) == ("blue bin", (2.5, 2.0, 0.0, 1.5), 20)
    assert name.box == pytest.approx(box_around(name.mask))
    assert scene.encodings == {scene.keyframes[0].id: b"features"}
    assert np.allclose([keyframe.pose for keyframe in scene.keyframes], POSES[:2])
    assert np.allclose(scene.camera, POSES[1][:3, 3])
    assert np.allclose(Mapper(CONFIG, scene).cloud()[0], scene.points, atol=0.001)
    assert len(mapper_of(POSES[2:], scene).cloud()[0]) > 1.2 * len(scene.points) > 1000


def test_fusion_goes_on_from_a_saved_scene(file):
    assert_same_room(*mapper_of(POSES[2:], read_scene(file)).cloud())


def test_a_file_that_is_cut_off_or_damaged_anywhere_is_refused(file, content):
    for place in np.linspace(100, len(content) - 3000, 6, dtype=int):
        flipped = (
            content[:place] + bytes(it ^ 255 for it in content[place:][:64]) + content[place + 64 :]
        )
        for spoilt in (content[:place], flipped):
            file.write_bytes(spoilt)
            with pytest.raises(Refusal, match="cut off or damaged"):
                load_scene(file)


def pickled(_):
    np.save(stream := io.BytesIO(), np.array([{}], object))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("scene.json", lambda _: '{"ors3d_scene": 2}', "format 2.*newer"),
        ("scene.json", lambda it: json.dumps(json.loads(it) | {"camera": [1]}), "camera"),
        ("points.npy", pickled, "damaged"),
        ("keyframes/0.png", lambda it: it[:99], "keyframe image is cut short"),
    ],
)
def test_a_newer_or_altered_file_is_refused_with_the_cause(file, member, change, cause):
    rewrite(file, member, change)
    with pytest.raises(Refusal, match=cause):
        load_scene(file)


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"hello", "no saved scene")])
def test_another_kind_of_file_is_refused(file, data, cause):
    file.write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        load_scene(file)


def test_a_save_that_fails_halfway_leaves_the_old_file_and_nothing_else(scene, file, content):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(content) // 2, limits[1]))
    try:
        with pytest.raises(Refusal, match="cannot write"):
            save_scene(scene, file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert file.read_bytes() == content
    assert list(file.parent.iterdir()) == [file]


def test_an_autosave_is_for_its_own_launch_alone(scene, tmp_path):
    mapper, file = Mapper(CONFIG, scene), tmp_path / "autosave.scene"
    Autosave(file, "monday", 10).close(mapper)
    assert Autosave(file, "tuesday", 10).resume(CONFIG) is None
    assert Autosave(file, "", 10).resume(CONFIG) is None
    resumed = Autosave(file, "monday", 10).resume(CONFIG)
    assert (resumed.epoch, [*resumed.names]) == (mapper.epoch, [NAME.name])


def test_with_no_launch_it_is_used_only_by_the_same_command_soon_after_a_crash(
    scene, tmp_path, monkeypatch
):
    file = tmp_path / "autosave.scene"
    crashed, mapper, deadline = Autosave(file, "", 10), Mapper(CONFIG, scene), time.time() + 60
    while not file.exists() and time.time() < deadline:
        crashed.keep_up(mapper)
        time.sleep(0.05)
    assert Autosave(file, "", 10).resume(CONFIG).keyframes
    with monkeypatch.context() as patch:
        patch.setattr("sys.argv", ["perception", "--ros-args", "-p", "scene:=another"])
        assert Autosave(file, "", 10).resume(CONFIG) is None
    os.utime(file, (time.time() - 600,) * 2)
    autosave = Autosave(file, "", 10)
    assert autosave.resume(CONFIG) is None
    autosave.close(Mapper(CONFIG, scene))
    assert not file.exists()
