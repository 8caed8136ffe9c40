"""The focal loss between a <GRU> state and the scene queries of the objects that it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.model import Grant
from ors3d_ros.training.encoder import COUNTS_AS_THE_OBJECT, focal
from ors3d_ros.training.rooms import TrainingRoom, mask_ious

_RIVALS = 100  # the queries that the frozen prior likes best; no small residual lifts the rest
_RESTRAINT = 0.03  # the price of moving a logit, since real rooms are not these


@dataclass(frozen=True, eq=False)
class EncodedRoom:
    queries: SceneQueries
    ious: np.ndarray  # (K, objects), of masks
    labels: np.ndarray  # (objects,)


class ReferentLoss:
    def __init__(self, frozen: Grant) -> None:
        self._frozen = frozen  # it gives the scene encoder, which this training leaves as it is
        # Call it apart from the losses, to keep the encoder out of their mixed precision.
        self.room = lru_cache(64)(self._encode)

    def __call__(
        self, room: EncodedRoom, phrase: str, objects: Sequence[int], residual: Tensor
    ) -> Tensor:
        queries = room.queries
        with torch.no_grad(), torch.autocast(residual.device.type, enabled=False):
            fit = queries.fit(phrase)
        meant = room.ious[:, list(objects)].max(axis=1, initial=0) > COUNTS_AS_THE_OBJECT
        # Which one of a class is meant is for the spatial relations to say.
        alike = np.isin(room.labels, room.labels[list(objects)])
        counts = meant | (room.ious[:, alike].max(axis=1, initial=0) <= COUNTS_AS_THE_OBJECT)
        rows = np.argsort(-np.where(counts, fit, -np.inf))[:_RIVALS]
        shift = (queries.embeddings[rows] * residual).sum(1)
        shift = shift - shift.mean()  # it ranks the queries, and has no say in the score
        prior = fit[rows] - fit[rows[0]]
        losses = focal(shift + shift.new_tensor(prior), shift.new_tensor(meant[rows]))
        return losses.sum() / max(1, meant[rows].sum()) + _RESTRAINT * shift.square().mean()

    def _encode(self, file: Path) -> EncodedRoom:
        room = TrainingRoom.load(file, self._frozen.device)
        queries = self._frozen.scene_encoder.queries(room.superpoints, [room.lifted], room.bare)
        shares = room.shares()
        ious = mask_ious(queries.members, shares[:-1], shares.sum(axis=0))
        # A tensor from inference mode cannot take part in a backward pass; its copy can.
        queries = replace(queries, embeddings=queries.embeddings.clone())
        return EncodedRoom(queries, ious, np.array(room.labels))
