import numpy as np
import pytest

from ors3d_ros.grant.grounder.ranking import rank
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.grant.reader.words import bare
from ors3d_ros.plan import Reference, Relation

GREY, RED = (0.45, 0.45, 0.45), (0.6, 0.15, 0.12)
# A flat of 8 x 6 m. Each thing is named for its class and then for what sets it apart.
THINGS = {
    "table": ((3, 5, 0, 5, 6, 0.75), GREY),
    "door": ((0, 0.5, 0, 0.1, 1.5, 2), GREY),
    "lamp": ((3, 1, 0, 3.3, 1.3, 1.6), GREY),
    "box on": ((3.8, 5.3, 0.75, 4.1, 5.6, 0.95), GREY),
    "box under": ((3.8, 5.3, 0, 4.1, 5.6, 0.3), GREY),
    "box big": ((7.1, 0, 0, 8, 0.9, 0.8), GREY),
    "chair left": ((2.2, 5.2, 0, 2.7, 5.7, 0.9), GREY),
    "chair right": ((5.3, 5.2, 0, 5.8, 5.7, 0.9), RED),
    "chair between": ((1.3, 0.8, 0, 1.8, 1.3, 0.9), GREY),
    "toilet": ((7.4, 2.5, 0, 8, 2.9, 0.8), GREY),
    "stove": ((0, 3.5, 0, 0.6, 4.1, 0.9), GREY),
    "sink kitchen": ((0, 4.5, 0.7, 0.5, 5, 0.9), GREY),
    "sink bathroom": ((7.6, 3.3, 0.7, 8, 3.8, 0.9), GREY),
}


def fit_of(phrase):
    return np.array(
        [0.0 if name.split()[0] == bare(phrase).split()[-1] else -30 for name in THINGS]
    )


@pytest.mark.parametrize(
    ("phrase", "relation", "landmarks", "meant"),
    [
        ("the box", RelationKind.ON, ["the table"], "box on"),
        ("the box", RelationKind.UNDER, ["the table"], "box under"),
        ("the box", RelationKind.LARGEST, [], "box big"),
        ("the box", RelationKind.CORNER, [], "box big"),
        ("the chair", RelationKind.LEFT, ["the table"], "chair left"),
        ("the chair", RelationKind.RIGHT, ["the table"], "chair right"),
        ("the chair", RelationKind.BETWEEN, ["the door", "the lamp"], "chair between"),
        ("the chair", RelationKind.NEAREST, ["the door"], "chair between"),
        ("the chair", RelationKind.FARTHEST, ["the door"], "chair right"),
        ("the red chair", RelationKind.NEAR, ["the wall"], "chair right"),
        ("the sink", RelationKind.NONE, ["bathroom"], "sink bathroom"),
        ("the sink", RelationKind.INSIDE, ["the kitchen"], "sink kitchen"),
    ],
)
def test_words_pick_one_of_several_alike(phrase, relation, landmarks, meant):
    boxes, colors = (np.array(column, float) for column in zip(*THINGS.values(), strict=True))
    reference = Reference(phrase, (Relation(relation.name.lower(), tuple(landmarks)),))
    room = np.array([0, 0, 0, 8, 6, 2.5])
    chosen, scores, _ = rank(reference, fit_of(phrase), fit_of, boxes, colors, room)
    assert list(THINGS)[chosen[0]] == meant
    assert scores[0] > scores[1] + 0.5
