"""How often the right object is found, on labelled rooms that were not trained on."""

import random
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.masks import MaskScores
from ors3d_ros.grant.encoder.candidates import boxes_by_label, union_boxes
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.scene_encoder import BARE, WITH_FRAMES
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Reference, Target
from ors3d_ros.records import read_records
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.drawing import draw_box, draw_room
from ors3d_ros.scene.scene import Scene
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
    "without relations": {},
    "without the <GRU> residual": {},
}


@dataclass(frozen=True)
class _Description:
    source: str
    reference: Reference
    boxes: np.ndarray  # (N, 6); any of them is right, and there are none for an absent object


@dataclass(frozen=True)
class _Attempt:
    variant: str
    room: str
    scene: str  # "frames" or "bare"
    source: str
    iou: float
    found: bool


def measure_grounding(
    model: Grant, data: Path, *, ablate: bool = False, misses: Path | None = None
) -> Iterator[Row]:
    """Measure each folder under `data` with objects.jsonl and queries.jsonl beside its scene."""
    folders = [file.parent for file in sorted(data.glob("*/*/queries.jsonl"))]
    if not folders:
        raise Refusal(f"{data} has no KIND/ROOM/queries.jsonl: set --data or ORS3D_DATA")
    trials: list[_Attempt] = []
    recall: dict[str, list[float]] = defaultdict(list)
    masks = MaskScores()
    for folder in tqdm(folders, "Rooms"):
        scene = load_scene(cloud if (cloud := folder / "cloud.ply").exists() else folder)
        objects = read_records(folder / "objects.jsonl", "id", "label", "box")
        questions = _questions(model, folder, objects)
        kind, queries = "frames" if scene.keyframes else "bare", model.encode(scene)
        # The variants change the queries too little to ask the language model again.
        residuals = [model.residual(question.reference, queries) for question in questions]
        for variant, encoded in {"": queries, **(_ablated(model, scene) if ablate else {})}.items():
            for number, question in enumerate(questions):
                reference = question.reference
                if variant == "without relations":
                    reference = Reference(reference.phrase)
                residual = None if variant == "without the <GRU> residual" else residuals[number]
                target = model.locate(reference, encoded, residual)[0]
                iou = float(box_iou(target.box, question.boxes).max(initial=0))
                labels = variant, folder.name, kind, question.source
                trials.append(_Attempt(*labels, iou, target.found))
                if misses and not variant and iou <= 0.25 and len(question.boxes):
                    _draw_miss(scene, question, target, misses / f"{folder.name}-{number}.png")
        things = [thing for thing in objects if thing["label"] not in STUFF]
        boxes = union_boxes(queries.members, boxes_by_label(queries.points, queries.labels))
        recall[kind] += [box_iou(thing["box"], boxes).max() for thing in things]
        if (instances := folder / "instance.npy").exists():
            masks.add(queries, scene.points, np.load(instances), things)
    yield from _accuracy([trial for trial in trials if trial.source != "absent"])
    yield from _honesty([trial for trial in trials if not trial.variant])
    for kind, ious in recall.items():
        yield {"measure": "candidate recall", "scene": kind, **_hit_rates(ious)}
    yield from masks.rows()


def _questions(model: Grant, folder: Path, objects: list[Any]) -> list[_Description]:
    boxes = {thing["id"]: thing["box"] for thing in objects}
    asked = [
        (query["source"], query["text"], [boxes[number] for number in query["object_ids"]])
        for query in read_records(folder / "queries.jsonl", "source", "text", "object_ids")
        if query["source"] != "multi3drefer"  # it asks for all that fit, which is another task
    ]
    unlike = model.vocabulary.unlike([thing["label"] for thing in objects])
    absent = random.Random(folder.name).sample(unlike, _ABSENT_A_ROOM)
    asked += [("absent", f"the {name}", []) for name in absent]
    return [
        _Description(source, model.reference(text), np.reshape(right, (-1, 6)))
        for source, text, right in asked
    ]


def _ablated(model: Grant, scene: Scene) -> dict[str, SceneQueries]:
    encoder, bare = model.scene_encoder, not scene.keyframes
    lifted, blend = encoder.lift(scene), BARE if bare else WITH_FRAMES
    return {
        name: encoder.queries(*lifted, bare=bare, blend=replace(blend, **change))
        for name, change in _ABLATIONS.items()
    }


def _draw_miss(scene: Scene, question: _Description, guess: Target, file: Path) -> None:
    figure = Figure(figsize=(7, 7), layout="constrained")
    axes = draw_room(figure.subplots(), scene)
    for box in question.boxes:
        draw_box(axes, box, "limegreen")
    draw_box(axes, guess.box, "red")
    verdict = f'"{guess.phrase}", score {guess.score:.2f}. Red: the guess. Green: right.'
    text = textwrap.fill(question.reference.text, 80)
    axes.set_title(f"{text}\n{verdict}", fontsize=9, parse_math=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=90)


def _hit_rates(ious: Sequence[float]) -> Row:
    rates = {f"at_{level}": float(np.mean(np.array(ious) > level)) for level in (0.25, 0.5)}
    return {"count": len(ious), **rates}


def _accuracy(trials: list[_Attempt]) -> Iterator[Row]:
    groups: dict[tuple[str, str, str, str], list[float]] = defaultdict(list)
    for trial in trials:
        for room in ("",) if trial.variant else ("", trial.room):
            groups[room, trial.variant, trial.scene, trial.source].append(trial.iou)
    for (room, variant, scene, source), ious in sorted(groups.items()):
        labels = {"variant": variant, "room": room, "scene": scene, "source": source}
        yield {"measure": "accuracy", **{k: v for k, v in labels.items() if v}, **_hit_rates(ious)}


def _honesty(trials: list[_Attempt]) -> Iterator[Row]:
    """An absent object here is unlike everything in its room, so it is easy to refuse."""
    for scene, source in sorted({(trial.scene, trial.source) for trial in trials}):
        own = [trial for trial in trials if (trial.scene, trial.source) == (scene, source)]
        found, right = np.array([(trial.found, trial.iou > 0.25) for trial in own]).T
        row: Row = {"measure": "scores", "scene": scene, "source": source, "count": len(own)}
        if source == "absent":
            yield {**row, "absent_that_are_refused": float(np.mean(~found))}
            continue
        yield {
            **row,
            "found": int(found.sum()),
            "found_that_are_wrong": float(np.sum(found & ~right) / max(1, found.sum())),
            "right_that_are_found": float(np.sum(found & right) / max(1, right.sum())),
        }
