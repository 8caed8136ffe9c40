"""The sentence for each step, built from the user's words so that it cannot contradict the plan."""

from collections.abc import Iterable, Sequence

from ors3d_ros import scheduling
from ors3d_ros.plan import Subtask
from ors3d_ros.scheduling import StepKind

_LINKS = ("Then", "Next", "After that")


def describe(steps: Sequence[scheduling.Step], subtasks: Iterable[Subtask]) -> list[str]:
    by_id = {subtask.id: subtask for subtask in subtasks}
    sentences = []
    for index, step in enumerate(steps):
        subtask = by_id[step.subtask]
        action, span = subtask.action or subtask.text, spell_duration(subtask.duration)
        if step.kind is StepKind.RECHECK:
            check = subtask.target.phrase if subtask.target else f'"{subtask.text}"'
            sentences.append(f"After its {span}, I will come back to check on {check}.")
            continue
        last = index == len(steps) - 1
        link = "First" if index == 0 else "Finally" if last else _LINKS[(index - 1) % len(_LINKS)]
        leave = f", and give it {span}" if step.kind is StepKind.START else ""
        sentences.append(f"{link}, I will {action}{leave}.")
    return sentences


def spell_duration(seconds: float) -> str:
    """Such as "1 hour 30 minutes", to the nearest second."""
    minutes, whole_seconds = divmod(round(seconds), 60)
    counts = zip((*divmod(minutes, 60), whole_seconds), ("hour", "minute", "second"), strict=True)
    parts = [f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts if count]
    return " ".join(parts) or f"{seconds:.2g} seconds"


def clock_face(seconds: float) -> str:
    """h:mm:ss, to the nearest second."""
    minutes, rest = divmod(round(abs(seconds)), 60)
    return f"{'-' * (seconds < -0.5)}{minutes // 60}:{minutes % 60:02}:{rest:02}"
