"""`ors3d solve`: scheduling problems to timelines."""

import json
from collections.abc import Iterable, Iterator

import click

from ors3d_ros import scheduling
from ors3d_ros.errors import Refusal
from ors3d_ros.scheduling.documents import parse_problem, timeline_document


@click.command()
@click.argument("file", required=False)
@click.option("--from", "batch", metavar="FILE", help="One problem a line, answered as each comes.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each problem.")
@click.option(
    "--effort",
    default=2.0,
    show_default=True,
    metavar="S",
    help="About how many seconds to search before settling for the best plan so far.",
)
def solve(file: str | None, batch: str | None, as_json: bool, effort: float) -> None:
    """Find the shortest timeline for each scheduling problem in FILE.

    FILE holds one JSON object, or one a line; - is standard input. For example:

    \b
      {"subtasks": [{"id": 1, "duration": 420},
                    {"id": 2, "duration": 1320, "parallel": true}]}
    """
    if not effort >= 0:
        raise Refusal(f"--effort must be a number of seconds from 0 up, not {effort:g}")
    if batch is not None and file is None:
        _answer_each(_read(batch), as_json, effort)
    elif file is not None and batch is None:
        lines = list(_read(file))
        if _is_one_a_line(lines):
            _answer_each(lines, as_json, effort)
        else:
            click.echo(_answer("".join(lines), as_json, effort))
    else:
        raise Refusal("give either FILE or --from FILE")


def _read(path: str) -> Iterator[str]:
    empty = True
    try:
        with click.open_file(path, encoding="utf-8-sig") as lines:
            for line in lines:
                empty &= not line.strip()
                yield line
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text: save it as UTF-8") from None
    if empty:
        raise Refusal(f"{path} holds no problem")


def _is_one_a_line(lines: list[str]) -> bool:
    """Judged by shape, so that broken JSON is refused in the form that it was meant to have."""
    try:
        json.loads("".join(lines))
    except (ValueError, RecursionError):
        filled = [line.strip() for line in lines if line.strip()]
        objects = [line for line in filled if line.startswith("{") and line.endswith("}")]
        has_whole_problem = any('"subtasks"' in line for line in objects)
        return len(filled) > 1 and (objects == filled or has_whole_problem)
    return False


def _answer_each(lines: Iterable[str], as_json: bool, effort: float) -> None:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            answer = _answer(line.rstrip(), as_json, effort)
        except Refusal as refusal:
            message = f"line {number}: {refusal}"
            answer = json.dumps({"ok": False, "message": message}) if as_json else message
        click.echo(answer if as_json else f"{answer}\n")


def _answer(text: str, as_json: bool, effort: float) -> str:
    problem, progress = parse_problem(text)
    timeline = scheduling.solve(problem, progress, effort=effort)
    if as_json:
        document = timeline_document(timeline)
        return json.dumps({"ok": True, "sequential": problem.sequential, **document})

    rows = [f"{'begin':>10} {'end':>10}  step"]
    for step in timeline.steps:
        row = f"{_clock(step.begin):>10} {_clock(step.end):>10}  {step.kind} {step.subtask}"
        late = timeline.missed.get(step.subtask)
        rows.append(f"{row}, {_clock(late)} late" if late else row)
    proof = "optimal" if timeline.optimal else f"no plan is under {_clock(timeline.lower_bound)}"
    summary = f"Total {_clock(timeline.total)} ({proof})"
    if progress == scheduling.Progress():
        summary += f", against {_clock(problem.sequential)} in order"
    return "\n".join([*rows, f"{summary}."])


def _clock(seconds: float) -> str:
    """h:mm:ss, with tenths where there are any."""
    minutes, tenths = divmod(round(abs(seconds) * 10), 600)
    text = f"{'-' * (seconds < 0)}{minutes // 60}:{minutes % 60:02}:{tenths / 10:04.1f}"
    return text.removesuffix(".0")
