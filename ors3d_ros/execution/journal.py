"""The work on disk, in SQLite, so that a kill or a power cut loses no timer."""

import base64
import fcntl
import hashlib
import json
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from pydantic import ConfigDict, TypeAdapter

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.clock import WorkClock
from ors3d_ros.execution.goal import Phase, Stage
from ors3d_ros.execution.work import Work

_FORMAT = 3
_DAMAGE = sqlite3.DatabaseError, ValueError, KeyError, TypeError
# Masks are large and seldom change, so they have a table of their own, keyed by their digests.
_SCHEMA = f"""
BEGIN;
CREATE TABLE state (name TEXT PRIMARY KEY, json TEXT NOT NULL, digest TEXT NOT NULL);
CREATE TABLE masks (digest TEXT PRIMARY KEY, xyz BLOB NOT NULL);
PRAGMA user_version = {_FORMAT};
COMMIT;
"""


class JournalError(Exception):
    """The journal cannot be used just now. What it holds is unharmed."""

    @property
    def locked(self) -> bool:
        return "locked" in str(self)  # Python 3.10's sqlite3 has no error codes


@dataclass
class Entry:
    __pydantic_config__ = ConfigDict(arbitrary_types_allowed=True)

    work: Work = field(default_factory=Work)
    clock: WorkClock = field(default_factory=WorkClock)


class Journal:
    """`entry` is what the last process left. If that was damaged, `damage` says so."""

    def __init__(self, file: Path) -> None:
        self._masks: dict[int, tuple[np.ndarray, str]] = {}  # those on disk, by identity
        self._written, self.damage = "", ""
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            self._lock = file.with_suffix(".lock").open("w")
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self.entry = self._open(file)
        except BlockingIOError:
            self._lock.close()
            raise Refusal(f"another executor in this namespace has the journal {file}") from None
        except (OSError, sqlite3.Error) as error:
            raise Refusal(f"cannot keep the journal {file}: {error}") from None

    def write(self, *, clock: bool = False) -> None:
        """Return once the entry is on the disk. The clock alone is written only if asked for."""
        masks: dict[int, tuple[np.ndarray, str]] = {}

        def plain(value: Any) -> Any:
            if isinstance(value, bytes):
                return base64.b64encode(value).decode()
            if not isinstance(value, np.ndarray):
                return vars(value)
            masks[id(value)] = self._masks.get(id(value)) or (value, _digest(_bytes(value)))
            return masks[id(value)][1]

        work = json.dumps(self.entry.work, default=plain)
        if work == self._written and not clock:
            return
        texts = {"clock": json.dumps(self.entry.clock, default=vars), "work": work}
        new = [masks[key] for key in masks.keys() - self._masks.keys()]
        try:
            self._store(texts, new, [digest for _, digest in masks.values()])
        except sqlite3.Error as error:
            raise JournalError(error) from None
        self._written, self._masks = work, masks

    def close(self) -> None:
        self._database.close()
        self._lock.close()

    def _store(
        self, texts: dict[str, str], new: list[tuple[np.ndarray, str]], kept: list[str]
    ) -> None:
        database = self._database
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("PRAGMA journal_mode = WAL")  # in which no reader holds a write up
        with database:
            rows = [(name, text, _digest(text.encode())) for name, text in texts.items()]
            database.executemany("REPLACE INTO state VALUES (?, ?, ?)", rows)
            blobs = [(digest, _bytes(mask)) for mask, digest in new]
            database.executemany("INSERT OR IGNORE INTO masks VALUES (?, ?)", blobs)
            database.execute(
                "DELETE FROM masks WHERE digest NOT IN (SELECT value FROM json_each(?))",
                [json.dumps(kept)],
            )
            database.execute(f"PRAGMA user_version = {_FORMAT}")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that a copy of the file is whole

    def _open(self, file: Path) -> Entry:
        new = not file.exists()
        self._database = sqlite3.connect(file, timeout=0, check_same_thread=False)
        if new:
            self._database.executescript(_SCHEMA)
        try:
            return _read(self._database)
        except sqlite3.OperationalError as error:  # this says nothing of its data
            if not JournalError(error).locked:
                raise
            return _read_a_copy(file)
        except _DAMAGE as error:
            self._database.close()
            aside = file.with_name(f"{file.name}.damaged-{time.time_ns()}")
            for part in _parts(file):
                part.rename(f"{aside}{part.name.removeprefix(file.name)}")
            cause = str(error).splitlines()[0]
            self.damage = f"The journal was unreadable ({cause}), and is now {aside}."
            return self._open(file)


def _parts(file: Path) -> list[Path]:
    """Return the database, and whichever of SQLite's own files lie beside it."""
    paths = (Path(f"{file}{suffix}") for suffix in ("", "-journal", "-wal", "-shm"))
    return [path for path in paths if path.exists()]


def _read_a_copy(file: Path) -> Entry:
    """Another program has locked it, and a robot that is driving cannot wait for that to end."""
    with TemporaryDirectory() as folder:
        for part in _parts(file):
            shutil.copy(part, folder)
        with closing(sqlite3.connect(Path(folder, file.name))) as copy:
            try:
                return _read(copy)
            except _DAMAGE:
                raise JournalError(f"another program has locked the journal {file}") from None


def _read(database: sqlite3.Connection) -> Entry:
    if not 0 < (version := database.execute("PRAGMA user_version").fetchone()[0]) <= _FORMAT:
        raise ValueError(f"its format is {version}, and this release reads 1 to {_FORMAT}")
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    checked = database.execute("PRAGMA integrity_check").fetchone()[0]
    if checked != "ok" or not {("state",), ("masks",)} <= set(tables):
        raise ValueError("it fails SQLite's check")
    masks = {
        _digest(xyz): np.frombuffer(xyz, "<f4").reshape(-1, 3)
        for (xyz,) in database.execute("SELECT xyz FROM masks")
    }
    rows = database.execute("SELECT name, json, digest FROM state").fetchall()
    if len(rows) == 1 or any(_digest(str(text).encode()) != own for _, text, own in rows):
        raise ValueError("it does not match its digest")

    def unpacked(fields: dict[str, Any]) -> dict[str, Any]:
        if "photo" in fields:
            return {**fields, "photo": base64.b64decode(fields["photo"])}
        return {**fields, "mask": masks[fields["mask"]]} if "mask" in fields else fields

    parts = {name: json.loads(text, object_hook=unpacked) for name, text, _ in rows}
    entry = _reader().validate_python(parts)
    # Earlier formats lack fields that have defaults. The first gave an errand to a look as well.
    if version < _FORMAT and (goal := entry.work.goal):
        goal.errand = "" if goal.phase is Phase.LOOKING else goal.errand
        goal.stage = Stage.MOVE if entry.work.boxes else Stage(goal.step.kind.value)
    return entry


@cache
def _reader() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)


def _bytes(mask: np.ndarray) -> bytes:
    return mask.astype("<f4").tobytes()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
