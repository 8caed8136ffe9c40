"""Silero's voice detector cuts a stream of sound into utterances."""

from dataclasses import dataclass

import numpy as np

from ors3d_ros.speech.audio import RATE, Samples
from ors3d_ros.speech.silero import FRAME, Silero

_PER_SECOND = RATE / FRAME
_BEGINS, _GOES_ON = 0.5, 0.35  # Silero's own thresholds
_SHORTEST = 4  # voiced frames; a click has fewer, and "no" more
_MARGIN = 12  # frames kept on either side, since Silero misses the "s" of "stop"
_BRIEF = int(3 * _PER_SECOND)  # frames, with both margins
_WINDOW = int(29 * _PER_SECOND)  # frames; Whisper hears 30 seconds at a time


@dataclass(frozen=True)
class Utterance:
    parts: list[Samples]  # each fits Whisper's window; none if it was too long to keep
    ended: bool = True  # False: only a few words between two breaths, which may be "stop"

    @property
    def brief(self) -> bool:
        return 0 < sum(map(len, self.parts)) <= _BRIEF * FRAME


class UtteranceDetector:
    def __init__(self, end_pause: float, longest: float) -> None:
        """An utterance ends after `end_pause` seconds of quiet, and may last `longest` seconds."""
        self._silero = Silero()
        self._end_pause, self._longest = end_pause * _PER_SECOND, longest * _PER_SECOND
        self._rest: Samples = np.empty(0, np.float32)
        self._forget()

    def _forget(self) -> None:
        self._frames: list[Samples] = []
        self._scores: list[float] = []
        self._voiced = self._quiet = 0  # frames: in all, and since the last voiced one
        self._burst = 0  # frames since the voice came back after a breath
        self._too_long = False

    @property
    def hears_a_voice(self) -> bool:
        return self._voiced >= _SHORTEST

    def feed(self, samples: Samples) -> list[Utterance]:
        """Return the utterances, and the brief bursts inside them, that end in these samples."""
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % FRAME
        self._rest = samples[whole:]
        return [end for frame in samples[:whole].reshape(-1, FRAME) for end in self._take(frame)]

    def finish(self) -> list[Utterance]:
        """End what is being said, as when the sound stops."""
        kept = len(self._frames) - max(0, self._quiet - _MARGIN)
        ended = []
        if self._voiced >= _SHORTEST:
            parts = [] if self._too_long else _split(self._frames[:kept], self._scores[:kept])
            ended = [Utterance(parts)]
        self._forget()
        self._silero.reset()
        return ended

    def _take(self, frame: Samples) -> list[Utterance]:
        score = self._silero.score(frame)
        self._frames.append(frame)
        self._scores.append(score)
        if score >= (_GOES_ON if self._voiced else _BEGINS):
            self._voiced, self._burst, self._quiet = self._voiced + 1, self._burst + 1, 0
        else:
            self._quiet += 1
            if self._burst:
                self._burst += 1
        self._too_long |= len(self._frames) > self._longest
        if not self._voiced or self._too_long:
            kept = _BRIEF if self._voiced else _MARGIN
            del self._frames[:-kept], self._scores[:-kept]
        if self._voiced and self._quiet >= self._end_pause:
            return self.finish()
        if self._quiet == _MARGIN:
            length, self._burst = _MARGIN + self._burst, 0
            if 2 * _MARGIN + _SHORTEST <= length <= _BRIEF:
                return [Utterance([np.concatenate(self._frames[-length:])], ended=False)]
        return []


def _split(frames: list[Samples], scores: list[float]) -> list[Samples]:
    """Cut where there is least voice, so between sentences if it can, and never near an end."""
    if len(frames) <= _WINDOW:
        return [np.concatenate(frames)]
    voice = np.convolve(scores, np.ones(_MARGIN), "same")
    first, last = _WINDOW // 2, min(_WINDOW, len(frames) - _WINDOW // 8)
    cut = first + int(voice[first:last].argmin())
    return [np.concatenate(frames[:cut]), *_split(frames[cut:], scores[cut:])]
