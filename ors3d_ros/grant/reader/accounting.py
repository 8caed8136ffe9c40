"""A check of a parse that owes nothing to its parser, and the wording of what is unread."""

import re
from collections.abc import Iterable, Iterator

from ors3d_ros.grant.reader.statements import Act, Extent, Parse, Slot, Statement

# Beside a chore, such words nearly always bear on the plan.
_WEIGHTY = re.compile(
    r"\b(unless|every (?!so\b)\w+|tomorrow|\d[\d:.]* ?[ap]\.?m|o'clock|no,? wait|i meant?"
    r"|\d+ (minutes?|mins?|hours?)|overnight|respectively"
    r"|(except|apart from|other than|but)( for| not)? (the|my) \w+"
    r"|if (?!you\b|u\b|possible|that'?s? |it'?s not too|ok)\w+ \w+)\b",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\S))+")
_ASKED = re.compile(
    r"\b(?:can|could|will|would) you (?:please )?(?!(?:help|do|manage|handle|be|mind|please)\b)"
    r"(\w+(?: [\w'-]+)+)",
    re.IGNORECASE,
)
_ORDERED = re.compile(
    r"\b(?:(?:and|then) (?=(?:take|empty|unload|put|bring|turn|switch) (?:it|them|the)\b)"
    r"|(?=i need you (?:in|at) the\b))(\w+(?: [\w'-]+){2,6})",
    re.IGNORECASE,
)
_IDLE = (Slot.DETAIL, Slot.SIGNAL)
_NOT = r"(\bnot|n't|\b(do|is|has|are|have)nt|\bnever|\bno need to)"
_LESS = r"\b(less|fewer|shorter|sooner|earlier|reduce|shorten|cut|(minutes?|mins?) off)\b"
_DENIALS = {
    Act.FINISHED: re.compile(rf"{_NOT}\b|\b(almost|nearly|unfinished)\b"),
    Act.SKIP: re.compile(rf"{_NOT} (\w+ ){{0,2}}(skip|cancel|drop|forget|scrap|remove|stop)\b"),
    Act.MORE_TIME: re.compile(rf"{_LESS}|{_NOT} (give|add|need|extend)\b"),
}


def says_the_opposite(statement: Statement, text: str) -> bool:
    """Return whether its clause denies the instruction that it was taken for."""
    if statement.act not in _DENIALS:
        return False
    before = re.split(r"[,.;!?\n]", text[: statement.start])[-1].split()[-1:]
    after = re.split(r"[,.;!?\n]", text[statement.end :])[0].split()[:1]
    clause = " ".join([*before, text[statement.start : statement.end], *after]).lower()
    return bool(_DENIALS[statement.act].search(clause))


def unaccounted(parse: Parse) -> Iterator[Extent]:
    """Yield the requests, times, conditions and corrections that were left as filler by a chore."""
    chores = [own for own in parse.statements if own.act in (Act.CHORE, Act.SAME)]
    used = [
        segment
        for statement in parse.statements
        for segment in statement.segments
        if segment.slot not in _IDLE or statement not in chores
    ]
    said = [segment for statement in parse.statements for segment in statement.segments]
    for asked in _ASKED.finditer(parse.text) if chores else ():
        if not any(own.start < asked.end() and asked.start(1) < own.end for own in said):
            yield asked.span(1)
    for order in _ORDERED.finditer(parse.text) if chores else ():
        opening = order.start(1), order.start(1) + len(" ".join(order[1].split()[:3]))
        if not any(own.start < opening[1] and opening[0] < own.end for own in said):
            yield order.span(1)
    for sentence in _SENTENCE.finditer(parse.text):
        if any(own.start < sentence.end() and sentence.start() < own.end for own in chores):
            for words in _WEIGHTY.finditer(parse.text, *sentence.span()):
                placed = any(own.start < words.end() and words.start() < own.end for own in used)
                if not (placed or _is_summed_up(words)):
                    yield words.span()


def _is_summed_up(words: re.Match[str]) -> bool:
    """Return whether it is a duration that its item's brackets say again, as recipes do."""
    again = re.match(r"[^()]*\((\d+ [mh])[a-z]*\)", words.string[words.end() :])
    return bool(again and words[0].startswith(again[1]))


def quote(parse: Parse, extents: Iterable[Extent]) -> tuple[str, ...]:
    """Return the user's words at those places, widened to whole segments and joined if adjacent."""
    segments = [segment for statement in parse.statements for segment in statement.segments]
    joined: list[Extent] = []
    for start, end in sorted(extents):
        touched = [own for own in segments if own.start < end and start < own.end]
        first = min([start, *(own.start for own in touched)])
        last = max([end, *(own.end for own in touched)])
        if joined and not parse.text[joined[-1][1] : first].strip():
            first, last = joined[-1][0], max(last, joined.pop()[1])
        joined.append((first, last))
    return tuple(dict.fromkeys(parse.text[start:end] for start, end in joined if start < end))
