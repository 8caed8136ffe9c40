"""`ors3d solve`: scheduling problems to timelines."""

import json
from functools import partial

import click

from ors3d_ros import scheduling
from ors3d_ros.cli import answers, options
from ors3d_ros.cli.plan_text import total_text
from ors3d_ros.errors import Refusal
from ors3d_ros.scheduling.parsing import parse_problem
from ors3d_ros.sentences import clock_face


@click.command()
@click.argument("file", required=False)
@options.batch
@options.as_json
@click.option("--effort", default=2.0, metavar="S", help="About how many seconds to search for.")
def solve(file: str | None, batch: str | None, as_json: bool, effort: float) -> None:
    """Find the shortest timeline for each scheduling problem in FILE.

    FILE holds one JSON object, or one a line; - is standard input. For example:

    \b
      {"subtasks": [{"id": 1, "duration": 420},
                    {"id": 2, "duration": 1320, "parallel": true},
                    {"id": 3, "duration": 60, "not_before": 600, "deadline": 900}]}
    """
    if not effort >= 0:
        raise Refusal(f"--effort must be a number of seconds from 0 up, not {effort:g}")
    answer = partial(_answer, effort=effort)
    if batch is not None and file is None:
        answers.answer_each(answers.read_lines(batch), answer, as_json)
    elif file is not None and batch is None:
        lines = list(answers.read_lines(file))
        if _is_one_a_line(lines):
            answers.answer_each(lines, answer, as_json)
        else:
            answers.show(answer("".join(lines)), as_json)
    else:
        raise Refusal("give either FILE or --from FILE")


def _is_one_a_line(lines: list[str]) -> bool:
    """Return whether the file seems meant to hold a problem a line, even if its JSON is broken."""
    try:
        json.loads("".join(lines))
    except (ValueError, RecursionError):
        filled = [line.strip() for line in lines if line.strip()]
        objects = [line for line in filled if line.startswith("{") and line.endswith("}")]
        has_whole_problem = any('"subtasks"' in line for line in objects)
        return len(filled) > 1 and (objects == filled or has_whole_problem)
    return False


def _answer(text: str, effort: float) -> answers.Output:
    problem, progress = parse_problem(text)
    timeline = scheduling.solve(problem, progress, effort=effort)
    rows = [f"{'begin':>10} {'end':>10}  step"]
    for step in timeline.steps:
        row = f"{clock_face(step.begin):>10} {clock_face(step.end):>10}  {step.kind} {step.subtask}"
        late = timeline.missed.get(step.subtask)
        rows.append(f"{row}, {clock_face(late)} late" if late else row)
    summary = total_text(timeline.total, timeline.optimal, timeline.lower_bound)
    if progress == scheduling.Progress():
        summary += f", against {clock_face(problem.sequential)} in order"
    for id_, late in timeline.overdue.items():
        rows.append(f"Subtask {id_} is finished {clock_face(late)} after its deadline.")
    steps = [step.to_json() for step in timeline.steps]
    fields = {"sequential": problem.sequential_from(progress.now), **vars(timeline), "steps": steps}
    if not problem.soft_deadlines:
        del fields["overdue"]
    return fields, "\n".join([*rows, f"{summary}."])
