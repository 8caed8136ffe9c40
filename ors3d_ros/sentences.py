"""The sentence for each step, built from the user's words so that it cannot contradict the plan."""

from collections.abc import Iterable, Sequence

from ors3d_ros.plan import Step, Subtask
from ors3d_ros.scheduling import StepKind

_LINKS = ("Then", "Next", "After that")


def describe(steps: Sequence[Step], subtasks: Iterable[Subtask], past: int = 0) -> list[str]:
    """Return each step's sentence. After `past` steps, the work does not say "First" again."""
    by_id = {subtask.id: subtask for subtask in subtasks}
    sentences = []
    for index, step in enumerate(steps, past):
        subtask = by_id[step.subtask]
        own = subtask.sentences or _plain_sentences(subtask)
        if step.kind is StepKind.RECHECK:
            own = own[1:] or _plain_sentences(subtask)[1:]
            link = f"After its {spell_duration(subtask.duration)}"
        else:
            last = index == past + len(steps) - 1
            link = "Finally" if last else _LINKS[(index - 1) % len(_LINKS)]
            link = link if index else "First"
        sentences.append(f"{link}, {own[0]}")
    return sentences


def _plain_sentences(subtask: Subtask) -> tuple[str, ...]:
    action = subtask.action or subtask.text
    if not subtask.parallel:
        return (f"I will {action}.",)
    check = subtask.target.phrase if subtask.target else f'"{subtask.text}"'
    return (
        f"I will {action}, and give it {spell_duration(subtask.duration)}.",
        f"I will come back to check on {check}.",
    )


def read_back(subtasks: Sequence[Subtask]) -> str:
    """Return all that a person's yes vouches for: the words, times, types, order and doubts."""
    texts = {subtask.id: subtask.text for subtask in subtasks}
    parts = []
    for subtask in subtasks:
        length = spell_duration(subtask.duration)
        facts = [subtask.text, f"my guess is {length}" if subtask.estimated else length]
        if subtask.parallel:
            facts.append("left running with heat or water on" if subtask.hazard else "left running")
        facts += [f'after "{texts[other]}"' for other in subtask.after if other in texts]
        if subtask.missing:
            facts.append(f"but {subtask.missing}")
        parts.append(", ".join(facts))
    return f"I heard: {'; '.join(parts)}."


def spell_duration(seconds: float) -> str:
    """Return words such as "1 hour 30 minutes", to the nearest second."""
    minutes, whole_seconds = divmod(round(seconds), 60)
    counts = zip((*divmod(minutes, 60), whole_seconds), ("hour", "minute", "second"), strict=True)
    parts = [
        f"{count} {unit}" if count == 1 else f"{count} {unit}s" for count, unit in counts if count
    ]
    return " ".join(parts) or f"{seconds:.2g} seconds"


def clock_face(seconds: float) -> str:
    """Return h:mm:ss, to the nearest second."""
    minutes, rest = divmod(round(abs(seconds)), 60)
    sign = "-" if seconds < -0.5 else ""
    return f"{sign}{minutes // 60}:{minutes % 60:02}:{rest:02}"
