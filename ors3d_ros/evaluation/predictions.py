"""Answers to ORS3D-60K's tasks: our model's, or anyone's from a file."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    FiniteFloat,
    NonNegativeInt,
    ValidationError,
    conlist,
    model_validator,
)
from scipy.spatial import cKDTree
from tqdm import tqdm

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.evaluation.schedules import labels_solver
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Target
from ors3d_ros.records import read_records
from ors3d_ros.scene.scene import Scene
from ors3d_ros.training.ors3d60k import Release, Task

_GRU, _PHRASE = "<GRU>", re.compile("<p>(.*?)</p>")
_MARK = re.compile(r"\(\s*(?:(?:start|recheck)\s+)?subtask\s+(\d{1,9})\s*\)", re.IGNORECASE)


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
    referents: list[Guess] = []  # in place of `order` and `targets`: one for each <GRU> of `answer`

    @model_validator(mode="after")
    def _in_one_form(self) -> "Prediction":
        if self.referents and (self.order or self.targets):
            raise ValueError("give either referents, or order and targets")
        return self

    @property
    def steps(self) -> list[tuple[int, Guess | None]]:
        """Each step's subtask and target.

        With `referents`, a step is a line after the thinking that has a phrase, a <GRU> and a mark
        such as "(start subtask 2)". That is how the released scorer reads GRANT's own answers.
        """
        if not self.referents:
            return [(number, self.targets.get(number)) for number in self.order]
        said = without_thinking(self.answer)
        steps: list[tuple[int, Guess | None]] = []
        at = self.answer.count(_GRU) - said.count(_GRU)
        for line in (line for line in said.split("\n") if _GRU in line):
            phrases, mark = " ".join(_PHRASE.findall(line)), _MARK.search(line)
            if mark and phrases.replace(_GRU, "") and at < len(self.referents):
                steps.append((int(mark[1]), self.referents[at]))
            at += line.count(_GRU)
        return steps


def without_thinking(answer: str) -> str:
    return answer.split("</think>", 1)[-1]


def read_predictions(file: Path, tasks: Mapping[int, Task]) -> dict[int, Prediction]:
    predictions: dict[int, Prediction] = {}
    for number, record in enumerate(read_records(file, "index"), 1):
        try:
            prediction = Prediction(**record)
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f", {key}" for key in first["loc"])
            raise Refusal(f"record {number} of {file}{where}: {first['msg']}") from None
        if prediction.index not in tasks or prediction.index in predictions:
            why = "comes twice" if prediction.index in tasks else "is not in this split"
            raise Refusal(f"record {number} of {file}: task {prediction.index} {why}")
        predictions[prediction.index] = prediction
    return predictions


def by_scene(tasks: Mapping[int, Task]) -> list[list[int]]:
    """Return the tasks' indices in one list for each scene, so that each scan is opened once."""
    scenes: dict[tuple[str, str], list[int]] = {}
    for index, task in tasks.items():
        scenes.setdefault((task.dataset, task.scene_id), []).append(index)
    return [scenes[scene] for scene in sorted(scenes)]


def check_replaceable(file: Path) -> None:
    """Refuse a file that holds anything but predictions."""
    if file.is_file() and file.stat().st_size:
        with file.open("rb") as stream:
            try:
                Prediction.model_validate_json(stream.readline())
            except ValueError:
                raise Refusal(f"{file} holds no predictions, so it is left alone") from None


def predict(
    model: Grant, release: Release, tasks: Mapping[int, Task], *, own_order: bool, save: Path | None
) -> dict[int, Prediction]:
    """Return the model's answers. It is given each task's question and scan, and no label.

    The tasks of a scan that is refused get none.
    """
    predictions = {}
    if save:
        check_replaceable(save)
    with save.open("w", encoding="utf-8") if save else nullcontext() as file:
        for indices in tqdm(by_scene(tasks), "Scenes"):
            try:
                scene, _ = release.room(tasks[indices[0]])
                queries = model.encode(scene)
            except Refusal as refusal:
                if refusal.code is ErrorCode.MODELS_UNAVAILABLE:
                    raise
                tqdm.write(f"No answer in {tasks[indices[0]].room_name}: {refusal}", sys.stderr)
                continue
            questions = {index: tasks[index].question for index in indices}
            for made in _predict_in_scene(model, scene, queries, questions, own_order):
                predictions[made.index] = made
                if file:
                    print(made.model_dump_json(exclude_none=True), file=file, flush=True)
    if not predictions:
        raise release.unusable()
    return predictions


def _predict_in_scene(
    model: Grant, scene: Scene, queries: SceneQueries, questions: Mapping[int, str], own_order: bool
) -> Iterator[Prediction]:
    solver = None if own_order else labels_solver
    voxels = cKDTree(queries.points)
    voxel_of_point = voxels.query(scene.points)[1]

    def guess(target: Target) -> Guess:
        inside = np.isin(voxel_of_point, voxels.query(target.mask)[1])
        return Guess(mask=np.flatnonzero(inside).tolist())

    for index, question in questions.items():
        try:
            answer = model.answer(model.read(question).subtasks, queries, solver)
        except Refusal as refusal:
            if refusal.code is not ErrorCode.INVALID_TASK:
                raise
            yield Prediction(index=index)
            continue
        subtasks = model.targets(answer, queries)
        yield Prediction(
            index=index,
            parallel={subtask.id for subtask in subtasks if subtask.parallel},
            order=[step.subtask for step in answer.order],
            answer="\n".join(f"{n}.{sentence}" for n, sentence in enumerate(answer.sentences, 1)),
            targets={subtask.id: guess(subtask.target) for subtask in subtasks if subtask.target},
        )
