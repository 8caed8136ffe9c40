"""The words that point out an object, from the spans of the language model's tagging head."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ors3d_ros.grant.grounder.room_words import names_an_area
from ors3d_ros.grant.reader.tags import Clause, RelationKind, Role, Span, TaggedText
from ors3d_ros.grant.reader.words import bare, checked
from ors3d_ros.plan import Reference, Relation, Subtask

Tagger = Callable[[str], TaggedText]


def read_reference(description: str, tag: Tagger) -> Reference:
    """Return what a description points out. With no target in it, all of it is the name."""
    tagged = tag(checked(description, "description"))
    targets = (references_of(tagged.text, clause)[0] for clause in tagged.clauses)
    return next(filter(None, targets), Reference(tagged.text))


def references_of(text: str, clause: Clause) -> tuple[Reference | None, Reference | None]:
    """The target and the destination."""
    split = next((span for span in clause.spans if span.role is Role.DESTINATION), None)
    at = clause.spans.index(split) if split else len(clause.spans)
    target = reference_in(text, clause.spans[:at], Role.TARGET)
    destination = reference_in(text, clause.spans[at:], Role.DESTINATION)
    return (target, destination) if target else (destination, None)


def reference_in(
    text: str, spans: Sequence[Span], role: Role, *, pointing: bool = False
) -> Reference | None:
    """With `pointing`, "this" or "that" alone names an object."""
    names = [span for span in spans if span.role is role]
    # Other spans may split a name from its article: "[the] largest [table]".
    nouns = [span for span in names if bare(text[span.start : span.end])] + names * pointing
    if not (noun := next(iter(nouns), None)):
        return None
    start = names[0].start if noun.start - names[0].end < 30 else noun.start
    relations: list[tuple[RelationKind, tuple[str, ...]]] = []
    previous = None
    for span in spans:
        words = text[span.start : span.end]
        # Within a sentence, a landmark goes with the relation before it, or else the one after.
        joined = previous is not None and not re.search("[.;]", text[previous.end : span.start])
        if span.role is Role.LANDMARK and (pointing or bare(words)):
            relation, landmarks = relations[-1] if relations and joined else (RelationKind.NONE, ())
            if relation and (not landmarks or relation is RelationKind.BETWEEN):
                relations[-1] = (relation, (*landmarks, words))
            else:
                relations.append((RelationKind.NONE, (words,)))
        elif span.role is Role.RELATION:
            if joined and relations[-1][0] is RelationKind.NONE:
                relations[-1] = (span.relation, relations[-1][1])
            else:
                relations.append((span.relation, ()))
        else:
            continue
        previous = span
    if not (previous and relations):
        return Reference(text[start : noun.end])
    before = [
        span for span in spans if span.role in (Role.RELATION, Role.LANDMARK) and span.end <= start
    ]
    wording = [
        text[start : max(noun.end, previous.end)],
        *(text[span.start : span.end] for span in before),
    ]
    named = tuple(Relation(kind.name.lower(), landmarks) for kind, landmarks in relations)
    return Reference(text[start : noun.end], named, " ".join(wording))


def parted_later(carry: Subtask) -> Subtask | None:
    """Return "put [the cup on the table] in [the sink]" for "put [the cup] on [the table in ...]".

    Return None if the words allow no such other reading.
    """
    thing, place = carry.target_reference, carry.destination_reference
    if not (thing and place and place.relations) or thing.relations or carry.all:
        return None
    link = re.search(rf"\b(on|in) {re.escape(place.phrase)}\b", carry.action, re.IGNORECASE)
    first, *rest = place.relations
    if not (link and first.kind in ("on", "inside") and len(first.landmarks) == 1):
        return None
    if names_an_area(goal := first.landmarks[0]):
        return None
    source = Relation("on" if link[1].lower() == "on" else "inside", (place.phrase,))
    return replace(
        carry,
        target_reference=Reference(thing.phrase, (source,), f"{thing.phrase} {link[0]}"),
        destination_reference=Reference(goal, (*rest,), place.text[place.text.find(goal) :]),
    )
