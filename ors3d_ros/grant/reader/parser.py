"""The shipped parser: from the network's scores to statements, and the words that it doubts."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from ors3d_ros.grant.reader.network import Opening, ParserNetwork, StatementScores
from ors3d_ros.grant.reader.segments import group_words, is_small, join_segments, mend
from ors3d_ros.grant.reader.statements import VERBS, Act, Extent, Parse, Slot, Statement
from ors3d_ros.grant.reader.words import Word, split_words

_SURE = 0.6  # a decision that changes the plan, and is less probable than this, is doubted
_SURE_WITHOUT_A_VERB = 0.95  # as for "my slippers, please"
_FOLLOWS = 0.3  # to keep the order in which chores were said does little harm
_LONGEST_ANTECEDENT = 30  # words
# Taking one of a group for another changes no plan.
_ALIKE = ((Slot.FILLER, Slot.DETAIL, Slot.SIGNAL, Slot.ACTION), (Slot.TARGET, Slot.DETAIL))
_INSTRUCTIONS = (Act.SKIP, Act.MORE_TIME, Act.FINISHED)


@torch.inference_mode()
def parse(network: ParserNetwork, text: str) -> Parse:
    words = split_words(text)
    scores = network([[word.text for word in words]])
    slot_odds, opening_odds = scores.slot[0].softmax(-1).cpu(), scores.opening[0].softmax(-1).cpu()
    slots = [Slot(index) for index in slot_odds.argmax(-1).tolist()]
    openings = [Opening(index) for index in opening_odds.argmax(-1).tolist()]
    mend(words, slots, openings, opening_odds[:, Opening.STATEMENT].tolist())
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
            follows=bool(odds.follows[1] > _FOLLOWS),
            target_antecedent=_antecedent(words, *odds.pointers[:2]),
            destination_antecedent=_antecedent(words, *odds.pointers[2:]),
        )
        sure = max(odds.act.max(), odds.act[Act.CHORE] + odds.act[Act.SAME]) >= _SURE
        a_name_alone = [segment.slot for segment in statement.segments] == [Slot.TARGET]
        if statement.act is Act.CHORE and a_name_alone:
            sure = sure and odds.verb.max() >= _SURE_WITHOUT_A_VERB
        cues_alone = not statement.of(Slot.ACTION, Slot.TARGET, Slot.SIGNAL, Slot.WHICH)
        if not (sure or cues_alone):
            doubted.append((statement.start, statement.end))
        # An instruction is acted on at once, so a doubted one is only quoted.
        if sure or cues_alone or statement.act not in _INSTRUCTIONS:
            statements.append(statement)
    return Parse(text, tuple(statements), tuple(doubted))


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
        if sure < _SURE and not is_small(word):
            yield word.start, word.end
