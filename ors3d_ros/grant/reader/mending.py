"""Changes those of the network's labels that no sentence can have."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from ors3d_ros.grant.reader.network import Opening
from ors3d_ros.grant.reader.segments import group_words
from ors3d_ros.grant.reader.statements import NAMES, TIMES, Slot
from ors3d_ros.grant.reader.words import Word

_LIGHT_VERBS = {"let", "give", "have", "get", "keep", "leave"}  # as in "let it simmer"
_ARTICLES = {"the", "a", "an", "my", "our", "some", "all", "every", "each"}
_CONJUNCTIONS = {"and", ",", "&", "+", "/", ";", "plus", "or", "also", "as", "but", "then", "\n"}
_PREPOSITIONS = {
    *("of", "to", "in", "on", "at", "for", "with", "by", "near", "under", "below", "above"),
    *("behind", "beside", "between", "from", "inside"),
}
_NUMERAL = re.compile(r"\b\d+([:.]\d+)*[a-z]*")
_ORDINAL = re.compile(r"(second|third|fourth|fifth|last)(ly)?|finally|then")
_NO_RUSH = re.compile(r"\bno (rush|hurry)\b")
_AND = re.compile(r"\b((along|together) with|as well as)\b")
_SMALL_WORDS = {"the", "a", "an", "and", "it", "about", "s", *_PREPOSITIONS}


def mend(
    words: Sequence[Word], slots: list[Slot], openings: list[Opening], odds: Sequence[float]
) -> None:
    """Change the labels in place. `odds` are those of a statement beginning at each word."""
    _join_numbers(words, slots, openings)
    _complete_light_verbs(words, slots, openings)
    _mark_ordinals(words, slots, openings)
    _mark_no_rush(words, slots, openings)
    _part_actions(words, slots, openings, odds)
    _join_names(words, slots, openings)
    _part_names(words, slots)
    _tidy_ends(words, slots, openings)


def _join_numbers(words: Sequence[Word], slots: list[Slot], openings: list[Opening]) -> None:
    """Give one slot to a time that is written as one word, such as "6:30pm" or "4m"."""
    for inside in _matches(_NUMERAL, words):
        if slot := next((slots[index] for index in inside if slots[index] in TIMES), None):
            for index in inside:
                slots[index] = slot
            for index in inside[1:]:
                openings[index] = Opening.NOTHING


def _complete_light_verbs(
    words: Sequence[Word], slots: list[Slot], openings: list[Opening]
) -> None:
    """Make one statement of "keep" and "the fan running", since the first asks for nothing."""
    for first, second in pairwise(group_words(slots, openings)):
        alone = all(slots[index] is Slot.TARGET for index in first[1:])
        if words[first[0]].text in ("let", "keep") and alone and second[0] == first[-1] + 1:
            openings[second[0]] = Opening.SEGMENT
            for index in second:
                slots[index] = Slot.DETAIL if slots[index] is Slot.ACTION else slots[index]


def _mark_ordinals(words: Sequence[Word], slots: list[Slot], openings: list[Opening]) -> None:
    """Make an order cue of the "second" that was passed over in "... Second, dust the hall"."""
    for start, *_ in group_words(slots, openings)[1:]:
        index = start - 2 if words[start - 1].text == "," else start - 1
        opens = index > 0 and words[index - 1].text in (".", ";", ",", "\n", "and")
        if opens and slots[index] is Slot.FILLER and _ORDINAL.fullmatch(words[index].text):
            slots[index], openings[index] = Slot.AFTER_PREVIOUS, Opening.STATEMENT
            openings[start] = Opening.SEGMENT


def _mark_no_rush(words: Sequence[Word], slots: list[Slot], openings: list[Opening]) -> None:
    """Give "no rush" to the duration just before it. Anywhere else it is a courtesy."""
    for inside in _matches(_NO_RUSH, words):
        if Slot.DURATION in slots[max(0, inside[0] - 3) : inside[0]]:
            for index in (index for index in inside if slots[index] is Slot.FILLER):
                slots[index], openings[index] = Slot.NO_RUSH, Opening.NOTHING


def _part_names(words: Sequence[Word], slots: list[Slot]) -> None:
    """Make two targets of "the bibs along with the vests"."""
    for index in chain.from_iterable(_matches(_AND, words)):
        if slots[index] is Slot.TARGET:
            slots[index] = Slot.FILLER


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
        named = [index for index in group if slots[index] in NAMES]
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
        if opens and slots[index] in NAMES and word.text in ("in", "on", "to", "at", "into"):
            slots[index] = Slot.DETAIL
        if slots[index] not in NAMES or slots[following] is slots[index]:
            continue
        if word.text in ("the", "a", "an", "my") and words[following].text.isalnum():
            slots[following], openings[following] = slots[index], Opening.NOTHING
        elif word.text in _PREPOSITIONS and slots[following] in (*NAMES, Slot.SOURCE):
            slots[index] = Slot.DETAIL


def _matches(pattern: re.Pattern[str], words: Sequence[Word]) -> Iterator[range]:
    """Yield the indices of the words of each match."""
    starts = [word.start for word in words]
    widths = [later - start for start, later in pairwise(starts)]
    padded = (word.text[:width].ljust(width) for word, width in zip(words, widths, strict=False))
    text = " " * starts[0] + "".join(padded) + words[-1].text
    for match in pattern.finditer(text):
        yield range(bisect_left(starts, match.start()), bisect_left(starts, match.end()))


def is_small(word: Word) -> bool:
    return word.text in _SMALL_WORDS or not word.text.isalnum()
