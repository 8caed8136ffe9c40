"""Times of day from the words that the parser marked as one. No model touches the number."""

import re
from datetime import date, datetime, time, timedelta, timezone

from dateutil import parser
from text_to_num import alpha2digit

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.reader.durations import parse_duration

# The hour at which each part of a day begins, and the hour by which it is over.
_PARTS = {"morning": (8, 12), "afternoon": (14, 18), "evening": (18, 22), "night": (20, 24)}
_WHOLE_DAY = (8, 24)
_DAWN = 5  # the hour until which it is still the night before
_UNIT = re.compile(
    r"(?<![a-z])(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|days?|weeks?)(?![a-z])"
)
_CLOCK = re.compile(r"\b(\d{1,2})(?:[:. ]?(\d\d))?(?!\d|st|nd|rd|th) ?([ap]m)?")
_OFFSET = re.compile(r"\b(half|quarter|\d+)(?: min\w*)? (past|after|to) (?=\d|noon|midnight)")
_SHIFTED = re.compile(
    r"(?P<length>.*(min|hour|hr)[a-z]*( and a half)?) (?P<way>before|ahead of|after) (?P<moment>.+)"
)
_LINKING_WORDS = re.compile(
    r"\b(at|by|on|in|of|to|as|an?|the|this|next|from|for|not?|than|before|after|un?till?|till?"
    r"|when|once|come|past|it's|it is|later|latest|earlier|earliest|sooner|start\w*|onwards?"
    r"|around|about|exactly|sharp|(any|some) ?time|end|day|o'? ?clock|today|tomorrow)\b|ish\b|,"
)


def next_moment(words: str, now: datetime, after: datetime, *, end: bool = False) -> datetime:
    """Return the first moment that the words can mean, of those from `after` on.

    A length of time counts from `now`. With `end`, a day or a part of one means its end.
    Raises ValueError if the words name no moment, or only one that has gone by.
    """
    meant = moments(words, now, end=end)
    if is_relative(words):
        return meant[0]
    # A clock that shows 17:00 until it is nearly 17:01 has not passed five o'clock.
    earliest = after if end else after - timedelta(minutes=1)
    return min(moment for moment in meant if moment > earliest)


def moments(words: str, now: datetime, *, end: bool = False) -> list[datetime]:
    """Return, in UTC, every moment of the next days that the words can mean."""
    if is_relative(words):
        return [now.astimezone(timezone.utc) + _length(words)]
    if shifted := _SHIFTED.fullmatch(words.lower()):
        shift = _length(shifted["length"]) * (1 if shifted["way"] == "after" else -1)
        return [moment + shift for moment in moments(shifted["moment"], now)]
    text = _in_digits(words)
    part = next((name for name in _PARTS if re.search(rf"\b(to)?{name}", text)), "")
    offset = _OFFSET.search(text)
    clock = _CLOCK.search(text, offset.end() if offset else 0)
    rest = text[: (offset or clock).start()] + text[clock.end() :] if clock else text
    day = _day(rest, now.date())
    if clock:
        hours = _hours(clock, part, some_other_day=day not in (None, now.date()))
        minutes = int(clock[2] or 0) + (_offset_minutes(offset) if offset else 0)
    elif part or day:
        hours, minutes = [_PARTS.get(part, _WHOLE_DAY)[1 if end else 0]], 0
    else:
        raise ValueError(words)
    days = [day] if day else [now.date() + timedelta(days) for days in range(4)]
    if clock and "tonight" in text and now.hour < _DAWN:  # the night that has begun
        days.append(now.date() - timedelta(1))
    local = [
        datetime.combine(own, time(), now.tzinfo) + timedelta(hours=hour, minutes=minutes)
        for own in days
        for hour in hours
    ]
    # An hour comes twice on the night when the clocks go back, and not at all when they go on.
    utc = {own.astimezone(timezone.utc) for own in local}
    utc |= {max(own.replace(fold=n).astimezone(timezone.utc) for n in (0, 1)) for own in local}
    if not clock and not end and day == now.date():  # "this evening", said in the evening
        over = now.hour >= _PARTS.get(part, _WHOLE_DAY)[1]
        return [min(utc) if over else max(min(utc), now.astimezone(timezone.utc))]
    return sorted(utc)


def is_relative(words: str) -> bool:
    """Return whether the words count from now, as "in 20 minutes" and "in 5" do."""
    text = _in_digits(words)
    timed = _UNIT.search(re.sub(r"'s\b", "", text)) and not re.search(
        r"of (the )?day|day after", text
    )
    in_minutes = re.search(r"\b(with)?in (about )?\d+$", text)
    clock_face = re.search(r"\bmin\w* (past|to) (\d|noon|midnight)", text)
    return bool(timed or in_minutes) and not (clock_face or _SHIFTED.fullmatch(words.lower()))


def _length(words: str) -> timedelta:
    length = re.sub(r"^.*?\b(with)?in\b|\bfrom now\b|\btime\b|(?<=s)'", "", words.lower())
    try:
        return timedelta(seconds=parse_duration(length))
    except Refusal as refusal:
        raise ValueError(words) from refusal


def _in_digits(words: str) -> str:
    text = re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", words.lower())
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text).replace("tonite", "tonight")
    text = re.sub(r"\b(tmrw?|tomm?orr?ow|tomoz)\b", "tomorrow", text)
    text = re.sub(r"\b(12 )?(noon|midday)\b", "12 pm", text)
    text = re.sub(r"\b(12 )?midnight\b", "24:00", text)
    text = re.sub(r"\b(oh?) (?=[a-z]+\b)(?!clock)", "zero ", text).replace("first thing", "")
    text = alpha2digit(re.sub(r"\bseconds?\b", "secs", text), "en", threshold=0)
    return re.sub(r"\bhalf (?=\d)", "half past ", text)


def _offset_minutes(offset: re.Match[str]) -> int:
    minutes = {"half": 30, "quarter": 15}.get(offset[1]) or int(offset[1])
    return -minutes if offset[2] == "to" else minutes


def _hours(clock: re.Match[str], part: str, *, some_other_day: bool) -> list[int]:
    """Return the hours after the day's first midnight that a clock's reading can mean."""
    if clock[1] == "24":
        return [24]
    hour = parser.parse(f"{clock[1]}:{clock[2] or '00'} {clock[3] or ''}").hour
    if part == "night" and (hour < _DAWN or (hour == 12 and not clock[3])):
        return [24 + hour % 12]
    if clock[3] or hour > 12 or clock[1].startswith("0"):
        return [hour]
    if part:
        return [hour % 12 + (0 if part == "morning" else 12)]
    if some_other_day:  # "tomorrow at 3" is in the daytime
        return [hour + 12 if hour < 6 else hour]
    return [hour % 12, hour % 12 + 12]


def _day(words: str, today: date) -> date | None:
    """Return the day that the words name, if any. Words that it cannot place raise ValueError."""
    rest = _LINKING_WORDS.sub(" ", re.sub(rf"\b(to)?({'|'.join(_PARTS)})\b", " ", words)).strip()
    if rest:
        if re.search(r"\b\d+\b|day\b.*day\b", rest):  # a second number or day: to pick is to guess
            raise ValueError(words)
        return parser.parse(rest, default=datetime.combine(today + timedelta(1), time())).date()
    if "tomorrow" in words:
        return today + timedelta(2 if "day after" in words else 1)
    return today if re.search(r"\b(today|tonight|this|of (the )?day)\b", words) else None
