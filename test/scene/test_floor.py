import json
import tracemalloc

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from ors3d_ros.errors import Refusal
from ors3d_ros.plan import Target
from ors3d_ros.planning.surroundings import RobotConfig, Surroundings
from ors3d_ros.scene.sources import load_scene
from ors3d_ros.scene.space.floor import Floor
from ors3d_ros.scene.space.floor_height import floor_height

pytestmark = pytest.mark.oldest
NOWHERE = np.empty((0, 3))


def mirrored(points, every=1):
    return points[points[:, 2] > 0.05][::every] * (1, 1, -1)


@pytest.mark.parametrize("every", [50, 3, 1])
@pytest.mark.parametrize("base", [None, 0.1])
def test_a_mirror_image_is_not_the_floor(kitchen, every, base):
    floor = kitchen.points[kitchen.points[:, 2] < 0.05]
    room = np.vstack([kitchen.points, floor + np.array([0, 0, 2.5])])
    points = np.vstack([room, mirrored(room, every)])
    assert floor_height(points, base) == pytest.approx(0, abs=0.01)


def test_the_base_tells_where_a_floor_is_that_was_not_seen(kitchen):
    above = kitchen.points[kitchen.points[:, 2] > 0.3]
    assert floor_height(above, 0.0) == 0
    assert floor_height(np.vstack([above, mirrored(above)]), 0.0) == pytest.approx(0, abs=0.01)


def test_the_base_tells_the_robots_floor_from_a_lower_one(kitchen):
    floor = kitchen.points[kitchen.points[:, 2] < 0.05]
    for drop in (0.4, 3.0):
        points = np.vstack([kitchen.points, floor + np.array([6, 0, -drop])])
        assert floor_height(points, 0.05) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("base", [0.5, 0.8])
def test_a_walking_robot_does_not_take_a_table_for_the_floor(kitchen, base):
    assert floor_height(kitchen.points, base) == pytest.approx(0, abs=0.01)


def test_a_floor_that_leans_or_has_strays_is_as_free_as_ever(kitchen):
    def free(points):
        return Floor.of_scene(points, NOWHERE, 0.25, 1.3).spots(np.zeros((1, 2)))

    level = free(kitchen.points)
    assert np.array_equal(free(np.vstack([kitchen.points, [[4e3, 3e3, 0], [0, 0, -40]]])), level)
    leaning = Rotation.from_euler("y", 6, degrees=True).apply(kitchen.points)
    assert len(free(leaning)) > 0.85 * len(level)
    height = Floor.of_scene(leaning, NOWHERE, 0.25, 1.3).height_at(-2, 0)
    assert height == pytest.approx(0.21, abs=0.02)


def test_in_the_home_kitchen_the_robot_stands_on_the_floor_in_reach(data):
    room, config = data / "rooms" / "home_kitchen", RobotConfig()
    scene = load_scene(room)
    rows = map(json.loads, (room / "objects.jsonl").read_text().splitlines())
    boxes = {row["id"]: tuple(row["box"]) for row in rows}
    for base in (None, 0.0):
        size = config.robot_radius, config.robot_height
        floor = Floor.of_scene(scene.points, scene.viewpoints, *size, base)
        around = Surroundings(config, floor, scene.camera[:2])
        for name, number in {"dining table": 20, "stove": 10, "sink": 18, "dishwasher": 6}.items():
            box = boxes[number]
            mask = scene.points[((scene.points > box[:3]) & (scene.points < box[3:])).all(axis=1)]
            spot = around.approach(Target(name, True, 1.0, box, mask=mask, taught=True))
            assert spot.in_reach, name
            assert spot.z == pytest.approx(0.006, abs=0.02), name


def hall(metres, *walls):
    """A map at 5 cm, with walls from x, y to x, y."""
    cells = np.zeros((20 * metres, 20 * metres), np.int8)
    for left, bottom, right, top in np.rint(np.reshape(walls, (-1, 4)) * 20).astype(int):
        cells[bottom : top + 1, left : right + 1] = 100
    return cells


def length(cells, start, end):
    return Floor.of_map(cells, 0.05, np.eye(3), 0.25).paths(np.array([start, end]))[0][0, 1]


def test_a_long_way_round_is_found_beyond_the_part_that_is_read_first():
    cells = hall(100, (50, 0, 50, 90))
    assert length(cells, (48, 5), (52, 5)) == pytest.approx(171, rel=0.04)


def test_on_a_large_map_a_door_stays_open_and_a_thin_wall_shut():
    ends = (5, 5), (95, 95)
    door = hall(100, (50, 0, 50, 49.6), (50, 50.45, 50, 100))
    assert length(door, *ends) == pytest.approx(127.3, rel=0.03)
    assert length(hall(100, (50, 0, 50, 100)), *ends) == np.inf


def test_only_the_part_of_a_huge_map_that_matters_is_read(kitchen):
    closet = (402, 402, 402, 404), (404, 402, 404, 404), (402, 402, 404, 402), (402, 404, 404, 404)
    cells = hall(800, *closet)
    origin = np.array([[1, 0, -400], [0, 1, -400], [0, 0, 1.0]])
    floor = Floor.of_scene(kitchen.points, NOWHERE, 0.25, 1.3)
    tracemalloc.start()
    floor.with_costmap(cells, 0.05, origin)
    site = Floor.of_map(cells, 0.05, origin, 0.25)
    lengths, _ = site.paths(np.array([[0.0, 0.0], [-4, 3], [3, 3]]))
    spots = site.spots(np.array([[3.0, 3.0]]), start=np.array([300.0, 0.0]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < cells.nbytes / 5
    assert lengths[0, 1] == pytest.approx(5, abs=0.2)
    assert np.abs(spots - 3).max(axis=1).min() > 1


def test_a_map_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="limit is 256 million"):
        Floor.of_map(np.broadcast_to(np.int8(0), (20_000, 20_000)), 0.05, np.eye(3), 0.25)


def test_with_nothing_known_there_is_no_spot_and_no_way():
    floor = Floor.of_scene(NOWHERE, NOWHERE, 0.25, 1.3, 0.2).with_costmap(hall(1), 0.05, np.eye(3))
    places = np.array([[0.0, 0.0], [0.5, 0.5]])
    assert not len(floor.spots(places, places[0]))
    assert np.isinf(floor.paths(places)[0]).all()
    assert floor.height == 0.2
