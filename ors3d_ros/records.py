"""JSON Lines, the form of every labelled set."""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, FiniteFloat, StringConstraints, TypeAdapter, ValidationError

from ors3d_ros.errors import Refusal

# An id that stayed "3" would match no point, and leave its object unlabelled without a word.
_TYPES: dict[str, TypeAdapter[Any]] = {
    "id": TypeAdapter(int),
    "object_ids": TypeAdapter(list[int]),
    "label": TypeAdapter(Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]),
    "box": TypeAdapter(Annotated[list[FiniteFloat], Field(min_length=6, max_length=6)]),
}


def read_records(file: Path, *keys: str) -> list[Any]:
    """Return the object on each line of `file`, refusing one that lacks any of `keys`."""
    try:
        lines = file.read_text("utf-8-sig").split("\n")  # a JSON string may hold U+2028
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot read {file}: {error}") from None
    return [
        _record(line, keys, f"line {number} of {file}")
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]


def _record(line: str, keys: tuple[str, ...], where: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise Refusal(f"{where} is no whole JSON object: {error.msg}") from None
    if not isinstance(record, dict) or not record.keys() >= set(keys):
        raise Refusal(f"{where} needs the keys {', '.join(keys)}")
    for key in (key for key in keys if key in _TYPES):
        try:
            record[key] = _TYPES[key].validate_python(record[key])
        except ValidationError as error:
            raise Refusal(f"{where} has a bad {key}: {error.errors()[0]['msg']}") from None
    return record
