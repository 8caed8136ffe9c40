"""Draws one tagged text: a task, a description of an object, or talk that asks for nothing."""

import random
import re
import string
from collections.abc import Mapping

from ors3d_ros.grant.reader.tags import Clause, Kind, Role, TaggedText
from ors3d_ros.training.corpus.markup import CLAUSE, expand, plain, render
from ors3d_ros.training.corpus.noise import spaced, unfamiliar
from ors3d_ros.training.corpus.objects import description
from ors3d_ros.training.corpus.tasks import TaskWriter
from ors3d_ros.training.corpus.work import draw_chore, wording

_VOICES = {
    "listed": 30,
    "wishes": 4,
    "nouns": 2,
    "formal": 14,
    "recipe": 14,
    "description": 22,
    "chatter": 6,
}
_NUMERIC = (Role.DURATION, Role.LATENESS)


def generate(rng: random.Random, voices: Mapping[str, float] = _VOICES) -> TaggedText:
    """Return a lower-case text in one of the voices, which are drawn by their weights."""
    voice = rng.choices(list(voices), list(voices.values()))[0]
    spoken = voice in ("description", "chatter") and rng.random() < 0.15
    typo_rate = 0.08 if not spoken and rng.random() < 0.1 else 0.0
    clauses: list[Clause] = []
    if voice == "chatter":
        marked = _chatter(rng)
    elif voice == "description":
        marked, clauses = CLAUSE + description(rng), [Clause((), Kind.DESCRIPTION)]
    else:
        writer = TaskWriter(rng)
        writers = {
            "listed": writer.listed,
            "formal": writer.formal,
            "recipe": writer.recipe,
            "wishes": writer.wishes,
            "nouns": writer.nouns,
        }
        marked = writers[voice]()
        clauses = writer.clauses

    novel = rng.random() < 0.22

    def distort(words: str, role: Role) -> str:
        if role in _NUMERIC:
            return words
        if novel:
            words = unfamiliar(rng, words, role, marked)
        if role is Role.FILLER and words.endswith(" ") and rng.random() < 0.002:
            return words + expand(rng, "{<sch>|<gru>|<p>|</p>|:)|**|#} ")
        if spoken:
            return _unpunctuated(rng, words, role)
        return re.sub(r"[a-z]{4,}", lambda m: mistyped(rng, m[0], typo_rate), words)

    tagged = render(marked, clauses, distort)
    return spaced(tagged) if rng.random() < (0.3 if voice == "description" else 0.02) else tagged


def _chatter(rng: random.Random) -> str:
    if rng.random() < 0.15:
        keys = rng.choice((string.ascii_lowercase, "asdfghjkl", "qwerty123!?#", "aeioubrlmnt"))
        words = ("".join(rng.choices(keys, k=rng.randint(2, 9))) for _ in range(rng.randint(1, 6)))
        return " ".join(words)
    chore = draw_chore(rng, "whole", ornate=0)
    text = expand(rng, "{|||$greeting, }$chatter")
    text = text.replace("PLAINING", plain(wording(chore, ing=True)))
    return text.replace("PLAIN", plain(wording(chore)))


def _unpunctuated(rng: random.Random, words: str, role: Role) -> str:
    words = re.sub(r"[^\w' ]", " ", words)
    if role is Role.FILLER and words.endswith(" ") and rng.random() < 0.03:
        words += expand(rng, "{um|uh|er|like|you know} ")
    return words


def mistyped(rng: random.Random, word: str, rate: float) -> str:
    if rng.random() >= rate:
        return word
    at = rng.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    return rng.choice((head + tail, head + 2 * letter + tail, head + tail[0] + letter + tail[1:]))
