"""What the simulated person wants, and what else happens meanwhile. The agent sees only words."""

from dataclasses import dataclass
from datetime import datetime, timezone
from typing import NamedTuple

import numpy as np

BEGINNING = datetime(2026, 6, 1, 17, 0, tzinfo=timezone.utc)  # when the world's clock reads zero


class Named(NamedTuple):
    """An object or a room, as the person calls it."""

    words: str  # "the cup on the desk"
    noun: str  # "cup"
    id: int | str | None  # an item's id, or a room's kind. None: there is no such thing


@dataclass(frozen=True)
class Chore:
    kind: (
        str  # fetch, carry, clean, go, find, switch_on, switch_off, open, close, load, run, unload
    )
    target: Named
    place: Named | None = None
    seconds: float = 0.0  # if they were stated
    deadline: float | None = None
    withdrawn: bool = False  # the person calls it off

    @property
    def wanted(self) -> bool:
        """Whether it can and should be done. No other may be reported as done."""
        return self.target.id is not None and not self.withdrawn


class Mishap(NamedTuple):
    """One thing that the person does, which is the one field beside `at` that is set."""

    at: float
    says: str = ""
    moves: tuple[int, np.ndarray] | None = None  # an item, and where its foot goes
    blocks: tuple[np.ndarray, float] | None = None  # a doorway, and for how many seconds


@dataclass(frozen=True)
class Script:
    request: str
    chores: tuple[Chore, ...]
    mishaps: tuple[Mishap, ...] = ()
