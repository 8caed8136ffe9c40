import numpy as np
import pytest
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from ors3d_ros.scene.camera.registration import CameraImage, register
from ors3d_ros.scene.frame import Frame, scale_intrinsics
from ors3d_ros.scene.keyframes import Keyframe, KeyframePicker
from ors3d_ros.scene.sources.frame_folders import Recording

pytestmark = pytest.mark.oldest


@pytest.fixture
def frame(kitchen_folder):
    return next(iter(Recording(kitchen_folder)))


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_sideways_camera_gives_the_upright_keyframe(frame, quarters):
    turned = frame
    for _ in range(quarters):
        turned = turned._turned()
    assert cKDTree(frame.points()).query(turned.points(7))[0].max() < 1e-4
    upright = Keyframe.of(turned).frame()
    assert np.allclose(upright.pose, frame.pose)
    assert np.allclose(upright.intrinsics, frame.intrinsics)
    assert np.allclose(upright.depth, frame.depth, atol=1e-3)


def test_coarser_depth_from_beside_the_colour_camera_is_registered(frame):
    beside = np.eye(4)
    beside[:3, :3], beside[0, 3] = Rotation.from_euler("y", 1, degrees=True).as_matrix(), 0.05
    small = scale_intrinsics(frame.intrinsics, 0.5, 0.5)
    view = register(
        CameraImage(frame.color, frame.intrinsics, frame.pose @ beside),
        CameraImage(frame.shrunk(320).depth, small, frame.pose),
    )
    assert (view.depth > 0).mean() > 0.85 * (frame.depth > 0).mean()
    assert np.median(cKDTree(frame.points()).query(view.points(5))[0]) < 0.01


def test_a_camera_that_stands_still_makes_one_keyframe(frame):
    picker = KeyframePicker(limit=10)
    assert [picker.offer(frame) for _ in range(3)] == [True, False, False]
    moved = frame.pose.copy()
    moved[0, 3] += 3
    assert picker.offer(Frame(frame.color, frame.depth, frame.intrinsics, moved))
