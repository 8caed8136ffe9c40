import numpy as np
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.scene.sources.saving import write_cloud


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
        (lambda points: points * (1, 1, 0), "flat"),
        (lambda points: points * np.nan, "finite"),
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
