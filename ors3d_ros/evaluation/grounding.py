"""How often the right object is found, on labelled rooms that were not trained on."""

import random
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import binomtest
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.masks import MaskScores
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.scene_encoder import BARE, WITH_FRAMES
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Reference, Subtask, Target
from ors3d_ros.records import read_records
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.drawing import draw_box, draw_room
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.talk.goals import known_goals
from ors3d_ros.training.rooms import STUFF

Row = dict[str, Any]

_UNLIKE, _ALIKE = 10, 5  # absent objects that are asked for in each room
_ABSENT = "absent", "absent, and like what is there"
_CHORES_A_TASK = 5
_ABLATIONS: dict[str, dict[str, Any]] = {
    "without the network": {"network": 0, "quality": 0, "refine": False},
    "without its phrase logits": {"network": 0},
    "without its quality": {"quality": 0},
    "without its masks": {"refine": False},
    "without SigLIP's text match": {"looks": 0},
    "without typical sizes": {"size": 0},
    "with one cut into superpoints": {"recut": False},
    "without small things": {"small_things": False},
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
    among_four: bool  # the guess or a runner-up is right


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
        answers = chain(
            (("", own, model.locate(own.reference, queries)[0]) for own in questions),
            _in_chores(model, queries, questions),
            _ablated(model, queries, questions) if ablate else (),
        )
        for number, (variant, question, target) in enumerate(answers):
            boxes = [target.box, *(own.box for own in target.runners_up)]
            ious = box_iou(np.array(boxes)[:, None], question.boxes).max(axis=1, initial=0)
            labels = variant, folder.name, kind, question.source
            trials.append(_Attempt(*labels, float(ious[0]), target.found, bool(ious.max() > 0.25)))
            if misses and not variant and ious[0] <= 0.25 and len(question.boxes):
                _draw_miss(scene, question, target, misses / f"{folder.name}-{number}.png")
        things = [thing for thing in objects if thing["label"] not in STUFF]
        recall[kind] += [box_iou(thing["box"], queries.scene_boxes).max() for thing in things]
        if (instances := folder / "instance.npy").exists():
            masks.add(queries, scene.points, np.load(instances), things)
    yield from _accuracy([trial for trial in trials if trial.source not in _ABSENT])
    yield from _honesty([trial for trial in trials if not trial.variant])
    for kind, best in recall.items():
        yield {"measure": "candidate recall", "scene": kind, **_hit_rates(best)}
    yield from masks.rows()


def _questions(model: Grant, folder: Path, objects: list[Any]) -> list[_Description]:
    boxes, words = {thing["id"]: thing["box"] for thing in objects}, model.vocabulary
    asked = [
        (query["source"], query["text"], [boxes[number] for number in query["object_ids"]])
        for query in read_records(folder / "queries.jsonl", "source", "text", "object_ids")
        if query["source"] != "multi3drefer"  # it asks for all that fit, which is another task
    ]
    labels = [thing["label"] for thing in objects]
    absent = (
        random.Random(folder.name).sample(words.unlike(labels), _UNLIKE),
        words.alike(labels)[:_ALIKE],
    )
    return [
        *(
            _Description(source, model.reference(text), np.reshape(right, (-1, 6)))
            for source, text, right in asked
        ),
        *(
            _Description(source, Reference(f"the {name}"), np.empty((0, 6)))
            for source, names in zip(_ABSENT, absent, strict=True)
            for name in names
        ),
    ]


def _in_chores(
    model: Grant, queries: SceneQueries, questions: list[_Description]
) -> Iterator[tuple[str, _Description, Target]]:
    """Ground the names as targets of chores that are done to such things, where <GRU> has a say."""
    words, lines = model.vocabulary, chain.from_iterable(known_goals().values())
    chores = {words.class_of(re.split("[{}]", line)[1]): line for line in lines}
    named = [
        (own, re.sub("the {.*}", own.reference.phrase, chores[kind]))
        for own in questions
        if own.source == "name" and (kind := words.class_of(own.reference.phrase)) in chores
    ]
    for start in range(0, len(named), _CHORES_A_TASK):
        task = named[start : start + _CHORES_A_TASK]
        subtasks = [
            Subtask(number, text, 300.0, action=text, target_reference=own.reference)
            for number, (own, text) in enumerate(task, 1)
        ]
        residuals = model.answer(subtasks, queries).residuals
        for own, _ in task:
            for variant, state in ("with", residuals.get(own.reference)), ("without", None):
                target = model.locate(own.reference, queries, state)[0]
                yield f"in a chore, {variant} <GRU>", own, target


def _ablated(
    model: Grant, queries: SceneQueries, questions: list[_Description]
) -> Iterator[tuple[str, _Description, Target]]:
    blend = WITH_FRAMES if queries.scene.keyframes else BARE
    present = [question for question in questions if len(question.boxes)]
    for variant, change in _ABLATIONS.items():
        encoded = model.scene_encoder.encode(queries.scene, blend=replace(blend, **change))
        yield from ((variant, own, model.locate(own.reference, encoded)[0]) for own in present)
    for own in present:
        yield "without relations", own, model.locate(Reference(own.reference.phrase), queries)[0]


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
    """Return the shares of hits, and Wilson's 95% interval of the first."""
    hits = {level: int(np.sum(np.array(ious) > level)) for level in (0.25, 0.5)}
    low, high = binomtest(hits[0.25], len(ious)).proportion_ci(method="wilson")
    rates = {f"at_{level}": count / len(ious) for level, count in hits.items()}
    return {"count": len(ious), **rates, "at_0.25_from": low, "at_0.25_to": high}


def _accuracy(trials: list[_Attempt]) -> Iterator[Row]:
    groups: dict[tuple[str, str, str, str], list[_Attempt]] = defaultdict(list)
    for trial in trials:
        for room in ("",) if trial.variant else ("", trial.room):
            groups[room, trial.variant, trial.scene, trial.source].append(trial)
    for (room, variant, scene, source), own in sorted(groups.items()):
        labels = {"variant": variant, "room": room, "scene": scene, "source": source}
        yield {
            "measure": "accuracy",
            **{name: label for name, label in labels.items() if label},
            **_hit_rates([trial.iou for trial in own]),
            "among_four": float(np.mean([trial.among_four for trial in own])),
        }


def _honesty(trials: list[_Attempt]) -> Iterator[Row]:
    for scene, source in sorted({(trial.scene, trial.source) for trial in trials}):
        own = [trial for trial in trials if (trial.scene, trial.source) == (scene, source)]
        found, right = np.array([(trial.found, trial.iou > 0.25) for trial in own]).T
        row: Row = {"measure": "scores", "scene": scene, "source": source, "count": len(own)}
        if source in _ABSENT:
            yield {**row, "absent_that_are_refused": float(np.mean(~found))}
            continue
        yield {
            **row,
            "found": int(found.sum()),
            "found_that_are_wrong": float(np.sum(found & ~right) / max(1, found.sum())),
            "right_that_are_found": float(np.sum(found & right) / max(1, right.sum())),
        }
