"""The trained part of the scene encoder: point features F, and a decoder for the queries Q.

The U-Net's features say which superpoints belong together, which gives a second merge tree beside
DINOv2's. Each node of either tree is a query. The decoder says how well it covers one whole
object, what that object is, and which superpoints its mask should gain or lose.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ors3d_ros.grant.encoder.candidates import Candidates, Geometry
from ors3d_ros.grant.encoder.lifting import Lifted
from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.encoder.sparse import Backend, Grid, UNet, mean_by
from ors3d_ros.grant.encoder.superpoints import Superpoints
from ors3d_ros.grant.layers import WIDTH, Attention, mlp
from ors3d_ros.grant.weights import opened, save_weights
from ors3d_ros.scene.frame import transform

LIFTED_CHANNELS = 64
_CELL = 0.075  # metres, the U-Net's finest
_LEVELS = (16, 48, 64, 96)
_CONTEXT = 0.5  # metres around its box that a query looks at
_TEMPERATURE = 0.1


@dataclass(frozen=True, eq=False)
class RoomInput:
    """What the network is given."""

    superpoints: Superpoints
    geometry: Geometry
    looks: Tensor  # (S, channels): unit SigLIP and DINOv2 features, less the room's mean
    likeness: Tensor  # (P, 2): their cosines, for each of the geometry's pairs
    bare: bool

    @classmethod
    def of(
        cls,
        superpoints: Superpoints,
        lifted: Lifted,
        priors: Priors,
        bare: bool,
        to_room: np.ndarray,
    ) -> "RoomInput":
        geometry, seen = Geometry.of(superpoints, to_room), (lifted.seen > 0)[:, None]
        both = priors.pool(lifted.semantic), functional.normalize(lifted.texture, dim=1)
        # What a room's features share is its camera and its light, which say nothing of objects.
        centred = [seen * (rows - (seen * rows).sum(0) / seen.sum().clamp(min=1)) for rows in both]
        units = [functional.normalize(rows, dim=1) for rows in centred]
        likeness = torch.stack([rows[geometry.pairs].prod(1).sum(1) for rows in units], 1)
        return cls(superpoints, geometry, torch.cat(units, 1), likeness.clamp(0, 1), bare)

    def candidates(self, affinities: Tensor) -> Candidates:
        """Build one merge tree from the affinity logits, and one from DINOv2's likeness."""
        trees = affinities.detach().sigmoid(), self.likeness[:, 1]
        return Candidates.of(self.geometry, *(tree.cpu().numpy() for tree in trees))


class Decoded(NamedTuple):
    """Logits, a row for each query."""

    quality: Tensor  # (K,) of its candidate's IoU with the object that it is nearest to being
    masks: Tensor  # (K, S)
    kinds: Tensor  # (K, width), for `phrase_logits`


class SceneNetwork(nn.Module):
    principal_axes: Tensor  # cuts a room's looks to LIFTED_CHANNELS
    mean_text: Tensor

    def __init__(self, looks_width: int, text_width: int) -> None:
        super().__init__()
        self.register_buffer("principal_axes", torch.zeros(looks_width, LIFTED_CHANNELS))
        self.register_buffer("mean_text", torch.zeros(text_width))
        self.dropout = nn.Dropout(0.15)
        self.unet = UNet(LIFTED_CHANNELS + 9, _LEVELS)
        self.superpoint = mlp(sum(_LEVELS) + LIFTED_CHANNELS + 9 + _BOX_FEATURES, WIDTH)
        self.affinity = mlp(2 * WIDTH + 5, 1)
        self.query = mlp(WIDTH + _BOX_FEATURES + 3, WIDTH)
        self.inside, self.around = Attention(), Attention()
        self.layers = nn.ModuleList(mlp(WIDTH, WIDTH) for _ in range(2))
        self.norm = nn.LayerNorm(WIDTH)
        self.quality, self.mask, self.kind = (mlp(WIDTH, size) for size in (1, WIDTH + 2, WIDTH))
        self.phrase = nn.Linear(text_width, WIDTH, bias=False)

    @classmethod
    def load(cls, path: Path, device: torch.device) -> "SceneNetwork":
        with opened(path, "scene_encoder") as (_, weights):
            network = cls(len(weights["principal_axes"]), len(weights["mean_text"]))
            network.load_state_dict(weights)
        return network.to(device).eval().requires_grad_(False)

    def save(self, path: Path) -> None:
        save_weights(path, "scene_encoder", {}, self.state_dict())

    def point_features(self, room: RoomInput, backend: Backend) -> Tensor:
        """Return F, by superpoint: (S, width)."""
        cloud, like = room.superpoints, self.principal_axes
        to_room = room.geometry.to_room
        points = _tensor(transform(to_room, cloud.points), like)
        normals = _tensor(cloud.normals @ to_room[:3, :3].T, like).abs()
        labels = torch.from_numpy(cloud.labels).to(like.device)
        height, bare = points[:, 2:] - 1, torch.full_like(points[:, :1], room.bare)
        on_floor = (-10 * points[:, 2:].abs()).exp()
        colors = _tensor(cloud.colors, like)
        own = torch.cat([4 * colors - 2, 2 * normals - 1, height, on_floor, bare], 1)
        lifted = self.dropout(room.looks @ like)

        grid = Grid(((points - points.amin(0)) / _CELL).long(), backend)
        # Few voxels differ in both cell and superpoint, so those pairs carry features between them.
        pairs = (grid.cell_of * len(lifted) + labels).unique()
        cell, superpoint = pairs // len(lifted), pairs % len(lifted)
        inputs = torch.cat([mean_by(own, grid.cell_of), mean_by(lifted[superpoint], cell)], 1)
        context = mean_by(self.unet(inputs, grid).index_select(0, cell), superpoint)
        shape = _box_features(room.geometry.boxes, room.geometry.sizes, like)
        context = functional.layer_norm(context, context.shape[1:])
        features = self.superpoint(torch.cat([context, lifted, mean_by(own, labels), shape], 1))
        return functional.layer_norm(features, features.shape[1:])

    def affinities(self, room: RoomInput, features: Tensor) -> Tensor:
        """Return, for each pair of touching superpoints, the logit that they are one object."""
        geometry = room.geometry
        first, second = features[geometry.pairs[:, 0]], features[geometry.pairs[:, 1]]
        counts = np.column_stack([geometry.borders, np.sort(geometry.sizes[geometry.pairs])])
        scale = _tensor(np.log(counts) / 2 - 2, features)
        inputs = [first * second, (first - second).abs(), 3 * room.likeness - 2, scale]
        return self.affinity(torch.cat(inputs, 1))[:, 0]

    def decode(self, room: RoomInput, features: Tensor, candidates: Candidates) -> Decoded:
        geometry = room.geometry
        members = _tensor(candidates.members.toarray(), features)
        sizes = _tensor(geometry.sizes, features)
        weights = functional.normalize(members * sizes, p=1, dim=1)
        shape = _box_features(candidates.boxes, candidates.members @ geometry.sizes, features)
        history = 4 * _tensor(candidates.history, features) - 2
        queries = self.query(torch.cat([weights @ features, shape, history], 1))

        own = _tensor(candidates.boxes, features)[:, None]
        others = _tensor(geometry.boxes, features)
        gaps = torch.maximum(own[..., :3] - others[:, 3:], others[:, :3] - own[..., 3:]).amax(-1)
        overhang = torch.maximum(own[..., :3] - others[:, :3], others[:, 3:] - own[..., 3:])
        nearby = (-10 * gaps.clamp(min=0) - 20 * members).masked_fill(gaps > _CONTEXT, -torch.inf)
        queries = queries + self.inside(queries, features, weights.log() / 2)
        queries = queries + self.layers[0](queries)
        queries = queries + self.around(queries, features, nearby)
        queries = self.norm(queries + self.layers[1](queries))

        # A mask is sigmoid(F.q), leaning towards the candidate as far as the query says.
        embedding, loyalty, tightness = self.mask(queries).split([WIDTH, 1, 1], 1)
        masks = embedding @ features.T / WIDTH**0.5 + (2 + loyalty) * (2 * members - 1)
        masks = masks - (2 + tightness) * overhang.amax(-1).clamp(0, 2)
        masks = masks.masked_fill(gaps > _CONTEXT, -20)
        return Decoded(self.quality(queries)[:, 0], masks, self.kind(queries))

    def phrase_logits(self, kinds: Tensor, texts: Tensor) -> Tensor:
        """Return the logits, (K, texts), that a query is what a SigLIP text embedding names."""
        phrases = functional.normalize(self.phrase(texts - self.mean_text), dim=1)
        return functional.normalize(kinds, dim=1) @ phrases.T / _TEMPERATURE - 4


_BOX_FEATURES = 8


def _box_features(boxes: np.ndarray, voxels: np.ndarray, like: Tensor) -> Tensor:
    extent = boxes[:, 3:] - boxes[:, :3]
    logs = np.log(np.column_stack([np.sort(extent[:, :2], axis=1), extent[:, 2]]) + 0.05) + 1
    fill = np.log(voxels) - np.sort(logs, axis=1)[:, 1:].sum(axis=1) - 5
    heights = [boxes[:, 2] - 0.7, boxes[:, 5] - 1.2, np.exp(-8 * abs(boxes[:, 2]))]
    return _tensor(np.column_stack([logs, np.log(voxels) / 2 - 2.5, fill, *heights]), like)


def _tensor(values: np.ndarray, like: Tensor) -> Tensor:
    return torch.from_numpy(values).to(like)
