import numpy as np
import pytest
from missions import shell, solid

from ors3d_ros.plan import Subtask, Target
from ors3d_ros.planning.frontiers import find_frontiers
from ors3d_ros.planning.placement import goes_inside, spot_inside, spot_on
from ors3d_ros.planning.planner import Planner, ScheduleConfig
from ors3d_ros.scene.space.floor import Floor

TOP = solid((1, 1, 0.75, 2, 1.5, 0.75))


def of(points, phrase="it"):
    return Target(phrase, True, 0.9, (*points.min(axis=0), *points.max(axis=0)), mask=points)


def test_a_spot_is_on_the_surface_clear_of_its_clutter_and_within_reach(thing):
    pot, clutter = thing("the pot", 0, 0, 0, 0.2, 0.2, 0.1), shell((1, 1, 0.75, 1.6, 1.5, 0.9))
    points, stand = np.vstack([TOP, clutter]), np.array([1.5, 0.5])
    x, y, z, _ = spot_on(of(TOP), pot, points, 0.0, stand, 0.85)
    assert (1.72 <= x <= 1.95, 1.05 <= y <= 1.45, z) == (True, True, pytest.approx(0.75))
    assert spot_on(of(TOP), pot, points, 0.0, stand, 0.55) is None
    full = np.vstack([TOP, shell((1, 1, 0.75, 1.9, 1.5, 0.9))])
    assert spot_on(of(TOP), pot, full, 0.0, stand, 0.85) is None


def test_in_a_basin_is_on_its_bottom_and_a_closed_thing_shows_no_inside(thing):
    cup, closed = thing("the cup", 0, 0, 0, 0.1, 0.1, 0.1), shell((1, 1, 0.7, 1.5, 1.4, 0.9))
    basin = np.vstack([closed[closed[:, 2] < 0.89], solid((1, 1, 0.7, 1.5, 1.4, 0.7))])
    assert spot_inside(of(basin), cup)[:3] == pytest.approx((1.25, 1.2, 0.7), abs=0.02)
    assert spot_inside(of(closed), cup) is None


def test_only_the_word_before_the_destination_says_inside():
    def inside(text):
        return goes_inside(Subtask(1, text, 1, destination=of(TOP, "the box")))

    assert (inside("put it into the box"), inside("put the pen in the hall on the box")) == (1, 0)


def test_a_carry_counts_the_way_to_its_destination(flat, thing):
    ends = {"target": thing("cup", 0.3, 0.3, 0.7, 0.4, 0.4, 0.8)}
    ends["destination"] = thing("desk", 5.2, 0.2, 0, 5.8, 0.8, 0.7)
    planner = Planner(ScheduleConfig(), flat())
    carried, other = (
        planner.plan([Subtask(1, "x", 60, verb=v, **ends)]) for v in ("carry", "other")
    )
    assert carried.total - other.total == pytest.approx(13, abs=3)  # by the door, at 0.5 m/s


def test_a_frontier_is_where_seen_floor_opens_and_not_where_a_wall_ends_it():
    walls = [(0, 0, 0, 0, 3, 1), (0, 0, 0, 3, 0, 1), (0, 3, 0, 3, 3, 1), (3, 0, 0, 3, 2, 1)]
    points = np.vstack([solid((0, 0, 0, 3, 3, 0)), *map(solid, walls)])
    floor = Floor.of_scene(points, np.empty((0, 3)), 0.25, 1.3)
    [frontier] = find_frontiers(floor, floor, np.array([1.0, 1.0]))
    assert frontier.middle[:2] == pytest.approx((3, 2.5), abs=0.15)
    assert (frontier.stand[0] < 2.9, abs(frontier.stand[3]) < 0.8) == (True, True)
