"""Trains the language model: each step tags a batch of texts, and writes one task's answer."""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from ors3d_ros.grant.devices import fast_dtype
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.model import Grant
from ors3d_ros.training.answers import AnswerLoss
from ors3d_ros.training.config import TrainingConfig
from ors3d_ros.training.run import Run
from ors3d_ros.training.samples import Lessons
from ors3d_ros.training.tagging import tagged_batches, tagging_losses, type_loss


def train_language(
    out: Path,
    lessons: Lessons,
    frozen: Grant,
    config: TrainingConfig,
    team: Accelerator,
    *,
    steps: int,
    seed: int,
    start: Path | None = None,
) -> Path:
    """Writes `out`/language.safetensors. A run that was broken off goes on from its checkpoint.

    `start` names weights to begin with, whose base model and LoRA then stand.
    """
    torch.manual_seed(seed)
    device = frozen.device
    if start:
        model = LanguageModel.restore(start, device)
    else:
        model = LanguageModel(config.base, device, rank=config.rank, modules=config.lora_modules)
    settings = {**config.model_dump(mode="json"), "seed": seed, "start": str(start)}
    weights = out / "language.safetensors"
    run = Run(model.train(), weights, steps, config.rate, settings, config.weight_decay, team=team)

    # float16 would need loss scaling, so it trains in float32 where there is no bfloat16.
    half = fast_dtype(device) == torch.bfloat16
    if half:
        model.compute_in(torch.bfloat16)

    def batches() -> Iterator[dict[str, Tensor]]:
        answer_loss, size, rank = AnswerLoss(model, frozen), team.num_processes, team.process_index
        texts = tagged_batches(random.Random(f"{seed} {run.done} {rank}"))
        for number in itertools.count(run.done * size + rank, size):
            lesson = lessons(number)
            room = answer_loss.prepare(lesson)
            # On texts this short, the fused attention's backward pass is the slower by far.
            with torch.autocast(device.type, torch.bfloat16, half), sdpa_kernel(SDPBackend.MATH):
                losses = tagging_losses(model, next(texts)) | answer_loss(lesson, room)
                if lesson.types:
                    losses["labelled type"] = type_loss(model, lesson.types)
            yield losses

    return run.train(batches())
