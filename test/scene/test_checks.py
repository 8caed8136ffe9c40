import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.scene.sources.saving import save_scene, write_cloud


@pytest.fixture
def reload(kitchen, tmp_path):
    def saved_as(points, colors=kitchen.colors):
        write_cloud(Scene(np.ascontiguousarray(points, np.float32), colors), tmp_path / "room.ply")
        return load_scene(tmp_path / "room.ply")

    return saved_as


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda points: points * 1000, "millimetres"),
        (lambda points: points * 100, "centimetres"),
        (lambda points: points[:, [1, 2, 0]], "Y up"),
        (lambda points: points[:, [2, 0, 1]], "X up"),
        (lambda points: points * (1, -1, -1), "upside down"),
        (lambda points: points * (1, 1, 0), "flat"),
        (lambda points: points * np.nan, "finite"),
        (lambda points: np.vstack([points[:-20_000], points[-20_000:] + 3000]), "crop it"),
        (lambda points: np.add(points, (5e5, 5e6, 0)), "steps of 0.50 m"),
    ],
)
def test_a_cloud_that_is_no_room_is_refused_with_the_cause(kitchen, reload, spoil, cause):
    with pytest.raises(Refusal, match=cause):
        reload(spoil(kitchen.points))


def test_a_colourless_or_empty_cloud_is_refused(kitchen, reload, tmp_path):
    with pytest.raises(Refusal, match="one colour"):
        reload(kitchen.points, np.zeros_like(kitchen.colors))
    (tmp_path / "empty.ply").touch()
    with pytest.raises(Refusal, match="is empty"):
        load_scene(tmp_path / "empty.ply")


def test_stray_nans_and_a_floor_off_zero_do_no_harm(kitchen, reload):
    points = kitchen.points - (0, 0, 1.4)
    points[::2] = np.nan
    assert np.allclose(reload(points).points, points[1::2])


@pytest.mark.parametrize("degrees", [25, 60, 117, 150])
def test_a_cloud_that_is_not_level_is_levelled(kitchen, reload, caplog, degrees):
    scene = reload(Rotation.from_euler("zx", [20, degrees], degrees=True).apply(kitchen.points))
    assert np.allclose(scene.points[:, 2], kitchen.points[:, 2], atol=0.03)
    assert f"by {degrees} degrees" in caplog.text


def write_ply(file, points, colors, kind, position="f4"):
    names = {"f4": "float", "f8": "double", "u2": "ushort"}
    columns = [(axis, position) for axis in "xyz"] + [
        (hue, kind) for hue in ("red", "green", "blue")
    ]
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(points)}"]
    header += [*(f"property {names[form]} {name}" for name, form in columns), "end_header\n"]
    rows = np.rec.fromarrays([*points.T, *colors.T], dtype=columns)
    file.write_bytes("\n".join(header).encode() + rows.tobytes())
    return file


@pytest.mark.parametrize(
    ("kind", "white"), [("f4", 1), ("f8", 1), ("f4", 255), ("u2", 65535), ("u2", 255), ("u2", 4095)]
)
def test_colours_of_any_type_and_range_are_read_right(kitchen, tmp_path, kind, white):
    points, colors = kitchen.points[::40], kitchen.colors[::40]
    file = write_ply(tmp_path / "room.ply", points, colors * (white / 255), kind)
    assert np.array_equal(load_scene(file).colors, colors)


def test_a_cloud_in_survey_coordinates_keeps_its_millimetres(kitchen, tmp_path, caplog):
    points = kitchen.points[::40].astype(float)
    far = points + np.array([5e5, 5e6, 0])
    scene = load_scene(write_ply(tmp_path / "room.ply", far, kitchen.colors[::40], "f4", "f8"))
    assert np.ptp(scene.points - points, axis=0).max() < 1e-3
    assert "Moved" in caplog.text


@pytest.mark.parametrize("name", ["room.ply", "room.pcd", "room.scene"])
def test_strays_are_dropped_with_a_word(kitchen, tmp_path, caplog, name):
    points = np.vstack([kitchen.points[::20], [[4000, 0, 1], [30, -30, 0], [0, 0, -45]]])
    colors = np.vstack([kitchen.colors[::20], kitchen.colors[:3]])
    scene = replace(kitchen, points=points.astype(np.float32), colors=colors)
    save_scene(replace(scene, keyframes=scene.keyframes[:3]), tmp_path / name)
    assert np.array_equal(load_scene(tmp_path / name).points, kitchen.points[::20])
    assert "Dropped 3 stray points" in caplog.text


def test_a_long_thin_corridor_is_no_stray(kitchen, reload, caplog):
    points = kitchen.points.copy()
    points[:500] = np.linspace((2, 0, 0), (40, 0, 0), 500)
    assert len(reload(points).points) == len(points)
    assert not caplog.messages


@pytest.mark.parametrize("room", ["bathroom", "bedroom", "classroom", "kitchen"])
def test_a_real_cloud_raises_no_alarm(data, room, caplog):
    load_scene(data / "clouds" / room / "cloud.ply")
    assert not caplog.messages


def test_long_comments_and_other_names_for_the_colours_do_no_harm(kitchen, tmp_path):
    file = write_ply(tmp_path / "room.ply", kitchen.points[::40], kitchen.colors[::40], "u2")
    content = file.read_bytes().replace(b"ushort ", b"ushort diffuse_")
    file.write_bytes(content.replace(b"element", b"comment " + b"x" * 5000 + b"\nelement"))
    assert np.array_equal(load_scene(file).colors, kitchen.colors[::40])
    file.write_bytes(re.sub(rb"diffuse_(\w)\w+", rb"\1", content))
    assert np.array_equal(load_scene(file).colors, kitchen.colors[::40])
    file.write_bytes(content.replace(b"element", b"x" * 5000 + b"\nelement"))
    with pytest.raises(Refusal, match="header is damaged"):
        load_scene(file)
