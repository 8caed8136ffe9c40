"""Grounded 3D-LLM's benchmarks on real rooms: Multi3DRefer, ScanQA, detection, captions."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from operator import contains
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.masks import Guesses, mask_ious, mean_average_precision
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.grounder.colours import COLOURS
from ors3d_ros.grant.model import Grant
from ors3d_ros.records import read_records
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.sources.loading import load_scene
from ors3d_ros.talk.appearance import MATERIALS
from ors3d_ros.talk.english import noun_of, plural, singular
from ors3d_ros.talk.question import Intent
from ors3d_ros.talk.talker import Talker
from ors3d_ros.training.rooms import STUFF

Row = dict[str, Any]


def measure_talk(model: Grant, data: Path) -> Iterator[Row]:
    """Measure each folder under `data` that has objects.jsonl beside its scene."""
    folders = [file.parent for file in sorted(data.glob("*/*/objects.jsonl"))]
    if not folders:
        raise Refusal(f"{data} has no KIND/ROOM/objects.jsonl: set --data or ORS3D_DATA")
    talker = Talker(model)
    scores = _ManyTargets(talker), _Questions(talker, model), _Instances(talker, model)
    counts = _Counts(talker)
    for folder in tqdm(folders, "Rooms"):
        has_masks = (folder / "instance.npy").exists()
        every = _records(folder / "queries.jsonl", "source", "text", "object_ids")
        described = [query for query in every if query["source"] == "multi3drefer"]
        questions = _records(folder / "questions.jsonl", "text", "answers")
        names = [query for query in every if query["source"] == "name"]
        if not (has_masks or described or questions or names):
            continue
        scene = load_scene(cloud if (cloud := folder / "cloud.ply").exists() else folder)
        objects = read_records(folder / "objects.jsonl", "id", "label", "box")
        queries = model.encode(scene)
        talker.forget()
        scores[0].add(queries, described, objects)
        scores[1].add(queries, questions)
        counts.add(queries, names)
        if has_masks:
            scores[2].add(queries, scene.points, np.load(folder / "instance.npy"), objects)
    for measure in (*scores, counts):
        yield from measure.rows()


def matched_f1(found: Sequence[Sequence[float]], true: Sequence[Any], level: float) -> float:
    """Return the F1 of boxes matched one to one. Finding none where there are none scores 1."""
    if not (found and true):
        return float(len(found) == len(true))
    hits = box_iou(np.array(found)[:, None], np.array(true)[None]) >= level
    return float(2 * hits[linear_sum_assignment(hits, maximize=True)].sum() / sum(hits.shape))


def _records(file: Path, *keys: str) -> list[Any]:
    return read_records(file, *keys) if file.exists() else []


class _ManyTargets:
    def __init__(self, talker: Talker) -> None:
        self._talker = talker
        self._scores: dict[str, list[list[float]]] = defaultdict(list)

    def add(self, queries: SceneQueries, described: list[Any], objects: list[Any]) -> None:
        boxes = {thing["id"]: thing["box"] for thing in objects}
        for record in described:
            found = [one.target.box for one in self._talker.find_all(record["text"], queries)]
            true = [boxes[number] for number in record["object_ids"]]
            scores = [matched_f1(found, true, level) for level in (0.25, 0.5)]
            for group in ("any number", ("none", "one", "many")[min(2, len(true))]):
                self._scores[group].append(scores)

    def rows(self) -> Iterator[Row]:
        for group, scores in self._scores.items():
            means = dict(zip(("f1_0.25", "f1_0.5"), np.mean(scores, axis=0).tolist(), strict=True))
            yield {"measure": "Multi3DRefer", "targets": group, "count": len(scores), **means}


class _Counts:
    """Of each name that a room's labels have, so the true count is never 0."""

    def __init__(self, talker: Talker) -> None:
        self._talker = talker
        self._results: dict[str, list[tuple[bool, bool]]] = defaultdict(list)

    def add(self, queries: SceneQueries, names: list[Any]) -> None:
        for record in names:
            things = (
                plural(singular(noun_of(record["text"])))
                .removeprefix("sets of ")
                .removeprefix("lots of ")
            )
            reply, true = (
                self._talker.ask(f"How many {things} are there?", queries)[0],
                len(record["object_ids"]),
            )
            within = sum(own.target.found for own in reply.mentions) <= true <= len(reply.mentions)
            self._results["frames" if queries.scene.keyframes else "bare"].append(
                (reply.answer == str(true), within)
            )

    def rows(self) -> Iterator[Row]:
        for scene, results in self._results.items():
            exact, within = np.mean(results, axis=0).tolist()
            yield {
                "measure": "counts",
                "scene": scene,
                "count": len(results),
                "exact": exact,
                "within_its_range": within,
            }


class _Questions:
    def __init__(self, talker: Talker, model: Grant) -> None:
        self._talker, self._model = talker, model
        self._truths: list[list[str]] = []
        self._intents: list[str] = []
        self._answers: dict[str, list[str]] = {"given": [], "withheld": []}

    def add(self, queries: SceneQueries, questions: list[Any]) -> None:
        for record in questions:
            text, alone = record["text"], str(len(self._truths))
            try:
                answer = self._talker.ask(text, queries, conversation=alone)[0].answer
            except Refusal:
                answer = "refused"
            self._truths.append([_plain(truth) for truth in record["answers"]])
            self._intents.append(self._talker.model.read(text).intent.name.lower())
            self._answers["given"].append(_plain(answer))
            self._answers["withheld"].append(_plain(self._blind(text)))

    def rows(self) -> Iterator[Row]:
        for scene, answers in self._answers.items() if self._truths else ():
            hits = np.array(list(map(contains, self._truths, answers)))
            row = {"measure": "ScanQA", "scene": scene}
            yield {**row, "count": len(hits), "exact_match": hits.mean(), **self._cider(answers)}
            for intent, count in Counter(self._intents).most_common(4):
                own = hits[np.array(self._intents) == intent]
                yield {**row, "read_as": intent, "count": count, "exact_match": own.mean()}

    def _cider(self, answers: list[str]) -> Row:
        if not find_spec("pycocoevalcap"):
            logging.warning("CIDEr needs: pip install 'ors3d_ros[text-metrics]'")
            return {}
        from pycocoevalcap.cider.cider import Cider

        given = {number: [answer] for number, answer in enumerate(answers)}
        return {"cider": Cider().compute_score(dict(enumerate(self._truths)), given)[0]}

    @torch.inference_mode()
    def _blind(self, text: str) -> str:
        """Return the answer that the language model alone thinks likeliest."""
        model, names = self._talker.model, self._model.vocabulary.names
        question = model.read(text)
        cue, choices, form = {
            Intent.COLOUR: (Intent.COLOUR, COLOURS, "{}"),
            Intent.MATERIAL: (Intent.MATERIAL, MATERIALS, "{}"),
            Intent.WHAT: (Intent.WHAT, names, "{}"),
            Intent.WHERE: (Intent.WHAT, names, "next to {}"),
            Intent.COUNT: (Intent.WHAT, tuple("123456789"), "{}"),
        }.get(question.intent, (Intent.DESCRIBE, names, "{}"))
        phrase = question.subject.phrase if question.subject else "the room"
        sequence = model.opening(None, text, phrase, pointed=False), model.closing(None, cue)
        state = model.run(torch.cat(sequence))[-1]
        return form.format(choices[int(model.rate(state, choices).argmax())])


def _plain(answer: str) -> str:
    return " ".join(re.findall(r"\w+", answer.lower()))


class _Instances:
    """Over the objects whose label is one of our classes, or a synonym of one."""

    def __init__(self, talker: Talker, model: Grant) -> None:
        self._talker, self._words = talker, model.vocabulary
        self._counts: Counter[str] = Counter()
        self._guesses: Guesses = defaultdict(list)
        self._captions: list[tuple[bool, bool]] = []
        self._listed: list[bool] = []
        self._left_out = 0

    def add(
        self, queries: SceneQueries, points: np.ndarray, instances: np.ndarray, objects: list[Any]
    ) -> None:
        labelled = [thing for thing in objects if thing["label"] not in STUFF]
        known = [thing for thing in labelled if self._words.class_of(thing["label"]) is not None]
        self._left_out += len(labelled) - len(known)
        labels = np.array([self._family(thing["label"]) for thing in known])
        ious, room = mask_ious(queries, points, instances, known), self._talker.inventory(queries)
        for query in room.guesses:
            own = ious[query] * (labels == (label := self._family(room.label(query))))
            guess = room.scores[query], self._counts.total() + own.argmax(), own.max()
            self._guesses[label].append(guess)
            if query in room.listed:
                self._listed.append(own.max() > 0.25)
        self._counts.update(labels.tolist())
        for thing, label in zip(known, labels, strict=True):
            own = points[instances == thing["id"]]
            click = own[np.linalg.norm(own - own.mean(axis=0), axis=1).argmin()]
            try:
                said = self._talker.ask("What is this?", queries, point=click)[0]
            except Refusal:
                self._captions.append((False, False))
                continue
            overlaps = bool(box_iou(said.mentions[0].target.box, thing["box"]) > 0.5)
            self._captions.append((self._family(said.answer) == label, overlaps))

    def rows(self) -> Iterator[Row]:
        if not self._counts:
            return
        yield {
            "measure": "detection",
            "objects": self._counts.total(),
            "of_unknown_classes": self._left_out,
            "classes": len(self._counts),
            **{
                f"ap_{iou}": mean_average_precision(self._guesses, self._counts, iou)
                for iou in (0.25, 0.5)
            },
            "listed_that_are_right": float(np.mean(self._listed)),
        }
        right, overlaps = np.array(self._captions).T
        yield {
            "measure": "captions",
            "count": len(right),
            "right_class": right.mean(),
            "right_class_if_the_box_is": right[overlaps].sum() / max(1, overlaps.sum()),
        }

    def _family(self, label: str) -> str:
        own = self._words.class_of(label)
        assert own is not None
        return self._words.family(self._words.names[own])
