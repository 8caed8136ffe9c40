"""What `ors3d doctor` reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    check: str
    level: Literal["ok", "warning", "error"]  # a warning: only some uses of the agent need it
    message: str
    cure: str = ""
