"""Our scorer against the one released with ORS3D-60K (H-EmbodVis/GRANT).

data/ors3d_scores.json holds 200 generated tasks in one tiny scan, each with a prediction that has
one of sixteen kinds of fault. Its `steps`, `minutes` and `scores` are what the authors' code gave.
"""

import json
from pathlib import Path

import numpy as np
import pytest
import torch

from ors3d_ros import scheduling
from ors3d_ros.evaluation.ors3d import measure_ors3d
from ors3d_ros.evaluation.predictions import Prediction
from ors3d_ros.training.ors3d60k import Release, Task

RECORD = json.loads(Path(__file__).with_name("data").joinpath("ors3d_scores.json").read_text())
CASES = RECORD["cases"]


def task_of(case):
    keys, steps = ("subtask_description", "target_id", "type", "time"), len(case["order"])
    return Task(
        dataset="ScanNet",
        scene_id="tiny",
        question="",
        answer=case["label"],
        all_phrases_positions=[(0, 0)] * steps,
        object_ids=[[]] * steps,
        subtasks=[dict(zip(keys, subtask, strict=True)) for subtask in case["subtasks"]],
        actions=[{"subtask_index": number} for number in case["order"]],
    )


def prediction_of(case, index=0):
    referents = [{"mask": mask} for mask in case["masks"]]
    return Prediction(index=index, answer=case["answer"], referents=referents)


def test_each_prediction_has_the_authors_steps_and_time():
    for case in CASES:
        order = [number for number, _ in prediction_of(case).steps]
        subtasks = [
            scheduling.Subtask(id=number, duration=minutes, parallel=kind == "B")
            for number, (*_, kind, minutes) in enumerate(case["subtasks"], 1)
        ]
        minutes = scheduling.ors3d_total(scheduling.Problem(subtasks=subtasks), order)
        assert (order, minutes) == (case["steps"], case["minutes"]), case


def test_every_measure_is_the_authors(tmp_path):
    (folder := tmp_path / "ScanNet/scan_data/pcd_with_global_alignment").mkdir(parents=True)
    points, ids = np.array(RECORD["points"]), np.array(RECORD["ids"])
    torch.save((points, np.zeros_like(points), ids), folder / "tiny.pth")
    tasks = dict(enumerate(map(task_of, CASES)))
    predictions = {index: prediction_of(case, index) for index, case in enumerate(CASES)}
    rows = {
        str(row["subtasks"]): row for row in measure_ors3d(Release.at(tmp_path), tasks, predictions)
    }
    for count, theirs in RECORD["scores"].items():
        assert {name: rows[count][name] for name in theirs} == pytest.approx(theirs, abs=1e-5)
