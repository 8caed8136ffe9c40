"""The speech node: a microphone, a PCM topic or a sound file in; the words out, on task_text."""

import math
import os
import threading
import time
import traceback
from pathlib import Path

import numpy as np
from std_msgs.msg import Int16MultiArray, String

from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import base, qos
from ors3d_ros.speech.audio import PcmStream, Samples
from ors3d_ros.speech.config import AudioConfig, WhisperConfig
from ors3d_ros.speech.files import FileTranscriber
from ors3d_ros.speech.listener import Listener
from ors3d_ros.speech.microphone import Microphone

_DEAF = 5.0  # seconds without sound, after which a source counts as dead
_REMEMBERED = 10.0  # seconds for which a warning stays on /diagnostics


class SpeechNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("speech")
        self._models, self._audio = self.configure(WhisperConfig), self.configure(AudioConfig)
        audio = self._audio
        if sum(map(bool, (audio.microphone, audio.audio_topic, audio.audio_file))) > 1:
            raise Refusal("set only one of microphone, audio_topic and audio_file")
        self._listener: Listener | None = None
        self._microphone: Microphone | None = None
        self._fault, self._last_heard = "", ""
        self._warning, self._warned_at, self._sound_at = "", -math.inf, -math.inf

        self._texts = self.create_publisher(String, "task_text", qos.EVENTS)
        if audio.audio_topic:
            self._pcm = PcmStream(audio.sample_rate, audio.channels)
            self.create_subscription(Int16MultiArray, audio.audio_topic, self._on_pcm, qos.AUDIO)
        elif not audio.audio_file:
            self.every(1.0, self._keep_microphone_open)
        threading.Thread(target=self._start, daemon=True).start()

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self.destroy_node()
        os._exit(0)  # a thread may be inside a download or torch, which abort if Python ends first

    def health(self) -> base.Health:
        now, values = time.monotonic(), {"last heard": self._last_heard}
        if self._fault:
            return base.ERROR, self._fault, values
        if self._audio.audio_file and self._last_heard:
            return base.OK, "the file has been heard", values
        if not self._listener:
            return base.WARN, "the models are still loading", values
        if now < self._warned_at + _REMEMBERED:
            return base.WARN, self._warning, values
        if now > self._sound_at + _DEAF:
            source = self._audio.audio_topic or "the microphone, which may be muted"
            return base.WARN, f"no sound from {source}", values
        return base.OK, "listening", values

    def _start(self) -> None:
        try:
            self._hear_file() if self._audio.audio_file else self._listen()
        except Refusal as refusal:
            self._fail(str(refusal))
        except Exception as error:
            self.get_logger().error(traceback.format_exc())
            self._fail(repr(error))

    def _hear_file(self) -> None:
        text = FileTranscriber(self._models).transcribe(Path(self._audio.audio_file).expanduser())
        while not self._texts.get_subscription_count():
            time.sleep(0.2)
        self._tell(text)

    def _listen(self) -> None:
        from ors3d_ros.speech.whisper import Whisper  # torch is slow to import

        whisper = Whisper(self._models.whisper, self._models.device)
        spotter = Whisper(self._models.stop_whisper, self._models.device, primed=False)
        self._listener = Listener(
            whisper.transcribe, spotter.transcribe, self._audio.end_pause, self._tell, self._warn
        )
        self.get_logger().info("Speech models loaded")

    def _on_pcm(self, message: Int16MultiArray) -> None:
        self._take(self._pcm.decode(np.asarray(message.data, "<i2").tobytes()))

    def _keep_microphone_open(self) -> None:
        if not self._listener or (self._microphone and self._microphone.live):
            return
        if self._microphone:
            self._microphone.close()
        try:
            self._microphone, self._fault = Microphone(self._audio.microphone, self._take), ""
        except Refusal as refusal:
            self._microphone = None
            self._fail(str(refusal))

    def _take(self, samples: Samples) -> None:
        if samples.any():
            self._sound_at = time.monotonic()
        if self._listener:
            self._listener.feed(samples)

    def _tell(self, text: str) -> None:
        self._last_heard = text
        self._texts.publish(String(data=text))
        self.get_logger().debug(f"Heard: {text}")  # a room's talk does not belong in the log

    def _warn(self, warning: str) -> None:
        if time.monotonic() > self._warned_at + _REMEMBERED:
            self._warning, self._warned_at = warning, time.monotonic()
            self.get_logger().warning(warning)

    def _fail(self, fault: str) -> None:
        if fault != self._fault:
            self._fault = fault
            self.get_logger().error(fault)


def main() -> None:
    base.run(SpeechNode)
