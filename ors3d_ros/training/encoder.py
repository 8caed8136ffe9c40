"""Trains the scene encoder as CLASP does: matched masks, and phrases against queries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from scipy.optimize import linear_sum_assignment
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.candidates import boxes_by_label, room_frame, union_boxes
from ors3d_ros.grant.encoder.network import LIFTED_CHANNELS, RoomInput, SceneNetwork
from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.encoder.sparse import best_backend
from ors3d_ros.grant.grounder.vocabulary import PROMPT
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.frame import transform
from ors3d_ros.training.rooms import TrainingRoom, mask_ious
from ors3d_ros.training.run import Run

_RATE, _FINE_RATE = 2e-3, 3e-4  # from nothing, and from trained weights
_QUERIES = 400  # a step
_MATCHES = 4  # queries that are matched to each object, since a tree has several near copies of it
COUNTS_AS_THE_OBJECT = 0.3  # mask IoU
_FEWEST_VOXELS = 15


@dataclass(frozen=True, eq=False)
class _Example:
    room: RoomInput
    shares: np.ndarray  # (objects, S): how many of each superpoint's voxels are each object's
    labels: list[str]


def train_encoder(
    files: Sequence[Path],
    out: Path,
    priors: Priors,
    team: Accelerator,
    *,
    steps: int,
    seed: int,
    start: Path | None = None,
) -> Path:
    """Write `out`/encoder.safetensors. Of the cached rooms in `files`, one is held at a time."""
    usable, names, covariance = _survey(files, priors)
    texts = priors.embed_vocabulary([PROMPT.format(name) for name in names])

    torch.manual_seed(seed)
    network = SceneNetwork(len(covariance), texts.shape[1]).to(priors.device)
    variances, axes = torch.linalg.eigh(covariance)
    network.principal_axes = (axes / variances.clamp(min=1e-6).sqrt())[:, -LIFTED_CHANNELS:] / 2
    network.mean_text = texts.mean(0)
    if start:
        network = SceneNetwork.load(start, priors.device).train().requires_grad_(True)
    rate = _FINE_RATE if start else _RATE
    settings = {"rooms": len(files), "seed": seed}
    run = Run(network, out / "encoder.safetensors", steps, rate, settings, team=team)

    def batches(rng: np.random.Generator) -> Iterator[dict[str, Tensor]]:
        while True:
            for index in rng.permutation(len(usable)):
                example = _example(usable[index], priors)
                named = np.array([[name == label for name in names] for label in example.labels])
                room = _varied(example.room, rng)
                yield _losses(network, room, example.shares, named, texts, rng)

    return run.train(batches(np.random.default_rng([seed, run.done, team.process_index])))


def _survey(files: Sequence[Path], priors: Priors) -> tuple[list[Path], list[str], Tensor]:
    """Return the rooms that have objects to learn from, their labels, and the looks' covariance."""
    usable, names, rows = [], set[str](), 0
    products = torch.zeros((), device=priors.device)
    for file in tqdm(files, "Reading rooms"):
        if (example := _example(file, priors)).labels:
            usable.append(file)
            names.update(example.labels)
            looks = example.room.looks
            products, rows = products + looks.T @ looks, rows + len(looks)
    if not usable:
        raise Refusal("no labelled object is large enough to learn from")
    return usable, sorted(names), products / rows


def _example(file: Path, priors: Priors) -> _Example:
    cached = TrainingRoom.load(file, priors.device)
    cloud = cached.superpoints
    room = RoomInput.of(cloud, cached.lifted, priors, cached.bare, room_frame(cloud))
    shares = cached.shares()
    owns_a_superpoint = (shares > shares.sum(axis=0) / 2).any(axis=1)
    kept = np.flatnonzero((owns_a_superpoint & (shares.sum(axis=1) >= _FEWEST_VOXELS))[:-1])
    return _Example(room, shares[kept], [cached.labels[index] for index in kept])


def _varied(room: RoomInput, rng: np.random.Generator) -> RoomInput:
    """Return the room mirrored, stretched and recoloured, with noisy image features or none."""
    change = np.diag([*(rng.uniform(0.88, 1.12, 3) * [*rng.choice([-1, 1], 2), 1]), 1])
    change[2, 3] = rng.normal(0, 0.015)
    to_room = change[[*rng.permutation(2), 2, 3]] @ room.geometry.to_room
    cloud = room.superpoints
    # Real depth is warped by centimetres, where generated surfaces are true.
    waves = np.sin(cloud.points @ rng.normal(0, 2.5, (3, 3)).astype(np.float32))
    points = cloud.points + np.float32(rng.uniform(0, 0.025)) * waves
    tint = rng.normal(0, 0.04, (cloud.count, 3))[cloud.labels] + rng.normal(0, 0.05, 3)
    colors = cloud.colors ** np.float32(rng.uniform(0.7, 1.6)) + tint.astype(np.float32)
    boxes = boxes_by_label(transform(to_room, points), cloud.labels)
    noise = torch.randn_like(room.looks) * rng.uniform(0, 0.06)
    return replace(
        room,
        superpoints=replace(cloud, points=points, colors=colors),
        geometry=replace(room.geometry, to_room=to_room, boxes=boxes),
        looks=room.looks + noise if rng.random() > 0.25 else torch.zeros_like(noise),
        likeness=(room.likeness + 0.08 * torch.randn_like(room.likeness)).clamp(0, 1),
    )


def _losses(
    network: SceneNetwork,
    room: RoomInput,
    shares: np.ndarray,
    named: np.ndarray,
    texts: Tensor,
    rng: np.random.Generator,
) -> dict[str, Tensor]:
    """Return the losses by name. `named` is (objects, phrases): which text names which object."""
    geometry = room.geometry
    features = network.point_features(room, best_backend(texts.device))
    affinities = network.affinities(room, features)

    def tensor(values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(features)

    parts = shares / geometry.sizes
    owners = np.vstack([parts, 1 - parts.sum(axis=0)])  # and last, the walls
    together = tensor(owners[:, geometry.pairs].prod(axis=2).sum(axis=0)).clamp(0, 1)

    candidates = room.candidates(affinities)
    ious = mask_ious(candidates.members, shares, geometry.sizes)
    # Most nodes are scraps, so the few good ones are drawn more often.
    odds = 0.15 + ious.max(axis=1)
    rows = rng.choice(len(odds), min(_QUERIES, len(odds)), replace=False, p=odds / odds.sum())
    candidates, ious = candidates[rows], ious[rows]
    decoded = network.decode(room, features, candidates)

    fits = box_iou(candidates.boxes[:, None], union_boxes(parts > 0.5, geometry.boxes)[None])
    quality = tensor(np.sqrt(ious * fits).max(axis=1))
    is_named = tensor((ious > COUNTS_AS_THE_OBJECT) @ named)
    phrases = focal(network.phrase_logits(decoded.kinds, texts), is_named).sum()
    return {
        "affinity": 2 * functional.binary_cross_entropy_with_logits(affinities, together),
        "quality": 4 * functional.binary_cross_entropy_with_logits(decoded.quality, quality),
        "phrase": 2 * phrases / is_named.sum().clamp(min=1),
        "mask": 0.3 * _mask_loss(decoded.masks, tensor(parts), tensor(geometry.sizes), ious),
    }


def _mask_loss(logits: Tensor, truth: Tensor, sizes: Tensor, ious: np.ndarray) -> Tensor:
    """Return focal and Dice loss, 5 to 2, between each object and the queries matched to it."""
    weights = sizes.sqrt()
    said, true = logits.sigmoid() * weights, truth * weights
    dice = 1 - (2 * said @ truth.T + 1) / (said.sum(1)[:, None] + true.sum(1) + 1)
    costs = np.tile(dice.detach().cpu().numpy() - ious, _MATCHES)
    queries, objects = linear_sum_assignment(costs)
    objects %= len(truth)
    close = ious[queries, objects] > 0.1
    queries, objects = queries[close], objects[close]
    sharp = (focal(logits[queries], truth[objects]) * weights).sum(1) / true[objects].sum(1)
    return (5 * sharp.clamp(max=1) + 2 * dice[queries, objects]).sum() / max(1, len(queries))


def focal(logits: Tensor, truth: Tensor) -> Tensor:
    entropy = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    return 0.5 * entropy * (logits.sigmoid() - truth).square()
