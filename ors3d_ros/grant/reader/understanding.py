"""Goes through a request's statements in order, and makes drafts, instructions and unread words."""

import re
from dataclasses import replace

from ors3d_ros.grant.reader.drafts import Draft, base_form, head_noun, is_same_thing, named_drafts
from ors3d_ros.grant.reader.durations import parse_duration
from ors3d_ros.grant.reader.statements import Act, Extent, Parse, Segment, Slot, Statement
from ors3d_ros.grant.reader.times import is_relative
from ors3d_ros.grant.reader.words import bare, is_pronoun
from ors3d_ros.plan import Instruction

_THINGS = (Slot.TARGET, Slot.DESTINATION, Slot.SOURCE)
_TIMES = (Slot.DURATION, Slot.START, Slot.DEADLINE, Slot.UNTIL, Slot.INTERVAL, Slot.COUNT)
_SPEAKER = ("me", "us", "here", "myself")
_NEVER_A_PLACE = ("inside", "outside", "upstairs", "downstairs")
_EVERY = re.compile(r"(all|every\w*|each|both)\b", re.IGNORECASE)


def means_all(phrase: str) -> bool:
    return bool(_EVERY.match(phrase))


def is_plural(phrase: str) -> bool:
    return bool(re.search(r"[^s]s$", head_noun(phrase)))


class Understanding:
    """What a parse asks for, with its pronouns resolved and its corrections made."""

    def __init__(self, parse: Parse) -> None:
        self.drafts: list[Draft] = []
        self.instructions: list[Instruction] = []
        self.unread: list[Extent] = list(parse.doubted)
        self.forbids = False  # it says what not to do, or takes back what it said
        self._text, self._statements = parse.text, _whole_statements(parse.statements)
        self._meanings: dict[Segment, list[str]] = {}  # of pronouns, and of corrected names
        self._previous = Act.CHORE
        for statement in self._statements:
            self._take(statement)
            self._previous = statement.act

    def _take(self, statement: Statement) -> None:
        self.unread += [(words.start, words.end) for words in statement.of(Slot.CONDITION)]
        match statement.act:
            case Act.CHORE | Act.SAME:
                self._add_chore(statement)
            case Act.CORRECT:
                self._correct(statement)
            case Act.FORBID | Act.SKIP:
                self._drop(statement)
            case Act.MORE_TIME:
                self._add_time(statement)
            case Act.REMIND | Act.WAIT:
                self._add_pause(statement)
            case Act.QUESTION:
                question = self._text[statement.start : statement.end]
                whole = len(self._statements) == 1
                self.instructions.append(Instruction("question", self._text if whole else question))
            case _:
                self._report(statement)

    def _leave_unread(self, words: Statement | Segment) -> None:
        self.unread.append((words.start, words.end))

    def _last_drafts(self) -> list[Draft]:
        return [draft for draft in self.drafts if draft.statement is self.drafts[-1].statement]

    def _add_chore(self, statement: Statement) -> None:
        timed_name = statement.of(Slot.TARGET) and (
            statement.of(*_TIMES) or statement.verb != "other"
        )
        if statement.act is Act.SAME or timed_name or statement.of(Slot.ACTION):
            drafts, last = self._drafts_of(statement), self._last_drafts()
            for draft in drafts:
                self._absorb_pick(draft, last)
            self.drafts += drafts
        else:
            self._leave_unread(statement)

    def _drafts_of(self, statement: Statement) -> list[Draft]:
        """Return a draft for each object of the statement's verb."""
        segments, verb, hazard = list(statement.segments), statement.verb, statement.hazard
        destination = self._destination(statement)
        if statement.act is Act.SAME and self.drafts and not statement.of(Slot.ACTION):
            model = self.drafts[-1]
            verb, hazard = model.verb, model.hazard
            segments = _with_verb_of(model, statement)
            destination = destination or model.destination
        if verb == "go" and destination and not statement.of(Slot.TARGET):
            segments = [_as_target(segment) for segment in segments]
            names, destination = [destination], ""
        else:
            names = self._targets(statement)

        said = [segment for segment in segments if segment.slot is Slot.TARGET]
        if len(names) > 1 and len(statement.of(Slot.DURATION)) > 1:
            self.unread += [(time.start, time.end) for time in statement.of(Slot.DURATION)[:-1]]
        if not any(means_all(name) or is_plural(name) for name in names):
            segments = [part for part in segments if not self._is_contrast(part)]
        drafts, origin = [], _unless_pronoun(statement.said(Slot.SOURCE))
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
                before = names[-1:] or [draft.target for draft in self.drafts[-1:]]
                name = _spelled_out(segment.text, "".join(before))
                name = re.sub(r"(?i)^both ", "", name) if len(said) > 1 else name
                names.append("me" if name.lower() in _SPEAKER else name)
        return names

    def _destination(self, statement: Statement) -> str:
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
            return next(iter(self._resolve(place, statement.destination_antecedent, statement)), "")
        return place.text

    def _resolve(self, pronoun: Segment, antecedent: Extent | None, own: Statement) -> list[str]:
        names = self._meaning_of(antecedent, own)
        if not names and self.drafts and pronoun.slot is Slot.TARGET:
            names = [draft.target for draft in self._last_drafts() if draft.target]
        if pronoun.text.lower() == "it":
            names = names[-1:]
        if owned := re.fullmatch(r"its (.+)", pronoun.text, re.IGNORECASE):
            names = [f"{name}'s {owned[1]}" for name in names[-1:]]
        if not names:
            self._leave_unread(pronoun)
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
            for segment in statement.of(*_THINGS, Slot.WHICH)
            if segment.start < end and start < segment.end
        ]
        if not things:
            words = self._text[start:end]
            acts = any(s.start < end and start < s.end for s in own.of(Slot.ACTION))
            return [] if acts or is_pronoun(words) or not bare(words) else [words]
        things = [
            thing for thing in things if thing.slot is things[0].slot and thing not in own.segments
        ]
        names = (self._meanings.get(thing, [thing.text]) for thing in things)
        return list(dict.fromkeys(n for some in names for n in some if not is_pronoun(n)))

    def _absorb_pick(self, carry: Draft, last: list[Draft]) -> None:
        """Make one carry of "take it" or "find it" and the "put it here" that follows."""
        if carry.verb != "carry" or carry.of(Slot.START):
            return
        for pick in (draft for draft in last if draft in self.drafts):
            fetches = pick.verb == "carry" and not pick.destination and not pick.of(Slot.DETAIL)
            takes = pick.verb in ("pick", "find") or (
                pick.verb == "unload" and pick.of(Slot.SOURCE)
            )
            if (takes or fetches) and is_same_thing(pick.target, carry.target):
                self.drafts.remove(pick)
                carry.opening, carry.target = pick.own_words(self._text), pick.target
                carry.statement = replace(pick.statement, verb="carry")
                carry.origin = pick.origin
                kept = [part for part in carry.segments if part.slot is not Slot.AFTER_PREVIOUS]
                carry.segments = [part for part in pick.segments if not part.slot.is_own] + kept
                return

    def _add_pause(self, statement: Statement) -> None:
        draft = Draft(statement, list(statement.segments), "other", hazard=False)
        if statement.act is Act.REMIND:
            draft.announcement = draft.said(Slot.MESSAGE) or "It is time."
            if draft.of(Slot.DURATION) and not draft.of(Slot.START, Slot.INTERVAL):
                draft.amend(Slot.START, f"in {draft.said(Slot.DURATION)}")
            if not statement.of(Slot.START, Slot.DURATION, Slot.INTERVAL, Slot.CONDITION):
                self._leave_unread(statement)
        elif not statement.of(Slot.DURATION, Slot.START, Slot.UNTIL):
            self._leave_unread(statement)
            return
        self.drafts.append(draft)

    def _named(self, statement: Statement) -> list[Draft]:
        """Return the earlier drafts that it names, which are the last ones if it names none."""
        names = [name.text for name in _names_in(statement) if not is_pronoun(name.text)]
        if not self.drafts or not (names or statement.of(Slot.WHICH)):
            return self._last_drafts()
        if not names:
            everything = any(map(means_all, (name.text for name in statement.of(Slot.WHICH))))
            return list(self.drafts) if everything else self._last_drafts()
        named = [draft for name in names for draft in named_drafts(name, self.drafts)]
        return list(dict.fromkeys(named))

    def _drop(self, statement: Statement) -> None:
        self.forbids = True
        names = [name.text for name in _names_in(statement) if not is_pronoun(name.text)]
        general = [draft for draft in self.drafts if means_all(draft.target)]
        named = [draft for draft in self._named(statement) if not (names and draft in general)]
        if statement.act is Act.FORBID:  # "wipe the desk, but don't move the desk lamp"
            signal = {base_form(word) for word in re.findall(r"\w+", statement.said(Slot.SIGNAL))}
            named = [
                draft
                for draft in named
                if any(is_same_thing(draft.target, name) for name in names)
                and signal & {base_form(draft.said(Slot.ACTION)), "do", "leave", "bother"}
                and not signal & {"move", "touch", "use"}
            ]
        self.drafts = [draft for draft in self.drafts if draft not in named]
        others = [name for name in names if not named_drafts(name, named)] if named else names
        if general and others and not named:
            general[-1].segments += [replace(n, slot=Slot.EXCEPTION) for n in _names_in(statement)]
        elif statement.act is Act.SKIP and (len(names) > 1 or not named):
            self.instructions += [Instruction("skip", name) for name in (others if names else [""])]

    def _report(self, statement: Statement) -> None:
        name = statement.said(Slot.WHICH)
        if statement.act is Act.FINISHED and name and (named := named_drafts(name, self.drafts)):
            self.drafts = [draft for draft in self.drafts if draft not in named]
        else:
            self.instructions.append(Instruction(statement.act.name.lower(), _unless_pronoun(name)))

    def _add_time(self, statement: Statement) -> None:
        if not statement.of(Slot.DURATION):
            self._leave_unread(statement)
            return
        seconds = parse_duration(statement.of(Slot.DURATION)[-1].text)
        if timed := [draft for draft in self._named(statement) if draft.of(Slot.DURATION)]:
            total = parse_duration(timed[-1].said(Slot.DURATION)) + seconds
            timed[-1].amend(Slot.DURATION, f"{total} s")
        else:
            name = _unless_pronoun(statement.said(Slot.WHICH))
            self.instructions.append(Instruction("more_time", name, seconds))

    def _correct(self, statement: Statement) -> None:
        taken_back = self._previous in (Act.SKIP, Act.FORBID) and statement.of(Slot.ACTION)
        named = [] if taken_back else self._named(statement)
        if named and statement.of(Slot.ACTION):
            self._replace_work(named, statement)
        elif named and statement.of(*_THINGS, *_TIMES, Slot.FIRST, Slot.LAST, Slot.EXCEPTION):
            self._amend_things(named, statement)
            self._amend_times(named, statement)
        elif statement.of(Slot.ACTION, Slot.TARGET):
            name = _unless_pronoun(statement.said(Slot.WHICH))
            if taken_back and self.instructions and self.instructions[-1].kind == "skip":
                self.instructions.append(Instruction("instead", self.instructions.pop().phrase))
            elif not taken_back:
                self.instructions.append(Instruction("instead", name))
            self.drafts += self._drafts_of(statement)
        else:
            self._leave_unread(statement)

    def _replace_work(self, named: list[Draft], statement: Statement) -> None:
        """Put other work in the place of the named work. What it leaves unsaid may stay."""
        old = [draft for draft in named if draft.statement is named[-1].statement]
        new = self._drafts_of(statement)
        for draft in new:
            model = next((own for own in old if is_same_thing(own.target, draft.target)), old[-1])
            draft.target = draft.target or model.target
            same_verb = base_form(draft.said(Slot.ACTION)) == base_form(model.said(Slot.ACTION))
            if same_verb or is_same_thing(model.target, draft.target) or not model.target:
                stated = {segment.slot for segment in draft.segments}
                kept = [s for s in model.segments if not s.slot.is_own and s.slot not in stated]
                draft.segments += [s for s in kept if same_verb or s.slot is not Slot.DURATION]
                if draft.verb == model.verb:
                    draft.destination = draft.destination or model.destination
        place = self.drafts.index(old[0])
        self.drafts[place:] = new + [draft for draft in self.drafts[place:] if draft not in old]

    def _amend_things(self, named: list[Draft], statement: Statement) -> None:
        last, which = named[-1], statement.said(Slot.WHICH)
        targets = [words.text for words in statement.of(Slot.TARGET) if not is_pronoun(words.text)]
        destination = self._destination(statement) if statement.of(Slot.DESTINATION) else ""
        if targets and which and is_same_thing(last.destination, which):
            destination, targets = targets[0], []
        if targets:
            old = last.target
            name = _spelled_out(targets[0], old)
            for draft in [own for own in self.drafts if own is last or (old and own.target == old)]:
                self._meanings |= {words: [name] for words in draft.of(Slot.TARGET)}
                draft.target = name
                if not is_pronoun(draft.said(Slot.TARGET)):
                    draft.amend(Slot.TARGET, name)
            for other in targets[1:]:
                self.drafts.append(replace(last, segments=list(last.segments), target=other))
                self.drafts[-1].amend(Slot.TARGET, other)
        for draft in named:
            draft.segments += statement.of(Slot.EXCEPTION)
            if destination and (draft.destination or draft is last):
                name = _spelled_out(destination, draft.destination)
                self._meanings |= {words: [name] for words in draft.of(Slot.DESTINATION)}
                draft.move_to(name, statement.said(Slot.DETAIL))
            if statement.of(Slot.SOURCE):
                draft.origin = statement.said(Slot.SOURCE)

    def _amend_times(self, named: list[Draft], statement: Statement) -> None:
        for slot in (*_TIMES, Slot.FIRST, Slot.LAST):
            if not statement.of(slot):
                continue
            drafts, words = named, statement.of(slot)[-1].text
            if not statement.of(Slot.WHICH, Slot.TARGET):  # the last to have such a time is meant
                timed = [draft for draft in self.drafts if draft.of(slot)]
                drafts = [own for own in timed if own.statement is timed[-1].statement] or named
            elif statement.of(Slot.TARGET):
                drafts = named[-1:]
            elif slot is Slot.DURATION:
                drafts = [draft for draft in named if draft.of(slot)] or named
            for draft in drafts:
                draft.amend(slot, _completed(words, draft.said(slot), slot))


def _whole_statements(statements: tuple[Statement, ...]) -> list[Statement]:
    """Join each statement that has times or cues and no work to the chore beside it."""
    whole: list[Statement] = []
    waiting: tuple[Segment, ...] = ()
    for statement in statements:
        signals = statement.of(Slot.SIGNAL, Slot.WHICH, Slot.MESSAGE, *_TIMES, *_THINGS)
        is_chore = statement.act in (Act.CHORE, Act.SAME)
        if statement.of(Slot.ACTION, Slot.TARGET) or (signals and not is_chore):
            whole.append(replace(statement, segments=waiting + statement.segments))
            waiting = ()
        elif whole and statement.of(*_TIMES, *_THINGS) and not waiting:
            whole[-1] = replace(whole[-1], segments=whole[-1].segments + statement.segments)
        else:
            waiting += statement.segments
    if any(segment.slot not in (Slot.SIGNAL, Slot.DETAIL) for segment in waiting):
        whole.append(Statement(waiting))
    return whole


def _with_verb_of(model: Draft, statement: Statement) -> list[Segment]:
    """Return the statement's segments behind the model's verb: "[wipe down] the desk"."""
    own = [segment for segment in model.segments if segment.slot.is_own]
    verb = []
    for segment in own[next((i for i, s in enumerate(own) if s.slot is Slot.ACTION), len(own)) :]:
        if segment.slot in _THINGS:
            break
        verb.append(replace(segment, start=statement.start, end=statement.start))
    return [*verb, *statement.segments]


def _as_target(segment: Segment) -> Segment:
    return replace(segment, slot=Slot.TARGET) if segment.slot is Slot.DESTINATION else segment


def _names_in(statement: Statement) -> list[Segment]:
    return statement.of(Slot.WHICH, *(() if statement.act is Act.CORRECT else (Slot.TARGET,)))


def _spelled_out(name: str, earlier: str) -> str:
    """Return "the blue mug" for "the blue one" after "the red mug"."""
    return re.sub(r"(?<=\w )ones?\b(?! of)", lambda one: head_noun(earlier) or one[0], name)


def _unless_pronoun(name: str) -> str:
    return "" if is_pronoun(name) else name


def _completed(new: str, old: str, slot: Slot) -> str:
    """Give a corrected time what it leaves unsaid: "2 hours, no, 3" is 3 hours."""
    if not old or (is_relative(new) and re.search(r"[a-z]$", new) and " " in new):
        return new
    if slot is Slot.DURATION or is_relative(old):
        unit = re.search(r"(?<![a-z])(sec|min|hour|hr)\w*$", old.lower())
        has_unit = is_relative(re.sub(r"^\W*(with)?in ", "", new)) or re.match(r"at |by ", new)
        return f"{new} {unit[0]}" if unit and not has_unit else new
    day = r"tomorrow|tonight|morning|evening|afternoon|\w+day"
    for kind in (r"(?<![a-z])[ap]\.?m\b\.?", day):
        if not re.search(f"{kind}|{day}", new.lower()):
            new = " ".join([new, *re.findall(kind, old.lower())])
    return new
