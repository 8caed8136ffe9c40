"""Loads a base model with its LoRA: apart for training, or merged in for inference.

Packed layers are converted once and kept in the user's cache. They and the model's own file are
only mapped, so a start copies nothing, and memory holds just the parts that are used.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, cast

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from ors3d_ros.grant.hub import model_folder
from ors3d_ros.grant.packed import Packing
from ors3d_ros.grant.tensor_cache import cached_tensors

_CACHE_FORMAT = 1
_LORA_A, _LORA_B = ".lora_A.default.weight", ".lora_B.default.weight"  # as peft names them
_LARGE = 2**22  # numbers. Only a table of tokens has more, and few of its rows are ever read

Adapter = Mapping[str, tuple[Tensor, Tensor]]


@dataclass(frozen=True)
class Lora:
    rank: int
    alpha: int
    modules: Sequence[str]


@dataclass(frozen=True)
class Frozen:
    """What a model is loaded with when nothing is to be trained."""

    dtype: torch.dtype
    kind: str = ""  # of the file of weights
    weights: Mapping[str, Tensor] = field(default_factory=dict)  # all that the file holds
    packing: Packing | None = None  # of the linear layers, with a `dtype` of float32

    @property
    def heads(self) -> dict[str, Tensor]:
        """The weights that are not the adapter's."""
        return {name: own for name, own in self.weights.items() if ".lora_" not in name}

    @property
    def adapter(self) -> Adapter:
        """B and A, by their layer's name within the base model."""
        layers = (name.removesuffix(_LORA_A) for name in self.weights if name.endswith(_LORA_A))
        return {
            layer.partition(".")[2]: (self.weights[layer + _LORA_B], self.weights[layer + _LORA_A])
            for layer in layers
        }


def base_model(
    auto: Any, name: str, frozen: Frozen | None, lora: Lora | None = None, **options: Any
) -> Any:
    """Return the model that transformers' class `auto` makes of a hub name or a folder."""
    folder = model_folder(name)
    load = partial(auto.from_pretrained, folder, use_safetensors=True, **options)
    if frozen is None:
        assert lora
        return _with_adapter(load(dtype=torch.float32), lora)
    adapter, scale = frozen.adapter, lora.alpha / lora.rank if lora else 0.0
    packing = frozen.packing
    model = load(dtype="auto" if packing else frozen.dtype).requires_grad_(False)
    body = model.base_model
    if unknown := adapter.keys() - dict(body.named_modules()).keys():
        raise ValueError(f"{name} has no layer {min(unknown)}")
    if not packing:
        for layer in adapter:
            weight = _merged(body, layer, adapter, scale)
            body.get_submodule(layer).weight.data = weight.to(frozen.dtype)
        return model

    for (part, adapted), layers in _linear_layers(body, adapter).items():
        slot = f"{packing.NAME}-{frozen.kind if adapted else model.config.model_type}-{part}"
        key = _key(folder, layers, scale, adapter) if adapted else _key(folder, layers, 0, {})
        make = partial(_packed, packing, load, layers, adapter, scale)
        _replace_layers(body, packing, cached_tensors(slot, key, make))
    for parameter in model.parameters():
        if parameter.numel() < _LARGE:
            parameter.data = parameter.data.float()
    return model


def _merged(model: nn.Module, layer: str, adapter: Adapter, scale: float) -> Tensor:
    weight = model.get_parameter(f"{layer}.weight").float()
    if layer not in adapter:
        return weight
    return weight.addmm(*(factor.float() for factor in adapter[layer]), alpha=scale)


def _packed(
    packing: Packing,
    load: Callable[..., PreTrainedModel],
    layers: Sequence[str],
    adapter: Adapter,
    scale: float,
) -> dict[str, Tensor]:
    # Loaded again and dropped, since the pages that are read stay in memory with their file.
    source = load(dtype="auto").requires_grad_(False).base_model
    return {
        f"{layer}.{name}": tensor
        for layer in layers
        for name, tensor in packing.pack(_merged(source, layer, adapter, scale)).items()
    }


def _replace_layers(model: nn.Module, packing: Packing, tensors: Mapping[str, Tensor]) -> None:
    by_layer: dict[str, dict[str, Tensor]] = defaultdict(dict)
    for name, tensor in tensors.items():
        layer, _, own = name.rpartition(".")
        by_layer[layer][own] = tensor
    for layer, packed in by_layer.items():
        parent, _, own = layer.rpartition(".")
        bias = cast(nn.Linear, model.get_submodule(layer)).bias
        setattr(model.get_submodule(parent), own, packing(**packed, bias=bias))


def _with_adapter(model: PreTrainedModel, lora: Lora) -> PreTrainedModel:
    from peft import LoraConfig, inject_adapter_in_model  # slow, and only training needs it

    config = LoraConfig(r=lora.rank, lora_alpha=lora.alpha, target_modules=list(lora.modules))
    inject_adapter_in_model(config, model.requires_grad_(False).base_model)
    return model


def _linear_layers(model: nn.Module, adapter: Adapter) -> dict[tuple[str, bool], list[str]]:
    """Return the names of those in numbered blocks, by the model's part and whether adapted."""
    groups = defaultdict(list)
    for name, module in model.named_modules():
        if isinstance(module, nn.Linear) and (re.search(r"\.\d+\.", name) or name in adapter):
            groups[name.partition(".")[0], name in adapter].append(name)
    return groups


def _key(folder: Path, layers: Sequence[str], scale: float, adapter: Adapter) -> str:
    """Return a digest of all that the converted layers depend on."""
    files = [(file.resolve(), file.stat()) for file in sorted(folder.glob("*.safetensors"))]
    versions = [(str(file), stat.st_size, stat.st_mtime_ns) for file, stat in files]
    digest = hashlib.sha256(repr((_CACHE_FORMAT, versions, layers, scale)).encode())
    for layer in sorted(adapter):
        for factor in adapter[layer]:
            digest.update(factor.view(torch.uint8).numpy().data)
    return digest.hexdigest()
