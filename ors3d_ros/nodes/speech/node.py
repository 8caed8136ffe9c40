"""The speech node: a microphone, a PCM topic or a sound file in; the words out, on task_text."""

import time

import numpy as np
from std_msgs.msg import Int16MultiArray, String

from ors3d_ros.nodes import base, qos
from ors3d_ros.speech.config import AudioConfig, WhisperConfig
from ors3d_ros.speech.recogniser import Recogniser

_LEVELS = {"ok": base.OK, "warning": base.WARN, "error": base.ERROR}


class SpeechNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("speech")
        models, self._audio = self.configure(WhisperConfig), self.configure(AudioConfig)
        self._last_heard = ""
        self._texts = self.create_publisher(String, "task_text", qos.EVENTS)
        self._recogniser = Recogniser(models, self._audio, self._publish, self.get_logger())
        if topic := self._audio.audio_topic:
            self.create_subscription(Int16MultiArray, topic, self._on_pcm, qos.AUDIO)
        elif not self._audio.audio_file:
            self.every(1.0, self._recogniser.keep_microphone_open)

    def close(self) -> None:
        self._recogniser.close()

    def health(self) -> base.Health:
        level, message = self._recogniser.status()
        return _LEVELS[level], message, {"last heard": self._last_heard}

    def _on_pcm(self, message: Int16MultiArray) -> None:
        self._recogniser.feed_pcm(np.asarray(message.data, "<i2").tobytes())

    def _publish(self, text: str) -> None:
        while self._audio.audio_file and not self._texts.get_subscription_count():
            time.sleep(0.2)  # a file is heard only once, and on a thread of its own
        self._last_heard = text
        self._texts.publish(String(data=text))


def main() -> None:
    base.run(SpeechNode)
