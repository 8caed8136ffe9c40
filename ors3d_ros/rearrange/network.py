"""RAMP-3D's decoder: queries for boxes and places attend to the scene and to the goal."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ors3d_ros.grant.layers import HEADS, WIDTH, Attention, mlp
from ors3d_ros.grant.weights import opened, save_weights
from ors3d_ros.rearrange.order import COLOURS, VALUES, Order
from ors3d_ros.rearrange.survey import Survey

SIDE_TASKS = ("free cell", "placed", "stacked", "reachable", "unplaced")
BOX, PLACE, DECK = 1, 2, 3  # what a token is; 0 is padding
_LAYERS = 4
_BEST_PICKS = 5
_MEASURES, _RELATIONS = 11, 9
_NEVER = -1e4
_OF_COLOURS = [at for at, values in enumerate(VALUES.values()) if values is COLOURS]


class Tokens(NamedTuple):
    """A row for each thing that was perceived, and perhaps a batch of such tables."""

    sort: Tensor  # BOX, PLACE or DECK
    column: Tensor  # its index in the survey, or -1
    unit: Tensor  # likewise
    colour: Tensor  # counting COLOURS from 1
    measures: Tensor  # (N, _MEASURES)

    @classmethod
    def of(cls, survey: Survey) -> "Tokens":
        rows: list[tuple[Any, ...]] = []
        side = np.median([box.top.length for box in survey.boxes])
        units: dict[object, tuple[float, ...]] = {None: (-1, 0, 0, 0, 0)}
        for at, unit in enumerate(survey.units):
            deck, shelf = unit.decks[0], unit.kind == "shelf"
            units[unit] = (at, deck.x / 3, deck.length / side - 3, not shelf, shelf)
            rows += [(DECK, -1, 0, deck.centre, 0, 0, 0, unit) for deck in unit.decks]
        for at, column in enumerate(survey.columns):
            count, own = len(column.boxes), column.unit
            for level, box in enumerate(column.boxes):
                colour, on_top = 1 + COLOURS.index(box.colour), level + 1 == count
                rows.append((BOX, at, colour, box.top.centre, level, on_top, 0, own))
            if own:
                rows.append((PLACE, at, 0, column.surface.centre, count, 0, column.room > 0, own))
        middle = np.mean([row[3] for row in rows], axis=0) * (1, 1, 0)
        labels = [(*row[:2], units[row[-1]][0], row[2]) for row in rows]
        measures = [
            (*(at - middle) / 3, level - 1, level == 0, *rest, *units[unit][1:])
            for _, _, _, at, level, *rest, unit in rows
        ]
        sorts, columns, owners, colours = torch.tensor(labels).T
        return cls(sorts, columns, owners, colours, torch.tensor(np.array(measures, np.float32)))

    @classmethod
    def batch(cls, each: Sequence["Tokens"]) -> "Tokens":
        fields = zip(*each, strict=True)
        return cls(*(pad_sequence(list(rows), batch_first=True) for rows in fields))


class Scores(NamedTuple):
    """Logits, for a batch."""

    pick: Tensor  # (B, N)
    pairs: Tensor  # (B, N, N), of a pick and a place
    done: Tensor  # (B,)
    side: Tensor  # (B, N, SIDE_TASKS)


class MoveNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.sort = nn.Embedding(4, WIDTH)
        self.features = mlp(_MEASURES - 1 + len(_OF_COLOURS), WIDTH)
        self.rules = nn.Embedding(len(VALUES) * (1 + len(COLOURS)), WIDTH)
        self.relations = nn.Linear(_RELATIONS, _LAYERS * HEADS + 1, bias=False)
        self.goal = nn.ModuleList(Attention() for _ in range(_LAYERS))
        self.scene = nn.ModuleList(Attention() for _ in range(_LAYERS))
        self.layers = nn.ModuleList(mlp(WIDTH, WIDTH) for _ in range(_LAYERS))
        self.pick, self.place = nn.Linear(WIDTH, WIDTH + 1), nn.Linear(WIDTH, WIDTH)
        self.done, self.side = mlp(WIDTH, 1), nn.Linear(WIDTH, len(SIDE_TASKS))
        nn.init.normal_(self.relations.weight)
        nn.init.normal_(self.sort.weight, std=0.3)

    @classmethod
    def load(cls, path: Path) -> "MoveNetwork":
        with opened(path, "move_network") as (_, weights):
            (network := cls()).load_state_dict(weights)
        return network.eval().requires_grad_(False)

    def save(self, path: Path) -> None:
        save_weights(path, "move_network", {}, self.state_dict())

    def forward(self, tokens: Tokens, orders: Tensor) -> Scores:
        """Score a batch. `orders` is (B, VALUES), from `Order.indices`."""
        # A colour matters only as the one that a rule names, so any colour will do.
        colour = tokens.colour[..., None]
        named = (colour == orders[:, None, _OF_COLOURS]) & (colour > 0)
        orders = orders.clone()
        orders[:, _OF_COLOURS] = orders[:, _OF_COLOURS].clamp(max=1)
        rules = self.rules(orders + (1 + len(COLOURS)) * torch.arange(len(VALUES)).to(orders))
        own = torch.cat([tokens.measures[..., :7], tokens.measures[..., 8:], named], -1)
        queries = self.sort(tokens.sort) + self.features(2 * own)

        related = 2 * self.relations(_relations(tokens)).permute(0, 3, 1, 2)
        biases = related[:, 1:].masked_fill(tokens.sort[:, None, None] == 0, _NEVER)
        blocks = zip(self.goal, self.scene, self.layers, biases.chunk(_LAYERS, 1), strict=True)
        for goal, scene, layer, bias in blocks:
            queries = queries + goal(queries, rules)
            queries = queries + layer(functional.layer_norm(queries, (WIDTH,)))
            queries = queries + scene(queries, functional.layer_norm(queries, (WIDTH,)), bias)
        queries = functional.layer_norm(queries, (WIDTH,))

        embedding, pick = self.pick(queries).split([WIDTH, 1], -1)
        pairs = embedding @ self.place(queries).mT / WIDTH**0.5 + related[:, 0] / 2
        is_box, is_place = tokens.sort == BOX, tokens.sort == PLACE
        pooled = queries.masked_fill(~is_box[..., None], _NEVER).amax(1)
        return Scores(
            pick[..., 0].float().masked_fill(~is_box, _NEVER),
            pairs.float().masked_fill(~(is_box[..., None] & is_place[:, None]), _NEVER),
            self.done(pooled)[:, 0].float(),
            self.side(queries).float(),
        )

    @torch.inference_mode()
    def rank(self, survey: Survey, order: Order) -> tuple[list[tuple[int, int]], float]:
        """Return moves between columns, best first, and the probability that all is done.

        As in the paper, the five best picks are scored against every place. The rest follow.
        """
        tokens = Tokens.of(survey)
        scores = self(Tokens.batch([tokens]), torch.tensor([order.indices()]))
        pick = scores.pick[0].log_softmax(0)
        lesser = torch.ones_like(pick).index_fill(0, pick.argsort(descending=True)[:_BEST_PICKS], 0)
        joint = scores.pairs[0] + (pick - 1e3 * lesser)[:, None]
        pairs = (scores.pairs[0] > _NEVER).nonzero()
        pairs = pairs[joint[tuple(pairs.T)].argsort(descending=True, stable=True)]
        moves = dict.fromkeys((start, end) for start, end in tokens.column[pairs].tolist())
        return list(moves), float(scores.done.sigmoid())


def _relations(tokens: Tokens) -> Tensor:
    """Return how each two tokens are related, (B, N, N, _RELATIONS), to bias attention."""
    column, unit, colour = (
        (ids[:, :, None] == ids[:, None]) & (ids[:, None] >= least)
        for ids, least in ((tokens.column, 0), (tokens.unit, 0), (tokens.colour, 1))
    )
    apart = tokens.measures[:, None] - tokens.measures[:, :, None]
    further, larger, another_kind = apart[..., 7], apart[..., 8], apart[..., 9].abs()
    return torch.stack(
        [
            *(column, unit, colour, colour & unit, another_kind),
            *(apart[..., :3].norm(dim=-1), (10 * further).tanh(), larger.tanh()),
            column * apart[..., 3].sign(),
        ],
        -1,
    )
