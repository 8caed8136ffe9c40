"""An item that ends with its time in brackets, as in the paper or in a recipe, is one subtask."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.grant.reader.references import Tagger
from ors3d_ros.grant.reader.statements import Act, Extent, Parse, Segment, Slot, Statement
from ors3d_ros.grant.reader.tags import Kind, Role
from ors3d_ros.grant.reader.words import bare

_BRACKETED_TIME = re.compile(r"\((?:about )?\d[\d ./-]*[a-z]+\)", re.IGNORECASE)
_COOKING = ("other", "run", "carry", "clean")  # the verbs of a recipe's step, led by the first two
_STAGES = (Act.CHORE, Act.SAME, Act.WAIT, Act.FORBID)
_INNER_CUES = (Slot.AFTER_PREVIOUS, Slot.BEFORE_PREVIOUS, Slot.SIGNAL, Slot.WHICH, Slot.LAST)


def with_whole_items(parse: Parse, tag: Tagger) -> Parse:
    """Join the statements of each such item, where the language model too sees a single chore."""
    closing = {time.end() - 1 for time in _BRACKETED_TIME.finditer(parse.text)}
    if not closing:
        return parse
    statements, doubted, rivals = list(parse.statements), parse.doubted, parse.rivals
    for clause in tag(parse.text).clauses:
        start, end = clause.spans[0].start, clause.spans[-1].end
        inside = [own for own in statements if own.start < end and start < own.end]
        timed = clause.spans[-1].role is Role.DURATION and end in closing
        if timed and inside and inside[-1].end == end and _is_one_job(inside, start, parse.text):
            place = statements.index(inside[0])
            whole = _joined(inside, parse.text, parallel=clause.kind is Kind.PARALLEL)
            statements[place : place + len(inside)] = [whole]
            doubted = tuple(extent for extent in doubted if not start <= extent[0] < end)
            rivals = tuple(rival for rival in rivals if not _is_wording(rival.extent, whole))
    return Parse(parse.text, tuple(statements), doubted, rivals)


def _is_wording(extent: Extent, item: Statement) -> bool:
    """Return whether those words begin in the item's own text, which goes to the skill whole."""
    own = [segment for segment in item.segments if segment.slot.is_own]
    return bool(own) and own[0].start <= extent[0] < own[-1].end


def _is_one_job(statements: Sequence[Statement], start: int, text: str) -> bool:
    """Return False for "load the washer and run it (1 h)" or "wipe the hob and desk (5 min)"."""
    first, *later = statements
    if first.act is not Act.CHORE or any(own.act not in _STAGES for own in later):
        return False
    if any(segment.slot.is_own and segment.end < start for segment in first.segments):
        return False
    if any(own.of(Slot.DURATION, Slot.FIRST) for own in statements[:-1]):
        return False
    targets = [segment.text for segment in first.of(Slot.TARGET)]
    if re.search(r"\(\d+\) $", text[:start]) or (not later and len(targets) < 2):
        return True
    cooks = first.verb in _COOKING[:2] and all(own.verb in _COOKING for own in later)
    ingredients = first.of(Slot.DETAIL) or any(bare(name) == name.lower() for name in targets)
    return cooks and (len(targets) < 2 or bool(ingredients))


def _joined(statements: Sequence[Statement], text: str, *, parallel: bool) -> Statement:
    """Keep the first action and objects, and make details of the rest, filler included."""
    segments: list[Segment] = []
    for segment in (part for statement in statements for part in statement.segments):
        repeated = segment.slot.is_own and any(own.slot is segment.slot for own in segments)
        if repeated and segment.slot is Slot.TARGET and segment in statements[0].segments:
            first = next(own for own in segments if own.slot is Slot.TARGET)
            del segments[segments.index(first) :]
            segment = replace(segment, start=first.start, text=text[first.start : segment.end])
        elif repeated or (segments and segment.slot in _INNER_CUES):
            segment = replace(segment, slot=Slot.DETAIL)
        if segments and segments[-1].slot.is_own and segment.slot.is_own:
            gap = text[segments[-1].end : segment.start]
            if gap.strip() and segment.slot is Slot.DETAIL:
                segment = replace(segment, start=segments[-1].end, text=gap + segment.text)
        segments.append(segment)
    head = statements[0]
    verb = head.verb if len(statements) == 1 else "other"
    hazard = any(statement.hazard for statement in statements)
    return replace(
        head, segments=tuple(segments), verb=verb, hazard=hazard, follows=False, parallel=parallel
    )
