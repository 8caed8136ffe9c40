"""The shipped parser: from the network's scores to statements, and the words that it doubts."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import torch
from torch import Tensor

from ors3d_ros.grant.reader.network import Opening, ParserNetwork, StatementScores
from ors3d_ros.grant.reader.statements import VERBS, Act, Extent, Parse, Segment, Slot, Statement
from ors3d_ros.grant.reader.words import Word, split_words

_SURE = 0.6  # a decision that changes the plan, and is less probable than this, is doubted
_LONGEST_ANTECEDENT = 30  # words
# Taking one of a group for another changes no plan.
_ALIKE = ((Slot.FILLER, Slot.DETAIL, Slot.SIGNAL, Slot.ACTION), (Slot.TARGET, Slot.DETAIL))
_INSTRUCTIONS = (Act.SKIP, Act.MORE_TIME, Act.FINISHED)
_NAMES = (Slot.TARGET, Slot.DESTINATION, Slot.EXCEPTION)
_LIGHT_VERBS = {"let", "give", "have", "get", "keep", "leave"}  # as in "let it simmer"
_ARTICLES = {"the", "a", "an", "my", "our", "some", "all", "every", "each"}
_CONJUNCTIONS = {"and", ",", "&", "+", "/", ";", "plus", "or", "also", "as", "but", "then", "\n"}
_SMALL_WORDS = {
    *("the", "a", "an", "of", "to", "in", "on", "at", "for", "and", "it", "about", "s", "with"),
    *("by", "near", "under", "below", "above", "behind", "beside", "between", "from", "inside"),
}


@torch.inference_mode()
def parse(network: ParserNetwork, text: str) -> Parse:
    words = split_words(text)
    scores = network([[word.text for word in words]])
    slot_odds, opening_odds = scores.slot[0].softmax(-1).cpu(), scores.opening[0].softmax(-1).cpu()
    slots = [Slot(index) for index in slot_odds.argmax(-1).tolist()]
    openings = [Opening(index) for index in opening_odds.argmax(-1).tolist()]
    _part_actions(words, slots, openings, opening_odds[:, Opening.STATEMENT].tolist())
    _mend_names(words, slots, openings)
    groups = group_words(slots, openings)
    owners = [sum(group[0] <= index for group in groups) - 1 for index in range(len(words))]
    device = scores.states.device
    judged = network.judge(
        scores.states, torch.tensor([slots], device=device), torch.tensor([owners], device=device)
    )

    statements, doubted = [], list(_doubted_words(words, slots, slot_odds))
    for number, group in enumerate(groups):
        odds = StatementScores(*(logits[0, number].softmax(-1).cpu() for logits in judged))
        statement = Statement(
            join_segments(text, words, slots, openings, group),
            Act(int(odds.act.argmax())),
            VERBS[int(odds.verb.argmax())],
            hazard=bool(odds.hazard[1] > 0.5),
            follows=bool(odds.follows[1] > 0.6),
            target_antecedent=_antecedent(words, *odds.pointers[:2]),
            destination_antecedent=_antecedent(words, *odds.pointers[2:]),
        )
        sure = max(odds.act.max(), odds.act[Act.CHORE] + odds.act[Act.SAME]) >= _SURE
        cues_alone = not statement.of(Slot.ACTION, Slot.TARGET, Slot.SIGNAL, Slot.WHICH)
        if not (sure or cues_alone):
            doubted.append((statement.start, statement.end))
        # An instruction is acted on at once, so a doubted one is only quoted.
        if sure or cues_alone or statement.act not in _INSTRUCTIONS:
            statements.append(statement)
    return Parse(text, tuple(statements), tuple(doubted))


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
    return tuple(segments)


def _part_actions(
    words: Sequence[Word], slots: list[Slot], openings: list[Opening], odds: Sequence[float]
) -> None:
    """Begin a statement between two actions of one, at the word where that is likeliest."""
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


def _mend_names(words: Sequence[Word], slots: list[Slot], openings: list[Opening]) -> None:
    """Make one name of two in one statement, unless a conjunction or a list parts them."""
    for group in group_words(slots, openings):
        named = [index for index in group if slots[index] in _NAMES]
        for last, first in pairwise(named):
            gap = range(last + 1, first)
            idle = all(slots[index] in (Slot.FILLER, Slot.DETAIL) for index in gap)
            parted = any(words[index].text in _CONJUNCTIONS for index in gap)
            listed = not gap and words[first].text in _ARTICLES and not _is_small(words[last])
            person = words[last].text in ("me", "us")
            if slots[last] is slots[first] and idle and not (parted or listed or person):
                for index in (*gap, first):
                    slots[index], openings[index] = slots[last], Opening.NOTHING


def _is_small(word: Word) -> bool:
    return word.text in _SMALL_WORDS or not word.text.isalnum()


def _antecedent(words: Sequence[Word], firsts: Tensor, lasts: Tensor) -> Extent | None:
    if firsts[0] > 0.5:
        return None
    first = int(firsts[1:].argmax())
    last = first + int(lasts[1 + first :][:_LONGEST_ANTECEDENT].argmax())
    return words[first].start, words[last].end


def _doubted_words(words: Sequence[Word], slots: Sequence[Slot], odds: Tensor) -> Iterator[Extent]:
    for word, slot, row in zip(words, slots, odds, strict=True):
        alike = [row[list(group)].sum() for group in _ALIKE if slot in group]
        sure = max(row[slot], *alike) if alike else row[slot]
        if sure < _SURE and not _is_small(word):
            yield word.start, word.end
