"""On a small generated copy of the released layout: the project may not hold the real files."""

import json
import os
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import trimesh

from ors3d_ros.cli.params import configured
from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.ors3d import measure_ors3d
from ors3d_ros.evaluation.predictions import check_replaceable, predict, read_predictions
from ors3d_ros.grant.answer import Special
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.resources import share
from ors3d_ros.training.config import TrainingConfig
from ors3d_ros.training.language import train_language
from ors3d_ros.training.ors3d60k import Release
from ors3d_ros.training.run import join_team

CLOUD = "ScanNet/scan_data/pcd_with_global_alignment/bath.pth"


def record(ids, wait):
    chores = [("scrub", "toilet", 4), ("turn on", "light", wait), ("wipe", "sink", 6)]
    subtasks = [
        {
            "subtask_description": f"{verb} the {label}",
            "target_id": str(ids.get(label, 1)),
            "type": "B" if label == "light" else "A",
            "time": minutes,
        }
        for verb, label, minutes in chores
    ]
    listed = (
        f"({n}) {subtask['subtask_description']} ({subtask['time']} minutes)"
        for n, subtask in enumerate(subtasks, 1)
    )
    order, answer, positions = [2, 1, 3, 2] if wait > 10 else [2, 3, 2, 1], "", []
    for number, index in enumerate(order, 1):
        verb, label, _ = chores[index - 1]
        answer += f"{number}.I will {'check' if index in order[: number - 1] else verb} <p> "
        positions.append([len(answer), len(answer) + len(f"the {label}")])
        answer += f"the {label} </p>.\n"
    return {
        "dataset": "ScanNet",
        "scene_id": "bath",
        "question": f"Please tidy the bathroom, including {', '.join(listed)}",
        "answer": answer,
        "all_phrases_positions": positions,
        "object_ids": [[subtasks[index - 1]["target_id"]] for index in order],
        "subtasks": subtasks,
        "actions": [{"subtask_index": index} for index in order],
        "min_time": wait if wait > 10 else wait + 4,
    }


@pytest.fixture(scope="module")
def release(scan, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ors3d")
    scenes, labels = folder / "SceneVerse", {0: "wall", **dict(enumerate(scan.labels, 1))}
    colors = trimesh.caching.tracked_array(scan.scene.colors.astype(np.float32))  # as ARKitScenes'
    arrays = scan.points, colors, np.zeros(1), scan.instances + 1
    contents = {CLOUD: arrays, "ScanNet/scan_data/instance_id_to_label/bath.pth": labels}
    contents[CLOUD.replace("bath", "broken")] = ["no", "points", "here"]
    for name, content in contents.items():
        (scenes / name).parent.mkdir(parents=True, exist_ok=True)
        torch.save(content, scenes / name)
    (scenes / "splits").mkdir()
    (scenes / "splits" / "ScanNet_test_scans.txt").write_text("bath\r\n")
    (scenes / "splits" / "ScanNet_train_scans.txt").write_text("bath\nbroken\nmissing\n")
    ids = {label: number for number, label in labels.items()}
    broken, missing = (record(ids, 20) | {"scene_id": name} for name in ("broken", "missing"))
    (folder / "langdata").mkdir()
    tasks = [record(ids, 20), broken, record(ids, 10), missing]
    (folder / "langdata" / "ORS3D.json").write_text(json.dumps(tasks))
    return Release.at(folder)


def score(release, records, tmp_path):
    (file := tmp_path / "predictions.jsonl").write_text("\n".join(map(json.dumps, records)))
    tasks = release.tasks("test")
    return next(measure_ors3d(release, tasks, read_predictions(file, tasks)))


def test_the_labels_themselves_score_full_marks(release, tmp_path):
    tasks = release.tasks("test")
    _, ids = release.cloud(tasks[0])
    records = [
        {
            "index": index,
            "parallel": [2],
            "order": task.order,
            "answer": task.answer,
            "targets": {
                number: {"mask": np.flatnonzero(ids == subtask.target_id).tolist()}
                for number, subtask in enumerate(task.subtasks, 1)
            },
        }
        for index, task in tasks.items()
    ]
    row = score(release, records, tmp_path)
    counts = "subtasks", "tasks", "skipped_scans", "skipped_tasks", "without_steps"
    assert [*map(row.pop, counts)] == ["all", 2, 0, 0, 0]
    assert {"te_paper", "te_scorer", "parallel_f1", "grounding_0.5", "miou", "meteor"} <= set(row)
    assert row == pytest.approx(dict.fromkeys(row, 1))


def test_a_window_that_is_filled_exactly_saves_nothing(release, tmp_path):
    records = [{"index": index, "parallel": [1, 2], "order": [2, 1, 3, 2]} for index in (0, 2)]
    row = score(release, records, tmp_path)
    assert (row["te_paper"], row["te_scorer"]) == (0.5, 10 / 16)
    assert (row["parallel_precision"], row["parallel_recall"]) == (0.5, 1)
    assert "grounding_0.25" not in row


@pytest.mark.parametrize(
    ("records", "reason"),
    [
        ([{"index": 1}], "not in this split"),
        ([{"index": 0}, {"index": 0}], "twice"),
        ([{"index": 0, "oder": [1]}], "oder"),
        ([{"index": 0, "order": [1], "targets": {1: {"mask": [10**9]}}}], "names point"),
        ([{"index": 0, "order": [1], "referents": [{}]}], "either referents"),
    ],
)
def test_predictions_that_cannot_be_meant_are_refused(release, tmp_path, records, reason):
    with pytest.raises(Refusal, match=reason):
        score(release, records, tmp_path)


def test_our_model_is_scored_and_its_saved_predictions_score_the_same(grant, release, tmp_path):
    tasks, file = release.tasks("test"), tmp_path / "ours.jsonl"
    made = predict(grant, release, tasks, own_order=False, save=file)
    assert read_predictions(file, tasks) == made
    row = next(measure_ors3d(release, tasks, made))
    assert (row["te_scorer"], row["parallel_f1"]) == (1, 1)
    assert row["grounding_0.25"] >= 0.25


@pytest.fixture(scope="module")
def trained(ors3d, release, tmp_path_factory):
    folder, data = tmp_path_factory.mktemp("run"), release.folder.parent
    answer = ors3d("train", "encoder", "--ors3d", data, "--rooms", 0, "--steps", 2, "--out", folder)
    return SimpleNamespace(folder=folder, answer=answer)


def test_training_skips_and_counts_the_scans_that_are_broken_or_missing(trained):
    status, [answer], log = trained.answer
    assert (status, answer["skipped_scans"]) == (0, 2)
    assert "Skipping ScanNet-broken" in log
    assert (trained.folder / "encoder.safetensors").is_file()


def test_scoring_skips_and_counts_them_too(ors3d, release, tmp_path):
    (file := tmp_path / "one.jsonl").write_text(
        json.dumps({"index": 0, "order": [1], "targets": {1: {"mask": [0]}}})
    )
    data = release.folder.parent
    _, [row, _], _ = ors3d("eval", "ors3d", data, "--split", "train", "--predictions", file)
    assert (row["tasks"], row["skipped_scans"], row["skipped_tasks"]) == (2, 2, 2)


def test_the_tasks_own_folder_finds_the_scans_beside_it_or_in_it(release, tmp_path):
    assert Release.at(release.folder) == release
    for entry in (*release.scenes.iterdir(), release.folder / "ORS3D.json"):
        (tmp_path / entry.name).symlink_to(entry)
    flat = Release.at(tmp_path)
    assert len(flat.cloud(flat.tasks("test")[0])[1])


def test_the_papers_recipe_trains_the_residual_on_the_release(
    grant, release, trained, tiny_llama, tmp_path
):
    tasks = list(release.tasks("test").values())
    lessons = release.lessons(tasks, release.rooms(tasks, trained.folder, grant.priors), 0)
    assert lessons(0).answer.count(Special.GRU) == len(lessons(0).referents) == 4
    config = configured(TrainingConfig, share("config", "paper.yaml"), "train", base=tiny_llama)
    weights = train_language(tmp_path, lessons, grant, config, join_team("auto"), steps=4, seed=0)
    model = LanguageModel.restore(weights, grant.device)
    assert model.decoder.layers[0].self_attn.q_proj.r == {"default": 64}
    assert model.residual[-1].weight.any()


def test_a_scan_that_would_run_code_is_not_opened(release, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    (tmp_path / CLOUD).parent.mkdir(parents=True)
    torch.save([Trap()], tmp_path / CLOUD)
    with pytest.raises(Refusal, match="not opened"):
        Release(release.folder, tmp_path).cloud(release.tasks("test")[0])
    assert not (tmp_path / "sprung").exists()


def test_saved_predictions_replace_no_file_of_another_kind(tmp_path):
    (file := tmp_path / "robot.yaml").write_text("a: 1")
    with pytest.raises(Refusal, match="left alone"):
        check_replaceable(file)
