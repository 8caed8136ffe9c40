"""Keeps what was only overheard from leaving the speech node."""

import math
import threading

from ors3d_ros.speech import phrases
from ors3d_ros.speech.config import ATTENTION, PATIENCE
from ors3d_ros.speech.echo import Echoes, time_to_say


class WakeFilter:
    """Passes what the executor's `Dialogue` would act on, in words that it acts on the same way."""

    def __init__(self, wake_phrase: str) -> None:
        self._wake_phrase, self._echoes = wake_phrase, Echoes()
        self._awake_until = self._asking_until = -math.inf
        self._lock = threading.Lock()  # transcripts and announcements come on different threads

    def follow(self, wake_phrase: str) -> None:
        """Use the executor's wake phrase from now on, if it has one."""
        self._wake_phrase = wake_phrase or self._wake_phrase

    def announced(self, text: str, now: float) -> None:
        with self._lock:
            self._echoes.note(text, now)
            if "?" in text:
                self._asking_until = now + time_to_say(text) + PATIENCE

    def addressed_part(self, text: str, now: float) -> str:
        """Return the part of an utterance that was meant for the robot, which may be none."""
        if not (wake_phrase := self._wake_phrase):
            return text
        woken = phrases.after_wake_phrase(text, wake_phrase)
        stops = phrases.is_stop(text) or phrases.is_stop(woken or "")
        with self._lock:
            if not stops and (not phrases.plain_words(text) or self._echoes.is_echo(text, now)):
                return ""
            awake, asking = now <= self._awake_until, now <= self._asking_until
            self._awake_until = -math.inf
            if stops or woken != "":
                self._asking_until = -math.inf  # only the very next utterance is an answer
            else:
                self._awake_until = now + ATTENTION
        if stops:
            return "Stop."  # the words around it may have been said to someone else
        if woken is not None:
            return f"{wake_phrase}, {woken}" if woken else wake_phrase
        answers = asking and (phrases.is_yes(text) or phrases.is_no(text))
        return text if awake or answers else ""
