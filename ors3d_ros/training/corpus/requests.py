"""Draws labelled requests: the written ones, varied and joined, and generated lists."""

import random
import re
import zlib
from collections import defaultdict
from functools import cache
from itertools import chain

from ors3d_ros.grant.reader.drafts import base_form
from ors3d_ros.grant.reader.statements import Act, Slot
from ors3d_ros.grant.reader.tags import Clause, Kind, Role
from ors3d_ros.grant.reader.words import Word, split_words
from ors3d_ros.training.corpus.annotation import LabelledWord, Labels, plain_words, read_line
from ors3d_ros.training.corpus.durations import duration
from ors3d_ros.training.corpus.generator import generate, mistyped
from ors3d_ros.training.corpus.markup import FOLDER, expand, lists, plain
from ors3d_ros.training.corpus.objects import noun_phrase, place

_GENERATED_VOICES = {"formal": 3.5, "recipe": 5, "listed": 3.5, "nouns": 0.5, "wishes": 1}
_GENERATED_SHARE = 0.13
# Nouns of one list may stand in for each other.
_KIN = ("machine", "blower", "heater", "surface", "storage", "seat", "fabric", "light", "screen")
_MORE_KIN = ("gadget", "dish", "small", "plant", "room", "basin", "meat", "veg", "meal", "bake")
_ONE_CHORE = re.compile(r"[^|<#=,.?]*\w!?:\w[^|<#=,.?]*(?<!please)")
_THING = re.compile(r"(?<=[\[{])(?:the|my|an?) [a-z ]*?(\w+)(?=[\]}])")
_ANY_OBJECT = re.compile(r"\b(go|find|pick|carry|clean):")
_JOINTS = (". ", ". ", ", and ", " and ", " and ", ", ", ", ", "; ", ". also, ", ". oh and ", "¶")
_OF_ROLE = {
    Role.ACTION: Slot.ACTION,
    Role.RELATION: Slot.TARGET,
    Role.LANDMARK: Slot.TARGET,
    **{role: Slot[role.name] for role in Role if role.name in Slot.__members__},
}


@cache
def written_lines(*, held_out: bool) -> list[str]:
    """Return the lines of requests/. A tenth are held out, for choosing between designs."""
    files = sorted((FOLDER / "requests").glob("*.txt"))
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return [line for line in lines if (zlib.crc32(line.encode()) % 10 == 0) == held_out]


def draw_request(rng: random.Random) -> list[LabelledWord]:
    if rng.random() < _GENERATED_SHARE:
        return _generated(rng)
    words = read_line(_varied(rng, rng.choice(written_lines(held_out=False))))
    for _ in range(rng.choices((0, 1, 2), (74, 21, 5))[0]):
        words = _joined(rng, words, read_line(_varied(rng, rng.choice(_sequels()))))
    if rng.random() < 0.1:
        words = plain_words(expand(rng, "{$greeting,|$greeting,|$news.|$aside.|robot}")) + words
    if rng.random() < 0.5 and words[-1].text.isalnum():
        words += plain_words(expand(rng, "{.|.|.|.|.|.|!|, please|, $closing.|. $aside.}"))
    return _noisy(rng, words)


@cache
def _sequels() -> list[str]:
    """Return the lines that mean the same after another request."""
    lines = written_lines(held_out=False)
    return [
        line
        for line in lines
        if not re.match(r"#(fix|more|skip|wait)|.*(=\?|¶|1[.)] )|[^|]*\(<d [^|]*\)$", line)
    ]


@cache
def _kin() -> dict[str, list[str]]:
    groups = [lists()[name] for name in (*_KIN, *_MORE_KIN)]
    return {noun: group for group in reversed(groups) for noun in group}


def _varied(rng: random.Random, line: str) -> str:
    """Swap a line's nouns and times, and perhaps put a frame round it."""
    if rng.random() < 0.4:
        for noun in dict.fromkeys(re.findall(r"[\[{](?:the|my) ([a-z ]+)[\]}]", line)):
            if noun in _kin() and (other := rng.choice(_kin()[noun])) not in line:
                line = re.sub(rf"(?<=\w ){noun}\b(?!!?:)", other, line)
    elif rng.random() < 0.6 and "=" not in line:
        line = "|".join(_with_any_objects(rng, part, line) for part in line.split("|"))
    if rng.random() < 0.5:
        line = re.sub(r"(?<=<d )\d+ min\w*(?=>)", "TIME", line)
        line = re.sub(r"(?<=<[sb] (at|by) )[^>]+", lambda _: expand(rng, "$clock"), line)
    if rng.random() < 0.1:
        line = re.sub(r"(?<=:)[a-z]{5,}", lambda verb: mistyped(rng, verb[0], 0.5), line)
    if "|" in line and "<" not in line and "#" not in line and rng.random() < 0.3:
        timing = expand(rng, "{ (<d TIME>)| for <d TIME>|, <d TIME>}")
        line = re.sub(r"(?<=[\]}])(?=[,.;]?( and)? \||$)", timing, line)
    if _ONE_CHORE.fullmatch(line) and rng.random() < 0.45:
        on_target = line.endswith("]") and line.count("[") == 1 and "go:" not in line
        frame = expand(rng, "{$frame|$frame|$frame_of_target}" if on_target else "$frame")
        frame = re.sub("THING", lambda _: _any_object(rng, "{$thing|$common}"), frame)
        line = frame.replace("§", "|").replace("CHORE", line)
    return re.sub("TIME", lambda _: duration(rng, spoken=rng.random() < 0.5), line)


def _with_any_objects(rng: random.Random, part: str, line: str) -> str:
    """Going, finding, carrying and cleaning suit any object."""

    def swap(thing: re.Match[str]) -> str:
        if line.count(thing[1]) > 1 or rng.random() < 0.3:
            return thing[0]
        if part[thing.start() - 1] == "{" or "go:" in part:
            return _any_object(rng, "{$room|$anchor|$surface|$storage}")
        return _any_object(rng, "$thing" if "clean:" in part else "{$belonging|$portable}")

    return _THING.sub(swap, part) if _ANY_OBJECT.search(part) else part


def _any_object(rng: random.Random, nouns: str) -> str:
    noun = expand(rng, "{$rare_noun|$coined}" if rng.random() < 0.1 else nouns)
    name = noun_phrase(rng, noun, ornate=0.15, article=rng.choice(("the",) * 6 + ("my", "a")))
    where = rng.choices(("", place(rng), expand(rng, "{in|in|of} the $room")), (70, 20, 10))[0]
    return plain(name if noun in lists()["room"] else f"{name} {where}")


def _joined(
    rng: random.Random, first: list[LabelledWord], second: list[LabelledWord]
) -> list[LabelledWord]:
    chores = [word.statement for word in (first[-1], second[0]) if word.statement]
    if len(chores) < 2 or any(labels.act is not Act.CHORE for labels in chores):
        return first + plain_words("." if first[-1].text.isalnum() else "") + second
    if second[0].slot is not Slot.ACTION:  # a time or a condition could belong to either
        return first + plain_words(rng.choice((".", ", and", ";", ". and"))) + second
    if rng.random() < 0.25:
        cue = plain_words(expand(rng, "$next"))
        for word in cue:
            word.slot, word.statement, word.opens = Slot.AFTER_PREVIOUS, chores[1], word is cue[0]
        return first + plain_words(rng.choice((",", ".", ""))) + cue + second
    return first + plain_words(rng.choice(_JOINTS)) + second


def _noisy(rng: random.Random, words: list[LabelledWord]) -> list[LabelledWord]:
    """Make it as a recogniser hears it or as a hurried person types it, or leave it."""
    draw, noisy = rng.random(), []
    for word in words:
        pause = word.slot is Slot.FILLER and word.text in ",.;:?!()-—\n"
        if pause and draw < 0.24:
            noisy += plain_words("" if draw < 0.18 else rng.choice((",", ".", "")))
            continue
        if draw < 0.1 and word.opens and rng.random() < 0.08:
            noisy += plain_words(rng.choice(("um", "uh", "er", "erm", "like", "you know")))
        if draw > 0.93 and len(word.text) > 3 and word.text.isalpha():
            word.text = mistyped(rng, word.text, 0.12)
        noisy.append(word)
    return noisy or words


def _generated(rng: random.Random) -> list[LabelledWord]:
    """Return a list or a recipe from the tagging head's generator, whose labels say less."""
    while True:
        tagged = generate(rng, _GENERATED_VOICES)
        words = split_words(tagged.text)
        if (
            words
            and len(words) < 130
            and all(_is_one_stage(c, tagged.text) for c in tagged.clauses)
        ):
            break
    labelled = [LabelledWord(word.text) for word in words]
    for clause in tagged.clauses:
        _label_clause(clause, words, labelled, tagged.text)
    return labelled


def _is_one_stage(clause: Clause, text: str) -> bool:
    roles = [span.role for span in clause.spans]
    # Those stages are one subtask only if a time in brackets ends them all, as in a recipe.
    timed = roles[-1] is Role.DURATION and text[clause.spans[-1].start - 1] == "("
    return timed or roles.count(Role.ACTION) < 2


@cache
def _verbs_of_actions() -> dict[str, set[str]]:
    """Return the verbs that each word of action has in the written requests."""
    verbs: dict[str, set[str]] = defaultdict(set)
    for word in chain.from_iterable(map(read_line, written_lines(held_out=False))):
        if word.slot is Slot.ACTION and word.statement:
            verbs[base_form(word.text)].update(word.statement.verbs)
    return dict(verbs)


def _labels_of(clause: Clause, text: str) -> Labels:
    """That generator knows a chore's type and not its verb, so several verbs may be right."""
    actions = [text[span.start : span.end] for span in clause.spans if span.role is Role.ACTION]
    known = _verbs_of_actions().get(base_form(actions[0]).split()[0], set()) if actions else set()
    if clause.kind is Kind.PARALLEL:
        verbs = {"run", *(known & {"switch_on", "open"})}
        if not known or re.search("open|access|air|vent", text[clause.spans[0].start :][:60]):
            verbs |= {"switch_on", "open"}
        hazard = clause.hazard or (
            None if re.search("oven|heat|bak|roast|radiator", text) else False
        )
    else:
        verbs, hazard = (known - {"run", "switch_on"} or {"clean"}) | {"other"}, clause.hazard
    return Labels(Act.CHORE, tuple(sorted(verbs)), hazard, None, None)


def _label_clause(
    clause: Clause, words: list[Word], labelled: list[LabelledWord], text: str
) -> None:
    labels, own = _labels_of(clause, text), []
    seen: set[Slot] = set()
    for span in clause.spans:
        slot = _OF_ROLE[span.role]
        if span.role in (Role.RELATION, Role.LANDMARK) and Slot.DESTINATION in seen:
            slot = Slot.DESTINATION
        members = [
            labelled[i] for i, word in enumerate(words) if span.start <= word.start < span.end
        ]
        for word in members:
            word.opens = word is members[0] and not (slot.is_own and slot in seen)
            word.slot = Slot.DETAIL if slot is Slot.ACTION and not word.opens else slot
            word.statement = labels
        own += members if slot.is_own else []
        seen.add(slot)
    # That generator's target is the place to go to, which need not be what is worked on.
    target = [index for index, word in enumerate(own) if word.slot is Slot.TARGET]
    lead = [word for word in own[: target[0]] if word.slot is Slot.DETAIL] if target else []
    actions = sum(span.role is Role.ACTION for span in clause.spans)
    part_of = re.search(r"the \w+ of$", " ".join(word.text for word in lead))
    if target and (part_of or len(lead) < 2) and actions < 2:
        first = own[target[0] - 3] if part_of else own[target[0]]
        for word in labelled[labelled.index(first) : labelled.index(own[target[-1]]) + 1]:
            word.slot, word.statement, word.opens = Slot.TARGET, labels, word is first
    else:
        for word in own:
            word.loose = word.slot is not Slot.ACTION
