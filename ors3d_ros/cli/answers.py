"""What the commands share: their flags, input a line at a time, and output as text or JSON."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import click

from ors3d_ros.errors import Refusal

Answer = tuple[Mapping[str, Any], str]  # for programs, and for people

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
from_option = click.option(
    "--from", "batch", metavar="FILE", help="Answer each line of FILE; - is standard input."
)
device_option = click.option("--device", default="auto", help="auto, cpu, cuda or cuda:N.")
weights_option = click.option(
    "--weights", default="", metavar="FOLDER", help="Trained weights, in place of the shipped ones."
)


def show(answer: Answer, as_json: bool) -> None:
    fields, text = answer
    click.echo(json.dumps({"ok": True, **fields}) if as_json else text)


def row_text(row: Mapping[str, Any]) -> str:
    return ", ".join(f"{k} {v:.3g}" if isinstance(v, float) else f"{k} {v}" for k, v in row.items())


def read_lines(path: str) -> Iterator[str]:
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
        raise Refusal(f"{path} is empty")


def answer_each(lines: Iterable[str], answer: Callable[[str], Answer], as_json: bool) -> None:
    """A refused line is answered with the reason, and the rest go on. Blank lines are no input."""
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
) -> Callable[[Callable[[str], Answer]], None]:
    """Checks the input now, before anything slow, and returns what answers it."""
    if (text is None) == (batch is None):
        raise Refusal(f"give either {what} or --from FILE")
    if batch is None:
        if not (text and text.strip()):
            raise Refusal(f"the {what.lower()} is empty")
        return lambda answer: show(answer(text), as_json)
    lines = read_lines(batch) if batch == "-" else list(read_lines(batch))
    return lambda answer: answer_each(lines, answer, as_json)
