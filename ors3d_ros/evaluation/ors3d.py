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
class _ScoredTask:
    task: Task
    prediction: Prediction
    box_ious: np.ndarray  # (steps,)
    mask_ious: np.ndarray


def measure_ors3d(
    release: Release, tasks: Mapping[int, Task], predictions: Mapping[int, Prediction]
) -> Iterator[dict[str, Any]]:
    """Yield the rows of scores, leaving out each measure that no prediction has input for.

    A task with no prediction scores nothing.
    """
    guesses = [guess for made in predictions.values() for guess in made.targets.values()]
    scored = []
    for indices in by_scene(tasks):
        scene, ids = release.cloud(tasks[indices[0]]) if guesses else (None, np.empty(0))
        points = scene.points if scene else np.empty((0, 3))
        for index in indices:
            task, made = tasks[index], predictions.get(index, Prediction(index=index))
            ious = [
                _ious(made.targets.get(number), np.isin(ids, objects), points)
                for number, objects in zip(task.order, task.object_ids, strict=True)
            ]
            scored.append(_ScoredTask(task, made, *np.transpose(ious)))
    text_scorers = _text_scorers() if any(made.answer for made in predictions.values()) else {}

    for count in ("all", *sorted({len(task.subtasks) for task in tasks.values()})):
        group = [entry for entry in scored if count in ("all", len(entry.task.subtasks))]
        row = {"subtasks": count, "tasks": len(group), **_schedule_scores(group)}
        for level in (0.25, 0.5) if guesses else ():
            row[f"grounding_{level}"] = fmean((entry.box_ious > level).mean() for entry in group)
        if any(guess.mask for guess in guesses):
            row["miou"] = fmean(entry.mask_ious.mean() for entry in group)
        true = {n: [_as_scored(entry.task.answer)] for n, entry in enumerate(group)}
        said = {n: [_as_scored(entry.prediction.answer)] for n, entry in enumerate(group)}
        for name, scorer in text_scorers.items():
            row[name] = float(scorer.compute_score(true, said)[0])
        yield row


def _schedule_scores(group: Sequence[_ScoredTask]) -> dict[str, float]:
    orders = [(entry.task.labelled, entry.prediction.order) for entry in group]
    said = [entry.prediction.parallel for entry in group]
    true = [{subtask.id for subtask in labelled if subtask.parallel} for labelled, _ in orders]
    best = [60 * entry.task.min_time for entry in group]
    return efficiencies(orders, best) | type_scores(list(zip(said, true, strict=True)))


def _ious(guess: Guess | None, true: np.ndarray, points: np.ndarray) -> tuple[float, float]:
    """Return the IoU of the boxes and the IoU of the masks."""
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
