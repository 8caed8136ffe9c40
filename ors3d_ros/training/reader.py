"""Trains the parser of requests on the corpus's labelled words."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ors3d_ros.grant.reader.network import Opening, ParserNetwork, StatementScores
from ors3d_ros.grant.reader.statements import VERBS, Slot
from ors3d_ros.training.corpus.annotation import LabelledWord, Labels, word_labels
from ors3d_ros.training.corpus.requests import draw_request
from ors3d_ros.training.run import Run, mixed_precision

_RANK = 32
_RATE = 1.5e-3
_WORDS_A_BATCH = 170
_BATCHES_A_STEP = 2  # texts of one length are much alike, so a step takes more than one length
_SORTED = 1500  # texts that are drawn together and sorted by length, so that little is padding
_OWN = torch.tensor([slot.is_own for slot in Slot])

Text = list[LabelledWord]


def train_parser(
    out: Path, base: str, layers: int, team: Accelerator, *, steps: int, seed: int
) -> Path:
    """Write `out`/reader.safetensors."""
    torch.manual_seed(seed)
    network = ParserNetwork(base, layers=layers, rank=_RANK).to(team.device).train()
    settings = {"base": base, "layers": layers, "seed": seed}
    run = Run(network, out / "reader.safetensors", steps, _RATE, settings, 0.02, team=team)

    def step_losses() -> Iterator[dict[str, Tensor]]:
        batches = _batches(run.random(seed))
        while True:
            with mixed_precision(team.device):
                parts = [_losses(network, next(batches)) for _ in range(_BATCHES_A_STEP)]
            yield {name: torch.stack([part[name] for part in parts]).mean() for name in parts[0]}

    return run.train(step_losses())


def _batches(rng: random.Random) -> Iterator[list[Text]]:
    while True:
        batches: list[list[Text]] = [[]]
        for text in sorted((draw_request(rng) for _ in range(_SORTED)), key=len):
            if batches[-1] and (len(batches[-1]) + 0.5) * len(text) > _WORDS_A_BATCH:
                batches.append([])
            batches[-1].append(text)
        rng.shuffle(batches)
        yield from batches


def _losses(network: ParserNetwork, batch: Sequence[Text]) -> dict[str, Tensor]:
    def padded(rows: Sequence[Sequence[int]]) -> Tensor:
        return pad_sequence([torch.tensor(row, dtype=torch.long) for row in rows], True, -1)

    statements, owners, openings = zip(*map(word_labels, batch), strict=True)
    slots = padded([[word.slot for word in text] for text in batch])
    loose = padded([[word.loose for word in text] for text in batch]) > 0
    words = network([[word.text for word in text] for text in batch])
    device = words.states.device
    judged = network.judge(words.states, slots.to(device), padded(owners).to(device))
    scores = StatementScores(*(logits.float().cpu().log_softmax(-1) for logits in judged))

    right = functional.one_hot(slots.clamp(min=0), len(Slot)).bool() | (loose[..., None] & _OWN)
    slot = _surprise(words.slot.float().cpu().log_softmax(-1), right)[slots >= 0]
    opening = padded(openings)
    right = functional.one_hot(opening.clamp(min=0), len(Opening)).bool()
    opens = _surprise(words.opening.float().cpu().log_softmax(-1), right)[slots > Slot.FILLER]

    allowed = StatementScores(*(torch.ones_like(part, dtype=torch.bool) for part in scores))
    for row, text in enumerate(batch):
        for number, labels in enumerate(statements[row]):
            _allow(StatementScores(*(part[row, number] for part in allowed)), labels, text)
    *classes, pointers = (_surprise(*pair).sum() for pair in zip(scores, allowed, strict=True))
    losses = {
        "slot": slot.sum(),
        "opening": opens.sum(),
        "statement": 2 * torch.stack(classes).sum(),
        "pointer": pointers,
    }
    return {name: loss / _WORDS_A_BATCH for name, loss in losses.items()}


def _surprise(log_probabilities: Tensor, right: Tensor) -> Tensor:
    """Return the negative log probability that the answer is any of the right ones."""
    return -log_probabilities.masked_fill(~right, -1e4).logsumexp(-1)


def _allow(allowed: StatementScores, labels: Labels, text: Text) -> None:
    """Narrow one statement's right answers, which are at first all of them."""

    def narrow(row: Tensor, answers: Sequence[int]) -> None:
        row[:] = False
        row[list(answers)] = True

    narrow(allowed.act, [labels.act])
    if labels.verbs:
        narrow(allowed.verb, [VERBS.index(verb) for verb in labels.verbs])
    for row, flag in ((allowed.hazard, labels.hazard), (allowed.follows, labels.follows)):
        if flag is not None:
            narrow(row, [int(flag)])
    for which, mentions in enumerate(labels.antecedents or ()):
        for end in (0, 1):
            places = [1 + text.index(mention[end]) for mention in mentions]
            narrow(allowed.pointers[2 * which + end], places or [0])
