"""Which drafts must wait for which: as the user's cues say, and for work on one thing."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise

from ors3d_ros.grant.reader.drafts import Draft, named_drafts
from ors3d_ros.grant.reader.nouns import is_same_thing
from ors3d_ros.grant.reader.statements import Act, Extent, Segment, Slot
from ors3d_ros.grant.reader.words import is_pronoun

_WAITS = (Slot.AFTER_PREVIOUS, Slot.AFTER_NEXT, Slot.AFTER_NAMED)
_LEADS = (Slot.BEFORE_PREVIOUS, Slot.BEFORE_NEXT, Slot.BEFORE_NAMED)


def link(drafts: Sequence[Draft], parallel: Collection[Draft], text: str) -> list[Extent]:
    """Fill in each draft's `after`, and return the cues that bind to nothing."""
    unbound = []
    for draft in drafts:
        for cue in draft.of(*_WAITS, *_LEADS):
            others = _meant_by(cue, draft, drafts)
            for other in others:
                waiter, leader = (draft, other) if cue.slot in _WAITS else (other, draft)
                waiter.after.append(leader)
            if not others:
                unbound.append(_with_its_conjunction(cue, text))
    for earlier, later in combinations(drafts, 2):
        if (later.of(Slot.FIRST) and not earlier.of(Slot.FIRST)) or (
            earlier.of(Slot.LAST) and not later.of(Slot.LAST)
        ):
            _link_unless_ordered(later, earlier)
    if re.search(r"(?<!not )\bin (th(is|at)|the following) (exact )?order\b", text.lower()):
        for earlier, later in pairwise(drafts):
            _link_unless_ordered(earlier, later)
    # Near pairs go first, so that a link that others imply is left out.
    pairs = sorted(combinations(range(len(drafts)), 2), key=lambda pair: pair[1] - pair[0])
    for earlier, later in ((drafts[first], drafts[second]) for first, second in pairs):
        if earlier.statement != later.statement and _comes_first(earlier, later, drafts, parallel):
            _link_unless_ordered(earlier, later)
    return unbound


def waits_for(draft: Draft, other: Draft) -> bool:
    seen: set[Draft] = set()
    frontier = [draft]
    while frontier:
        new = set(frontier.pop().after) - seen
        seen |= new
        frontier += new
    return other in seen


def _link_unless_ordered(earlier: Draft, later: Draft) -> None:
    if not (waits_for(earlier, later) or waits_for(later, earlier)):
        later.after.append(earlier)


def _neighbours(draft: Draft, drafts: Sequence[Draft], step: int) -> list[Draft]:
    """Return the drafts of the statement before its own, or after it."""
    statements = list(dict.fromkeys(own.statement for own in drafts))
    index = statements.index(draft.statement) + step
    return [own for own in drafts if statements.index(own.statement) == index]


def _meant_by(cue: Segment, draft: Draft, drafts: Sequence[Draft]) -> list[Draft]:
    if cue.slot in (Slot.AFTER_NEXT, Slot.BEFORE_NEXT):
        return _neighbours(draft, drafts, 1)
    if cue.slot in (Slot.AFTER_NAMED, Slot.BEFORE_NAMED) and not is_pronoun(cue.text):
        others = [other for other in drafts if other.statement != draft.statement]
        by_number = re.search(
            r"\d|^\W*\w\W*$|\b(one|two|three|four|five|six|first|second|third)\b", cue.text
        )
        named = [
            own for own in named_drafts(cue.text, drafts if by_number else others) if own in others
        ]
        earlier = [own for own in named if drafts.index(own) < drafts.index(draft)]
        return named if by_number else earlier or named
    # In "after that cycle ends", the name says more than the place in the list.
    names = draft.of(Slot.AFTER_NAMED) if cue.slot is Slot.AFTER_PREVIOUS else []
    named = _meant_by(names[0], draft, drafts) if names else []
    return named or _neighbours(draft, drafts, -1)


def _comes_first(
    earlier: Draft, later: Draft, drafts: Sequence[Draft], parallel: Collection[Draft]
) -> bool:
    """Return whether the order in which two drafts were said is to be kept, with no cue for it."""
    stirs = later.of(Slot.INTERVAL) and earlier in parallel  # which goes on meanwhile
    if earlier.announcement or later.announcement or stirs:
        return False
    # A machine that is to be started first is not to be waited for.
    if later.of(Slot.LAST) or (earlier.of(Slot.FIRST) and earlier not in parallel):
        return True
    waits = Act.WAIT in (earlier.statement.act, later.statement.act)
    staged = waits or later.statement.follows or earlier.verb == "go"
    if staged and earlier in _neighbours(later, drafts, -1):
        return True
    pairs = [(one, other) for one in earlier.things() for other in later.things()]
    pairs += [(earlier.destination, other) for other in later.things()]
    pairs += [(one, later.destination) for one in earlier.things()]
    targets = earlier.target, later.target
    return any(
        is_same_thing(one, other) and (one in targets or other in targets) for one, other in pairs
    )


def _with_its_conjunction(cue: Segment, text: str) -> Extent:
    """Return where "once the dryer" is, if the cue is only the name."""
    word = re.search(r"\w+ $", text[: cue.start])
    is_name = cue.slot in (Slot.AFTER_NAMED, Slot.BEFORE_NAMED)
    return word.start() if word and is_name else cue.start, cue.end
