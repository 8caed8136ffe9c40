"""The notation of requests/*.txt, and how a line of it becomes labelled words.

A line is one request, with `|` between its statements and `¶` for a line break:

    pick:take [the cake] out of <f the tin> and | carry:put [it] on {the rack} <s at 6>

    clean:wipe      the action, after its verb: one of VERBS, or do, on, off. It may have no word
    run!:  >do:     a hazard; the next stage of the job before it
    same:           a chore that leans on the verb before it
    #fix            an act other than a chore, from ACTS. Its unmarked words are the signal
    [..]  {..}      a target, a destination
    [it] [=]        stands for the last target, said or unsaid
    [it=the pan]    stands for those words of the line; `?` is nothing
    <d ..>          any other phrase, by its letter in SLOTS

Unmarked words after the action are details, up to a punctuation mark, a `~` or a trailing courtesy.
"""

import re
from dataclasses import dataclass, field

from ors3d_ros.grant.reader.network import Opening
from ors3d_ros.grant.reader.segments import group_words, join_segments
from ors3d_ros.grant.reader.statements import VERBS, Act, Extent, Parse, Slot, Statement
from ors3d_ros.grant.reader.words import Word, is_pronoun, split_words

SLOTS = {
    "+": Slot.DETAIL,
    "f": Slot.SOURCE,
    "x": Slot.EXCEPTION,
    "d": Slot.DURATION,
    "o": Slot.TOTAL,
    "s": Slot.START,
    "b": Slot.DEADLINE,
    "u": Slot.UNTIL,
    "e": Slot.INTERVAL,
    "n": Slot.COUNT,
    "t": Slot.AFTER_PREVIOUS,
    "p": Slot.BEFORE_PREVIOUS,
    "q": Slot.AFTER_NEXT,
    "r": Slot.BEFORE_NEXT,
    "a": Slot.AFTER_NAMED,
    "z": Slot.BEFORE_NAMED,
    "1": Slot.FIRST,
    "9": Slot.LAST,
    "k": Slot.NO_RUSH,
    "l": Slot.LATENESS,
    "c": Slot.CONDITION,
    "w": Slot.WHICH,
    "m": Slot.MESSAGE,
}
ACTS = {
    "fix": Act.CORRECT,
    "not": Act.FORBID,
    "skip": Act.SKIP,
    "more": Act.MORE_TIME,
    "done": Act.FINISHED,
    "left": Act.TIME_LEFT,
    "status": Act.STATUS,
    "ask": Act.QUESTION,
    "remind": Act.REMIND,
    "wait": Act.WAIT,
}
_VERBS = {"do": "other", "on": "switch_on", "off": "switch_off"} | {verb: verb for verb in VERBS}
_MARK = re.compile(
    r"\[(?P<target>[^\]]*)\]|\{(?P<destination>[^}]*)\}|<(?P<slot>\S) (?P<words>[^>]+)>"
    r"|#(?P<act>[a-z]+)"
    rf"|(?P<follows>>?)\b(?P<verb>same|{'|'.join(_VERBS)})(?P<hazard>!?):(?P<action>[A-Za-z-]*)"
)
_TAIL = re.compile(
    r"(^| )(for|about|around|roughly|approximately|maybe|some ?time|and|but|not|or|only|just|then"
    r"|please|pls|thanks|(right )?now|right away|today|asap|too|also|as well( as)?|plus|robot"
    r"|for (me|us)|instead( of)?|(if|when|will|would|could|can) you( can)?|that'(s|d) ?.*"
    r"|at some point|at the same time|in the meantime|meanwhile|after|before|once|when|within"
    r"|between|except|(apart|aside) from|other than|besides|excluding|save|in place of|rather than"
    r"|(along|together) with|barring|bar|minus|[&+/]|\w\)|apiece"
    r"|step|both|all|each|so that .*|because .*|while .*|before (i|we|my|the) .*)$"
)
_PREPOSITION = re.compile(r"(in|on|to|into|onto|from|under|by|near|at|off|inside|beside|behind)")


@dataclass(eq=False)
class Labels:
    """A statement's labels. Several verbs mean that any of them is right, and none is no label."""

    act: Act = Act.CHORE
    verbs: tuple[str, ...] = ()
    hazard: bool | None = False
    follows: bool | None = False
    # For the target and for the destination, each stretch of words that it may point at.
    antecedents: tuple[list["Stretch"], ...] | None = field(default_factory=lambda: ([], []))


@dataclass(eq=False)
class LabelledWord:
    text: str
    slot: Slot = Slot.FILLER
    statement: Labels | None = None  # None for filler
    opens: bool = False  # it is the first word of its phrase
    loose: bool = False  # any of a subtask's own slots is right


Stretch = tuple[LabelledWord, LabelledWord]  # its first word and its last


def plain_words(text: str) -> list[LabelledWord]:
    return [LabelledWord(word.text) for word in split_words(text.replace("¶", "\n"))]


def read_line(line: str) -> list[LabelledWord]:
    words: list[LabelledWord] = []
    things: list[tuple[Labels, Slot, list[LabelledWord], str | None]] = []
    for part in line.split("|"):
        words += _read_statement(part, things)
    _link(words, things)
    return words


def word_labels(text: list[LabelledWord]) -> tuple[list[Labels], list[int], list[Opening]]:
    """Return its statements, the number of the last one at each word, and what each word opens."""
    statements: list[Labels] = []
    owners, openings = [], []
    for word in text:
        if word.statement and word.statement not in statements:
            statements.append(word.statement)
            openings.append(Opening.STATEMENT)
        else:
            openings.append(Opening.SEGMENT if word.opens else Opening.NOTHING)
        owners.append(len(statements) - 1)
    return statements, owners, openings


def as_parse(labelled: list[LabelledWord]) -> Parse:
    """Return the words as a text, with the statements that a faultless parser would find."""
    text, words = "", []
    for word in labelled:
        glued = not text or word.text in ",.;:?!)'/-\n" or text[-1] in "('/-\n"
        if not (glued or (word.text.isdigit() and re.search(r"\d:$", text))):
            text += " "
        words.append(Word(word.text, len(text), len(text) + len(word.text)))
        text += word.text
    (statements, _, openings), slots = word_labels(labelled), [word.slot for word in labelled]

    def extent(mentions: list[Stretch]) -> Extent | None:
        places = [words[labelled.index(word)] for mention in mentions[:1] for word in mention]
        return (places[0].start, places[1].end) if places else None

    parsed = [
        Statement(
            join_segments(text, words, slots, openings, group),
            labels.act,
            (*labels.verbs, "other")[0],
            bool(labels.hazard),
            bool(labels.follows),
            extent(labels.antecedents[0]) if labels.antecedents else None,
            extent(labels.antecedents[1]) if labels.antecedents else None,
        )
        for labels, group in zip(statements, group_words(slots, openings), strict=True)
    ]
    return Parse(text, tuple(parsed))


def _read_statement(
    part: str, things: list[tuple[Labels, Slot, list[LabelledWord], str | None]]
) -> list[LabelledWord]:
    """Return its words, and add each target and destination to `things` with what it stands for."""
    labels, at = Labels(), 0
    words: list[LabelledWord] = []
    acting = after_own = False

    def add(text: str, slot: Slot) -> list[LabelledWord]:
        own = plain_words(text)
        for word in own:
            if slot is not Slot.SIGNAL or word.text.isalnum():
                word.slot, word.statement = slot, labels if slot else None
                word.opens = word is own[0] and slot not in (Slot.DETAIL, Slot.SIGNAL)
        words.extend(own)
        return own

    for mark in [*_MARK.finditer(part), None]:
        gap = part[at : mark.start() if mark else None].strip()
        slot = _slot_of(mark)
        rest = Slot.FILLER if labels.act in (Act.CHORE, Act.SAME) else Slot.SIGNAL
        details, others, leading = _split_gap(gap, slot, acting, after_own)
        add(details, Slot.DETAIL)
        add(others.replace("~", " "), rest)
        add(leading, Slot.DETAIL)
        if mark is None:
            break
        at, after_own = mark.end(), slot.is_own
        if mark["act"]:
            labels.act = ACTS[mark["act"]]
        elif mark["verb"]:
            acting, labels.hazard, labels.follows = (
                True,
                bool(mark["hazard"]),
                bool(mark["follows"]),
            )
            if mark["verb"] == "same":
                labels.act, labels.hazard = Act.SAME, None
            else:
                labels.verbs = (_VERBS[mark["verb"]],)
            add(mark["action"], Slot.ACTION)
        elif mark["slot"]:
            add(mark["words"], slot)
        else:
            said, equals, meant = (mark["target"] or mark["destination"]).partition("=")
            stands_for = meant if equals or is_pronoun(said) else None
            things.append((labels, slot, add(said, slot), stands_for))
    return words


def _slot_of(mark: re.Match[str] | None) -> Slot:
    if mark is None or mark["act"]:
        return Slot.FILLER
    if mark["slot"]:
        return SLOTS[mark["slot"]]
    if mark["verb"]:
        return Slot.ACTION
    return Slot.TARGET if mark["target"] else Slot.DESTINATION


def _split_gap(gap: str, following: Slot, acting: bool, after_own: bool) -> tuple[str, str, str]:
    """Split unmarked words into details, others, and the details that lead to the next phrase."""
    placing = following in (Slot.DESTINATION, Slot.SOURCE)
    if not (acting and after_own):
        others, _, last = gap.rpartition(" ")
        return ("", others, last) if placing and _PREPOSITION.fullmatch(last) else ("", gap, "")
    details = re.split(r"[,;:.!?(~¶—\u2013]|(^| )-( |$)|\bboth$", gap)[0].strip()
    if details != gap or not following.is_own or re.search(r"^(and|plus|as well)\b", gap):
        while (shorter := _TAIL.sub("", details)) != details:
            details = shorter
    return details, *_split_gap(gap[len(details) :], following, False, False)[1:]


def _link(
    words: list[LabelledWord], things: list[tuple[Labels, Slot, list[LabelledWord], str | None]]
) -> None:
    """Give each pronoun and unsaid object its antecedents: the noun, and other pronouns for it."""
    chains: dict[str, list[Stretch]] = {}
    last_target, last_labels = "", None
    for labels, slot, said, stands_for in things:
        name = " ".join(word.text for word in said)
        if stands_for is None:
            if slot is Slot.TARGET and labels is last_labels and last_target in chains:
                name = f"{last_target} and {name}"  # "them" is all of a statement's targets
                chains[name] = [(chains[last_target][-1][0], said[-1])]
            else:
                chains.setdefault(name, []).append((said[0], said[-1]))
        elif stands_for != "?" and labels.antecedents:
            name = " ".join(word.text for word in plain_words(stands_for)) or last_target
            chain = chains.setdefault(name, [])
            if not chain:
                chain.append(_find(name.split(), words))
            labels.antecedents[0 if slot is Slot.TARGET else 1].extend(chain)
            if len(said) == 1:
                chain.append((said[0], said[0]))
        if slot is Slot.TARGET:
            last_target, last_labels = name, labels


def _find(name: list[str], words: list[LabelledWord]) -> Stretch:
    texts = [word.text for word in words]
    for start in range(len(words)):
        if name and texts[start : start + len(name)] == name:
            return words[start], words[start + len(name) - 1]
    raise ValueError(f'no "{" ".join(name)}" to stand for in: {" ".join(texts)}')
