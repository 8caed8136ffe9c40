"""Sentences about a plan, built from what was understood, so that they cannot contradict it."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from ors3d_ros.plan import Plan, Step, Subtask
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
    check = subtask.words_for("target") or f'"{subtask.text}"'
    return (
        f"I will {action}, and give it {spell_duration(subtask.duration)}.",
        f"I will come back to check on {check}.",
    )


def read_back(plan: Plan, subtasks: Sequence[Subtask], now: datetime) -> str:
    """Return all that a person's yes vouches for, from what was understood of these subtasks."""
    actions = {subtask.id: _action(subtask) for subtask in subtasks}
    parts = []
    for subtask in subtasks:
        facts = [actions[subtask.id], *_length(subtask), *window(subtask, now)]
        facts += [f'after "{actions[other]}"' for other in subtask.after if other in actions]
        facts += [f"but {doubt}" for doubt in plan.doubts.get(subtask.id, ())]
        parts.append(", ".join(facts))
    return f"I heard: {'; '.join(parts)}. {say_unread(plan.unread)}".strip()


def listed(items: Sequence[str]) -> str:
    """Return "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def say_unread(unread: Sequence[str]) -> str:
    quoted = " or ".join(f'"{words}"' for words in unread)
    return f"I did not understand {quoted}, and the plan takes no account of it." if unread else ""


def window(subtask: Subtask, now: datetime) -> list[str]:
    """Return the subtask's time window in words, if it has one."""
    limits = []
    if subtask.not_before:
        when = spell_time(subtask.not_before, now)
        limits.append(f"at {when}" if subtask.announcement else f"not before {when}")
    if subtask.deadline is not None:
        limits.append(f"finished by {spell_time(subtask.deadline, now)}")
    return limits


def _action(subtask: Subtask) -> str:
    if subtask.announcement:
        return f'remind you "{subtask.announcement}"'
    return subtask.action or subtask.text


def _length(subtask: Subtask) -> list[str]:
    if subtask.announcement:
        return []
    length = spell_duration(subtask.duration)
    facts = [f"my guess is {length}" if subtask.estimated else length]
    if subtask.parallel:
        facts.append("left running with heat or water on" if subtask.hazard else "left running")
    return facts


def spell_time(seconds: float, now: datetime) -> str:
    """Return the day and the hour that are so many seconds from now: "18:00 today"."""
    then = datetime.fromtimestamp(60 * round((now.timestamp() + seconds) / 60), now.tzinfo)
    days = (then.date() - now.date()).days
    day = {0: "today", 1: "tomorrow"}.get(days, f"on {then:%A} {then.day} {then:%B}")
    return f"{then:%H:%M} {day}"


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
