"""Where the models run, and in what precision."""

from functools import cache
from pathlib import Path

import torch

from ors3d_ros.errors import ErrorCode, Refusal


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        message = f"device is {name}, but torch sees no such GPU: use device auto or cpu"
        raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE)
    return device


def language_dtype(device: torch.device) -> torch.dtype:
    """A Llama's activations can pass float16's largest number."""
    dtype = fast_dtype(device)
    return torch.float32 if dtype == torch.float16 else dtype


def fast_dtype(device: torch.device) -> torch.dtype:
    """Return half precision where the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.get_device_capability(device) >= (8, 0)
        return torch.bfloat16 if native else torch.float16
    return torch.bfloat16 if cpu_has("avx512_bf16") else torch.float32


@cache
def cpu_has(feature: str) -> bool:
    """torch's own checks are private, and change their names from one release to the next."""
    return feature in Path("/proc/cpuinfo").read_text().split()
