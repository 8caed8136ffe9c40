import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import open3d as o3d
import pytest
from cameras import POSES, ROOM, SIZE, assert_same_room, camera, disk_of, motion, write_bag
from click.testing import CliRunner

from ors3d_ros.cli.scenes import fuse as fuse_command
from ors3d_ros.errors import Refusal
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.camera.rig import Shot
from ors3d_ros.scene.camera.stream import Tally
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.scene.sources.saved import read_scene
from ors3d_ros.scene.sources.saving import save_scene, with_names_of

pytestmark = pytest.mark.oldest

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
    encodings = {scene.keyframes[0].id: b"features"}
    return replace(scene, names=(NAME,), encodings=encodings, map_motion=motion(0.2, yaw=3))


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
        members = {name: archive.read(name) for name in archive.namelist()}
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
    assert [(frame.id, frame.depth) for frame in loaded.keyframes] == [
        (frame.id, frame.depth) for frame in scene.keyframes
    ]
    assert (loaded.encodings, loaded.map_id) == (scene.encodings, scene.map_id)
    assert np.array_equal(loaded.map_motion, scene.map_motion)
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
            content[:place]
            + bytes(byte ^ 255 for byte in content[place:][:64])
            + content[place + 64 :]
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
        ("scene.json", lambda _: '{"ors3d_scene": 3}', "format 3.*newer"),
        ("scene.json", lambda data: json.dumps(json.loads(data) | {"camera": [1]}), "camera"),
        ("points.npy", pickled, "damaged"),
        ("keyframes/0.png", lambda data: data[:99], "keyframe image is cut short"),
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
    with disk_of(len(content) // 2), pytest.raises(Refusal, match="cannot write"):
        save_scene(scene, file)
    assert file.read_bytes() == content
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("suffix", [".ply", ".pcd"])
def test_a_cloud_that_cannot_be_written_whole_leaves_the_old_one(scene, tmp_path, suffix):
    save_scene(scene, file := tmp_path / f"room{suffix}")
    content = file.read_bytes()
    with disk_of(len(content) - 10), pytest.raises(Refusal, match="cannot write"):
        save_scene(scene, file)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (content, [file])
    cloud = o3d.io.read_point_cloud(str(file))
    assert np.array_equal(cloud.points, scene.points)
    assert np.array_equal(np.rint(np.asarray(cloud.colors) * 255), scene.colors)


def zipped(name, text):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("report.docx", zipped("word/document.xml", "<w/>")),
        ("model.scene", zipped("scene.json", '{"objects": []}')),
        ("newer.scene", zipped("scene.json", '{"ors3d_scene": 99}')),
        ("robot.yaml", b"a: 1"),
        ("notes.ply", b"plywood: 3 sheets"),
        ("mesh.ply", b"ply\nformat ascii 1.0\nelement vertex 3\nelement face 1\nend_header\n"),
        ("photo.pcd", b"PCD_IPI"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_never_replaced(scene, tmp_path, name, data):
    (file := tmp_path / name).write_bytes(data)
    with pytest.raises(Refusal, match="left alone"):
        save_scene(scene, file)
    assert file.read_bytes() == data


def test_fusing_over_a_scene_keeps_its_names_or_else_leaves_it(scene, file, tmp_path):
    source = write_bag(tmp_path / "again", camera())
    assert (
        CliRunner().invoke(fuse_command, [str(source), "-o", str(file), "--no-encode"]).exit_code
        == 0
    )
    again = read_scene(file)
    assert len(again.points) > len(scene.points)
    assert ([name.name for name in again.names], again.map_id) == ([NAME.name], scene.map_id)
    with pytest.raises(Refusal, match=r"taught names.*another place"):
        with_names_of(file, replace(scene, points=scene.points + np.float32([0.6, 0.5, 0])))


def test_a_source_without_an_id_is_the_same_map_each_time(tmp_path):
    bag = write_bag(tmp_path / "bag", camera(poses=POSES[:2]))
    ids = [Mapper(CONFIG, load_scene(source)).map_id for source in (FORMAT_1, bag) * 2]
    assert ids[:2] == ids[2:]
    assert ids[0] != ids[1]
    assert np.array_equal(load_scene(FORMAT_1).map_motion, np.eye(4))
