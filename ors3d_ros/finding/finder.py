"""The three things that a mission asks while it looks for an object."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import torch

from ors3d_ros.finding.describing import describe, photograph, told_apart
from ors3d_ros.finding.examining import examine
from ors3d_ros.finding.places import Places
from ors3d_ros.grant.grounder.ranking import agrees_with
from ors3d_ros.grant.instances.album import second_opinion
from ors3d_ros.grant.model import Grant
from ors3d_ros.plan import Candidate, Reference, Target
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.close_view import CloseView
from ors3d_ros.scene.frame import Frame
from ors3d_ros.talk.english import noun_of
from ors3d_ros.talk.inventory import Inventory

MOST_CHOICES = 5
_WORTH_A_PHOTO, _WORTH_A_VISIT = 0.01, 0.12  # of the scene's score, with every word counted
_SURE = 0.3  # a second opinion, from which a lone candidate is taken without asking
_OTHER_PLACE = 0.1  # of its score, for a place that is not where the words say
_A_LEAD = 30.0  # how much likelier than a table the place of a sure candidate is


def shares_of(candidates: Sequence[Candidate]) -> list[float]:
    """Return each one's share of the scores. If all are poor, "none of them" has the rest."""
    total = max(sum(candidate.target.score for candidate in candidates), _SURE)
    return [candidate.target.score / total for candidate in candidates]


class Finder:
    """For one state of the scene."""

    def __init__(self, grant: Grant, room: Inventory) -> None:
        self.room, self._grant, self._queries = room, grant, room.queries

    def offer(self, reference: Reference) -> list[Candidate]:
        """Return the smallest set that should hold the object meant, the likeliest first.

        As in KnowNo (Ren et al., 2023), it has all whose share of the scores passes a threshold
        that split conformal prediction gave. If its one member is `found`, nobody need be asked.
        """
        weighed, least = self.weigh(reference), self._grant.config.choice_threshold
        count = sum(share >= least for share in shares_of(weighed))
        chosen = weighed[: min(count, MOST_CHOICES)]
        lone = chosen[0].target if len(chosen) == 1 else None
        # A photograph tells small things apart, but adds nothing to the scene's word on furniture.
        sure = bool(lone and lone.found and (lone.score >= _SURE or not lone.small))
        return told_apart(
            self.room, [replace(c, target=replace(c.target, found=sure)) for c in chosen]
        )

    @torch.inference_mode()
    def weigh(self, reference: Reference) -> list[Candidate]:
        """Return the scene's best objects for the words, scored with a photograph of each."""
        weighed = []
        for guess in self._guesses(reference):
            frames = self._queries.album.frames(guess.mask)
            photo = b"".join(photograph(frame, guess.mask) for frame in frames)
            target = replace(guess, score=self._second_opinion(guess))
            weighed.append(Candidate(target, self._describe(guess), photo))
        return sorted(weighed, key=lambda candidate: -candidate.target.score)

    def places(self, reference: Reference) -> list[Candidate]:
        """Return where to look closely: at the scene's guesses, and on the likely surfaces."""
        leads = []
        for guess in self._guesses(reference):
            # A visit is cheap, so either the scene or a photograph may speak for one.
            if (score := max(guess.score, self._second_opinion(guess))) > _WORTH_A_VISIT:
                lead = replace(guess, found=True, score=_A_LEAD * score)
                leads.append(Candidate(lead, self._describe(guess, "thing")))
        places = [*leads, *self._places.likely(reference.phrase)]
        agree = [agrees_with(reference, own.target.mask, self._queries) for own in places]
        factors = np.where(agree, 1, _OTHER_PLACE if any(agree) else 1).tolist()
        return [
            replace(own, target=replace(own.target, score=factor * own.target.score))
            for own, factor in zip(places, factors, strict=True)
        ]

    def examine(
        self, frame: Frame, reference: Reference, expected: Target | None
    ) -> list[Candidate]:
        view = CloseView(frame, self._queries.floor_height)
        return examine(self.room, view, reference, expected)

    def _guesses(self, reference: Reference) -> list[Target]:
        """A guess scores as its name does, less what its colour and place lack of the best."""
        queries, small = self._queries, self._grant.vocabulary.is_small(reference.phrase)
        if self._grant.grounder is not self._grant.head:
            return [
                replace(own, small=small)
                for own in self._grant.locate(reference, queries)
                if len(own.mask)
            ]
        choices = self._grant.head.choose(reference, queries, queries.fit, photographs=False)
        scores = choices.scores * np.exp(choices.agreement - choices.agreement.max(initial=-3.0))
        guesses = []
        for index in np.argsort(-scores)[: MOST_CHOICES + 1]:
            if scores[index] >= _WORTH_A_PHOTO:
                box = tuple(box_around(mask := self.room.mask(choices.queries[index])).tolist())
                guess = Target(
                    reference.phrase, bool(choices.found[index]), float(scores[index]), box
                )
                guesses.append(replace(guess, mask=mask, small=small))
        return guesses

    def _second_opinion(self, guess: Target) -> float:
        opinion = self._queries.album.opinion(guess.phrase, guess.mask)
        return guess.score if opinion is None else float(second_opinion(guess.score, opinion))

    def _describe(self, guess: Target, noun: str = "") -> str:
        query = self.room.query_of(guess.box)
        colour = self._queries.colors[[query or 0]]
        return describe(self.room, noun or noun_of(guess.phrase) or "one", guess.mask, colour)

    @cached_property
    def _places(self) -> Places:
        return Places(self.room)
