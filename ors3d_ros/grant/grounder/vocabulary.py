"""Household classes, with their typical sizes (model-labelled), and which one a phrase names."""

import csv
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

import torch
import yaml
from lemminflect import getAllLemmas, getLemma
from torch import Tensor
from torch.nn import functional

from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.reader.words import bare
from ors3d_ros.scene.boxes import HANDY

PROMPT = "a photo of a {}."
_KEPT = 4096  # embeddings of phrases
# A phrase's own noun stands before any of these: "the lamp with a shade".
_AFTER_THE_NOUN = re.compile(
    r"\b(with|made|featuring|that|which|having|full|for|in|on|at|by|near|next|under|to)\b"
)
_BY_ITS_USE = re.compile(
    r"((some)?thing|somewhere|machine|appliance|device|gadget|place|object|item)s? "
    r"(i|we|you|they|people|one|to|for|used|where|(that|which) (?!(is|are|was|has)\b)\w+)\b"
    r"|(what|where) (i|we|you)\b"
)
# After a name, these leave the object as it is: "the oven door", "the shelf unit".
_PARTS = {
    *("door", "drawer", "handle", "lid", "top", "surface", "side", "front", "edge", "corner"),
    *("leg", "seat", "frame", "knob", "unit", "area", "set", "one", "thing", "object", "number"),
}
# Classes whose names people use for one another.
_KIN = (
    {"chair", "armchair", "stool"},
    {"table", "desk", "nightstand", "counter", "kitchen island", "workbench"},
    {"cabinet", "wardrobe", "dresser", "sideboard", "drawer", "bathroom vanity", "tv stand"},
    {"shelf", "bookshelf"},
    {"stove", "oven", "hob"},
    {"refrigerator", "mini fridge", "freezer"},
    {"trash can", "recycling bin"},
    {"door", "doorway"},
    {"window", "windowsill"},
    {"curtain", "blinds"},
    {"tv", "monitor"},
    {"bed", "mattress", "headboard", "blanket"},
    {"pillow", "cushion"},
    {"whiteboard", "blackboard", "bulletin board"},
    {"printer", "copier", "scanner"},
)
_NO_FAMILY = ("paper", "box", "can")  # toilet paper is no paper, and a fuse box no box
_HUNG = 1.15  # metres above the floor; what is usually higher is fixed to a wall
_FIXED = ("faucet", "outlet", "light switch", "vent", "toilet paper holder", "trash can")
_SPREADS = (0.35, 0.45, 0.35)  # of the logs of an object's length, width and height in its class


class Vocabulary:
    def __init__(self, priors: Priors) -> None:
        with Path(__file__).with_name("classes.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.names = [row["name"] for row in rows]
        self.embeddings = priors.embed_vocabulary([PROMPT.format(name) for name in self.names])
        columns = "long", "short", "height", "centre"
        typical = [[float(row[column]) for column in columns] for row in rows]
        self.sizes = torch.tensor(typical, device=priors.device)
        self._classes: dict[tuple[str, ...], int] = {}
        for spellings in (lambda row: [row["name"]], lambda row: row["aliases"].split("|")):
            for index, row in enumerate(rows):
                for spelling in filter(None, spellings(row)):
                    self._classes.setdefault(_lemmas(spelling), index)
        self._uses = yaml.safe_load(Path(__file__).with_name("uses.yaml").read_text("utf-8"))
        self.priors = priors
        self._embedded = dict(zip(self.names, self.embeddings, strict=True))
        self.kinds_of: Callable[[int], list[int]] = cache(self._kinds_of)
        self._read: Callable[[str], tuple[int | None, str]] = lru_cache(4096)(self._read_anew)

    def class_of(self, phrase: str) -> int | None:
        """Return the class that the phrase names: by its own noun, or by what the thing is for."""
        return self._read(phrase)[0]

    def in_class_words(self, phrase: str) -> str:
        """Return "red trash can" for "the red bin", so that every name of a class does as well."""
        return self._read(phrase)[1]

    def embed(self, phrase: str) -> Tensor:
        return self.embed_all([phrase])[0]

    def embed_all(self, phrases: Iterable[str]) -> list[Tensor]:
        """Return unit embeddings, which are kept. New phrases cost less together than apart."""
        names, kept = list(map(bare, phrases)), self._embedded
        if new := sorted({name for name in names if name not in kept}):
            texts = self.priors.embed_text([PROMPT.format(name) for name in new])
            kept.update(zip(new, texts, strict=True))
        if len(kept) > _KEPT:
            self._embedded = dict(zip(self.names, self.embeddings, strict=True))
        return [kept[name] for name in names]

    def nearest_class(self, phrase: str) -> int:
        return int((self.embeddings @ self.embed(phrase)).argmax())

    def is_plural(self, phrase: str) -> bool:
        words = _words(_AFTER_THE_NOUN.split(bare(phrase))[0])
        return bool(words) and _singular(words[-1]) != words[-1]

    def says_a_use(self, phrase: str) -> bool:
        """Return whether it names a thing only by its use: "the thing I make coffee with"."""
        return bool(_BY_ITS_USE.match(bare(phrase)))

    def is_small(self, phrase: str) -> bool:
        """Return whether it names something that a hand takes."""
        if (named := self.class_of(phrase)) is None:
            named = self.nearest_class(phrase)
        long, _, height, centre = self.sizes[named].tolist()
        return max(long, height) < HANDY and centre < _HUNG and self.names[named] not in _FIXED

    def _kinds_of(self, index: int) -> list[int]:
        """Return the class and its sorts: an office chair is a chair."""
        name = _lemmas(self.names[index])
        sorts = (kind for words, kind in self._classes.items() if words[-len(name) :] == name)
        return sorted({index, *sorts})

    def family(self, name: str) -> str:
        """Return the broadest class that a class is a sort of: "table" for "dining table"."""
        head = name.rpartition(" ")[2]
        return head if head in self.names and head not in _NO_FAMILY else name

    def are_kin(self, name: str, label: str) -> bool:
        """Return whether a thing with this label could fairly be called by that name."""
        classes = self.class_of(name), self.class_of(label)
        one, other = (self.family(self.names[own]) if own is not None else "" for own in classes)
        return name == label or (
            bool(one) and (one == other or any({one, other} <= own for own in _KIN))
        )

    def unlike(self, labels: Iterable[str]) -> list[str]:
        """Return the classes that are nothing like a thing with one of these labels."""
        likeness = zip(
            self.names, self._likeness([*labels, "wall", "floor", "ceiling"]), strict=True
        )
        return [name for name, most in likeness if most < 0.45]

    def alike(self, labels: Iterable[str]) -> list[str]:
        """Return the classes that none of these things is, those most like one of them first."""
        present = {*labels, "wall", "floor", "ceiling"}
        order = self._likeness(present).argsort(descending=True).tolist()
        names = (self.names[index] for index in order if self.sizes[index, :3].max() > HANDY)
        return [name for name in names if not any(self.are_kin(name, own) for own in present)]

    def _likeness(self, labels: Iterable[str]) -> Tensor:
        texts, mean = torch.stack(self.embed_all(labels)), self.embeddings.mean(0)
        known, given = (functional.normalize(rows - mean) for rows in (self.embeddings, texts))
        return (known @ given.T).amax(1)

    def size_fit(self, boxes: Tensor) -> Tensor:
        """Return the log likelihood of each box in the room's frame, (K, classes)."""
        extent = boxes[:, 3:] - boxes[:, :3]
        seen = torch.stack([extent[:, :2].amax(1), extent[:, :2].amin(1), extent[:, 2]], 1)
        ratios = ((seen[:, None] + 0.1) / (self.sizes[:, :3] + 0.1)).log()
        ratios /= seen.new_tensor(_SPREADS)
        lifted = (boxes[:, 2, None] + boxes[:, 5, None]) / 2 - self.sizes[:, 3]
        # Things that stand on the floor are at one height; the rest may be put anywhere.
        grounded = self.sizes[:, 3] - self.sizes[:, 2] / 2 < 0.08
        misfit = torch.cat([ratios, (lifted / torch.where(grounded, 0.2, 0.45))[..., None]], -1)
        return -2.5 * torch.log1p(misfit.square() / 4).sum(-1)  # Student's t, for the odd ones

    def _read_anew(self, phrase: str) -> tuple[int | None, str]:
        text = bare(phrase)
        if self.says_a_use(phrase):
            return (named := self._class_for(phrase)), self.names[named]
        own = _AFTER_THE_NOUN.split(text)[0] or text
        # "A bowl of fruit" is a bowl, and "a pile of books" is books.
        for part in (
            (own, *own.split(" of ")) if _lemmas(own) in self._classes else own.split(" of ")
        ):
            if found := self._noun_in(words := _words(part)):
                named, start = found
                rest = text.partition(part)[2].split()
                return named, " ".join([*words[:start], self.names[named], *rest])
        return None, text

    def _class_for(self, use: str) -> int:
        words = _words(use)
        said = {
            *words,
            *(lemma for own in words for kinds in getAllLemmas(own).values() for lemma in kinds),
        }
        fitting = [
            (len(own), name)
            for name, uses in self._uses.items()
            for own in map(str.split, uses)
            if said.issuperset(own)
        ]
        return self.names.index(max(fitting)[1]) if fitting else self.nearest_class(use)

    def _noun_in(self, words: list[str]) -> tuple[int, int] | None:
        """Return the class of the last and longest name in the words, and where that begins."""
        lemmas = tuple(map(_singular, words))
        for end in range(len(words), 0, -1):
            start = next((at for at in range(end) if lemmas[at:end] in self._classes), None)
            is_part = lemmas[end - 1] in _PARTS
            if start is not None:
                # "The fridge door" is of the fridge, where "the front door" is a door.
                whole = self._noun_in(words[:start]) if is_part and start == end - 1 else None
                owned = whole and self.sizes[whole[0], :3].max() > HANDY
                return whole if owned else (self._classes[lemmas[start:end]], start)
            if not is_part and _is_a_thing(words[end - 1]):
                return None  # a toilet seat cover is no toilet
        return None


def _lemmas(phrase: str) -> tuple[str, ...]:
    return tuple(map(_singular, _words(phrase)))


def _words(phrase: str) -> list[str]:
    return re.findall(r"[^\W_]+", phrase.lower())


def _is_a_thing(word: str) -> bool:
    """Return whether the word can be a noun, and is no adjective, adverb or participle."""
    kinds = getAllLemmas(word)
    return "NOUN" in kinds and not ({"ADJ", "ADV"} & kinds.keys() or word.endswith("ing"))


@lru_cache(4096)
def _singular(word: str) -> str:
    return getLemma(word, "NOUN")[0] if word.endswith("s") else word
