"""The tagging head's losses: spans, types, hazards and typical times, on generated text."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.reader.tagger import TYPICAL_DURATION, Tags, is_own_text
from ors3d_ros.grant.reader.tags import Clause, Kind, RelationKind, Role, TaggedText
from ors3d_ros.grant.reader.words import Boundary, Word, split_words
from ors3d_ros.training.corpus import generate

_WORDS_A_BATCH = 360


@dataclass(frozen=True)
class Example:
    words: list[Word]
    labels: Tensor  # (words, 3): boundary, role, relation
    clauses: list[tuple[Clause, list[int]]]  # each with the indices of its own text's words


def tagged_batches(rng: random.Random) -> Iterator[list[Example]]:
    """Batches of texts of like length, so that little is spent on padding."""
    while True:
        examples = [labelled(generate(rng)) for _ in range(1000)]
        batches: list[list[Example]] = [[]]
        for example in sorted(examples, key=lambda example: len(example.words)):
            if batches[-1] and (len(batches[-1]) + 1) * len(example.words) > _WORDS_A_BATCH:
                batches.append([])
            if example.words:
                batches[-1].append(example)
        rng.shuffle(batches)
        yield from batches


def labelled(tagged: TaggedText) -> Example:
    words = split_words(tagged.text)
    labels = [[Boundary.OUTSIDE, Role.FILLER, RelationKind.NONE] for _ in words]
    clauses = []
    for clause in (own for own in tagged.clauses if own.spans):
        start, end = clause.spans[0].start, clause.spans[-1].end
        members = [i for i, word in enumerate(words) if start <= word.start < end]
        for i in members:
            labels[i][0] = Boundary.BEGINS if i == members[0] else Boundary.INSIDE
            for span in clause.spans:
                if span.start <= words[i].start < span.end:
                    labels[i][1:] = span.role, span.relation
        clauses.append((clause, [i for i in members if is_own_text(labels[i][1])]))
    return Example(words, torch.tensor(labels), clauses)


def type_loss(model: LanguageModel, types: Sequence[tuple[str, bool]]) -> Tensor:
    """For subtasks whose type is labelled, and whose spans are not."""
    texts = [split_words(text) for text, _ in types]
    logits = model(texts).kind.float().cpu()
    means = torch.stack(
        [row[: len(words)].mean(0) for row, words in zip(logits, texts, strict=True)]
    )
    kinds = [Kind.PARALLEL if parallel else Kind.HANDS_ON for _, parallel in types]
    return functional.cross_entropy(means, torch.tensor(kinds), label_smoothing=0.02)


def tagging_losses(model: LanguageModel, batch: Sequence[Example]) -> dict[str, Tensor]:
    tags = Tags(*(logits.float().cpu() for logits in model([own.words for own in batch])))
    labels = torch.nn.utils.rnn.pad_sequence([example.labels for example in batch], True, -1)
    boundary, role, relation = labels.flatten(0, 1).T
    relation = relation.where(role == Role.RELATION, -1)
    losses = {
        name: functional.cross_entropy(
            getattr(tags, name).flatten(0, 1), truth, ignore_index=-1, reduction="sum"
        )
        * (weight / _WORDS_A_BATCH)
        for name, truth, weight in (
            ("boundary", boundary, 2),
            ("role", role, 2),
            ("relation", relation, 2),
        )
    }
    of_clauses = [
        _clause_loss(clause, Tags(*(logits[row, own].mean(0) for logits in tags)))
        for row, example in enumerate(batch)
        for clause, own in example.clauses
    ]
    if of_clauses:
        losses["type"] = torch.stack(of_clauses).sum() * (10 / _WORDS_A_BATCH)
    return losses


def _clause_loss(clause: Clause, mean: Tags) -> Tensor:
    loss = functional.cross_entropy(mean.kind, torch.tensor(clause.kind), label_smoothing=0.02)
    hazard = torch.tensor([float(clause.hazard)])
    # A hazard that is missed costs more than one that is raised in vain.
    loss += functional.binary_cross_entropy_with_logits(mean.hazard, hazard, 0.5 + hazard)
    if clause.typical_duration:
        truth = torch.tensor([math.log(clause.typical_duration / TYPICAL_DURATION)])
        loss += 0.3 * functional.smooth_l1_loss(mean.duration, truth)
    return loss
