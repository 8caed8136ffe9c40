"""The scene of a running robot: feeds the current map, and says what is wrong with it."""

import logging
import time
from collections import Counter

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.camera.rig import Rig
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.map_keeper import MapKeeper
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.room_checks import check_cloud
from ors3d_ros.scene.space.strays import stray_points

_log = logging.getLogger(__name__)
_LINGER = 5.0  # seconds that a fault is still shown, though sound frames have followed it
_OVERDUE = 3.0  # seconds without a frame that could be posed, after which waiting is a fault
_NOTICE_TIME = 120.0  # seconds that a change of map is shown, if no person asked for it


class LiveScene:
    def __init__(self, rig: Rig, maps: MapKeeper) -> None:
        self._rig, self._maps = rig, maps
        self._map_id = maps.mapper.map_id
        self._most_strays = self.taken = 0
        self._latest: dict[int, tuple[float, Frame]] = {}  # by camera, with when it came
        self._counted: Counter[str] = Counter()
        self._faults: dict[str, tuple[float, int]] = {}  # when last seen, and frames fused by then
        self._noticed: dict[str, float] = {}  # when first seen
        # For each camera: when it was last not held up, and the stamp that it had taken by then.
        self._unhindered = dict.fromkeys(rig.streams, (time.monotonic(), 0))

    def fuse(self) -> None:
        """Fuse the frames that have become ready."""
        for shot in self._rig.shots():
            self._latest[shot.camera], self.taken = (time.monotonic(), shot.frame), self.taken + 1
            try:
                self._maps.take(shot, self._rig.tally)
            except Refusal as refusal:
                self._rig.tally.report(f"the map is of another place, but {refusal}")

    def views(self) -> list[Keyframe]:
        """Return the latest frame of each camera that is still sending."""
        since = time.monotonic() - _LINGER
        return [Keyframe.of(frame) for at, frame in self._latest.values() if at > since]

    def take_cloud(self, points: np.ndarray, colors: np.ndarray, name: str) -> None:
        check_cloud(points, colors, name)
        strays = stray_points(points)
        if (count := int(strays.sum())) > self._most_strays:
            self._most_strays = count  # the cloud comes again and again, and the word only once
            _log.warning("Dropped %d stray points of %s, which lie far from the rest", count, name)
        self._maps.take_cloud(Scene(points[~strays], colors[~strays]))

    def tick(self, now: float) -> None:
        for stream in self._rig.streams:
            if not stream.waiting_for or stream.taken != self._unhindered[stream][1]:
                self._unhindered[stream] = now, stream.taken
        self._forget_faults_of_another_map()
        self._maps.keep_up()

    def faults(self, now: float) -> list[str]:
        """Return what is wrong now, or was a moment ago."""
        self._forget_faults_of_another_map()
        tally, fused = self._rig.tally, self._rig.tally.frames["fused"]
        self._faults |= dict.fromkeys(tally.faults - self._counted, (now, fused))
        self._counted = tally.faults.copy()
        faults = [
            fault
            for fault, (seen, fused_by_then) in self._faults.items()
            if fused == fused_by_then or now < seen + _LINGER
        ]
        for stream, (since, _) in self._unhindered.items():
            if now > since + _OVERDUE:
                faults.append(stream.waiting_for)
        if now < self._noticed.setdefault(self._maps.notice, now) + _NOTICE_TIME:
            faults.append(self._maps.notice)
        return [*filter(None, [*faults, *self._maps.mapper.limits_reached(), self._maps.fault])]

    def _forget_faults_of_another_map(self) -> None:
        if self._map_id != self._maps.mapper.map_id:
            self._map_id, self._counted = self._maps.mapper.map_id, self._rig.tally.faults.copy()
            self._faults.clear()
