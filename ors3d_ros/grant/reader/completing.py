"""Completes drafts from their neighbours and from what their verbs imply."""

import re
from dataclasses import replace
from itertools import pairwise

from ors3d_ros.grant.reader.drafts import Draft, base_form
from ors3d_ros.grant.reader.nouns import head_noun, is_plural, is_same_thing, means_all
from ors3d_ros.grant.reader.statements import Slot
from ors3d_ros.grant.reader.words import bare

_RUNS = ("run", "switch_on")
_TOWARDS_THE_SPEAKER = ("bring", "fetch", "get", "have", "pass", "hand")
_ANOTHER_RUN = re.compile(r"\b(again|another|more|second|twice|further|extra|empty)\b")
_ITS_RUN = re.compile(r"\b(once|when|after) (its|the|those) $")
_TAKES = re.compile(r"(?:'ll|\bwill) be (?:done|finished|ready) in ([\w .]+)$")
_ALL_OUT = re.compile(r"\b(everything|it all)( back)? out\b|\bout everything\b", re.IGNORECASE)
_A_LOAD, _A_RUN = ("load", "stuff", "wash"), ("cycle", "program", "programme")
_TOOLS = ("hoover", "vacuum", "cleaner", "mop", "broom", "brush", "duster", "cloth", "sponge")
_ACROSS = re.compile(r"\b(?:a?round|over|across|through) ((?:the|my|our) [\w' -]+)$")
_MAY_I_HAVE = re.compile(r"\b(can|could|may) (i|we) (please )?(have|get) $", re.IGNORECASE)
_GATHERS = re.compile(r"\b(gather|collect|round up|them all|any)\b")


def complete(drafts: list[Draft], text: str) -> None:
    """Change the drafts in place."""
    for earlier, later in pairwise(list(drafts)):
        if earlier.verb in _RUNS:
            _after_a_run(earlier, later, text)
        if later.verb in _RUNS:
            _before_a_run(earlier, later)
        if earlier in drafts and _are_one_run(earlier, later, text):
            timed, other = (earlier, later) if earlier.of(Slot.DURATION) else (later, earlier)
            _merge(timed, other, earlier)
            drafts.remove(other)
    for draft in drafts:
        _complete_carry(draft, text)
        _complete_run(draft, text)
        _complete_cleaning(draft)


def _are_one_run(earlier: Draft, later: Draft, text: str) -> bool:
    """Return whether it is as in "set the oven for an hour and start it": one run, said twice."""
    sets = earlier.verb == "other" and base_form(earlier.said(Slot.ACTION)) in ("set", "program")
    if not ((earlier.verb in _RUNS or sets) and later.verb in _RUNS and earlier.target):
        return False
    one_time = bool(earlier.of(Slot.DURATION)) != bool(later.of(Slot.DURATION))
    apart = later.of(Slot.START) or _ANOTHER_RUN.search(
        text[earlier.statement.end : later.statement.end].lower()
    )
    return one_time and not apart and is_same_thing(earlier.target, later.target)


def _merge(timed: Draft, other: Draft, first: Draft) -> None:
    """The run takes the place in the order that the first of the two had."""
    cues = (Slot.AFTER_PREVIOUS, Slot.AFTER_NAMED)
    own = [segment for segment in timed.segments if segment.slot not in cues]
    limits = [part for part in other.segments if not part.slot.is_own and part.slot not in cues]
    timed.segments = [*first.of(*cues), *own, *limits]
    timed.verb, timed.hazard, timed.target = "run", timed.hazard or other.hazard, first.target
    timed.statement = replace(timed.statement, parallel=True)


def _before_a_run(earlier: Draft, run: Draft) -> None:
    """Read "fill it" and "put a load in it" as loading, and "run a cycle" as running it."""
    fills = earlier.verb == "other" and base_form(earlier.said(Slot.ACTION)) == "fill"
    if earlier.verb == "carry" and earlier.destination and bare(earlier.target) in _A_LOAD:
        earlier.verb, earlier.target, earlier.destination = "load", earlier.destination, ""
        earlier.segments = [part for part in earlier.segments if not part.slot.is_own]
        earlier.amend(Slot.ACTION, "load")
        earlier.amend(Slot.TARGET, earlier.target)
    elif fills and not earlier.of(Slot.DETAIL) and is_same_thing(earlier.target, run.target):
        earlier.verb = "load"
    if earlier.verb == "load" and head_noun(run.target.lower()) in _A_RUN:
        run.target = earlier.destination or earlier.target


def _complete_cleaning(draft: Draft) -> None:
    """In "run the hoover round the hall" the hall is cleaned, and the hoover is the skill's."""
    last = draft.of(Slot.DETAIL)[-1:]
    way = _ACROSS.search(last[0].text) if last else None
    if way and head_noun(draft.target.lower()) in _TOOLS and not draft.destination:
        [detail], at = last, draft.segments.index(last[0])
        tool = [
            replace(own, slot=Slot.DETAIL) if own.slot is Slot.TARGET else own
            for own in draft.segments
        ]
        cut = detail.start + way.start(1)
        tool[at : at + 1] = [
            replace(detail, end=cut - 1, text=detail.text[: way.start(1)].strip()),
            replace(detail, slot=Slot.TARGET, start=cut, text=way[1]),
        ]
        draft.verb, draft.target, draft.segments = "clean", way[1], tool


def _complete_run(draft: Draft, text: str) -> None:
    """In "start it, it will be done in 20 minutes" the time is how long it runs."""
    for time in draft.of(Slot.START, Slot.DEADLINE) if draft.verb in _RUNS else ():
        said = _TAKES.search(text[: time.end].lower())
        if said and not draft.of(Slot.DURATION):
            draft.segments[draft.segments.index(time)] = replace(
                time, slot=Slot.DURATION, text=said[1]
            )


def _after_a_run(run: Draft, later: Draft, text: str) -> None:
    """Read "empty it once its 20 minutes are up" and "take everything out"."""
    for time in later.of(Slot.DURATION):
        if not run.of(Slot.DURATION) and _ITS_RUN.search(text[: time.start].lower()):
            run.segments.append(time)
            later.segments.remove(time)
    said = _ALL_OUT.search(text, later.statement.start, later.statement.end + len(" out"))
    if said and later.verb in ("pick", "other") and not later.destination:
        source = later.said(Slot.SOURCE)
        later.verb, later.target = "unload", run.target if source in ("", "it") else source
        later.segments = [part for part in later.segments if not part.slot.is_own]
        later.amend(Slot.ACTION, "unload")
        later.amend(Slot.TARGET, later.target)


def _complete_carry(draft: Draft, text: str) -> None:
    action = base_form(draft.said(Slot.ACTION)).split()
    detail = re.sub(r"\b(for|me|us|please)\b", "", draft.said(Slot.DETAIL).lower()).strip()
    if not draft.statement.of(Slot.ACTION) and _MAY_I_HAVE.search(text[: draft.statement.start]):
        own = draft.statement.of(Slot.DESTINATION)  # it shares nothing with the chore before it
        if not own and draft.verb == "carry":
            draft.destination, detail, action = "", "", []
            draft.segments = [part for part in draft.segments if part in draft.statement.segments]
    if draft.destination and (draft.verb == "pick" or action[:1] == ["tidy"]):
        draft.verb = "carry"
    elif draft.verb == "carry" and not (draft.destination or detail):
        draft.for_the_speaker = not action or action[-1] in _TOWARDS_THE_SPEAKER
    words = f"{draft.opening} {text[draft.statement.start : draft.statement.end]}".lower()
    several = draft.verb == "carry" and is_plural(draft.target) and not means_all(draft.target)
    draft.gathers = bool(several and _GATHERS.search(f"{words} {draft.own_words(text).lower()}"))
