"""Articles, plurals and lists."""

import re
from collections.abc import Mapping

from lemminflect import getInflection, getLemma

from ors3d_ros.grant.reader.words import bare
from ors3d_ros.sentences import listed

_NO_NOUN = re.compile(
    r"(^|\s)(it|its|they|them|there|here|ones?|others?|things?|objects?|#?\s*\d+)$"
)
_ALWAYS_PLURAL = ("blinds", "stairs", "shoes", "clothes", "flowers", "headphones")


def noun_of(phrase: str) -> str:
    """Return the phrase without its article and count, or "" if it only points: "that one"."""
    noun = re.sub(r"^(any|every|each|another|two|three|four|five|six|\d+) ", "", bare(phrase))
    return "" if _NO_NOUN.search(noun) else noun


def definite(phrase: str) -> str:
    return f"the {noun_of(phrase)}" if noun_of(phrase) else phrase.lower()


def indefinite(noun: str) -> str:
    if noun.endswith(_ALWAYS_PLURAL):
        return noun
    return f"{'an' if re.match('[aeio]|um', noun) else 'a'} {noun}"


def singular(noun: str) -> str:
    head, space, last = noun.rpartition(" ")
    if last in _ALWAYS_PLURAL or not last.endswith("s"):
        return noun
    return head + space + getLemma(last, "NOUN")[0]


def is_plural(phrase: str) -> bool:
    noun = noun_of(phrase)
    return singular(noun) != noun or phrase.lower() in ("they", "them", "these", "those")


def counted(counts: Mapping[str, int]) -> str:
    """Return words such as "3 chairs, a table and an oven"."""
    parts = [indefinite(noun) if n == 1 else f"{n} {_plural(noun)}" for noun, n in counts.items()]
    return listed(parts)


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def _plural(noun: str) -> str:
    head, space, last = noun.rpartition(" ")
    if last in _ALWAYS_PLURAL:
        return f"sets of {noun}"
    return head + space + getInflection(last, "NNS")[0]
