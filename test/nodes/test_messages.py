"""Every field of the core's types survives its message, through real serialisation."""

from dataclasses import MISSING, fields, is_dataclass

import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message
from std_msgs.msg import Header

from ors3d_ros import msg
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.nodes.conversions.messages import from_message, plan_message, to_message
from ors3d_ros.plan import (
    Instruction,
    Mention,
    Move,
    Plan,
    Reference,
    Relation,
    Reply,
    RunnerUp,
    Step,
    Subtask,
    Target,
)
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name
from ors3d_ros.scheduling import StepKind

# What only the executor may know, or what goes in another field of the reply.
NOT_SENT = {
    Target: {"taught", "stand", "close"},
    Subtask: {"confirmed"},
    Plan: {"message", "doubts"},
    Reply: {"plan"},
}

BOX, MASK = (0.0, 1.0, 2.0, 3.0, 4.0, 5.0), np.arange(6, dtype=np.float32).reshape(2, 3)
CHAIR = Target(
    "the chair", True, 0.75, BOX, True, MASK, (RunnerUp(0.25, BOX),), small=True, area=True
)
BETWEEN = Reference(
    "the chair", (Relation("between", ("a bin", "the door")),), "the chair between them"
)
SUBTASK = Subtask(
    id=2,
    text="dusting the chair",
    duration=60,
    parallel=True,
    estimated=True,
    hazard=True,
    after=(1,),
    max_late=np.inf,
    action="dust the chair",
    target=CHAIR,
    destination=CHAIR,
    sentences=("I will dust it.",),
    target_reference=BETWEEN,
    destination_reference=BETWEEN,
    verb="clean",
    all=True,
    among="all the chairs",
    not_before=30,
    deadline=600,
    announcement="Dust the chair.",
)
STEP = Step(StepKind.START, 2, 1, 5, "Now.")
PLAN = Plan((SUBTASK,), (STEP,), 5, 9, True, 4, "map", unread=("every evening",))
FULL = [
    (msg.Target, CHAIR),
    (msg.Reference, BETWEEN),
    (msg.Subtask, SUBTASK),
    (msg.Plan, PLAN),
    (msg.Instruction, Instruction("more_time", "the dryer", 600)),
    (msg.Answer, Reply("red", "It is red.", (Mention(3, "chair", CHAIR),), "dust it")),
    (msg.Move, Move(CHAIR, CHAIR, (1, 2, 3, 0))),
    (msg.Name, Name("my chair", BOX, MASK, (1, 2, 3, 0))),
    (msg.Keyframe, Keyframe("id", b"jpeg", b"png", np.eye(3), np.tri(4))),
]
BARE = [(msg.Subtask, Subtask(1, "wait", 5)), (msg.Name, Name("bin", BOX, MASK))]


def plain(value):
    if is_dataclass(value):
        return {name: plain(field) for name, field in vars(value).items()}
    return [*map(plain, value)] if isinstance(value, tuple | np.ndarray) else value


@pytest.mark.parametrize(("kind", "value"), FULL + BARE)
def test_a_value_comes_back_from_its_message_as_it_was(kind, value):
    sent = serialize_message(to_message(kind, value, Header(frame_id="map")))
    assert plain(from_message(type(value), deserialize_message(sent, kind))) == plain(value)


@pytest.mark.parametrize(("kind", "value"), FULL)
def test_the_round_trip_covers_every_field(kind, value):
    defaults = {f.name: f.default for f in fields(value) if f.default is not MISSING}
    untried = {name for name, default in defaults.items() if getattr(value, name) == default}
    assert untried == NOT_SENT.get(type(value), set()) & defaults.keys()


def test_a_step_repeats_its_target_and_masks_can_be_left_out():
    message = plan_message(PLAN, Header(), masks=False)
    target = message.steps[0].target
    assert (target.phrase, target.centre.x, target.mask.width) == ("the chair", 1.5, 0)


def test_the_message_names_every_relation_that_the_reader_knows():
    assert [getattr(msg.Relation, kind.name) for kind in RelationKind] == [
        kind.name.lower() for kind in RelationKind
    ]
