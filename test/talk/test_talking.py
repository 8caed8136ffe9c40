import numpy as np
import pytest
import torch

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.answer import objects_of
from ors3d_ros.grant.grounder.head import target_at
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.names import Name
from ors3d_ros.talk.goals import known_goals
from ors3d_ros.talk.talker import Talker

ON_THE_FRIDGE = (-1.8, 1.2, 1.0)


@pytest.fixture(scope="module")
def talker(grant):
    return Talker(grant)


@pytest.fixture
def ask(talker, kitchen_queries, request):
    def reply(text, conversation=request.node.name, **more):
        return talker.ask(text, kitchen_queries, conversation=conversation, **more)[0]

    return reply


@pytest.mark.parametrize(
    ("words", "count"),
    [("all the chairs", 3), ("the two chairs", 2), ("the microwave", 1), ("every piano", 0)],
)
def test_one_phrase_stands_for_none_one_or_many(talker, kitchen_queries, overlap, words, count):
    found = talker.find_all(words, kitchen_queries)
    assert len({one.id for one in found}) == len(found) == count
    assert all(overlap(one.target.box, one.label) > 0.4 and len(one.target.mask) for one in found)


@pytest.mark.oldest
def test_everything_is_listed_once(ask):
    mentions = ask("What is in this room?").mentions
    assert {"refrigerator", "stove", "dining table", "chair"} <= {
        mention.label for mention in mentions
    }
    boxes = np.array([mention.target.box for mention in mentions])
    assert np.triu(box_iou(boxes[:, None], boxes[None]), 1).max() < 0.5


@pytest.mark.parametrize(
    ("question", "answer", "evidence"),
    [
        ("How many chairs are there?", "3", "chair"),
        ("HOW MANY CHAIRS ARE THERE", "3", "chair"),
        ("Is there a microwave?", "yes", "microwave"),
        ("What colour is the box?", "brown", "box"),
        ("What\u2019s on the dining table?", "bowl", "fruit bowl"),
        ("Where is the fruit bowl?", "on table", "fruit bowl"),
        ("What is the microwave on?", "counter", "counter"),
    ],
)
def test_an_answer_points_at_its_evidence(ask, overlap, question, answer, evidence):
    reply = ask(question)
    assert reply.answer == answer
    assert overlap(reply.mentions[0].target.box, evidence) > 0.2


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is there a piano?", "no"),
        ("Is there a red chair?", "no"),
        ("How many toilets are there?", "0"),
        ("What colour is the piano?", "I can't see one"),
        ("Is the oven hot?", "I can't tell"),
        ("what is not on the table?", "I can't tell"),
        ("there's no sink, is there?", "I can't tell"),
        ("Is the fridge taller than the door?", "I can't tell"),
        ("is the fridge next to the stove or the sink?", "I can't tell"),
        ("how many chairs and tables are there", "I can't tell"),
        ("how many legs does the table have?", "I can't tell"),
        ("Where should I put the cup?", "I can't tell"),
        ("where was the kettle yesterday?", "I can't tell"),
        ("what's in the bedroom?", "I can't tell"),
        ("how many chairs are in the garage?", "I can't tell"),
        ("don't get ready for guests", "nothing"),
        ("Is there any milk in the fridge?", "I can't tell"),
        ("What is inside the washing machine?", "I can't tell"),
        ("How long until the dishwasher is done?", "I can't tell"),
        ("What has changed since this morning?", "I can't tell"),
    ],
)
def test_what_is_not_seen_is_not_made_up(ask, question, answer):
    reply = ask(question)
    assert (reply.answer, reply.mentions) == (answer, ())


@pytest.mark.parametrize(("words", "there"), [("red chair", False), ("chair", True)])
def test_planning_accepts_just_what_talking_does(grant, kitchen_queries, ask, words, there):
    [subtask] = grant.ground(grant.read(f"wipe the {words}").subtasks, kitchen_queries)
    assert subtask.target.found is there
    assert (ask(f"Is there a {words}?").answer == "yes") is there
    assert ask(f"Where is the {words}?").mentions[0].target.found is there


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("Is there any milk?", "I can't see any milk."),
        ("Are there any scissors?", "I can't see any scissors."),
        ("Is there an umbrella on the stove?", "I can't see an umbrella on the stove."),
        ("Is there any milk in the fridge?", "I can't see inside the refrigerator."),
        ("Have you seen the piano?", "I can't see the piano."),
    ],
)
def test_sentences_are_grammatical(ask, question, sentence):
    assert ask(question).sentence == sentence


def test_a_doubtful_count_is_a_range(ask):
    reply = ask("How many counters are there?")  # the microwave hides much of the second
    assert (reply.answer, reply.sentence) == ("1", "I see between 1 and 2 counters.")
    assert [mention.target.found for mention in reply.mentions] == [True, False]


def test_a_distance_comes_from_the_masks(ask):
    metres = float(ask("How far is the stove from the fridge?").answer.removesuffix(" m"))
    assert metres == pytest.approx(0.639 + 1.321, abs=0.1)


def test_it_may_be_one_end_of_a_distance(ask):
    ask("Where is the stove?")
    assert ask("how far is it from the fridge?").sentence.startswith("The stove is")


def test_a_window_behind_a_table_is_not_on_it(ask):
    assert "window" not in ask("What is on the dining table?").sentence


def test_an_object_is_pointed_at_by_a_point_or_by_its_id(ask, overlap):
    clicked = ask("What is this?", point=ON_THE_FRIDGE)
    assert clicked.answer == "refrigerator"
    assert clicked.sentence.index("high") < clicked.sentence.index("It is ", 1)
    number = clicked.mentions[0].id
    assert ask("What is this?", object_id=number) == clicked
    assert ask(f"What is object {number}?").sentence == clicked.sentence


@pytest.mark.parametrize("spot", [(2.25, 0.8, 1.3), (-0.36, -2, 0.25), (2.25, -2, 1.0)])
def test_a_spot_on_a_bare_wall_can_be_a_target_and_is_no_object(ask, kitchen_queries, spot):
    target = target_at(kitchen_queries, spot, "")
    assert target.found
    assert np.abs(np.reshape(target.box, (2, 3)) - spot).max() < 0.3
    with pytest.raises(Refusal, match="no object at that point"):
        ask("What is this?", point=spot)


def test_a_doubtful_object_is_called_a_guess_once(ask, kitchen_queries):
    fits = {query: kitchen_queries.own_fit[query] for query in kitchen_queries.instances.objects}
    spots = [kitchen_queries.mask(query)[0] for query, fit in fits.items() if fit < -5]
    said = [ask("What is this?", point=spot).sentence for spot in spots]
    assert max(sentence.count("a guess") for sentence in said) == 1


def test_a_taught_name_is_understood(ask):
    box = ask("What is this?", point=ON_THE_FRIDGE).mentions[0].target.box
    names = [Name(name, box, np.empty((0, 3))) for name in ("bertha", "grandma's chair")]
    for question in ("How big is Bertha?", "What colour is Grandma\u2019s chair?"):
        assert ask(question, names=names).mentions[0].target.box == box


def test_follow_ups_go_on_from_their_own_conversation(ask, overlap):
    ask("What colour is the fridge?")
    ask("How many chairs are there?", "another")
    assert ask("and the box?").answer == "brown"
    assert overlap(ask("and the one next to it?").mentions[0].target.box, "door") > 0.25
    assert [one.label for one in ask("Where are they?", "another").mentions[:3]] == ["chair"] * 3
    with pytest.raises(Refusal, match="name an object, or point"):
        ask("How big is it?", "a new one")


def test_a_goal_becomes_timed_chores_on_things_that_are_there(talker, kitchen_queries, overlap):
    reply, subtasks = talker.ask("Get the kitchen ready for dinner", kitchen_queries)
    assert len(subtasks) == len(reply.mentions) >= 3
    assert all(sub.estimated and sub.duration > 0 for sub in subtasks)
    boxes = {mention.label: mention.target.box for mention in reply.mentions}
    boxes["dining table"] = boxes.pop("table")  # the only table needs no longer name
    assert all(overlap(box, label) > 0.25 for label, box in boxes.items())


def test_every_chore_for_a_goal_is_read_as_one_subtask_on_its_own_object(grant):
    words = grant.vocabulary
    for line in sorted({chore for chores in known_goals().values() for chore in chores}):
        [chore] = grant.read(line.replace("{", "").replace("}", "").capitalize() + ".").subtasks
        named = map(words.class_of, (reference.phrase for reference in objects_of(chore)))
        assert words.class_of(line.partition("{")[2].partition("}")[0]) in named, line


@pytest.mark.parametrize(
    ("question", "more", "cause"),
    [
        (" \u200b", {}, "empty"),
        ("why " * 300, {}, "the limit is 1000"),
        ("What is this?", {"object_id": 9999}, "no object 9999"),
        ("What is this?", {"point": (50, 0, 0)}, "nothing within"),
        ("What is this?", {"point": ON_THE_FRIDGE, "object_id": 1}, "not both"),
    ],
)
def test_a_bad_question_is_refused_with_the_reason(ask, question, more, cause):
    with pytest.raises(Refusal, match=cause):
        ask(question, **more)


def test_talking_leaves_the_scheduling_model_as_it_was(grant, kitchen_queries):
    before = {name: value.clone() for name, value in grant.language.state_dict().items()}
    Talker(grant).ask("What colour is the fridge?", kitchen_queries)
    assert all(
        torch.equal(value, before[name]) for name, value in grant.language.state_dict().items()
    )
