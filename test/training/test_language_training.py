import json
import os
import socket
import subprocess
import sys

import pytest
import torch

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.reader.tags import Role
from ors3d_ros.training.config import TrainingConfig
from ors3d_ros.training.language import train_language
from ors3d_ros.training.run import join_team
from ors3d_ros.training.samples import Lesson, generated_lessons


@pytest.mark.oldest
def test_a_tiny_llama_learns_to_mark_durations_and_goes_on_where_it_was_stopped(
    grant, tiny_llama, tmp_path
):
    config, asked = TrainingConfig(base=tiny_llama, rate=5e-3), []

    def lessons(number):
        asked.append(number)
        if len(asked) == 60:
            raise KeyboardInterrupt
        return Lesson("1. mop (2 minutes)\n", ["Unattended: none."])

    def train(seed):
        team = join_team("auto")
        return train_language(tmp_path, lessons, grant, config, team, steps=200, seed=seed)

    with pytest.raises(KeyboardInterrupt):
        train(seed=0)
    tagged = LanguageModel.load(train(seed=0), grant.device).tag("wipe the table (15 minutes)")
    assert asked == [*range(60), *range(50, 200)]
    spans = {span.role: tagged.text[span.start : span.end] for span in tagged.clauses[0].spans}
    assert spans[Role.DURATION] == "15 minutes"
    with pytest.raises(Refusal, match="another run"):
        train(seed=1)


def test_a_lesson_is_the_same_each_time_it_is_asked_for():
    first, again = generated_lessons([], seed=0), generated_lessons([], seed=0)
    assert first(7) == again(7) != again(8)


def test_two_processes_share_one_run(tiny_llama, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "ors3d_ros.cli", "train", "language", "--json", "--rooms", "0"]
    command += ["--base", tiny_llama, "--steps", "4", "--device", "cpu", "--out", tmp_path]
    team = {"WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2", "GLOO_SOCKET_IFNAME": "lo"}
    team |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(port), "OMP_NUM_THREADS": "1"}
    members = [
        subprocess.Popen(
            command,
            env=os.environ | team | {"RANK": rank, "LOCAL_RANK": rank},
            stdout=subprocess.PIPE,
        )
        for rank in "01"
    ]
    try:
        said = [member.communicate(timeout=300)[0] for member in members]
    finally:
        for member in members:
            member.kill()
    assert [member.returncode for member in members] == [0, 0]
    assert json.loads(said[0])["weights"] == str(tmp_path / "language.safetensors")
    assert not said[1]
    run = torch.load(tmp_path / "language.checkpoint", weights_only=True)["run"]
    assert run["processes"] == 2
