"""The speech node: a microphone, a PCM topic or a sound file in; the words out, on task_text."""

import time

import numpy as np
from rcl_interfaces.srv import GetParameters
from rclpy.task import Future
from std_msgs.msg import Int16MultiArray, String

from ors3d_ros.nodes import base, qos
from ors3d_ros.speech.config import AudioConfig, DialogueConfig, WhisperConfig
from ors3d_ros.speech.recogniser import Recogniser
from ors3d_ros.speech.wake_filter import WakeFilter

_LEVELS = {"ok": base.OK, "warning": base.WARN, "error": base.ERROR}


class SpeechNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("speech")
        models, self._audio = self.configure(WhisperConfig), self.configure(AudioConfig)
        self._filter = WakeFilter(self.configure(DialogueConfig).wake_phrase)
        self._last_heard = ""
        self.create_subscription(String, "announcements", self._on_announcement, qos.EVENTS)
        self._executor_parameters = self.create_client(GetParameters, "executor/get_parameters")
        self.every(1.0, self._ask_for_wake_phrase)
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

    def _ask_for_wake_phrase(self) -> None:
        """The executor may have been started apart from this node, with a wake phrase."""
        if self._executor_parameters.service_is_ready():
            request = GetParameters.Request(names=["wake_phrase"])
            self._executor_parameters.call_async(request).add_done_callback(self._on_wake_phrase)

    def _on_wake_phrase(self, call: Future) -> None:
        for value in call.result().values:
            self._filter.follow(value.string_value)

    def _on_announcement(self, text: String) -> None:
        self._filter.announced(text.data, time.monotonic())

    def _on_pcm(self, message: Int16MultiArray) -> None:
        self._recogniser.feed_pcm(np.asarray(message.data, "<i2").tobytes())

    def _publish(self, text: str) -> None:
        while self._audio.audio_file and not self._texts.get_subscription_count():
            time.sleep(0.2)  # a file is heard only once, and on a thread of its own
        if addressed := self._filter.addressed_part(text, time.monotonic()):
            self._last_heard = addressed
            self._texts.publish(String(data=addressed))


def main() -> None:
    base.run(SpeechNode)
