"""Keeps the scene on disk for a respawned node, and never for another launch."""

import hashlib
import logging
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.saved import read_comment, read_scene, write_scene

_log = logging.getLogger(__name__)
_RECENT = 120.0  # seconds since a node that no launch started was last alive, for a respawn
_SHARE = 0.1  # of the time, that saving may take
_GROWTH = 0.5  # megabytes of new voxels that are worth a save


class Autosave:
    """`launch` names the launch that started the node, or is empty if none did.

    Without one, a respawn is a node with the same command line, soon after a crash.
    """

    def __init__(self, file: Path, launch: str, period: float) -> None:
        self.fault = ""
        self._file, self._launch, self._period = file, launch, period
        self._owner = launch or hashlib.blake2b(ascii(sys.argv).encode(), digest_size=8).hexdigest()
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] = self._writer.submit(self._remove_parts)
        self._saved: object = None
        self._due = 0.0

    def resume(self, config: FusionConfig) -> Mapper | None:
        if not (self._period and self._file.is_file()):
            return None
        age = time.time() - self._file.stat().st_mtime
        try:
            owner, _, epoch = read_comment(self._file).rpartition(" ")
            if owner != self._owner or not (self._launch or 0 <= age < _RECENT):
                return None
            mapper = Mapper(config, read_scene(self._file), epoch)
        except Refusal as refusal:
            _log.warning("The autosave is not used: %s", refusal)
            return None
        self._saved = _state(mapper)
        return mapper

    def hurry(self) -> None:
        """Save at the next chance, since no camera would bring back what a person has done."""
        self._due = 0.0

    def keep_up(self, mapper: Mapper) -> None:
        """Save in the background, if that is due and the scene has changed."""
        if not (self._period and self._writing.done()) or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self._period
        if _state(mapper) != self._saved or not self._file.exists():
            self._saved, began = _state(mapper), time.monotonic()
            self._writing = self._writer.submit(self._write, mapper.scene(), mapper.epoch, began)
        elif not self._launch:
            self._file.touch()

    def close(self, mapper: Mapper) -> None:
        self._writer.shutdown()
        if self._period and not self._launch:
            self._file.unlink(missing_ok=True)
        elif self._period and _state(mapper) != self._saved:
            self._write(mapper.scene(), mapper.epoch, time.monotonic())

    def _write(self, scene: Scene, epoch: str, began: float) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            write_scene(scene, self._file, f"{self._owner} {epoch}")
            self.fault = ""
        except (Refusal, OSError, MemoryError) as error:
            self.fault, self._saved = f"the autosave failed: {str(error) or 'out of memory'}", None
        if self._due:
            self._due = max(self._due, began + (time.monotonic() - began) / _SHARE)

    def _remove_parts(self) -> None:
        """Remove the half-written files of a node that was killed."""
        for part in self._file.parent.glob(".*.part*"):
            part.unlink(missing_ok=True)


def _state(mapper: Mapper) -> object:
    """Return what is worth a save, so that looking at the same room does not wear out the disk."""
    return (
        mapper.epoch,
        mapper.changes,
        mapper.fusion.volume.megabytes // _GROWTH,
        mapper.keyframes,
        dict(mapper.names),
        set(mapper.encodings),
    )
