"""The paper's two losses on an answer: next-token, and focal between <GRU> and the queries."""

from itertools import starmap

import torch
from torch import Tensor
from torch.nn import functional

from ors3d_ros.grant.answer import Special
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.model import Grant
from ors3d_ros.training.referents import EncodedRoom, ReferentLoss
from ors3d_ros.training.samples import Lesson


class AnswerLoss:
    def __init__(self, model: LanguageModel, frozen: Grant) -> None:
        self._model, self._referent_loss = model, ReferentLoss(frozen)

    def prepare(self, lesson: Lesson) -> EncodedRoom | None:
        return self._referent_loss.room(lesson.room) if lesson.room else None

    def __call__(self, lesson: Lesson, room: EncodedRoom | None) -> dict[str, Tensor]:
        model = self._model
        scene = room.queries.tokens if room else None
        tokens, states = model.force(scene, lesson.task, lesson.answer)
        losses = {"next token": self._next_token_loss(tokens, states)}
        if lesson.drills:
            drilled = (model.force(scene, drill.task, drill.answer) for drill in lesson.drills)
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
