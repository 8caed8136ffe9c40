from dataclasses import replace

import pytest
from missions import thing

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import FindAt, Read, Remember
from ors3d_ros.plan import Reference, Relation, Request, Subtask, Target

CHAIR = thing("", 1, 1, 0, 1.1, 1.1, 0.1)


@pytest.fixture
def desk(make_desk):
    desk = make_desk()

    def remember(query):
        desk.site = replace(desk.site, names=(*desk.site.names, query.name))

    desk.answers |= {FindAt: lambda _: CHAIR, Remember: remember}
    return desk


def dust(phrase, place=""):
    relations = (Relation("near", (place,)),) if place else ()
    reference = Reference(phrase, relations, f"{phrase} by {place}" if place else "")
    lost = Target(phrase, False, 0.1, (0,) * 6)
    return Subtask(1, "dust it", 60, target=lost, target_reference=reference)


def is_found(desk, subtask):
    return desk.mission.tasks.named([subtask])[0].target.found


def test_a_click_is_remembered_by_all_of_the_words(desk):
    desk.answers[Read] = lambda _: Request((dust("the chair", "the window"),))
    desk.submit(100, task="Dust the chair by the window.")
    desk.tell(101, desk.mission.teaching.click, (1, 1, 0))
    assert 'Subtask 1 has its target. I will remember "the chair by the window".' in desk.said
    others = [dust("the chair", "the door"), dust("the chair"), dust("The Chair", "the window")]
    assert [is_found(desk, subtask) for subtask in others] == [False, False, True]


def test_my_table_is_not_your_table_but_is_the_table_if_only_that_was_taught(desk):
    for name in ("my table", "the desk"):
        desk.tell(100, desk.mission.teaching.teach_name, name, (1, 1, 0))
    found = [is_found(desk, dust(words)) for words in ("my table", "your table", "my desk")]
    assert found == [True, False, True]


def test_nothing_is_promised_until_the_name_is_kept(desk):
    del desk.answers[Remember]
    reply = desk.tell(100, desk.mission.teaching.teach_name, "the bin", (1, 1, 0))
    assert not reply.done()
    desk.tell(101, desk.mission.answer, desk.open.pop(), Refusal("the disk is full"))
    with pytest.raises(Refusal, match="the disk is full"):
        reply.result()


def test_a_request_for_a_click_runs_out(desk):
    desk.tell(100, desk.mission.teaching.teach_name, "the bin", None)
    desk.at(300)
    desk.tell(301, desk.mission.teaching.click, (1, 1, 0))
    assert not desk.site.names


@pytest.mark.parametrize("name", ["", "The", "bad\x1b[2Jname", "x" * 201])
def test_what_is_no_name_is_refused(desk, name):
    with pytest.raises(Refusal, match="a name needs"):
        desk.tell(100, desk.mission.teaching.teach_name, name, (1, 1, 0))
