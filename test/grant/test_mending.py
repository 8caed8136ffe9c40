"""Labels that no sentence can have, written in the corpus's notation, and what is made of them."""

import pytest

from ors3d_ros.grant.reader.mending import mend
from ors3d_ros.grant.reader.segments import group_words, join_segments
from ors3d_ros.grant.reader.words import split_words
from ors3d_ros.training.corpus.annotation import as_parse, read_line, word_labels


def mended(line, text):
    labelled = read_line(line)
    words, slots = split_words(text), [word.slot for word in labelled]
    assert [word.text for word in words] == [word.text for word in labelled]
    openings = word_labels(labelled)[2]
    mend(words, slots, openings, [0.0] * len(words))
    groups = group_words(slots, openings)
    return [parts(join_segments(text, words, slots, openings, group)) for group in groups]


def parts(segments):
    return [(own.slot, [word.text for word in split_words(own.text)]) for own in segments]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("mop by 6:30pm", "clean:mop <b by 6> <s :30> | <b pm>", "clean:mop <b by 6:30pm>"),
        ("lay table 4m", "do:lay [table 4] <d m>", "do:lay [table] <d 4m>"),
        (
            "keep the fan going",
            "run:keep | [the fan] run:going",
            "run:keep [the fan] going",
        ),
        (
            "dust. second, mop",
            "clean:dust. second, | clean:mop",
            "clean:dust. | <t second>, clean:mop",
        ),
        (
            "fold the bibs along with the vests",
            "do:fold [the bibs along with the vests]",
            "do:fold [the bibs] ~ along with [the vests]",
        ),
        (
            "soak it 2 hours, no rush",
            "run:soak [it=?] <d 2 hours>, no rush",
            "run:soak [it=?] <d 2 hours>, <k no rush>",
        ),
        ("no rush, but mop", "no rush, but clean:mop", "no rush, but clean:mop"),
        (
            "mop, before that dust",
            "clean:mop, | <t before that> clean:dust",
            "clean:mop, | <p before that> clean:dust",
        ),
    ],
)
def test_impossible_labels_are_mended(text, wrong, right):
    statements = as_parse(read_line(right)).statements
    assert mended(wrong, text) == [parts(statement.segments) for statement in statements]
