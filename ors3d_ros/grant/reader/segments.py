"""From each word's labels to the segments of statements."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ors3d_ros.grant.reader.network import Opening
from ors3d_ros.grant.reader.statements import TIMES, Segment, Slot
from ors3d_ros.grant.reader.words import Word

_NAMES = (Slot.TARGET, Slot.DESTINATION, Slot.EXCEPTION)
_LIGHT_VERBS = {"let", "give", "have", "get", "keep", "leave"}  # as in "let it simmer"
_ARTICLES = {"the", "a", "an", "my", "our", "some", "all", "every", "each"}
_CONJUNCTIONS = {"and", ",", "&", "+", "/", ";", "plus", "or", "also", "as", "but", "then", "\n"}
_PREPOSITIONS = {
    *("of", "to", "in", "on", "at", "for", "with", "by", "near", "under", "below", "above"),
    *("behind", "beside", "between", "from", "inside"),
}
_SMALL_WORDS = {"the", "a", "an", "and", "it", "about", "s", *_PREPOSITIONS}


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
        another_name = slots[index] in _NAMES and openings[index] is not Opening.NOTHING
        if segments and slots[index - 1] is slots[index] and not another_name:
            start = segments.pop().start
        segments.append(Segment(slots[index], start, word.end, text[start : word.end]))
    return tuple(map(_right_way_round, segments))


def mend(
    words: Sequence[Word], slots: list[Slot], openings: list[Opening], odds: Sequence[float]
) -> None:
    """Change the labels that no sentence can have. `odds` are those of a statement beginning."""
    _join_numbers(words, slots, openings)
    _part_actions(words, slots, openings, odds)
    _join_names(words, slots, openings)
    _tidy_ends(words, slots, openings)


def _join_numbers(words: Sequence[Word], slots: list[Slot], openings: list[Opening]) -> None:
    """Keep a time that is written as one word, such as "6:30pm", in the slot of its first part."""
    for index in range(1, len(words)):
        last, word = words[index - 1], words[index]
        numeric = last.text[-1].isdigit() or (last.text == ":" and word.text.isdigit())
        goes_on = word.text.isalnum() or word.text == ":"
        if slots[index - 1] in TIMES and last.end == word.start and numeric and goes_on:
            next_is_apart = index + 1 == len(words) or words[index + 1].start != word.end
            if not (word.text == ":" and next_is_apart):
                slots[index], openings[index] = slots[index - 1], Opening.NOTHING


def _part_actions(
    words: Sequence[Word], slots: list[Slot], openings: list[Opening], odds: Sequence[float]
) -> None:
    """Begin a statement between two actions of one, at the word where that is likeliest."""
    for index in range(1, len(slots)):
        if slots[index - 1] is slots[index] is Slot.ACTION:  # "slow cook"
            openings[index] = Opening.NOTHING
    for group in group_words(slots, openings):
        actions = [
            i for i in group if slots[i] is Slot.ACTION and (i == 0 or slots[i - 1] != slots[i])
        ]
        for first, second in pairwise(actions):
            between = [index for index in group if first < index <= second]
            if words[first].text in _LIGHT_VERBS and all(odds[index] < 0.2 for index in between):
                slots[second] = Slot.DETAIL
            else:
                openings[max(between, key=odds.__getitem__)] = Opening.STATEMENT


def _join_names(words: Sequence[Word], slots: list[Slot], openings: list[Opening]) -> None:
    """Make one name of two in one statement, unless a conjunction or a list parts them."""
    for group in group_words(slots, openings):
        named = [index for index in group if slots[index] in _NAMES]
        for last, first in pairwise(named):
            gap = range(last + 1, first)
            idle = all(slots[index] in (Slot.FILLER, Slot.DETAIL) for index in gap)
            parted = any(words[index].text in _CONJUNCTIONS for index in gap)
            listed = not gap and words[first].text in _ARTICLES and not is_small(words[last])
            person = words[last].text in ("me", "us")
            if slots[last] is slots[first] and idle and not (parted or listed or person):
                for index in (*gap, first):
                    slots[index], openings[index] = slots[last], Opening.NOTHING


def _tidy_ends(words: Sequence[Word], slots: list[Slot], openings: list[Opening]) -> None:
    """Let no name begin with "in", or end with an article or a preposition."""
    for index, word in enumerate(words[:-1]):
        following = index + 1
        opens = index == 0 or slots[index - 1] is not slots[index]
        if opens and slots[index] in _NAMES and word.text in ("in", "on", "to", "at", "into"):
            slots[index] = Slot.DETAIL
        if slots[index] not in _NAMES or slots[following] is slots[index]:
            continue
        if word.text in ("the", "a", "an", "my") and words[following].text.isalnum():
            slots[following], openings[following] = slots[index], Opening.NOTHING
        elif word.text in _PREPOSITIONS and slots[following] in (*_NAMES, Slot.SOURCE):
            slots[index] = Slot.DETAIL


def _right_way_round(segment: Segment) -> Segment:
    """Overrule a time or an order whose own words say the opposite."""
    words = segment.text.lower()
    if segment.slot is Slot.AFTER_PREVIOUS and re.search(r"before(hand| th(at|is))$", words):
        return replace(segment, slot=Slot.BEFORE_PREVIOUS)
    if segment.slot is Slot.START and re.search(r"^(by|within|not? later)\b|latest", words):
        return replace(segment, slot=Slot.DEADLINE)
    if segment.slot is Slot.DEADLINE and re.search(r"^not (before|until)|earlie|sooner", words):
        return replace(segment, slot=Slot.START)
    return segment


def is_small(word: Word) -> bool:
    return word.text in _SMALL_WORDS or not word.text.isalnum()
