"""The scene of a running robot: what feeds it, what people do to it, and what is wrong with it."""

import logging
import time
from collections import Counter
from pathlib import Path

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.rig import Rig
from ors3d_ros.scene.fusion.autosave import Autosave
from ors3d_ros.scene.fusion.integration import FusionConfig
from ors3d_ros.scene.fusion.mapper import Mapper
from ors3d_ros.scene.names import Name
from ors3d_ros.scene.sources.cloud_files import CLOUD_SUFFIXES
from ors3d_ros.scene.sources.loading import read_source
from ors3d_ros.scene.sources.room_checks import check_cloud
from ors3d_ros.scene.sources.saved import is_saved_scene
from ors3d_ros.scene.sources.saving import save_scene
from ors3d_ros.scene.space.strays import stray_points

_log = logging.getLogger(__name__)
_LINGER = 5.0  # seconds that a fault is still shown, though sound frames have followed it
_OVERDUE = 3.0  # seconds without a frame that could be posed, after which waiting is a fault


class LiveScene:
    """Makes every decision of the perception node. A request that fails raises a Refusal."""

    def __init__(self, rig: Rig, config: FusionConfig, autosave: Autosave, source: str) -> None:
        self._rig, self._config, self._autosave = rig, config, autosave
        self._most_strays = 0
        self._counted: Counter[str] = Counter()
        self._faults: dict[str, tuple[float, int]] = {}  # when last seen, and frames fused by then
        # For each camera: when it was last not held up, and the stamp that it had taken by then.
        self._unhindered = dict.fromkeys(rig.streams, (time.monotonic(), 0))
        self.mapper = autosave.resume(config) or (self._read(source) if source else Mapper(config))

    def fuse(self) -> None:
        """Fuse the frames that have become ready."""
        for shot in self._rig.shots():
            self.mapper.take(shot, self._rig.tally)

    def take_cloud(self, points: np.ndarray, colors: np.ndarray, name: str) -> None:
        check_cloud(points, colors, name)
        strays = stray_points(points)
        if (count := int(strays.sum())) > self._most_strays:
            self._most_strays = count  # the cloud comes again and again, and the word only once
            _log.warning("Dropped %d stray points of %s, which lie far from the rest", count, name)
        self.mapper.take_cloud(points[~strays], colors[~strays])

    def tick(self, now: float) -> None:
        for stream in self._rig.streams:
            if not stream.waiting_for or stream.taken != self._unhindered[stream][1]:
                self._unhindered[stream] = now, stream.taken
        self._autosave.keep_up(self.mapper)

    def faults(self, now: float) -> list[str]:
        """Return what is wrong now, or was a moment ago."""
        tally = self._rig.tally
        self._faults |= dict.fromkeys(tally.faults - self._counted, (now, tally.frames["fused"]))
        self._counted = tally.faults.copy()
        faults = [
            fault
            for fault, (seen, fused) in self._faults.items()
            if fused == tally.frames["fused"] or now < seen + _LINGER
        ]
        for stream, (since, _) in self._unhindered.items():
            if now > since + _OVERDUE:
                faults.append(stream.waiting_for)
        return [*filter(None, [*faults, *self.mapper.limits_reached(), self._autosave.fault])]

    def keep_name(self, name: Name) -> None:
        self.mapper.set_names(self.mapper.names | {name.name: name})
        self._autosave.hurry()

    def forget_name(self, key: str) -> None:
        names = dict(self.mapper.names)
        if not names.pop(key, None):
            raise Refusal(f'nothing is named "{key}"')
        self.mapper.set_names(names)
        self._autosave.hurry()

    def save(self, path: str) -> str:
        file, scene = _path(path), self.mapper.scene()
        if not len(scene.points):
            raise Refusal("there is no scene to save yet")
        taken = file.is_file() and file.stat().st_size and not is_saved_scene(file)
        if taken and file.suffix.lower() not in CLOUD_SUFFIXES:
            raise Refusal(f"{file} exists and is no saved scene, so it is left alone")
        save_scene(scene, file)
        return f"Saved {len(scene.points)} points to {file}"

    def load(self, source: str) -> str:
        self.mapper = self._read(source)
        self._autosave.hurry()
        return f"Loaded {len(self.mapper.cloud()[0])} points from {source}"

    def clear(self) -> str:
        self.mapper = Mapper(self._config)
        self._autosave.hurry()
        self._faults.clear()
        return "Cleared the scene and its names"

    def close(self) -> None:
        self._autosave.close(self.mapper)

    def _read(self, source: str) -> Mapper:
        try:
            return Mapper(self._config, read_source(_path(source), self._config, self._rig.config))
        except OSError as error:
            raise Refusal(f"cannot read {source}: {error.strerror}") from None


def _path(text: str) -> Path:
    if not text.strip():
        raise Refusal("the path is empty")
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise Refusal(f"{text} is in the home of no known user") from None
