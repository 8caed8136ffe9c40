"""One question's pass through the model and the room."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from transformers import DynamicCache

from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.plan import Mention, Reference, Reply
from ors3d_ros.scene.names import Name
from ors3d_ros.talk import english, places
from ors3d_ros.talk.inventory import Inventory
from ors3d_ros.talk.model import TalkModel
from ors3d_ros.talk.question import OF_MANY, Intent, Question
from ors3d_ros.talk.referents import Referent, Referents
from ors3d_ros.talk.replies import Replies
from ors3d_ros.talk.understanding import NOT_UNDERSTOOD, room_in

_IT = re.compile(r"\bit\b", re.IGNORECASE)
_ON_THE_ROOM = re.compile(r"\bon the (wall|floor)s?( (of|in) (the|this) \w+)?\W*$")


class Exchange:
    def __init__(
        self,
        grant: Grant,
        model: TalkModel,
        room: Inventory,
        question: Question,
        names: Sequence[Name],
        pointed: int | None = None,
        focus: Sequence[int] = (),
    ) -> None:
        self._model, self._queries, self._question = model, room.queries, question
        self._words = grant.vocabulary
        # "How tall?" is about the last object, but a long question has only been misread.
        self._implied = pointed is not None or (bool(focus) and len(question.text.split()) <= 3)
        self._referents = Referents(room, grant, names, pointed, focus)
        self.replies = Replies(room, self._opinion)
        self._cache, self._subject = DynamicCache(), list[int]()

    def reply(self) -> Reply:
        question, replies = self._question, self.replies
        intent, subject = question.intent, question.subject
        if intent is Intent.LIST:
            return replies.everything(self._queries.rooms.holding(room_in(question.text)))
        if intent is Intent.ROOM:
            return replies.room_kind()
        if intent is Intent.WHAT and (area := self._area()):
            self._open("the room", pointed=False)
            return replies.what(question.asked, [], "" if area == "room" else area)
        if subject is None and (self._implied or intent is Intent.DESCRIBE):
            subject = Reference("this")
        if intent is Intent.OTHER or subject is None:
            return NOT_UNDERSTOOD
        if floor := self._queries.floor(subject.phrase):
            seen = Reply("yes" if intent is Intent.EXISTS else "floor", "I see the floor.")
            known = intent in (Intent.EXISTS, Intent.FIND, Intent.ALL)
            return replace(
                seen if known else NOT_UNDERSTOOD, mentions=(Mention(0, "floor", floor),)
            )
        referent = self.take_up(subject)
        other = self._referents.find(question.other) if question.other else None
        if intent in OF_MANY:
            return replies.many(intent, referent, _in_words(subject))
        if intent is Intent.WHERE and len(referent.every) > 1 and english.is_plural(subject.phrase):
            return replies.whereabouts(referent)
        if not other and (intent is Intent.DISTANCE or question.asked is RelationKind.BETWEEN):
            if english.is_plural(subject.phrase):  # "the two sinks"
                other = referent.runner_up()
            elif intent is Intent.DISTANCE and _IT.search(question.text):
                referent, other = self._referents.find(Reference("it")), referent
            elif intent is Intent.DISTANCE:
                return NOT_UNDERSTOOD
        if intent is Intent.WHAT:
            relation = question.asked if question.asked in places.WORDS else RelationKind.NEAR
            both = [referent, other] if other and relation is RelationKind.BETWEEN else [referent]
            return replies.what(relation, both)
        return replies.about(intent, referent, other)

    def take_up(self, subject: Reference) -> Referent:
        pointed = self._referents.given(subject.phrase) is not None
        state = self._open("this" if pointed else subject.phrase, pointed=pointed)
        residual = None if pointed else self._model.residuals(state)
        if self._question.intent is Intent.FIND:  # all of it describes the subject
            subject = replace(subject, wording=self._question.text)
        referent = self._referents.find(subject, residual)
        self._subject = [referent.query]
        return referent

    def _area(self) -> str:
        """Return the part of the room that a WHAT is about, or "" if it is about an object."""
        question = self._question
        if question.asked in (RelationKind.CORNER, RelationKind.MIDDLE):
            return "room"
        if part := _ON_THE_ROOM.search(question.text.lower()):
            return part[1]
        named = self._words.class_of(question.subject.phrase) if question.subject else None
        name = "" if named is None else self._words.names[named]
        return name if name in ("wall", "floor") else ""

    def _open(self, phrase: str, *, pointed: bool) -> torch.Tensor:
        scene, text = self._queries.tokens, self._question.text
        opening = self._model.opening(scene, text, phrase, pointed=pointed)
        return self._model.run(opening, self._cache)[-1]

    def _opinion(self, intent: Intent, choices: Sequence[str]) -> np.ndarray:
        query = self._queries.embeddings[self._subject[0]] if self._subject else None
        closing = self._model.closing(query, intent)
        state = self._model.run(closing, self._cache)[-1]
        self._cache.crop(-len(closing))
        return self._model.rate(state, choices).cpu().numpy()


def _in_words(subject: Reference) -> str:
    """Return its relations to landmarks, such as " on the table"."""
    placed = (
        (places.WORDS.get(RelationKind.of(own), "by"), map(english.definite, own.landmarks))
        for own in subject.relations
        if own.landmarks
    )
    return "".join(f" {words} {' and '.join(landmarks)}" for words, landmarks in placed)
