"""Plans and targets as a terminal shows them."""

from dataclasses import replace

from ors3d_ros.plan import Mention, Plan, Target
from ors3d_ros.sentences import clock_face, spell_duration

_LIKELY = 0.5  # a score


def plan_text(plan: Plan) -> str:
    lines = ["Subtasks"]
    for subtask in plan.subtasks:
        duration = spell_duration(subtask.duration)
        notes = [f"about {duration}" if subtask.estimated else duration]
        notes.append("runs by itself" if subtask.parallel else "hands-on")
        if subtask.hazard:
            notes.append("hazard")
        if subtask.not_before:
            notes.append(f"starts in {spell_duration(subtask.not_before)} or later")
        if subtask.deadline is not None:
            notes.append(f"finished within {spell_duration(subtask.deadline)}")
        notes += [f"after {other}" for other in subtask.after]
        lines.append(f"{subtask.id:>4}  {subtask.text} ({', '.join(notes)})")
        for target in filter(None, (subtask.target, subtask.destination)):
            lines.append(f"        {target_text(target)}")
    lines.append("Timeline")
    for number, step in enumerate(plan.steps, 1):
        span = f"{clock_face(step.begin):>8} to {clock_face(step.end)}"
        lines.append(f"{number:>4} {span}  {step.text}")
    return "\n".join([*lines, summary(plan), *filter(None, [plan.message])])


def summary(plan: Plan) -> str:
    total = total_text(plan.total, plan.optimal, plan.lower_bound)
    saved = max(0, plan.sequential - plan.total) / 60
    return f"{total}, against {clock_face(plan.sequential)} in order: {saved:.1f} minutes saved."


def total_text(total: float, optimal: bool, lower_bound: float) -> str:
    proof = "optimal" if optimal else f"no plan is under {clock_face(lower_bound)}"
    return f"Total {clock_face(total)} ({proof})"


def target_text(target: Target) -> str:
    if not (target.found or any(target.box)):
        return f"{target.phrase}: not found"
    place = "({:.2f}, {:.2f}, {:.2f})".format(*target.centre)
    verdict = "not found; the best guess is at" if not target.found else "at"
    text = f"{target.phrase}: {verdict} {place}, score {target.score:.2f}"
    if not target.found and target.score > _LIKELY:
        return f"{text} for its name alone: its colour, its place or found_threshold says no"
    return f"{text}, ambiguous" if target.ambiguous else text


def mention_text(mention: Mention) -> str:
    return f"{f'#{mention.id}':>6} {target_text(replace(mention.target, phrase=mention.label))}"
