"""The shipped reader, on sentences that it was not trained on."""

import math
from datetime import datetime, timezone
from statistics import mean

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from ors3d_ros.agent import Agent
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.evaluation.reading import read_sets
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.references import read_reference
from ors3d_ros.plan import Instruction, Relation, Subtask
from ors3d_ros.planning.taught_names import with_names
from ors3d_ros.scene.names import Name

NOW = datetime(2030, 1, 15, 17, tzinfo=timezone.utc)
TASK = (
    "Run the washing machine (22 minutes), wipe the table (7 minutes) "
    "and clean the sink (13 minutes)."
)


@pytest.fixture
def read(grant):
    return lambda task: list(grant.read(task, NOW).subtasks)


@pytest.mark.parametrize(
    "task", ["Explore the house.", "Please map the flat", "Have a look around the flat"]
)
def test_exploring_has_a_verb_of_its_own_and_no_target(read, task):
    assert [(own.verb, own.target_phrase) for own in read(task)] == [("explore", "")]


@pytest.mark.parametrize(
    ("task", "place"),
    [
        ("Would you run the hoover round the bedroom.", "the bedroom"),
        ("Run a cloth over the desk for 3 minutes", "the desk"),
    ],
)
def test_what_is_cleaned_is_the_target_and_not_the_tool(read, task, place):
    [subtask] = read(task)
    assert (subtask.verb, subtask.target_phrase) == ("clean", place)
    assert subtask.action.lower() in task.lower()


def test_what_is_asked_for_shares_no_destination_with_the_chore_before(read):
    task = "Hey, go grab the laptop and bring it here. Another thing: go ahead and bring the "
    task += "shampoo over to the dining table; could i have the spray bottle, please."
    assert [own.destination_phrase for own in read(task)] == ["me", "the dining table", "me"]


def test_an_order_that_the_parser_passes_over_is_read_or_said_to_be_unread(grant):
    task = "Would you mind fetching me the fruit bowl. Oh, and i need you in the kitchen; pop the "
    task += "washing machine on for 36 minutes, would you. Would you pick up the cup and leave it "
    request = grant.read(f"{task}in the sink.", NOW)
    assert "kitchen" in str([*request.unread, *(own.text for own in request.subtasks)])


def test_getting_a_machine_loaded_is_one_stage(read):
    task = "Please place the shampoo on the kitchen island and please get the dishwasher loaded, "
    verbs = [own.verb for own in read(f"{task}run it for 15 minutes, then take everything out.")]
    assert verbs == ["carry", "load", "run", "unload"]


@pytest.mark.parametrize(
    "words",
    [
        "don't clean the sofa",
        "i've changed my mind, don't clean the sofa",
        "i know i asked you to clean the sofa, but leave it, i'll do it myself",
    ],
)
def test_a_change_of_mind_alone_is_about_the_work_in_hand(grant, words):
    request = grant.read(words, NOW)
    assert (request.instructions, request.unread) == ((Instruction("skip", "clean the sofa"),), ())


@pytest.mark.oldest
@pytest.mark.parametrize(
    "task",
    [
        TASK,
        TASK.upper(),
        "\ufeff" + TASK.replace(" (", "\u00a0(").replace(", ", ",\r\n"),
        "1. Run the washing machine - 22 min\n2. Wipe the table - 7 min\n3. Clean the sink 13min",
        "please run the washing machine for twenty two minutes wipe the table for seven minutes "
        "and clean the sink for thirteen minutes",
    ],
)
def test_a_task_reads_the_same_however_it_is_put(read, task):
    assert [(own.text.lower(), own.duration, own.parallel, own.after) for own in read(task)] == [
        ("run the washing machine", 1320, True, ()),
        ("wipe the table", 420, False, ()),
        ("clean the sink", 780, False, ()),
    ]


def test_the_type_follows_the_action_and_not_the_noun_or_the_length(read):
    subtasks = read("Unload the dishwasher (50 minutes), run the dishwasher (3 minutes)")
    assert [subtask.parallel for subtask in subtasks] == [False, True]


def test_stated_order_lateness_and_negation_are_kept(read):
    first, second = read(
        "Run the dryer for 40 minutes, no rush. After that fold the towels (10 min). "
        "Don't touch the oven."
    )
    assert (first.max_late, second.after) == (math.inf, (1,))


def test_a_missing_duration_is_estimated_and_a_flame_is_a_hazard(read):
    [soup] = read("Simmer the soup on the stove")
    assert (soup.estimated, soup.hazard, soup.parallel) == (True, True, True)
    assert 120 <= soup.duration <= 7200


def test_one_verb_serves_several_objects(read):
    table, desk = read("Wipe the table for 5 minutes and the desk for 3 minutes")
    assert (table.text, desk.action, desk.duration) == ("Wipe the table", "wipe the desk", 180)


@pytest.mark.parametrize(
    ("task", "sought", "phrase"),
    [
        ("Heat the soup in the microwave", "the microwave", "the soup in the microwave"),
        ("Fry the eggs on the stove", "the stove", "the eggs on the stove"),
        ("Charge the phone on the desk", "the phone", "the phone on the desk"),
        ("Run the fan in the bedroom", "the fan", "the fan in the bedroom"),
    ],
)
def test_work_in_an_appliance_is_done_at_the_appliance(read, task, sought, phrase):
    [subtask] = read(task)
    assert (subtask.target_reference.phrase, subtask.target_phrase) == (sought, phrase)


def test_a_name_that_was_taught_for_an_appliance_holds_for_work_in_it(read):
    [subtask] = read("Heat the soup in the microwave")
    assert with_names(subtask, [Name("microwave", (0,) * 6, np.zeros((1, 3)))]).target.taught


def test_a_gerund_becomes_a_command(read):
    [subtask] = read("Please tidy up, including (1) mopping the floor (5 minutes)")
    assert (subtask.text, subtask.action) == ("mopping the floor", "mop the floor")


def test_a_description_gives_its_target_and_landmarks(grant):
    reference = read_reference("the black chair between the sofa and the lamp", grant.language.tag)
    assert reference.phrase == "the black chair"
    assert reference.relations == (Relation("between", ("the sofa", "the lamp")),)


def test_ready_subtasks_keep_what_their_caller_said(grant):
    [subtask] = grant.read([Subtask(0, "wipe the table", 12.5, parallel=True)]).subtasks
    assert (subtask.id, subtask.duration, subtask.parallel) == (1, 12.5, True)
    assert subtask.target_phrase == "the table"


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        (" \u200b\n", "empty"),
        ("Good morning, robot!", "no chore"),
        ("Do not:\n- turn on the oven\n- run the dryer", "not to be done"),
        ("Bake the bread for 30 minutes, actually 5 minutes less", "takes time away"),
        ("wipe the table " * 600, "8000"),
        ("wipe the table (-5 minutes)", "negative"),
    ],
)
def test_what_is_no_task_is_refused_with_the_reason(read, task, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        read(task)
    assert refusal.value.code is ErrorCode.INVALID_TASK


@pytest.mark.parametrize(
    ("task", "fields"),
    [
        ("In 20 minutes, turn off the oven", {"not_before": [1200], "hazard": [False]}),
        ("Start the washer at 6 pm", {"not_before": [3600], "verb": ["run"]}),
        (
            "Have the table wiped by half past five",
            {"deadline": [1800], "action": ["wipe the table"]},
        ),
        (
            "Run the dishwasher for 60 minutes, unload it, wipe the fridge",
            {"verb": ["run", "unload", "clean"], "after": [(), (1,), ()]},
        ),
        (
            "put the stuff in the dryer, set it going for 35 minutes, and take it all out after",
            {"verb": ["load", "run", "unload"], "target_phrase": ["the dryer"] * 3},
        ),
        (
            "Run the dryer for 35 minutes, then take everything out of the fridge",
            {"verb": ["run", "unload"], "target_phrase": ["the dryer", "the fridge"]},
        ),
        (
            "Run the dryer for 35 minutes, then take out everything except the towels",
            {"action": ["run the dryer", "unload the dryer except the towels"]},
        ),
        (
            "Run the dryer for 35 minutes, then take everything out of it",
            {"verb": ["run", "unload"], "target_phrase": ["the dryer"] * 2},
        ),
        (
            "Preheat the oven, put the lasagne in, bake it for 40 minutes, then take it out",
            {"after": [(), (1,), (2,), (3,)], "hazard": [True, False, True, False]},
        ),
        (
            "Get the teapot, rinse it in the sink and put it back",
            {"target_phrase": ["the teapot"] * 3, "after": [(), (1,), (2,)]},
        ),
        ("Wipe the fridge, no wait, the oven", {"action": ["wipe the oven"], "parallel": [False]}),
        ("Clean everything except the stove", {"target_phrase": ["everything"], "all": [True]}),
        ("Run the dryer for 40 minutes, no wait, make that 50", {"duration": [3000]}),
        ("Wipe the table and the counter, 5 minutes each", {"duration": [300, 300]}),
        ("Bring me the banana", {"verb": ["carry"], "destination_phrase": ["me"]}),
        ("Go to the kitchen", {"verb": ["go"], "target_phrase": ["the kitchen"]}),
        (
            "Take the milk out of the fridge and put it on the table",
            {"target_phrase": ["the milk"], "destination_phrase": ["the table"]},
        ),
        ("Turn on the heater", {"verb": ["switch_on"], "hazard": [True]}),
        (
            "Remind me at 6 to call the vet",
            {"announcement": ["call the vet"], "not_before": [3600]},
        ),
        ("Stir the soup every 10 minutes for half an hour", {"not_before": [0, 600, 1200]}),
    ],
)
def test_a_request_is_read_whole(grant, task, fields):
    request = grant.read(task, NOW)
    assert {name: [getattr(own, name) for own in request.subtasks] for name in fields} == fields
    assert not request.unread


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("Tomorrow:\n- mop the hall\n- feed the cat", [(54000, None)] * 2),
        ("Wednesday's chores\n1. mop the hall\n2. feed the cat", [(54000, None)] * 2),
        ("Tuesday:\n- mop the hall\n- feed the cat", [(0, None)] * 2),
        ("By 6pm:\n- mop the hall\nAfter 8pm:\n- feed the cat", [(0, 3600), (10800, None)]),
        ("Don't:\n- run the oven\nDo:\n- mop the hall\n- feed the cat", [(0, None)] * 2),
        ("- [ ] mop the hall\n- [x] run the oven\n- [ ] feed the cat", [(0, None)] * 2),
        ("* mop the hall\n* feed the cat\n* ~~run the oven~~", [(0, None)] * 2),
        ("\u2705 mop the hall\n\u2705 feed the cat", [(0, None)] * 2),
    ],
)
def test_a_lists_headings_and_ticks_are_read(grant, task, expected):
    request = grant.read(task, NOW)
    assert [own.text for own in request.subtasks] == ["mop the hall", "feed the cat"]
    assert [(own.not_before, own.deadline) for own in request.subtasks] == expected
    assert not request.unread


@pytest.mark.parametrize(
    ("task", "unread"),
    [
        ("If the bin is full, empty it", "If the bin is full"),
        ("Vacuum the hall once the guests have left", "once the guests have left"),
        ("Water the fern every evening", "every evening"),
        ("Put it on the table", "it"),
        ("After dinner:\n- wipe the table\n- mop the floor", "After dinner:"),
    ],
)
def test_what_the_robot_cannot_judge_is_unread(grant, task, unread):
    assert grant.read(task, NOW).unread == (unread,)


@pytest.mark.parametrize(
    ("words", "instruction"),
    [
        ("Give the dishwasher ten more minutes", Instruction("more_time", "the dishwasher", 600)),
        ("skip the sink", Instruction("skip", "the sink")),
        ("clean the oven instead", Instruction("instead")),
        ("the dryer has finished", Instruction("finished", "the dryer")),
        ("done", Instruction("finished")),
        ("how long is left?", Instruction("time_left")),
        ("what are you doing?", Instruction("status")),
        ("Where is the sofa?", Instruction("question", "Where is the sofa?")),
    ],
)
def test_words_about_the_work_in_hand_make_no_chore(grant, words, instruction):
    request = grant.read(words, NOW)
    assert (request.instructions, request.unread) == ((instruction,), ())
    assert bool(request.subtasks) == (instruction.kind == "instead")


def test_a_plan_has_the_contracts_fields_and_refuses_a_pure_instruction():
    agent = Agent()
    plan = agent.plan("If it is dark, bring me the torch at 6 pm", NOW).to_json()
    expected = {"verb": "carry", "destination_phrase": "me", "not_before": 3600, "deadline": None}
    assert plan["unread"] == ["If it is dark"]
    assert expected.items() <= plan["subtasks"][0].items()
    with pytest.raises(Refusal, match="work in hand"):
        agent.plan("skip the sink")


def test_a_longer_request_than_the_encoder_takes_is_read_to_its_end(read):
    looks, nouns = ("small red", "tall oak", "old blue", "low pine"), ("shelf", "desk", "chair")
    things = [f"the {look} {noun}" for look in looks for noun in nouns] * 4
    subtasks = read(", ".join(f"dust {thing} for 2 minutes" for thing in things))
    assert [subtask.target_phrase for subtask in subtasks] == things


def test_a_users_language_weights_of_format_1_still_judge_the_types(grant, tmp_path):
    """The shipped file is of that format. This copy has learned that all work is parallel."""
    shipped = grant.weights_file("language.safetensors")
    with safe_open(shipped, "pt") as file:
        metadata, weights = file.metadata(), load_file(shipped)
    assert '"format": 1' in metadata["language_model"]
    weights["tagger.classify.bias"][-4] += 50  # PARALLEL, before DESCRIPTION, hazard and duration
    save_file(weights, tmp_path / shipped.name, metadata)
    [subtask] = Grant(GrantConfig(weights=str(tmp_path))).read("wipe the table").subtasks
    assert (subtask.target_phrase, subtask.parallel) == ("the table", True)


def test_requests_that_others_wrote_are_read(grant, data):
    sets = dict(read_sets(grant, data))
    for name, least in (("requests", 0.85), ("huric", 0.88)):
        assert mean(reading.right for reading in sets[name]) >= least
