"""A user's own reader, encoder and grounder, each named by a parameter."""

import json
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pytest

from ors3d_ros.agent import Agent, GrantConfig
from ors3d_ros.errors import Refusal
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Reference, Relation, Request, Subtask, Target
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.scene.scene import Scene
from ors3d_ros.talk.talker import Talker


class Part:
    def __init__(self, config):
        pass


class GermanReader(Part):
    def read(self, task, now):
        chair = Reference("the chair", (Relation("nearest", ("the fridge",)),))
        return Request((Subtask(1, task, 60.0 * now.hour, target_reference=chair),), ("bitte",))


@dataclass
class LabelledObjects:
    scene: Scene
    masks: list
    labels: list

    def scores(self, phrase):
        return np.array(
            [0.9 if phrase.removesuffix("s").endswith(label) else 0.01 for label in self.labels]
        )


class LabelEncoder(Part):
    """It knows the true boxes of the scene, which a test leaves in `encodings`."""

    def encode(self, scene):
        things = [json.loads(line) for line in scene.encodings["truth"].splitlines()]
        boxes = np.array([thing["box"] for thing in things]).reshape(-1, 2, 1, 3)
        inside = ((scene.points > boxes[:, 0]) & (scene.points < boxes[:, 1])).all(axis=2)
        seen = np.flatnonzero(inside.any(axis=1))
        masks = [scene.points[inside[row]] for row in seen]
        return LabelledObjects(scene, masks, [things[row]["label"] for row in seen])


class BestScoreGrounder(Part):
    """It knows one thing that the shipped grounder does not: what "the cooler" is."""

    def ground(self, reference, objects):
        if "statue" in reference.phrase:
            return []
        scores = objects.scores(reference.phrase.replace("cooler", "refrigerator"))
        mask = objects.masks[scores.argmax()]
        return [Target(reference.phrase, True, scores.max(), tuple(box_around(mask)), mask=mask)]


@pytest.fixture
def with_part(grant):
    """Return a model with one part replaced, which borrows the others ready loaded."""

    def make(**parts):
        model = Grant(GrantConfig(**{key: f"{__name__}:{name}" for key, name in parts.items()}))
        vars(model).update(language=grant.language, vocabulary=grant.vocabulary)
        return model

    return make


def test_a_users_reader_is_given_the_time_and_its_references_are_grounded(
    with_part, grant, kitchen_queries
):
    model = with_part(reader="GermanReader")
    request = model.read("Stuhl abwischen, bitte", datetime(2030, 1, 1, 7).astimezone())
    [subtask] = model.ground(request.subtasks, kitchen_queries)
    assert (subtask.duration, request.unread) == (420, ("bitte",))
    assert subtask.target.box == grant.find("the chair nearest the fridge", kitchen_queries)[0].box


def test_a_users_encoder_serves_relations_and_talk(with_part, kitchen, kitchen_folder, overlap):
    model, truth = with_part(encoder="LabelEncoder"), (kitchen_folder / "objects.jsonl").read_text()
    queries = model.encode(Scene(kitchen.points, kitchen.colors, encodings={"truth": truth}))
    [chair] = model.find("the chair closest to the refrigerator", queries)
    assert chair.score == pytest.approx(0.9)
    assert overlap(chair.box, "chair") > 0.7  # what its box shares with the table's is the table's
    assert chair.centre[1] > 0
    assert not model.find("the piano", queries)[0].found
    assert Talker(model).ask("How many chairs are there?", queries)[0].answer == "3"


def test_a_users_grounder_serves_plans_and_talk(with_part, kitchen_queries, overlap):
    model = with_part(grounder="BestScoreGrounder")
    task = "Wipe the cooler (2 minutes), dust the piano (2 minutes), dust the statue (2 minutes)."
    cooler, piano, statue = model.ground(model.read(task).subtasks, kitchen_queries)
    assert overlap(cooler.target.box, "refrigerator") > 0.5
    assert [sub.target.found for sub in (cooler, piano, statue)] == [True, False, False]
    [mention] = Talker(model).find_all("the cooler", kitchen_queries)
    assert box_iou(mention.target.box, cooler.target.box) > 0.99


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("no colon", "reader is 'no colon'"),
        ("no_such_package:Reader", "No module named 'no_such_package'"),
        (f"{__name__}:Missing", "has no attribute 'Missing'"),
        (f"{__name__}:LabelEncoder", "lacks the method of a Reader"),
    ],
)
def test_a_part_that_cannot_be_used_is_refused_with_the_cause(name, cause):
    with pytest.raises(Refusal, match=cause):
        Agent(GrantConfig(reader=name)).plan("wipe the table")
