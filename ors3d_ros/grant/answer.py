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
from ors3d_ros.grant.grounder.ranking import names_an_area
from ors3d_ros.grant.reader.reading import Reading, Reference
from ors3d_ros.plan import Subtask, Target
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
    readings: Sequence[Reading]  # with the types that the answer gave them
    order: Sequence[scheduling.Step]
    sentences: Sequence[str]  # one a step
    residuals: Mapping[Reference, Tensor]  # of each reference's first <GRU>


def task_text(subtasks: Iterable[Subtask]) -> str:
    return "".join(f"{it.id}. {it.text} ({spell_duration(it.duration)})\n" for it in subtasks)


def heading(subtasks: Sequence[Subtask], order: Sequence[scheduling.Step]) -> list[Part]:
    unattended = ", ".join(str(it.id) for it in subtasks if it.parallel) or "none"
    return [TYPES, f" {unattended}.", Special.SCH, order_text(order), END_OF_LINE]


def order_text(order: Sequence[scheduling.Step]) -> str:
    return f" {', '.join(f'{step.kind.value} {step.subtask}' for step in order)}."


def read_order(text: str) -> list[scheduling.Step]:
    named = re.findall(r"(do|start|recheck) (\d{1,3})\b", text)
    return [_untimed(StepKind(kind), int(number)) for kind, number in named]


def cue(step: scheduling.Step) -> str:
    """Opens a step's line, so that the model cannot lose its place in the order."""
    return f"{step.kind.value} {step.subtask}:"


def line(step: scheduling.Step, sentence: str, phrases: Iterable[str]) -> list[Part]:
    """With a <GRU> for each of `phrases`."""
    parts: list[Part] = [cue(step)]
    rest = f" {sentence}"
    for phrase in phrases:
        at = re.search(re.escape(phrase), rest, re.IGNORECASE)
        before, rest = (rest[: at.start()], rest[at.end() :]) if at else (rest, "")
        parts += [before.rstrip(), Special.PHRASE, f" {phrase}", Special.END_PHRASE, Special.GRU]
    return [*parts, rest, END_OF_LINE]


def compose(
    readings: Sequence[Reading], order: Sequence[scheduling.Step] | None = None
) -> tuple[list[Part], list[Reference]]:
    """The answer that is built from the user's words, and what each <GRU> in it stands for."""
    subtasks = [reading.subtask for reading in readings]
    order = order or solver_order(subtasks)
    parts, referents = heading(subtasks, order), []
    by_id = {reading.subtask.id: reading for reading in readings}
    for step, sentence in zip(order, built_sentences(order, readings), strict=True):
        own = objects_of(by_id[step.subtask])[: 1 if step.kind is StepKind.RECHECK else None]
        parts += line(step, sentence, (reference.phrase for reference in own))
        referents += own
    return parts, referents


def objects_of(reading: Reading) -> list[Reference]:
    both = (reading.target, reading.destination)
    return [it for it in both if it and not names_an_area(it.phrase)]


def built_sentences(order: Sequence[scheduling.Step], readings: Sequence[Reading]) -> list[str]:
    def named(reading: Reading) -> Subtask:
        targets = (Target(it.phrase, False, 0, ()) for it in objects_of(reading))
        return replace(reading.subtask, target=next(targets, None))

    return describe(order, map(named, readings))


def solver_order(subtasks: Sequence[Subtask]) -> Sequence[scheduling.Step]:
    """Travel times wait for the targets, so this order is the paper's, which knows none."""
    try:
        posed = (
            scheduling.Subtask(id=it.id, duration=it.duration, parallel=it.parallel, after=it.after)
            for it in subtasks
        )
        return scheduling.solve(scheduling.Problem(subtasks=tuple(posed)), effort=0.05).steps
    except Refusal as refusal:
        raise Refusal(str(refusal), ErrorCode.INVALID_TASK) from None


def order_of(numbers: Sequence[int]) -> list[scheduling.Step]:
    """Steps from subtask ids, in which one that comes twice is started and then rechecked."""

    def kind(index: int, number: int) -> StepKind:
        if number in numbers[:index]:
            return StepKind.RECHECK
        return StepKind.START if numbers.count(number) > 1 else StepKind.DO

    return [_untimed(kind(index, number), number) for index, number in enumerate(numbers)]


def _untimed(kind: StepKind, subtask: int) -> scheduling.Step:
    return scheduling.Step(kind=kind, subtask=subtask, begin=0.0, end=0.0)
