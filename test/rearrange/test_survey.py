import random
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from ors3d_ros.evaluation.touching_boxes import measure_touching
from ors3d_ros.rearrange.level_cloud import largest_cluster
from ors3d_ros.rearrange.planner import seen_boxes
from ors3d_ros.rearrange.survey import Survey
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.loading import load_scene_of_boxes
from ors3d_ros.sim.warehouse import judge
from ors3d_ros.sim.warehouse.cameras import look_over
from ors3d_ros.sim.warehouse.generator import generate_warehouse
from ors3d_ros.sim.warehouse.world import Distractor, StorageUnit


def colours(boxes):
    return [box.colour for box in boxes]


@pytest.mark.parametrize("seed", range(6))
def test_every_column_and_cell_is_perceived_and_nothing_else(see, seed):
    rng = random.Random(seed)
    world = generate_warehouse(rng, {}, 5 * seed + 4)
    for _ in range(len(world.boxes) * 2 // 3):
        world = world.moved(*rng.choice(judge.valid_moves(world, {})))
    columns = see(world).columns
    assert len(columns) == len(world.piles) + len(world.stacks)
    for cell, stack in world.stacks.items():
        [own] = [
            one for one in columns if np.linalg.norm(one.surface.centre - world.top(cell)) < 0.15
        ]
        assert (own.unit.kind, colours(own.boxes)) == (cell.unit.kind, colours(stack))
    loose = sorted(colours(column.boxes) for column in columns if not column.unit)
    assert loose == sorted(map(colours, world.piles))


def test_barrels_and_cones_are_no_boxes(warehouse, see):
    things = Distractor("barrel", 3, -2, 0.27, 0.84), Distractor("cone", -3, -2, 0.2, 0.6)
    assert colours(see(replace(warehouse("r"), distractors=things)).boxes) == ["red"]


def test_boxes_of_one_colour_that_touch_are_told_apart_by_their_size(warehouse, see):
    world = warehouse("b b b", "r - r r", pitch=0.5)
    picked = [judge.picked(world, box.mask) for box in seen_boxes(see(world))]
    assert len(picked) == len(set(picked) - {None}) == 6


def test_a_low_box_beside_taller_ones_is_a_box(warehouse, see):
    columns = see(warehouse(stacks="r rr rr rr", units="p")).columns
    assert sorted(len(column.boxes) for column in columns) == [1, 2, 2, 2]


def test_a_row_of_boxes_seen_from_one_side_is_no_board(warehouse, see):
    far_out = StorageUnit("shelf", 2.3, 3.15, -0.7, 2, (0.14, 0.95))
    survey = see(warehouse(stacks="y y", units="s", shelf=far_out))
    assert ([len(unit.decks) for unit in survey.units], len(survey.boxes)) == ([2], 2)


def test_a_tilted_and_sunken_frame_gives_the_same_boxes(warehouse):
    scene = look_over(warehouse("r by", "b"), np.random.default_rng(0))
    turn, shift = Rotation.from_rotvec([0.15, -0.1, 0.7]), np.array([40, -7, -1])
    moved = Scene((turn.apply(scene.points) + shift).astype(np.float32), scene.colors)
    level, tilted = (seen_boxes(Survey.of(one)) for one in (scene, moved))
    expected = turn.apply([box.centre for box in level]) + shift
    assert len(tilted) == 3
    assert all(np.linalg.norm(expected - box.centre, axis=1).min() < 0.04 for box in tilted)


def test_a_mask_keeps_its_largest_cluster():
    face = 0.02 * np.indices((10, 10, 1)).reshape(3, -1).T
    assert np.array_equal(largest_cluster(np.vstack([face[:20] + 1, face]), 0.02), face)


def test_real_boxes_that_touch_are_separate_masks(data):
    assert measure_touching(data / "rooms" / "pallet")["separate"] >= 9


def test_a_floor_that_drifts_upwards_is_no_pallet():
    x, y = 0.02 * np.indices((250, 250)).reshape(2, -1) - 2.5
    outside = np.maximum(abs(x) - 0.5, abs(y) - 0.4).clip(0)

    def kinds(slope):
        points = np.column_stack([x, y, (0.085 - slope * outside).clip(0)]).astype(np.float32)
        return [unit.kind for unit in Survey.of(Scene(points, np.uint8(0 * points + 90))).units]

    assert (kinds(slope=0.2), kinds(slope=10)) == ([], ["pallet"])


def test_real_rooms_have_no_pallet_or_shelf_and_so_no_boxes(data):
    for name in ("bathroom", "classroom"):
        survey = Survey.of(load_scene_of_boxes(data / "clouds" / name / "cloud.ply"))
        assert (survey.units, survey.columns) == ([], [])
