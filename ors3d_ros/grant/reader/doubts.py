"""Which of the parser's doubts matter: those whose other reading would be another plan."""

from collections.abc import Callable, Iterator
from datetime import datetime

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.reader.drafts import Draft
from ors3d_ros.grant.reader.nouns import head_noun, standard_name
from ors3d_ros.grant.reader.ordering import link, waits_for
from ors3d_ros.grant.reader.statements import Extent, Parse, Slot
from ors3d_ros.grant.reader.understanding import Understanding
from ors3d_ros.grant.reader.windows import Windows, without_leading_waits

# Verbs that the parser may well take for each other, since the user's words go to the skill too.
_LOOSE_VERBS = ("other", "clean", "run", "pick", "carry")


def weighty_doubts(
    parse: Parse, arranged: Callable[[Parse], Parse], now: datetime
) -> Iterator[Extent]:
    """Yield the words of each rival that makes sense, and asks for something else.

    `arranged` does to a rival what has been done to the parse.
    """
    if not parse.rivals:
        return
    chosen, _ = _gist(parse, now)
    for rival in parse.rivals:
        try:
            gist, whole = _gist(arranged(Parse(parse.text, rival.statements)), now)
        except Refusal:
            continue
        if whole and gist != chosen:
            yield rival.extent


def _gist(parse: Parse, now: datetime) -> tuple[object, bool]:
    """Return what would be done, and whether every word but a condition was made sense of."""
    understood = Understanding(parse)
    drafts = without_leading_waits(understood.drafts)
    unbound = link(drafts, [draft for draft in drafts if draft.verb == "run"], parse.text)
    windows = Windows(drafts, parse.text, now)
    work = [
        (_work(draft), window, [waits_for(draft, other) for other in drafts])
        for draft, window in windows.of.items()
    ]
    conditions = {
        (segment.start, segment.end)
        for statement in parse.statements
        for segment in statement.of(Slot.CONDITION)
    }
    instructions = [(own.kind, own.seconds) for own in understood.instructions]
    whole = {*understood.unread, *unbound, *windows.unread} <= conditions
    return (work, instructions, bool(conditions)), whole


def _work(draft: Draft) -> tuple[object, ...]:
    names = [draft.target, draft.destination, *(own.text for own in draft.of(Slot.EXCEPTION))]
    verb = "" if draft.verb in _LOOSE_VERBS else draft.verb
    return verb, *(head_noun(standard_name(name)) for name in names)
