"""GRANT's language model: a frozen Llama-style decoder with LoRA, scene tokens and four new tokens.

One sequence holds the scene tokens, the task, and the answer. The task's words see each other both
ways and never the scene, so a reading depends on the words alone; the answer is causal.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from ors3d_ros.grant.devices import fast_dtype
from ors3d_ros.grant.hub import model_folder
from ors3d_ros.grant.tagger import TaggingHead, Tags, decode_clauses
from ors3d_ros.grant.tags import TaggedText
from ors3d_ros.grant.weights import opened, save_weights
from ors3d_ros.grant.words import Word, split_words

_LORA_MODULES = ["q_proj", "k_proj", "v_proj", "down_proj"]
# A word sees this many tokens to either side, so a long task looks like the short ones of training.
_WINDOW = 48


class Special(IntEnum):
    """The new tokens. They have no spelling in the vocabulary, so no user's text can hold one."""

    SCH = 0
    GRU = 1
    PHRASE = 2  # <p>
    END_PHRASE = 3  # </p>


class LanguageModel(nn.Module):
    def __init__(
        self, base: str, device: torch.device, *, rank: int = 16, query_width: int = 768
    ) -> None:
        super().__init__()
        self._shape = {"base": base, "rank": rank, "query_width": query_width}
        folder = model_folder(base)
        self.tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        self.decoder = AutoModel.from_pretrained(folder, dtype=torch.float32, use_safetensors=True)
        lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=_LORA_MODULES)
        inject_adapter_in_model(lora, self.decoder)

        width, depth = self.decoder.config.hidden_size, len(self.decoder.layers)
        # The top third of a decoder serves the next token, not the meaning of this one.
        self._tapped_layers = [max(1, depth * sixths // 6) for sixths in (2, 3, 4)]
        self.tagger = TaggingHead(width * len(self._tapped_layers))
        vocabulary = self.decoder.embed_tokens.weight.detach()
        self.special = nn.Parameter(
            vocabulary.mean(0) + vocabulary.std() * torch.randn(len(Special), width)
        )
        self.scene_projection = nn.Linear(query_width, width)
        self.residual = nn.Sequential(
            nn.Linear(width, 128), nn.GELU(), last := nn.Linear(128, query_width, bias=False)
        )
        nn.init.zeros_(last.weight)  # until it is trained, grounding is the frozen prior's
        self.to(device)
        self.device = device

    @classmethod
    def load(cls, path: Path, device: torch.device, base: str = "") -> "LanguageModel":
        """For inference. `base` says where the base model is, if not under the name it had."""
        with opened(path, "language_model") as (shape, weights):
            trained_base = shape.pop("base")
            model = cls(base or trained_base, device, **shape)
            model.load_state_dict({**model.state_dict(), **weights})
        for layer in model.decoder.modules():
            if isinstance(layer, LoraLayer):
                layer.merge()
        model.decoder.layers.to(fast_dtype(device))
        return model.eval().requires_grad_(False)

    def save(self, path: Path) -> None:
        save_weights(path, "language_model", self._shape, dict(self.trained_parameters()))

    def trained_parameters(self) -> Iterator[tuple[str, nn.Parameter]]:
        return ((name, value) for name, value in self.named_parameters() if value.requires_grad)

    @torch.inference_mode()
    def tag(self, text: str) -> TaggedText:
        words = split_words(text)
        tags = Tags(*(logits[0].cpu() for logits in self([words])))
        return TaggedText(text, decode_clauses(words, tags))

    def forward(self, texts: Sequence[Sequence[Word]]) -> Tags:
        """The tagging head's logits for a batch of texts."""
        tokens, owners = zip(*map(self._tokenize, texts), strict=True)
        owner = pad_sequence(list(owners), batch_first=True, padding_value=-1)
        states = self.decoder.embed_tokens(pad_sequence(list(tokens), batch_first=True))
        position = torch.arange(owner.shape[1], device=self.device)
        visible = _task_mask(position) & ((owner >= 0) | (position == 0))[:, None, None, :]
        layers = self._run_layers(states, visible)
        outputs = [next(layers) for _ in range(self._tapped_layers[-1])]
        tapped = [outputs[depth - 1].float() for depth in self._tapped_layers]
        states = torch.cat([nn.functional.layer_norm(it, it.shape[-1:]) for it in tapped], -1)

        lengths = [len(words) for words in texts]
        member = owner[:, None, :] == torch.arange(max(lengths), device=self.device)[:, None]
        means = (member / member.sum(-1, keepdim=True).clamp(min=1)) @ states
        return self.tagger(means, lengths)

    def ground_residuals(
        self, queries: Tensor, task: str, answer: Sequence[str | Special]
    ) -> Tensor:
        """Forces `answer` through the model in one pass, after the scene's queries and the task.

        Returns what each <GRU> adds to its phrase's text embedding, (referents, query_width).
        """
        embed = self.decoder.embed_tokens
        scene = self.scene_projection(queries.float())
        words = embed(self._tokenize(split_words(task))[0])
        pieces = [
            self.special[part][None] if isinstance(part, Special) else embed(self._encode(part))
            for part in answer
        ]
        states = torch.cat([scene, words, *pieces])

        visible = torch.ones(len(states), len(states), dtype=torch.bool, device=self.device).tril()
        in_task = slice(len(scene), len(scene) + len(words))
        visible[in_task] = False
        visible[in_task, in_task] = _task_mask(torch.arange(len(words), device=self.device))
        *_, final = self._run_layers(states[None], visible[None, None])

        ends = torch.tensor([len(piece) for piece in pieces]).cumsum(0) + in_task.stop - 1
        referents = ends[torch.tensor([part is Special.GRU for part in answer])]
        return self.residual(self.decoder.norm(final[0, referents].float()))

    def _run_layers(self, states: Tensor, visible: Tensor) -> Iterator[Tensor]:
        """Yields each layer's output, so that a caller pays only for the depth it needs."""
        states = states.to(self.decoder.layers[0].input_layernorm.weight.dtype)
        positions = torch.arange(states.shape[1], device=self.device)[None]
        rotation = self.decoder.rotary_emb(states, positions)
        for layer in self.decoder.layers:
            states = layer(states, attention_mask=visible, position_embeddings=rotation)
            yield states

    def _encode(self, text: str) -> Tensor:
        ids = self.tokenizer.encode(text, add_special_tokens=False)
        return torch.tensor(ids, dtype=torch.long, device=self.device)

    def _tokenize(self, words: Sequence[Word]) -> tuple[Tensor, Tensor]:
        """Token ids behind a start token, and the index of each one's word (-1 for the start)."""
        spelled = [word.text if word.text == "\n" else f" {word.text}" for word in words]
        pieces = self.tokenizer(spelled, add_special_tokens=False)["input_ids"]
        ids = [self.tokenizer.bos_token_id, *(token for piece in pieces for token in piece)]
        owners = [-1, *(index for index, piece in enumerate(pieces) for _ in piece)]
        return torch.tensor(ids, device=self.device), torch.tensor(owners, device=self.device)


def _task_mask(position: Tensor) -> Tensor:
    """Which tokens each of a task's tokens sees. The start token stays the decoder's sink."""
    query, key = position[:, None], position[None, :]
    return (key == 0) | ((query > 0) & ((query - key).abs() <= _WINDOW))
