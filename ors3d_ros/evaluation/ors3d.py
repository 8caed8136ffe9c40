"""The measures of GRANT's paper, over ORS3D-60K: for all tasks, and by their count of subtasks."""

import logging
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from statistics import fmean
from typing import Any

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.predictions import Guess, Prediction, by_scene
from ors3d_ros.evaluation.schedules import efficiencies, type_scores
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.training.ors3d60k import Release, Task, plain

_CHARACTERS = 256  # of an answer; the released scorer reads no further


@dataclass(frozen=True)
class _Trial:
    task: Task
    prediction: Prediction
    box_ious: np.ndarray  # (steps,)
    mask_ious: np.ndarray


def measure_ors3d(
    release: Release, tasks: Mapping[int, Task], predictions: Mapping[int, Prediction]
) -> Iterator[dict[str, Any]]:
    """A task with no prediction scores nothing. A measure that none has input for is left out."""
    grounded = any(it.targets for it in predictions.values())
    trials = []
    for indices in by_scene(tasks):
        scene, ids = release.cloud(tasks[indices[0]]) if grounded else (None, np.empty(0))
        for index in indices:
            task, made = tasks[index], predictions.get(index, Prediction(index=index))
            ious = [
                _ious(made.targets.get(number), np.isin(ids, objects), scene.points)
                if scene
                else (0.0, 0.0)
                for number, objects in zip(task.order, task.object_ids, strict=True)
            ]
            trials.append(_Trial(task, made, *np.transpose(ious)))
    masked = any(guess.mask for it in predictions.values() for guess in it.targets.values())
    text_scorers = _text_scorers() if any(it.answer for it in predictions.values()) else {}

    for count in ("all", *sorted({len(task.subtasks) for task in tasks.values()})):
        own = [it for it in trials if count in ("all", len(it.task.subtasks))]
        row = {"subtasks": count, "tasks": len(own), **_schedule_scores(own)}
        if grounded:
            for level in (0.25, 0.5):
                row[f"grounding_{level}"] = fmean((it.box_ious > level).mean() for it in own)
        if masked:
            row["miou"] = fmean(it.mask_ious.mean() for it in own)
        true = {n: [_as_scored(it.task.answer)] for n, it in enumerate(own)}
        said = {n: [_as_scored(it.prediction.answer)] for n, it in enumerate(own)}
        for name, scorer in text_scorers.items():
            row[name] = float(scorer.compute_score(true, said)[0])
        yield row


def _schedule_scores(trials: Sequence[_Trial]) -> dict[str, float]:
    orders = [(it.task.labelled, it.prediction.order) for it in trials]
    types = [
        (it.prediction.parallel, {own.id for own in it.task.labelled if own.parallel})
        for it in trials
    ]
    return efficiencies(orders, [60 * it.task.min_time for it in trials]) | type_scores(types)


def _ious(guess: Guess | None, true: np.ndarray, points: np.ndarray) -> tuple[float, float]:
    """Of the boxes, and of the masks."""
    if not guess or not (guess.mask or guess.box) or not true.any():
        return 0.0, 0.0
    if max(guess.mask, default=0) >= len(points):
        raise Refusal(f"a mask names point {max(guess.mask)}, and its scan has {len(points)}")
    said = np.zeros_like(true)
    said[guess.mask] = True
    box = box_around(points[said]) if guess.mask else np.array(guess.box)
    return float(box_iou(box, box_around(points[true]))), (said & true).sum() / (said | true).sum()


def _as_scored(answer: str) -> str:
    # METEOR's process reads a line at a time, in fields that "|||" divides.
    return plain(answer).replace("|", " ").lower()[:_CHARACTERS] or "."


def _text_scorers() -> dict[str, Any]:
    if not find_spec("pycocoevalcap"):
        logging.warning("METEOR and ROUGE-L need: pip install 'ors3d_ros[text-metrics]'")
        return {}
    from pycocoevalcap.meteor.meteor import Meteor
    from pycocoevalcap.rouge.rouge import Rouge

    if not shutil.which("java"):
        logging.warning("METEOR needs Java: apt install default-jre-headless")
        return {"rouge_l": Rouge()}
    return {"meteor": Meteor(), "rouge_l": Rouge()}
