"""Which objects a question's phrases stand for: none, one or many."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from text_to_num import alpha2digit
from torch import Tensor

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.grounder.head import Choices
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.words import bare
from ors3d_ros.plan import Reference
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.names import Name, look_up
from ors3d_ros.talk.inventory import Inventory
from ors3d_ros.talk.question import phrases_of

MOST = 60  # objects that one phrase may stand for
_ID = re.compile(r"(?:(?:object|item|id|number|no\.)\s*)+#?\s*(\d{1,9})|#\s*(\d{1,9})")
_PRONOUN = re.compile(
    r"it|its|they|them|there|here|(this|that|these|those)( (ones?|things?|objects?|items?))?"
)
_ONE = re.compile(r"\b(ones?|others?|things?|objects?|items?)$")
_NEVER = -50.0  # a log fit
_ANOTHER_KIND = -2.0  # the log fit to "the one" of a thing unlike the last
_MISPLACED = -3.0  # the log fit of colour and place, from which they say no
_DOUBTFUL, _ONE_OBJECT = 0.25, 0.25  # a score, and an IoU
# How far, in log score, one of many may lag the best: in its colour and place, and in all.
_AGREEING, _COMPARABLE = 1.5, 3.0


@dataclass(frozen=True)
class Referent:
    phrase: str
    choices: Choices
    every: list[int]  # the places in `choices` of all that fit
    perhaps: list[int]  # and of those that are too doubtful to be found

    @property
    def query(self) -> int:
        return int(self.choices.queries[0])

    @property
    def score(self) -> float:
        return float(self.choices.scores[0])

    def runner_up(self) -> "Referent | None":
        rest = Choices(*(values[1:] for values in self.choices))
        return Referent(self.phrase, rest, [], []) if len(rest.queries) else None


class Referents:
    """For one question. `pointed` is a query, and `focus` holds those of the turn before."""

    def __init__(
        self,
        room: Inventory,
        grant: Grant,
        names: Iterable[Name] = (),
        pointed: int | None = None,
        focus: Sequence[int] = (),
    ) -> None:
        self._room, self._grant = room, grant
        self._names = names
        self._pointed, self._focus = pointed, list(focus)
        self._fit = lru_cache(self._fit_of)

    def given(self, phrase: str) -> list[int] | None:
        """Return the queries of an id, a pronoun or a taught name, and None for other phrases."""
        words = " ".join(phrase.lower().split())
        if number := _ID.fullmatch(bare(words)):
            return [self._room.with_id(int(number[1] or number[2]))]
        pronoun = _PRONOUN.fullmatch(words)
        if self._pointed is not None and points(phrase):
            return [self._pointed]
        if pronoun and not self._focus:
            raise Refusal(f'I do not know what "{phrase}" is: name an object, or point at one')
        if pronoun:
            return self._focus
        name = look_up(phrase, self._names)
        return None if not name or (query := self._room.query_of(name.box)) is None else [query]

    def find(self, reference: Reference, residual: Tensor | None = None) -> Referent:
        if self._pointed is None and not self._focus:  # "a desk with a chair under it"
            relations = reference.relations
            kept = (one for one in relations if not any(map(_PRONOUN.fullmatch, one.landmarks)))
            reference = replace(reference, relations=tuple(kept))
        choices = self._choose(reference, residual)
        fitting = choices.agreement >= choices.agreement[0] - _AGREEING
        fitting &= choices.ranks >= choices.ranks[0] - _COMPARABLE
        fitting[1:] &= self._are_objects(reference.phrase, choices.queries)[1:]
        doubtful = (choices.scores >= _DOUBTFUL) & (choices.scores < self._room.threshold)
        for at in np.flatnonzero(fitting)[1:]:
            better = choices.queries[:at][fitting[:at]]
            doubtful[at] |= choices.found[at] and any(
                self._room.are_twins(choices.queries[at], own) for own in better
            )
        stated = _stated_count(reference.phrase)
        every = np.flatnonzero(fitting & choices.found & (~doubtful | bool(stated)))[
            :stated
        ].tolist()
        perhaps = [] if stated else np.flatnonzero(fitting & doubtful).tolist()
        return Referent(reference.phrase, choices, every, perhaps)

    def _are_objects(self, phrase: str, queries: np.ndarray) -> np.ndarray:
        """Mark the queries that are each an instance of their own, of about the kind named."""
        room, words = self._room, self._grant.vocabulary
        instances, taken = np.array(room.guesses, int), set[int]()
        if words.class_of(phrase) is not None and self.given(phrase) is None:
            instances = instances[
                np.array([words.are_kin(phrase, room.label(own)) for own in instances], bool)
            ]
        ious, marks = box_iou(room.boxes[queries, None], room.boxes[instances]), []
        for own in ious:
            marks.append(own.max(initial=0) > _ONE_OBJECT and own.argmax() not in taken)
            taken.update([int(own.argmax())] if marks[-1] else [])
        return np.array(marks)

    def _choose(self, reference: Reference, residual: Tensor | None) -> Choices:
        """Rank the queries, by a user's grounder unless that would need the conversation."""
        grant, room = self._grant, self._room
        in_context = any(self.given(part) or _ONE.search(part) for part in phrases_of(reference))
        if grant.grounder is grant.head or in_context:
            named = not _ONE.search(bare(reference.phrase))
            residual = residual if named else None
            choices = grant.head.choose(reference, room.queries, self._fit, residual, MOST, named)
            if not named:  # it may be of any kind, so each is what it is
                scores = room.scores[choices.queries]
                found = (scores >= room.threshold) & (choices.agreement > _MISPLACED)
                return choices._replace(scores=scores, found=found)
            return choices
        targets = grant.locate(reference, room.queries)
        ious = np.array([box_iou(target.box, room.boxes) for target in targets])
        scores, found = np.array([(target.score, target.found) for target in targets]).T
        seen = ious.max(axis=1) > 0.25  # a reply can speak only of the encoder's objects
        ties = np.zeros(len(targets))
        return Choices(
            ious.argmax(axis=1), np.where(seen, scores, 0), seen & (found > 0), ties, ties
        )

    def _fit_of(self, phrase: str) -> np.ndarray:
        room, queries = self._room, self._room.queries
        fit = np.full(len(queries.boxes), _NEVER)
        if (given := self.given(phrase)) is not None:
            fit[given] = 0
            return fit
        if _ONE.search(bare(phrase)):
            fit[room.guesses] = queries.own_fit[room.guesses]
            if self._focus:
                fit = np.maximum(fit + _ANOTHER_KIND, queries.fit(room.label(self._focus[0])))
        else:
            fit = queries.fit(phrase)
        if re.search(r"\b(other|others|another)\b", phrase.lower()):
            for query in self._focus:
                fit[room.same(query, np.arange(len(fit)))] = _NEVER
        return fit


def points(phrase: str) -> bool:
    """Return whether the phrase means the object that is pointed at, if one is."""
    words = " ".join(phrase.lower().split())
    return bool(_PRONOUN.fullmatch(words)) or words.startswith(("this ", "that "))


def _stated_count(phrase: str) -> int | None:
    """Return the 2 of "the two mugs" or of "both mugs", or None."""
    if re.search(r"\bboth\b", phrase.lower()):
        return 2
    number = re.match(r"(\d{1,2}) .*s\b", alpha2digit(bare(phrase), "en", threshold=0))
    return int(number[1]) if number else None
