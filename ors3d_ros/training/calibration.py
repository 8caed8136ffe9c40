"""Fits the scores to how often the best query for a name is right, on rooms not trained on."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.grounder.calibration import Calibration, Logistic
from ors3d_ros.grant.grounder.evidence import EVIDENCE, evidence
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Reference
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.training.rooms import LabelledScan, is_generated

_RIGHT = 0.25  # box IoU
_ABSENT_SHARE = 0.3  # absent names of each sort, like and unlike, for each one that is there
_FEWEST_POINTS = 30
# Real scans mislead more often than generated ones, so a miss in the latter counts this much: with
# frames, and bare.
_GENERATED_MISS = 4.0, 1.5
# Each weight is drawn towards one value, since a few rooms cannot tell such like evidence apart.
_PRIOR, _RIDGE = 0.4, 50.0


def calibrate(
    scans: Mapping[str, Callable[[], LabelledScan]], out: Path, model: Grant, seed: int
) -> Path:
    """Write `out`/calibration.json. A kind of scene with no room among `scans` stays as it was."""
    rng = np.random.default_rng(seed)
    trials: dict[bool, list[tuple[np.ndarray, bool, float]]] = {False: [], True: []}
    for name, make in tqdm(scans.items(), "Calibrating"):
        bare = not (scan := make()).scene.keyframes
        miss = _GENERATED_MISS[bare] if is_generated(Path(name)) else 1
        trials[bare] += [
            (seen, right, 1 if right else miss) for seen, right in _trials(scan, model, rng)
        ]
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
    scan: LabelledScan, model: Grant, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, bool]]:
    words, queries = model.vocabulary, model.encode(scan.scene)
    boxes: dict[str, list[np.ndarray]] = {}
    for index in np.flatnonzero(np.bincount(scan.instances + 1)[1:] >= _FEWEST_POINTS):
        boxes.setdefault(scan.labels[index], []).append(
            box_around(scan.points[scan.instances == index])
        )
    count = round(_ABSENT_SHARE * len(boxes))
    absent = [
        *rng.permutation(words.unlike(scan.labels))[:count],
        *words.alike(scan.labels)[:count],
    ]
    for name in (*boxes, *map(str, absent)):
        fit = queries.fit(name)
        [chosen, *_] = model.head.choose(
            Reference(name), queries, queries.fit, photographs=False
        ).queries
        kin = (own for label, own in boxes.items() if words.are_kin(name, label))
        right = any(box_iou(queries.instances.box(chosen), own).max() > _RIGHT for own in kin)
        yield evidence(queries, fit, np.array([fit.argmax()]))[0], right


def _fit(trials: list[tuple[np.ndarray, bool, float]]) -> Logistic:
    """No weight is negative: evidence for an object never counts against it."""
    inputs, right, counts = (np.array(column) for column in zip(*trials, strict=True))

    def loss(parameters: np.ndarray) -> float:
        logits = parameters[0] + inputs @ parameters[1:]
        penalty = _RIDGE * np.square(parameters[1:] - _PRIOR).sum() + 0.01 * parameters[0] ** 2
        return counts @ np.logaddexp(0, np.where(right, -logits, logits)) + penalty

    bounds = [(None, None), *[(0, None)] * len(EVIDENCE)]
    bias, *weights = minimize(loss, np.zeros(len(bounds)), bounds=bounds).x.round(4).tolist()
    return Logistic(bias=bias, weights=dict(zip(EVIDENCE, weights, strict=True)))
