"""What the language model adds to a draft: its type, its usual duration and its references."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch

from ors3d_ros.grant.grounder.room_words import names_an_area
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.reader.drafts import Draft
from ors3d_ros.grant.reader.nouns import head_noun
from ors3d_ros.grant.reader.references import read_reference
from ors3d_ros.grant.reader.statements import Act, Slot
from ors3d_ros.grant.reader.tagger import TYPICAL_DURATION, Tags, decode_clauses
from ors3d_ros.grant.reader.tags import Kind, Role, TaggedText
from ors3d_ros.grant.reader.words import bare, split_words
from ors3d_ros.plan import EXCEPT, Reference, Relation

# Seconds, for the verbs that are hands-on and brief unless a time is given.
_BRIEF = {
    "go": 60,
    "find": 120,
    "pick": 60,
    "carry": 120,
    "open": 60,
    "close": 60,
    "switch_off": 60,
}
_ANNOUNCEMENT = 1.0  # seconds
# The parser's verb weighs this much against the language model's log odds that work is parallel.
_LEANING = {"run": 5.0, "switch_on": 0.0, "open": 0.0}
_HANDS_ON_LEANING = -3.0
# Whatever the models say, it is a hazard to leave one of these on.
_HOT = re.compile(r"\b((?<!microwave )oven|heater|hob|stove|grill|burner|cooktop|iron)s?\b", re.I)
# A recheck would turn these off again, and nobody who asks for them wants that.
_STAYS_ON = re.compile(r"(lamp|light|tv|television|radio|fan)s?", re.I)
_BATCH = 16  # texts


class Judgement(NamedTuple):
    parallel: bool
    hazard: bool
    duration: float  # seconds that such work usually takes


class Judge:
    """The language model's opinion of some drafts, which it reads together."""

    @torch.inference_mode()
    def __init__(self, language: LanguageModel, drafts: Sequence[Draft]) -> None:
        commands = {draft.command() for draft in drafts if not _by_its_verb(draft)}
        names = {name for draft in drafts for name in (draft.target, draft.destination)}
        texts = sorted(
            commands | set(filter(_may_have_relations, names)), key=lambda t: (len(t), t)
        )
        self._tags: dict[str, Tags] = {}
        for start in range(0, len(texts), _BATCH):
            batch = {text: split_words(text) for text in texts[start : start + _BATCH]}
            tags = language(list(batch.values()))
            for row, (text, words) in enumerate(batch.items()):
                self._tags[text] = Tags(*(part[row, : len(words)].float().cpu() for part in tags))

    def judgement(self, draft: Draft) -> Judgement:
        if plain := _by_its_verb(draft):
            return plain
        tags = self._tags[command := draft.command()]
        kind, parallel = tags.kind.mean(0), draft.statement.parallel
        if parallel is None:
            leaning = _LEANING.get(draft.verb, _HANDS_ON_LEANING)
            parallel = float(kind[Kind.PARALLEL] - kind[Kind.HANDS_ON]) + leaning > 0
        left_hot = (parallel or draft.verb == "switch_on") and _HOT.search(command)
        hazard = draft.hazard or bool(left_hot) or bool(tags.hazard.mean() > 0)
        minutes = max(1, round(TYPICAL_DURATION * math.exp(tags.duration.mean()) / 60))
        return Judgement(parallel, hazard, 60.0 * minutes)

    def workplace(self, draft: Draft) -> Reference | None:
        """Return the microwave for "heat the soup in the microwave", since the work is there."""
        if draft.verb in _BRIEF or not draft.target or _by_its_verb(draft):
            return None
        command = draft.command()
        clauses = self._tagged(command).clauses
        spans = [span for clause in clauses for span in clause.spans if span.role is Role.TARGET]
        if not spans:
            return None
        span = spans[-1] if self.judgement(draft).parallel else spans[0]
        before, place = command[: span.start].lower(), command[span.start : span.end]
        link = re.search(rf"{re.escape(head_noun(draft.target.lower()))} (in|on|into) $", before)
        if not link or names_an_area(place):
            return None
        said = draft.target if place in draft.target else f"{draft.target} {link[1]} {place}"
        return Reference(place, wording=said)

    def reference(
        self, words: str, origin: str = "", exceptions: Sequence[str] = ()
    ) -> Reference | None:
        """Return the name and the relations in a draft's target or destination, if it has one."""
        if not words:
            return None
        reference = Reference(words)
        if _may_have_relations(words):
            tagged = self._tagged(words)
            if (described := read_reference(words, lambda _: tagged)).relations:
                reference = replace(described, wording=words)
        relations = [*reference.relations]
        if origin:
            relations.append(Relation("none", (origin,)))
        if exceptions:
            relations.append(Relation(EXCEPT, tuple(exceptions)))
        return replace(reference, relations=tuple(relations))

    def _tagged(self, text: str) -> TaggedText:
        return TaggedText(text, decode_clauses(split_words(text), self._tags[text]))


def _by_its_verb(draft: Draft) -> Judgement | None:
    """Return the judgement of work that needs no model's."""
    if draft.announcement:
        return Judgement(False, False, _ANNOUNCEMENT)
    if draft.statement.act is Act.WAIT:
        return Judgement(True, False, TYPICAL_DURATION)
    if draft.of(Slot.DURATION, Slot.UNTIL):
        return None
    if draft.verb == "switch_on" and _STAYS_ON.fullmatch(head_noun(draft.target)):
        return Judgement(False, False, _BRIEF["switch_off"])
    if draft.verb in _BRIEF:
        return Judgement(False, False, _BRIEF[draft.verb])
    return None


def _may_have_relations(words: str) -> bool:
    return len(bare(words).split()) > 1
