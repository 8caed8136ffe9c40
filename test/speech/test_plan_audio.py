import wave

import numpy as np
import pytest

from ors3d_ros.evaluation.speech import say_with_espeak


@pytest.mark.oldest
def test_a_spoken_task_is_planned(ors3d, tmp_path):
    words = "Run the washing machine for twenty two minutes, and wipe the table for seven minutes."
    say_with_espeak(words, tmp_path / "task.wav")
    status, (plan,), _ = ors3d("plan", "--audio", tmp_path / "task.wav")
    assert status == 0
    assert "washing machine" in plan["heard"]
    assert [(subtask["duration"], subtask["parallel"]) for subtask in plan["subtasks"]] == [
        (1320, True),
        (420, False),
    ]


@pytest.mark.parametrize(
    ("level", "more", "reason"),
    [(0, [], "is silent"), (3000, [], "only noise"), (0, ["mop"], "cannot go with TASK")],
)
def test_silence_and_noise_are_refused(ors3d, tmp_path, level, more, reason):
    with wave.open(str(tmp_path / "a.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(np.random.default_rng(0).normal(0, level, 66150).astype("<i2").tobytes())
    status, (answer,), _ = ors3d("plan", "--audio", tmp_path / "a.wav", *more)
    assert status == 1
    assert reason in answer["message"]
