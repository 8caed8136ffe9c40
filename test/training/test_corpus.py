import json
import random
import re
from itertools import pairwise
from statistics import mean, median

import pytest

from ors3d_ros.grant.reader.statements import Act, Slot
from ors3d_ros.grant.reader.tags import Kind, RelationKind, Role
from ors3d_ros.training.corpus import generate
from ors3d_ros.training.corpus.annotation import as_parse, read_line
from ors3d_ros.training.corpus.markup import FOLDER, read_lists
from ors3d_ros.training.corpus.requests import draw_request, written_lines
from ors3d_ros.training.corpus.work import gerund

WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|\S")


@pytest.fixture(scope="module")
def texts():
    rng = random.Random(0)
    return [generate(rng) for _ in range(3000)]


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


def test_every_role_of_a_chore_and_relation_occurs(texts):
    spans = [span for tagged in texts for span in spans_of(tagged)]
    assert {span.role for span in spans} >= {
        role for role in Role if Role.ACTION <= role <= Role.DURATION
    }
    assert {span.relation for span in spans} == set(RelationKind)


def test_a_description_stands_alone_with_a_target_and_no_action(texts):
    for tagged in texts:
        if any(clause.kind is Kind.DESCRIPTION for clause in tagged.clauses):
            (clause,) = tagged.clauses
            roles = {span.role for span in clause.spans}
            assert Role.TARGET in roles
            assert Role.ACTION not in roles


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


def test_a_written_request_gives_its_statements_and_antecedents():
    line = (
        "carry:put [the towels] in {the dryer} and | run:run [it=the dryer] for <d an hour>, please"
    )
    parse = as_parse(read_line(line))
    put, run = parse.statements
    assert parse.text == "put the towels in the dryer and run it for an hour, please"
    assert [segment.text for segment in put.segments] == ["put", "the towels", "in", "the dryer"]
    assert (run.verb, run.said(Slot.DURATION)) == ("run", "an hour")
    assert parse.text[slice(*run.target_antecedent)] == "the dryer"


def test_every_written_request_is_well_formed_and_every_label_occurs():
    lines = written_lines(held_out=True) + written_lines(held_out=False)
    words = [word for line in lines for word in read_line(line)]
    assert len(set(lines)) == len(lines)
    assert not {word.text for word in words} & set("[]{}<>=|")
    assert all(after.text.isdigit() for word, after in pairwise(words) if word.text == "#")  # "#2"
    assert {word.slot for word in words} == set(Slot)
    assert {word.statement.act for word in words if word.statement} == set(Act)


def test_noise_never_takes_an_antecedent_away():
    rng = random.Random(0)
    for words in (draw_request(rng) for _ in range(500)):
        for labels in {word.statement for word in words} - {None}:
            ends = [end for side in labels.antecedents or () for both in side for end in both]
            assert all(end in words for end in ends)
