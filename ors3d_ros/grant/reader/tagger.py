"""The tagging head: from the language model's word states to clauses, roles and types."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ors3d_ros.grant.reader.tags import Clause, Kind, RelationKind, Role
from ors3d_ros.grant.reader.words import Boundary, Word, join_spans

TYPICAL_DURATION = 600.0  # seconds; durations are predicted as the log of a ratio to this


class Tags(NamedTuple):
    """Logits for each word, (..., words, classes). A clause takes the mean of the last three."""

    boundary: Tensor
    role: Tensor
    relation: Tensor
    kind: Tensor
    hazard: Tensor
    duration: Tensor


_SIZES = (len(Boundary), len(Role), len(RelationKind), len(Kind), 1, 1)


class TaggingHead(nn.Module):
    def __init__(self, state_width: int, width: int = 256) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Dropout(0.1), nn.Linear(state_width, width), nn.GELU())
        # Where a clause ends is a matter of sequence, which a recurrence learns from little text.
        self.context = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.classify = nn.Linear(2 * width, sum(_SIZES))

    def forward(self, states: Tensor, lengths: list[int]) -> Tags:
        """`states` is (texts, words, state_width), padded past each text's length."""
        words = self.project(states)
        packed = nn.utils.rnn.pack_padded_sequence(
            words, torch.tensor(lengths), batch_first=True, enforce_sorted=False
        )
        context, _ = nn.utils.rnn.pad_packed_sequence(self.context(packed)[0], batch_first=True)
        return Tags(*self.classify(torch.cat([words, context], -1)).split(_SIZES, -1))


def decode_clauses(words: Sequence[Word], tags: Tags) -> tuple[Clause, ...]:
    """The clauses of one text."""
    roles = tags.role.argmax(-1).tolist()
    relations = tags.relation.argmax(-1).tolist()
    clauses = []
    for members in _group_words(tags.boundary.argmax(-1).tolist(), roles):
        own = [i for i in members if is_own_text(roles[i])]
        part = slice(members[0], members[-1] + 1)
        spans = join_spans(words[part], roles[part], relations[part])
        clauses.append(
            Clause(
                spans,
                Kind(int(tags.kind[own].mean(0).argmax())),
                hazard=bool(tags.hazard[own].mean() > 0),
                typical_duration=TYPICAL_DURATION * math.exp(tags.duration[own].mean()),
            )
        )
    return tuple(clauses)


def is_own_text(role: int) -> bool:
    return Role.ACTION <= role <= Role.LANDMARK


def _group_words(boundaries: list[int], roles: list[int]) -> list[list[int]]:
    """Word indices by clause. Without an action, a target or a time, it joins a neighbour."""

    def stands_alone(group: list[int]) -> bool:
        held = {roles[i] for i in group}
        timed = Role.DURATION in held and any(map(is_own_text, held))
        return timed or Role.ACTION in held or Role.TARGET in held

    starts = [i for i, boundary in enumerate(boundaries) if boundary == Boundary.BEGINS]
    inside = [i for i, boundary in enumerate(boundaries) if boundary != Boundary.OUTSIDE]
    starts = sorted({*starts, *inside[:1]})
    groups: list[list[int]] = []
    for start, stop in zip(starts, [*starts[1:], len(roles)], strict=False):
        group = list(range(start, stop))
        if groups and not (stands_alone(groups[-1]) and stands_alone(group)):
            groups[-1] += group
        else:
            groups.append(group)
    return [group for group in groups if stands_alone(group)]
