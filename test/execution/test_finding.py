"""Searching, looking before acting, and asking. A stand-in says what each view shows."""

from dataclasses import replace

import numpy as np
import pytest
from missions import no_camera, solid, thing

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import (
    Drive,
    Examine,
    FindAt,
    Look,
    Offer,
    Perform,
    Places,
    Remember,
)
from ors3d_ros.plan import Candidate, Subtask
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name
from ors3d_ros.speech.config import DialogueConfig
from ors3d_ros.speech.dialogue import Dialogue

BLANK = np.zeros((8, 8, 3), np.uint8), np.zeros((8, 8), np.float32)
VIEW = Keyframe.of(Frame(*BLANK, np.eye(3), np.eye(4)))
NEAR, FAR = (replace(thing("the cup", x, 1, 0.7, x + 0.1, 1.1, 0.8), small=True) for x in (1, 9))
WASHER = thing("the washer", 0, 2.4, 0, 0.6, 3, 0.9)
RINSE = Subtask(1, "rinse the cup", 60, verb="clean", target=NEAR)
LOST = replace(RINSE, target=replace(NEAR, found=False, score=0.0, box=(0,) * 6))
PLACES = [
    Candidate(replace(thing(words, x, 1, 0.7, x, 1, 0.7), score=1.0), words)
    for words, x in (("the shelf", 3), ("the desk", 9))
]
CUPS = [
    Candidate(replace(cup, found=False), words, b"\xff\xd8 a photograph")
    for cup, words in ((NEAR, "the red cup"), (FAR, "the blue cup"))
]


@pytest.fixture
def make(make_desk):
    """`cup` is where the cup really is, and the close view shows it from within a metre."""

    def made(cup=None, **config):
        desk = make_desk(**{"navigate": True, "step_mode": "action", **config})
        walls = [(0, 0, 0, 11, 0, 1), (0, 3, 0, 11, 3, 1), (0, 0, 0, 0, 3, 1), (11, 0, 0, 11, 3, 1)]
        points = [solid((0, 0, 0, 11, 3, 0)), *map(solid, walls), NEAR.mask, FAR.mask, WASHER.mask]
        desk.see(room=desk.site.room.with_points(np.vstack(points)), base=(2.0, 2.0, 0.0, 0.0))

        def examine(query):
            if query.reference.phrase == WASHER.phrase:
                return [Candidate(WASHER, "the washer")]
            near = cup and np.linalg.norm(cup.centre[:2] - desk.site.base[:2]) < 1
            return [Candidate(cup, "the cup on the desk")] if near else []

        desk.answers |= {Look: lambda query: VIEW, Examine: examine, Remember: lambda query: None}
        desk.answers |= {Places: lambda query: PLACES, Offer: lambda query: CUPS}
        return desk

    return made


def drive_on(desk):
    """Arrive at one place after another, until a skill is called or nothing is out."""
    while desk.work.goal and desk.work.goal.phase == "driving":
        desk.arrive()
        desk.at(desk.now)


def test_the_skill_gets_the_mask_of_the_close_view(make):
    shifted = replace(thing("the cup", 1.05, 1, 0.7, 1.15, 1.1, 0.8), small=True)
    (desk := make(shifted)).give(100, RINSE)
    drive_on(desk)
    assert np.array_equal(desk.sent(Perform)[0].subtask.target.mask, shifted.mask)


def test_a_thing_that_was_moved_is_searched_for_and_no_skill_gets_the_empty_spot(make):
    (desk := make(FAR)).give(100, RINSE)
    drive_on(desk)
    assert [perform.subtask.target.box for perform in desk.sent(Perform)] == [FAR.box]
    assert "I have found the cup on the desk." in desk.said


def test_a_search_ends_by_saying_where_it_looked_and_a_person_can_then_point(make):
    (desk := make()).give(100, LOST)
    drive_on(desk)
    desk.wait(1)
    assert (desk.states, desk.sent(Perform)) == (["failed"], [])
    assert 'I could not find "the cup". I looked at the shelf and the desk.' in desk.said[-1]
    desk.answers[FindAt] = lambda query: FAR
    desk.tell(desk.now, desk.mission.teaching.set_target, 1, (9.0, 1.0, 0.7))
    assert desk.stage == "do the cup"


def test_a_search_stops_at_its_stated_effort(make):
    (desk := make(FAR, search_time=5)).give(100, LOST)
    drive_on(desk)
    desk.wait(1)
    assert (desk.states, len(desk.sent(Drive))) == (["failed"], 1)


@pytest.mark.parametrize(
    ("runs_for", "then"), [(600, "look the shelf"), (60, "recheck the washer")]
)
def test_it_searches_while_an_appliance_runs_but_not_at_the_cost_of_its_recheck(
    make, runs_for, then
):
    (desk := make(FAR)).give(
        100, Subtask(1, "wash", runs_for, True, target=WASHER), replace(LOST, id=2)
    )
    assert desk.stage == "start the washer"
    drive_on(desk)
    desk.end(desk.now + 10, True)
    assert desk.stage == then


def test_nothing_is_searched_for_unless_motion_is_on(make):
    (desk := make(FAR, navigate=False, step_mode="manual")).give(100, LOST)
    desk.wait(400)
    assert (desk.states, desk.sent(Drive), desk.sent(Look)) == (["waiting"], [], [])


def test_a_taught_thing_that_was_taken_away_is_not_found_and_its_like_is_asked_about(make):
    gone = thing("the cup", 5, 1, 0.7, 5.1, 1.1, 0.8)
    (desk := make(FAR)).see(names=(Name("cup", gone.box, gone.mask),))
    target = desk.submit(100, RINSE).proposal.subtasks[0].target
    assert (target.found, target.score) == (False, 0)
    drive_on(desk)
    desk.wait(1)
    assert (desk.sent(Perform), desk.work.question.choices[0].target.box) == ([], FAR.box)


def test_without_a_camera_it_goes_by_the_map_and_says_so(make):
    (desk := make()).answers[Look] = no_camera
    desk.give(100, RINSE)
    drive_on(desk)
    assert desk.sent(Perform)[0].subtask.target == NEAR
    assert any("cannot look closely" in text for text in desk.said)


@pytest.fixture
def asked(make):
    doubtful = replace(RINSE, target=replace(NEAR, ambiguous=True))
    (desk := make(FAR)).give(100, doubtful, Subtask(2, "wipe", 600, target=WASHER))
    desk.at(100)
    return desk


def test_when_two_fit_it_asks_and_other_work_goes_on(asked):
    assert 'Which one do you mean by "the cup"? 1, the red cup; 2, the blue cup.' in asked.said
    assert (asked.states, asked.stage) == (["waiting", "active"], "do the washer")
    with pytest.raises(Refusal, match="there is no choice 3"):
        asked.tell(101, asked.mission.teaching.choose, 1, 3)


def test_an_answer_in_words_sets_the_target_and_is_remembered(asked):
    asked.tell(101, Dialogue(DialogueConfig(), asked.mission).hear, "the blue one")
    asked.wait(1)
    assert (asked.work.jobs[1].subtask.target.box, asked.work.question) == (FAR.box, None)
    assert [(own.name.name, own.name.box) for own in asked.sent(Remember)] == [("cup", FAR.box)]


def test_a_question_outlives_a_crash_with_its_photographs(asked):
    asked.restart(120)
    assert [choice.photo for choice in asked.work.question.choices] == [CUPS[0].photo] * 2


def test_with_no_answer_it_finishes_the_rest_and_says_what_it_left(asked):
    drive_on(asked)
    asked.at(asked.now + 500)
    assert asked.work.question
    asked.end(asked.now + 1, True)
    asked.wait(2)
    assert asked.states == ["failed", "done"]
    assert 'Not done: subtask 1, "rinse the cup": nobody told me which is' in asked.said[-1]


def test_after_none_of_them_it_never_takes_one_of_them(asked):
    asked.tell(101, asked.mission.asking.none_of_them)
    drive_on(asked)
    asked.end(asked.now + 600, True)
    drive_on(asked)
    asked.wait(1)
    assert (asked.states, len(asked.sent(Perform))) == (["failed", "done"], 1)


def test_exploring_is_refused_without_motion(make):
    with pytest.raises(Refusal, match="navigate:=true"):
        make(navigate=False).submit(100, Subtask(1, "explore", 600, verb="explore"))


@pytest.mark.parametrize(("among", "jobs"), [("all the cups", 4), ("all the cups except mine", 3)])
def test_the_rest_of_all_is_searched_for_in_its_place_in_the_order(make, among, jobs):
    share = replace(RINSE, id=2, verb="carry", destination=WASHER, among=among, after=(1,))
    wipe = Subtask(1, "wipe", 60, target=WASHER)
    (desk := make(FAR)).give(100, wipe, share, replace(wipe, id=3, after=(2,)))
    assert [job.subtask.after for job in desk.work.jobs.values()][2:] == (
        [(2, 4), (1,)] if jobs == 4 else [(2,)]
    )


def test_exploring_that_comes_after_a_search_does_not_hold_it_up(make):
    (desk := make(FAR)).give(100, LOST, Subtask(2, "explore", 600, verb="explore", after=(1,)))
    assert desk.stage == "look the shelf"


def test_work_with_no_place_is_not_done_where_the_robot_stands(make):
    (desk := make()).give(100, Subtask(1, "vacuum", 60, verb="clean"))
    desk.wait(2)
    assert (desk.states, desk.sent(Perform)) == (["waiting"], [])
    assert '"where to vacuum" was not found' in desk.status.requests[0]


def test_a_retry_after_no_answer_never_goes_to_the_guess(make):
    (desk := make(FAR, search_time=0)).give(
        100, replace(RINSE, target=replace(NEAR, ambiguous=True))
    )
    desk.at(500)
    with pytest.raises(Refusal, match="after retry I will ask again"):
        desk.tell(500, desk.mission.teaching.choose, 1, 2)
    desk.answers[Offer] = no_camera
    desk.tell(501, desk.mission.retry)
    assert (desk.states, desk.sent(Drive)) == (["waiting"], [])
