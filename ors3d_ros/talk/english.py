"""Articles, plurals and lists."""

import re
from collections.abc import Mapping

from lemminflect import getInflection, getLemma

from ors3d_ros.grant.reader.words import bare
from ors3d_ros.sentences import listed

_NO_NOUN = re.compile(
    r"(^|\s)(it|its|they|them|there|here|ones?|others?|things?|objects?|#?\s*\d+)$"
)
_ALWAYS_PLURAL = (
    "people",
    *("blinds", "stairs", "shoes", "clothes", "flowers", "headphones", "keys", "scissors"),
    *("spectacles", "trousers", "jeans"),
)
_UNCOUNTED = (
    *("milk", "water", "juice", "coffee", "tea", "wine", "beer", "soup", "food", "fruit", "bread"),
    *("cheese", "butter", "rice", "pasta", "sugar", "salt", "flour", "oil", "cereal", "medicine"),
    *("paper", "soap", "shampoo", "detergent", "laundry", "washing", "rubbish", "trash", "dust"),
    *("furniture", "luggage", "cutlery", "clothing", "equipment", "money", "mail", "artwork"),
)
_SOME = re.compile(r"(some|any)(thing|where|one|body)\b")
_VOWEL_SOUND = re.compile(r"[aio]|e(?!u)|u(?!ni|[rst][aeiou]|sb)|hour|(lcd|led|mp3|hdmi|x-)")


def noun_of(phrase: str) -> str:
    """Return the phrase without its article and count, or "" if it only points: "that one"."""
    noun = re.sub(r"^(any|some|every|each|another|two|three|four|five|six|\d+) ", "", bare(phrase))
    return "" if _NO_NOUN.search(noun) else noun


def definite(phrase: str) -> str:
    return f"the {noun_of(phrase)}" if noun_of(phrase) else phrase.lower()


def indefinite(noun: str) -> str:
    if takes_a_plural(noun) or _is_uncounted(noun) or _SOME.match(noun):
        return noun
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def negated(noun: str) -> str:
    """Return what follows "I can't see": "a piano", "any chairs" or "any milk"."""
    if some := _SOME.match(noun):
        return f"any{noun[some.end(1) :]}"
    return f"any {noun}" if indefinite(noun) == noun else indefinite(noun)


def takes_a_plural(noun: str) -> bool:
    return noun.endswith(_ALWAYS_PLURAL) or singular(noun) != noun


def is_or_are(noun: str) -> str:
    return "are" if takes_a_plural(noun.lower()) else "is"


def _is_uncounted(noun: str) -> bool:
    return " of " not in noun and noun.rpartition(" ")[2] in _UNCOUNTED


def singular(noun: str) -> str:
    own, of, rest = noun.partition(" of ")
    head, space, last = own.rpartition(" ")
    if last in _ALWAYS_PLURAL or not last.endswith("s"):
        return noun
    return head + space + getLemma(last, "NOUN")[0] + of + rest


def is_plural(phrase: str) -> bool:
    noun = noun_of(phrase)
    return singular(noun) != noun or phrase.lower() in ("they", "them", "these", "those")


def counted(counts: Mapping[str, int]) -> str:
    """Return words such as "3 chairs, a table and an oven"."""
    parts = [indefinite(noun) if n == 1 else f"{n} {plural(noun)}" for noun, n in counts.items()]
    return listed(parts)


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def plural(noun: str) -> str:
    own, of, rest = noun.partition(" of ")
    head, space, last = own.rpartition(" ")
    if last in _ALWAYS_PLURAL or _is_uncounted(noun):
        return f"{'sets' if last in _ALWAYS_PLURAL else 'lots'} of {noun}"
    return head + space + getInflection(last, "NNS")[0] + of + rest
