"""Makes the drafts of one statement: one for each object, with its pronouns resolved."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.grant.grounder.room_words import names_an_area
from ors3d_ros.grant.reader.drafts import Draft, last_statement
from ors3d_ros.grant.reader.nouns import is_plural, means_all, spelled_out
from ors3d_ros.grant.reader.statements import (
    THINGS,
    Act,
    Extent,
    Segment,
    Slot,
    Statement,
)
from ors3d_ros.grant.reader.words import bare, is_pronoun

_SPEAKER = ("me", "us", "here", "myself")
_NEVER_A_PLACE = ("inside", "outside", "upstairs", "downstairs")


class Drafter:
    """`drafts` is its caller's list of the drafts so far, which it only reads."""

    def __init__(self, text: str, statements: Sequence[Statement], drafts: Sequence[Draft]) -> None:
        self.unread: list[Extent] = []
        self._text, self._statements, self._drafts = text, statements, drafts
        self._meanings: dict[Segment, list[str]] = {}  # of pronouns, and of corrected names

    def rename(self, mentions: Sequence[Segment], name: str) -> None:
        """From now on, a pronoun that points at those words stands for `name`."""
        self._meanings |= {words: [name] for words in mentions}

    def drafts_of(self, statement: Statement) -> list[Draft]:
        """Return a draft for each object of the statement's verb."""
        segments, verb, hazard = list(statement.segments), statement.verb, statement.hazard
        destination = self.destination(statement)
        if self._leans_on_the_last_verb(statement):
            model = self._drafts[-1]
            verb, hazard = model.verb, model.hazard
            segments = _with_verb_of(model, statement)
            destination = destination or model.destination
            lead = self._text[model.statement.end : statement.end].lower()
            if re.search(r"\b(same|likewise|ditto)\b", lead) and not statement.of(Slot.DURATION):
                segments += model.of(Slot.DURATION)
        segments += statement.shared
        if verb == "go" and destination and not statement.of(Slot.TARGET):
            segments = [_as_target(segment) for segment in segments]
            names, destination = [destination], ""
        else:
            names = self._targets(statement)

        said = [segment for segment in segments if segment.slot is Slot.TARGET]
        if not any(means_all(name) or is_plural(name) for name in names):
            segments = [part for part in segments if not self._is_contrast(part)]
        drafts, source = [], statement.said(Slot.SOURCE)
        origin = "" if is_pronoun(source) else source
        for number, name in enumerate(names or [""]):
            own = segments
            if len(said) > 1:
                words = said[number].text if len(said) == len(names) else name
                one = Segment(Slot.TARGET, said[0].start, said[-1].end, words)
                before, after = segments.index(said[0]), segments.index(said[-1]) + 1
                between = [part for part in segments[before:after] if not part.slot.is_own]
                own = [*segments[:before], one, *between, *segments[after:]]
            draft = Draft(statement, list(own), verb, hazard, name, destination)
            drafts.append(replace(draft, origin=origin, sharers=max(1, len(names))))
        return drafts

    def _leans_on_the_last_verb(self, statement: Statement) -> bool:
        if not self._drafts or statement.of(Slot.ACTION):
            return False
        name = statement.said(Slot.TARGET).lower()
        alike = statement.verb == self._drafts[-1].verb and bare(name) != name
        return statement.act is Act.SAME or (statement.act is Act.CHORE and alike)

    def _is_contrast(self, segment: Segment) -> bool:
        """Return whether it is the shelf of "wipe the desk, not the shelf", which asks nothing."""
        return segment.slot is Slot.EXCEPTION and self._text[: segment.start].endswith("not ")

    def _targets(self, statement: Statement) -> list[str]:
        if not (said := statement.of(Slot.TARGET)):
            return self._meaning_of(statement.target_antecedent, statement)
        names = []
        for segment in said:
            if is_pronoun(segment.text):
                names += self._resolve(segment, statement.target_antecedent, statement)
            else:
                before = names[-1:] or [draft.target for draft in self._drafts[-1:]]
                name = spelled_out(segment.text, "".join(before))
                name = re.sub(r"(?i)^both ", "", name) if len(said) > 1 else name
                held = re.match(r".+ in (?=the)", names[-1]) if names else None
                if held and names_an_area(name) and " in " not in name:
                    name = held[0] + name  # "the bins in the kitchen and the hall"
                names.append("me" if name.lower() in _SPEAKER else name)
        return names

    def destination(self, statement: Statement) -> str:
        said = statement.of(Slot.DESTINATION)
        if not said:
            return next(iter(self._meaning_of(statement.destination_antecedent, statement)), "")
        # In "bring me the cup to the table" the place says more than the person.
        places = [segment for segment in said if segment.text.lower() not in _SPEAKER]
        if not places:
            return "me"
        *others, place = places
        self.unread += [(s.start, s.end) for s in others if s.text.lower() not in _NEVER_A_PLACE]
        if is_pronoun(place.text):
            antecedent = statement.destination_antecedent
            last = self._drafts[-1].destination if self._drafts else ""
            if last and not self._meaning_of(antecedent, statement):
                return last
            return next(iter(self._resolve(place, antecedent, statement)), "")
        return place.text

    def _resolve(self, pronoun: Segment, antecedent: Extent | None, own: Statement) -> list[str]:
        replaced = next(((name.start, name.end) for name in own.of(Slot.WHICH)), None)
        names = self._meaning_of(antecedent or replaced, own)
        if not names and self._drafts and pronoun.slot is Slot.TARGET:
            names = [draft.target for draft in last_statement(self._drafts) if draft.target]
        if pronoun.text.lower() == "it":
            names = names[-1:]
        elif pronoun.text.lower() == "them" and len(names) == 1 and not is_plural(names[0]):
            inside = [draft.target for draft in self._drafts if draft.destination == names[0]]
            names = inside or names  # "put the towels in the washer, run it, and hang them up"
        if owned := re.fullmatch(r"its (.+)", pronoun.text, re.IGNORECASE):
            names = [f"{name}'s {owned[1]}" for name in names[-1:]]
        if not names:
            self.unread.append((pronoun.start, pronoun.end))
        self._meanings[pronoun] = names
        return names

    def _meaning_of(self, antecedent: Extent | None, own: Statement) -> list[str]:
        """Return the names of the things that those words stand for."""
        if antecedent is None:
            return []
        start, end = antecedent
        things = [
            segment
            for statement in self._statements
            for segment in statement.of(*THINGS, Slot.WHICH)
            if segment.start < end and start < segment.end
        ]
        if not things:
            words = self._text[start:end]
            acts = any(s.start < end and start < s.end for s in own.of(Slot.ACTION))
            return [] if acts or is_pronoun(words) or not bare(words) else [words]
        if things[0].slot is Slot.WHICH:  # "instead of mopping the porch, sweep it"
            return [re.sub(r"^\w+ing (?=(the|my|our) )", "", things[0].text)]
        things = [
            thing for thing in things if thing.slot is things[0].slot and thing not in own.segments
        ]
        names = (self._meanings.get(thing, [thing.text]) for thing in things)
        return list(dict.fromkeys(n for some in names for n in some if not is_pronoun(n)))


def _with_verb_of(model: Draft, statement: Statement) -> list[Segment]:
    """Return the statement's segments behind the model's verb: "[wipe down] the desk"."""
    own = [segment for segment in model.segments if segment.slot.is_own]
    verb = []
    for segment in own[next((i for i, s in enumerate(own) if s.slot is Slot.ACTION), len(own)) :]:
        if segment.slot in THINGS:
            break
        verb.append(replace(segment, start=statement.start, end=statement.start))
    return [*verb, *statement.segments]


def _as_target(segment: Segment) -> Segment:
    return replace(segment, slot=Slot.TARGET) if segment.slot is Slot.DESTINATION else segment
