from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from missions import Desk

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import Read
from ors3d_ros.plan import Request, Subtask, Target
from ors3d_ros.speech.config import PATIENCE, DialogueConfig
from ors3d_ros.speech.dialogue import Dialogue
from ors3d_ros.speech.wake_filter import WakeFilter

TASK = "Wipe the table for 5 minutes."
CHATTER = "Did you see the match?"


class Room(Desk):
    """A dialogue with a real mission. A stand-in reads each task when `read` is called."""

    def __init__(self, file, may_move=True, wake_phrase=""):
        super().__init__(file, step_mode="action" if may_move else "manual", confirm="auto")
        self.dialogue = Dialogue(DialogueConfig(wake_phrase=wake_phrase), self.mission)
        del self.answers[Read]

    def say(self, *texts, read=True):
        for text in texts:
            self._then(self.dialogue.hear, text)
            while read and self.open:
                self.read()

    def read(self, *subtasks, unread=()):
        query = self.open.pop(0)
        answer = Request(subtasks or (Subtask(1, query.task, 300),), unread)
        if "wipe" not in query.task.lower():
            answer = Refusal('I find no chore in the task: try "wipe the table (5 minutes)"')
        self._then(self.mission.answer, query, answer)

    def wait(self, seconds):
        """In one leap."""
        self.at(self.now + seconds)

    def take_anothers_task(self):
        self.submit(self.now, mop := Subtask(1, "mop the floor", 60))
        self._then(self.mission.answer, self.open.pop(), Request((mop,)))

    def _then(self, event, *arguments):
        before = len(self.said)
        self.tell(self.now, event, *arguments)
        self.wait(0)
        for text in self.said[before:]:
            self.dialogue.announced(text)

    @property
    def started(self):
        return [job.subtask.text for job in self.work.jobs.values()]


@pytest.fixture
def make_room(tmp_path):
    return lambda **options: Room(Path(mkdtemp(dir=tmp_path), "journal.sqlite3"), **options)


def test_a_task_that_would_move_the_robot_waits_for_a_yes(make_room):
    (room := make_room()).say(TASK)
    assert room.said[-1].endswith("Shall I start?")
    assert not room.started
    room.say("Yes please.", "Yes.")
    assert room.started == [TASK]


def test_a_robot_that_stands_still_starts_at_once_and_says_what_it_heard(make_room):
    (room := make_room(may_move=False)).say(TASK)
    assert room.started == [TASK]
    assert room.said[0].startswith(f"I heard: {TASK}")


def test_the_read_back_has_all_that_a_yes_vouches_for(make_room):
    (room := make_room()).say(TASK, read=False)
    lost = Target("the bin", found=False, score=0.1, box=(0,) * 6)
    dryer = Target("the dryer", True, 0.9, (0, 0, 0, 1, 1, 1), ambiguous=True)
    room.read(
        Subtask(1, "run it", 5400, True, action="run the dryer", target=dryer, not_before=50400),
        Subtask(2, "empty the bin", 120, estimated=True, after=(1,), target=lost, deadline=86400),
        unread=("if it is full",),
    )
    assert room.said == [
        "I heard: run the dryer, 1 hour 30 minutes, left running, not before 07:00 tomorrow, but "
        'more than one object fits "the dryer", but no known free floor is within reach of "the '
        'dryer"; empty the bin, my guess is 2 minutes, finished by 17:00 tomorrow, after "run the '
        'dryer", but "the bin" was not found. I did not understand "if it is full", and the plan '
        "takes no account of it. Shall I start?"
    ]


@pytest.mark.parametrize("ending", ["No.", "Cancel.", "Stop!", None])
def test_a_plan_that_is_declined_or_left_unanswered_is_discarded(make_room, ending):
    (room := make_room()).say(TASK)
    room.say(ending) if ending else room.wait(PATIENCE + 20)
    room.say("Yes.")
    assert (room.work.proposal, room.started) == (None, [])


def test_a_yes_from_before_the_read_back_does_not_count(make_room):
    (room := make_room()).say(TASK)
    room.say("Wipe the desk.", "Yes.", read=False)
    room.read()
    assert not room.started
    room.say("Yes.")
    assert room.started == ["Wipe the desk."]


@pytest.mark.parametrize("answer", ["Yes.", "No."])
def test_an_answer_leaves_another_callers_plan_alone(make_room, answer):
    (room := make_room()).say(TASK)
    room.take_anothers_task()
    room.say(answer)
    assert (room.status.awaits_confirmation, room.started) == (True, [])


def test_after_chatter_the_question_is_asked_again_without_an_example_task(make_room):
    (room := make_room()).say(TASK, CHATTER)
    assert room.said[-1] == "I cannot take that on: I find no chore in the task. Shall I start?"
    room.say("Yes.")
    assert room.started == [TASK]


def test_endless_chatter_does_not_keep_a_question_open(make_room):
    (room := make_room()).say(TASK)
    for _ in range(20):
        room.wait(20)
        room.say(CHATTER)
    room.say("Yes.")
    assert (room.work.proposal, room.started) == (None, [])


def test_a_task_that_a_pause_cut_in_two_is_put_together(make_room):
    (room := make_room()).say(TASK, "And mop the floor.", "yes")
    assert room.started == ["Wipe the table for 5 minutes And mop the floor."]


def test_stop_does_not_wait_for_the_language_model_and_calls_off_what_came_before(make_room):
    (room := make_room(wake_phrase="hey robot")).say(f"Hey robot, {TASK}", read=False)
    room.say("Hey robot, wipe the desk.", "Stop!", read=False)
    assert room.work.paused
    room.read()
    assert (room.work.proposal, room.open) == (None, [])


def test_a_stop_says_what_it_has_not_turned_off(make_room):
    (room := make_room(may_move=False)).say(TASK, read=False)
    room.read(Subtask(1, "run the oven", 600, parallel=True))
    room.say("Stop the oven.")
    assert room.said[-1].endswith('nothing off, so this goes on: subtask 1, "run the oven".')


def test_motion_resumes_only_after_a_yes(make_room):
    (room := make_room()).say("Carry on.", "Stop.", "Carry on.")
    assert (room.work.paused, room.said) == (True, ["I have paused.", "Shall I get back to work?"])
    room.say("Yes.")
    assert (room.work.paused, room.said[-1]) == (False, "I am back at work.")
    (still := make_room(may_move=False)).say("Stop.", "Carry on.")
    assert still.said == ["I have paused.", "I am back at work."]


def test_work_is_dropped_only_after_a_yes(make_room):
    (room := make_room(may_move=False)).say(TASK, "Cancel everything.", "No.", "Cancel the task.")
    assert room.states == ["active"]
    room.say("Yes.")
    assert room.states == ["cancelled"]


def test_without_the_wake_phrase_nothing_is_read_or_said(make_room):
    (room := make_room(wake_phrase="hey robot")).say(TASK, CHATTER, "Cancel everything.", "Yes.")
    assert not room.said
    room.say("Hey robot.", TASK, "Yes.")
    assert room.started == [TASK]
    room.say("Hey robot.")
    room.wait(60)
    room.say(TASK)
    assert room.said[-1] == "I am listening."


def test_a_yes_after_other_talk_needs_the_wake_phrase(make_room):
    (room := make_room(wake_phrase="hey robot")).say(f"Hey robot, {TASK}", CHATTER, "Yes.")
    assert not room.started
    room.say("Hey robot, yes.")
    assert room.started == [TASK]


def test_the_robot_does_not_obey_its_own_loudspeaker_but_a_person_may_repeat_themselves(make_room):
    room = make_room(may_move=False)
    room.dialogue.announced("First, I will wipe the table. It takes 5 minutes.")
    room.say("first i will wipe the cable it takes five minutes", TASK)
    room.say(room.said[0].upper(), TASK)
    assert room.started == [TASK, TASK]


def test_a_flood_of_words_is_not_stored_up(make_room):
    (room := make_room(may_move=False)).say(*[TASK] * 50, read=False)
    while room.open:
        room.read()
    assert len(room.started) == 5
    assert "busy" in room.said[0]


@pytest.mark.parametrize("phrase", [" ", "?!", "a" * 61])
def test_a_wake_phrase_that_cannot_be_said_is_refused(phrase):
    with pytest.raises(Refusal, match="wake_phrase"):
        DialogueConfig(wake_phrase=phrase)


WORDS = [TASK, "And wipe the desk.", CHATTER, "Yes.", "No.", "Stop.", "Carry on.", "Cancel it."]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, "Yes.", "read", "read", "wait"]), max_size=25))
def test_whatever_starts_was_read_back_before_a_yes_with_no_stop_since(tmp_path_factory, events):
    room, vouched = Room(tmp_path_factory.mktemp("room") / "journal.sqlite3"), set()
    for event in events:
        before = len(room.started)
        if event == "read" and room.open:
            room.read()
        elif event == "wait":
            room.wait(30)
        elif event in WORDS:
            if event == "Yes." and room.work.proposal:
                vouched.add(room.work.proposal.subtasks[0].text)
            elif event == "Stop.":
                vouched.clear()
            room.say(event, read=False)
        for task in room.started[before:]:
            assert task in vouched
            assert any(f"I heard: {task}" in text for text in room.said)
    room.journal.close()


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*WORDS, "Hey robot.", f"So. Hey robot, {TASK}", "Hey robot, yes.", "wait"]
        ),
        max_size=12,
    )
)
def test_the_speech_nodes_filter_keeps_nothing_from_the_dialogue_that_it_would_act_on(
    tmp_path_factory, events
):
    files = (tmp_path_factory.mktemp("room") / "journal.sqlite3" for _ in range(2))
    direct, filtered = (Room(file, wake_phrase="hey robot") for file in files)
    wake_filter = WakeFilter("hey robot")
    for event in [f"Hey robot, {TASK}", *events]:
        before = len(filtered.said)
        if event == "wait":
            direct.wait(30)
            filtered.wait(30)
        else:
            direct.say(event)
            filtered.say(wake_filter.addressed_part(event, filtered.now))
        for text in filtered.said[before:]:
            wake_filter.announced(text, filtered.now)
    assert (filtered.said, filtered.started) == (direct.said, direct.started)
