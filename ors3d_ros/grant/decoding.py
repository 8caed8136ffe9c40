"""The two ways to an answer: built from the user's words and forced, or written by the model."""

import re
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor
from transformers import DynamicCache

from ors3d_ros.grant import answer as text
from ors3d_ros.grant.answer import Answer, Part, Solver, Special
from ors3d_ros.grant.language import LanguageModel
from ors3d_ros.plan import Reference, Subtask
from ors3d_ros.scheduling import StepKind
from ors3d_ros.sentences import spell_duration

_TOKENS_A_NUMBER = 4
_SPARE_TOKENS = 40  # that a step's line may have beyond its subtask's own words
# Words that a sentence may add to the user's, by the kind of its step.
_PLAIN = {"i", "will", "the", "a", "it", "them", "and", "to", "on", "of", "up", "with"}
_ADDED = {
    StepKind.DO: _PLAIN,
    StepKind.START: _PLAIN | {"give", "leave", "let", "for", "proceed", "other", "tasks"},
    StepKind.RECHECK: _PLAIN | {"come", "back", "return", "check", "turn", "off"},
}


def force_answer(
    model: LanguageModel, scene: Tensor | None, subtasks: Sequence[Subtask], solver: Solver
) -> Answer:
    """Return the built answer. The model runs once, and only if there is something to ground."""
    order = solver(subtasks)
    parts, referents = text.compose(subtasks, order)
    residuals: dict[Reference, Tensor] = {}
    if scene is not None and referents:
        # The model is causal, so nothing after the last new referent can change a state.
        needed = referents[: max(map(referents.index, referents)) + 1]
        ends = [at for at, part in enumerate(parts, 1) if part is Special.GRU]
        forced = parts[: ends[len(needed) - 1]]
        tokens, states = model.force(scene, text.task_text(subtasks), forced)
        found = model.residuals(states[tokens == model.token_of(Special.GRU)])
        residuals = dict(reversed(list(zip(needed, found, strict=True))))
    return Answer(subtasks, order, text.built_sentences(order, subtasks), residuals)


def write_answer(
    model: LanguageModel,
    scene: Tensor | None,
    subtasks: Sequence[Subtask],
    solver: Solver | None,
    typed: bool = False,
) -> Answer:
    """Decode greedily, as in the paper. The model chooses the types too, unless `typed`."""
    decoder = _Decoder(model, model.prompt(scene, text.task_text(subtasks)))
    decoder.put(text.TYPES)
    limit = _TOKENS_A_NUMBER * (len(subtasks) + 1)
    listed, _ = decoder.write(limit, until=Special.SCH)
    if not typed:
        unattended = set(map(int, re.findall(r"\d{1,3}", listed)))
        subtasks = [replace(subtask, parallel=subtask.id in unattended) for subtask in subtasks]
    by_id = {subtask.id: subtask for subtask in subtasks}
    if solver:
        order = solver(subtasks)
        decoder.put(text.order_text(order), text.END_OF_LINE)
    else:
        written, _ = decoder.write(2 * limit, until=text.END_OF_LINE)
        order = [step for step in text.read_order(written) if step.subtask in by_id]

    sentences: list[str] = []
    residuals: dict[Reference, Tensor] = {}
    kept: dict[tuple[StepKind, int], str] = {}
    for step in order:
        subtask = by_id[step.subtask]
        decoder.put(text.cue(step))
        limit = len(model.encode([subtask.text])) + _SPARE_TOKENS
        sentence, states = decoder.write(limit, until=text.END_OF_LINE)
        for reference, state in zip(text.objects_of(subtask), states, strict=False):
            residuals.setdefault(reference, model.residuals(state))
        sentences.append(sentence)
        kept[step.kind, step.subtask] = faithful_part(sentence, step.kind, subtask)

    def worded(subtask: Subtask) -> Subtask:
        kinds = (StepKind.START, StepKind.RECHECK) if subtask.parallel else (StepKind.DO,)
        own = tuple(kept.get((kind, subtask.id), "") for kind in kinds)
        return replace(subtask, sentences=own) if all(own) else subtask

    return Answer(list(map(worded, subtasks)), order, sentences, residuals)


def faithful_part(sentence: str, kind: StepKind, subtask: Subtask) -> str:
    """Return the sentence from "I will" on, or nothing if it may mislead.

    Its opening is dropped, since "First" or "Finally" stops being true when the robot re-plans.
    """
    if not (match := re.search(r"\bI will .*\.$", sentence)):
        return ""
    said = _words(match[0])
    own = _words(subtask.action or subtask.text)
    time = _words(spell_duration(subtask.duration)) if kind is StepKind.START else []
    invented = set(said) - {*own, *time, *_ADDED[kind]}
    if kind is StepKind.RECHECK:
        name = _words(subtask.target_reference.phrase) if subtask.target_reference else []
        complete = not {"check", "return"}.isdisjoint(said) and _holds(said, name)
    else:
        complete = said[2 : 2 + len(own)] == own
    rambles = len(said) > len(own) + len(time) + 10
    return match[0] if complete and not invented and not rambles else ""


def _words(sentence: str) -> list[str]:
    return re.findall(r"\w+", sentence.lower())


def _holds(words: list[str], run: list[str]) -> bool:
    return any(words[at : at + len(run)] == run for at in range(len(words)))


class _Decoder:
    """A sequence that grows, with the keys and values of what it holds so far."""

    def __init__(self, model: LanguageModel, prompt: Tensor) -> None:
        self._model, self._cache = model, DynamicCache()
        self._state = model.run(prompt, self._cache)[-1]

    def put(self, *parts: Part) -> None:
        self._feed(self._model.encode(parts))

    def write(self, limit: int, until: Part) -> tuple[str, list[Tensor]]:
        """Return the words up to `until` or the line's end, and each <GRU> state among them."""
        model = self._model
        words: list[int] = []
        referents = []
        for _ in range(limit):
            token = int(model.logits(self._state).argmax())
            is_word = token < model.token_of(Special(0))
            if token == model.token_of(Special.SCH):
                break
            if is_word and text.END_OF_LINE in model.tokenizer.decode([token]):
                break
            self._feed(torch.tensor([token], device=model.device))
            if is_word:
                words.append(token)
            elif token == model.token_of(Special.GRU):
                referents.append(self._state)
        self.put(until)
        written = str(model.tokenizer.decode(words, skip_special_tokens=True))
        return " ".join(written.split()), referents

    def _feed(self, tokens: Tensor) -> None:
        self._state = self._model.run(self._model.embed(tokens), self._cache)[-1]
