"""Warehouses part of the way through their work, as perceived, and what is valid in each."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm import tqdm

from ors3d_ros.rearrange.network import BOX, PLACE, Tokens
from ors3d_ros.rearrange.order import Order
from ors3d_ros.rearrange.survey import Survey
from ors3d_ros.sim.warehouse import judge
from ors3d_ros.sim.warehouse.cameras import look_over
from ors3d_ros.sim.warehouse.generator import draw_order, generate_warehouse
from ors3d_ros.sim.warehouse.oracle import shortest_move
from ors3d_ros.sim.warehouse.world import Warehouse

_NEAR = 0.15  # metres between a thing and where it was perceived


class MoveSample(NamedTuple):
    tokens: Tokens
    order: Order
    valid: Tensor  # (N, N), of a pick and a place
    shortest: Any  # the oracle's pick and place
    done: bool
    side: Tensor  # (N, SIDE_TASKS)


@dataclass(frozen=True, eq=False)
class BoxState:
    world: Warehouse
    order: judge.Order  # that it was reached under
    tokens: Tokens
    token_of: dict[int, int]  # by the id of a true box or cell
    side: Tensor

    def sample(self, rng: random.Random) -> MoveSample:
        """Return what is valid under its own order, or under another that the placed boxes keep."""
        order = draw_order(rng)
        if rng.random() < 0.3 or not judge.keeps(self.world, order):
            order = self.order
        valid = torch.zeros(len(self.side), len(self.side), dtype=torch.bool)
        nearest: Any = 0, 0
        for box, cell in (moves := judge.valid_moves(self.world, order)):
            if id(box) in self.token_of and id(cell) in self.token_of:
                valid[self.token_of[id(box)], self.token_of[id(cell)]] = True
        if moves and valid.any():
            pick, place = map(self.token_of.get, map(id, shortest_move(self.world, moves)))
            nearest = valid.nonzero()[0].tolist() if None in (pick, place) else (pick, place)
        done = not judge.unplaced(self.world, order)
        return MoveSample(self.tokens, Order(**order), valid, nearest, done, self.side)


def cache_states(out: Path, count: int) -> list[BoxState]:
    """Return states whose perception is cached under `out`. The truth is remade from its seed."""
    (folder := out / "warehouses").mkdir(parents=True, exist_ok=True)
    states = []
    for seed in tqdm(range(count), "Looking over warehouses", mininterval=5):
        world, order = _draw_state(random.Random(f"training {seed}"))
        if not (file := folder / f"{seed}.safetensors").exists():
            survey = Survey.of(look_over(world, np.random.default_rng(seed)))
            if not (survey.boxes and survey.units):
                continue
            seen = {name: part.contiguous() for name, part in Tokens.of(survey)._asdict().items()}
            centres = [column.surface.centre for column in survey.columns]
            seen["surfaces"] = torch.tensor(np.array(centres))
            save_file(seen, part := file.with_suffix(f".{random.getrandbits(32)}"))
            part.replace(file)
        seen = load_file(file)
        states.append(_matched(world, order, seen.pop("surfaces").numpy(), Tokens(**seen)))
    return states


def _draw_state(rng: random.Random) -> tuple[Warehouse, judge.Order]:
    world = generate_warehouse(rng, order := draw_order(rng), rng.randint(1, 30))
    for _ in range(rng.randint(0, len(world.boxes))):
        if moves := judge.valid_moves(world, order):
            move = rng.choice(moves) if rng.random() < 0.5 else shortest_move(world, moves)
            world = world.moved(*move)
    return world, order


def _matched(
    world: Warehouse, order: judge.Order, surfaces: np.ndarray, tokens: Tokens
) -> BoxState:
    token_of, side = {}, torch.zeros(len(tokens.sort), 5)
    for cell, boxes in [*((None, pile) for pile in world.piles), *world.stacks.items()]:
        top = world.top(cell) if cell else (boxes[-1].x, boxes[-1].y, boxes[-1].z + world.height)
        distances = np.linalg.norm(surfaces - top, axis=1)
        own = (tokens.column == distances.argmin()) & bool(distances.min() < _NEAR)
        seen = (own & (tokens.sort == BOX)).nonzero()[:, 0].tolist()
        for box, token in zip(boxes[::-1], seen[::-1], strict=False):
            token_of[id(box)] = token
            truths = bool(cell), box is not boxes[0], box is boxes[-1], not cell
            side[token, 1:] = torch.tensor(truths)
        for token in (own & (tokens.sort == PLACE)).nonzero()[:, 0].tolist() if cell else ():
            token_of[id(cell)], side[token, 0] = token, not boxes
    return BoxState(world, order, tokens, token_of, side)
