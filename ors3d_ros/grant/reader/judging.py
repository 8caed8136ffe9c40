"""What the language model adds to a draft: its type, its usual duration and its references."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch

from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.reader.drafts import Draft
from ors3d_ros.grant.reader.references import read_reference
from ors3d_ros.grant.reader.statements import Act, Slot
from ors3d_ros.grant.reader.tagger import TYPICAL_DURATION
from ors3d_ros.grant.reader.tags import Kind
from ors3d_ros.grant.reader.words import bare, split_words
from ors3d_ros.plan import EXCEPT, Reference, Relation

# Seconds, for the verbs that are hands-on and brief whatever their object.
_BRIEF = {"go": 60, "find": 120, "pick": 60, "carry": 120, "close": 60, "switch_off": 60}
_ANNOUNCEMENT = 1.0  # seconds
# The parser's verb weighs this much against the language model's log odds that work is parallel.
_LEANING = {"run": 3.0, "switch_on": 0.0, "open": 0.0}
_HANDS_ON_LEANING = -3.0
# Whatever the models say, it is a hazard to leave one of these on.
_HOT = re.compile(r"\b(oven|heater|hob|stove|grill|burner|cooktop|iron)s?\b", re.IGNORECASE)


class Judgement(NamedTuple):
    parallel: bool
    hazard: bool
    duration: float  # seconds that such work usually takes


@torch.inference_mode()
def judge(language: LanguageModel, draft: Draft) -> Judgement:
    if draft.announcement:
        return Judgement(False, False, _ANNOUNCEMENT)
    if draft.statement.act is Act.WAIT:
        return Judgement(True, False, TYPICAL_DURATION)
    timed = bool(draft.of(Slot.DURATION, Slot.UNTIL))
    if not timed and (draft.verb in _BRIEF or draft.verb == "open"):
        return Judgement(False, False, _BRIEF.get(draft.verb, 60))
    command = draft.command()
    tags = language([split_words(command)])
    kind, hazard, duration = (part[0].mean(0) for part in (tags.kind, tags.hazard, tags.duration))
    leaning = _LEANING.get(draft.verb, _HANDS_ON_LEANING)
    parallel = float(kind[Kind.PARALLEL] - kind[Kind.HANDS_ON]) + leaning > 0
    if draft.statement.parallel is not None:
        parallel = draft.statement.parallel
    hot = (parallel or draft.verb == "switch_on") and _HOT.search(
        re.sub("microwave oven", "", command)
    )
    minutes = max(1, round(TYPICAL_DURATION * math.exp(duration) / 60))
    return Judgement(parallel, draft.hazard or bool(hot) or bool(hazard > 0), 60.0 * minutes)


def reference_to(
    language: LanguageModel, words: str, origin: str = "", exceptions: Sequence[str] = ()
) -> Reference | None:
    """Return the name and the relations in a target's words, or None if there are no words."""
    if not words:
        return None
    reference = Reference(words)
    if len(bare(words).split()) > 1:
        described = read_reference(words, language.tag)
        if described.relations:
            reference = replace(described, wording=words)
    relations = [*reference.relations]
    if origin:
        relations.append(Relation("none", (origin,)))
    if exceptions:
        relations.append(Relation(EXCEPT, tuple(exceptions)))
    return replace(reference, relations=tuple(relations))
