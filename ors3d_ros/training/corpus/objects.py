"""Noun phrases with looks and places, and descriptions that point out one object."""

import random
import re

from ors3d_ros.training.corpus.markup import expand


def noun_phrase(rng: random.Random, noun: str, *, ornate: float, article: str = "the") -> str:
    """A marked target. `ornate` is the chance that it has looks."""
    looks = "$looks " if rng.random() < ornate else ""
    trim = " $trim" if rng.random() < ornate / 4 else ""
    draw = rng.random()
    if article == "the" and draw < 0.12:
        inner = "$rank" if draw < 0.07 else "[landmark:$room]"
        return expand(rng, f"[the] {inner} [{noun}{trim}]")
    if article == "the" and draw < 0.14 and not noun.endswith("s"):
        return expand(rng, f"[{{|the }}{noun} {{|number |no. }}{rng.randint(1, 12)}]")
    return expand(rng, "[" + f"{article} {looks}{noun}{trim}".strip() + "]")


def place(rng: random.Random) -> str:
    return expand(rng, "{||||{located|placed|positioned|situated} |that is }$placed")


def description(rng: random.Random) -> str:
    """One to four sentences, in which only the first naming of the object is the target."""
    noun = expand(rng, "{$thing|$common}")
    template = expand(rng, "$description")
    while noun.endswith("s") and re.search(r"ONE|\b(is|it)\b", template):
        noun = expand(rng, "$thing")
    names = {
        "THE": noun_phrase(rng, noun, ornate=0.3),
        "ONE": noun_phrase(rng, noun, ornate=0.6, article="a"),
        "BARE": noun_phrase(rng, noun, ornate=0.3, article=""),
        "MANY": f"[{plural(noun)}]",
        "SEVERAL": expand(rng, f"[{{two|two|three|2|3|four}} {{|||$hue }}{plural(noun)}]"),
        "NOUN": noun,
    }
    template = re.sub(r"\b(all|of) MANY", r"\1 [the] MANY", template)
    template = template.replace("the MANY", "[the] MANY")
    return re.sub("|".join(names), lambda m: names[m[0]], template)


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    if head.endswith(("ss", "sh", "ch", "x")):
        head += "es"
    elif not head.endswith("s"):
        head = re.sub(r"(?<=[^aeo])y$", "ie", re.sub(r"(?<=l)f$", "ve", head)) + "s"
    return head + of + rest
