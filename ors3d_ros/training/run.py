"""The optimisation loop: AdamW on a cosine schedule, with checkpoints to go on from."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from tqdm import tqdm
from transformers import get_cosine_schedule_with_warmup

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.devices import fast_dtype

_CHECKPOINT_EVERY = 50


def join_team(device: str) -> Accelerator:
    """Join the processes that `accelerate launch` started, if any. Each gets its own GPU."""
    return Accelerator(cpu=device == "cpu" or not torch.cuda.is_available())


@contextmanager
def mixed_precision(device: torch.device) -> Iterator[None]:
    """Compute in bfloat16 where that is fast, with the attention that trains quickest."""
    half = fast_dtype(device) == torch.bfloat16
    with torch.autocast(device.type, torch.bfloat16, half), sdpa_kernel(SDPBackend.MATH):
        yield


class Run:
    """A training run, which goes on from the checkpoint beside `weights` if there is one."""

    def __init__(
        self,
        model: Any,  # a torch module with `save(path)`
        weights: Path,
        steps: int,
        rate: float,
        settings: Mapping[str, object],
        weight_decay: float = 0.05,
        *,
        team: Accelerator,
    ) -> None:
        weights.parent.mkdir(parents=True, exist_ok=True)
        self._model, self._weights, self._steps, self._team = model, weights, steps, team
        self._checkpoint = weights.with_suffix(".checkpoint")
        self._settings = {**settings, "steps": steps, "processes": team.num_processes}
        self._trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
        self._optimizer = torch.optim.AdamW(
            self._trained.values(), rate, (0.9, 0.98), weight_decay=weight_decay
        )
        warmup = min(40, steps // 10)
        self._schedule = get_cosine_schedule_with_warmup(self._optimizer, warmup, steps)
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

    def random(self, seed: int) -> Random:
        """Return a generator that differs for each process, and each time that the run goes on."""
        return Random(f"{seed} {self.done} {self._team.process_index}")

    def train(self, batches: Iterable[Mapping[str, Tensor]]) -> Path:
        """Take a step for each batch of named losses, and return the file of the weights."""
        left, quiet = range(self.done, self._steps), not self._team.is_main_process
        bar = tqdm(left, "Training", self._steps, initial=self.done, mininterval=5, disable=quiet)
        recent: dict[str, float] = {}
        for _, losses in zip(bar, batches, strict=False):
            self._team.backward(torch.stack([loss.cpu() for loss in losses.values()]).sum())
            self._average_gradients()
            torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)
            self._optimizer.step()
            self._schedule.step()
            self._optimizer.zero_grad()
            for name, loss in losses.items():
                recent[name] = 0.98 * recent.get(name, loss.item()) + 0.02 * loss.item()
            bar.set_postfix(recent, refresh=False)
            due = self.done % _CHECKPOINT_EVERY == 0 or self.done == self._steps
            if due and self._team.is_main_process:
                self._save()
        self._team.wait_for_everyone()
        return self._weights

    def _average_gradients(self) -> None:
        """Average them without DDP, since a step is several passes and leaves parameters unused."""
        if self._team.num_processes == 1:
            return
        trained = list(self._trained.values())
        own = [torch.zeros_like(p) if p.grad is None else p.grad for p in trained]
        mean = self._team.reduce(torch.cat([grad.flatten() for grad in own]), "mean")
        for parameter, part in zip(trained, mean.split([p.numel() for p in trained]), strict=True):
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
