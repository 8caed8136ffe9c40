"""What the layout of a list says: its headings, and the items that are ticked off."""

import re
from dataclasses import replace
from datetime import datetime

from ors3d_ros.grant.reader.statements import Extent, Parse, Segment, Slot, Statement
from ors3d_ros.grant.reader.times import is_relative, moments

_BULLET = re.compile(r"[^\w\s(]|\(?\w{1,2}[.)] ")
_TICKED = re.compile(r"[\W\d]*?(\[x\]|[\u2611\u2612\u2705\u2713\u2714])", re.IGNORECASE)
_STRUCK = re.compile(r"[\W\d]*~~.+~~\W*")
_NOT_TO_DO = re.compile(
    r"(please |things )?(do not|don'?t|never|not to do|avoid|skip|(already )?done|completed)"
    r"( do)?( (any of )?(these|this|the following))?"
)
_TITLE_WORDS = re.compile(r"'s\b|\b(chores|jobs|tasks|things|list|to[ -]?dos?|do|for|please)\b")
_DEADLINE = re.compile(r"(by|before|within|no later)\b")
_CONDITION = re.compile(
    r"^(only )?(if|unless|when|once|after|before|by|until|every|next|daily|weekly)\b(?! you)"
    r"|\b(tomorrow|(mon|tues|wednes|thurs|fri|satur|sun)day|\d+ ?[ap]m)\b"
)


class Layout:
    """`items` is the text for the parser: the lines that are dealt with here are blank in it."""

    def __init__(self, text: str, now: datetime) -> None:
        self.items, self._text = "", text
        self._times: list[tuple[int, tuple[Segment, ...]]] = [(0, ())]  # from each heading on
        self._conditions: list[Extent] = []
        lines, wanted = list(re.finditer(".+\n?", text)), True
        ticks_are_bullets = all(_TICKED.match(own[0]) for own in lines if _BULLET.match(own[0]))
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            words, extent = line[0].rstrip(), (line.start(), line.end() - 1)
            blank = _STRUCK.fullmatch(words) or (_TICKED.match(words) and not ticks_are_bullets)
            if following and _is_heading(words, following[0]):
                title = words.lower().strip(" :#*_")
                wanted, times = not _NOT_TO_DO.fullmatch(title), _times_in(title, extent, now)
                self._times.append((line.start(), times))
                blank = bool(times)
                if not times and _CONDITION.search(title):
                    self._conditions.append(extent)
            self.items += line[0] if wanted and not blank else " " * len(line[0])

    def apply(self, parse: Parse) -> Parse:
        """Return a parse of the items as one of the whole text, with the headings' times."""
        statements = tuple(replace(own, shared=self._times_of(own)) for own in parse.statements)
        passed_over = (
            (start, end)
            for start, end in self._conditions
            if not any(start <= own.start < end for own in statements)
        )
        return Parse(self._text, statements, (*parse.doubted, *passed_over), parse.rivals)

    def _times_of(self, item: Statement) -> tuple[Segment, ...]:
        return next(times for start, times in reversed(self._times) if start <= item.start)


def _is_heading(line: str, following: str) -> bool:
    if line.rstrip("*_").endswith(":") or line.startswith("# "):
        return True
    return bool(_BULLET.match(following) and not _BULLET.match(line))


def _times_in(title: str, extent: Extent, now: datetime) -> tuple[Segment, ...]:
    """Return the start or the deadline that the heading is, if it is one."""
    words = " ".join(_TITLE_WORDS.sub("", title).split()).replace(f"{now:%A}".lower(), "today")
    if (is_relative(words) and not re.match(r"(with)?in ", words)) or re.match(r"\d+$|day", words):
        return ()
    try:
        moments(words, now)
    except (ValueError, OverflowError):
        return ()
    return (Segment(Slot.DEADLINE if _DEADLINE.match(words) else Slot.START, *extent, words),)
