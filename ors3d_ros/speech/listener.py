"""A stream of sound to what is said in it, on threads of its own, with a fast lane for "stop"."""

import queue
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ors3d_ros.speech.audio import RATE, Samples
from ors3d_ros.speech.phrases import is_bare_stop
from ors3d_ros.speech.utterances import Utterance, UtteranceDetector

Transcribe = Callable[[list[Samples]], str]

LONGEST_UTTERANCE = 120  # seconds
_MOST_PACKETS = 6000  # a minute, even of the shortest
_MOST_UTTERANCES = 8
_OWN_STOP = re.compile(r"\b(stop|halt)", re.IGNORECASE)
_JITTER = 1.0  # seconds by which a packet may be late without ending the utterance


class Listener:
    """Whatever cannot be kept up with is dropped, oldest first, and `warn` is told."""

    def __init__(
        self,
        transcribe: Transcribe,
        spot: Transcribe,
        end_pause: float,
        tell: Callable[[str], None],
        warn: Callable[[str], None],
    ) -> None:
        """`spot` is a quicker `transcribe`, which need only get "stop" right."""
        self._transcribe, self._spot, self._tell, self._warn = transcribe, spot, tell, warn
        self._detector, self._end_pause = UtteranceDetector(end_pause, LONGEST_UTTERANCE), end_pause
        self._packets: queue.Queue[tuple[Samples, str]] = queue.Queue(_MOST_PACKETS)
        self._utterances: queue.Queue[tuple[int, Utterance]] = queue.Queue(_MOST_UTTERANCES)
        self._bursts: queue.Queue[tuple[int, Utterance]] = queue.Queue(_MOST_UTTERANCES)
        self._count = 0  # of the utterances that have ended
        self._first_wanted = 0  # what was said before a "stop" must not take effect after it
        self._telling, self._closed = threading.Lock(), threading.Event()
        for work in (self._detect, self._spot_stops, self._transcribe_utterances):
            threading.Thread(target=work, daemon=True).start()

    @property
    def hears_a_voice(self) -> bool:
        return self._detector.hears_a_voice

    def feed(self, samples: Samples, saying: str = "") -> None:
        """While the robot is `saying` something, only a "stop" that is not its own is heard."""
        self._put(self._packets, (samples, saying))

    def close(self) -> None:
        """Stop calling `tell`. A transcription that is under way runs to its end."""
        with self._telling:
            self._closed.set()

    def _detect(self) -> None:
        patience, said = self._end_pause, ""
        while not self._closed.is_set():
            try:
                samples, saying = self._packets.get(timeout=patience + _JITTER)
            except queue.Empty:  # as when a push-to-talk button is let go
                self._sort(self._detector.finish(), said)
                continue
            if saying != said:  # an answer that follows a question at once is not part of it
                self._sort(self._detector.finish(), said)
            self._sort(self._detector.feed(samples), said := saying)
            patience = max(self._end_pause, min(len(samples) / RATE, 2.0))

    def _sort(self, found: list[Utterance], saying: str) -> None:
        for utterance in found:
            if saying:
                if utterance.parts and not _OWN_STOP.search(saying):
                    self._put(self._bursts, (self._count, utterance))
            elif utterance.ended:
                self._put(self._utterances, (self._count, utterance))
                self._count += 1
            else:
                self._put(self._bursts, (self._count, utterance))

    def _spot_stops(self) -> None:
        while taken := self._next(self._bursts):
            number, burst = taken
            if is_bare_stop(text := self._attempt(self._spot, burst)):
                text = "Stop." if burst.ended else text  # the rest was the robot's own voice
                with self._telling:
                    self._first_wanted = number
                    self._say(text)

    def _transcribe_utterances(self) -> None:
        while taken := self._next(self._utterances):
            number, utterance = taken
            if not utterance.parts:
                self._warn(f"ignored speech of over {LONGEST_UTTERANCE} seconds without a pause")
            elif number >= self._first_wanted:
                text = self._attempt(self._transcribe, utterance)
                with self._telling:
                    if text and number >= self._first_wanted:
                        self._say(text)

    def _say(self, text: str) -> None:
        if not self._closed.is_set():
            self._tell(text)

    def _attempt(self, transcribe: Transcribe, utterance: Utterance) -> str:
        try:
            return transcribe(utterance.parts)
        except Exception as error:  # such as a GPU out of memory: the next "stop" must be heard
            self._warn(f"could not transcribe an utterance: {error!r}")
            return ""

    def _next(self, source: "queue.Queue[tuple[int, Utterance]]") -> tuple[int, Utterance] | None:
        while not self._closed.is_set():
            with suppress(queue.Empty):
                return source.get(timeout=0.5)
        return None

    def _put(self, target: "queue.Queue[Any]", item: object) -> None:
        if target.full():
            with suppress(queue.Empty):
                target.get_nowait()
            self._warn("cannot keep up with the sound, and dropped some: try a smaller whisper")
        target.put_nowait(item)
