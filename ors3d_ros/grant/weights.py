"""Files of trained weights: safetensors in float16, with a format version and the model's shape."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from ors3d_ros.errors import ErrorCode, Refusal

FORMAT = 1


def save_weights(
    path: Path, kind: str, shape: Mapping[str, Any], weights: Mapping[str, Tensor]
) -> None:
    halved = {name: value.detach().half().cpu().contiguous() for name, value in weights.items()}
    part = path.with_suffix(".part")
    save_file(halved, part, {kind: json.dumps({"format": FORMAT, **shape})})
    part.replace(path)


def fill(model: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Put the weights into a model, and leave its other tensors untouched."""
    if unknown := model.load_state_dict(weights, strict=False).unexpected_keys:
        raise ValueError(f"the model has no {unknown[0]}")


@contextmanager
def opened(path: Path, kind: str) -> Iterator[tuple[dict[str, Any], dict[str, Tensor]]]:
    """Yield the shape and the weights, and refuse if the block finds that they do not fit."""
    try:
        with safe_open(path, "pt") as file:
            shape = json.loads((file.metadata() or {})[kind])
        if shape.pop("format") > FORMAT:
            raise ValueError("a later release wrote them")
        yield shape, load_file(path)
    except (OSError, SafetensorError, KeyError, ValueError, RuntimeError) as error:
        message = f"cannot use the weights {path}: {str(error).splitlines()[0]}"
        raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE) from error
