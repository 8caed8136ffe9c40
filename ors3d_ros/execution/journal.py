"""The work on disk, in SQLite, so that a kill or a power cut loses no timer."""

import fcntl
import hashlib
import json
import sqlite3
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ConfigDict, TypeAdapter

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.clock import WorkClock
from ors3d_ros.execution.work import Work

_FORMAT = 1
# Masks are large and seldom change, so they have a table of their own, keyed by their digests.
_SCHEMA = f"""
BEGIN;
CREATE TABLE state (name TEXT PRIMARY KEY, json TEXT NOT NULL, digest TEXT NOT NULL);
CREATE TABLE masks (digest TEXT PRIMARY KEY, xyz BLOB NOT NULL);
PRAGMA user_version = {_FORMAT};
COMMIT;
"""


@dataclass
class Entry:
    __pydantic_config__ = ConfigDict(arbitrary_types_allowed=True)

    work: Work = field(default_factory=Work)
    clock: WorkClock = field(default_factory=WorkClock)


class Journal:
    """`entry` is what the last process left. If that was unreadable, `damage` says so."""

    def __init__(self, file: Path) -> None:
        self._masks: dict[int, tuple[np.ndarray, str]] = {}  # those on disk, by identity
        self._written, self.damage = "", ""
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            self._lock = file.with_suffix(".lock").open("w")
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            try:
                self.entry = self._open(file)
            except (sqlite3.DatabaseError, ValueError, KeyError, TypeError) as error:
                aside = self._set_aside(file)
                cause = str(error).splitlines()[0]
                self.damage = f"The journal was unreadable ({cause}), and is now {aside}."
                self.entry = self._open(file)
        except BlockingIOError:
            self._lock.close()
            raise Refusal(f"another executor in this namespace has the journal {file}") from None
        except (OSError, sqlite3.Error) as error:
            raise Refusal(f"cannot keep the journal {file}: {error}") from None

    def write(self, *, clock: bool = False) -> bool:
        """Returns once the entry is on the disk, and says whether the work had changed.

        The clock alone is written only if asked for. Raises `sqlite3.Error`.
        """
        masks: dict[int, tuple[np.ndarray, str]] = {}

        def plain(value: Any) -> Any:
            if not isinstance(value, np.ndarray):
                return vars(value)
            masks[id(value)] = self._masks.get(id(value)) or (value, _digest(_bytes(value)))
            return masks[id(value)][1]

        work = json.dumps(self.entry.work, default=plain)
        changed = work != self._written
        if not (changed or clock):
            return False
        texts = {"clock": json.dumps(self.entry.clock, default=vars)} | {"work": work}
        with self._database as database:
            database.executemany(
                "REPLACE INTO state VALUES (?, ?, ?)",
                [(name, text, _digest(text.encode())) for name, text in texts.items()],
            )
            database.executemany(
                "INSERT OR IGNORE INTO masks VALUES (?, ?)",
                [(it, _bytes(mask)) for key, (mask, it) in masks.items() if key not in self._masks],
            )
            database.execute(
                "DELETE FROM masks WHERE digest NOT IN (SELECT value FROM json_each(?))",
                [json.dumps([digest for _, digest in masks.values()])],
            )
        self._written, self._masks = work, masks
        return changed

    def close(self) -> None:
        self._database.close()
        self._lock.close()

    def _open(self, file: Path) -> Entry:
        new = not file.exists()
        database = self._database = sqlite3.connect(file)
        database.execute("PRAGMA synchronous = EXTRA")
        if new:
            database.executescript(_SCHEMA)
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) != _FORMAT:
            raise ValueError(f"its format is {version}, and this release reads {_FORMAT}")
        if database.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            raise ValueError("it fails SQLite's check")
        masks = {
            _digest(xyz): np.frombuffer(xyz, "<f4").reshape(-1, 3)
            for (xyz,) in database.execute("SELECT xyz FROM masks")
        }
        rows = database.execute("SELECT name, json, digest FROM state").fetchall()
        if len(rows) == 1 or any(_digest(str(text).encode()) != it for _, text, it in rows):
            raise ValueError("it does not match its digest")
        return _entry({name: text for name, text, _ in rows}, masks)

    def _set_aside(self, file: Path) -> Path:
        if hasattr(self, "_database"):
            self._database.close()
        aside = file.with_name(f"{file.name}.damaged-{time.time_ns()}")
        for part in ("", "-journal"):
            if (path := Path(f"{file}{part}")).exists():
                path.rename(f"{aside}{part}")
        return aside


def _entry(texts: Mapping[str, str], masks: Mapping[str, np.ndarray]) -> Entry:
    def with_mask(fields: dict[str, Any]) -> dict[str, Any]:
        return {**fields, "mask": masks[fields["mask"]]} if "mask" in fields else fields

    parts = {name: json.loads(text, object_hook=with_mask) for name, text in texts.items()}
    return _reader().validate_python(parts)


@cache
def _reader() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)


def _bytes(mask: np.ndarray) -> bytes:
    return mask.astype("<f4").tobytes()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
