"""The frozen image models: SigLIP says what a thing is, and DINOv2 where it ends."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from ors3d_ros.grant.base_models import Frozen, base_model
from ors3d_ros.grant.devices import fast_dtype
from ors3d_ros.grant.hub import model_folder
from ors3d_ros.grant.packed import Int8Linear
from ors3d_ros.grant.tensor_cache import cached_tensors

_IMAGENET = ((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))  # DINOv2's pixel mean and deviation
# SigLIP's pooling attends to a few patches of a whole image. Softened, it serves any part of one.
_ATTENTION_SHARPNESS = 0.5
_TEXT_BATCH = 8


class Patches(NamedTuple):
    """One image's features, each (rows, columns, channels) in float16."""

    semantic: Tensor  # sums of these, over any patches of any images, go to `Priors.pool`
    texture: Tensor


class Priors:
    def __init__(self, siglip: str, dino: str, device: torch.device, int8: bool = False) -> None:
        self._dtype = torch.float32 if int8 else fast_dtype(device)
        self.device, self._name = device, f"{siglip} {torch.int8 if int8 else self._dtype}"
        frozen = Frozen(self._dtype, packing=Int8Linear if int8 else None)
        # Saved patches are used only where this is the same.
        made_by = f"{siglip} {dino} {_ATTENTION_SHARPNESS}"
        self.fingerprint = hashlib.sha256(made_by.encode()).digest()
        self._tokenizer = AutoTokenizer.from_pretrained(model_folder(siglip))
        self._siglip, self._dino = (
            base_model(AutoModel, name, frozen).to(device) for name in (siglip, dino)
        )
        self._siglip.vision_model.use_head = False
        self._head = self._siglip.vision_model.head.float()
        self.image_size: int = self._siglip.config.vision_config.image_size

    def patches(self, images: Sequence[np.ndarray]) -> list[Patches]:
        pixels = self._pixels(images)
        mean, deviation = pixels.new_tensor(_IMAGENET)[..., None, None]
        texture = self._dino(pixel_values=(pixels - mean) / deviation).last_hidden_state[:, 1:]
        grids = map(_as_grid, (self._semantic(pixels), texture))
        return [Patches(*features) for features in zip(*grids, strict=True)]

    def pool(self, sums: Tensor) -> Tensor:
        """Turn sums of semantic patches into unit embeddings that compare with a text's."""
        heads = self._head.attention.num_heads
        values, weights = sums[:, :-heads].unflatten(1, (heads, -1)), sums[:, -heads:, None]
        pooled = self._head.attention.out_proj((values / weights.clamp(min=1e-9)).flatten(1))
        return functional.normalize(pooled + self._head.mlp(self._head.layernorm(pooled)), dim=-1)

    def embed_images(self, images: Sequence[np.ndarray]) -> Tensor:
        """Return unit embeddings, (N, width)."""
        pixels = 2 * self._pixels(images) - 1
        tokens = self._siglip.vision_model(pixel_values=pixels).last_hidden_state
        return functional.normalize(self._head(tokens.float()), dim=-1)

    def embed_text(self, texts: Sequence[str], progress: str = "") -> Tensor:
        """Return unit embeddings, (N, width). `progress` is the title of a bar to show."""
        ids = self._tokenizer(
            list(texts),
            padding="max_length",  # as it was trained: it pools the last position
            truncation=True,
            max_length=self._siglip.config.text_config.max_position_embeddings,
            split_special_tokens=True,
            return_tensors="pt",
        )["input_ids"]
        split = ids.to(self.device).split(_TEXT_BATCH)
        batches = tqdm(split, progress, leave=False) if progress else split
        pooled = torch.cat(
            [self._siglip.text_model(input_ids=own).pooler_output for own in batches]
        )
        return functional.normalize(pooled.float(), dim=-1)

    def embed_vocabulary(self, texts: Sequence[str]) -> Tensor:
        """Embed texts through a cache on disk: a few hundred take as long as a whole room."""
        key = hashlib.sha256("\n".join([self._name, *texts]).encode()).hexdigest()[:16]

        def embedded() -> dict[str, Tensor]:
            return {"embeddings": self.embed_text(texts, "Learning names").cpu()}

        return cached_tensors(f"vocabulary-{key}", key, embedded)["embeddings"].to(self.device)

    def _semantic(self, pixels: Tensor) -> Tensor:
        """Return each patch's weighted values, and then its weights, for SigLIP's pooling heads."""
        tokens = self._siglip.vision_model(pixel_values=2 * pixels - 1).last_hidden_state.float()
        attention = self._head.attention
        query, keys, values = (
            functional.linear(inputs, weight, bias).unflatten(-1, (attention.num_heads, -1))
            for inputs, weight, bias in zip(
                (self._head.probe, tokens, tokens),
                attention.in_proj_weight.chunk(3),
                attention.in_proj_bias.chunk(3),
                strict=True,
            )
        )
        logits = (query * keys).sum(-1) / attention.head_dim**0.5
        weights = (_ATTENTION_SHARPNESS * logits).softmax(1) * tokens.shape[1]
        return torch.cat([(values * weights[..., None]).flatten(2), weights], -1)

    def _pixels(self, images: Sequence[np.ndarray]) -> Tensor:
        """Return the images from 0 to 1, squeezed square as in SigLIP's training."""
        resized = [_squeezed(image, self.image_size) for image in images]
        pixels = torch.from_numpy(np.stack(resized)).to(self.device).permute(0, 3, 1, 2)
        return (pixels / 255).to(self._dtype)


def _squeezed(image: np.ndarray, side: int) -> np.ndarray:
    method = cv2.INTER_AREA if min(image.shape[:2]) > side else cv2.INTER_CUBIC
    return cv2.resize(image, (side, side), interpolation=method)


def _as_grid(tokens: Tensor) -> Tensor:
    return tokens.unflatten(1, (round(tokens.shape[1] ** 0.5), -1)).half()
