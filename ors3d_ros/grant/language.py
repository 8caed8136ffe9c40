"""GRANT's language model: a frozen Llama-style decoder with LoRA, scene tokens and four new tokens.

It runs twice. To tag a task, the words see each other both ways and never the scene, so a reading
depends on the words alone. To answer it, the scene tokens, the task and the answer are one causal
sequence.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, AutoTokenizer, Cache

from ors3d_ros.grant.answer import Part, Special
from ors3d_ros.grant.base_models import Frozen, Lora, base_model
from ors3d_ros.grant.config import LORA_MODULES
from ors3d_ros.grant.devices import language_dtype
from ors3d_ros.grant.hub import model_folder
from ors3d_ros.grant.packed import Int8Linear
from ors3d_ros.grant.reader.tagger import TaggingHead, Tags, decode_clauses
from ors3d_ros.grant.reader.tags import TaggedText
from ors3d_ros.grant.reader.words import Word, split_words
from ors3d_ros.grant.weights import fill, opened, save_weights

_RESIDUAL_SCALE = 0.003  # the queries are long vectors, and AdamW moves every weight alike
# A word sees this many tokens to either side, so a long task looks like the short ones of training.
_WINDOW = 48

Model = TypeVar("Model", bound="LanguageModel")


class LanguageModel(nn.Module):
    KIND = "language_model"  # of its file of weights

    def __init__(
        self,
        base: str,
        device: torch.device,
        *,
        rank: int = 16,
        modules: Sequence[str] = LORA_MODULES,
        query_width: int = 768,
        frozen: Frozen | None = None,
    ) -> None:
        super().__init__()
        self._shape = {"base": base, "rank": rank, "modules": modules, "query_width": query_width}
        self.tokenizer = _tokenizer(model_folder(base))
        causal = base_model(AutoModelForCausalLM, base, frozen, Lora(rank, 2 * rank, modules))
        self.decoder, self.head = causal.model, causal.lm_head

        width, depth = self.decoder.config.hidden_size, len(self.decoder.layers)
        # The top third of a decoder serves the next token, not the meaning of this one.
        self._tapped_layers = [max(1, depth * sixths // 6) for sixths in (2, 3, 4)]
        self.word_width = width * len(self._tapped_layers)
        self.tagger = TaggingHead(self.word_width)
        self.special = nn.Parameter(torch.randn(len(Special), width))
        if not frozen:
            vocabulary = self.decoder.embed_tokens.weight.detach()
            self.special.data = vocabulary.mean(0) + vocabulary.std() * self.special.data
        self.special_head = nn.Linear(width, len(Special), bias=False)
        nn.init.zeros_(self.special_head.weight)
        self.scene_projection = nn.Linear(query_width, width)
        self.residual = nn.Sequential(
            nn.Linear(width, 128), nn.GELU(), last := nn.Linear(128, query_width, bias=False)
        )
        nn.init.zeros_(last.weight)  # until it is trained, grounding is the frozen prior's
        self.to(device)
        self.device = device

    @classmethod
    def restore(cls: type[Model], path: Path, device: torch.device, base: str = "") -> Model:
        """Load it for training. `base` says where the base model is, if not under its old name."""
        with opened(path, cls.KIND) as (shape, weights):
            trained_base = shape.pop("base")
            model = cls(base or trained_base, device, **shape)
            fill(model, weights)
        return model

    @classmethod
    def load(
        cls: type[Model], path: Path, device: torch.device, base: str = "", int8: bool = False
    ) -> Model:
        """Load it for inference, with the adapter merged in."""
        with opened(path, cls.KIND) as (shape, weights):
            trained_base = shape.pop("base")
            dtype = torch.float32 if int8 else language_dtype(device)
            frozen = Frozen(dtype, cls.KIND, weights, Int8Linear if int8 else None)
            model = cls(base or trained_base, device, **shape, frozen=frozen)
            fill(model, frozen.heads)
        return model.eval().requires_grad_(False)

    @property
    def shape(self) -> dict[str, Any]:
        """What it takes to make another like it."""
        return dict(self._shape)

    def save(self, path: Path) -> None:
        save_weights(path, self.KIND, self._shape, dict(self.trained_parameters()))

    def compute_in(self, dtype: torch.dtype) -> None:
        """Cast the frozen layers alone, since small updates in training need float32."""
        for parameter in self.decoder.layers.parameters():
            if not parameter.requires_grad:
                parameter.data = parameter.data.to(dtype)

    def trained_parameters(self) -> Iterator[tuple[str, nn.Parameter]]:
        return ((name, value) for name, value in self.named_parameters() if value.requires_grad)

    @torch.inference_mode()
    def tag(self, text: str) -> TaggedText:
        words = split_words(text)
        tags = Tags(*(logits[0].cpu() for logits in self([words])))
        return TaggedText(text, decode_clauses(words, tags))

    def forward(self, texts: Sequence[Sequence[Word]]) -> Tags:
        """Return the tagging head's logits for a batch of texts."""
        return self.tagger(self.word_states(texts), [len(words) for words in texts])

    def word_states(self, texts: Sequence[Sequence[Word]]) -> Tensor:
        """Return the states, (texts, words, word_width), which are zero past each text's end."""
        tokens, owners = zip(*map(self._tokenize, texts), strict=True)
        owner = pad_sequence(list(owners), batch_first=True, padding_value=-1)
        states = self.decoder.embed_tokens(pad_sequence(list(tokens), batch_first=True))
        position = torch.arange(owner.shape[1], device=self.device)
        visible = _task_mask(position) & ((owner >= 0) | (position == 0))[:, None, None, :]
        layers = self._run_layers(states, visible)
        outputs = [next(layers) for _ in range(self._tapped_layers[-1])]
        tapped = [outputs[depth - 1].float() for depth in self._tapped_layers]
        states = torch.cat([nn.functional.layer_norm(one, one.shape[-1:]) for one in tapped], -1)

        indices = torch.arange(max(map(len, texts)), device=self.device)
        member = owner[:, None, :] == indices[:, None]
        return (member / member.sum(-1, keepdim=True).clamp(min=1)) @ states

    def force(
        self, scene: Tensor | None, task: str, answer: Sequence[Part]
    ) -> tuple[Tensor, Tensor]:
        """Run the whole sequence once, and return the answer's tokens and their states."""
        tokens = self.encode(answer)
        states = self.run(torch.cat([self.prompt(scene, task), self.embed(tokens)]))
        return tokens, states[-len(tokens) :]

    def prompt(self, scene: Tensor | None, task: str) -> Tensor:
        start = self.embed(torch.tensor([self.tokenizer.bos_token_id], device=self.device))
        seen = [] if scene is None else [self.scene_projection(scene.float()).float()]
        return torch.cat([start, *seen, self.embed(self.encode([task]))])

    def run(self, inputs: Tensor, cache: Cache | None = None) -> Tensor:
        """Return the final states of `inputs`, which follow those that `cache` has seen."""
        # By position, since the cache's keyword differs between releases of transformers.
        given = None, None, None, cache, inputs.reshape(-1, *inputs.shape[-2:]).to(self._dtype)
        states = self.decoder(*given, use_cache=cache is not None).last_hidden_state
        return states.view_as(inputs).float()

    def logits(self, states: Tensor) -> Tensor:
        words = self.head(states.to(self.head.weight.dtype))
        return torch.cat([words.float(), self.special_head(states).float()], -1)

    def residuals(self, states: Tensor) -> Tensor:
        """Return what each <GRU> state adds to its phrase's text embedding."""
        normal = nn.functional.layer_norm(states, states.shape[-1:])
        return _RESIDUAL_SCALE * self.residual(normal).float()

    def token_of(self, special: Special) -> int:
        return self.head.out_features + special

    def encode(self, parts: Sequence[Part]) -> Tensor:
        ids = []
        for part in parts:
            if isinstance(part, Special):
                ids.append(self.token_of(part))
            else:
                ids += self.tokenizer.encode(part, add_special_tokens=False)
        return torch.tensor(ids, dtype=torch.long, device=self.device)

    def embed(self, tokens: Tensor) -> Tensor:
        first = self.token_of(Special(0))
        words = self.decoder.embed_tokens(tokens.clamp(max=first - 1)).float()
        return words.where((tokens < first)[:, None], self.special[(tokens - first).clamp(min=0)])

    @property
    def _dtype(self) -> torch.dtype:
        return self.decoder.layers[0].input_layernorm.weight.dtype

    def _run_layers(self, states: Tensor, visible: Tensor) -> Iterator[Tensor]:
        """Yield each layer's output, so that a caller pays only for the depth it needs."""
        states = states.to(self._dtype)
        positions = torch.arange(states.shape[1], device=self.device)[None]
        rotation = self.decoder.rotary_emb(states, positions)
        for layer in self.decoder.layers:
            states = layer(states, attention_mask=visible, position_embeddings=rotation)
            yield states

    def _tokenize(self, words: Sequence[Word]) -> tuple[Tensor, Tensor]:
        """Return token ids behind a start token, and each one's word (-1 for the start)."""
        spelled = [word.text if word.text == "\n" else f" {word.text}" for word in words]
        pieces = self.tokenizer(spelled, add_special_tokens=False)["input_ids"]
        ids = [self.tokenizer.bos_token_id, *(token for piece in pieces for token in piece)]
        owners = [-1, *(index for index, piece in enumerate(pieces) for _ in piece)]
        return torch.tensor(ids, device=self.device), torch.tensor(owners, device=self.device)


@lru_cache(1)  # the talk model shares it
def _tokenizer(folder: Path) -> Any:
    return AutoTokenizer.from_pretrained(folder, split_special_tokens=True)


def _task_mask(position: Tensor) -> Tensor:
    """Return which tokens each of a task's tokens sees. The start token stays a sink."""
    query, key = position[:, None], position[None, :]
    return (key == 0) | ((query > 0) & ((query - key).abs() <= _WINDOW))
