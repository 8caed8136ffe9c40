"""ORS3D-60K and its SceneVerse scans, in the layout that GRANT's released code reads."""

import pickle
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch
from pydantic import BaseModel, Field, TypeAdapter, ValidationError, model_validator

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.answer import heading, line, order_of, task_text
from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.plan import Subtask
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.room_checks import check_cloud
from ors3d_ros.training.rooms import STUFF, LabelledScan, cache_scans
from ors3d_ros.training.samples import Lesson, Lessons

_NAMES = ("ORS3D-60K.json", "ORS3D.json")
_FOLDER_NAME = r"^\w[\w.-]*$"  # never a path
_MARKUP = re.compile(r"</?p>|<GRU>|<ref>")


class _SubtaskLabel(BaseModel):
    subtask_description: str = Field(min_length=1)
    target_id: int
    type: Literal["A", "B"]  # hands-on, parallel
    time: float = Field(gt=0, allow_inf_nan=False)  # minutes


class _ActionLabel(BaseModel):
    subtask_index: int


class Task(BaseModel):
    dataset: str = Field(pattern=_FOLDER_NAME)
    scene_id: str = Field(pattern=_FOLDER_NAME)
    question: str
    answer: str
    all_phrases_positions: list[tuple[int, int]]
    object_ids: list[list[int]]
    subtasks: list[_SubtaskLabel] = Field(min_length=1)
    actions: list[_ActionLabel] = Field(min_length=1)

    @model_validator(mode="after")
    def _agree(self) -> "Task":
        if not len(self.actions) == len(self.all_phrases_positions) == len(self.object_ids):
            raise ValueError("actions, all_phrases_positions and object_ids must be equally long")
        if set(self.order) != set(range(1, len(self.subtasks) + 1)):
            raise ValueError("the actions' subtask_index must name each subtask")
        return self

    @property
    def room_name(self) -> str:
        return f"{self.dataset}-{self.scene_id}"

    @property
    def order(self) -> list[int]:
        """The actions' subtask ids from 1, whether the file counts from 0 or from 1."""
        first = min(action.subtask_index for action in self.actions)
        return [action.subtask_index - first + 1 for action in self.actions]

    @property
    def labelled(self) -> list[Subtask]:
        return [
            Subtask(number, label.subtask_description, 60 * label.time, parallel=label.type == "B")
            for number, label in enumerate(self.subtasks, 1)
        ]

    @property
    def steps(self) -> list[tuple[str, str]]:
        """Each step's phrase, and the line of the answer that holds it, without its number."""
        steps = []
        for start, end in self.all_phrases_positions:
            before, after = self.answer[:start].split("\n")[-1], self.answer[end:].split("\n")[0]
            sentence = re.sub(r"^\s*\d+\s*\.", "", before + self.answer[start:end] + after)
            steps.append((_plain(self.answer[start:end]), _plain(sentence)))
        return steps


def _plain(marked: str) -> str:
    return re.sub(r" (?=[.,])", "", " ".join(_MARKUP.sub(" ", marked).split()))


@dataclass(frozen=True)
class Release:
    folder: Path  # of the tasks
    scenes: Path  # of ScanNet/, 3RScan/ and the rest. splits/ is in either

    @classmethod
    def at(cls, data: Path, scenes: Path | None = None) -> "Release":
        """`data` is the authors' folder of langdata/ and SceneVerse/, or the tasks' own folder."""
        folder = data / "langdata" if (data / "langdata").is_dir() else data
        usual = (root / "SceneVerse" for root in (data, data.resolve().parent))
        own = any(data.glob("*/scan_data"))
        return cls(folder, scenes or (data if own else next(filter(Path.is_dir, usual), data)))

    def tasks(self, split: str) -> dict[int, Task]:
        """Return the tasks of a split, by their index in the file."""
        file = next(filter(Path.is_file, (self.folder / name for name in _NAMES)), None)
        if not file:
            raise Refusal(f"{self.folder} has no {' or '.join(_NAMES)}, and nor has langdata/")
        try:
            tasks = TypeAdapter(list[Task]).validate_json(file.read_text("utf-8-sig"))
            lists = {name: self._split(name, split) for name in {task.dataset for task in tasks}}
        except ValidationError as error:
            first = error.errors()[0]
            raise Refusal(f"{file}, at {list(first['loc'])}: {first['msg']}") from None
        except (OSError, ValueError) as error:
            raise Refusal(f"cannot read the tasks in {self.folder}: {error}") from None
        chosen = {at: task for at, task in enumerate(tasks) if task.scene_id in lists[task.dataset]}
        if not chosen:
            raise Refusal(f"no task of {file} is in the {split} split")
        return chosen

    def cloud(self, task: Task) -> tuple[Scene, np.ndarray]:
        """Return the task's scene, and each of its points' instance id."""
        file = self._scan_file(task, "pcd_with_global_alignment")
        try:
            xyz, rgb, *_, ids = map(np.asarray, _unpickled(file))
            points, colors = xyz.astype(np.float32), rgb.clip(0, 255).round().astype(np.uint8)
            if not points.shape == colors.shape == (ids.size, 3):
                raise ValueError("their lengths differ")
        except (TypeError, ValueError) as error:
            raise Refusal(f"{file} must hold xyz, RGB and instance ids: {error}") from None
        return Scene(points, colors), ids.reshape(-1).astype(int)

    def room(self, task: Task) -> tuple[Scene, np.ndarray]:
        """Return the same, if it passes for a room, as it must for our model."""
        scene, ids = self.cloud(task)
        check_cloud(scene.points, scene.colors, task.room_name)
        return scene, ids

    def rooms(self, tasks: Sequence[Task], out: Path, priors: Priors) -> dict[str, Path]:
        """Return the cached room of each of the tasks' scenes, but for those that are refused."""
        makers = {task.room_name: partial(self._scan, task) for task in tasks}
        if not (rooms := cache_scans(out, priors, makers, skip_refused=True)):
            raise self.unusable()
        return rooms

    def unusable(self) -> Refusal:
        """Return the refusal for a run in which every scan was skipped."""
        return Refusal(f"no scan in {self.scenes} can be used: --scenes names SceneVerse")

    def lessons(self, tasks: Sequence[Task], rooms: Mapping[str, Path], seed: int) -> Lessons:
        """Return the tasks as lessons, in a new order each epoch. Each must have its room."""

        @lru_cache(1)
        def shuffled(epoch: int) -> list[Task]:
            return random.Random(f"{seed} {epoch}").sample(tasks, len(tasks))

        def lesson(number: int) -> Lesson:
            task = shuffled(number // len(tasks))[number % len(tasks)]
            subtasks, order = task.labelled, order_of(task.order)
            index_of = {id_: index for index, id_ in enumerate(self._things(task))}
            answer, referents = heading(subtasks, order), []
            for step, (phrase, words), ids in zip(order, task.steps, task.object_ids, strict=True):
                answer += line(step, words, [phrase])
                referents.append((phrase, [index_of[id_] for id_ in ids if id_ in index_of]))
            types = [(subtask.text, subtask.parallel) for subtask in subtasks]
            return Lesson(task_text(subtasks), answer, rooms[task.room_name], referents, types)

        return lesson

    def _scan(self, task: Task) -> LabelledScan:
        (scene, ids), things = self.room(task), self._things(task)
        instances = np.full(len(ids), -1)
        for index, id_ in enumerate(things):
            instances[ids == id_] = index
        return LabelledScan(scene, scene.points, instances, list(things.values()))

    def _things(self, task: Task) -> dict[int, str]:
        file = self._scan_file(task, "instance_id_to_label")
        try:
            labels = {int(id_): str(label) for id_, label in dict(_unpickled(file)).items()}
        except (TypeError, ValueError):
            raise Refusal(f"{file} must map instance ids to labels") from None
        return {id_: label for id_, label in sorted(labels.items()) if label not in STUFF}

    def _scan_file(self, task: Task, kind: str) -> Path:
        return self.scenes / task.dataset / "scan_data" / kind / f"{task.scene_id}.pth"

    def _split(self, dataset: str, split: str) -> set[str]:
        root = self.folder if (self.folder / "splits").is_dir() else self.scenes
        file = root / "splits" / f"{dataset}_{split}_scans.txt"
        return set(file.read_text("utf-8-sig").split())


def _unpickled(file: Path) -> Any:
    """Load tensors, plain containers and numeric NumPy arrays, and nothing that could run code."""
    if torch.__version__ < "2.6":  # CVE-2025-32434
        raise Refusal("torch before 2.6 cannot open SceneVerse's files safely: upgrade it")
    builders = np.zeros(1).__reduce__()[0], np.float64(0).__reduce__()[0]
    allowed: list[Any] = [
        np.ndarray,
        (np.ndarray, "trimesh.caching.TrackedArray"),  # ARKitScenes' colours, read as a plain array
        np.dtype,
        *{type(np.dtype(code)) for code in "?bBhHiIlLqQefdU"},
        # NumPy 2 moved them, and a file names them as its writer's NumPy did.
        *(
            (builder, f"numpy.{core}.multiarray.{builder.__name__}")  # type: ignore[union-attr]
            for builder in builders
            for core in ("core", "_core")
        ),
    ]
    try:
        with torch.serialization.safe_globals(allowed):
            return torch.load(file, "cpu", weights_only=True)
    except pickle.UnpicklingError:
        raise Refusal(f"{file} holds more than arrays and labels, so it is not opened") from None
    except (OSError, EOFError, KeyError, IndexError, RuntimeError) as error:
        raise Refusal(f"cannot read {file}: {str(error).partition('. ')[0]}") from None
