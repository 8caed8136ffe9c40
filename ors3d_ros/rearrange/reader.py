"""Reads a goal's rules: a query for each attends to the tokens of a small text encoder."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.base_models import Frozen, Lora, base_model
from ors3d_ros.grant.hub import model_folder
from ors3d_ros.grant.layers import WIDTH, Attention, mlp
from ors3d_ros.grant.reader.words import checked
from ors3d_ros.grant.weights import fill, opened, save_weights
from ors3d_ros.rearrange.order import MAX_CHARACTERS, VALUES, About, Order

# One list for all the rules, so that a colour is learned once.
_ANSWERS = [None, *dict.fromkeys(value for values in VALUES.values() for value in values)]
_REFUSALS = {
    About.SOMETHING_ELSE: "the goal is not about putting boxes on pallets or shelves",
    About.UNKNOWN_RULE: (
        "the goal asks for something that I have no rule for: I put boxes on pallets and shelves, "
        "and can mind a height, an order of colours, which of those to fill first, and what is "
        "stacked on what"
    ),
}


class GoalReader(nn.Module):
    def __init__(self, base: str, frozen: Frozen | None = None) -> None:
        super().__init__()
        self._tokenizer = AutoTokenizer.from_pretrained(model_folder(base))
        lora = Lora(16, 32, ["query", "value", "dense"])
        self.encoder = base_model(
            AutoModel, base, frozen, lora, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        self.words = nn.Sequential(
            nn.Linear(self.encoder.config.hidden_size, WIDTH), nn.LayerNorm(WIDTH)
        )
        self.queries = nn.Parameter(torch.randn(1 + len(VALUES), WIDTH))
        self.attention = nn.ModuleList(Attention() for _ in range(2))
        self.layers = nn.ModuleList(mlp(WIDTH, WIDTH) for _ in range(2))
        self.norm = nn.LayerNorm(WIDTH)
        self.about, self.value = nn.Linear(WIDTH, len(About)), nn.Linear(WIDTH, len(_ANSWERS))

    @classmethod
    def load(cls, path: Path, base: str) -> "GoalReader":
        with opened(path, "goal_reader") as (_, weights):
            reader = cls(base, frozen := Frozen(torch.float32, weights=weights))
            fill(reader, frozen.heads)
        return reader.eval().requires_grad_(False)

    def save(self, path: Path) -> None:
        trained = {name: tensor for name, tensor in self.named_parameters() if tensor.requires_grad}
        save_weights(path, "goal_reader", {}, trained)

    def forward(self, texts: Sequence[str]) -> list[Tensor]:
        """Return the logits of About, and then those of each rule's `Order.indices`."""
        tokens = self._tokenizer(
            list(texts),
            padding=True,
            truncation=True,
            split_special_tokens=True,
            return_tensors="pt",
        ).to(self.queries.device)
        words = self.words(self.encoder(**tokens).last_hidden_state)
        queries = self.queries.expand(len(texts), -1, -1)
        for attention, layer in zip(self.attention, self.layers, strict=True):
            queries = queries + attention(queries, words, tokens.attention_mask[:, None, None] > 0)
            queries = queries + layer(queries)
        queries = self.norm(queries)
        values = self.value(queries[:, 1:]).unbind(1)
        own = ([_ANSWERS.index(value) for value in (None, *rule)] for rule in VALUES.values())
        logits = (row[:, at] for row, at in zip(values, own, strict=True))
        return [self.about(queries[:, 0]), *logits]

    @torch.inference_mode()
    def read(self, goal: str) -> Order:
        logits = self([checked(goal, "goal", MAX_CHARACTERS)])
        about, *indices = (int(row.argmax()) for row in logits)
        if about:
            raise Refusal(_REFUSALS[About(about)], ErrorCode.INVALID_TASK)
        values = ((None, *rule)[at] for rule, at in zip(VALUES.values(), indices, strict=True))
        return Order(**dict(zip(VALUES, values, strict=True)))  # type: ignore[arg-type]
