"""A question in and a reply out, with the earlier turns of its conversation in mind."""

import re
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

import numpy as np
import torch
from tzlocal import get_localzone

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.grounder.head import is_floor_at, query_at, target_at
from ors3d_ros.grant.instances.register import Register
from ors3d_ros.grant.model import Grant
from ors3d_ros.grant.reader.words import checked
from ors3d_ros.plan import Mention, Reference, Reply, Subtask, Target
from ors3d_ros.scene.names import Name, name_of
from ors3d_ros.sentences import listed
from ors3d_ros.talk import english, history
from ors3d_ros.talk.exchange import Exchange
from ors3d_ros.talk.goals import chores_for, chores_from
from ors3d_ros.talk.inventory import Inventory
from ors3d_ros.talk.model import TalkModel
from ors3d_ros.talk.question import (
    MAX_CHARACTERS,
    OF_MANY,
    OF_THE_ROOM,
    Intent,
    Question,
    phrases_of,
)
from ors3d_ros.talk.referents import points
from ors3d_ros.talk.understanding import objection, room_in, unmarked_subject

_PROPOSALS = Intent.GOAL, Intent.TASK
_MOST_CONVERSATIONS = 100  # past this, the one that has been silent longest is forgotten


@dataclass(frozen=True)
class _LastTurn:
    question: Question
    subject: Sequence[int]  # ids
    focus: Sequence[int]  # those that "it" now means: the answer's, if that is an object


class Talker:
    def __init__(self, grant: Grant) -> None:
        self._grant, self.register = grant, Register()
        self._rooms: deque[Inventory] = deque(maxlen=2)  # a question may be about the one before
        self._turns: dict[str, _LastTurn] = {}

    @cached_property
    def model(self) -> TalkModel:
        grant = self._grant
        own_base = grant.config.language_model if grant.config.weights == "" else ""
        file = grant.weights_file("talk.safetensors")
        model = TalkModel.load(file, grant.device, own_base, grant.int8)
        model.share_base(grant.language)
        return model

    def forget(self) -> None:
        """Drop earlier ids and turns, which mean nothing in another scene."""
        self.register.forget()
        self._turns.clear()
        self._rooms.clear()

    def inventory(self, queries: SceneQueries, seen_at: Mapping[str, float] = {}) -> Inventory:
        """Return the objects of a state of the scene. A new state goes into the register."""
        if room := next((own for own in list(self._rooms) if own.queries is queries), None):
            return room
        self.register.update(queries, seen_at)
        self._rooms.append(
            room := Inventory(queries, self._grant.config.found_threshold, self.register)
        )
        return room

    @torch.inference_mode()
    def find_all(
        self, description: str, queries: SceneQueries, names: Sequence[Name] = ()
    ) -> list[Mention]:
        """Return every object that fits, best first."""
        question, room = _with_names(self.model.read(description), names), self.inventory(queries)
        exchange = Exchange(self._grant, self.model, room, question, names)
        if question.intent is Intent.LIST:
            return list(exchange.reply().mentions)
        subject = question.subject or Reference(question.text)
        if floor := queries.floor(subject.phrase):
            return [Mention(0, "floor", floor)]
        return list(exchange.replies.mentions(exchange.take_up(subject)))

    @torch.inference_mode()
    def ask(
        self,
        text: str,
        queries: SceneQueries,
        *,
        point: Sequence[float] | None = None,
        object_id: int | None = None,
        conversation: str = "",
        names: Sequence[Name] = (),
        now: datetime | None = None,
    ) -> tuple[Reply, list[Subtask]]:
        """Return the reply and, if it proposes a task, that task's grounded subtasks."""
        text, room = checked(text, "question", MAX_CHARACTERS), self.inventory(queries)
        if point is not None and object_id is not None:
            raise Refusal("give a point or an object id, not both")
        now = now or datetime.now(get_localzone())
        if changed := history.changes(room, text, now):
            return changed, []
        if sought := history.sought_in(text):
            question = Question(f"Where is {sought}?", Intent.WHERE, self._grant.reference(sought))
        else:
            question = self.model.read(text)
            if subject := unmarked_subject(question):
                question = replace(question, subject=self._grant.reference(subject))
            if declined := objection(question, self._grant.vocabulary):
                return declined, []
            if question.intent not in _PROPOSALS and queries.rooms.lacks(named := room_in(text)):
                return Reply("I can't tell", f"I know of no {english.noun_of(named)} here."), []
        question = _with_names(question, names)
        unnamed = not question.subject and question.intent not in OF_THE_ROOM
        if not (unnamed or any(map(points, phrases_of(question.subject, question.other)))):
            point = None
        pointed = self._pointed(room, point, object_id)
        if point is not None and pointed is None:
            if not is_floor_at(queries, point):
                raise Refusal("I can make out no object at that point")
            spot = target_at(queries, point, "the floor")
            return Reply("floor", "That is the floor.", (Mention(0, "floor", spot),)), []
        last = self._turns.get(conversation)
        focus = last.focus if last else ()
        if question.intent is Intent.AGAIN:
            focus = last.subject if last and question.asked else focus
            question = _follow_up(question, last.question if last else None)
        if question.intent in _PROPOSALS:
            return self._propose(question, room)

        still = self._still(focus, room)
        exchange = Exchange(self._grant, self.model, room, question, names, pointed, still)
        reply = (
            history.last_seen(room, sought, exchange.reply(), now) if sought else exchange.reply()
        )
        if question.intent is not Intent.OTHER:
            self._remember(conversation, question, reply)
        return reply, []

    def _pointed(
        self, room: Inventory, point: Sequence[float] | None, object_id: int | None
    ) -> int | None:
        if object_id is not None:
            return room.with_id(object_id)
        if point is None or (part := query_at(room.queries, point, "")) is None:
            return None
        listed = np.array(room.things, int)[room.same(part, room.things)]
        return int(listed[0]) if len(listed) == 1 else part

    def _still(self, ids: Sequence[int], room: Inventory) -> list[int]:
        """Return the queries of those objects that are still where they were."""
        queries = []
        for number in ids:
            with suppress(Refusal):
                queries.append(room.with_id(number))
        return queries

    def _remember(self, conversation: str, question: Question, reply: Reply) -> None:
        ids = [mention.id for mention in reply.mentions if mention.id]
        focus = ids if question.intent in (*OF_MANY, Intent.LIST) else ids[:1]
        subject = ids[-1:] if question.intent is Intent.WHAT else focus
        self._turns.pop(conversation, None)
        self._turns[conversation] = _LastTurn(question, subject, focus)
        if len(self._turns) > _MOST_CONVERSATIONS:
            del self._turns[next(iter(self._turns))]

    def _propose(self, question: Question, room: Inventory) -> tuple[Reply, list[Subtask]]:
        grant, task = self._grant, question.text
        if question.intent is Intent.GOAL:
            if grant.chat:
                proposed = chores_from(grant.chat, question.text, room)
                chores = [chore for chore in proposed if self._can_be_done(chore, room)]
            elif question.goal:
                chores = chores_for(question.goal, room)
            else:
                return Reply("I can't tell", "I know of no chores that would serve that goal."), []
            if not chores:
                return Reply("nothing", "I can't see anything here to work on for that."), []
            task = " ".join(f"{english.capital(chore)}." for chore in chores)
        # As it will be read if it is sent, so that what is proposed is what would be done.
        subtasks = grant.ground(grant.read(task).subtasks, room.queries)
        objects = (target for sub in subtasks for target in (sub.target, sub.destination))
        targets = [target for target in objects if target and target.found]
        actions = [subtask.action for subtask in subtasks]
        sentence = f"I propose to {listed(actions)}."
        mentions = tuple(self._mention(target, room) for target in targets)
        return Reply(", ".join(actions), sentence, mentions, task), subtasks

    def _can_be_done(self, chore: str, room: Inventory) -> bool:
        """Return whether it is read in full, and is on objects that are there."""
        try:
            request = self._grant.read(chore)
        except Refusal as refusal:
            if refusal.code is not ErrorCode.INVALID_TASK:
                raise
            return False
        subtasks = self._grant.ground(request.subtasks, room.queries)
        found = all(subtask.objects and not subtask.missing for subtask in subtasks)
        return bool(subtasks) and found and not (request.unread or request.instructions)

    def _mention(self, target: Target, room: Inventory) -> Mention:
        if room.queries.floor(target.phrase):
            return Mention(0, "floor", target)
        query = room.query_of(target.box)
        return Mention(
            0 if query is None else room.id_of(query), english.noun_of(target.phrase), target
        )


def _with_names(question: Question, names: Sequence[Name]) -> Question:
    """Put in a taught name, of which the model may have marked only a part, or none."""
    subject, text = question.subject, question.text.casefold()
    marked = set(map(name_of, phrases_of(subject, question.other)))
    for name in sorted((name.name for name in names), key=len, reverse=True):
        if name in marked or not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            continue
        if not subject:
            return replace(question, subject=Reference(name))
        if name.endswith(name_of(subject.phrase)):  # it was cut short
            return replace(question, subject=replace(subject, phrase=name))
        break
    return question


def _follow_up(question: Question, last: Question | None) -> Question:
    """Return the last question, asked of this one's subject."""
    if question.asked:
        return replace(question, intent=Intent.WHAT)
    if last is None or last.intent in OF_THE_ROOM:
        return replace(question, intent=Intent.DESCRIBE)
    unnamed = not (question.subject and english.noun_of(question.subject.phrase))
    if last.intent in OF_MANY and unnamed:
        return replace(question, intent=Intent.DESCRIBE)
    return replace(last, text=f"{last.text} {question.text}", subject=question.subject)
