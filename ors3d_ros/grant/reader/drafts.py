"""A chore while its request is being read, and how other words find it by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lemminflect import getAllLemmas, getLemma
from text_to_num import alpha2digit

from ors3d_ros.grant.reader.nouns import standard_name
from ors3d_ros.grant.reader.statements import Segment, Slot, Statement

_COMMANDS = {"go": "go to", "pick": "pick up", "carry": "bring", "other": "see to"}
_NAMES_NOTHING = {"the", "a", "an", "my", "our", "of", "in", "on", "to", "one", "job", "task"}
_EVERYTHING = re.compile(r"(\w+ (of )?)?(all|both|everything|any of)( (of )?\w+)?|the lot")


@dataclass(eq=False)
class Draft:
    """One subtask to be. A correction changes it, and each object of a shared verb has its own."""

    statement: Statement
    segments: list[Segment]
    verb: str
    hazard: bool
    target: str = ""  # with a pronoun resolved, as is the destination
    destination: str = ""
    opening: str = ""  # the words of a pick that became part of this carry
    origin: str = ""  # where the target is to be had
    announcement: str = ""
    sharers: int = 1  # how many objects the verb has
    for_the_speaker: bool = False  # "fetch the mug" has no destination in its words
    gathers: bool = False  # "collect the mugs" means all of them
    after: list["Draft"] = field(default_factory=list)

    def of(self, *slots: Slot) -> list[Segment]:
        return [segment for segment in self.segments if segment.slot in slots]

    def said(self, slot: Slot) -> str:
        return " ".join(segment.text for segment in self.of(slot))

    def amend(self, slot: Slot, words: str) -> None:
        """Put `words` where that slot's were, or else at the end."""
        old = self.of(slot)
        place = self.segments.index(old[0]) if old else len(self.segments)
        end = self.statement.end
        new = replace(old[0], text=words) if old else Segment(slot, end, end, words)
        self.segments = [segment for segment in self.segments if segment.slot is not slot]
        self.segments.insert(place, new)

    def move_to(self, destination: str, preposition: str) -> None:
        """Give it another destination, and the word before that if one was said."""
        if preposition:
            old = self.of(Slot.DESTINATION)
            place = self.segments.index(old[0]) - 1 if old else -1
            if old and self.segments[place].slot is Slot.DETAIL:
                self.segments[place] = replace(self.segments[place], text=preposition)
            elif not old:
                self.amend(Slot.DETAIL, preposition)
        self.destination = destination
        self.amend(Slot.DESTINATION, destination)

    def own_words(self, text: str) -> str:
        """Return the user's words for the work itself, without times and cues."""
        words, previous = "", None
        for segment in self.segments:
            if segment.slot.is_own:
                gap = text[previous.end : segment.start] if previous else ""
                words += (gap if re.fullmatch(r"[\w', -]{1,24}", gap) else " ") + segment.text
            previous = segment if segment.slot.is_own else None
        own = " ".join(words.split()).removesuffix(" and").strip(" ,.;:")
        return f"{self.opening} and {own}" if self.opening else own

    def command(self) -> str:
        """Return what was understood, as words that can follow "I will"."""
        own = [segment for segment in self.segments if segment.slot.is_own]
        action = next(iter(self.of(Slot.ACTION)), None)
        usual = _COMMANDS.get(self.verb, self.verb.replace("_", " "))
        if (action and action is own[0]) or (
            action and self.verb not in ("carry", "switch_on", "switch_off", "run")
        ):
            verb = base_form(action.text)
        else:  # "the vase goes on the shelf", "lights off"
            verb = usual if self.verb != "carry" or "to" in self.said(Slot.DETAIL) else "put"
            verb = usual if self.destination in ("", "me") else verb
            own = [segment for segment in own if segment.text.lower() not in verb.split()]
        parts = [] if self.of(Slot.TARGET) else [self.target]
        for segment in own:
            if segment.slot is Slot.TARGET:
                parts.append(self.target or segment.text)
            elif segment.slot is Slot.DESTINATION and segment.text.lower() not in ("here", "there"):
                parts.append("you" if self.destination == "me" else self.destination)
            elif segment is not action:
                parts.append(segment.text)
        if self.destination and not self.of(Slot.DESTINATION):
            particle = bool(parts) and re.search(r"\b(in|on|into|to)$", parts[-1])
            parts.append(self.destination if particle else f"in {self.destination}")
        if exceptions := [segment.text for segment in self.of(Slot.EXCEPTION)]:
            parts.append(f"except {' and '.join(exceptions)}")
        rest = " ".join(" ".join(parts).split()).replace(" ,", ",").removesuffix(" and")
        rest = re.sub(r"^(The|An?|My|Our|All|Every|Th[eo]se|This)\b", lambda m: m[0].lower(), rest)
        return f"{verb} {rest.lower() if rest.isupper() else rest}".strip()

    def things(self) -> list[str]:
        """Return what it works on or in, apart from where it brings things."""
        within = r"\b(?:in|from|out of) (the(?: \w+){1,2})(?:,|$)"
        places = re.findall(within, f"{self.target}, {self.said(Slot.DETAIL)}")
        owner = re.findall(r"^(.+)'s ", self.target)
        return [name for name in (self.target, self.origin, *places, *owner) if name]


def base_form(verb: str) -> str:
    """Return "wipe" for "Wiping" or "wiped"."""
    first, space, rest = verb.lower().partition(" ")
    lemmas = getAllLemmas(first, "VERB").get("VERB", ())
    if first not in lemmas and (lemmas or first.endswith(("ing", "ed"))):
        first = getLemma(first, "VERB")[0]
    return first + space + rest


def is_verb(words: str) -> bool:
    return bool(getAllLemmas(words.lower().partition(" ")[0], "VERB"))


def last_statement(drafts: Sequence[Draft]) -> list[Draft]:
    return [draft for draft in drafts if draft.statement == drafts[-1].statement]


def named_drafts(name: str, drafts: Sequence[Draft]) -> list[Draft]:
    """Return the drafts that fit a name best: by their number, their letter or their words."""
    name = name.lower()
    statements = list(dict.fromkeys(draft.statement for draft in drafts))
    if _EVERYTHING.fullmatch(name):
        return list(drafts)
    wanted = _stems(name)
    fits = [len(wanted & _stems(_all_words(draft))) for draft in drafts]
    position = re.sub(r"(?<=\w) (one|job|task|chore|thing|item)$", "", name)
    digits = alpha2digit(position.replace("the former", "1"), "en", threshold=0)
    if re.fullmatch(r"\W*[a-z]\W*", name):
        numbers = [ord(name.strip("(). ")) - ord("a") + 1]
    elif re.fullmatch(r"(the |that )?(last|latter|previous)( \w+)?", name):
        numbers = [len(statements)]
    elif re.fullmatch(r"(the |steps? |tasks? |number |item |#)?[\d, ]+(and \d+|[a-z]{2})?", digits):
        numbers = [int(number) for number in re.findall(r"\d+", digits)]
    else:
        best = max(fits, default=0)
        return [draft for draft, fit in zip(drafts, fits, strict=True) if fit == best > 0]
    return [draft for draft in drafts if statements.index(draft.statement) + 1 in numbers]


def _all_words(draft: Draft) -> str:
    said = draft.of(Slot.ACTION, Slot.DETAIL, Slot.DURATION, Slot.MESSAGE)
    return " ".join(
        [draft.target, draft.destination, draft.origin, *(segment.text for segment in said)]
    )


def _stems(words: str) -> set[str]:
    """Return stems short enough for "the mopping" to meet "mop", and "the wash" "the washer"."""
    found = set(re.findall(r"[^\W_]{2,}|\d", standard_name(words))) - _NAMES_NOTHING
    return {re.sub(r"(?<=...)(ers?|es?|s)$", "", base_form(word)) for word in found}
