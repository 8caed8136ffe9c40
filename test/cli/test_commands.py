import subprocess
import sys

import pytest
from PIL import Image


@pytest.mark.oldest
def test_the_demo_plans_the_kitchen_over_ros_and_draws_it(
    ors3d, overlap, tmp_path, monkeypatch, fresh_domain
):
    monkeypatch.setenv("ROS_DOMAIN_ID", fresh_domain())
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    status, [plan], log = ors3d("demo", "--picture", tmp_path / "demo.png")
    assert status == 0
    assert [own["parallel"] for own in plan["subtasks"]] == [True, True, False, False, False]
    assert plan["sequential"] - plan["total"] > 25 * 60
    labels = ("washing machine", "microwave", "dining table", "stove", "trash can")
    for subtask, label in zip(plan["subtasks"], labels, strict=True):
        assert overlap(subtask["target"]["box"], label) > 0.25
    walked = [log.index(step["text"]) for step in plan["steps"]]
    assert walked == sorted(walked)
    assert "exception" not in log.lower()
    assert not list(scratch.iterdir())
    assert Image.open(tmp_path / "demo.png").height > 800


def test_the_home_demo_really_gets_its_chores_done_over_ros(
    ors3d, tmp_path, monkeypatch, fresh_domain
):
    monkeypatch.setenv("ROS_DOMAIN_ID", fresh_domain())
    status, [result], log = ors3d("demo", "home", "--picture", tmp_path / "demo.png")
    assert status == 0, log
    assert [own["state"] for own in result["subtasks"]] == ["done"] * 4, log
    assert sorted(result["deeds"]) == [
        *("clean desk", "hand_over teapot", "pick teapot", "recheck dishwasher"),
        *("recheck microwave", "start dishwasher", "start microwave"),
    ]
    assert "moves the teapot to the dresser" in log
    assert "mislocalised" not in log
    assert "The console is at http://127.0.0.1:" in log
    assert Image.open(tmp_path / "demo.gif").n_frames > 20


def test_the_warehouse_demo_moves_every_box_over_ros_and_draws_it(
    ors3d, tmp_path, monkeypatch, fresh_domain
):
    monkeypatch.setenv("ROS_DOMAIN_ID", fresh_domain())
    status, [result], log = ors3d("demo", "warehouse", "--picture", tmp_path / "moves.png")
    assert status == 0, log
    is_blue = [move.startswith("move the blue") for move in result["moves"]]
    assert (len(is_blue), is_blue[0], is_blue) == (6, True, sorted(is_blue, reverse=True))
    assert Image.open(tmp_path / "moves.png").width > 800


def test_questions_in_a_file_are_one_conversation(ors3d, kitchen_folder):
    lines = "How many chairs are there?\nand the fridges?\nWhat is object 999?"
    _, (chairs, fridges, refused), _ = ors3d(
        "ask", "--scene", kitchen_folder, "--from", "-", stdin=lines
    )
    assert (chairs["answer"], fridges["answer"], refused["ok"]) == ("3", "1", False)
    _, [every], _ = ors3d("ground", "the chairs", "--all", "--scene", kitchen_folder)
    assert [target["box"] for target in every["targets"]] == [
        target["box"] for target in chairs["targets"]
    ]


def test_each_line_is_answered_and_a_refused_one_does_not_stop_the_rest(ors3d):
    task = "Run the washer (22 min), wipe the table (7 min), clean the sink (13 min), mop (11 min)"
    status, (plan, refused, again), _ = ors3d("plan", "--from", "-", stdin=f"{task}\nhello\n{task}")
    assert (status, refused["ok"], plan) == (0, False, again)
    assert (plan["total"], plan["sequential"], plan["optimal"]) == (33 * 60, 53 * 60, True)
    assert plan["subtasks"][0]["target"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["plan", " "], "empty"),
        (["plan", "mop", "--scene", "nowhere"], "nowhere does not exist"),
        (["plan", "mop", "--margin", "-1"], "margin"),
        (["plan", "--from", "nothing.txt"], "nothing.txt"),
        (["play", "nowhere"], "nowhere does not exist"),
        (["ground", "the chair"], "--scene"),
        (["ask", "", "--scene", "."], "empty"),
        (["rearrange", " ", "--scene", "."], "empty"),
        (["rearrange", "stack the boxes", "--scene", "nowhere"], "nowhere does not exist"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(ors3d, arguments, cause):
    status, [answer], error = ors3d(*arguments)
    assert (bool(status), answer["ok"], len(error.splitlines())) == (True, False, 1)
    assert cause in error


def test_out_of_memory_is_one_line_too():
    greedy = (
        "import numpy; from ors3d_ros import cli; from ors3d_ros.scene.sources import loading;"
        "loading.load_scene = lambda *_: numpy.ones(1 << 50); cli.main()"
    )
    command = [sys.executable, "-c", greedy, "ground", "the chair", "--scene", "."]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "out of memory" in done.stderr
