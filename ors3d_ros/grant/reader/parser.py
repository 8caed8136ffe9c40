"""The shipped parser: from the network's scores to statements, and the next likeliest ones."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import torch
from torch import Tensor

from ors3d_ros.grant.reader.mending import is_small, mend
from ors3d_ros.grant.reader.network import Opening, ParserNetwork, StatementScores
from ors3d_ros.grant.reader.segments import group_words, join_segments
from ors3d_ros.grant.reader.statements import (
    VERBS,
    Act,
    Extent,
    Parse,
    Rival,
    Segment,
    Slot,
    Statement,
)
from ors3d_ros.grant.reader.words import Word, split_words

_RIVAL = 0.3  # a second choice that is this probable might be what was meant
_MOST_RIVALS = 24
_SURE = 0.6  # an instruction is acted on at once, so one that is less probable is only quoted
_SURE_WITHOUT_A_VERB = 0.9  # as for "my slippers, please"
_FOLLOWS = 0.3  # to keep the order in which chores were said does little harm
_LONGEST_ANTECEDENT = 30  # words
_INSTRUCTIONS = (Act.SKIP, Act.MORE_TIME, Act.FINISHED)
_PARTICLES = {"on": "switch_on", "off": "switch_off", "away": "other"}
_PAIRS = {"switch_on": "switch_off", "open": "close", "load": "unload"}
_OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}


class _Labelling(NamedTuple):
    slots: list[Slot]
    openings: list[Opening]


@torch.inference_mode()
def parse(network: ParserNetwork, text: str) -> Parse:
    words = split_words(text)
    scores = network([[word.text for word in words]])
    slot_odds, opening_odds = scores.slot[0].softmax(-1).cpu(), scores.opening[0].softmax(-1).cpu()
    begins = opening_odds[:, Opening.STATEMENT].tolist()

    def judged(labelling: _Labelling) -> dict[Statement, StatementScores]:
        slots, openings = list(labelling.slots), list(labelling.openings)
        mend(words, slots, openings, begins)
        return _statements(network, scores.states, text, words, _Labelling(slots, openings))

    likeliest = _Labelling(
        [Slot(index) for index in slot_odds.argmax(-1).tolist()],
        [Opening(index) for index in opening_odds.argmax(-1).tolist()],
    )
    odds = judged(likeliest)
    doubted = [own for own in odds if _is_doubted(own, odds[own])]
    kept = tuple(own for own in odds if own not in doubted or own.act not in _INSTRUCTIONS)
    others = sorted(_other_labellings(words, likeliest, slot_odds, begins), key=lambda own: -own[0])
    rivals = [Rival(extent, tuple(judged(other))) for _, extent, other in others[:_MOST_RIVALS]]
    rivals += [
        Rival((own.start, own.end), (*kept[:number], other, *kept[number + 1 :]))
        for number, own in enumerate(kept)
        for other in _other_meanings(own, odds[own])
    ]
    return Parse(text, kept, tuple((own.start, own.end) for own in doubted), tuple(rivals))


def _statements(
    network: ParserNetwork, states: Tensor, text: str, words: Sequence[Word], labelling: _Labelling
) -> dict[Statement, StatementScores]:
    """Return the statements that the labels make, in order, each with its probabilities."""
    groups = group_words(*labelling)
    firsts = [group[0] for group in groups]
    owners = [bisect_right(firsts, index) - 1 for index in range(len(words))]
    rows = (torch.tensor([row], device=states.device) for row in (labelling.slots, owners))
    judged = network.judge(states, *rows)
    statements = {}
    for number, group in enumerate(groups):
        odds = StatementScores(*(logits[0, number].softmax(-1).cpu() for logits in judged))
        segments = join_segments(text, words, *labelling, group)
        statement = Statement(
            segments,
            Act(int(odds.act.argmax())),
            _by_its_particle(VERBS[int(odds.verb.argmax())], segments),
            hazard=bool(odds.hazard[1] > 0.5),
            follows=bool(odds.follows[1] > _FOLLOWS),
            target_antecedent=_antecedent(words, *odds.pointers[:2]),
            destination_antecedent=_antecedent(words, *odds.pointers[2:]),
        )
        statements[statement] = odds
    return statements


def _by_its_particle(verb: str, segments: Sequence[Segment]) -> str:
    """Return the verb, unless it is a switching and an "on", "off" or "away" says otherwise."""
    said = (_PARTICLES.get(own.text.lower()) for own in segments if own.slot is Slot.DETAIL)
    return next(filter(None, said), verb) if verb.startswith("switch") else verb


def _antecedent(words: Sequence[Word], firsts: Tensor, lasts: Tensor) -> Extent | None:
    if firsts[0] > 0.5:
        return None
    first = int(firsts[1:].argmax())
    last = first + int(lasts[1 + first :][:_LONGEST_ANTECEDENT].argmax())
    return words[first].start, words[last].end


def _is_doubted(statement: Statement, odds: StatementScores) -> bool:
    if statement.act is Act.CHORE and [own.slot for own in statement.segments] == [Slot.TARGET]:
        return bool(odds.verb.max() < _SURE_WITHOUT_A_VERB)
    return statement.act in _INSTRUCTIONS and bool(odds.act.max() < _SURE)


def _other_labellings(
    words: Sequence[Word], likeliest: _Labelling, slot_odds: Tensor, begins: Sequence[float]
) -> Iterator[tuple[float, Extent, _Labelling]]:
    """Yield the labels with one probable change: its probability, its words and the result."""
    odds, choices = (part[:, 1].tolist() for part in slot_odds.topk(2))
    seconds = [
        Slot(slot) if own > _RIVAL else None for own, slot in zip(odds, choices, strict=True)
    ]
    for slot, group in groupby(range(len(words)), key=seconds.__getitem__):
        run = list(group)
        if slot is not None and not all(is_small(words[index]) for index in run):
            slots = [slot if index in run else own for index, own in enumerate(likeliest.slots)]
            extent = words[run[0]].start, words[run[-1]].end
            yield max(odds[index] for index in run), extent, likeliest._replace(slots=slots)
    for index, word in enumerate(words):
        begun = likeliest.openings[index] is Opening.STATEMENT
        other = 1 - begins[index] if begun else begins[index]
        if other > _RIVAL and likeliest.slots[index] is not Slot.FILLER:
            openings = list(likeliest.openings)
            openings[index] = Opening.SEGMENT if begun else Opening.STATEMENT
            yield other, (word.start, word.end), likeliest._replace(openings=openings)


def _other_meanings(statement: Statement, odds: StatementScores) -> Iterator[Statement]:
    """Yield the statement as another probable act, and with the opposite of its verb."""
    for act in Act:
        if act is not statement.act and odds.act[act] > _RIVAL:
            yield replace(statement, act=act)
    opposite = _OPPOSITES.get(statement.verb)
    if opposite and odds.verb[VERBS.index(opposite)] > _RIVAL:
        yield replace(statement, verb=opposite)
