"""What the words for a thing say of it, and whether two phrases name the same thing."""

import re

from ors3d_ros.grant.reader.words import bare

_SYNONYMS = {
    "washing machine": "washer",
    "tumble dryer": "dryer",
    "refrigerator": "fridge",
    "television": "tv",
    "couch": "sofa",
    "hoover": "vacuum",
    "laundry": "washing",
}
_PLACE = re.compile(
    r" (in|on|at|by|near|next|beside|under|behind|with|from|that|which|between|above|to|of"
    r"|below|inside|located|placed|higher|lower) .*"
)
_EVERY = re.compile(r"(all|every\w*|each|both)\b", re.IGNORECASE)


def means_all(phrase: str) -> bool:
    return bool(_EVERY.match(phrase))


def is_plural(phrase: str) -> bool:
    return bool(re.search(r"[^s]s$", head_noun(phrase)))


def head_noun(phrase: str) -> str:
    return _PLACE.sub("", phrase).rpartition(" ")[2]


def is_same_thing(earlier: str, later: str) -> bool:
    """Return whether `later` names it again, in the same words or in fewer."""
    one, other = standard_name(earlier), standard_name(later)
    name = _PLACE.sub("", one)
    return bool(other) and (one == other or f" {name}".endswith(f" {other}"))


def spelled_out(name: str, earlier: str) -> str:
    """Return "the blue mug" for "the blue one" after "the red mug"."""
    return re.sub(r"(?<=\w )ones?\b(?! of)", lambda one: head_noun(earlier) or one[0], name)


def standard_name(phrase: str) -> str:
    words = bare(phrase)
    for name, usual in _SYNONYMS.items():
        words = words.replace(name, usual)
    return words
