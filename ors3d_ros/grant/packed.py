"""Linear layers whose weights are packed into fewer bits, for a CPU. They take and give float32."""

import math
from functools import cache

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn
from torch.nn import functional

from ors3d_ros.grant.devices import cpu_has

_BLOCK = 64  # channels that are turned together


class Int8Linear(nn.Module):
    """A quarter of the memory, and quicker where the CPU has VNNI.

    A transformer's inputs have a few channels far larger than the rest, which would leave the rest
    no levels. So weights and inputs are both turned by a Hadamard matrix first, which spreads those
    channels out and leaves the product as it was (QuaRot, Ashkboos et al. 2024).
    """

    NAME = "int8"

    def __init__(self, levels: Tensor, scales: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.levels, self.scales, self.bias = levels, scales.flatten(), bias

    @staticmethod
    def pack(weight: Tensor) -> dict[str, Tensor]:
        levels, scales = _quantized(weight)
        return {"levels": levels, "scales": scales}

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1])
        if cpu_has("avx512_vnni"):  # without it, torch multiplies integers in a plain loop
            levels, scales = _quantized(rows)
            outputs = torch._int_mm(levels, self.levels.T).float().mul_(scales)
        else:
            outputs = functional.linear(_turned(rows), self.levels.float())
        if self.bias is None:
            outputs *= self.scales
        else:
            torch.addcmul(self.bias, outputs, self.scales, out=outputs)
        return outputs.view(*inputs.shape[:-1], -1)


class HalfLinear(nn.Module):
    """Half the memory, and nearly the same result."""

    NAME = "float16"

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.weight, self.bias = weight, bias

    @staticmethod
    def pack(weight: Tensor) -> dict[str, Tensor]:
        return {"weight": weight.half()}

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, self.weight.float(), self.bias)


Packing = type[Int8Linear] | type[HalfLinear]


def _quantized(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Return the turned rows of a float32 matrix in int8, and the (rows, 1) size of a level."""
    turned = _turned(rows)
    scales = turned.abs().amax(1, keepdim=True).clamp_(min=1e-12).div_(127)
    return turned.div_(scales).round_().to(torch.int8), scales


def _turned(rows: Tensor) -> Tensor:
    block = math.gcd(rows.shape[1], _BLOCK)
    return (rows.reshape(-1, block) @ _turn(block)).view(rows.shape)


@cache
def _turn(size: int) -> Tensor:
    return torch.from_numpy(hadamard(size) / math.sqrt(size)).float()
