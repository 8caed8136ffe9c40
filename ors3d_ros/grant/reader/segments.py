"""From each word's labels to the segments of statements."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.grant.reader.network import Opening
from ors3d_ros.grant.reader.statements import NAMES, Segment, Slot
from ors3d_ros.grant.reader.words import Word


def group_words(slots: Sequence[Slot], openings: Sequence[Opening]) -> list[list[int]]:
    """Return the indices of each statement's words, without filler."""
    groups: list[list[int]] = []
    for index, slot in enumerate(slots):
        if slot is Slot.FILLER:
            continue
        if not groups or openings[index] is Opening.STATEMENT:
            groups.append([])
        groups[-1].append(index)
    return groups


def join_segments(
    text: str,
    words: Sequence[Word],
    slots: Sequence[Slot],
    openings: Sequence[Opening],
    group: Sequence[int],
) -> tuple[Segment, ...]:
    """Make a segment of each run of words that have one slot."""
    segments: list[Segment] = []
    for index in group:
        word, start = words[index], words[index].start
        another_name = slots[index] in NAMES and openings[index] is not Opening.NOTHING
        if segments and slots[index - 1] is slots[index] and not another_name:
            start = segments.pop().start
        segments.append(Segment(slots[index], start, word.end, text[start : word.end]))
    return tuple(map(_right_way_round, segments))


def _right_way_round(segment: Segment) -> Segment:
    """Overrule a time or an order whose own words say the opposite."""
    words = segment.text.lower()
    if segment.slot is Slot.AFTER_PREVIOUS and re.search(r"before(hand| th(at|is))$", words):
        return replace(segment, slot=Slot.BEFORE_PREVIOUS)
    if segment.slot is Slot.START and re.search(r"^(by|within|not? later)\b|latest", words):
        return replace(segment, slot=Slot.DEADLINE)
    if segment.slot is Slot.DEADLINE and re.search(
        r"^(not (before|until)|after)|earlie|sooner", words
    ):
        return replace(segment, slot=Slot.START)
    return segment
