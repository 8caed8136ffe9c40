"""Tells the robot's own words, come back from a loudspeaker, from a person's."""

import re
from collections import deque
from difflib import SequenceMatcher

from ors3d_ros.speech.phrases import plain_words

_WORDS_A_SECOND = 2.0  # a slow voice
_DELAY = 15.0  # seconds from the last word until a slow recogniser has delivered it
_COMPARED = 40  # words


class Echoes:
    def __init__(self) -> None:
        self._sentences: deque[tuple[list[str], float]] = deque(maxlen=100)  # and when it is over

    def note(self, text: str, now: float) -> None:
        """The robot says this, after whatever it is still saying."""
        for words in filter(None, map(plain_words, re.split(r"(?<=[.!?])\s", text))):
            begin = max(now, self._sentences[-1][1]) if self._sentences else now
            self._sentences.append((words, begin + time_to_say(" ".join(words))))

    def is_echo(self, text: str, now: float) -> bool:
        """It must open as one of our sentences did, so that a person may repeat their own task."""
        heard = plain_words(text)[:_COMPARED]
        recent = [words for words, over in self._sentences if now <= over + _DELAY]
        for index, words in enumerate(recent):
            if heard[:1] == words[:1] and len(heard) >= min(3, len(words)):
                said = [word for sentence in recent[index:] for word in sentence][: len(heard)]
                if SequenceMatcher(None, " ".join(heard), " ".join(said), False).ratio() >= 0.75:
                    return True
        return False


def time_to_say(text: str) -> float:
    return len(text.split()) / _WORDS_A_SECOND
