"""The speech node: sound in and its words out, on task_text; and the announcements aloud."""

import time
from array import array
from functools import partial

import numpy as np
from rcl_interfaces.srv import GetParameters
from rclpy.task import Future
from std_msgs.msg import Int16MultiArray, String

from ors3d_ros.nodes import base, qos
from ors3d_ros.speech.config import AudioConfig, DialogueConfig, VoiceConfig, WhisperConfig
from ors3d_ros.speech.recogniser import Recogniser
from ors3d_ros.speech.voice import Loudspeaker, Play, Voice, stream
from ors3d_ros.speech.wake_filter import WakeFilter

_LEVELS = {"ok": base.OK, "warning": base.WARN, "error": base.ERROR}


class SpeechNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("speech")
        models, self._audio = self.configure(WhisperConfig), self.configure(AudioConfig)
        self._filter = WakeFilter(self.configure(DialogueConfig).wake_phrase)
        self._last_heard = ""
        self._voice = self._make_voice(self.configure(VoiceConfig))
        self.create_subscription(String, "announcements", self._on_announcement, qos.EVENTS)
        self._executor_parameters = self.create_client(GetParameters, "executor/get_parameters")
        self.every(1.0, self._ask_for_wake_phrase)
        self._texts = self.create_publisher(String, "task_text", qos.EVENTS)
        self._recogniser = self._make_recogniser(models) if self._audio.listen else None

    def close(self) -> None:
        if self._recogniser:
            self._recogniser.close()

    def health(self) -> base.Health:
        level, message = self._recogniser.status() if self._recogniser else ("ok", "only speaking")
        if self._voice and self._voice.fault:
            level, message = "error", f"{self._voice.fault}; {message}"
        return _LEVELS[level], message, {"last heard": self._last_heard}

    def _make_voice(self, config: VoiceConfig) -> Voice | None:
        if not config.speak:
            return None
        play: Play = Loudspeaker(config.loudspeaker)
        if config.voice_topic:
            publish = self.create_publisher(Int16MultiArray, config.voice_topic, qos.BURSTS).publish
            play = partial(stream, lambda pcm: publish(Int16MultiArray(data=array("h", pcm))))
        return Voice(
            config.voice,
            play,
            lambda: bool(self._recogniser and self._recogniser.hears_a_voice),
            self.get_logger().error,
        )

    def _make_recogniser(self, models: WhisperConfig) -> Recogniser:
        def saying() -> str:
            return self._voice.saying if self._voice else ""

        recogniser = Recogniser(models, self._audio, self._publish, self.get_logger(), saying)

        def on_pcm(message: Int16MultiArray) -> None:
            recogniser.feed_pcm(np.asarray(message.data, "<i2").tobytes())

        if topic := self._audio.audio_topic:
            self.create_subscription(Int16MultiArray, topic, on_pcm, qos.AUDIO)
        elif not self._audio.audio_file:
            self.every(1.0, recogniser.keep_microphone_open)
        return recogniser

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
        if self._voice:
            self._voice.say(text.data)

    def _publish(self, text: str) -> None:
        while self._audio.audio_file and not self._texts.get_subscription_count():
            time.sleep(0.2)  # a file is heard only once, and on a thread of its own
        if addressed := self._filter.addressed_part(text, time.monotonic()):
            self._last_heard = addressed
            self._texts.publish(String(data=addressed))


def main() -> None:
    base.run(SpeechNode)
