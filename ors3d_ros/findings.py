"""What `ors3d doctor` reports."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["ok", "warning", "error"]


@dataclass(frozen=True)
class Finding:
    check: str
    level: Level  # a warning is about something that only some uses of the agent need
    message: str
    cure: str = ""
