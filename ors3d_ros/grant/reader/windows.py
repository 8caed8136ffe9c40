"""When each draft may begin and must be finished, how long it takes, and how often it is done."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timezone
from itertools import pairwise

from text_to_num import alpha2digit

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.reader.drafts import Draft
from ors3d_ros.grant.reader.durations import parse_duration
from ors3d_ros.grant.reader.ordering import waits_for
from ors3d_ros.grant.reader.statements import Act, Extent, Segment, Slot
from ors3d_ros.grant.reader.times import is_relative, moments, next_moment

_COUNTS = {"once": 1, "twice": 2, "thrice": 3}


@dataclass
class Window:
    """Times are in seconds from now."""

    duration: float | None = None  # None if it was not stated
    not_before: float = 0.0
    deadline: float | None = None
    repeats: int = 1
    interval: float = 0.0


def without_leading_waits(drafts: Sequence[Draft]) -> list[Draft]:
    """Make "wait ten minutes, then mop" a mopping that starts in ten minutes."""
    if len(drafts) < 2 or drafts[0].statement.act is not Act.WAIT:
        return list(drafts)
    wait, *rest = drafts
    [time, *_] = wait.of(Slot.DURATION, Slot.START, Slot.UNTIL)
    words = f"in {time.text}" if time.slot is Slot.DURATION else time.text
    for draft in rest:
        if draft.statement == rest[0].statement:
            kept = [part for part in draft.segments if part.slot is not Slot.AFTER_PREVIOUS]
            draft.segments = [Segment(Slot.START, time.start, time.end, words), *kept]
    return rest


class Windows:
    """The window of each draft. Times that cannot be read are `unread`."""

    def __init__(self, drafts: Sequence[Draft], text: str, now: datetime) -> None:
        self.of: dict[Draft, Window] = {}
        self.unread: list[Extent] = []
        self._text, self._now = text, now
        self._starts: dict[Draft, datetime] = {}
        for index, draft in enumerate(drafts):
            starts = self._said(Slot.START, draft, drafts[:index])
            deadlines = self._said(Slot.DEADLINE, draft, drafts[:index])
            self.of[draft] = window = Window(self._duration(draft))
            self._place(window, draft, starts, deadlines)
            with self._or_unread(draft.of(Slot.INTERVAL, Slot.COUNT, Slot.UNTIL)):
                self._bound(window, draft)

    @contextmanager
    def _or_unread(self, segments: Sequence[Segment]) -> Iterator[None]:
        try:
            yield
        except (ValueError, OverflowError, Refusal):
            self.unread += [(segment.start, segment.end) for segment in segments]

    def _said(self, slot: Slot, draft: Draft, earlier: Sequence[Draft]) -> list[Segment]:
        """Return its own time, or else one that opens its sentence: "at six, mop and dust"."""
        if own := draft.of(slot):
            return own
        for other in reversed(earlier):
            if re.search(
                r"[.;!?](\s|$)|\n", self._text[other.statement.end : draft.statement.start]
            ):
                break
            if times := other.of(slot):
                work = other.of(Slot.ACTION, Slot.TARGET)
                opens = bool(work) and times[0].start < work[0].start
                implied = slot is Slot.START and waits_for(draft, other)
                return times if opens and not implied and not other.announcement else []
        return []

    def _duration(self, draft: Draft) -> float | None:
        """Of several times the last counts: "rest it 5 minutes (8 minutes)"."""
        if not (times := draft.of(Slot.DURATION)) or draft.announcement:
            return None
        words = times[-1].text
        for earlier, later in reversed(list(pairwise(times))):
            if self._text[earlier.end : later.start].strip() not in ("", ",", "and"):
                break
            words = f"{earlier.text} {words}"  # "1 hour, 20 minutes"
        # A time in brackets may sum up the one before it, as recipes do. Any other is lost.
        for time in times[:-1]:
            summed_up = self._text[times[-1].start - 1] == "(" != self._text[time.start - 1]
            if time.text not in words and not summed_up:
                self.unread.append((time.start, time.end))
        return parse_duration(words) / (draft.sharers if draft.of(Slot.TOTAL) else 1)

    def _place(
        self, window: Window, draft: Draft, starts: list[Segment], deadlines: list[Segment]
    ) -> None:
        now = self._now.astimezone(timezone.utc)
        start = max([now, *(self._starts.get(other, now) for other in draft.after)])
        words = " ".join(segment.text for segment in starts)
        with self._or_unread(starts):
            if starts:
                start = next_moment(words, self._now, start)
                window.not_before = max(0.0, (start - now).total_seconds())
        with self._or_unread(deadlines):
            if deadlines:
                said = " ".join(segment.text for segment in deadlines)
                end = next_moment(said, self._now, start, end=True)
                window.deadline = (end - now).total_seconds()
                if window.not_before:  # "between 2 and 4 pm" begins at the last 2 before 4 pm
                    start = max(own for own in [start, *moments(words, self._now)] if own < end)
                    window.not_before = (start - now).total_seconds()
        self._starts[draft] = start
        for other in draft.after:  # "turn it on, and off in 20 minutes" says how long it is on
            ends = draft.verb == "switch_off" and other.verb in ("switch_on", "run")
            if ends and start > self._starts.get(other, start) and not self.of[other].duration:
                self.of[other].duration = (start - self._starts[other]).total_seconds()

    def _bound(self, window: Window, draft: Draft) -> None:
        """Read how long it goes on: "until 8", "twice", "every 5 minutes for half an hour"."""
        length = None
        if until := draft.said(Slot.UNTIL):
            if is_relative(until):
                length = parse_duration(until)
            else:
                start = self._starts[draft]
                length = (next_moment(until, self._now, start) - start).total_seconds()
        count = _count(draft.said(Slot.COUNT)) if draft.of(Slot.COUNT) else None
        if not draft.of(Slot.INTERVAL):
            window.duration, window.repeats = length or window.duration, count or 1
            return
        words = draft.said(Slot.INTERVAL).lower().replace("hourly", "hour")
        if count and re.match(r"(a|per) ", words):
            raise ValueError('"twice a day" has no end')
        interval = parse_duration(words)
        if not length and window.duration and window.duration > interval:
            length, window.duration = window.duration, None
        if not (interval and (length or count) and is_relative(words)):
            raise ValueError("a repeat has no end")
        window.interval, window.repeats = interval, count or math.ceil((length or 0) / interval)


def _count(words: str) -> int:
    digits = re.search(r"\d+", alpha2digit(words.lower(), "en", threshold=0))
    count = int(digits[0]) if digits else _COUNTS.get(words.lower(), 0)
    if not count:
        raise ValueError(words)
    return count
