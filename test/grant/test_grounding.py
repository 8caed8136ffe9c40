import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit

from ors3d_ros.evaluation.grounding import measure_grounding
from ors3d_ros.grant.grounder.calibration import Calibration
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Reference
from ors3d_ros.scene.scene import Scene


@pytest.fixture
def ground(grant, kitchen_queries):
    return lambda task: grant.ground(grant.read(task).subtasks, kitchen_queries)


@pytest.mark.parametrize(
    ("task", "label"),
    [
        ("wipe the fridge", "refrigerator"),
        ("clean the surface of the table", "dining table"),
        ("water the plant next to the trash can", "plant"),
    ],
)
def test_the_target_is_the_object_acted_on(ground, overlap, task, label):
    [subtask] = ground(task)
    assert subtask.target.found
    assert overlap(subtask.target.box, label) > 0.5


@pytest.mark.oldest
def test_a_thing_that_is_moved_has_a_destination(ground, overlap):
    [subtask] = ground("put the plant on the dining table")
    assert overlap(subtask.target.box, "plant") > 0.5
    assert overlap(subtask.destination.box, "dining table") > 0.5


def test_the_scene_says_where_a_target_ends_and_its_destination_begins(ground, overlap):
    [moved] = ground("just toss the bottle on the dining table in the trash can")
    assert moved.target_phrase == "the bottle on the dining table"
    assert overlap(moved.destination.box, "trash can") > 0.5
    [kept] = ground("put the bottle in the fruit bowl on the dining table")
    assert overlap(kept.destination.box, "fruit bowl") > 0.5


def test_a_subtask_with_references_is_grounded_by_them_and_not_read_again(ground):
    [read] = ground("wipe the chair closest to the fridge")
    assert read.target_phrase == "the chair closest to the fridge"
    [again] = ground([replace(read, text="wipe the stove", target=None)])
    assert (again.target_reference, again.target.box) == (read.target_reference, read.target.box)


def test_work_on_no_object_in_particular_gets_the_floor_or_no_target(ground):
    mop, air = ground("mop the floor (10 minutes) and air the room (20 minutes)")
    assert mop.target.found
    assert np.abs(mop.target.mask[:, 2]).mean() < 0.02
    assert air.target is None


@pytest.mark.parametrize("absent", ["the piano", "the bathtub", "the giraffe"])
def test_what_is_not_there_is_not_found(grant, kitchen_queries, absent):
    [guess] = grant.find(absent, kitchen_queries)
    assert not guess.found


def test_equal_chairs_are_ambiguous_until_words_tell_them_apart(grant, kitchen_queries, overlap):
    chairs = grant.find("the chair", kitchen_queries)
    assert len(chairs) > 1
    assert all(chair.ambiguous and overlap(chair.box, "chair") > 0.25 for chair in chairs)
    assert chairs[0].runners_up[0][1] == chairs[1].box
    [one] = grant.find("the chair closest to the fridge", kitchen_queries)
    assert one.centre[1] > 0


def test_the_residual_has_as_much_say_as_its_weight_gives_it(grant, kitchen_queries):
    chair, words = Reference("the chair"), grant.vocabulary
    misleading = 50 * (words.embed("stove") - words.embed("chair"))

    def box(weight, residual):
        grounder = replace(grant.head, residual_weight=weight)
        return grounder.ground(chair, kitchen_queries, residual)[0].box

    assert box(0, misleading) == box(1, None) != box(1, misleading)


def test_a_bare_cloud_is_grounded_from_rendered_views(grant, kitchen, overlap):
    queries = Grant(grant.config).encode(Scene(kitchen.points, kitchen.colors))
    for label in ("dining table", "washing machine", "plant"):
        assert overlap(grant.find(f"the {label}", queries)[0].box, label) > 0.25


def test_strays_kilometres_away_change_nothing(grant, kitchen, kitchen_queries):
    patch = np.indices((6, 6, 1)).reshape(3, -1).T * 0.03 + (900, 700, 1)  # it has a surface
    strays = np.float32([(4000, -3000, 20), (-60, 2, 1), (1, 1, -500), *patch])
    points = np.vstack([kitchen.points, strays])
    colors = np.vstack([kitchen.colors, kitchen.colors[: len(strays)]])
    queries = grant.encode(replace(kitchen, points=points, colors=colors))
    assert np.array_equal(queries.room, kitchen_queries.room)
    assert np.array_equal(queries.scores("the stove"), kitchen_queries.scores("the stove"))


def test_the_evaluation_counts_hits_and_draws_misses(
    grant, kitchen_queries, kitchen_folder, tmp_path
):
    room = shutil.copytree(kitchen_folder, tmp_path / "rooms" / "kitchen")
    objects = map(json.loads, (room / "objects.jsonl").read_text().splitlines())
    stove = next(thing["id"] for thing in objects if thing["label"] == "stove")
    asked = [
        {"source": "name", "text": text, "object_ids": [stove]}
        for text in ("the stove", "the plant")
    ]
    (room / "queries.jsonl").write_text("\n".join(map(json.dumps, asked)))
    rows = list(measure_grounding(grant, tmp_path, misses=tmp_path / "misses"))
    accuracy, [scores] = rows[0], [row for row in rows if "found_that_are_wrong" in row]
    assert (scores["found"], scores["found_that_are_wrong"]) == (2, 0.5)
    assert (accuracy["count"], accuracy["at_0.25"]) == (2, 0.5)
    assert [file.name for file in (tmp_path / "misses").iterdir()] == ["kitchen-1.png"]


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("the bin", "trash can"),
        ("the washer", "washing machine"),
        ("the worktop", "counter"),
        ("the thing I make toast with", "toaster"),
    ],
)
def test_any_name_of_a_class_does_as_well_as_its_own(grant, kitchen_queries, overlap, words, label):
    theirs, own = (grant.find(name, kitchen_queries)[0] for name in (words, f"the {label}"))
    assert (theirs.box, theirs.score) == (own.box, own.score)
    assert overlap(theirs.box, label) > 0.25


@pytest.mark.parametrize(
    ("words", "there"),
    [
        ("the brown box on the floor", True),
        ("the blue box on the floor", False),
        ("the brown box on the dining table", False),
        ("the box next to the piano", False),
        ("the bathroom sink", False),
        ("the kitchen sink", True),
    ],
)
def test_every_word_counts_towards_found(grant, kitchen_queries, words, there):
    assert grant.find(words, kitchen_queries)[0].found is there


def test_a_denied_relation_is_not_taken_for_the_relation(grant, kitchen_queries):
    near, other = (
        grant.find(f"the chair that is {words} near the fridge", kitchen_queries)[0]
        for words in ("", "not")
    )
    assert near.centre[1] > 0 > other.centre[1]


def test_a_family_name_costs_nothing_where_all_are_of_one_sort(grant, kitchen_queries):
    table, own = (grant.find(name, kitchen_queries)[0] for name in ("table", "dining table"))
    assert table.score == pytest.approx(own.score, abs=0.05)


def test_no_point_is_in_two_instances(kitchen_queries):
    instances = kitchen_queries.instances
    points = np.vstack([instances.mask(query) for query in instances.objects])
    assert len(instances.objects) > 25
    assert len(np.unique(points, axis=0)) == len(points)


def test_a_calibration_of_format_1_gives_the_scores_that_it_gave():
    old = Calibration.load(Path(__file__).with_name("data") / "calibration1.json")
    evidence = np.array([-3.0, -1.0, -2.0, 4.0, 1.0, 0.5, -1.0])
    assert old.with_frames(evidence) == pytest.approx(expit(4.0288 - 3 * 1.1572 + 1.0179))
