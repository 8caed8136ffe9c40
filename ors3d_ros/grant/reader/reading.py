"""The reader: a parser marks a request's words, and code makes subtasks of them."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.grounder.room_words import names_an_area
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.reader.accounting import quote, unaccounted
from ors3d_ros.grant.reader.doubts import weighty_doubts
from ors3d_ros.grant.reader.drafts import Draft, base_form
from ors3d_ros.grant.reader.durations import parse_duration
from ors3d_ros.grant.reader.items import with_whole_items
from ors3d_ros.grant.reader.judging import Judge
from ors3d_ros.grant.reader.lists import Layout
from ors3d_ros.grant.reader.nouns import is_plural, means_all
from ors3d_ros.grant.reader.ordering import link
from ors3d_ros.grant.reader.statements import Act, Parse, Slot
from ors3d_ros.grant.reader.understanding import Understanding
from ors3d_ros.grant.reader.windows import Window, Windows, without_leading_waits
from ors3d_ros.grant.reader.words import checked
from ors3d_ros.plan import SPEAKER, Request, Subtask

# The parser has no verb of its own for this.
_EXPLORE = re.compile(
    r"(?i)(go (and )?)?(explore|map|survey|(make|build) a map|.*\blook a?round)\b"
)
_EXPLORING = 600.0  # seconds
MAX_SUBTASKS = 50


@dataclass(frozen=True)
class ParsingReader:
    """Whichever parser marks the words, phrases and numbers are the user's own."""

    parse: Callable[[str], Parse]
    language: LanguageModel

    def read(self, task: str, now: datetime) -> Request:
        text = checked(task, "task")
        layout, tag = Layout(text, now), cache(self.language.tag)
        if not layout.items.strip():
            raise _refusal("the task only lists what is done already, or is not to be done")

        def arranged(parse: Parse) -> Parse:
            return layout.apply(with_whole_items(replace(parse, text=layout.items), tag))

        parse = arranged(self.parse(layout.items))
        understood = Understanding(parse)
        drafts = without_leading_waits(understood.drafts)
        if not (drafts or understood.instructions):
            raise _no_chore(understood, quote(parse, understood.unread))
        _check_count(len(drafts))
        judge = Judge(self.language, drafts)
        unbound = link(drafts, [draft for draft in drafts if judge.judgement(draft).parallel], text)
        windows = Windows(drafts, text, now)
        _check_count(sum(window.repeats for window in windows.of.values()))

        last_ids, count = {}, 0
        for draft in drafts:
            last_ids[draft] = count = count + windows.of[draft].repeats
        subtasks: list[Subtask] = []
        for draft, window in windows.of.items():
            after = tuple(sorted({last_ids[other] for other in draft.after}))
            first = _subtask(draft, text, judge, window)
            subtasks += _repeated(replace(first, id=len(subtasks) + 1, after=after), window)
        unread = [*understood.unread, *unbound, *windows.unread, *unaccounted(parse)]
        unread += weighty_doubts(parse, arranged, now)
        return Request(tuple(subtasks), quote(parse, unread), tuple(understood.instructions))

    def complete(self, subtasks: Sequence[Subtask]) -> list[Subtask]:
        """Add verbs, references, hazards and missing times to subtasks that a caller wrote."""
        _check_count(len(subtasks))
        return [self._completed(given, number) for number, given in enumerate(subtasks, 1)]

    def _completed(self, given: Subtask, number: int) -> Subtask:
        if given.id not in (0, number):
            raise _refusal(
                f"subtask {number} has id {given.id}: ids count from 1, in the order given"
            )
        text = checked(given.text, f"text of subtask {number}")
        given = replace(given, id=number, text=text, target=None, destination=None)
        has_references = given.target_reference or given.destination_reference
        if (has_references or given.announcement) and given.duration:  # it has been read before
            return given
        drafts = Understanding(self.parse(text)).drafts
        if not drafts:
            if not given.duration:
                raise _refusal(
                    f'subtask {number} needs a duration: I cannot estimate one for "{text}"'
                )
            return replace(given, action=f'see to "{text}"')
        judge = Judge(self.language, drafts)
        read = _subtask(drafts[0], text, judge, Window(given.duration or None))
        references = given if has_references else read
        return replace(
            given,
            verb=read.verb,
            all=read.all,
            action=read.action if len(drafts) == 1 else base_form(text),
            duration=read.duration,
            estimated=read.estimated,
            hazard=given.hazard or any(judge.judgement(draft).hazard for draft in drafts),
            target_reference=references.target_reference,
            destination_reference=references.destination_reference,
        )


def _subtask(draft: Draft, text: str, judge: Judge, window: Window) -> Subtask:
    judgement = judge.judgement(draft)
    own, action, verb = draft.own_words(text), draft.command(), draft.verb
    if draft.announcement:
        own = text[draft.statement.start : draft.statement.end]
        action = f'say "{draft.announcement}"'
    elif draft.statement.act is Act.WAIT:
        own = action = "wait"
    if window.duration == 0:
        raise _refusal(f'"{own}" cannot take no time at all')
    if verb not in ("switch_on", "open") and judgement.parallel != (verb == "run"):
        verb = "run" if judgement.parallel else "other"
    if _EXPLORE.match(action) and (not draft.target or names_an_area(draft.target)):
        verb, draft = "explore", replace(draft, target="", destination="")
    exceptions = [segment.text for segment in draft.of(Slot.EXCEPTION)]
    every = draft.gathers or means_all(draft.target) or bool(exceptions and is_plural(draft.target))
    max_late = math.inf if draft.of(Slot.NO_RUSH) else None
    if draft.of(Slot.LATENESS):
        max_late = parse_duration(draft.said(Slot.LATENESS))
    target = judge.reference(draft.target, draft.origin, exceptions if every else ())
    if not every:
        target = judge.workplace(draft) or target
    return Subtask(
        id=0,
        text=own,
        action=action,
        verb=verb,
        all=every,
        duration=window.duration or (_EXPLORING if verb == "explore" else judgement.duration),
        estimated=window.duration is None and not draft.announcement,
        parallel=judgement.parallel,
        hazard=judgement.hazard,
        max_late=max_late,
        not_before=window.not_before,
        deadline=window.deadline,
        announcement=draft.announcement,
        target_reference=target,
        destination_reference=judge.reference(
            SPEAKER if draft.for_the_speaker else draft.destination
        ),
    )


def _repeated(first: Subtask, window: Window) -> Iterator[Subtask]:
    yield first
    for count in range(1, window.repeats):
        start = window.start_of(count)
        yield replace(first, id=first.id + count, after=(first.id + count - 1,), not_before=start)


def _check_count(count: int) -> None:
    if count > MAX_SUBTASKS:
        raise _refusal(f"the task has {count} subtasks; the limit is {MAX_SUBTASKS}")


def _no_chore(understood: Understanding, unread: Sequence[str]) -> Refusal:
    reason = "I find no chore in the task"
    if understood.forbids:
        reason = "the task only says what not to do"
    elif unread:
        reason += f', and did not understand "{unread[0]}"'
    return _refusal(f'{reason}: try "wipe the table (5 minutes)"')


def _refusal(message: str) -> Refusal:
    return Refusal(message, ErrorCode.INVALID_TASK)
