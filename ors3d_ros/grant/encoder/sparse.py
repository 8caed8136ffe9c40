"""A sparse-convolution U-Net, with two back ends over the same weights.

spconv is the faster on a GPU. Plain PyTorch serves CPU training, for which spconv has no backward
pass, and Jetsons, for which it has no wheel.
"""

import importlib.util
import itertools
from functools import cached_property
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from ors3d_ros.grant.devices import fast_dtype

Backend = Literal["torch", "spconv"]

_OFFSETS = torch.tensor(list(itertools.product((-1, 0, 1), repeat=3)))
_ROWS_AT_ONCE = 8192  # bounds the 27-fold copy that a convolution makes


def best_backend(device: torch.device) -> Backend:
    if device.type != "cuda" or importlib.util.find_spec("spconv") is None:
        return "torch"
    from spconv.cppconstants import CPU_ONLY_BUILD

    return "torch" if CPU_ONLY_BUILD else "spconv"


class Grid:
    """The distinct cells among (N, 3) integer coordinates, none of them negative."""

    def __init__(self, coordinates: Tensor, backend: Backend) -> None:
        self.backend = backend
        self.shape = (coordinates.amax(0) + 2).tolist()  # a spare layer, so that keys never wrap
        self._strides = coordinates.new_tensor([self.shape[1] * self.shape[2], self.shape[2], 1])
        keys = (coordinates * self._strides).sum(1)
        self._keys, self.cell_of = keys.unique(return_inverse=True)
        self.cells = self._keys[:, None] // self._strides % coordinates.new_tensor(self.shape)

    @cached_property
    def neighbours(self) -> Tensor:
        """The indices, (cells, 27), in which an empty neighbour is one past the last cell."""
        wanted = self._keys[:, None] + (_OFFSETS.to(self._keys) * self._strides).sum(1)
        index = torch.searchsorted(self._keys, wanted).clamp(max=len(self._keys) - 1)
        return index.where(self._keys[index] == wanted, len(self._keys))


def mean_by(values: Tensor, groups: Tensor) -> Tensor:
    """Return the mean row of `values` in each group. Every group from 0 up must have a row."""
    counts = groups.bincount()
    sums = values.new_zeros(len(counts), values.shape[1]).index_add(0, groups, values)
    return sums / counts[:, None]


class SparseConv(nn.Module):
    """3 x 3 x 3 and submanifold: it writes only to the cells that it reads from."""

    def __init__(self, width: int) -> None:
        super().__init__()
        # spconv's layout: out, x, y, z, in. A surface fills about 9 of the 27 cells.
        self.weight = nn.Parameter(torch.randn(width, 3, 3, 3, width) / (9 * width) ** 0.5)

    def forward(self, features: Tensor, grid: Grid) -> Tensor:
        if grid.backend == "torch":
            quick = self.training and fast_dtype(features.device) == torch.bfloat16
            dtype = torch.bfloat16 if quick else features.dtype
            weight = self.weight.flatten(1, 3).to(dtype)
            return _Convolve.apply(features.to(dtype), weight, grid.neighbours).to(features.dtype)
        from spconv import pytorch as spconv

        layer = spconv.SubMConv3d(len(self.weight), len(self.weight), 3, bias=False)
        layer.weight = self.weight
        cells = functional.pad(grid.cells, (1, 0)).int()
        sparse = spconv.SparseConvTensor(features, cells, grid.shape, batch_size=1)
        # spconv works on the current device, which each thread has its own of.
        with torch.cuda.device_of(features):
            return layer.train(self.training)(sparse).features


class _Convolve(torch.autograd.Function):
    """Neighbourhood is mutual, so the backward pass gathers too, and never has to scatter."""

    @staticmethod
    def forward(context: Any, features: Tensor, weight: Tensor, neighbours: Tensor) -> Tensor:
        context.save_for_backward(features, weight, neighbours)
        parts = neighbours.split(_ROWS_AT_ONCE)
        return torch.cat([_gather(features, part) @ weight.flatten(1).T for part in parts])

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        features, weight, neighbours = context.saved_tensors
        around = _gather(gradient, neighbours.flip(1))
        to_weight = (around.T @ features).view(27, len(weight), -1).transpose(0, 1)
        return around @ weight.transpose(0, 1).flatten(0, 1), to_weight, None


def _gather(features: Tensor, neighbours: Tensor) -> Tensor:
    padded = functional.pad(features, (0, 0, 0, 1))
    return padded.index_select(0, neighbours.flatten()).view(len(neighbours), -1)


class _Block(nn.Module):
    def __init__(self, inputs: int, width: int, convolutions: int) -> None:
        super().__init__()
        self.enter = nn.Linear(inputs, width)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(convolutions))
        self.convolutions = nn.ModuleList(SparseConv(width) for _ in range(convolutions))

    def forward(self, features: Tensor, grid: Grid) -> Tensor:
        features = self.enter(features)
        for norm, convolution in zip(self.norms, self.convolutions, strict=True):
            features = features + convolution(norm(features).relu(), grid)
        return features


class UNet(nn.Module):
    """Each level has cells twice the size of the one before."""

    def __init__(self, inputs: int, widths: tuple[int, ...]) -> None:
        super().__init__()
        steps = list(itertools.pairwise((inputs, *widths)))
        self.down = nn.ModuleList(_Block(fine, coarse, 2) for fine, coarse in steps)
        self.up = nn.ModuleList(_Block(fine + coarse, fine, 1) for fine, coarse in steps[1:])

    def forward(self, features: Tensor, grid: Grid) -> Tensor:
        """Return every level's output side by side: (cells, sum of widths)."""
        grids, levels = [grid], [self.down[0](features, grid)]
        for block in self.down[1:]:
            grids.append(grid := Grid(grid.cells // 2, grid.backend))
            levels.append(block(mean_by(levels[-1], grid.cell_of), grid))
        outputs = levels[-1]
        for depth in reversed(range(len(self.up))):
            coarser = outputs.index_select(0, grids[depth + 1].cell_of)
            joined = torch.cat([levels[depth], coarser[:, : levels[depth + 1].shape[1]]], 1)
            outputs = torch.cat([self.up[depth](joined, grids[depth]), coarser], 1)
        return outputs
