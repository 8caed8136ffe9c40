import numpy as np
import pytest

from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.sim import captions
from ors3d_ros.sim.colours import colour_name
from ors3d_ros.sim.demo import demo_kitchen
from ors3d_ros.sim.relations import satisfying


@pytest.fixture(scope="module")
def demo():
    return demo_kitchen()


def named(room, label):
    return [item for item in room.objects if item.label == label]


@pytest.mark.parametrize(
    ("target", "relation", "landmarks", "true"),
    [
        ("fruit bowl", RelationKind.ON, ["dining table"], True),
        ("kettle", RelationKind.ON, ["dining table"], False),
        ("range hood", RelationKind.ABOVE, ["stove"], True),
        ("range hood", RelationKind.UNDER, ["stove"], False),
        ("toaster", RelationKind.LEFT, ["sink"], True),
        ("toaster", RelationKind.RIGHT, ["sink"], False),
        ("trash can", RelationKind.RIGHT, ["washing machine"], True),
        ("sink", RelationKind.BETWEEN, ["toaster", "kettle"], True),
        ("kettle", RelationKind.BETWEEN, ["toaster", "sink"], False),
        ("refrigerator", RelationKind.CORNER, [], True),
        ("stove", RelationKind.NEAR, ["plant"], False),
    ],
)
def test_relations_agree_with_the_demo_kitchen(demo, target, relation, landmarks, true):
    others = (named(demo, label)[0] for label in landmarks)
    assert bool(satisfying(demo, relation, named(demo, target), *others)) == true


def test_colours_are_the_obvious_ones(demo):
    assert colour_name(named(demo, "chair")[0].shape) == "brown"
    assert colour_name(named(demo, "toaster")[0].shape) in ("orange", None)


def test_phrases_name_their_objects_in_a_turned_room(kitchen):
    written = captions(kitchen, 0)
    assert len({caption.relation for caption in written}) > 10
    for caption in written:
        for phrase in (caption.target, *caption.landmarks):
            words = caption.text[phrase.start : phrase.end]
            assert all(words.endswith(kitchen.objects[i].label) for i in phrase.object_ids)
        if caption.relation in (RelationKind.LEFT, RelationKind.RIGHT):
            target, landmark = (
                kitchen.objects[phrase.object_ids[0]]
                for phrase in (caption.target, *caption.landmarks)
            )
            x, y = (target.box - landmark.box).reshape(2, 3).mean(axis=0)[:2]
            rightwards = x * np.cos(landmark.yaw) + y * np.sin(landmark.yaw)
            assert (rightwards > 0) == (caption.relation == RelationKind.RIGHT)


def test_unseen_objects_are_never_mentioned(kitchen):
    visible = set(range(0, len(kitchen.objects), 2))
    for caption in captions(kitchen, 0, visible=visible):
        assert all(set(p.object_ids) <= visible for p in (caption.target, *caption.landmarks))
