"""Real Silero and the smallest real Whisper, on synthesised speech."""

import queue
import threading
from dataclasses import replace

import numpy as np
import pytest
from scipy.signal import lfilter

from ors3d_ros.errors import Refusal
from ors3d_ros.evaluation.speech import measure_speech, measure_stop, same_subtasks
from ors3d_ros.plan import Subtask
from ors3d_ros.speech.audio import RATE
from ors3d_ros.speech.config import WhisperConfig
from ors3d_ros.speech.files import FileTranscriber
from ors3d_ros.speech.listener import Listener
from ors3d_ros.speech.phrases import is_stop
from ors3d_ros.speech.utterances import UtteranceDetector
from ors3d_ros.speech.whisper import Whisper, clean_transcript

TASK = "Run the washing machine for 25 minutes and clean the kitchen table for 6 minutes."
TINY = "openai/whisper-tiny"


def quiet(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def fan(seconds, level):
    """Rumble, the hum of its blades, and a knock each second."""
    time = np.arange(round(seconds * RATE)) / RATE
    rumble = lfilter([1], [1, -0.95], np.random.default_rng(0).normal(size=len(time)))
    sound = rumble / rumble.std() + np.sin(2 * np.pi * 120 * time)
    sound[::RATE] += 20
    return (level * sound).clip(-1, 1).astype(np.float32)


def utterances(sound, longest=120):
    detector = UtteranceDetector(1.0, longest)
    found = [
        utterance for packet in np.array_split(sound, 77) for utterance in detector.feed(packet)
    ]
    return [utterance for utterance in found + detector.finish() if utterance.ended]


@pytest.fixture(scope="module")
def whisper():
    return Whisper(TINY, "cpu")


@pytest.mark.parametrize("level", [0, 0.01, 0.2])
def test_silence_and_a_fan_are_no_utterance(level):
    assert not utterances(fan(10, level))


def test_a_task_is_heard_over_a_fan(spoken, whisper):
    sound = np.concatenate([quiet(2), spoken(TASK).samples, quiet(2)])
    (utterance,) = utterances(sound + fan(len(sound) / RATE, 0.01))
    assert "washing machine for 25 minutes" in whisper.transcribe(utterance.parts)


def test_a_breath_does_not_end_an_utterance_and_a_pause_does(spoken):
    task = spoken(TASK).samples
    first, second = utterances(np.concatenate([task, quiet(0.4), task, quiet(2), task]))
    assert len(first.parts[0]) > 1.8 * len(second.parts[0])


def test_long_speech_is_cut_to_fit_whisper_and_endless_speech_is_not_kept(spoken):
    sound = np.tile(spoken(TASK).samples, 7)
    (utterance,) = utterances(sound)
    lengths = [len(part) / RATE for part in utterance.parts]
    assert max(lengths) < 30 < len(sound) / RATE == pytest.approx(sum(lengths), abs=0.5)
    assert [utterance.parts for utterance in utterances(sound, longest=20)] == [[]]


def test_whisper_makes_up_no_task_for_noise_that_gets_past_silero(whisper, grant):
    with pytest.raises(Refusal):
        grant.read(whisper.transcribe([fan(3, 0.1)]))


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        (" [Music] ", ""),
        ("(door slams)", ""),
        ("Wipe the table (5 minutes) *cough*", "Wipe the table (5 minutes)"),
        ("Polish the xylophone for 40 minutes.", ""),
        ("mop, " * 9, ""),
        ("Mop for for minutes, dust for to minutes", "Mop for 4 minutes, dust for 2 minutes"),
    ],
)
def test_what_whisper_says_to_itself_is_removed(raw, clean):
    assert clean_transcript(raw) == clean


def test_a_model_that_is_not_whisper_is_refused(tmp_path):
    with pytest.raises(Refusal, match="no Whisper model"):
        Whisper(str(tmp_path), "cpu")


def test_stop_overtakes_a_slow_transcription_and_voids_it(spoken):
    told, busy, let_go = queue.Queue(), threading.Event(), threading.Event()
    texts = iter(["Carry on.", "Later words."])

    def slow(_):
        busy.set()
        let_go.wait()
        return next(texts)

    spot = Whisper(TINY, "cpu", primed=False).transcribe
    listener = Listener(slow, spot, 1.0, told.put, told.put)
    listener.feed(np.concatenate([spoken(TASK).samples, quiet(2)]))
    assert busy.wait(120)
    listener.feed(np.concatenate([spoken("Stop!").samples, quiet(0.6)]))
    assert is_stop(told.get(timeout=120))
    let_go.set()
    assert told.get(timeout=120) == "Later words."
    listener.close()


def test_listening_goes_on_after_a_transcription_fails(spoken):
    told, outcomes = queue.Queue(), [MemoryError("out of memory"), "Heard."]

    def transcribe(_):
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    listener = Listener(transcribe, lambda _: "", 1.0, told.put, told.put)
    listener.feed(np.tile(np.concatenate([spoken(TASK).samples, quiet(2)]), 2))
    assert "out of memory" in told.get(timeout=120)
    assert told.get(timeout=120) == "Heard."
    listener.close()


def test_a_wrong_time_type_or_object_is_another_subtask():
    typed = Subtask(1, "wipe table three", 300)
    assert same_subtasks([typed], [replace(typed, text="Wipe table 3.")])
    for change in ({"duration": 900}, {"parallel": True}, {"text": "wipe the window"}):
        assert not same_subtasks([typed], [replace(typed, **change)])
    assert not same_subtasks([typed], [typed, typed])


def test_a_spotter_that_hears_nothing_scores_nothing():
    assert [
        measure_stop(lambda _, heard=heard: heard)["caught_early"] for heard in ("", "Stop.")
    ] == [0, 1]


def test_the_evaluation_has_a_row_for_each_synthesiser_and_names_its_misses(grant):
    ear = FileTranscriber(WhisperConfig(whisper=TINY))
    rows = list(
        measure_speech(grant, lambda sound: f"{ear.transcribe(sound)} Mop the hall.", 1, 0, True)
    )
    assert [(row["synthesiser"], row["same_subtasks"]) for row in rows[1::2]] == [
        ("piper", 0),
        ("espeak-ng", 0),
    ]
    assert all(len(row["heard"]) > len(row["said"]) for row in rows[::2])
