"""Trains the two parts of the box planner: the reader of goals, and the network that moves."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ors3d_ros.rearrange.network import MoveNetwork, Tokens
from ors3d_ros.rearrange.order import About, Order
from ors3d_ros.rearrange.reader import GoalReader
from ors3d_ros.training.corpus.orders import draw_goal
from ors3d_ros.training.run import Run, mixed_precision
from ors3d_ros.training.warehouses import BoxState, MoveSample

_BATCH = 32
_SORTED = 12  # batches that are drawn together and sorted by length, so that little is padding


def train_reader(out: Path, base: str, team: Accelerator, *, steps: int, seed: int) -> Path:
    torch.manual_seed(seed)
    reader = GoalReader(base).to(team.device).train()
    run = Run(reader, out / "goals.safetensors", steps, 1.2e-3, {"seed": seed}, 0.01, team=team)
    rng = run.random(seed)
    batches = _batches(rng, lambda: draw_goal(rng), lambda goal: len(goal[0]))
    return run.train(_goal_losses(reader, batch, team.device) for batch in batches)


def train_moves(
    states: Sequence[BoxState], out: Path, team: Accelerator, *, steps: int, seed: int
) -> Path:
    torch.manual_seed(seed)
    network, settings = MoveNetwork().to(team.device), {"seed": seed, "states": len(states)}
    run = Run(network, out / "moves.safetensors", steps, 1.5e-3, settings, team=team)
    rng = run.random(seed)
    batches = _batches(rng, lambda: rng.choices(states)[0], lambda state: len(state.tokens[0]))
    samples = ([state.sample(rng) for state in batch] for batch in batches)
    return run.train(_move_losses(network, batch, team.device) for batch in samples)


def _batches(
    rng: random.Random, draw: Callable[[], Any], length: Callable[[Any], int]
) -> Iterator[list[Any]]:
    while True:
        drawn = sorted((draw() for _ in range(_BATCH * _SORTED)), key=length)
        for at in rng.sample(range(0, len(drawn), _BATCH), _SORTED):
            yield drawn[at : at + _BATCH]


def _goal_losses(reader: GoalReader, goals: list[Any], device: torch.device) -> dict[str, Tensor]:
    texts, abouts, orders = zip(*goals, strict=True)
    about = torch.tensor(abouts)
    truths = torch.tensor([Order(**order).indices() for order in orders])
    truths[about != About.BOXES] = -100
    with mixed_precision(device):
        heads = reader(texts)
    losses = [
        functional.cross_entropy(logits.float().cpu(), truth, reduction="sum") / _BATCH
        for logits, truth in zip(heads, (about, *truths.T), strict=True)
    ]
    return {"about": losses[0], "rules": torch.stack(losses[1:]).sum()}


def _move_losses(
    network: MoveNetwork, samples: Sequence[MoveSample], device: torch.device
) -> dict[str, Tensor]:
    seen, orders, valids, nearest, dones, sides = zip(*samples, strict=True)
    tokens = Tokens(*(part.to(device) for part in Tokens.batch(seen)))
    rules = torch.tensor([order.indices() for order in orders], device=device)
    with mixed_precision(device):
        pick, pairs, done, side = (scores.cpu() for scores in network(tokens, rules))
    valid, real = torch.zeros(pairs.shape, dtype=torch.bool), tokens.sort.cpu() > 0
    for padded, moves in zip(valid, valids, strict=True):
        padded[: len(moves), : len(moves)] = moves
    moving = valid.flatten(1).any(1)
    shortest = torch.tensor(nearest) @ torch.tensor([pairs.shape[1], 1])
    joint = (pairs + pick.log_softmax(1)[..., None]).flatten(1).log_softmax(1)
    binary = functional.binary_cross_entropy_with_logits
    return {
        "pick": _contrast(pick, valid.any(2)),
        "pairs": _contrast(pairs, valid) + _contrast(joint, valid.flatten(1)),
        "shortest": -0.05 * joint.gather(1, shortest[:, None])[:, 0].where(moving, 0).mean(),
        "done": binary(done, torch.tensor(dones, dtype=torch.float32)),
        "side": 0.5 * binary(side[real], pad_sequence(list(sides), batch_first=True)[real]),
    }


def _contrast(logits: Tensor, right: Tensor) -> Tensor:
    """Return the loss of all the right choices against the rest, over the rows that have any."""
    logs = logits[rows := right.any(-1)].log_softmax(-1)
    return -logs.masked_fill(~right[rows], -torch.inf).logsumexp(-1).sum() / max(1, len(logs))
