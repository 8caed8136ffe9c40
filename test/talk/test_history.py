"""A kitchen is filmed in the morning, a person takes the teapot away, and it is filmed again."""

from dataclasses import replace
from datetime import datetime, timezone
from types import SimpleNamespace

import numpy as np
import pytest

from ors3d_ros.grant.instances.register import Register
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.integration import Fusion, FusionConfig
from ors3d_ros.scene.scene import REGISTER
from ors3d_ros.scene.sources.saved import read_scene
from ors3d_ros.scene.sources.saving import save_scene
from ors3d_ros.sim.camera import look_at, pinhole
from ors3d_ros.sim.sensor import Sensor
from ors3d_ros.talk.talker import Talker

SIZE = 480, 360
MORNING, NOON, EVENING = (datetime(2030, 1, 15, hour, tzinfo=timezone.utc) for hour in (8, 12, 18))
ISLAND, COUNTER = (2.4, 2.5, 0.9), (1.5, 4.5, 0.9)
AT_THE_ISLAND = [((1.4, y, 1.4), ISLAND) for y in (1.8, 2.3, 2.8)] + [((2.4, 1.2, 1.4), ISLAND)]
ELSEWHERE = [
    ((1.2, 2.4, 1.4), gaze)
    for gaze in (
        COUNTER,
        (0.3, 4.5, 0.9),
        (2.8, 4.5, 0.9),
        (0, 3, 0.7),
        (1.2, 3.6, 0),
        (0, 1.5, 0.3),
    )
] + [
    ((0.8, -1.2, 1.4), gaze)
    for gaze in ((2, -2.8, 0.5), (0.3, -2.4, 0.7), (3, -1.5, 0.5), (1.5, -2, 0))
]


@pytest.fixture(scope="module")
def day(grant, home):
    world, fusion, talker = home.copy(), Fusion(FusionConfig()), Talker(grant)
    sensor, intrinsics, seen_at = Sensor(np.random.default_rng(0)), pinhole(SIZE, 69), {}

    def film(shots, at, earlier=None):
        for eye, gaze in shots:
            ideal = world.render(pose := look_at(np.array(eye), np.array(gaze)), intrinsics, SIZE)
            fusion.add(Frame(sensor.color(ideal), sensor.depth(ideal), intrinsics, pose))
        for keyframe in (scene := fusion.scene()).keyframes:
            seen_at.setdefault(keyframe.id, at.timestamp())
        return talker.inventory(grant.encode(scene, earlier=earlier), seen_at)

    before = film(ELSEWHERE + AT_THE_ISLAND, MORNING)
    ids = {before.label(query): before.id_of(query) for query in reversed(before.guesses)}
    teapot = next(item for item in world.items if item.label == "teapot")
    box = teapot.box
    world.put(teapot, np.array([9.0, 9.0, 0.0]))
    after = film(AT_THE_ISLAND[:1] * 12, NOON, before.queries)  # a change must last a while
    return SimpleNamespace(
        talker=talker, before=before, after=after, ids=ids, teapot=box, home=home
    )


def ask(day, question):
    return day.talker.ask(question, day.after.queries, now=EVENING)[0]


def test_new_keyframes_change_only_what_they_show(day):
    def bed(room):
        query = next(query for query in room.things if room.label(query) == "bed")
        return room.id_of(query), room.scores[query], room.queries.embeddings[query].tolist()

    assert day.after.queries.first_views == day.before.queries.first_views
    assert bed(day.after) == bed(day.before)


def test_a_small_thing_is_cut_from_the_keyframes(day, grant):
    queries = day.before.queries
    teapot = next(item for item in day.home.items if item.label == "teapot")
    fine = queries.members @ queries.is_fine > 0
    assert box_iou(teapot.box, queries.scene_boxes[fine]).max() > 0.4


def test_a_thing_that_was_taken_has_gone_and_its_place_is_remembered(day):
    changed = ask(day, "What has changed since this morning?")
    assert changed.sentence.startswith("A teapot has gone.")
    assert [mention.id for mention in changed.mentions] == [day.ids["teapot"]]
    last = ask(day, "Where did you last see my teapot?")
    assert last.sentence.startswith("I last saw a teapot on the")
    assert last.sentence.endswith("at 08:00. That place is empty now.")
    assert box_iou(last.mentions[0].target.box, day.teapot) > 0.25


@pytest.mark.parametrize(
    ("since", "answer"),
    [
        ("since 11:30", "teapot"),
        ("today", "teapot"),
        ("since 2 pm", "nothing"),
        ("in the last two hours", "nothing"),
        ("since I left", "I can't tell"),
    ],
)
def test_only_what_happened_since_then_is_told(day, since, answer):
    assert ask(day, f"What has changed {since}?").answer == answer


def test_a_thing_that_is_still_there_is_told_with_when_it_was_seen(day):
    assert ask(day, "Where did you last see the bed?").sentence.endswith("as I saw it at 08:00.")


def test_only_the_room_that_is_asked_about_is_listed(day):
    labels = {mention.label for mention in ask(day, "What is in the bedroom?").mentions}
    assert "bed" in labels
    assert not labels & {"refrigerator", "kitchen island", "dishwasher"}


def test_ids_and_history_are_saved_with_the_scene(day, tmp_path):
    queries, register = day.after.queries, day.talker.register
    save_scene(replace(queries.scene, encodings={REGISTER: register.saved()}), tmp_path / "scene")
    (restored := Register()).update(replace(queries, scene=read_scene(tmp_path / "scene")), {})
    assert restored.events == register.events
    assert restored.get(day.ids["bed"]).last_seen == MORNING.timestamp()
    assert restored.get(day.ids["teapot"]).gone
