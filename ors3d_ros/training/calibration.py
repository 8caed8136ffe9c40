"""Fits the scores to how often the best query for a name is right, on rooms not trained on."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.grounder.calibration import Calibration, Logistic
from ors3d_ros.grant.model import Grant
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.training.rooms import TrainingRoom, is_generated

_RIGHT = 0.25  # box IoU
_ABSENT_SHARE = 0.5  # absent names asked, for each one that is there
# Real frames mislead more often than generated ones, so a miss in the latter counts this much.
_GENERATED_MISS = 3


def calibrate(files: Sequence[Path], out: Path, model: Grant, seed: int) -> Path:
    """Write `out`/calibration.json. A kind of scene with no room among `files` stays as it was."""
    rng = np.random.default_rng(seed)
    trials: dict[bool, list[tuple[np.ndarray, bool]]] = {False: [], True: []}
    for file in tqdm(files, "Calibrating"):
        room = TrainingRoom.load(file, model.priors.device)
        repeats = _GENERATED_MISS if is_generated(file) and not room.bare else 1
        for seen, right in _trials(room, model, rng):
            trials[room.bare] += [(seen, right)] * (1 if right else repeats)
    if not any(trials.values()):
        raise Refusal("the rooms have no labelled object to calibrate on")
    old = model.scene_encoder.calibration
    fitted = Calibration(
        with_frames=_fit(trials[False]) if trials[False] else old.with_frames,
        bare=_fit(trials[True]) if trials[True] else old.bare,
    )
    (file := out / "calibration.json").write_text(fitted.model_dump_json(indent=2) + "\n")
    return file


def _trials(
    room: TrainingRoom, model: Grant, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, bool]]:
    words = model.vocabulary
    queries = model.scene_encoder.queries(room.superpoints, room.lifted, bare=room.bare)
    boxes: dict[str, list[np.ndarray]] = {}
    for index in np.unique(room.instances[room.instances >= 0]):
        points = room.superpoints.points[room.instances == index]
        boxes.setdefault(room.labels[index], []).append(box_around(points))
    absent = rng.permutation(words.unlike(room.labels))[: round(_ABSENT_SHARE * len(boxes))]
    for name in (*boxes, *map(str, absent)):
        fit = queries.fit(name)
        guess = box_around(queries.mask(best := int(fit.argmax())))
        right = any(box_iou(guess, box) > _RIGHT for box in boxes.get(name, ()))
        yield np.array([fit[best], queries.quality[best]]), right


def _fit(trials: list[tuple[np.ndarray, bool]]) -> Logistic:
    inputs, right = (np.array(column) for column in zip(*trials, strict=True))

    def loss(parameters: np.ndarray) -> float:
        logits = parameters[0] + inputs @ parameters[1:]
        penalty = 0.1 * parameters @ parameters  # or a small set that separates gives certainty
        return np.logaddexp(0, np.where(right, -logits, logits)).sum() + penalty

    bias, *weights = minimize(loss, np.zeros(1 + inputs.shape[1])).x.round(4)
    return Logistic(bias=bias, weights=tuple(weights))
