"""JSON Lines, the form of every labelled set."""

import json
from pathlib import Path
from typing import Any

from ors3d_ros.errors import Refusal


def read_records(file: Path, *keys: str) -> list[Any]:
    """Each record must have `keys`."""
    try:
        lines = file.read_text("utf-8-sig").split("\n")  # a JSON string may hold U+2028
        records = [json.loads(line) for line in lines if line.strip()]
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot read {file}: {error}") from None
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict) or not record.keys() >= set(keys):
            raise Refusal(f"record {number} of {file} needs the keys {', '.join(keys)}")
    return records
