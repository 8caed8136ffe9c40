"""How the commands take input, a line at a time, and answer as text or as JSON."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click
from tqdm import tqdm

from ors3d_ros.errors import Refusal
from ors3d_ros.terminal import printable

Output = tuple[Mapping[str, Any], str]  # the fields for --json, and the text for people


def show(answer: Output, as_json: bool) -> None:
    fields, text = answer
    click.echo(json.dumps({"ok": True, **fields}) if as_json else printable(text))


def note(text: str) -> None:
    """Show a line on standard error."""
    click.echo(printable(text), err=True)


def show_rows(rows: Iterable[Mapping[str, Any]], as_json: bool) -> None:
    for row in rows:
        show((row, row_text(row)), as_json)


def row_text(row: Mapping[str, Any]) -> str:
    return ", ".join(f"{k} {v:.3g}" if isinstance(v, float) else f"{k} {v}" for k, v in row.items())


def read_lines(path: str) -> Iterator[str]:
    empty = True
    try:
        with click.open_file(path, encoding="utf-8-sig") as lines:
            for line in lines:
                empty = empty and not line.strip()
                yield line
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text: save it as UTF-8") from None
    if empty:
        raise Refusal(f"{path} is empty")


def answer_each(lines: Iterable[str], answer: Callable[[str], Output], as_json: bool) -> None:
    """Show the answer to each line that is not blank, or the reason why it was refused."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fields, text = answer(line.rstrip())
        except Refusal as refusal:
            text = f"line {number}: {refusal}"
            fields = {"ok": False, "message": text}
        show((fields, f"{text}\n"), as_json)


def answerer(
    text: str | None, batch: str | None, as_json: bool, what: str
) -> Callable[[Callable[[str], Output]], None]:
    """Return a function that applies its argument to `text`, or to each line of the file `batch`.

    The input is checked now, before anything slow is loaded. `what` is its name in errors.
    """
    if (text is None) == (batch is None):
        raise Refusal(f"give either {what} or --from FILE")
    if batch is None:
        if not (text and text.strip()):
            raise Refusal(f"the {what.lower()} is empty")
        return lambda answer: show(answer(text), as_json)
    lines = read_lines(batch) if batch == "-" else list(read_lines(batch))
    return lambda answer: answer_each(lines, answer, as_json)


@contextmanager
def waiting() -> Iterator[Callable[[str], None]]:
    """Yield a function that shows on standard error what the agent is busy with."""
    layout = "Waiting, {elapsed}: {desc}"
    with tqdm(bar_format=layout, leave=False, delay=0.4, mininterval=2) as line:

        def tell(reason: str) -> None:
            line.set_description_str(printable(reason), refresh=False)
            line.update()

        yield tell
