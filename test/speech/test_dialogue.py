import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ors3d_ros.errors import Refusal
from ors3d_ros.plan import Subtask, Target
from ors3d_ros.speech.config import DialogueConfig
from ors3d_ros.speech.dialogue import PATIENCE, Call, Dialogue, Say, Schedule

TASK = "Wipe the table for 5 minutes."
CHATTER = "Did you see the match?"


class Room:
    """A dialogue, and an executor that answers a task when `read` is called."""

    def __init__(self, may_move=True, wake_phrase=""):
        self.dialogue = Dialogue(DialogueConfig(wake_phrase=wake_phrase), may_move)
        self.now, self.request = 0.0, None
        self.said, self.calls, self.started = [], [], []

    def say(self, *texts, read=True):
        for text in texts:
            self.do(self.dialogue.hear(text, self.now))
            while read and self.request:
                self.read()

    def read(self):
        request, self.request = self.request, None
        if self.dialogue.called_off or "wipe" not in request.task.lower():
            reason = 'I find no chore in the task: try "wipe the table (5 minutes)"'
            return self.do(self.dialogue.refused(reason, self.now))
        proposal = (request.task, len(self.said)) if request.confirm else None
        if proposal:
            self.dialogue.proposal = proposal
        else:
            self.started.append(request.task)
        return self.do(self.dialogue.planned([Subtask(1, request.task, 300)], proposal, self.now))

    def wait(self, seconds):
        self.now += seconds
        self.do(self.dialogue.tick(self.now))

    def do(self, commands):
        for command in commands:
            match command:
                case Schedule():
                    assert self.request is None
                    self.request = command
                case Say(text):
                    self.said.append(text)
                    self.dialogue.announced(text, self.now)
                case Call(service):
                    self.calls.append(service)
                    if service == "confirm":
                        self.started.append(self.dialogue.proposal[0])
                    if service in ("confirm", "discard"):
                        self.dialogue.proposal = None
                    if service in ("pause", "resume"):
                        self.dialogue.paused = service == "pause"


def test_a_task_that_would_move_the_robot_waits_for_a_yes():
    (room := Room()).say(TASK)
    assert room.said[-1].endswith("Shall I start?")
    assert not room.started
    room.say("Yes please.", "Yes.")
    assert room.started == [TASK]


def test_a_robot_that_stands_still_starts_at_once_and_says_what_it_heard():
    (room := Room(may_move=False)).say(TASK)
    assert room.started == [TASK]
    assert TASK in room.said[0]


def test_the_read_back_has_all_that_a_yes_vouches_for():
    dialogue = Room().dialogue
    dialogue.hear(TASK, 0)
    lost = Target("the bin", found=False, score=0.1, box=(0,) * 6)
    subtasks = [
        Subtask(4, "run the dryer", 5400, parallel=True),
        Subtask(5, "empty the bin", 120, estimated=True, after=(4,), target=lost),
    ]
    assert dialogue.planned(subtasks, "proposal", 0) == [
        Say(
            "I heard: run the dryer, 1 hour 30 minutes, left running; empty the bin, my guess is "
            '2 minutes, after "run the dryer", but "the bin" was not found. Shall I start?'
        )
    ]


@pytest.mark.parametrize("ending", ["No.", "Cancel.", "Stop!", None])
def test_a_plan_that_is_declined_or_left_unanswered_is_discarded(ending):
    (room := Room()).say(TASK)
    room.say(ending) if ending else room.wait(PATIENCE + 20)
    room.say("Yes.")
    assert room.calls[-1] == "discard"
    assert not room.started


def test_a_yes_from_before_the_read_back_does_not_count():
    (room := Room()).say(TASK)
    room.say("Wipe the desk.", "Yes.", read=False)
    room.read()
    assert not room.started
    room.say("Yes.")
    assert room.started == ["Wipe the desk."]


@pytest.mark.parametrize("answer", ["Yes.", "No."])
def test_an_answer_leaves_another_callers_plan_alone(answer):
    (room := Room()).say(TASK)
    room.dialogue.proposal = ("mop the floor", 0)
    room.say(answer)
    assert not room.calls


def test_after_chatter_the_question_is_asked_again_without_an_example_task():
    (room := Room()).say(TASK, CHATTER)
    assert room.said[-1] == "I cannot take that on: I find no chore in the task. Shall I start?"
    room.say("Yes.")
    assert room.started == [TASK]


def test_endless_chatter_does_not_keep_a_question_open():
    (room := Room()).say(TASK)
    for _ in range(20):
        room.wait(20)
        room.say(CHATTER)
    room.say("Yes.")
    assert room.calls == ["discard"]


def test_a_task_that_a_pause_cut_in_two_is_put_together():
    (room := Room()).say(TASK, "And mop the floor.", "yes")
    assert room.started == ["Wipe the table for 5 minutes And mop the floor."]


def test_stop_does_not_wait_for_the_language_model_and_calls_off_what_came_before():
    (room := Room(wake_phrase="hey robot")).say(f"Hey robot, {TASK}", read=False)
    room.say("Hey robot, wipe the desk.", "Stop!", read=False)
    assert room.calls == ["pause"]
    room.read()
    assert (room.dialogue.proposal, room.request) == (None, None)


def test_motion_resumes_only_after_a_yes():
    (room := Room()).say("Carry on.", "Stop.", "Carry on.")
    assert (room.calls, room.said) == (["pause"], ["Shall I get back to work?"])
    room.say("Yes.")
    assert room.calls == ["pause", "resume"]
    (still := Room(may_move=False)).say("Stop.", "Carry on.")
    assert still.calls == ["pause", "resume"]


def test_work_is_dropped_only_after_a_yes():
    (room := Room(may_move=False)).say(TASK, "Cancel everything.", "No.", "Cancel the task.")
    assert not room.calls
    room.say("Yes.")
    assert room.calls == ["cancel"]


def test_without_the_wake_phrase_nothing_is_read_or_said():
    (room := Room(wake_phrase="hey robot")).say(TASK, CHATTER, "Cancel everything.", "Yes.")
    assert not room.said
    room.say("Hey robot.", TASK, "Yes.")
    assert room.started == [TASK]
    room.say("Hey robot.")
    room.wait(60)
    room.say(TASK)
    assert room.said[-1] == "I am listening."


def test_a_yes_after_other_talk_needs_the_wake_phrase():
    (room := Room(wake_phrase="hey robot")).say(f"Hey robot, {TASK}", CHATTER, "Yes.")
    assert not room.started
    room.say("Hey robot, yes.")
    assert room.started == [TASK]


def test_the_robot_does_not_obey_its_own_loudspeaker_but_a_person_may_repeat_themselves():
    room = Room(may_move=False)
    room.dialogue.announced("First, I will wipe the table. It takes 5 minutes.", 0)
    room.say("first i will wipe the cable it takes five minutes", TASK)
    room.say(room.said[-1].upper(), TASK)
    assert room.started == [TASK, TASK]


def test_a_flood_of_words_is_not_stored_up():
    (room := Room(may_move=False)).say(*[TASK] * 50, read=False)
    while room.request:
        room.read()
    assert len(room.started) == 5
    assert "busy" in room.said[0]


@pytest.mark.parametrize("phrase", [" ", "?!", "a" * 61])
def test_a_wake_phrase_that_cannot_be_said_is_refused(phrase):
    with pytest.raises(Refusal, match="wake_phrase"):
        DialogueConfig(wake_phrase=phrase)


WORDS = [TASK, "And wipe the desk.", CHATTER, "Yes.", "No.", "Stop.", "Carry on.", "Cancel it."]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, "Yes.", "read", "read", "wait"]), max_size=25))
def test_whatever_starts_was_read_back_before_a_yes_with_no_stop_since(events):
    room, vouched = Room(), set()
    for event in events:
        before = len(room.started)
        if event == "read" and room.request:
            room.read()
        elif event == "wait":
            room.wait(30)
        elif event in WORDS:
            if event == "Yes." and room.dialogue.proposal:
                vouched.add(room.dialogue.proposal[0])
            elif event == "Stop.":
                vouched.clear()
            room.say(event, read=False)
        for task in room.started[before:]:
            assert task in vouched
            assert any(f"I heard: {task}" in text for text in room.said)
