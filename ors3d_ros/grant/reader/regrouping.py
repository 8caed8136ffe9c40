"""Joins and splits a parser's statements, so that each is one whole thing to do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from ors3d_ros.grant.reader.nouns import is_plural, is_same_thing, means_all
from ors3d_ros.grant.reader.statements import THINGS, TIMES, Act, Segment, Slot, Statement
from ors3d_ros.grant.reader.times import is_relative

SENTENCE_END = re.compile(r"[.;!?](\s|$)|\n")
_GAP = re.compile(
    r"(?<=\w) (later\b|afterwards\b|after (that|this|it|they|the [\w ]+ (finishes|ends|stops))\b)"
)
_WAITS = (Slot.AFTER_PREVIOUS, Slot.AFTER_NAMED)


def regrouped(statements: Sequence[Statement], text: str) -> list[Statement]:
    needed = [
        own for own in (_without_contrast(own, statements, text) for own in statements) if own
    ]
    needed = [
        own for own, after in zip_longest(needed, needed[1:]) if not _is_auxiliary(own, after)
    ]
    joined = _with_whole_reminders(_joined(needed), text)
    parted = [part for own in joined for part in _with_its_wait(own, joined, text)]
    return _with_shared_times(parted, text)


def _is_auxiliary(own: Statement, after: Statement | None) -> bool:
    """Return whether it is only the "get" of "get the dishwasher loaded"."""
    alone = [segment.text.lower() for segment in own.segments] in (["get"], ["have"])
    return bool(alone and after and after.segments[0].slot is Slot.TARGET)


def _without_contrast(own: Statement, every: Sequence[Statement], text: str) -> Statement | None:
    """Leave out the "not the hall" of "mop the den, not the hall", which takes nothing back."""
    last = own.segments[-1]
    if last.slot is not Slot.WHICH or not text[: last.start].lower().endswith(" not "):
        return own
    asked = [name.text for statement in every for name in statement.of(*THINGS)]
    if not asked or any(is_same_thing(name, last.text) for name in asked):
        return own
    rest = own.segments[:-1]
    return replace(own, segments=rest) if any(s.slot is not Slot.SIGNAL for s in rest) else None


def _joined(statements: Sequence[Statement]) -> list[Statement]:
    """Join each statement that has times or cues and no work to the chore beside it."""
    whole: list[Statement] = []
    waiting: tuple[Segment, ...] = ()
    for statement in map(_with_its_object, statements):
        signals = statement.of(Slot.SIGNAL, Slot.WHICH, Slot.MESSAGE, *TIMES, *THINGS)
        is_chore = statement.act in (Act.CHORE, Act.SAME)
        if statement.of(Slot.ACTION, Slot.TARGET) or (signals and not is_chore):
            whole.append(replace(statement, segments=waiting + statement.segments))
            waiting = ()
        elif whole and statement.of(*TIMES, *THINGS, Slot.NO_RUSH, Slot.LATENESS) and not waiting:
            whole[-1] = replace(whole[-1], segments=whole[-1].segments + statement.segments)
        else:
            waiting += statement.segments
    if any(segment.slot not in (Slot.SIGNAL, Slot.DETAIL) for segment in waiting):
        whole.append(Statement(waiting))
    return whole


def _with_its_object(statement: Statement) -> Statement:
    """Make a target of what a chore with none is said to be about: "stop the dryer"."""
    if statement.act is not Act.CHORE or statement.of(Slot.TARGET) or not statement.of(Slot.ACTION):
        return statement
    segments = (
        replace(own, slot=Slot.TARGET) if own.slot is Slot.WHICH else own
        for own in statement.segments
    )
    return replace(statement, segments=tuple(segments))


def _with_whole_reminders(statements: Sequence[Statement], text: str) -> list[Statement]:
    """Make what follows the "and" that ends a reminder's words part of them."""
    whole: list[Statement] = []
    for statement in statements:
        last = whole[-1].segments[-1] if whole else None
        goes_on = last and last.slot is Slot.MESSAGE and last.text.lower().endswith(" and")
        if last and goes_on and not statement.of(Slot.START):
            message = replace(last, end=statement.end, text=text[last.start : statement.end])
            whole[-1] = replace(whole[-1], segments=(*whole[-1].segments[:-1], message))
        else:
            whole.append(statement)
    return whole


def _with_its_wait(chore: Statement, every: Sequence[Statement], text: str) -> Iterator[Statement]:
    """Yield a wait and then the chore for "ten minutes later, mop", or else just the chore."""
    next_start = next((own.start for own in every if own.start >= chore.end), len(text))
    for time in chore.of(Slot.DURATION, Slot.START) if chore.act is Act.CHORE else ():
        gap = _GAP.search(text.lower(), time.start, next_start)
        lasts = text[: time.start].lower().endswith("for ")
        if gap and gap.start() <= time.end and not lasts:
            length = replace(time, slot=Slot.DURATION, text=text[time.start : gap.start()])
            if is_relative(length.text):
                yield Statement((length, *chore.of(*_WAITS)), Act.WAIT)
                rest = (own for own in chore.segments if own != time and own.slot not in _WAITS)
                chore = replace(chore, segments=tuple(rest))
                break
    yield chore


def _with_shared_times(statements: Sequence[Statement], text: str) -> list[Statement]:
    """Give "5 minutes each" or "both by six" to the earlier chores of its sentence as well."""
    shared = list(statements)
    for number, statement in enumerate(statements):
        for time in _for_several(statement, text):
            for index in reversed(range(number)):
                earlier = shared[index]
                another_sentence = SENTENCE_END.search(text[earlier.end : statement.start])
                if another_sentence or earlier.of(time.slot):
                    break
                if earlier.act in (Act.CHORE, Act.SAME):
                    shared[index] = replace(earlier, shared=(*earlier.shared, time))
    return shared


def _for_several(chore: Statement, text: str) -> Iterator[Segment]:
    """Yield the times that are said to hold for several, if the chore has only one object."""
    names = [segment.text for segment in chore.of(Slot.TARGET)]
    if chore.act is not Act.CHORE or names[1:] or any(map(means_all, names)):
        return
    for time in chore.of(Slot.DURATION, Slot.START, Slot.DEADLINE):
        before, after = text[: time.start].lower(), text[time.end :].lower()
        each = re.match(r" (each|apiece)\b(?! \w)", after) and not any(map(is_plural, names))
        if each or re.search(r"[,)] (both|all)( done)? $", before):
            yield time
