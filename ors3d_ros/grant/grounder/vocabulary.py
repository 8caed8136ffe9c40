"""Household classes, with their typical sizes (model-labelled), and which one a phrase names."""

import csv
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

import torch
from lemminflect import getLemma
from torch import Tensor
from torch.nn import functional

from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.reader.words import bare
from ors3d_ros.scene.boxes import HANDY

PROMPT = "a photo of a {}."
# A phrase's own noun stands before any of these: "the lamp with a shade".
_AFTER_THE_NOUN = re.compile(r"\b(with|made|featuring|that|which|having|full|for|in|on|at|by)\b")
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
        self._priors = priors
        self.embed: Callable[[str], Tensor] = lru_cache(4096)(self._embed)

    def class_of(self, phrase: str) -> int | None:
        """Return the class of the phrase's own noun, which is the last and longest name in it."""
        words = _lemmas(_AFTER_THE_NOUN.split(bare(phrase))[0] or phrase)
        spans = ((start, end) for end in range(len(words), 0, -1) for start in range(end))
        names = (words[start:end] for start, end in spans)
        return next((self._classes[name] for name in names if name in self._classes), None)

    def is_small(self, phrase: str) -> bool:
        """Return whether it names something that a hand takes."""
        if (named := self.class_of(phrase)) is None:
            named = int((self.embeddings @ self.embed(phrase)).argmax())
        long, _, height, centre = self.sizes[named].tolist()
        return max(long, height) < HANDY and centre < _HUNG and self.names[named] not in _FIXED

    def kinds_of(self, index: int) -> list[int]:
        """Return the class and its sorts: an office chair is a chair."""
        name = _lemmas(self.names[index])
        sorts = (kind for words, kind in self._classes.items() if words[-len(name) :] == name)
        return sorted({index, *sorts})

    def family(self, name: str) -> str:
        """Return the broadest class that a class is a sort of: "table" for "dining table"."""
        head = name.rpartition(" ")[2]
        return head if head in self.names and head not in _NO_FAMILY else name

    def unlike(self, labels: Iterable[str]) -> list[str]:
        """Return the classes that nothing with one of these labels could fairly be called."""
        texts = torch.stack([self.embed(label) for label in {*labels, "wall", "floor", "ceiling"}])
        mean = self.embeddings.mean(0)
        known, given = (functional.normalize(rows - mean) for rows in (self.embeddings, texts))
        likeness = zip(self.names, (known @ given.T).amax(1), strict=True)
        return [name for name, most in likeness if most < 0.45]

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

    def _embed(self, phrase: str) -> Tensor:
        if (name := bare(phrase)) in self.names:
            return self.embeddings[self.names.index(name)]
        return self._priors.embed_text([PROMPT.format(name)])[0]


def _lemmas(phrase: str) -> tuple[str, ...]:
    return tuple(map(_singular, re.findall(r"[^\W_]+", phrase.lower())))


@lru_cache(4096)
def _singular(word: str) -> str:
    return getLemma(word, "NOUN")[0] if word.endswith("s") else word
