"""Turns the model's spans into subtasks: their words, numbers and links."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import SequenceMatcher

from lemminflect import getAllLemmas, getLemma
from text_to_num import alpha2digit

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.reader.durations import parse_duration
from ors3d_ros.grant.reader.tags import Clause, Kind, RelationKind, Role, Span, TaggedText
from ors3d_ros.grant.reader.words import bare, tidy
from ors3d_ros.plan import Reference, Relation, Request, Subtask

MAX_CHARACTERS = 8000
MAX_SUBTASKS = 50

Tagger = Callable[[str], TaggedText]


@dataclass(frozen=True)
class TaggingReader:
    """The shipped reader."""

    tag: Tagger

    def read(self, task: str, now: datetime) -> Request:
        return Request(tuple(read_task(task, self.tag)))


def read_task(task: str, tag: Tagger) -> list[Subtask]:
    tagged = tag(checked(task, "task"))
    text = tagged.text
    # A bare name counts as a chore only with a time beside it: "dishwasher, 40 min".
    clauses = [c for c in tagged.clauses if c.kind != Kind.DESCRIPTION or _spans(c, Role.DURATION)]
    wanted = [clause for clause in clauses if not _spans(clause, Role.NEGATION)]
    if not wanted:
        reason = "the task only says what not to do" if clauses else "I find no chore in the task"
        raise Refusal(f'{reason}: try "wipe the table (5 minutes)"', ErrorCode.INVALID_TASK)
    _check_count(len(wanted))
    links = _links(text, clauses)
    readings, verb = [], ""
    for number, clause in enumerate(wanted, 1):
        earlier = [clauses[a] for a, b in links if clauses[b] is clause and clauses[a] in wanted]
        after = tuple(sorted(wanted.index(other) + 1 for other in earlier))
        subtask = replace(_subtask(number, text, clause), after=after)
        if verb and _is_gapped(text, wanted[number - 2], clause):
            own = f"{verb} {subtask.text}"
            subtask = replace(subtask, text=own, action=_as_command(own, verb))
        else:
            verb = _verb(text, clause)
        readings.append(_with_references(subtask, text, clause))
    return readings


def read_ready(subtasks: Sequence[Subtask], tag: Tagger) -> list[Subtask]:
    """For callers that know their subtasks. The model adds targets, hazards and missing times."""
    _check_count(len(subtasks))
    readings = []
    for number, given in enumerate(subtasks, 1):
        if given.id not in (0, number):
            message = f"subtask {number} has id {given.id}: ids count from 1, in the order given"
            raise Refusal(message, ErrorCode.INVALID_TASK)
        text = checked(given.text, f"text of subtask {number}")
        has_references = given.target_reference or given.destination_reference
        if has_references and given.duration:  # it has been read before
            readings.append(replace(given, id=number, target=None, destination=None))
            continue
        tagged = tag(text)
        if not tagged.clauses and not given.duration:
            message = f'subtask {number} needs a duration: I cannot estimate one for "{text}"'
            raise Refusal(message, ErrorCode.INVALID_TASK)
        clause = tagged.clauses[0] if tagged.clauses else Clause((), Kind.HANDS_ON)
        subtask = replace(
            given,
            id=number,
            text=text,
            action=_as_command(text, _verb(text, clause)),
            duration=given.duration or _estimate(clause),
            estimated=not given.duration,
            hazard=given.hazard or any(clause.hazard for clause in tagged.clauses),
            target=None,
            destination=None,
        )
        readings.append(subtask if has_references else _with_references(subtask, text, clause))
    return readings


def read_reference(description: str, tag: Tagger) -> Reference:
    """What a description points out. If the model finds no target in it, all of it is the name."""
    tagged = tag(checked(description, "description"))
    targets = (_references(tagged.text, clause)[0] for clause in tagged.clauses)
    return next(filter(None, targets), Reference(tagged.text))


def checked(text: str, what: str, limit: int = MAX_CHARACTERS) -> str:
    if len(text) > limit:
        message = f"the {what} has {len(text)} characters; the limit is {limit}"
        raise Refusal(message, ErrorCode.INVALID_TASK)
    if not (text := tidy(text)):
        raise Refusal(f"the {what} is empty", ErrorCode.INVALID_TASK)
    return text


def _check_count(count: int) -> None:
    if count > MAX_SUBTASKS:
        message = f"the task has {count} subtasks; the limit is {MAX_SUBTASKS}"
        raise Refusal(message, ErrorCode.INVALID_TASK)


def _spans(clause: Clause, *roles: Role) -> list[Span]:
    return [span for span in clause.spans if span.role in roles]


def _time(text: str, clause: Clause, role: Role) -> float | None:
    """Seconds. Of several times in a clause the last counts: "rest it 5 minutes (8 minutes)"."""
    spans = _spans(clause, role)
    if not spans:
        return None
    start = spans[-1].start
    for span in reversed(spans[:-1]):
        if text[span.end : start].strip() in ("", ",", "and"):  # "1 hour, 20 minutes"
            start = span.start
    return parse_duration(text[start : spans[-1].end])


def _own_text(text: str, clause: Clause) -> str:
    """The user's words for the work itself, without numbering, durations and cues."""
    own, previous = "", None
    for span in clause.spans:
        if Role.ACTION <= span.role <= Role.LANDMARK:
            own += (text[previous.end : span.start] if previous else " ") + text[
                span.start : span.end
            ]
            previous = span
        else:
            previous = None
    return " ".join(own.split()).removesuffix(" and").strip(" .,;:")


def _subtask(number: int, text: str, clause: Clause) -> Subtask:
    own = _own_text(text, clause)
    stated, late = _time(text, clause, Role.DURATION), _time(text, clause, Role.LATENESS)
    duration = _estimate(clause) if stated is None else stated
    if not duration:
        raise Refusal(f'"{own}" cannot take no time at all', ErrorCode.INVALID_TASK)
    no_rush = math.inf if _spans(clause, Role.NO_RUSH) else None
    return Subtask(
        id=number,
        text=own,
        action=_as_command(own, _verb(text, clause)),
        duration=duration,
        estimated=stated is None,
        parallel=clause.kind == Kind.PARALLEL,
        hazard=clause.hazard,
        max_late=no_rush if late is None else late,
    )


def _estimate(clause: Clause) -> float:
    return 60.0 * max(1, round((clause.typical_duration or 0) / 60))


def _verb(text: str, clause: Clause) -> str:
    """Nothing if the clause is no command: "the table needs wiping"."""
    first = next(iter(_spans(clause, Role.ACTION, Role.TARGET)), None)
    return text[first.start : first.end] if first and first.role is Role.ACTION else ""


def _is_gapped(text: str, previous: Clause, clause: Clause) -> bool:
    """Whether it leans on the verb before it: "wipe the table (5 min) and the desk (3 min)"."""
    first = clause.spans[0]
    name = text[first.start : first.end].lower()
    return (
        first.role is Role.TARGET
        and bare(name) != name
        and not _spans(clause, Role.ACTION, Role.DETAIL)
        and clause.kind == previous.kind
        and bool(re.fullmatch(r"[\s),]*(and )?", text[previous.spans[-1].end : first.start], re.I))
    )


def _as_command(own: str, own_verb: str) -> str:
    """Words that can follow "I will"."""
    own = own.rstrip(".!")
    if not own_verb:
        return f'see to "{own}"'
    verb, space, rest = (own.lower() if own.isupper() else own).partition(" ")
    verb = verb.lower()
    if verb.endswith("ing") and verb not in getAllLemmas(verb, "VERB").get("VERB", ()):
        verb = getLemma(verb, "VERB")[0]
    return verb + space + rest


def _with_references(subtask: Subtask, text: str, clause: Clause) -> Subtask:
    target, destination = _references(text, clause)
    return replace(subtask, target_reference=target, destination_reference=destination)


def _references(text: str, clause: Clause) -> tuple[Reference | None, Reference | None]:
    """The target and the destination."""
    split = next(iter(_spans(clause, Role.DESTINATION)), None)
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


def _links(text: str, clauses: list[Clause]) -> set[tuple[int, int]]:
    """Pairs of clause indices, the earlier first."""
    links = set()
    for here, clause in enumerate(clauses):
        for span in clause.spans:
            match span.role:
                # In "after that cycle ends", the name says more than the place in the list.
                case Role.AFTER_PREVIOUS if not _spans(clause, Role.AFTER_NAMED):
                    links.add((here - 1, here))
                case Role.BEFORE_PREVIOUS:
                    links.add((here, here - 1))
                case Role.AFTER_NEXT:
                    links.add((here + 1, here))
                case Role.BEFORE_NEXT:
                    links.add((here, here + 1))
                case Role.AFTER_NAMED:
                    links |= {(other, here) for other in _named(text, span, clauses, here)}
                case Role.BEFORE_NAMED:
                    links |= {(here, other) for other in _named(text, span, clauses, here)}
    return {link for link in links if min(link) >= 0 and max(link) < len(clauses)}


def _named(text: str, span: Span, clauses: list[Clause], here: int) -> list[int]:
    """The other clauses that a span names: by number, by letter, or by their words."""
    name = text[span.start : span.end].lower()
    others = [index for index in range(len(clauses)) if index != here]
    own = {index: _own_text(text, clauses[index]).lower() for index in others}
    numbers = [int(digits) for digits in re.findall(r"\d+", alpha2digit(name, "en", threshold=0))]
    if re.fullmatch(r"\W*[a-z]\W*", name):
        numbers = [ord(name.strip("(). ")[0]) - ord("a") + 1]
    if numbers and not (len(name) > 5 and any(name in words for words in own.values())):
        if missing := [number for number in numbers if number - 1 not in others]:
            message = (
                f"subtask {here + 1} is ordered against {missing[0]}, which is no other subtask"
            )
            raise Refusal(message, ErrorCode.INVALID_TASK)
        return [number - 1 for number in numbers]

    def likeness(index: int) -> tuple[float, bool, int]:
        """Ties go to the nearest earlier clause."""
        pairs = (
            max(SequenceMatcher(None, word, other).ratio() for other in own[index].split() or [""])
            for word in name.split()
            if word not in ("the", "a", "my")
        )
        return sum(ratio**4 for ratio in pairs), index < here, -abs(index - here)

    return [max(others, key=likeness)] if others else []
