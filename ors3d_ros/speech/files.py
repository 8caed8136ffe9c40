"""A sound file to the words that are said in it."""

import math
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.speech.audio import read_sound
from ors3d_ros.speech.config import WhisperConfig
from ors3d_ros.speech.utterances import UtteranceDetector

if TYPE_CHECKING:
    from ors3d_ros.speech.whisper import Whisper

_SILENT = 1e-3  # peak; 60 dB under full scale
_END_PAUSE = 3.0  # seconds; what is closer together is transcribed together, and reads better


class FileTranscriber:
    """Whisper is loaded for the first file that holds a voice, so a bad one is refused at once."""

    def __init__(self, config: WhisperConfig) -> None:
        self._config = config

    def transcribe(self, file: Path) -> str:
        samples = read_sound(file)
        if (peak := np.abs(samples).max()) < _SILENT:
            raise Refusal(f"{file} is silent")
        detector = UtteranceDetector(_END_PAUSE, longest=math.inf)
        # Silero misses a voice that was recorded too quietly.
        found = detector.feed(samples * (0.7 / peak)) + detector.finish()
        utterances = [utterance for utterance in found if utterance.ended]
        if not utterances:
            raise Refusal(f"there is no speech in {file}, only noise")
        texts = [self._whisper.transcribe(utterance.parts) for utterance in utterances]
        # A cough may be left out, but not a sentence.
        lost = (utterance for utterance, text in zip(utterances, texts, strict=True) if not text)
        if not any(texts) or not all(utterance.brief for utterance in lost):
            raise Refusal(f"I cannot make out the speech in {file}")
        return " ".join(filter(None, texts))

    @cached_property
    def _whisper(self) -> "Whisper":
        from ors3d_ros.speech.whisper import Whisper

        return Whisper(self._config.whisper, self._config.device)
