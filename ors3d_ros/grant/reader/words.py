"""Text to the words that the tagging head labels, and its labels back to spans of the text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.reader.tags import RelationKind, Role, Span

MAX_CHARACTERS = 8000

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|\n|\S")
_DETERMINERS = re.compile(r"^((the|an?|my|our|your|this|that|these|those|all|both|some)( |$))+")
_PRONOUN = re.compile(
    r"((all|both|each)( of)? )?(it|them|they|th(at|is)( one)?|those|these)( (all|both))?"
    r"|both|there|its .+",
    re.IGNORECASE,
)
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2212\u2044\r", "''\"\"-/\n")


class Boundary(IntEnum):
    """Where a word lies among the clauses."""

    OUTSIDE = 0
    BEGINS = 1
    INSIDE = 2


@dataclass(frozen=True)
class Word:
    text: str  # in lower case, so that capitals never change a reading
    start: int
    end: int


def tidy(text: str) -> str:
    """Undoes what keyboards and word processors add: curly quotes, wide digits, unseen marks."""
    text = re.sub("(?<=\\d)(?=[\u00bc-\u00be\u2150-\u215e])", " ", text)  # "1½" is not "11/2"
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    text = "".join(c for c in text if c.isspace() or c.isprintable())
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def checked(text: str, what: str, limit: int = MAX_CHARACTERS) -> str:
    if len(text) > limit:
        message = f"the {what} has {len(text)} characters; the limit is {limit}"
        raise Refusal(message, ErrorCode.INVALID_TASK)
    if not (text := tidy(text)):
        raise Refusal(f"the {what} is empty", ErrorCode.INVALID_TASK)
    return text


def bare(phrase: str) -> str:
    """In lower case, without its article."""
    return _DETERMINERS.sub("", " ".join(phrase.lower().split())).strip(" .")


def is_pronoun(phrase: str) -> bool:
    """Return whether it names nothing without an antecedent: "it", "them all", "its lid"."""
    return bool(_PRONOUN.fullmatch(phrase))


def split_words(text: str) -> list[Word]:
    return [Word(match[0].lower(), *match.span()) for match in _WORD.finditer(text)]


def join_spans(
    words: Sequence[Word], roles: Sequence[int], relations: Sequence[int]
) -> tuple[Span, ...]:
    """Each run of words of one role becomes a span. Filler is left out."""
    spans = []
    for role, group in groupby(range(len(words)), key=roles.__getitem__):
        run = list(group)
        if role != Role.FILLER:
            votes = Counter(relations[i] for i in run if role == Role.RELATION and relations[i])
            relation = RelationKind(max(votes, key=votes.__getitem__, default=RelationKind.NONE))
            spans.append(Span(words[run[0]].start, words[run[-1]].end, Role(role), relation))
    return tuple(spans)
