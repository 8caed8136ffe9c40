"""How often the right object is found, on labelled rooms that were not trained on."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.masks import MaskScores
from ors3d_ros.evaluation.misses import draw_miss
from ors3d_ros.grant.encoder.candidates import boxes_by_label, union_boxes
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.scene_encoder import BARE, WITH_FRAMES
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.reading import read_reference
from ors3d_ros.plan import Reference, Target
from ors3d_ros.records import read_records
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.training.rooms import STUFF

Row = dict[str, Any]

_ABSENT_A_ROOM = 15
_ABLATIONS: dict[str, dict[str, Any]] = {
    "without the network": {"network": 0, "quality": 0, "refine": False},
    "without its phrase logits": {"network": 0},
    "without its quality": {"quality": 0},
    "without its masks": {"refine": False},
    "without SigLIP's text match": {"looks": 0},
    "without typical sizes": {"size": 0},
}


@dataclass(frozen=True)
class _Question:
    source: str
    text: str
    reference: Reference
    boxes: np.ndarray  # (N, 6); any of them is right, and there are none for an absent object


@dataclass(frozen=True)
class _Trial:
    variant: str
    room: str
    scene: str  # "frames" or "bare"
    source: str
    iou: float
    found: bool


def measure_grounding(
    model: Grant, data: Path, *, ablate: bool = False, misses: Path | None = None
) -> Iterator[Row]:
    """Over each folder under `data` that has objects.jsonl and queries.jsonl beside its scene."""
    folders = [it.parent for it in sorted(data.glob("*/*/queries.jsonl"))]
    if not folders:
        raise Refusal(f"{data} has no KIND/ROOM/queries.jsonl: set --data or ORS3D_DATA")
    trials: list[_Trial] = []
    recall: dict[str, list[float]] = defaultdict(list)
    masks = MaskScores(model.grounder)
    for folder in tqdm(folders, "Rooms"):
        scene = load_scene(cloud if (cloud := folder / "cloud.ply").exists() else folder)
        objects = read_records(folder / "objects.jsonl", "id", "label", "box")
        questions = _questions(model, folder, objects)
        kind, blend = ("frames", WITH_FRAMES) if scene.keyframes else ("bare", BARE)
        lifted = model.encoder.lift(scene)
        for variant, change in {"": {}, **(_ABLATIONS if ablate else {})}.items():
            queries = model.encoder.queries(
                *lifted, bare=kind == "bare", blend=replace(blend, **change)
            )
            if not variant:  # the variants change the queries too little to ask again
                residuals = {
                    it.reference: model.residual(it.reference, queries) for it in questions
                }
            for number, question in enumerate(questions):
                reference, right = question.reference, question.boxes
                target, iou = _answer(model, queries, reference, right, residuals.get(reference))
                trials.append(
                    _Trial(variant, folder.name, kind, question.source, iou, target.found)
                )
                if variant:
                    continue
                if ablate:
                    for name, (words, residual) in {
                        "without relations": (Reference(reference.phrase), residuals[reference]),
                        "without the <GRU> residual": (reference, None),
                    }.items():
                        less = _answer(model, queries, words, right, residual)[1]
                        trials.append(replace(trials[-1], variant=name, iou=less))
                if misses and iou <= 0.25 and len(question.boxes):
                    file = misses / f"{folder.name}-{number}.png"
                    draw_miss(scene, question.text, target, question.boxes, file)
            if not variant:
                things = [it for it in objects if it["label"] not in STUFF]
                recall[kind] += _best_ious(queries, things)
                if (instances := folder / "instance.npy").exists():
                    masks.add(queries, scene.points, np.load(instances), things)
    yield from _accuracy([it for it in trials if it.source != "absent"])
    yield from _honesty([it for it in trials if not it.variant])
    for kind, ious in recall.items():
        yield {"measure": "candidate recall", "scene": kind, **_hit_rates(ious)}
    yield from masks.rows()


def _questions(model: Grant, folder: Path, objects: list[Any]) -> list[_Question]:
    boxes = {it["id"]: it["box"] for it in objects}
    asked = [
        (it["source"], it["text"], [boxes[number] for number in it["object_ids"]])
        for it in read_records(folder / "queries.jsonl", "source", "text", "object_ids")
        if it["source"] != "multi3drefer"  # it asks for all that fit, which is another task
    ]
    unlike = model.grounder.vocabulary.unlike([it["label"] for it in objects])
    absent = random.Random(folder.name).sample(unlike, _ABSENT_A_ROOM)
    asked += [("absent", f"the {name}", []) for name in absent]
    return [
        _Question(
            source, text, read_reference(text, model.language.tag), np.reshape(right, (-1, 6))
        )
        for source, text, right in asked
    ]


def _answer(
    model: Grant,
    queries: SceneQueries,
    reference: Reference,
    right: np.ndarray,
    residual: Tensor | None,
) -> tuple[Target, float]:
    target = model.grounder.ground(queries, reference, residual)[0]
    return target, float(box_iou(target.box, right).max(initial=0))


def _best_ious(queries: SceneQueries, objects: list[Any]) -> list[float]:
    boxes = union_boxes(queries.members, boxes_by_label(queries.points, queries.labels))
    return [box_iou(it["box"], boxes).max() for it in objects]


def _hit_rates(ious: Sequence[float]) -> Row:
    rates = {f"at_{level}": float(np.mean(np.array(ious) > level)) for level in (0.25, 0.5)}
    return {"count": len(ious), **rates}


def _accuracy(trials: list[_Trial]) -> Iterator[Row]:
    groups: dict[tuple[str, str, str, str], list[float]] = defaultdict(list)
    for trial in trials:
        for room in ("",) if trial.variant else ("", trial.room):
            groups[room, trial.variant, trial.scene, trial.source].append(trial.iou)
    for (room, variant, scene, source), ious in sorted(groups.items()):
        labels = {"variant": variant, "room": room, "scene": scene, "source": source}
        yield {"measure": "accuracy", **{k: v for k, v in labels.items() if v}, **_hit_rates(ious)}


def _honesty(trials: list[_Trial]) -> Iterator[Row]:
    for scene in sorted({trial.scene for trial in trials}):
        named = [it for it in trials if it.scene == scene and it.source == "name"]
        absent = [it for it in trials if it.scene == scene and it.source == "absent"]
        both = sum(it.found and it.iou > 0.25 for it in named)
        yield {
            "measure": "scores",
            "scene": scene,
            "found_that_are_right": both / max(1, sum(it.found for it in named)),
            "right_that_are_found": both / max(1, sum(it.iou > 0.25 for it in named)),
            "absent_that_are_refused": sum(not it.found for it in absent) / len(absent),
        }
