"""Teaches the language model to read tasks and to judge their types, on generated text."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from ors3d_ros.grant.devices import fast_dtype
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.tagger import TYPICAL_DURATION, Tags, is_own_text
from ors3d_ros.grant.tags import Clause, Relation, Role, TaggedText
from ors3d_ros.grant.words import Boundary, Word, split_words
from ors3d_ros.training.corpus import generate
from ors3d_ros.training.run import Run

_WORDS_A_BATCH = 360


@dataclass(frozen=True)
class _Example:
    words: list[Word]
    labels: Tensor  # (words, 3): boundary, role, relation
    clauses: list[tuple[Clause, list[int]]]  # each with the indices of its own text's words


def train_language(
    out: Path, base: str, device: torch.device, *, steps: int, seed: int, rate: float = 1e-3
) -> Path:
    """Writes `out`/language.safetensors. A run that was broken off goes on from its checkpoint."""
    torch.manual_seed(seed)
    model = LanguageModel(base, device).train()
    run = Run(model, out / "language.safetensors", steps, rate, {"base": base, "seed": seed})

    # float16 would need loss scaling, so it trains in float32 where there is no bfloat16.
    half = fast_dtype(device) == torch.bfloat16
    if half:
        for frozen in model.decoder.layers.parameters():
            if not frozen.requires_grad:
                frozen.data = frozen.data.bfloat16()

    def losses(batch: list[_Example]) -> dict[str, Tensor]:
        # On texts this short, the fused attention's backward pass is the slower by far.
        with torch.autocast(device.type, torch.bfloat16, half), sdpa_kernel(SDPBackend.MATH):
            tags = model([example.words for example in batch])
        return _losses(Tags(*(logits.float().cpu() for logits in tags)), batch)

    return run.train(map(losses, _batches(random.Random(f"{seed} {run.done}"))))


def _batches(rng: random.Random) -> Iterator[list[_Example]]:
    """Batches of texts of like length, so that little is spent on padding."""
    while True:
        examples = [_label(generate(rng)) for _ in range(1000)]
        batches: list[list[_Example]] = [[]]
        for example in sorted(examples, key=lambda example: len(example.words)):
            if batches[-1] and (len(batches[-1]) + 1) * len(example.words) > _WORDS_A_BATCH:
                batches.append([])
            if example.words:
                batches[-1].append(example)
        rng.shuffle(batches)
        yield from batches


def _label(tagged: TaggedText) -> _Example:
    words = split_words(tagged.text)
    labels = [[Boundary.OUTSIDE, Role.FILLER, Relation.NONE] for _ in words]
    clauses = []
    for clause in tagged.clauses:
        start, end = clause.spans[0].start, clause.spans[-1].end
        members = [i for i, word in enumerate(words) if start <= word.start < end]
        for i in members:
            labels[i][0] = Boundary.BEGINS if i == members[0] else Boundary.INSIDE
            for span in clause.spans:
                if span.start <= words[i].start < span.end:
                    labels[i][1:] = span.role, span.relation
        clauses.append((clause, [i for i in members if is_own_text(labels[i][1])]))
    return _Example(words, torch.tensor(labels), clauses)


def _losses(tags: Tags, batch: Sequence[_Example]) -> dict[str, Tensor]:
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
