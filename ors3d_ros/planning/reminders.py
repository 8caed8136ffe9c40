"""A reminder needs no robot, so the solver never sees it. It is put into the plan afterwards."""

from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.plan import Step, Subtask
from ors3d_ros.scheduling import StepKind


def without_reminders(subtasks: Sequence[Subtask]) -> list[Subtask]:
    """Return the chores. One that comes after a reminder waits for what that waits for."""
    reminders = {subtask.id: subtask for subtask in subtasks if subtask.announcement}
    chores = [subtask for subtask in subtasks if not subtask.announcement]
    for _ in reminders:  # one may come after another
        chores = [_past_reminders(chore, reminders) for chore in chores]
    return chores


def with_reminders(steps: Sequence[Step], subtasks: Sequence[Subtask]) -> tuple[Step, ...]:
    """Return the steps and, among them, one of no length for each reminder."""
    ends, merged = {step.subtask: step.end for step in steps}, list(steps)
    for subtask in subtasks:
        if subtask.announcement:
            at = max([subtask.not_before, *(ends.get(other, 0.0) for other in subtask.after)])
            text = f'I will remind you: "{subtask.announcement}"'
            merged.append(Step(StepKind.DO, subtask.id, at, at, text))
            ends[subtask.id] = at
    return tuple(sorted(merged, key=lambda step: step.begin))


def _past_reminders(chore: Subtask, reminders: dict[int, Subtask]) -> Subtask:
    passed = [reminders[other] for other in chore.after if other in reminders]
    after = [other for other in chore.after if other not in reminders]
    after += [other for reminder in passed for other in reminder.after]
    not_before = max(subtask.not_before for subtask in (chore, *passed))
    return replace(chore, after=tuple(dict.fromkeys(after)), not_before=not_before)
