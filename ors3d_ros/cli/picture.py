"""The room with a plan's targets, above its Gantt chart."""

import textwrap
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ors3d_ros.cli.plan_text import summary
from ors3d_ros.errors import Refusal
from ors3d_ros.plan import Plan
from ors3d_ros.scene.drawing import draw_box, draw_room
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scheduling import StepKind


def draw_plan(plan: Plan, scene: Scene | None, file: Path) -> None:
    chart = 1.2 + 0.42 * len(plan.subtasks)  # inches
    heights = [6.5, chart] if scene else [chart]
    figure = Figure(figsize=(10, sum(heights)), layout="constrained")
    panels = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).ravel()
    if scene:
        _draw_targets(draw_room(panels[0].subplots(), scene), plan)
    _draw_chart(panels[-1].subplots(), plan)
    save(figure, file)


def save(figure: Figure, file: Path) -> None:
    try:
        figure.savefig(file, dpi=110)
    except ValueError as error:
        raise Refusal(f"cannot write {file}: {error}") from None


def _draw_targets(axes: Axes, plan: Plan) -> None:
    for subtask in plan.subtasks:
        for target in (subtask.target, subtask.destination):
            if not (target and target.found):
                continue
            bottom, top = target.box[1], target.box[4]
            x, y, _ = target.mask.T
            axes.scatter(x, y, s=5, color=subtask.color, alpha=0.5, linewidths=0)
            draw_box(axes, target.box, subtask.color)
            axes.annotate(
                f"{plan.step_numbers(subtask.id)}: {textwrap.shorten(target.phrase, 30)}",
                (target.centre[0], top if subtask.id % 2 else bottom),  # so neighbours differ
                (0, 7 if subtask.id % 2 else -14),
                textcoords="offset points",
                ha="center",
                parse_math=False,
                bbox={"boxstyle": "round", "facecolor": "white", "edgecolor": subtask.color},
            )


def _draw_chart(axes: Axes, plan: Plan) -> None:
    rows = {subtask.id: row for row, subtask in enumerate(plan.subtasks)}
    for number, step in enumerate(plan.steps, 1):
        subtask, row = plan.subtask(step.subtask), rows[step.subtask]
        if step.kind is StepKind.START:
            wait, pale = subtask.duration / 60, (*subtask.color, 0.3)
            axes.barh(row, wait, 0.6, step.end / 60, color=pale, hatch="//")
        length = max(step.end - step.begin, plan.total / 250)  # an instant is still drawn
        axes.barh(row, length / 60, 0.6, step.begin / 60, color=subtask.color)
        offset = (8 if step.kind is StepKind.RECHECK else -8, -4)
        place = (step.begin / 60, row)
        axes.annotate(str(number), place, offset, textcoords="offset points", ha="center")
    labels = [textwrap.shorten(subtask.text, 42) for subtask in plan.subtasks]
    axes.set_yticks(list(rows.values()), labels, parse_math=False)
    end = max(plan.sequential, plan.total) / 60
    axes.axvline(plan.sequential / 60, color="grey", linestyle=":")
    axes.set(xlabel="minutes (hatched: running by itself)", xlim=(-0.03 * end, 1.02 * end))
    axes.set_title(summary(plan), fontsize=11)
    axes.invert_yaxis()
