"""Turns the configured source of sound into text, and knows whether that is working."""

import math
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ors3d_ros.errors import Refusal
from ors3d_ros.findings import Level
from ors3d_ros.speech.audio import PcmStream, Samples
from ors3d_ros.speech.config import AudioConfig, WhisperConfig
from ors3d_ros.speech.files import FileTranscriber
from ors3d_ros.speech.listener import Listener
from ors3d_ros.speech.microphone import Microphone

_DEAF = 5.0  # seconds without sound, after which a source counts as dead
_REMEMBERED = 10.0  # seconds for which a warning stays in the status


class Recogniser:
    def __init__(
        self,
        models: WhisperConfig,
        audio: AudioConfig,
        tell: Callable[[str], None],
        logger: Any,
        saying: Callable[[], str] = lambda: "",
    ) -> None:
        """Load the models in the background. `tell` gets each utterance, on another thread.

        `saying` returns what the robot's own voice is saying just now.
        """
        self._saying = saying
        if len(list(filter(None, (audio.microphone, audio.audio_topic, audio.audio_file)))) > 1:
            raise Refusal("set only one of microphone, audio_topic and audio_file")
        self._models, self._audio, self._tell, self._logger = models, audio, tell, logger
        self._pcm = PcmStream(audio.sample_rate, audio.channels)
        self._listener: Listener | None = None
        self._microphone: Microphone | None = None
        self._fault, self._file_heard = "", False
        self._warning, self._warned_at, self._sound_at = "", -math.inf, -math.inf
        threading.Thread(target=self._start, daemon=True).start()

    @property
    def hears_a_voice(self) -> bool:
        return bool(self._listener and self._listener.hears_a_voice)

    def feed_pcm(self, packet: bytes) -> None:
        self._feed(self._pcm.decode(packet))

    def keep_microphone_open(self) -> None:
        if not self._listener or (self._microphone and self._microphone.live):
            return
        if self._microphone:
            self._microphone.close()
        try:
            self._microphone, self._fault = Microphone(self._audio.microphone, self._feed), ""
        except Refusal as refusal:
            self._microphone = None
            self._fail(str(refusal))

    def status(self) -> tuple[Level, str]:
        if self._fault:
            return "error", self._fault
        if self._file_heard:
            return "ok", "the file has been heard"
        if not self._listener:
            return "warning", "the models are still loading"
        if time.monotonic() < self._warned_at + _REMEMBERED:
            return "warning", self._warning
        if time.monotonic() > self._sound_at + _DEAF:
            source = self._audio.audio_topic or "the microphone, which may be muted"
            return "warning", f"no sound from {source}"
        return "ok", "listening"

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    def _start(self) -> None:
        try:
            if file := self._audio.audio_file:
                self._tell(FileTranscriber(self._models).transcribe(Path(file).expanduser()))
                self._file_heard = True
            else:
                self._listen()
        except Refusal as refusal:
            self._fail(str(refusal))
        except Exception as error:
            self._logger.error(traceback.format_exc())
            self._fail(repr(error))

    def _listen(self) -> None:
        from ors3d_ros.speech.whisper import Whisper  # torch is slow to import

        whisper = Whisper(self._models.whisper, self._models.device)
        spotter = Whisper(self._models.stop_whisper, self._models.device, primed=False)
        self._listener = Listener(
            whisper.transcribe, spotter.transcribe, self._audio.end_pause, self._tell, self._warn
        )
        self._logger.info("Speech models loaded")

    def _feed(self, samples: Samples) -> None:
        if samples.any():
            self._sound_at = time.monotonic()
        if self._listener:
            self._listener.feed(samples, self._saying())

    def _warn(self, warning: str) -> None:
        if time.monotonic() > self._warned_at + _REMEMBERED:
            self._warning, self._warned_at = warning, time.monotonic()
            self._logger.warning(warning)

    def _fail(self, fault: str) -> None:
        if fault != self._fault:
            self._fault = fault
            self._logger.error(fault)
