import json
import random
import re
from itertools import pairwise
from statistics import mean, median

import pytest

from ors3d_ros.grant.reader.tags import Kind, RelationKind, Role
from ors3d_ros.training.corpus import generate
from ors3d_ros.training.corpus.markup import FOLDER, read_lists
from ors3d_ros.training.corpus.work import gerund, verbs, whole_chores

WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|\S")


@pytest.fixture(scope="module")
def texts():
    rng = random.Random(0)
    return [generate(rng, held_out=index % 10 == 0) for index in range(4000)]


def spans_of(tagged):
    return [span for clause in tagged.clauses for span in clause.spans]


def test_a_seed_fixes_the_text():
    assert generate(random.Random(7)) == generate(random.Random(7))


def test_spans_are_in_order_and_on_word_boundaries(texts):
    for tagged in texts:
        words = list(WORD.finditer(tagged.text))
        spans = spans_of(tagged)
        assert all(clause.spans for clause in tagged.clauses), tagged.text
        assert all(a.end <= b.start for a, b in pairwise(spans)), tagged.text
        assert {s.start for s in spans} <= {w.start() for w in words}, tagged.text
        assert {s.end for s in spans} <= {w.end() for w in words}, tagged.text


def test_no_markup_is_left_in_a_text(texts):
    for tagged in texts:
        assert not re.search(r"[A-Z{}|$§@%_]|\*\w|\[[a-z]+:", tagged.text), tagged.text


def test_every_role_and_relation_occurs(texts):
    spans = [span for tagged in texts for span in spans_of(tagged)]
    assert {span.role for span in spans} == set(Role) - {Role.FILLER}
    assert {span.relation for span in spans} == set(RelationKind)


def test_a_description_stands_alone_with_a_target_and_no_action(texts):
    for tagged in texts:
        if any(clause.kind is Kind.DESCRIPTION for clause in tagged.clauses):
            (clause,) = tagged.clauses
            roles = {span.role for span in clause.spans}
            assert Role.TARGET in roles
            assert Role.ACTION not in roles


def test_held_out_chores_and_verbs_are_never_trained_on():
    trained = whole_chores(False) + verbs(False)
    assert not {c.template for c in whole_chores(True)} & {c.template for c in trained}
    assert not {c.verb for c in verbs(True)} & {c.verb for c in trained}
    for pool in (whole_chores, verbs):
        assert 0.07 < len(pool(True)) / (len(pool(True)) + len(pool(False))) < 0.13


def test_durations_do_not_give_the_type_away(texts):
    minutes = {Kind.HANDS_ON: [], Kind.PARALLEL: []}
    for tagged in texts:
        for clause in tagged.clauses:
            for span in clause.spans:
                match = re.fullmatch(r"(\d+) minutes", tagged.text[span.start : span.end])
                if match and span.role is Role.DURATION:
                    minutes[clause.kind].append(int(match[1]))
    middle = median(minutes[Kind.HANDS_ON])
    longer = [mean(value > middle for value in values) for values in minutes.values()]
    assert longer[0] == pytest.approx(longer[1], abs=0.07)


def test_gerunds_are_spelt_right():
    spelt = {"mop": "mopping", "wipe": "wiping", "open": "opening", "unplug": "unplugging"}
    assert {verb: gerund(verb) for verb in spelt} == spelt


def test_everyday_tasks_refer_only_to_their_own_subtasks():
    for line in (FOLDER / "everyday.jsonl").read_text(encoding="utf-8").splitlines():
        subtasks = json.loads(line)["subtasks"]
        for number, subtask in enumerate(subtasks, 1):
            assert set(subtask["after"]) <= set(range(1, len(subtasks) + 1)) - {number}


def test_a_clock_direction_is_never_a_duration(texts):
    roles = {s.role for t in texts for s in spans_of(t) if "o'clock dir" in t.text[s.start : s.end]}
    assert roles == {Role.RELATION}


def test_no_list_is_defined_twice():
    files = [path for path in FOLDER.glob("*.yaml") if path.stem != "verbs"]
    names = [name for path in files for name in read_lists(path)]
    assert len(names) == len(set(names))
