"""Trains the two parts of the box planner: the reader of goals, and the network that moves."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.utils.rnn import pad_sequence

from ors3d_ros.grant.devices import fast_dtype
from ors3d_ros.rearrange.network import MoveNetwork, Tokens
from ors3d_ros.rearrange.order import About, Order
from ors3d_ros.rearrange.reader import GoalReader
from ors3d_ros.training.corpus.orders import draw_goal
from ors3d_ros.training.run import Run
from ors3d_ros.training.warehouses import Lesson, State

_BATCH = 32
_SORTED = 12  # batches that are drawn together and sorted by length, so that little is padding


def train_reader(out: Path, base: str, team: Accelerator, *, steps: int, seed: int) -> Path:
    torch.manual_seed(seed)
    reader = GoalReader(base).to(team.device).train()
    run = Run(reader, out / "goals.safetensors", steps, 1.2e-3, {"seed": seed}, 0.01, team=team)

    def batches() -> Iterator[dict[str, Tensor]]:
        rng = random.Random(f"{seed} {run.done} {team.process_index}")
        while True:
            drawn = sorted(
                (draw_goal(rng) for _ in range(_BATCH * _SORTED)), key=lambda it: len(it[0])
            )
            for at in rng.sample(range(0, len(drawn), _BATCH), _SORTED):
                texts, abouts, orders = zip(*drawn[at : at + _BATCH], strict=True)
                about = torch.tensor(abouts)
                truths = torch.tensor([Order(**it).indices() for it in orders])
                truths[about != About.BOXES] = -100
                with _quickly(team), sdpa_kernel(SDPBackend.MATH):
                    logits = reader(texts)
                losses = [
                    functional.cross_entropy(it.float().cpu(), truth, reduction="sum") / _BATCH
                    for it, truth in zip(logits, (about, *truths.T), strict=True)
                ]
                yield {"about": losses[0], "rules": torch.stack(losses[1:]).sum()}

    return run.train(batches())


def train_moves(
    states: Sequence[State], out: Path, team: Accelerator, *, steps: int, seed: int
) -> Path:
    torch.manual_seed(seed)
    network, settings = MoveNetwork().to(team.device), {"seed": seed, "states": len(states)}
    run = Run(network, out / "moves.safetensors", steps, 1.5e-3, settings, team=team)

    def batches() -> Iterator[dict[str, Tensor]]:
        rng = random.Random(f"{seed} {run.done} {team.process_index}")
        while True:
            drawn = sorted(
                rng.choices(states, k=_BATCH * _SORTED), key=lambda it: len(it.tokens[0])
            )
            for at in rng.sample(range(0, len(drawn), _BATCH), _SORTED):
                yield _move_losses(
                    network, [it.lesson(rng) for it in drawn[at : at + _BATCH]], team
                )

    return run.train(batches())


def _move_losses(
    network: MoveNetwork, lessons: Sequence[Lesson], team: Accelerator
) -> dict[str, Tensor]:
    tokens = Tokens(*(it.to(team.device) for it in Tokens.batch([it.tokens for it in lessons])))
    orders = torch.tensor([it.order.indices() for it in lessons], device=team.device)
    with _quickly(team), sdpa_kernel(SDPBackend.MATH):
        pick, pairs, done, side = (it.cpu() for it in network(tokens, orders))
    valid, real = torch.zeros(pairs.shape, dtype=torch.bool), tokens.sort.cpu() > 0
    for own, lesson in zip(valid, lessons, strict=True):
        own[: len(lesson.valid), : len(lesson.valid)] = lesson.valid
    moving = valid.flatten(1).any(1)
    shortest = torch.tensor([it.shortest for it in lessons]) @ torch.tensor([pairs.shape[1], 1])
    joint = (pairs + pick.log_softmax(1)[..., None]).flatten(1).log_softmax(1)

    def contrast(logits: Tensor, right: Tensor) -> Tensor:
        """The right ones together against the rest, in each row that has any."""
        logs = logits[rows := right.any(-1)].log_softmax(-1)
        return -logs.masked_fill(~right[rows], -torch.inf).logsumexp(-1).sum() / max(1, len(logs))

    binary = functional.binary_cross_entropy_with_logits
    sides = pad_sequence([it.side for it in lessons], batch_first=True)
    return {
        "pick": contrast(pick, valid.any(2)),
        "pairs": contrast(pairs, valid) + contrast(joint, valid.flatten(1)),
        "shortest": -0.05 * (joint.gather(1, shortest[:, None])[:, 0] * moving).mean(),
        "done": binary(done, torch.tensor([float(it.done) for it in lessons])),
        "side": 0.5 * binary(side[real], sides[real]),
    }


def _quickly(team: Accelerator) -> torch.autocast:
    return torch.autocast(
        team.device.type, torch.bfloat16, fast_dtype(team.device) == torch.bfloat16
    )
