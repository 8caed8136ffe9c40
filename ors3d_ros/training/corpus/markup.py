"""The notation of the data files, and how it becomes a tagged text.

    {a|b|}          one of these, at random
    $name           a line of the list `name` in a YAML file beside this one, verbs.yaml aside
    [role:words]    a span, by the lower-case name of its Role or its RelationKind
    [words]         the target
    ⟨words⟩         literal square brackets
    §               a clause begins

A chore opens with its verb, unless it opens with `=`, and its unmarked words are DETAIL. Also:

    wipe_down       a verb and its particle
    *stir           a further verb
    <words>         the destination
    @               a place where the duration may go
"""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from ors3d_ros.grant.reader.tags import Clause, RelationKind, Role, Span, TaggedText

FOLDER = Path(__file__).parent
CLAUSE = "§"

_CHOICE = re.compile(r"\{([^{}]*)\}")
_LIST = re.compile(r"\$([a-z_\d]+)")
_SPAN = re.compile(r"\[(?:([a-z_]+):)?([^\[\]]*)\]")
_PIECE = re.compile(r"(\[[^\[\]]*\]|[§@])")
_BRACKETS = str.maketrans("⟨⟩", "[]")


def read_lists(path: Path) -> dict[str, list[str]]:
    blocks = yaml.safe_load(path.read_text(encoding="utf-8"))
    return {name: block.splitlines() for name, block in blocks.items()}


@cache
def lists() -> dict[str, list[str]]:
    stems = ("nouns", "places", "phrases", "formal", "steps", "questions", "orders", "frames")
    paths = [*(FOLDER / f"{stem}.yaml" for stem in stems), *FOLDER.glob("goals_for_boxes/*.yaml")]
    files = map(read_lists, paths)
    return {name: lines for file in files for name, lines in file.items()}


def expand(rng: random.Random, template: str) -> str:
    """Settles every choice and list in a template."""
    while "{" in template or "$" in template:
        # Lists go first: a closing brace may be all that ends a list's name.
        while "$" in template:
            template = _LIST.sub(lambda m: "{" + rng.choice(lists()[m[1]]) + "}", template)
        template = _CHOICE.sub(lambda m: rng.choice(m[1].split("|")), template)
    return re.sub(r"\ba (?=[aeio]|u[mp])", "an ", template)


def plain(marked: str) -> str:
    return " ".join(_SPAN.sub(r"\2", marked).replace("@", "").split()).replace(" ,", ",")


def with_details(marked: str) -> str:
    """Marks all unmarked words as DETAIL."""
    return "".join(
        piece if index % 2 else re.sub(r"\S(.*\S)?", r"[detail:\g<0>]", piece)
        for index, piece in enumerate(_PIECE.split(marked))
    )


def render(
    marked: str, clauses: Sequence[Clause], distort: Callable[[str, Role], str]
) -> TaggedText:
    """Strips the marks, and gives each of `clauses` the spans that follow its § sign."""
    text = ""
    spans: list[list[Span]] = []
    for piece in _PIECE.split(marked):
        if piece == CLAUSE:
            spans.append([])
            continue
        match = _SPAN.fullmatch(piece)
        role, relation = _meaning(match[1]) if match else (Role.FILLER, RelationKind.NONE)
        words = distort(match[2] if match else piece, role).translate(_BRACKETS)
        words = re.sub(r" +(?=[ ,.;:?!)\n])", "", words)
        if not text or text[-1] in " \n":
            words = words.lstrip(" ")
        if words.startswith(tuple(",.;:?!)\n")):
            text = text.rstrip(" ")
        if role is not Role.FILLER and words.strip():
            start = len(text) + len(words) - len(words.lstrip())
            spans[-1].append(Span(start, len(text) + len(words.rstrip()), role, relation))
        text += words
    tagged = (replace(c, spans=tuple(own)) for c, own in zip(clauses, spans, strict=True))
    return TaggedText(text.rstrip(), tuple(tagged))


def _meaning(name: str | None) -> tuple[Role, RelationKind]:
    key = (name or "target").upper()
    if key in Role.__members__:
        return Role[key], RelationKind.NONE
    return Role.RELATION, RelationKind[key]
