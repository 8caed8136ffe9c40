"""The chores: those written out whole, and those made by crossing verbs with nouns."""

import random
import re
from dataclasses import dataclass, replace
from functools import cache

from ors3d_ros.grant.reader.tags import Kind
from ors3d_ros.training.corpus.markup import FOLDER, expand, lists, plain, read_lists, with_details
from ors3d_ros.training.corpus.objects import noun_phrase, place

_PARALLEL_SHARE = 0.4
_FORMAL_ONLY = ("openable", "spout")  # elsewhere, opening a door is no more than that
_DOUBLED = re.compile(r"^(un)?[^aeiou]*[aeiou][bdgmnprt]$|^(begin|program|repot|transfer)$")
_CARRY = (
    "{put|place|set|leave|lay|put_back} % {on|onto|on top of} <the $surface>",
    "{put|place|store|stow|drop|toss|pack} % {in|into|inside} <the {$looks |||}$storage>",
    "{bring|take|carry|move|return|transfer} % {to|over to|back to} <the {$looks |||}$anchor>",
)


@dataclass(frozen=True)
class Chore:
    """A line of a data file."""

    template: str
    kind: Kind
    hazard: bool
    minutes: float
    source: str  # the file of a whole chore, or the list of nouns that a verb takes

    @property
    def verb(self) -> str:
        return self.template.split()[0]

    @property
    def inflects(self) -> bool:
        """Whether it can follow "please" or take an -ing form."""
        return not self.template.startswith("=") and ". " not in self.template


def _chores(section: str, source: str, lines: list[str]) -> list[Chore]:
    kind = Kind.PARALLEL if section.startswith("parallel") else Kind.HANDS_ON
    entries = (line.split(" ", 1) for line in lines)
    hazard = section.endswith("hazard")
    return [Chore(text, kind, hazard, float(minutes), source) for minutes, text in entries]


@cache
def whole_chores() -> list[Chore]:
    return [
        chore
        for path in sorted((FOLDER / "chores").glob("*.yaml"))
        for section, lines in read_lists(path).items()
        for chore in _chores(section, path.stem, lines)
    ]


@cache
def verbs() -> list[Chore]:
    return [
        chore
        for key, lines in read_lists(FOLDER / "verbs.yaml").items()
        for chore in _chores(key.split()[0], key.split()[1], lines)
    ]


@cache
def _pool(group: str, kind: Kind) -> list[Chore]:
    if group in ("crossed", "formal"):
        unfit = _FORMAL_ONLY if group == "crossed" else ()
        return [c for c in verbs() if c.kind is kind and c.source not in unfit]
    chores = [chore for chore in whole_chores() if chore.kind is kind]
    if group == "whole":
        return [chore for chore in chores if chore.inflects]
    return [chore for chore in chores if chore.source == group]


def draw_chore(rng: random.Random, group: str, *, ornate: float) -> Chore:
    """A chore with its choices settled, from "crossed", "formal", "whole" or a file's name."""
    kind = Kind.PARALLEL if rng.random() < _PARALLEL_SHARE else Kind.HANDS_ON
    chore = rng.choice(_pool(group, kind) or _pool("whole", kind))
    if group not in ("crossed", "formal"):
        return replace(chore, template=_adorned(rng, expand(rng, chore.template), ornate))
    if kind is Kind.HANDS_ON and rng.random() < 0.1:
        chore = Chore(rng.choice(_CARRY), kind, False, 2, "portable")
    return replace(chore, template=_crossed(rng, chore, ornate, formal=group == "formal"))


def chore_on(rng: random.Random, noun: str, words: str) -> tuple[Kind, str, str]:
    """Work that suits a noun, on the object in `words`: as a command, and in -ing form."""
    fitting = [chore for chore in verbs() if noun in lists()[chore.source]]
    unattended = [
        chore
        for chore in fitting
        if chore.kind is Kind.PARALLEL and chore.source not in _FORMAL_ONLY
    ]
    hands_on = [chore for chore in verbs() if chore.source == "thing"] + fitting
    if not unattended or rng.random() < 0.3:
        chore = rng.choice([chore for chore in hands_on if chore.kind is Kind.HANDS_ON])
    else:
        chore = rng.choice(unattended)
    template = expand(rng, chore.template if "%" in chore.template else chore.template + " %")
    chore = replace(chore, template=template.replace("%", words))
    return chore.kind, plain(wording(chore)), plain(wording(chore, ing=True))


def _adorned(rng: random.Random, text: str, ornate: float) -> str:
    """Now and then gives looks or a place to the target that ends a chore."""
    match = re.search(r"\[the ([a-z ]+)\]$", text)
    if not match or text.startswith("=") or rng.random() > ornate:
        return text
    where = " " + place(rng) if rng.random() < 0.5 else ""
    return text[: match.start()] + noun_phrase(rng, match[1], ornate=0.7) + where


def _crossed(rng: random.Random, chore: Chore, ornate: float, *, formal: bool) -> str:
    template = expand(rng, chore.template if "%" in chore.template else chore.template + " %")
    noun = expand(rng, "$" + chore.source)
    article = rng.choices(("the", "my", "our", "that", ""), (85, 4, 1, 3, 7))[0]
    if article == "that" and noun.endswith("s"):
        article = "those"
    target = noun_phrase(rng, noun, ornate=ornate, article=article)
    ends = template.endswith("%")
    if formal and ends and rng.random() < 0.5:
        target += " " + expand(rng, "$chain")
    elif rng.random() < (0.1 + ornate / 2) * (1 if ends else 0.3):
        target += " " + place(rng)
    if chore.kind is Kind.HANDS_ON and template == chore.verb + " %" and chore.source == "hard":
        target = expand(rng, "{|||the $part of }") + target
    if ends and rng.random() < ornate / 2:
        target += " " + expand(rng, _purpose(chore, noun))
    return template.replace("%", target.strip()).strip()


def _purpose(chore: Chore, noun: str) -> str:
    if chore.kind is Kind.HANDS_ON:
        fits = chore.source in ("hard", "soft", "furniture")
        return "$purpose" if fits else "{carefully|properly|for the guests|to keep things in order}"
    if chore.source == "openable":
        return "$purpose_open"
    for group in ("light", "screen", "appliance"):
        if noun in lists()[group] and chore.source != "gadget":
            return f"{{$purpose_{group}|$purpose_{group}|$purpose_parallel}}"
    return "$purpose_parallel"


def gerund(verb: str) -> str:
    if _DOUBLED.search(verb):
        return verb + verb[-1] + "ing"
    return (verb if verb == "saute" else re.sub(r"(?<=[^e])e$", "", verb)) + "ing"


def wording(chore: Chore, *, ing: bool = False) -> str:
    """The subtask's own text, every word of it marked."""

    def action(match: re.Match[str]) -> str:
        verb, *particle = match[1].split("_")
        return f"[action:{' '.join([gerund(verb) if ing else verb, *particle])}]"

    text = chore.template[1:] if chore.template.startswith("=") else "*" + chore.template
    text = re.sub(r"\*([a-z_-]+)", action, text)
    return with_details(re.sub(r"<([^<>]*)>", r"[destination:\1]", text))
