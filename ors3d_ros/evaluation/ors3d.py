"""The measures of GRANT's paper, over ORS3D-60K: for all tasks, and by their count of subtasks."""

import logging
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from statistics import fmean
from typing import Any

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.predictions import Guess, Prediction, by_scene, without_thinking
from ors3d_ros.evaluation.schedules import efficiencies, type_scores
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.training.ors3d60k import Release, Task

_CHARACTERS = 256  # of an answer; the released scorer reads no further
_NO_WORDS = re.compile(r"ASSISTANT:|\n|</?[sp]>|<unk>|<GRU>|<\|endoftext\|>")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _ScoredTask:
    task: Task
    prediction: Prediction
    box_ious: np.ndarray  # one for each predicted step, or a single 0 if there is none
    mask_ious: np.ndarray


def measure_ors3d(
    release: Release, tasks: Mapping[int, Task], predictions: Mapping[int, Prediction]
) -> Iterator[dict[str, Any]]:
    """Yield the rows of scores, leaving out each measure that no prediction has input for.

    A task with no prediction scores nothing. One whose scan is needed and refused is left out.
    """
    guesses = [
        guess
        for made in predictions.values()
        for guess in (*made.targets.values(), *made.referents)
    ]
    scored, skipped = _scored(release, tasks, predictions, with_scans=bool(guesses))
    scorers = _text_scorers() if any(made.answer for made in predictions.values()) else {}
    true = _tokenized([entry.task.answer for entry in scored]) if scorers else {}
    said = _tokenized([entry.prediction.answer for entry in scored]) if scorers else {}

    sizes = [len(entry.task.subtasks) for entry in scored]
    for count in ("all", *sorted(set(sizes))):
        places = [at for at, size in enumerate(sizes) if count in ("all", size)]
        group = [scored[at] for at in places]
        row = {"subtasks": count, "tasks": len(group), **_schedule_scores(group)}
        if count == "all":
            row |= {"skipped_scans": skipped, "skipped_tasks": len(tasks) - len(scored)}
            row["without_steps"] = sum(not entry.prediction.steps for entry in scored)
        for level in (0.25, 0.5) if guesses else ():
            row[f"grounding_{level}"] = fmean((entry.box_ious > level).mean() for entry in group)
        if any(guess.mask for guess in guesses):
            row["miou"] = fmean(entry.mask_ious.mean() for entry in group)
        for name, scorer in scorers.items():
            texts = ({at: own[at] for at in places} for own in (true, said))
            row[name] = float(scorer.compute_score(*texts)[0])
        yield row


def _scored(
    release: Release,
    tasks: Mapping[int, Task],
    predictions: Mapping[int, Prediction],
    *,
    with_scans: bool,
) -> tuple[list[_ScoredTask], int]:
    """Return the tasks with their steps' IoUs, and the number of scans that were refused."""
    scored, skipped = [], 0
    for indices in by_scene(tasks):
        try:
            scene, ids = release.cloud(tasks[indices[0]]) if with_scans else (None, np.empty(0))
        except Refusal as refusal:
            _log.warning("Skipping %s: %s", tasks[indices[0]].room_name, refusal)
            skipped += 1
            continue
        points = scene.points if scene else np.empty((0, 3))
        for index in indices:
            task, made = tasks[index], predictions.get(index, Prediction(index=index))
            objects = {number: [own.target_id] for number, own in enumerate(task.subtasks, 1)}
            ious = [
                _ious(guess, np.isin(ids, objects.get(number, [])), points)
                for number, guess in made.steps or made.targets.items()
            ]
            scored.append(_ScoredTask(task, made, *np.transpose(ious or [(0, 0)])))
    if not scored:
        raise release.unusable()
    return scored, skipped


def _schedule_scores(group: Sequence[_ScoredTask]) -> dict[str, float]:
    orders = [(own.task.labelled, [number for number, _ in own.prediction.steps]) for own in group]
    said = [
        own.prediction.parallel or {number for number in order if order.count(number) == 2}
        for own, (_, order) in zip(group, orders, strict=True)
    ]
    true = [{subtask.id for subtask in labelled if subtask.parallel} for labelled, _ in orders]
    return efficiencies(orders) | type_scores(list(zip(said, true, strict=True)))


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


def _tokenized(answers: Sequence[str]) -> dict[int, list[str]]:
    """Return the start of each answer in the Penn Treebank's tokens, by its place."""
    from pycocoevalcap.tokenizer.ptbtokenizer import PTBTokenizer

    words = (_NO_WORDS.sub("", without_thinking(answer)) for answer in answers)
    captions = {
        at: [{"caption": " ".join(own.split())[:_CHARACTERS]}] for at, own in enumerate(words)
    }
    return dict(PTBTokenizer().tokenize(captions))


def _text_scorers() -> dict[str, Any]:
    if not (find_spec("pycocoevalcap") and shutil.which("java")):
        cure = "pip install 'ors3d_ros[text-metrics]' and apt install default-jre-headless"
        _log.warning("METEOR and ROUGE-L need: %s", cure)
        return {}
    from pycocoevalcap.meteor.meteor import Meteor
    from pycocoevalcap.rouge.rouge import Rouge

    return {"meteor": Meteor(), "rouge_l": Rouge()}
