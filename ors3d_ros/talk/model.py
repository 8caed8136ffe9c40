"""The second adapter: the same base model and scene tokens, tuned to talk about the room.

It reads a question by tagging it. Then one causal sequence finds the subject and takes it in again:

    <scene tokens> what color is the sofa?
    <p> the sofa</p><GRU><the sofa's query> Its color is

The state at `<GRU>` helps to choose the query. For an object that was pointed at there is nothing
to choose, and its query takes the place of `<GRU>`. The last state rates the words that the scene
offers as answers.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ors3d_ros.grant.answer import Special
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.grant.reader.references import reference_in
from ors3d_ros.grant.reader.tags import RelationKind, Role, Span
from ors3d_ros.grant.reader.words import Word, checked, join_spans, split_words
from ors3d_ros.plan import Reference
from ors3d_ros.talk.question import MAX_CHARACTERS, Intent, Question

# What is forced before the word that is rated.
CUES = {
    Intent.COLOUR: " Its color is",
    Intent.MATERIAL: " It is made of",
    Intent.DESCRIBE: " It is a",
    Intent.WHAT: " There I see a",
}
_ROLES = (Role.FILLER, Role.TARGET, Role.DESTINATION, Role.RELATION, Role.LANDMARK)
_GIST_WIDTH = 192


class QuestionTags(NamedTuple):
    """Logits: the first two for each word, and the rest for each text."""

    role: Tensor
    relation: Tensor
    intent: Tensor
    asked: Tensor
    goal: Tensor


class TalkModel(LanguageModel):
    KIND = "talk_model"

    def __init__(
        self, base: str, device: torch.device, *, goals: Sequence[str], **shape: Any
    ) -> None:
        """`goals` names the classes of the goal head. An empty name is any other goal."""
        super().__init__(base, device, **shape)
        self._shape["goals"] = self.goals = list(goals)
        self._sizes = [len(Intent), len(RelationKind), len(goals)]
        self.gist = nn.Sequential(nn.Dropout(0.1), nn.Linear(self.word_width, _GIST_WIDTH))
        self.verdict = nn.Linear(2 * _GIST_WIDTH, sum(self._sizes))
        self._spellings = lru_cache(16)(self._spell)
        self.to(device)

    def share_base(self, other: LanguageModel) -> None:
        """Drop this model's own copy of every layer that neither adapter has changed."""
        theirs = dict(other.decoder.layers.named_parameters())
        for name, own in self.decoder.layers.named_parameters():
            if name in theirs and torch.equal(own, theirs[name]):
                own.data = theirs[name].data

    def question_tags(self, texts: Sequence[Sequence[Word]]) -> QuestionTags:
        states, lengths = self.word_states(texts), [len(words) for words in texts]
        tags = self.tagger(states, lengths)
        rows = (row[:length] for row, length in zip(self.gist(states), lengths, strict=True))
        gists = torch.stack([torch.cat([row.mean(0), row.amax(0)]) for row in rows])
        verdicts = self.verdict(functional.gelu(gists)).split(self._sizes, 1)
        return QuestionTags(tags.role, tags.relation, *verdicts)

    @torch.inference_mode()
    def read(self, text: str) -> Question:
        words = split_words(text := checked(text, "question", MAX_CHARACTERS))
        tags = QuestionTags(*(logits[0].cpu() for logits in self.question_tags([words])))
        roles = [_ROLES[index] for index in tags.role[:, _ROLES].argmax(1)]
        spans = join_spans(words, roles, tags.relation.argmax(1).tolist())
        intent = Intent(int(tags.intent.argmax()))
        subject, other = _references(text, spans)
        return Question(
            text,
            intent,
            subject,
            other,
            RelationKind(int(tags.asked.argmax())),
            self.goals[int(tags.goal.argmax())] if intent is Intent.GOAL else "",
        )

    def opening(self, scene: Tensor | None, text: str, phrase: str, *, pointed: bool) -> Tensor:
        """Return the sequence up to the subject's query. Unless `pointed`, it ends in <GRU>."""
        end = [] if pointed else [Special.GRU]
        tokens = self.encode([Special.PHRASE, f" {phrase.lower()}", Special.END_PHRASE, *end])
        return torch.cat([self.prompt(scene, f"{text.lower()}\n"), self.embed(tokens)])

    def closing(self, query: Tensor | None, intent: Intent) -> Tensor:
        """Return the sequence's end. `query` is the subject's embedding, if there is a scene."""
        seen = [] if query is None else [functional.normalize(query[None].float())]
        tokens = [self.scene_projection(vector).float() for vector in seen]
        return torch.cat([*tokens, self.embed(self.encode([CUES[intent]]))])

    def rate(self, state: Tensor, choices: Sequence[str]) -> Tensor:
        """Return the log probability of each of the words that may come after `state`."""
        return (self._spellings(tuple(choices)) @ state).float().log_softmax(0)

    def _spell(self, choices: tuple[str, ...]) -> Tensor:
        spellings = (self.encode([f" {word}"]) for word in choices)
        return torch.stack([self.head.weight[tokens].float().mean(0) for tokens in spellings])


def _references(text: str, spans: Sequence[Span]) -> tuple[Reference | None, Reference | None]:
    """Return the subject and the other object. A relation goes with the last one named."""
    heads = [span for span in spans if span.role in (Role.TARGET, Role.DESTINATION)]
    if not heads and (first := next((span for span in spans if span.role is Role.LANDMARK), None)):
        heads = [replace(first, role=Role.TARGET)]  # "what is on [the table]?"
        spans = [*heads, *spans[spans.index(first) + 1 :]]
    owned: dict[Role, list[Span]] = {Role.TARGET: [], Role.DESTINATION: []}
    for span in spans:
        before = [head.role for head in heads if head.start <= span.start]
        owned[before[-1] if before else Role.TARGET].append(span)
    subject, other = (reference_in(text, own, role, pointing=True) for role, own in owned.items())
    return (subject, other) if subject else (other, None)
