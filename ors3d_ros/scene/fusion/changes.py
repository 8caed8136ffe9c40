"""Compares a view with the scene, to find whether it fits and what has come, gone or passes by."""

from collections import deque
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.visibility import DepthView

_SETTLING = 4  # looks over which a change must last: a second of a still camera
_HISTORY = 8  # looks
_WITNESSES = 4  # keyframes that a frame is compared with
_NOISE_A_LOOK = 0.015  # metres of a camera's slack for which one more look is needed as proof
_CLUMP = 12  # surface points, within three voxels of one, that are a thing and not noise


class MappedSurface(Protocol):
    def surface_before(self, frame: Frame, max_depth: float) -> np.ndarray:
        """Return at least the points that are in the frame's view, hidden or not."""

    def touches(self, points: np.ndarray) -> np.ndarray:
        """Mark the points that lie on the surface."""


@dataclass(frozen=True, eq=False)
class Comparison:
    look: DepthView
    vanished: np.ndarray  # (N, 3) points of the scene that the look sees through
    known: np.ndarray  # for each of its samples: it lies on the scene's surface
    intruding: np.ndarray  # or else where a keyframe saw empty space
    support: float  # the share of the samples that are known, and on no level surface
    conflict: float  # the share that intrude, or lie behind what has vanished

    @classmethod
    def of(
        cls, frame: Frame, mapped: MappedSurface, views: list[DepthView], max_depth: float
    ) -> "Comparison":
        """Compare a frame with the surface, and with the empty space in the keyframes' `views`."""
        look, surface = DepthView(frame), mapped.surface_before(frame, max_depth)
        look.measure_slack(surface[::8])
        vanished = surface[look.judge(surface)[1]]
        samples, ranges = look.samples, look.ranges.ravel()
        in_range = (ranges > 0) & (ranges < max_depth)
        known = mapped.touches(samples) & in_range
        intruding = np.zeros(len(samples), bool)
        for witness in _witnesses(look, views):
            intruding |= witness.judge(samples)[1]
        intruding = look.patches(intruding & in_range & ~known)
        conflict = intruding | look.patches(look.behind(vanished) & (ranges > 0) & ~known)
        # A few readings in an empty image prove nothing, even if all of them agree.
        count = max(float(np.count_nonzero(ranges)), len(ranges) / 3)
        support = float(np.count_nonzero(known & look.upright())) / count
        return cls(look, vanished, known, intruding, support, float(conflict.sum()) / count)

    @property
    def disagrees(self) -> bool:
        """Return whether more is wrong than a change in the room would explain."""
        return self.conflict > max(0.25, self.support)

    @property
    def agrees(self) -> bool:
        return self.support > 0.1 and self.conflict < min(0.1, self.support / 4)


@dataclass(frozen=True, eq=False)
class Changes:
    doubted: np.ndarray  # (N, 3) points of the scene that several looks in a row have seen through
    faded: np.ndarray  # those of them that lie in clumps
    passing: np.ndarray  # which samples are in space that was empty a moment ago
    gone: np.ndarray  # (N, 3) points that faded a while ago, and were seen through ever since
    come: np.ndarray  # (N, 3) readings that have stayed put where a keyframe saw empty space


class ChangeDetector:
    """Finds changes that last over a camera's last looks, since glass and edges fool any one."""

    def __init__(self, voxel_size: float) -> None:
        self._voxel_size = voxel_size
        self._looks: deque[DepthView] = deque(maxlen=_HISTORY)
        self._faded: deque[np.ndarray] = deque(maxlen=_SETTLING)

    def add(self, comparison: Comparison) -> Changes:
        look, earlier = comparison.look, list(self._looks)
        self._looks.append(look)
        doubted = self._seen_through(comparison.vanished, 2 + int(look.slack / _NOISE_A_LOOK))
        self._faded.append(self._clumps(doubted))
        watched = self._faded[0] if len(self._faded) == _SETTLING else doubted[:0]
        for since in list(self._looks)[-_SETTLING:]:
            watched = watched[since.judge(watched)[1]]

        index = np.flatnonzero(~comparison.known & (look.ranges.ravel() > 0))
        samples = look.samples
        shown, passed = np.zeros((2, len(samples)), int)
        for before in earlier[-_SETTLING:]:
            votes = before.judge(samples[index])
            shown[index] += votes[0]
            passed[index] += votes[1]
        settled = comparison.intruding & (shown == _SETTLING)
        passing = look.patches((comparison.intruding | (passed > 0)) & ~settled)
        come = samples[look.patches(settled)]
        gone, come = self._clumps(watched[look.sure_of(watched)]), come[look.sure_of(come)]
        return Changes(doubted, self._faded[-1], passing, gone, come)

    def _seen_through(self, points: np.ndarray, needed: int) -> np.ndarray:
        """Return the points that `needed` looks have seen through since one last showed them."""
        count, hidden = np.zeros(len(points), int), np.ones(len(points), bool)
        for look in reversed(self._looks):
            shown, passed = look.judge(points)
            hidden &= ~shown
            count += hidden & passed
        return points[count >= min(needed, _HISTORY)]

    def _clumps(self, points: np.ndarray) -> np.ndarray:
        if len(points) < _CLUMP:
            return points[:0]
        reach = 3 * self._voxel_size
        farthest = cKDTree(points).query(points, [_CLUMP], distance_upper_bound=reach)[0]
        return points[np.isfinite(farthest[:, 0])]


def _witnesses(look: DepthView, views: list[DepthView]) -> list[DepthView]:
    """Return the views that have seen most of the space that the look's readings are in."""
    poses = np.reshape([view.pose for view in views], (-1, 4, 4))
    rays = look.readings[::37] - poses[:, None, :3, 3]
    lengths = np.linalg.norm(rays, axis=2) + 1e-6
    ahead = np.einsum("kpi,ki->kp", rays, poses[:, :3, 2]) > 0.85 * lengths
    worth = (ahead / (1 + lengths)).sum(axis=1)
    return [views[index] for index in np.argsort(-worth)[:_WITNESSES] if worth[index]]
