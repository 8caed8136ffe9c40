"""No launch, load or clear loses a map or a name."""

import logging
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from cameras import ROOM, disk_of, motion

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.box_rooms import drive
from ors3d_ros.scene.camera.rig import RigConfig, Shot
from ors3d_ros.scene.camera.stream import Tally
from ors3d_ros.scene.fusion.autosave import lock_folder
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.map_keeper import MapKeeper
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.saved import read_scene, write_scene

CONFIG = FusionConfig(voxel_size=0.06)
BIN = Name("bin", (0, 0, 0, 1, 1, 1), np.eye(3, dtype=np.float32))


@cache
def lap(elsewhere=False):
    """Another place is the same room in other coordinates, as a mislocalised robot sees it."""
    frames = (ROOM.frame(pose, (80, 60)) for pose in drive(15, 0.7))
    error = motion(1.6, -1.1, yaw=35) if elsewhere else motion()
    return [Shot(replace(frame, pose=error @ frame.pose)) for frame in frames]


@cache
def room(elsewhere):
    look(mapper := Mapper(CONFIG), lap(elsewhere))
    return mapper.scene()


def look(maps, shots):
    for shot in shots:
        maps.take(shot, Tally())


@pytest.fixture
def launch(tmp_path):
    """No earlier launch is closed unless the test says so, as after `kill -9`."""

    def start(source="", period=10):
        maps = MapKeeper(tmp_path / "state", period, CONFIG, RigConfig(), logging.root)
        maps.start(str(source))
        return maps

    return start


@pytest.fixture
def home(tmp_path):
    write_scene(room(False), file := tmp_path / "home.scene")
    return file


@pytest.fixture
def office(tmp_path):
    write_scene(room(True), file := tmp_path / "office.scene")
    return file


@pytest.fixture
def taught(launch, home):
    (maps := launch(home)).keep_name(BIN)
    return maps


def is_home(maps):
    mapper = maps.mapper
    return (mapper.map_id, [*mapper.names]) == (room(False).map_id, ["bin"]) and mapper.keyframes


def set_aside(tmp_path):
    return sorted(file.name for file in tmp_path.glob("state/earlier/*"))


def test_a_launch_goes_on_with_the_last_map_with_or_without_its_source(
    taught, launch, home, tmp_path
):
    for source in (home, "", home, tmp_path / "state" / "autosave.scene", ""):
        maps = launch(source)
        assert is_home(maps)
        maps.close()
    assert not set_aside(tmp_path)


def test_what_cameras_mapped_is_saved_at_the_end_and_confirmed_by_the_next_views(launch):
    look(first := launch(), lap())
    first.close()
    look(second := launch(), [*lap(), *lap(elsewhere=True)])
    assert second.mapper.map_id == first.mapper.map_id
    assert second.mapper.fusion.lost


def test_another_source_sets_the_map_aside_and_its_names_return_with_it(
    taught, launch, home, office, caplog
):
    assert not launch(office).mapper.names
    assert "1 name, is set aside as" in caplog.text
    assert is_home(launch(home))


def test_names_taught_after_a_save_are_there_when_that_file_is_launched(launch, tmp_path):
    look(maps := launch(), lap()[:2])
    maps.save(str(file := tmp_path / "saved.scene"))
    maps.keep_name(BIN)
    assert [*launch(file).mapper.names] == ["bin"]


def test_a_source_that_cannot_be_read_leaves_the_last_map(taught, launch, tmp_path):
    with pytest.raises(Refusal, match="does not exist"):
        launch(tmp_path / "none")
    assert is_home(launch())


def test_another_place_sets_the_old_map_aside_whole_and_says_so(taught, launch, home, tmp_path):
    look(maps := launch(home), lap(elsewhere=True))
    assert maps.mapper.map_id != room(False).map_id
    assert not maps.mapper.names
    assert len(maps.mapper.cloud()[0]) == pytest.approx(len(room(True).points), rel=0.02)
    [file] = tmp_path.glob("state/earlier/*")
    assert "another place" in maps.notice
    assert str(file) in maps.notice
    assert len(read_scene(file).points) == pytest.approx(len(room(False).points), abs=5)
    maps.close()
    started = maps.mapper.map_id
    maps = launch(home)
    assert maps.mapper.map_id == started
    maps.undo()
    look(maps, lap(elsewhere=True))
    assert is_home(maps)


@pytest.mark.parametrize("restart", [False, True])
def test_the_old_map_comes_back_if_the_robot_was_only_mislocalised(taught, launch, restart):
    look(maps := launch(), lap(elsewhere=True))
    assert not is_home(maps)
    if restart:
        maps.close()
        maps = launch()
    look(maps, lap())
    assert is_home(maps)
    assert "is back" in maps.notice


def test_a_few_seconds_of_a_blocked_view_set_nothing_aside(taught, launch):
    look(maps := launch(), lap(elsewhere=True)[:1] * 12)
    assert is_home(maps)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_cloud_from_slam_keeps_the_names_only_in_the_same_place(
    taught, launch, tmp_path, elsewhere
):
    scene = room(elsewhere)
    (maps := launch()).take_cloud(Scene(scene.points[::2], scene.colors[::2]))
    assert [*maps.mapper.names] == ([] if elsewhere else ["bin"])
    [file] = tmp_path.glob("state/earlier/*")
    assert read_scene(file).keyframes


def test_each_undo_goes_one_load_or_clear_back_even_after_a_restart(taught, launch, office):
    taught.load(str(office))
    taught.clear()
    taught.clear()
    maps = launch()
    assert maps.mapper.map_id == taught.mapper.map_id not in (room(False).map_id, room(True).map_id)
    maps.undo()
    assert maps.mapper.map_id == room(True).map_id
    assert "is kept as" in maps.undo()
    assert is_home(maps)
    with pytest.raises(Refusal, match="no earlier map"):
        maps.undo()
    assert is_home(launch())


def test_only_the_last_ten_discarded_maps_without_names_are_kept(taught, tmp_path):
    for _ in range(13):
        taught.clear()
        look(taught, lap()[:1])
    assert set_aside(tmp_path) == [f"{number:04}-cleared.scene" for number in (1, *range(4, 14))]


def test_on_a_full_disk_a_request_is_refused_and_changes_nothing(taught, launch, office):
    requests = (
        lambda: taught.keep_name(replace(BIN, name="box")),
        lambda: taught.forget_name("bin"),
        lambda: taught.load(str(office)),
        taught.clear,
    )
    for request in requests:
        with disk_of(20_000), pytest.raises(Refusal, match=r"cannot write .*: File too large"):
            request()
        assert is_home(taught)
    assert is_home(launch())


def test_a_name_is_saved_even_with_no_autosave_period(launch, home):
    launch(home, period=0).keep_name(BIN)
    assert is_home(launch(period=0))


def test_an_autosave_that_cannot_be_read_is_kept(taught, launch, tmp_path):
    file = tmp_path / "state" / "autosave.scene"
    file.write_bytes(content := file.read_bytes()[:-99])
    (maps := launch()).close()
    assert "cut off" in maps.notice
    assert (tmp_path / "state" / "earlier" / "0001-unreadable.scene").read_bytes() == content


def test_a_save_over_another_map_with_names_is_refused(taught, office, tmp_path):
    taught.save(str(file := tmp_path / "named.scene"))
    assert "lacks names" in taught.load(str(office))
    with pytest.raises(Refusal, match=r'another map, .* "bin"'):
        taught.save(str(file))
    assert [name.name for name in read_scene(file).names] == ["bin"]


def test_a_save_that_drops_a_name_from_its_file_keeps_the_old_file(taught, tmp_path):
    for _ in range(2):
        taught.save(str(file := tmp_path / "named.scene"))
    assert not set_aside(tmp_path)
    taught.forget_name("bin")
    said = taught.save(str(file))
    [kept] = tmp_path.glob("state/earlier/*")
    assert str(kept) in said
    assert [len(read_scene(scene).names) for scene in (kept, file)] == [1, 0]


def test_clearing_nothing_promises_no_undo(launch):
    assert "undo" not in launch().clear()


def test_one_node_at_a_time_has_the_folder_of_maps(tmp_path):
    with lock_folder(tmp_path), pytest.raises(Refusal, match="another perception node"):
        lock_folder(tmp_path)
    lock_folder(tmp_path).close()
