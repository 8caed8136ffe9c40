"""Changes to a text that leave its labels as they are, so that templates cannot be memorised."""

import random
import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from ors3d_ros.grant.reader.tags import Role, TaggedText
from ors3d_ros.training.corpus.markup import expand

# With these verbs the noun decides the type: airing a room is parallel, airing a desk is not.
_NOUN_MATTERS = re.compile(r"\[action:(air|aerat|open|un|fill|run|start|turn|fresh|water|heat)")


def unfamiliar(rng: random.Random, words: str, role: Role, marked: str) -> str:
    """Gives the words of a span an odd adjective or noun, or drops their article."""
    if role not in (Role.TARGET, Role.LANDMARK, Role.DETAIL, Role.DESTINATION):
        return words
    match = re.search(r"\b(the|an?) ((?:[a-z-]+ )*)([a-z]+)", words)
    draw = rng.random()
    if not match or draw > 0.7:
        return words
    head, noun = words[: match.start()], match[3]
    if draw < 0.18:
        return head + words[match.start(2) :]
    named_once = marked.count(noun) == 1 and not _NOUN_MATTERS.search(marked)
    if draw < 0.48 and role is not Role.DETAIL and named_once:
        return words[: match.start(3)] + expand(rng, "{$rare_noun|$coined}") + words[match.end() :]
    article = "the" if match[1] == "the" else "a"
    return (
        head + expand(rng, article + " {$rare_looks|$coined{y|ed|ish|}} ") + words[match.start(2) :]
    )


def spaced(tagged: TaggedText) -> TaggedText:
    """Sets punctuation off by a space: "it is brown , and round ."."""
    mark = re.compile(r"(?<=\S)[,.;?!](?!\S)")
    cuts = [match.start() for match in mark.finditer(tagged.text)]
    clauses = []
    for clause in tagged.clauses:
        spans = (
            replace(
                s, start=s.start + bisect_right(cuts, s.start), end=s.end + bisect_left(cuts, s.end)
            )
            for s in clause.spans
        )
        clauses.append(replace(clause, spans=tuple(spans)))
    return TaggedText(mark.sub(r" \g<0>", tagged.text), tuple(clauses))
