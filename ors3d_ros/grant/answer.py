"""The text of GRANT's sequence: the task, then the types, <SCH>, the order and a line a step.

1. run the dryer (40 minutes)
2. wipe the table (5 minutes)
Unattended: 1.<SCH> start 1, do 2, recheck 1.
start 1: First, I will run<p> the dryer</p><GRU>, and give it 40 minutes.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from torch import Tensor

from ors3d_ros import scheduling
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.grounder.room_words import names_an_area
from ors3d_ros.plan import SPEAKER, Reference, Subtask, Target
from ors3d_ros.scheduling import StepKind
from ors3d_ros.sentences import describe, spell_duration


class Special(IntEnum):
    """The new tokens. They have no spelling in the vocabulary, so no user's text can hold one."""

    SCH = 0
    GRU = 1
    PHRASE = 2  # <p>
    END_PHRASE = 3  # </p>


Part = str | Special
Solver = Callable[[Sequence[Subtask]], Sequence[scheduling.Step]]  # what <SCH> calls

END_OF_LINE = "\n"
TYPES = "Unattended:"


@dataclass(frozen=True)
class Answer:
    subtasks: Sequence[Subtask]  # with the types that the answer gave them
    order: Sequence[scheduling.Step]
    sentences: Sequence[str]  # one a step
    residuals: Mapping[Reference, Tensor]  # of each reference's first <GRU>


def task_text(subtasks: Iterable[Subtask]) -> str:
    return "".join(f"{sub.id}. {sub.text} ({spell_duration(sub.duration)})\n" for sub in subtasks)


def heading(subtasks: Sequence[Subtask], order: Sequence[scheduling.Step]) -> list[Part]:
    unattended = ", ".join(str(subtask.id) for subtask in subtasks if subtask.parallel) or "none"
    return [TYPES, f" {unattended}.", Special.SCH, order_text(order), END_OF_LINE]


def order_text(order: Sequence[scheduling.Step]) -> str:
    return f" {', '.join(f'{step.kind.value} {step.subtask}' for step in order)}."


def read_order(text: str) -> list[scheduling.Step]:
    named = re.findall(r"(do|start|recheck) (\d{1,3})\b", text)
    return [_untimed(StepKind(kind), int(number)) for kind, number in named]


def cue(step: scheduling.Step) -> str:
    """Return the words that open a step's line, which keep the model's place in the order."""
    return f"{step.kind.value} {step.subtask}:"


def line(step: scheduling.Step, sentence: str, phrases: Iterable[str]) -> list[Part]:
    """Return a step's line, with a <GRU> after each of `phrases`."""
    parts: list[Part] = [cue(step)]
    rest = f" {sentence}"
    for phrase in phrases:
        at = re.search(re.escape(phrase), rest, re.IGNORECASE)
        before, rest = (rest[: at.start()], rest[at.end() :]) if at else (rest, "")
        parts += [before.rstrip(), Special.PHRASE, f" {phrase}", Special.END_PHRASE, Special.GRU]
    return [*parts, rest, END_OF_LINE]


def compose(
    subtasks: Sequence[Subtask], order: Sequence[scheduling.Step] | None = None
) -> tuple[list[Part], list[Reference]]:
    """Return the answer that is built from the user's words, and what each <GRU> stands for."""
    order = order or solver_order(subtasks)
    parts, referents = heading(subtasks, order), []
    by_id = {subtask.id: subtask for subtask in subtasks}
    for step, sentence in zip(order, built_sentences(order, subtasks), strict=True):
        own = objects_of(by_id[step.subtask])[: 1 if step.kind is StepKind.RECHECK else None]
        parts += line(step, sentence, (reference.phrase for reference in own))
        referents += own
    return parts, referents


def objects_of(subtask: Subtask) -> list[Reference]:
    """Return the references that are to be grounded. Neither a room nor "me" is an object."""
    both = filter(None, (subtask.target_reference, subtask.destination_reference))
    return [own for own in both if own.phrase != SPEAKER and not names_an_area(own.phrase)]


def built_sentences(order: Sequence[scheduling.Step], subtasks: Sequence[Subtask]) -> list[str]:
    def named(subtask: Subtask) -> Subtask:
        targets = (Target(reference.phrase, False, 0, ()) for reference in objects_of(subtask))
        return replace(subtask, target=next(targets, None))

    return describe(order, map(named, subtasks))


def solver_order(subtasks: Sequence[Subtask]) -> Sequence[scheduling.Step]:
    """Return the paper's order, which has no travel: travel times wait for the targets."""
    try:
        posed = tuple(
            scheduling.Subtask(
                id=sub.id, duration=sub.duration, parallel=sub.parallel, after=sub.after
            )
            for sub in subtasks
        )
        return scheduling.solve(scheduling.Problem(subtasks=posed), effort=0.05).steps
    except Refusal as refusal:
        raise Refusal(str(refusal), ErrorCode.INVALID_TASK) from None


def order_of(numbers: Sequence[int]) -> list[scheduling.Step]:
    """Return steps for subtask ids. An id that comes twice is started and then rechecked."""

    def kind(index: int, number: int) -> StepKind:
        if number in numbers[:index]:
            return StepKind.RECHECK
        return StepKind.START if numbers.count(number) > 1 else StepKind.DO

    return [_untimed(kind(index, number), number) for index, number in enumerate(numbers)]


def _untimed(kind: StepKind, subtask: int) -> scheduling.Step:
    return scheduling.Step(kind=kind, subtask=subtask, begin=0.0, end=0.0)
