"""When each draft may begin and must be finished, how long it takes, and how often it is done."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from itertools import pairwise

from text_to_num import alpha2digit

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.reader.drafts import Draft
from ors3d_ros.grant.reader.durations import parse_duration
from ors3d_ros.grant.reader.ordering import waits_for
from ors3d_ros.grant.reader.regrouping import SENTENCE_END
from ors3d_ros.grant.reader.statements import Act, Extent, Segment, Slot
from ors3d_ros.grant.reader.times import is_relative, moments, next_moment

_COUNTS = {"once": 1, "twice": 2, "thrice": 3}
_THEN = re.compile(r" (then|at the same time)( too| as well)?([.!]|$)", re.IGNORECASE)
_DAY_ALONE = re.compile(r"(on )?(tomorrow|\w+day)", re.IGNORECASE)
_LONGEST_NIGHT = timedelta(hours=16)  # from a start to a deadline that names no day


@dataclass
class Window:
    """Times are in seconds from now."""

    duration: float | None = None  # None if it was not stated
    not_before: float = 0.0
    deadline: float | None = None
    repeats: int = 1
    interval: float = 0.0
    starts: tuple[float, ...] = ()  # of each repeat after the first, if they were listed

    def start_of(self, repeat: int) -> float:
        """Return the earliest start of a repeat, of which the first is 0."""
        listed = (self.not_before, *self.starts)
        return listed[repeat] if self.starts else self.not_before + repeat * self.interval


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
        if slot is Slot.START and earlier and _THEN.match(self._text, draft.statement.end):
            return earlier[-1].of(slot)
        for other in reversed(earlier):
            if SENTENCE_END.search(self._text[other.statement.end : draft.statement.start]):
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
        if self._is_a_second_start(starts, deadlines):
            starts, deadlines = [*starts, *deadlines], []
        words, *others = self._listed(starts)
        with self._or_unread(starts):
            if starts:
                listed = [next_moment(words, self._now, start)]
                for again in others:  # "tomorrow at 6 and at 9" is that day's 9
                    since = start if _names_a_day(again, self._now) else listed[-1]
                    listed.append(next_moment(again, self._now, since))
                start, *later = sorted(listed)
                window.not_before = max(0.0, (start - now).total_seconds())
                window.starts = tuple((own - now).total_seconds() for own in later)
        with self._or_unread(deadlines):
            if deadlines:
                said = " ".join(segment.text for segment in deadlines)
                end = next_moment(said, self._now, start, end=True)
                if starts and end - start > _LONGEST_NIGHT and not _names_a_day(said, self._now):
                    raise ValueError("the deadline comes before the start")
                window.deadline = (end - now).total_seconds()
                if window.not_before:  # "between 2 and 4 pm" begins at the last 2 before 4 pm
                    start = max(own for own in [start, *moments(words, self._now)] if own < end)
                    window.not_before = (start - now).total_seconds()
        self._starts[draft] = start
        for other in draft.after:  # "turn it on, and off in 20 minutes" says how long it is on
            ends = draft.verb == "switch_off" and other.verb in ("switch_on", "run")
            if ends and start > self._starts.get(other, start) and not self.of[other].duration:
                self.of[other].duration = (start - self._starts[other]).total_seconds()

    def _is_a_second_start(self, starts: list[Segment], deadlines: list[Segment]) -> bool:
        """Return True for "today and tomorrow", and False for "between today and tomorrow"."""
        if not (starts and deadlines and _DAY_ALONE.fullmatch(deadlines[0].text)):
            return False
        spans = "between" in self._text[max(0, starts[0].start - 8) : starts[-1].end].lower()
        return self._text[starts[-1].end : deadlines[0].start] == " and " and not spans

    def _listed(self, starts: Sequence[Segment]) -> list[str]:
        """Return the words of each start: "on Monday" and "Thursday"."""
        words = starts[0].text if starts else ""
        for earlier, later in pairwise(starts):
            apart = re.fullmatch(r",? (and|&)( again)? ", self._text[earlier.end : later.start])
            words += f"{' and' if apart else ''} {later.text}"
        if is_relative(words) or "between" in words.lower():
            return [words]
        return re.split(r",? and (?:again )?|(?<=day), (?=\w+day)", words)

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
            window.duration = length or window.duration
            window.repeats = 1 + len(window.starts) if window.starts else count or 1
            return
        if window.starts:
            raise ValueError("it has both an interval and a list of starts")
        words = draft.said(Slot.INTERVAL).lower().replace("hourly", "hour")
        if count and re.match(r"(a|per) ", words):
            raise ValueError('"twice a day" has no end')
        interval = parse_duration(words)
        if not length and window.duration and window.duration > interval:
            length, window.duration = window.duration, None
        if not (interval and (length or count) and is_relative(words)):
            raise ValueError("a repeat has no end")
        window.interval, window.repeats = interval, count or math.ceil((length or 0) / interval)


def _names_a_day(words: str, now: datetime) -> bool:
    meant = moments(words, now)
    return meant[-1] - meant[0] < timedelta(days=2)


def _count(words: str) -> int:
    digits = re.search(r"\d+", alpha2digit(words.lower(), "en", threshold=0))
    count = int(digits[0]) if digits else _COUNTS.get(words.lower(), 0)
    if not count:
        raise ValueError(words)
    return count
