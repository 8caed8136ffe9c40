from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from PIL import Image
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.frame import Frame, scale_intrinsics
from ors3d_ros.scene.sources import load_scene
from ors3d_ros.scene.sources.frame_folders import Recording
from ors3d_ros.sim.camera import look_at
from ors3d_ros.sim.demo import demo_kitchen
from ors3d_ros.sim.recording import write_frames
from ors3d_ros.sim.renderer import Renderer

pytestmark = pytest.mark.oldest


@pytest.fixture(scope="module")
def frames(kitchen_folder):
    return [frame.shrunk(160) for frame in islice(Recording(kitchen_folder), 0, 27, 3)]


@pytest.fixture
def reread(tmp_path):
    def write_and_read(frames):
        write_frames(tmp_path, frames)
        return list(Recording(tmp_path))

    return write_and_read


def posed(frames, change):
    return [replace(frame, pose=change(frame.pose)) for frame in frames]


def scaled(factor):
    def scale(pose):
        pose = pose.copy()
        pose[:3, 3] *= factor
        return pose

    return scale


def turned(axis, degrees):
    turn = np.eye(4)
    turn[:3, :3] = Rotation.from_euler(axis, degrees, degrees=True).as_matrix()
    return turn


def assert_same_frames(read, true):
    for one, other in zip(read, true, strict=True):
        assert np.allclose(one.points(4), other.points(4), atol=0.005)
        assert abs(one.color.astype(int) - other.color).mean() < 4


def assert_level(read, true):
    for one, other in zip(read, true, strict=True):
        assert np.allclose(one.pose[2], other.pose[2], atol=0.03)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (scaled(100), "in centimetres"),
        (scaled(1000), "in millimetres"),
        (np.linalg.inv, "from the world to the camera"),
        (lambda pose: pose @ turned("x", 180), "OpenGL"),
    ],
)
def test_poses_of_another_convention_are_mended(frames, reread, caplog, change, said):
    assert_same_frames(reread(posed(frames, change)), frames)
    [warning] = caplog.messages
    assert said in warning


@pytest.mark.parametrize("turn", [turned("x", -90), turned("y", 10), turned("x", 180), None])
def test_a_world_that_is_not_level_is_levelled(frames, reread, caplog, turn):
    world = np.linalg.inv(frames[0].pose) if turn is None else turn
    assert_level(reread(posed(frames, lambda pose: world @ pose)), frames)
    assert "degrees off level" in caplog.text


@pytest.mark.parametrize("factor", [2, 0.5])
@pytest.mark.parametrize("count", [1, 9])
def test_intrinsics_for_another_size_are_scaled(frames, reread, caplog, factor, count):
    intrinsics = scale_intrinsics(frames[0].intrinsics, factor, factor)
    spoilt = [replace(frame, intrinsics=intrinsics) for frame in frames[:count]]
    assert_same_frames(reread(spoilt), frames[:count])
    assert "another size" in caplog.text


def test_cropped_images_and_a_sideways_camera_are_left_alone(frames, reread, caplog):
    def cropped(frame):
        intrinsics = frame.intrinsics - [[0, 0, 32], [0, 0, 24], [0, 0, 0]]
        return Frame(frame.color[24:, 32:], frame.depth[24:, 32:], intrinsics, frame.pose)

    for change in (cropped, Frame._turned):
        changed = [change(frame) for frame in frames]
        assert_same_frames(reread(changed), changed)
    assert not caplog.messages


@pytest.mark.parametrize("part", [np.s_[:, 20:-20], np.s_[12:-12, 16:-16]])
def test_images_cropped_without_their_intrinsics_are_mended(frames, reread, caplog, part):
    cut = [replace(frame, color=frame.color[part], depth=frame.depth[part]) for frame in frames]
    shift = [[0, 0, part[1].start], [0, 0, part[0].start or 0], [0, 0, 0]]
    true = [replace(frame, intrinsics=frame.intrinsics - shift) for frame in cut]
    assert_same_frames(reread(cut), true)
    assert "cropped" in caplog.text


def test_short_poses_are_read_and_a_lost_colour_image_is_named(frames, tmp_path, caplog):
    write_frames(tmp_path, frames[:3])
    np.savetxt(tmp_path / "pose/0.txt", frames[0].pose[:3])
    (tmp_path / "color/2.jpg").unlink()
    assert_same_frames(Recording(tmp_path), frames[:2])
    assert "1 of the depth images" in caplog.text


def test_poses_that_nothing_mends_are_refused(frames, reread):
    others = frames[1:] + frames[:1]
    with pytest.raises(Refusal, match="contradict each other"):
        reread([replace(one, pose=other.pose) for one, other in zip(frames, others, strict=True)])


def test_a_frame_kilometres_away_is_left_out(frames, reread, caplog):
    stray = replace(frames[0], pose=frames[0].pose + 3000 * np.eye(4, k=3))
    assert_same_frames(reread([stray, *frames]), frames)
    assert "far from all others" in caplog.text


@pytest.mark.parametrize("room", ["home_kitchen", "lounge", "office", "office_kitchen", "pallet"])
def test_a_real_room_raises_no_alarm(data, room, caplog):
    Recording(data / "rooms" / room)
    assert not caplog.messages


def write_seven_scenes(folder, frames):
    folder.mkdir(exist_ok=True)
    for number, frame in enumerate(frames):
        stem = f"{folder}/frame-{number:06}"
        depth = np.where(frame.depth > 0, frame.millimetres(), 65535).astype(np.uint16)
        Image.fromarray(frame.color).save(f"{stem}.color.png", compress_level=1)
        Image.fromarray(depth).save(f"{stem}.depth.png", compress_level=1)
        np.savetxt(f"{stem}.pose.txt", frame.pose, delimiter="\t", newline="\t\r\n")


def test_7_scenes_sequences_make_one_level_room(frames, tmp_path):
    stored = posed(frames, lambda pose: np.linalg.solve(frames[0].pose, pose))
    write_seven_scenes(tmp_path / "seq-01", stored[:4])
    write_seven_scenes(tmp_path / "seq-02", stored[4:])
    np.savetxt(tmp_path / "camera-intrinsics.txt", frames[0].intrinsics)
    read = list(Recording(tmp_path))
    assert_level(read, frames)
    assert np.allclose([one.depth for one in read], [one.depth for one in frames], atol=1e-3)
    assert len(load_scene(tmp_path / "seq-02").points) > 10_000


@pytest.fixture(scope="module")
def kinect():
    """The function that renders a view of the kitchen's counter at a focal length and an offset."""
    renderer = Renderer(demo_kitchen(), np.random.default_rng(0))
    pose = look_at(np.array([0.0, -1.0, 1.4]), np.array([0.0, 1.5, 0.7]))

    def view(focal, offset):
        intrinsics = np.array([[focal, 0, 320], [0, focal, 240], [0, 0, 1.0]])
        own = pose @ (np.eye(4) + offset * np.eye(4, k=3))
        image = renderer.render(own, intrinsics, (640, 480))
        return Frame(image.color.clip(0, 255).astype(np.uint8), image.depth, intrinsics, own)

    return view


@pytest.mark.parametrize(("focal", "offset"), [(525, 0.025), (585, 0)])
def test_7_scenes_depth_is_registered_unless_it_was_already(kinect, tmp_path, focal, offset):
    depth, color = kinect(585, 0), kinect(focal, offset)
    write_seven_scenes(tmp_path, [replace(depth, color=color.color)])
    [frame] = Recording(tmp_path)
    assert frame.intrinsics[0, 0] == focal
    assert np.median(cKDTree(depth.points(2)).query(frame.points(8))[0]) < 0.01


def write_tum(folder, frames):
    """Each pose lies between two rows of the trajectory, and one last frame has none."""
    lists = {name: [f"# {name}", "# timestamp"] for name in ("rgb", "depth", "groundtruth")}
    for number, frame in enumerate([*frames, frames[0]]):
        stamp = 1305031102.0 + number
        images = {"rgb": frame.color, "depth": np.rint(frame.depth * 5000).astype(np.uint16)}
        for (name, pixels), lag in zip(images.items(), (0.012, 0), strict=True):
            (folder / name).mkdir(parents=True, exist_ok=True)
            Image.fromarray(pixels).save(folder / name / f"{stamp + lag:.6f}.png")
            lists[name].append(f"{stamp + lag:.6f} {name}/{stamp + lag:.6f}.png")
        quaternion = Rotation.from_matrix(frame.pose[:3, :3]).as_quat()
        for lag in (-0.02, 0.03) if number < len(frames) else ():
            row = stamp + lag, *(frame.pose[:3, 3] + lag), *quaternion
            lists["groundtruth"].append(" ".join(f"{value:.6f}" for value in row))
    for name, lines in lists.items():
        (folder / f"{name}.txt").write_text("\n".join(lines) + "\n")


def test_a_tum_sequence_is_paired_and_posed_by_its_stamps(frames, tmp_path, caplog):
    write_tum(tmp_path, frames)
    np.savetxt(tmp_path / "camera-intrinsics.txt", frames[0].intrinsics)
    assert_same_frames(Recording(tmp_path), frames)
    assert caplog.messages == ["Left out 1 of 10 frames, whose poses were lost"]


@pytest.mark.parametrize(("name", "focal"), [("rgbd_dataset_freiburg3_desk", 535.4), ("mine", 525)])
def test_a_tum_sequences_name_gives_its_camera(kinect, tmp_path, caplog, name, focal):
    write_tum(tmp_path / name, [kinect(focal, 0)])
    [frame] = Recording(tmp_path / name)
    assert frame.intrinsics[0, 0] == focal
    assert ("assumed" in caplog.text) == (name == "mine")
