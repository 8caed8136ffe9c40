"""The optimisation loop: AdamW on a cosine schedule, with checkpoints to go on from."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import Tensor
from tqdm import tqdm
from transformers import get_cosine_schedule_with_warmup

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.network import SceneNetwork
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.rearrange.network import MoveNetwork
from ors3d_ros.rearrange.reader import GoalReader

_CHECKPOINT_EVERY = 50


def join_team(device: str) -> Accelerator:
    """The processes that `accelerate launch` started, or this one alone. Each gets its own GPU."""
    return Accelerator(cpu=device == "cpu" or not torch.cuda.is_available())


class Run:
    """Takes up from the checkpoint beside `weights`, if there is one."""

    def __init__(
        self,
        model: LanguageModel | SceneNetwork | GoalReader | MoveNetwork,
        weights: Path,
        steps: int,
        rate: float,
        settings: Mapping[str, object],
        weight_decay: float = 0.05,
        *,
        team: Accelerator,
    ) -> None:
        weights.parent.mkdir(parents=True, exist_ok=True)
        self._model, self._weights, self._steps = model, weights, steps
        self._checkpoint = weights.with_suffix(".checkpoint")
        self._team = team
        self._settings = {**settings, "steps": steps, "processes": team.num_processes}
        self._trained = {name: it for name, it in model.named_parameters() if it.requires_grad}
        self._optimizer = torch.optim.AdamW(
            self._trained.values(), rate, (0.9, 0.98), weight_decay=weight_decay
        )
        self._schedule = get_cosine_schedule_with_warmup(
            self._optimizer, min(40, steps // 10), steps
        )
        if self._checkpoint.exists():
            state = torch.load(self._checkpoint, "cpu", weights_only=True)
            if state["run"] != self._settings:
                raise Refusal(
                    f"{self._checkpoint} is of another run, {state['run']}: use another folder"
                )
            model.load_state_dict(state["model"], strict=False)
            self._optimizer.load_state_dict(state["optimizer"])
            self._schedule.load_state_dict(state["schedule"])

    @property
    def done(self) -> int:
        return self._schedule.last_epoch

    def train(self, batches: Iterable[Mapping[str, Tensor]]) -> Path:
        """Each batch is its losses, by name."""
        left = range(self.done, self._steps)
        progress = tqdm(
            left,
            "Training",
            self._steps,
            initial=self.done,
            mininterval=5,
            disable=not self._team.is_main_process,
        )
        recent: dict[str, float] = {}
        for _, losses in zip(progress, batches, strict=False):
            self._team.backward(torch.stack([loss.cpu() for loss in losses.values()]).sum())
            self._average_gradients()
            torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)
            self._optimizer.step()
            self._schedule.step()
            self._optimizer.zero_grad()
            for name, loss in losses.items():
                recent[name] = 0.98 * recent.get(name, loss.item()) + 0.02 * loss.item()
            progress.set_postfix(recent, refresh=False)
            due = self.done % _CHECKPOINT_EVERY == 0 or self.done == self._steps
            if due and self._team.is_main_process:
                self._save()
        self._team.wait_for_everyone()
        return self._weights

    def _average_gradients(self) -> None:
        """By hand, since a step is several passes, and not every step uses every parameter."""
        if self._team.num_processes == 1:
            return
        trained = list(self._trained.values())
        own = [torch.zeros_like(it) if it.grad is None else it.grad for it in trained]
        mean = self._team.reduce(torch.cat([it.flatten() for it in own]), "mean")
        for parameter, part in zip(trained, mean.split([it.numel() for it in own]), strict=True):
            parameter.grad = part.view_as(parameter)

    def _save(self) -> None:
        self._model.save(self._weights)
        state = {
            "run": self._settings,
            "model": self._trained,
            "optimizer": self._optimizer.state_dict(),
            "schedule": self._schedule.state_dict(),
        }
        torch.save(state, part := self._checkpoint.with_suffix(".part"))
        part.replace(self._checkpoint)
