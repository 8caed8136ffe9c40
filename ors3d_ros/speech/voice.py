"""Says sentences aloud through Piper, one after another, on a thread of its own."""

import math
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from scipy.signal import resample_poly

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.speech.audio import RATE, Samples

Play = Callable[[Samples], None]  # returns once the sound is over

_VOICES = "rhasspy/piper-voices"
_MOST_WAITING = 6  # announcements; older ones are no news by the time that they would be said
_LONGEST = 1500  # characters
_ECHO = 0.5  # seconds for which the sound may still reach the microphone
_COURTESY = 15.0  # seconds that it waits for a person to finish
_PACKET = RATE // 10  # samples


def load_voice(name: str) -> Any:
    """Return Piper's voice of a name such as en_US-ljspeech-medium, or of an .onnx file."""
    try:
        from piper import PiperVoice
    except ImportError:
        raise Refusal("speaking needs Piper: pip install piper-tts") from None
    try:
        if name.endswith(".onnx"):
            return PiperVoice.load(Path(name).expanduser())
        locale, speaker, quality = name.split("-")
        file = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
        model, settings = (hf_hub_download(_VOICES, own) for own in (file, f"{file}.json"))
        return PiperVoice.load(model, settings)
    except (OSError, ValueError) as error:
        message = f"cannot get Piper's voice {name} ({type(error).__name__})"
        raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE) from error


class Voice:
    def __init__(
        self, name: str, play: Play, person_speaks: Callable[[], bool], warn: Callable[[str], Any]
    ) -> None:
        self.fault = ""
        self._name, self._play, self._person_speaks, self._warn = name, play, person_speaks, warn
        self._waiting: queue.Queue[str] = queue.Queue(_MOST_WAITING)
        self._text, self._until = "", 0.0
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def saying(self) -> str:
        """The words that a microphone may be picking up just now."""
        return self._text if time.monotonic() < self._until else ""

    def say(self, text: str) -> None:
        if self._waiting.full():
            with suppress(queue.Empty):
                self._waiting.get_nowait()
        self._waiting.put_nowait(text[:_LONGEST])

    def _run(self) -> None:
        piper = None
        while True:
            try:
                piper = piper or load_voice(self._name)
                self._speak(piper, self._waiting.get())
            except Exception as error:  # the next announcement may find the loudspeaker back
                fault = str(error) if isinstance(error, Refusal) else f"cannot speak: {error}"
                if fault != self.fault:
                    self._warn(fault)
                self.fault = fault
                time.sleep(0 if piper else _COURTESY)
            else:
                self.fault = ""

    def _speak(self, piper: Any, text: str) -> None:
        chunks = [chunk.audio_float_array for chunk in piper.synthesize(text)]
        if not chunks:
            return
        sound = resample_poly(np.concatenate(chunks), RATE, piper.config.sample_rate)
        patience = time.monotonic() + _COURTESY
        while self._person_speaks() and not self.saying and time.monotonic() < patience:
            time.sleep(0.05)
        self._text, self._until = f"{self.saying} {text}"[-2 * _LONGEST :].strip(), math.inf
        try:
            self._play(sound.clip(-1, 1).astype(np.float32))
        finally:
            self._until = time.monotonic() + _ECHO


class Loudspeaker:
    def __init__(self, name: str) -> None:
        self._name = name or None

    def __call__(self, sound: Samples) -> None:
        import sounddevice  # it needs PortAudio, which a voice on a topic does not

        # At its own rate, since ALSA's hardware devices do not resample.
        rate = round(sounddevice.query_devices(self._name, "output")["default_samplerate"])
        resampled = resample_poly(sound, rate, RATE).astype(np.float32)
        sounddevice.play(resampled, rate, device=self._name, blocking=True)


def stream(send: Callable[[bytes], object], sound: Samples) -> None:
    """Send the sound as 16-bit PCM, at the pace at which it is heard."""
    began = time.monotonic()
    for start in range(0, len(sound), _PACKET):
        send((32767 * sound[start : start + _PACKET]).astype("<i2").tobytes())
        time.sleep(max(0, began + (start + _PACKET) / RATE - time.monotonic()))
