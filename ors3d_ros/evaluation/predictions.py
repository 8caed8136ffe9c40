"""Answers to ORS3D-60K's tasks: our model's, or anyone's from a file."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ConfigDict, FiniteFloat, NonNegativeInt, ValidationError, conlist
from scipy.spatial import cKDTree
from tqdm import tqdm

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.evaluation.schedules import labels_solver
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.model import Grant
from ors3d_ros.records import read_records
from ors3d_ros.training.ors3d60k import Release, Task


class Guess(BaseModel):
    """A box, or a mask as indices into the scan's points, whose box then counts."""

    model_config = ConfigDict(extra="forbid")
    box: conlist(FiniteFloat, min_length=6, max_length=6) | None = None  # type: ignore[valid-type]
    mask: list[NonNegativeInt] = []


class Prediction(BaseModel):
    model_config = ConfigDict(extra="forbid")
    index: int  # of its task in the file, from 0
    parallel: set[int] = set()  # subtask ids, from 1
    order: list[int] = []  # the same, with a started one's twice
    answer: str = ""
    targets: dict[int, Guess] = {}  # by subtask id


def read_predictions(file: Path, tasks: Mapping[int, Task]) -> dict[int, Prediction]:
    predictions: dict[int, Prediction] = {}
    for number, record in enumerate(read_records(file, "index"), 1):
        try:
            prediction = Prediction(**record)
        except ValidationError as error:
            first = error.errors()[0]
            raise Refusal(f"record {number} of {file}, {first['loc'][0]}: {first['msg']}") from None
        if prediction.index not in tasks or prediction.index in predictions:
            why = "comes twice" if prediction.index in tasks else "is not in this split"
            raise Refusal(f"record {number} of {file}: task {prediction.index} {why}")
        predictions[prediction.index] = prediction
    return predictions


def by_scene(tasks: Mapping[int, Task]) -> Iterator[list[int]]:
    """Task indices, a list a scene, so that each scan is opened once."""

    def scene(index: int) -> tuple[str, str]:
        return tasks[index].dataset, tasks[index].scene_id

    return (list(indices) for _, indices in groupby(sorted(tasks, key=scene), scene))


def predict(
    model: Grant, release: Release, tasks: Mapping[int, Task], *, own_order: bool, save: Path | None
) -> dict[int, Prediction]:
    """The model is given each task's question and scan, and none of its labels."""
    predictions = {}
    with save.open("w", encoding="utf-8") if save else nullcontext() as file:
        for indices in tqdm(list(by_scene(tasks)), "Scenes"):
            scene, _ = release.cloud(tasks[indices[0]])
            queries = model.encoder.encode(scene)
            voxels = cKDTree(queries.points)
            nearest = voxels.query(scene.points)[1]
            for index in indices:
                question = tasks[index].question
                made = _predict(model, index, question, queries, voxels, nearest, own_order)
                predictions[index] = made
                if file:
                    print(made.model_dump_json(exclude_none=True), file=file, flush=True)
    return predictions


def _predict(
    model: Grant,
    index: int,
    question: str,
    queries: SceneQueries,
    voxels: cKDTree,
    nearest: np.ndarray,
    own_order: bool,
) -> Prediction:
    """`nearest` is the voxel of each of the scan's points."""
    try:
        answer = model.answer(
            model.read(question).subtasks, queries, None if own_order else labels_solver
        )
    except Refusal as refusal:
        if refusal.code is not ErrorCode.INVALID_TASK:
            raise
        return Prediction(index=index)
    subtasks = model.targets(answer, queries)
    masks = {
        it.id: np.flatnonzero(np.isin(nearest, voxels.query(it.target.mask)[1]))
        for it in subtasks
        if it.target
    }
    return Prediction(
        index=index,
        parallel={it.id for it in subtasks if it.parallel},
        order=[step.subtask for step in answer.order],
        answer="\n".join(f"{number}.{it}" for number, it in enumerate(answer.sentences, 1)),
        targets={number: Guess(mask=mask.tolist()) for number, mask in masks.items()},
    )
