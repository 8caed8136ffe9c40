"""Draws one question about a room, with its tags."""

import random
import re
from dataclasses import dataclass
from functools import cache

from ors3d_ros.grant.reader.tags import Clause, Kind, RelationKind, Role, TaggedText
from ors3d_ros.talk.question import Intent
from ors3d_ros.training.corpus.generator import mistyped
from ors3d_ros.training.corpus.markup import (
    CLAUSE,
    FOLDER,
    expand,
    lists,
    plain,
    read_lists,
    render,
)
from ors3d_ros.training.corpus.noise import spaced, unfamiliar
from ors3d_ros.training.corpus.objects import description, noun_phrase, place, plural
from ors3d_ros.training.corpus.work import draw_chore, wording

_SHARES = {Intent.WHAT: 5, Intent.GOAL: 5, Intent.FIND: 4, Intent.COLOUR: 2, Intent.WHERE: 2}
_SHARES |= dict.fromkeys((Intent.ALL, Intent.TASK, Intent.AGAIN), 2)
_INVERSE = {
    RelationKind.ON: RelationKind.HOLDING,
    RelationKind.ABOVE: RelationKind.UNDER,
    RelationKind.UNDER: RelationKind.ABOVE,
    RelationKind.IN_FRONT: RelationKind.BEHIND,
    RelationKind.BEHIND: RelationKind.IN_FRONT,
    RelationKind.LEFT: RelationKind.RIGHT,
    RelationKind.RIGHT: RelationKind.LEFT,
}
_WISH = "{|||||please |can you |could you |help me |i need you to |how would you |make a plan to }"


@dataclass(frozen=True)
class TaggedQuestion:
    tagged: TaggedText  # of one clause
    intent: Intent
    asked: RelationKind = RelationKind.NONE
    goal: str = ""


@cache
def goal_wordings() -> dict[str, list[str]]:
    return read_lists(FOLDER / "goals.yaml")


def draw_question(rng: random.Random) -> TaggedQuestion:
    [intent] = rng.choices(list(Intent), [_SHARES.get(kind, 1) for kind in Intent])
    asked, goal = RelationKind.NONE, ""
    if intent is Intent.GOAL:
        goal = rng.choice(list(goal_wordings()))
        marked = expand(rng, rng.choice(goal_wordings()[goal]).replace("WISH ", _WISH))
    elif intent is Intent.TASK:
        chores = [draw_chore(rng, "whole", ornate=0.1) for _ in range(rng.choice((1, 1, 2, 3)))]
        timed = (plain(wording(own)) + expand(rng, "{|| ({5|10|25} minutes)}") for own in chores)
        marked = expand(rng, _WISH) + rng.choice((" and ", ", ", ", then ")).join(timed)
    elif intent is Intent.FIND and rng.random() < 0.5:
        while "where is" in (marked := description(rng)) or marked.startswith(("all ", "each ")):
            pass
    else:
        template, asked = draw_wording(rng, intent)
        marked = _filled(rng, template)
    if intent is not Intent.OTHER and rng.random() < 0.1:
        marked = expand(rng, "{hey|robot|ok|so|um|please|excuse me|now}{,|} ") + marked
    marked += "" if marked.endswith(".") else rng.choice(("?", "?", "?", "", "", "."))
    novel, typo_rate = rng.random() < 0.2, 0.08 * (rng.random() < 0.1)

    def distort(words: str, role: Role) -> str:
        words = unfamiliar(rng, words, role, marked) if novel else words
        return re.sub(r"[a-z]{4,}", lambda m: mistyped(rng, m[0], typo_rate), words)

    tagged = render(CLAUSE + marked, [Clause((), Kind.DESCRIPTION)], distort)
    return TaggedQuestion(spaced(tagged) if rng.random() < 0.05 else tagged, intent, asked, goal)


def draw_wording(rng: random.Random, intent: Intent) -> tuple[str, RelationKind]:
    """A template whose objects are still to be named, and the relation that it asks for."""
    if intent is Intent.WHAT and rng.random() < 0.2:
        asked = rng.choice([own for own in RelationKind if f"what_{own.name.lower()}" in lists()])
        return expand(rng, f"$what_{asked.name.lower()}"), asked
    elliptic = intent is Intent.AGAIN and rng.random() < 0.15
    template = expand(rng, "$again_asked" if elliptic else f"$ask_{intent.name.lower()}")
    if not (slot := re.search("REL|BACK", template)):
        return template, RelationKind.NONE
    said = rng.choice([own for own in RelationKind if f"rel_{own.name.lower()}" in lists()])
    template = template.replace(slot[0], expand(rng, f"$rel_{said.name.lower()}"))
    return template, said if slot[0] == "REL" else _INVERSE.get(said, said)


def _filled(rng: random.Random, template: str) -> str:
    def named() -> str:
        draw = rng.random()
        if draw < 0.13:
            return expand(rng, "$this")
        if draw < 0.16:
            return expand(rng, "{[the one] {$beside_it|$placed}|[the other one]|[this $common]}")
        article = rng.choices(("the", "a", "my"), (20, 2, 1))[0]
        name = noun_phrase(rng, expand(rng, "{$thing|$common}"), ornate=0.35, article=article)
        if draw < 0.2:
            return f"{name} {expand(rng, '$beside_it')}"
        return f"{name} {place(rng)}" if draw < 0.47 else name

    noun, looks = expand(rng, "{$thing|$common}"), expand(rng, "{|||$looks }")
    names = {
        "THE": named(),
        "OTHER": re.sub(r"\[(?![a-z_]+:)", "[destination:", named()),
        "ONE": noun_phrase(rng, noun, ornate=0.4, article="a"),
        "BARE": noun_phrase(rng, noun, ornate=0.2, article=""),
        "MANY": f"[{looks}{plural(noun)}]",
        "SEVERAL": expand(rng, f"[{{two|two|three|four|2|3|six}} {looks}{plural(noun)}]"),
    }
    return re.sub(
        "|".join(names), lambda m: names[m[0]], template.replace("the MANY", "[the] MANY")
    )
