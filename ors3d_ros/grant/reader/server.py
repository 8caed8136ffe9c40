"""A parser that asks an OpenAI-compatible server, and keeps only what quotes the request."""

import re
from importlib.resources import files
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict

from ors3d_ros.grant.reader.chat import Chat
from ors3d_ros.grant.reader.statements import VERBS, Act, Extent, Parse, Segment, Slot, Statement
from ors3d_ros.grant.reader.words import split_words

_JOINING_WORDS = {"and", "for", "please", "the", "a", "to", "of", "also", "about", "you", "can"}


class _Quotation(BaseModel):
    model_config = ConfigDict(extra="forbid")
    slot: Literal[tuple(slot.name.lower() for slot in Slot)]  # type: ignore[valid-type]
    words: str


class _Marked(BaseModel):
    model_config = ConfigDict(extra="forbid")
    act: Literal[tuple(act.name.lower() for act in Act)]  # type: ignore[valid-type]
    segments: list[_Quotation]
    verb: Literal[VERBS]  # type: ignore[valid-type]
    hazard: bool
    target_stands_for: str
    destination_stands_for: str


class _Markup(BaseModel):
    model_config = ConfigDict(extra="forbid")
    statements: list[_Marked]


class ServerParser(Chat):
    def __call__(self, text: str) -> Parse:
        return _located(self.ask(_instructions(), text, _Markup), text)


def _instructions() -> list[dict[str, Any]]:
    """Return the system prompt, and examples as earlier turns."""
    prompt = yaml.safe_load((files(__package__) / "prompt.yaml").read_text(encoding="utf-8"))
    messages = [{"role": "system", "content": prompt["system"]}]
    for request, statements in prompt["examples"].items():
        unsaid = {"hazard": False, "target_stands_for": "", "destination_stands_for": ""}
        for statement in statements:
            pairs = (next(iter(segment.items())) for segment in statement["segments"])
            statement["segments"] = [{"slot": slot, "words": words} for slot, words in pairs]
        answer = _Markup.model_validate({"statements": [unsaid | own for own in statements]})
        messages.append({"role": "user", "content": request})
        messages.append({"role": "assistant", "content": answer.model_dump_json()})
    return messages


def _located(markup: _Markup, text: str) -> Parse:
    """Find each quotation in the text. Words that none accounts for are doubted."""
    statements, doubted = [], []
    covered: list[Extent] = []
    for marked in markup.statements:
        segments, invents = [], False
        for quotation in marked.segments:
            extent = _find(quotation.words, text, covered[-1][1] if covered else 0)
            if extent is None:
                invents = True
                continue
            covered.append(extent)
            if (slot := Slot[quotation.slot.upper()]) is not Slot.FILLER:
                segments.append(Segment(slot, *extent, text[slice(*extent)]))
        if not segments:
            continue
        statement = Statement(
            tuple(segments),
            Act[marked.act.upper()],
            marked.verb,
            marked.hazard,
            target_antecedent=_find(marked.target_stands_for, text),
            destination_antecedent=_find(marked.destination_stands_for, text),
        )
        statements.append(statement)
        if invents:
            doubted.append((statement.start, statement.end))
    for word in split_words(text):
        weighty = word.text.isalnum() and word.text not in _JOINING_WORDS
        if weighty and not any(start <= word.start < end for start, end in covered):
            doubted.append((word.start, word.end))
    return Parse(text, tuple(statements), tuple(doubted))


def _find(words: str, text: str, start: int = 0) -> Extent | None:
    """Return where the text next has those words whole: "5 minutes" is not in "25 minutes"."""
    pattern = re.compile(rf"(?<!\w)(?<!\d[.,:/]){re.escape(words.strip())}(?!\w|[.,:/]\d)", re.I)
    found = pattern.search(text, start) if words.strip() else None
    return found.span() if found else None
