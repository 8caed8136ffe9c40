"""The paper's two losses on an answer: next-token, and focal between <GRU> and the queries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ors3d_ros.grant.answer import Special
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.queries import SceneQueries
from ors3d_ros.training.encoder import COUNTS_AS_THE_OBJECT, focal
from ors3d_ros.training.lessons import Lesson
from ors3d_ros.training.rooms import TrainingRoom

_RIVALS = 100  # the queries that the frozen prior likes best; no small residual lifts the rest
_RESTRAINT = 0.03  # the price of moving a logit, since real rooms are not these


@dataclass(frozen=True, eq=False)
class _Room:
    queries: SceneQueries
    ious: np.ndarray  # (K, objects), of masks
    labels: np.ndarray  # (objects,)


class AnswerLoss:
    def __init__(self, model: LanguageModel, frozen: Grant) -> None:
        """`frozen` gives the scene encoder, which this training leaves as it is."""
        self._model, self._frozen = model, frozen
        self._room = lru_cache(64)(self._encode)

    def prepare(self, lesson: Lesson) -> _Room | None:
        """Apart from the losses, to keep the encoder out of their mixed precision."""
        return self._room(lesson.room) if lesson.room else None

    def __call__(self, lesson: Lesson, room: _Room | None) -> dict[str, Tensor]:
        model = self._model
        scene = room.queries.tokens if room else None
        tokens, states = model.force(scene, lesson.task, lesson.answer)
        losses = {"next token": self._next_token_loss(tokens, states)}
        if lesson.drills:
            drilled = (model.force(scene, it.task, it.answer) for it in lesson.drills)
            losses["written type"] = torch.stack(
                list(starmap(self._next_token_loss, drilled))
            ).mean()
        if room and lesson.referents:
            residuals = model.residuals(states[tokens == model.token_of(Special.GRU)])
            each = [
                self._referent_loss(room, *referent, residual)
                for referent, residual in zip(lesson.referents, residuals, strict=True)
            ]
            losses["referent"] = 0.2 * torch.stack(each).mean()
        return losses

    def _next_token_loss(self, tokens: Tensor, states: Tensor) -> Tensor:
        return functional.cross_entropy(self._model.logits(states[:-1]), tokens[1:])

    def _referent_loss(
        self, room: _Room, phrase: str, objects: Sequence[int], residual: Tensor
    ) -> Tensor:
        queries, grounder = room.queries, self._frozen.grounder
        with torch.no_grad(), torch.autocast(residual.device.type, enabled=False):
            fit = grounder.fit(queries, phrase)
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

    def _encode(self, file: Path) -> _Room:
        room = TrainingRoom.load(file, self._model.device)
        queries = self._frozen.encoder.queries(room.superpoints, room.lifted, bare=room.bare)
        shares = room.shares()
        shared, sizes = queries.members @ shares[:-1].T, queries.members @ shares.sum(axis=0)
        ious = shared / (sizes[:, None] + shares[:-1].sum(axis=1) - shared)
        # A tensor from inference mode cannot take part in a backward pass; its copy can.
        queries = replace(queries, embeddings=queries.embeddings.clone())
        return _Room(queries, ious, np.array(room.labels))
