"""Whether a task that is spoken is read as the same subtasks as when it is typed."""

import random
import re
import subprocess
import time
import wave
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from importlib.resources import files
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnxruntime
from text_to_num import alpha2digit

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Subtask
from ors3d_ros.records import read_records
from ors3d_ros.speech.audio import RATE, read_sound
from ors3d_ros.speech.listener import Transcribe
from ors3d_ros.speech.phrases import is_bare_stop
from ors3d_ros.speech.utterances import UtteranceDetector
from ors3d_ros.speech.voice import load_voice

# Lines, list marks, slashes, and figures such as 1:30 or 1h15: a synthesiser spells them out.
_ONLY_WRITTEN = re.compile(r"[\n/]|(^|[\s(])\w\)|\d[:a-z]\d|\d[A-Za-z]|\b(pls|teh)\b")
_UNITS = {"mins?": "minute", "h|hrs?": "hour", "secs?": "second"}


def measure_speech(
    model: Grant, hear: Callable[[Path], str], count: int, seed: int, misses: bool = False
) -> Iterator[dict[str, Any]]:
    """Yield a row for each synthesiser, whose voices take turns to say `count` tasks of its own."""
    tasks = spoken_tasks()
    random.Random(seed).shuffle(tasks)
    # What the model refuses when it is typed says nothing about hearing.
    found = ((text, typed) for text in tasks if (typed := _read(model, text)))
    if not (readable := list(islice(found, count * len(_SYNTHESISERS)))):
        raise Refusal("the model reads none of the tasks, even when they are typed")
    turns = cycle(readable)
    with TemporaryDirectory() as folder:
        file = Path(folder, "task.wav")
        for name, (say, voices) in _SYNTHESISERS.items():
            same, spent = 0, 0.0
            for (text, typed), voice in zip(islice(turns, count), cycle(voices)):
                say(text, file, voice)
                began = time.process_time()
                try:
                    heard = hear(file)
                except Refusal as refusal:
                    if refusal.code is ErrorCode.MODELS_UNAVAILABLE:
                        raise
                    heard = ""
                spent += time.process_time() - began
                if same_subtasks(typed, _read(model, heard)):
                    same += 1
                elif misses:
                    yield {"voice": voice, "said": text, "heard": heard}
            yield {
                "synthesiser": name,
                "tasks": count,
                "same_subtasks": same / count,
                "cpu_seconds_each": spent / count,
            }


def measure_stop(spot: Transcribe) -> dict[str, Any]:
    """Return how often the quick Whisper alone catches "stop", in every voice, and at what cost."""
    caught, spent = [], 0.0
    with TemporaryDirectory() as folder:
        file = Path(folder, "stop.wav")
        for say, voices in _SYNTHESISERS.values():
            for voice, text in product(voices, ("Stop!", "Robot, stop.", "Please stop moving.")):
                say(text, file, voice)
                found = UtteranceDetector(1.0, 10).feed(np.pad(read_sound(file), RATE))
                began = time.process_time()
                bursts = (utterance for utterance in found if not utterance.ended)
                caught.append(any(is_bare_stop(spot(burst.parts)) for burst in bursts))
                spent += time.process_time() - began
    count = len(caught)
    return {"stops": count, "caught_early": sum(caught) / count, "cpu_seconds_each": spent / count}


def _read(model: Grant, text: str) -> list[Subtask]:
    try:
        return list(model.read(text).subtasks)
    except Refusal as refusal:
        if refusal.code is not ErrorCode.INVALID_TASK:
            raise
        return []


def spoken_tasks() -> list[str]:
    """Return the everyday tasks that can be said, with commas for brackets and units in full."""
    records = read_records(Path(str(files("ors3d_ros.training.corpus") / "everyday.jsonl")))
    tasks = []
    for text in (record["text"] for record in records if record["subtasks"]):
        if _ONLY_WRITTEN.search(text):
            continue
        for short, unit in _UNITS.items():
            text = re.sub(rf"\b1 ({short})\b", f"1 {unit}", text)
            text = re.sub(rf"(?<=\d) ({short})\b", f" {unit}s", text)
        text = re.sub(r" \(([^)]*)\)(?=[.,;]|$)", r", \1", text)
        tasks.append(re.sub(r" \((.*?)\)", r", \1,", text))
    return tasks


def say_with_espeak(text: str, file: Path, voice: str = "en-us") -> None:
    try:
        subprocess.run(["espeak-ng", "-v", voice, "-w", file, "--", text], check=True)
    except FileNotFoundError:
        raise Refusal("espeak-ng is not installed: apt install espeak-ng") from None


def say_with_piper(text: str, file: Path, voice: str = "ljspeech") -> None:
    speaker = _piper(voice)
    with wave.open(str(file), "wb") as sound:
        speaker.synthesize_wav(text, sound)


@cache
def _piper(voice: str) -> Any:
    onnxruntime.set_seed(0)  # the model draws its own noise
    return load_voice(f"en_US-{voice}-medium")


_SYNTHESISERS: dict[str, tuple[Callable[[str, Path, str], None], tuple[str, ...]]] = {
    "piper": (say_with_piper, ("ljspeech", "john")),
    "espeak-ng": (say_with_espeak, ("en-us", "en-gb")),
}


def same_subtasks(typed: Sequence[Subtask], heard: Sequence[Subtask]) -> bool:
    """Return whether the count, stated durations, types and order agree, in similar words."""

    def facts(subtask: Subtask) -> object:
        return None if subtask.estimated else subtask.duration, subtask.parallel, subtask.after

    def letters(subtask: Subtask) -> str:
        return re.sub(r"\W", "", alpha2digit(subtask.text.lower(), "en", threshold=0))

    return len(typed) == len(heard) and all(
        facts(a) == facts(b) and SequenceMatcher(None, letters(a), letters(b)).ratio() >= 0.8
        for a, b in zip(typed, heard, strict=True)
    )
