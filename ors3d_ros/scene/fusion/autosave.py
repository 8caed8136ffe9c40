"""Keeps the scene on disk for the next launch, and the maps that were set aside before it."""

import fcntl
import re
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import IO

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.saved import read_comment, read_index, read_scene, write_scene

_SHARE = 0.1  # of the time, that saving may take
_GROWTH = 0.5  # megabytes of new voxels that are worth a save
_DISCARDS_KEPT = 10  # maps without names that a person cleared, replaced or undid


class Autosave:
    """The file of the current map. Its comment holds the `scene:=` of its launch, and its epoch."""

    def __init__(self, file: Path, period: float) -> None:
        self.file = file
        self.fault = ""
        self._period, self._source = period, ""
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] = self._writer.submit(self._remove_parts)
        self._saved: object = None
        self._due = 0.0

    def read(self) -> tuple[Scene, str, str]:
        """Return the saved scene, the fingerprint of its launch's source, and its epoch."""
        source, _, epoch = read_comment(self.file).rpartition(" ")
        return read_scene(self.file), source, epoch

    def set_source(self, fingerprint: str) -> None:
        self._source = fingerprint

    def keep_up(self, mapper: Mapper) -> None:
        """Save in the background, if that is due and the scene has changed."""
        if not (self._period and self._writing.done()) or time.monotonic() < self._due:
            return
        self._due = (began := time.monotonic()) + self._period
        if self._state(mapper) != self._saved or not self.file.exists():
            self._saved = self._state(mapper)
            self._writing = self._writer.submit(self._write, mapper.scene(), mapper.epoch, began)

    def save(self, mapper: Mapper) -> None:
        """Return once the scene is on disk, or once `fault` says why it is not."""
        wait([self._writing])
        self._saved, began = self._state(mapper), time.monotonic()
        self._write(mapper.scene(), mapper.epoch, began)

    def close(self, mapper: Mapper) -> None:
        self._writer.shutdown()
        if self._period and self._state(mapper) != self._saved:
            self.save(mapper)

    def _write(self, scene: Scene, epoch: str, began: float) -> None:
        try:
            _make_folder(self.file.parent)
            write_scene(scene, self.file, f"{self._source} {epoch}")
            self.fault = ""
        except (Refusal, MemoryError) as error:
            self.fault, self._saved = f"the autosave failed: {str(error) or 'out of memory'}", None
        self._due = max(self._due, began + (time.monotonic() - began) / _SHARE)

    def _remove_parts(self) -> None:
        """Remove the half-written files of a node that was killed."""
        for part in self.file.parent.rglob(".*.part*"):
            part.unlink(missing_ok=True)

    def _state(self, mapper: Mapper) -> object:
        """Return what is worth a save, so that watching one room does not wear out the disk."""
        return (
            self._source,
            mapper.epoch,
            mapper.changes,
            mapper.fusion.volume.megabytes // _GROWTH,
            mapper.keyframes,
            dict(mapper.names),
            set(mapper.encodings),
        )


class SetAsideFor(Enum):
    """Why a map was set aside. Its file is named for it."""

    CLEAR = "cleared"
    LOAD = "replaced"
    UNDO = "undone"
    OTHER_SOURCE = "other-source"
    OTHER_PLACE = "other-place"
    UNREADABLE = "unreadable"
    SAVE = "overwritten"


class EarlierMaps:
    """A folder of whole maps, numbered in the order in which they were set aside."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, scene: Scene, reason: SetAsideFor) -> Path:
        write_scene(scene, file := self._next_file(reason))
        discards = self.files(SetAsideFor.CLEAR, SetAsideFor.LOAD, SetAsideFor.UNDO)
        for old in discards[_DISCARDS_KEPT:]:
            with suppress(Refusal, OSError):
                if not read_index(old).names:
                    old.unlink()
        return file

    def move_in(self, file: Path, reason: SetAsideFor) -> Path:
        try:
            return file.rename(self._next_file(reason))
        except OSError as error:
            raise Refusal(f"cannot set {file} aside: {error.strerror}") from None

    def files(self, *reasons: SetAsideFor) -> list[Path]:
        """Return the maps that were set aside for any of these reasons, newest first."""
        pattern = rf"\d+-({'|'.join(reason.value for reason in reasons)})\.scene"
        files = (file for file in self._folder.glob("*") if re.fullmatch(pattern, file.name))
        return sorted(files, key=_number, reverse=True)

    def latest_of(self, map_id: str) -> Path | None:
        """Return the newest state of a map that no person has discarded."""
        for file in self.files(SetAsideFor.OTHER_SOURCE, SetAsideFor.OTHER_PLACE):
            with suppress(Refusal):
                if read_index(file).map_id == map_id:
                    return file
        return None

    def _next_file(self, reason: SetAsideFor) -> Path:
        _make_folder(self._folder)
        number = max(map(_number, self.files(*SetAsideFor)), default=0) + 1
        return self._folder / f"{number:04}-{reason.value}.scene"


def lock_folder(folder: Path) -> IO[str] | None:
    """Return a file that keeps other nodes out of the folder for as long as it is open."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / "lock").open("a")
    except OSError:
        return None  # no map can be written there either, and the autosave says why
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise Refusal(f"another perception node in this namespace has the map {folder}") from None
    return lock


def _number(file: Path) -> int:
    return int(file.name.partition("-")[0])


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot make the folder {folder}: {error.strerror}") from None
