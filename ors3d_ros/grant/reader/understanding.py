"""Goes through a request's statements in order, and makes drafts, instructions and unread words."""

import re
from dataclasses import replace

from ors3d_ros.grant.reader.accounting import says_the_opposite
from ors3d_ros.grant.reader.completing import complete
from ors3d_ros.grant.reader.corrections import AMENDABLE, amend_things, amend_times, replace_work
from ors3d_ros.grant.reader.drafting import Drafter
from ors3d_ros.grant.reader.drafts import Draft, base_form, is_verb, last_statement, named_drafts
from ors3d_ros.grant.reader.durations import parse_duration
from ors3d_ros.grant.reader.nouns import is_same_thing, means_all
from ors3d_ros.grant.reader.regrouping import regrouped
from ors3d_ros.grant.reader.statements import (
    THINGS,
    TIMES,
    Act,
    Extent,
    Parse,
    Segment,
    Slot,
    Statement,
)
from ors3d_ros.grant.reader.words import is_pronoun
from ors3d_ros.plan import Instruction

_OF_NO_USE = {
    Act.CHORE: (Slot.WHICH, Slot.MESSAGE),
    Act.FORBID: TIMES,  # "don't start before nine" may well have been meant
    Act.SKIP: TIMES,
    Act.FINISHED: (Slot.START, Slot.DEADLINE),
    Act.MORE_TIME: (Slot.START, Slot.DEADLINE),
}
_KEEP_OUT = re.compile(
    r"\b((stay|keep) (out|off|away|clear)|go(ing)? (in|into|near)|enter|us(e|ing))\b"
)
# "Don't clean the sofa" is about cleaning it, and not about other work at the sofa.
_UNWANTED = re.compile(
    r"\b(?:don\W?t|do not|forget about|never mind) (?!(?:do|bother|worry|touch|use|forget)$)(\w+)$"
)
_TELL_WHERE = re.compile(r"(tell me|let me know) where (you (find|found) )?(it|they|them)\b")
_MANNER = re.compile(r"\b(without|not (on|with|at|in|too|above|over|under))\b")


class Understanding:
    """What a parse asks for, with its pronouns resolved and its corrections made."""

    def __init__(self, parse: Parse) -> None:
        self.drafts: list[Draft] = []
        self.instructions: list[Instruction] = []
        self.unread: list[Extent] = list(parse.doubted)
        self.forbids = False  # it says what not to do, or takes back what it said
        self._text, self._statements = parse.text, regrouped(parse.statements, parse.text)
        self._drafter = Drafter(self._text, self._statements, self.drafts)
        self._previous, self._dropped = Act.CHORE, list[Draft]()
        for statement in self._statements:
            self._take(statement)
            self._previous = statement.act
        if not (self.drafts or self.instructions):  # "I asked you to mop the hall, but leave it"
            self.instructions += [Instruction("skip", draft.command()) for draft in self._dropped]
        complete(self.drafts, self._text)
        self.unread += self._drafter.unread

    def _take(self, statement: Statement) -> None:
        unusable = statement.of(Slot.CONDITION, *_OF_NO_USE.get(statement.act, ()))
        self.unread += [(words.start, words.end) for words in unusable]
        if says_the_opposite(statement, self._text):
            self._leave_unread(statement)
            return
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
                found = self.drafts and self.drafts[-1].verb == "find"  # which says where
                if not (found and _TELL_WHERE.match(question.lower())):
                    self.instructions.append(
                        Instruction("question", self._text if whole else question)
                    )
            case _:
                self._report(statement)

    def _leave_unread(self, words: Statement | Segment) -> None:
        self.unread.append((words.start, words.end))

    def _add_chore(self, statement: Statement) -> None:
        implies_work = (
            statement.act is Act.SAME or statement.of(*TIMES) or statement.verb != "other"
        )
        if statement.of(Slot.ACTION) or (statement.of(Slot.TARGET) and implies_work):
            drafts, last = self._drafter.drafts_of(statement), last_statement(self.drafts)
            for draft in drafts:
                self._absorb_pick(draft, last)
            self.drafts += drafts
            if any(map(_lacks_an_object, drafts)) and not statement.of(Slot.TARGET):
                self._leave_unread(statement)
        else:
            self._leave_unread(statement)

    def _absorb_pick(self, carry: Draft, last: list[Draft]) -> None:
        """Make one carry of "take it" or "find it" and the "put it here" that follows."""
        if carry.verb != "carry" or carry.of(Slot.START):
            return
        for pick in (draft for draft in last if draft in self.drafts):
            fetches = pick.verb == "carry" and not pick.destination
            fetches = fetches and bool(pick.origin or not pick.of(Slot.DETAIL))
            takes = pick.verb in ("pick", "find") or (
                pick.verb == "unload" and pick.of(Slot.SOURCE)
            )
            # "The jam lives in the pantry, so put it there" says one carry twice.
            again = pick.verb == "carry" and carry.said(Slot.DESTINATION).lower() == "there"
            if (takes or fetches or again) and is_same_thing(pick.target, carry.target):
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
            draft.segments += statement.shared
            draft.announcement = draft.said(Slot.MESSAGE) or "it is time"
            if draft.of(Slot.DURATION) and not draft.of(Slot.START, Slot.INTERVAL):
                draft.amend(Slot.START, f"in {draft.said(Slot.DURATION)}")
            if not draft.of(Slot.START, Slot.DURATION, Slot.INTERVAL, Slot.CONDITION):
                self._leave_unread(statement)
        elif not statement.of(Slot.DURATION, Slot.START, Slot.UNTIL):
            self._leave_unread(statement)
            return
        self.drafts.append(draft)

    def _named(self, statement: Statement) -> list[Draft]:
        """Return the earlier drafts that it names, which are the last ones if it names none."""
        names = [name.text for name in _names_in(statement) if not is_pronoun(name.text)]
        if not self.drafts or not (names or statement.of(Slot.WHICH)):
            return last_statement(self.drafts)
        if not names:
            everything = any(map(means_all, (name.text for name in statement.of(Slot.WHICH))))
            return list(self.drafts) if everything else last_statement(self.drafts)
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
        self.drafts[:] = [draft for draft in self.drafts if draft not in named]
        self._dropped += named
        others = [name for name in names if not named_drafts(name, named)] if named else names
        signal_words = statement.said(Slot.SIGNAL).lower()
        alone = len(self._statements) == 1 and names  # "no need to mop the hall", of work in hand
        unwanted = _UNWANTED.search(signal_words) if alone else None
        stops = (
            statement.act is Act.SKIP
            or "stop" in signal_words
            or (alone and "need" in signal_words)
            or unwanted
        )
        if general and others and not named:
            general[-1].segments += [replace(n, slot=Slot.EXCEPTION) for n in _names_in(statement)]
        elif not (stops or named) and self._restricts(statement):
            self._leave_unread(statement)
        elif stops and (len(names) > 1 or not named):
            phrases = [f"{unwanted[1]} {name}" for name in others] if unwanted else others
            self.instructions += [Instruction("skip", own) for own in (phrases if names else [""])]

    def _restricts(self, prohibition: Statement) -> bool:
        """Return whether it limits how or where the work is done, which no subtask can hold."""
        words = self._text[prohibition.start : prohibition.end].lower()
        if not any(own.act is Act.CHORE for own in self._statements):
            return False
        has_its_place = bool(self.drafts and self.drafts[-1].destination)  # "not on the floor"
        return bool(_KEEP_OUT.search(words) or (_MANNER.search(words) and not has_its_place))

    def _report(self, statement: Statement) -> None:
        name = statement.said(Slot.WHICH)
        if statement.act is Act.FINISHED and name and (named := named_drafts(name, self.drafts)):
            self.drafts[:] = [draft for draft in self.drafts if draft not in named]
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
            replace_work(self.drafts, self._drafter, named, statement)
        elif named and statement.of(*THINGS, *AMENDABLE, Slot.EXCEPTION):
            amend_things(self.drafts, self._drafter, named, statement)
            amend_times(self.drafts, named, statement)
        elif statement.of(Slot.ACTION, Slot.TARGET):
            name = _unless_pronoun(statement.said(Slot.WHICH))
            if taken_back and self.instructions and self.instructions[-1].kind == "skip":
                self.instructions.append(Instruction("instead", self.instructions.pop().phrase))
            elif not taken_back:
                self.instructions.append(Instruction("instead", name))
            self.drafts += self._drafter.drafts_of(statement)
        else:
            self._leave_unread(statement)


def _lacks_an_object(draft: Draft) -> bool:
    """Return False for "vacuum" or "bake for an hour", which say enough."""
    if draft.target or draft.of(Slot.DURATION) or (draft.destination and draft.verb != "carry"):
        return False
    return draft.verb not in ("other", "clean") or not is_verb(draft.said(Slot.ACTION))


def _names_in(statement: Statement) -> list[Segment]:
    return statement.of(Slot.WHICH, *(() if statement.act is Act.CORRECT else (Slot.TARGET,)))


def _unless_pronoun(name: str) -> str:
    return "" if is_pronoun(name) else name
