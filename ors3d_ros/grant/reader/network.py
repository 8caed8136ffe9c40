"""The shipped parser's network: a small two-way encoder with LoRA, and heads on its words."""

from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from ors3d_ros.grant.base_models import Frozen, Lora, base_model
from ors3d_ros.grant.hub import model_folder
from ors3d_ros.grant.packed import HalfLinear
from ors3d_ros.grant.reader.statements import VERBS, Act, Slot
from ors3d_ros.grant.weights import fill, opened, save_weights

_WIDTH = 384
_POINTER_WIDTH = 64
_POINTERS = 4  # the first and the last word of the target's antecedent, then the destination's
_REACH = 6  # statements; a pointer treats longer distances alike
# A long text is encoded in overlapping windows of tokens, so that it looks like those of training.
_WINDOW, _MARGIN = 160, 32
_STATEMENT_SIZES = (len(Act), len(VERBS), 2, 2)


class Opening(IntEnum):
    """What begins at a word that is not filler."""

    NOTHING = 0
    SEGMENT = 1
    STATEMENT = 2


class WordScores(NamedTuple):
    """Each is (texts, words, ...)."""

    states: Tensor
    slot: Tensor
    opening: Tensor


class StatementScores(NamedTuple):
    """Logits, (texts, statements, ...)."""

    act: Tensor
    verb: Tensor
    hazard: Tensor
    follows: Tensor
    pointers: Tensor  # (..., 4, 1 + words), in which 0 is no antecedent


class ParserNetwork(nn.Module):
    KIND = "reader"  # of its file of weights

    def __init__(self, base: str, *, layers: int, rank: int, frozen: Frozen | None = None) -> None:
        """It uses the encoder's first `layers`, since the last ones serve whole sentences."""
        super().__init__()
        self._shape = {"base": base, "layers": layers, "rank": rank}
        self._tokenizer = AutoTokenizer.from_pretrained(
            model_folder(base), split_special_tokens=True, add_prefix_space=True
        )
        self.encoder = base_model(
            AutoModel,
            base,
            frozen,
            Lora(rank, rank, ["query", "value", "dense"]),
            add_pooling_layer=False,
            num_hidden_layers=layers,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        width = self.encoder.config.hidden_size
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Dropout(0.1), nn.Linear(width, _WIDTH))
        self.context = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True)
        self.norm = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Dropout(0.1))
        self.word_head = nn.Linear(_WIDTH, len(Slot) + len(Opening))
        self.pool = nn.Sequential(nn.Linear(2 * _WIDTH, _WIDTH), nn.GELU())
        self.statement_head = nn.Linear(_WIDTH, sum(_STATEMENT_SIZES) + _POINTERS)
        self.queries = nn.Linear(_WIDTH, _POINTERS * (_POINTER_WIDTH + 2 * _REACH + 1))
        self.keys = nn.Linear(_WIDTH, _POINTERS * _POINTER_WIDTH)

    @classmethod
    def load(
        cls, path: Path, device: torch.device, base: str = "", packed: bool = False
    ) -> "ParserNetwork":
        """`base` says where the base model is, if not under the name that it had."""
        with opened(path, cls.KIND) as (shape, weights):
            trained_base = shape.pop("base")
            # In int8, some doubtful requests were read wrongly and without a warning.
            frozen = Frozen(torch.float32, cls.KIND, weights, HalfLinear if packed else None)
            network = cls(base or trained_base, **shape, frozen=frozen)
            fill(network, frozen.heads)
        return network.to(device).eval().requires_grad_(False)

    def save(self, path: Path) -> None:
        trained = {name: value for name, value in self.named_parameters() if value.requires_grad}
        save_weights(path, self.KIND, self._shape, trained)

    def forward(self, texts: Sequence[Sequence[str]]) -> WordScores:
        """Score each word of each text."""
        words = self.project(self._word_states(texts))
        lengths = torch.tensor([len(text) for text in texts], device=words.device)
        present = torch.arange(words.shape[1], device=words.device) < lengths[:, None]
        states = self.norm(words + self.context(words * present[..., None])[0])
        return WordScores(states, *self.word_head(states).split([len(Slot), len(Opening)], -1))

    def judge(self, states: Tensor, slots: Tensor, owners: Tensor) -> StatementScores:
        """Score each statement. `owners` numbers the last statement to begin at or before a word.

        `slots` and `owners` are (texts, words), and a slot is negative past the end of its text.
        """
        numbers = torch.arange(max(1, int(owners.max()) + 1), device=states.device)
        distance = owners[:, None] - numbers[:, None]
        member = (distance == 0) & (slots > Slot.FILLER)[:, None]
        core = member & ((slots == Slot.ACTION) | (slots == Slot.SIGNAL))[:, None]
        means = [(part / part.sum(-1, True).clamp(min=1)) @ states for part in (member, core)]
        pooled = self.pool(torch.cat(means, -1))
        *classes, nowhere = self.statement_head(pooled).split([*_STATEMENT_SIZES, _POINTERS], -1)

        queries = self.queries(pooled).unflatten(-1, (_POINTERS, -1))
        keys = self.keys(states).unflatten(-1, (_POINTERS, -1))
        likeness = torch.einsum("tspd,twpd->tspw", queries[..., :_POINTER_WIDTH], keys)
        steps = (distance.clamp(-_REACH, _REACH) + _REACH)[:, :, None].expand_as(likeness)
        scores = likeness / _POINTER_WIDTH**0.5 + queries[..., _POINTER_WIDTH:].gather(-1, steps)
        scores = scores.masked_fill((slots < 0)[:, None, None], -1e4)
        act, verb, hazard, follows = classes
        return StatementScores(
            act, verb, hazard, follows, torch.cat([nowhere[..., None], scores], -1)
        )

    def _word_states(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """Return the mean of each word's token states, (texts, words, width)."""
        tokens, owners = zip(*map(self._tokenize, texts), strict=True)
        length = max(map(len, tokens))
        if length <= _WINDOW:
            states = self._encode(tokens)
        else:
            parts = []
            for start in range(0, length, _WINDOW - 2 * _MARGIN):
                first = max(0, start - _MARGIN)
                window = self._encode([own[first : start + _WINDOW - _MARGIN] for own in tokens])
                parts.append(window[:, start - first :][:, : _WINDOW - 2 * _MARGIN])
            states = torch.cat(parts, 1)
        owner = pad_sequence(list(owners), True, -1).to(states.device)
        indices = torch.arange(max(map(len, texts)), device=states.device)
        member = owner[:, None, :] == indices[:, None]
        return (member / member.sum(-1, keepdim=True).clamp(min=1)) @ states

    def _encode(self, tokens: Sequence[list[int]]) -> Tensor:
        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        rows = [torch.tensor([first, *own, last]) for own in tokens]
        ids = pad_sequence(rows, True, -1).to(self.keys.weight.device)
        return self.encoder(ids.clamp(min=0), ids >= 0).last_hidden_state[:, 1:-1]

    def _tokenize(self, words: Sequence[str]) -> tuple[list[int], Tensor]:
        """Return the token ids, and the index of each one's word."""
        spelled = ["¶" if word == "\n" else word for word in words]
        pieces = self._tokenizer(spelled, add_special_tokens=False)["input_ids"]
        pieces = [piece or [self._tokenizer.unk_token_id] for piece in pieces]
        owners = [index for index, piece in enumerate(pieces) for _ in piece]
        return [token for piece in pieces for token in piece], torch.tensor(owners)
