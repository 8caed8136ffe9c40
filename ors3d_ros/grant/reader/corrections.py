"""Changes the drafts that a correction names: "no wait, the oven", "make that 50"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.grant.reader.drafting import Drafter
from ors3d_ros.grant.reader.drafts import Draft, base_form
from ors3d_ros.grant.reader.nouns import is_same_thing, spelled_out
from ors3d_ros.grant.reader.statements import (
    TIMES,
    Slot,
    Statement,
)
from ors3d_ros.grant.reader.times import is_relative
from ors3d_ros.grant.reader.words import is_pronoun

AMENDABLE = (*TIMES, Slot.FIRST, Slot.LAST, Slot.AFTER_NAMED, Slot.BEFORE_NAMED)


def replace_work(
    drafts: list[Draft], drafter: Drafter, named: list[Draft], statement: Statement
) -> None:
    """Put other work in the place of the named work. What it leaves unsaid may stay."""
    old = [draft for draft in named if draft.statement is named[-1].statement]
    new = drafter.drafts_of(statement)
    for draft in new:
        model = next((own for own in old if is_same_thing(own.target, draft.target)), old[-1])
        draft.target = draft.target or model.target
        same_verb = base_form(draft.said(Slot.ACTION)) == base_form(model.said(Slot.ACTION))
        if same_verb or is_same_thing(model.target, draft.target) or not model.target:
            stated = {segment.slot for segment in draft.segments}
            kept = [s for s in model.segments if not s.slot.is_own and s.slot not in stated]
            draft.segments += [s for s in kept if same_verb or s.slot is not Slot.DURATION]
            if draft.verb == model.verb:
                draft.destination = draft.destination or model.destination
    place = drafts.index(old[0])
    drafts[place:] = new + [draft for draft in drafts[place:] if draft not in old]


def amend_things(
    drafts: list[Draft], drafter: Drafter, named: list[Draft], statement: Statement
) -> None:
    last, which = named[-1], statement.said(Slot.WHICH)
    targets = [words.text for words in statement.of(Slot.TARGET) if not is_pronoun(words.text)]
    destination = drafter.destination(statement) if statement.of(Slot.DESTINATION) else ""
    if targets and which and is_same_thing(last.destination, which):
        destination, targets = targets[0], []
    if targets:
        old = last.target
        name = spelled_out(targets[0], old)
        for draft in [own for own in drafts if own is last or (old and own.target == old)]:
            drafter.rename(draft.of(Slot.TARGET), name)
            draft.target = name
            if not is_pronoun(draft.said(Slot.TARGET)):
                draft.amend(Slot.TARGET, name)
        for other in targets[1:]:
            drafts.append(replace(last, segments=list(last.segments), target=other))
            drafts[-1].amend(Slot.TARGET, other)
    for draft in named:
        draft.segments += statement.of(Slot.EXCEPTION)
        if destination and (draft.destination or draft is last):
            name = spelled_out(destination, draft.destination)
            drafter.rename(draft.of(Slot.DESTINATION), name)
            draft.move_to(name, statement.said(Slot.DETAIL))
        if statement.of(Slot.SOURCE):
            draft.origin = statement.said(Slot.SOURCE)


def amend_times(every: Sequence[Draft], named: list[Draft], statement: Statement) -> None:
    for slot in AMENDABLE:
        if not statement.of(slot):
            continue
        drafts, words = named, statement.of(slot)[-1].text
        if not statement.of(Slot.WHICH, Slot.TARGET):  # the last to have such a time is meant
            timed = [draft for draft in every if draft.of(slot)]
            drafts = [own for own in timed if own.statement is timed[-1].statement] or named
        elif statement.of(Slot.TARGET):
            drafts = named[-1:]
        elif slot is Slot.DURATION:
            drafts = [draft for draft in named if draft.of(slot)] or named
        for draft in drafts:
            draft.amend(slot, _completed(words, draft.said(slot), slot))


def _completed(new: str, old: str, slot: Slot) -> str:
    """Give a corrected time what it leaves unsaid: "2 hours, no, 3" is 3 hours."""
    if not old or (is_relative(new) and re.search(r"[a-z]$", new) and " " in new):
        return new
    if slot is Slot.DURATION or is_relative(old):
        unit = re.search(r"(?<![a-z])(sec|min|hour|hr)\w*$", old.lower())
        has_unit = is_relative(re.sub(r"^\W*(with)?in ", "", new)) or re.match(r"at |by ", new)
        return f"{new} {unit[0]}" if unit and not has_unit else new
    day = r"tomorrow|tonight|morning|evening|afternoon|\w+day"
    for kind in (r"(?<![a-z])[ap]\.?m\b\.?", day):
        if not re.search(f"{kind}|{day}", new.lower()):
            new = " ".join([new, *re.findall(kind, old.lower())])
    return new
