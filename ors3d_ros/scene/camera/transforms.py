"""A TF tree: where one frame was in another at a given time."""

import bisect
import math
import statistics
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

REWIND = 10**9  # nanoseconds; a stamp that goes back by more means that the clock began again
_HISTORY = 30 * 10**9  # nanoseconds
_GAP = 1.8  # of a link's usual interval, past which poses are missing between two samples
_SMALL_STEP = 0.1  # metres, or radians; a pose can be guessed across a gap with less motion
_SAME_TIME = 1000  # nanoseconds; stamps that went through a float differ by less


class _Sample(NamedTuple):
    stamp: int
    values: tuple[float, ...]  # x, y and z, then a quaternion; none where the pose was lost


class _Link(NamedTuple):
    parent: str
    static: bool
    samples: list[_Sample]


class NoTransform(Exception):
    """TF cannot answer, or not yet. The text says why."""


class LostPose(NoTransform):
    """TF has gone past the stamp without covering it, so waiting will not help."""


class TransformTree:
    def __init__(self) -> None:
        self._links: dict[str, _Link] = {}  # by child

    def add(self, transforms: Iterable[Any], *, static: bool = False) -> None:
        """Add TransformStamped messages. One that holds no valid pose marks the pose as lost."""
        for message in transforms:
            t, q = message.transform.translation, message.transform.rotation
            valid = abs(t.x + t.y + t.z) < math.inf and 0.9 < math.hypot(q.x, q.y, q.z, q.w) < 1.1
            values = (t.x, t.y, t.z, q.x, q.y, q.z, q.w) if valid else ()
            sample = _Sample(nanoseconds(message.header.stamp), values)
            parent, child = message.header.frame_id.lstrip("/"), message.child_frame_id.lstrip("/")
            link = self._links.get(child)
            if (
                static
                or link is None
                or (link.parent, link.static) != (parent, static)
                or sample.stamp < link.samples[-1].stamp - REWIND
            ):
                if valid:
                    self._links[child] = _Link(parent, static, [sample])
                continue
            samples, place = link.samples, bisect.bisect(link.samples, (sample.stamp,))
            if place < len(samples) and samples[place].stamp == sample.stamp:
                del samples[place]
            samples.insert(place, sample)
            del samples[: max(0, bisect.bisect(samples, (samples[-1].stamp - _HISTORY,)) - 1)]

    def forget(self, children: Iterable[str]) -> None:
        """Drop the links from these frames to their parents."""
        for child in children:
            self._links.pop(child, None)

    def rewind(self, stamp: int) -> None:
        """Forget the moving links that are still at `stamp`, from which the clock has gone back."""
        self._links = {
            child: link
            for child, link in self._links.items()
            if link.static or link.samples[-1].stamp < stamp - REWIND // 2
        }

    def lookup(
        self, target: str, source: str, stamp: int | None = None, *, nearest: bool = False
    ) -> np.ndarray:
        """Return the (4, 4) pose of `source` in `target` at `stamp`, or else the latest.

        With `nearest`, a link that does not cover the stamp gives the nearest pose that it has.
        """
        up, down = self.ancestry(source), self.ancestry(target)
        common = next((frame for frame in up if frame in down), None)
        if common is None:
            raise NoTransform(f"no TF path from '{target}' to '{source}'")
        source_pose, target_pose = np.eye(4), np.eye(4)
        for child in up[: up.index(common)]:
            source_pose = self._pose(child, stamp, nearest) @ source_pose
        for child in down[: down.index(common)]:
            target_pose = self._pose(child, stamp, nearest) @ target_pose
        return source_pose if common == down[0] else np.linalg.solve(target_pose, source_pose)

    def ancestry(self, frame: str) -> list[str]:
        """Return the frame, its parent, and so on up to the root."""
        chain = [frame.lstrip("/")]
        while (link := self._links.get(chain[-1])) and link.parent not in chain:
            chain.append(link.parent)
        return chain

    def children(self, frame: str) -> list[str]:
        return [child for child, link in self._links.items() if link.parent == frame]

    def newest(self, frame: str, odom_frame: str) -> int | None:
        """Return the last stamp of the link that carries the frame around, if any does.

        That is the topmost moving link but the one to `odom_frame`, which SLAM dates as it likes.
        """
        moving = [child for child in self.ancestry(frame)[:-1] if not self._links[child].static]
        if odom_frame in moving[1:]:
            moving = moving[: moving.index(odom_frame)]
        return self._links[moving[-1]].samples[-1].stamp if moving else None

    def is_measured(self, frame: str, stamp: int) -> bool:
        """Return whether a moving link on the way to the frame has a pose with just this stamp."""
        links = (self._links[child] for child in self.ancestry(frame)[:-1])
        return any(not link.static and _at(link.samples, stamp) for link in links)

    def _pose(self, child: str, stamp: int | None, nearest: bool) -> np.ndarray:
        parent, static, samples = self._links[child]
        if static or stamp is None:
            stamp, nearest = samples[-1].stamp, True
        if (exact := _at(samples, stamp)) and exact.values:
            return _matrix(exact.values)
        index = bisect.bisect(samples, (stamp,))
        if 0 < index < len(samples) and _bridges(samples, index):
            return _matrix(_between(samples[index - 1], samples[index], stamp))
        if nearest and (known := [sample for sample in samples if sample.values]):
            return _matrix(min(known, key=lambda sample: abs(sample.stamp - stamp)).values)
        if index == len(samples) and not exact:
            raise NoTransform(f"TF from '{parent}' to '{child}' does not reach the image's stamp")
        raise LostPose(f"TF from '{parent}' to '{child}' has no pose at the image's stamp")


def nanoseconds(stamp: Any) -> int:
    """Convert a builtin_interfaces/Time."""
    return stamp.sec * 10**9 + stamp.nanosec


def _at(samples: list[_Sample], stamp: int) -> _Sample | None:
    index = bisect.bisect(samples, (stamp - _SAME_TIME,))
    found = index < len(samples) and samples[index].stamp <= stamp + _SAME_TIME
    return samples[index] if found else None


def _bridges(samples: list[_Sample], index: int) -> bool:
    """Return whether poses can be interpolated between a sample and the one before it."""
    before, after = samples[index - 1], samples[index]
    if not (before.values and after.values):
        return False
    turn = 2 * math.dist(before.values[3:], _same_side(after.values, before.values)[3:])
    if max(math.dist(before.values[:3], after.values[:3]), turn) < _SMALL_STEP:
        return True
    around = pairwise(samples[max(0, index - 6) : index + 6])
    usual = statistics.median_low(second.stamp - first.stamp for first, second in around)
    return after.stamp - before.stamp <= _GAP * usual


def _between(before: _Sample, after: _Sample, stamp: int) -> np.ndarray:
    share = (stamp - before.stamp) / (after.stamp - before.stamp)
    first, second = np.array(before.values), np.array(_same_side(after.values, before.values))
    values = first + share * (second - first)
    if (arc := math.acos(min(1, first[3:] @ second[3:]))) > 1e-3:
        values[3:] = math.sin((1 - share) * arc) * first[3:] + math.sin(share * arc) * second[3:]
    return values


def _same_side(values: tuple[float, ...], other: tuple[float, ...]) -> tuple[float, ...]:
    """Return the pose with its quaternion negated, if that brings it nearer to the other's."""
    if sum(a * b for a, b in zip(values[3:], other[3:], strict=True)) >= 0:
        return values
    return (*values[:3], *(-value for value in values[3:]))


def _matrix(values: Iterable[float]) -> np.ndarray:
    """Return the pose as a matrix. With SciPy's Rotation, a lookup takes ten times as long."""
    tx, ty, tz, x, y, z, w = values
    s = 2 / (x * x + y * y + z * z + w * w)
    return np.array(
        [
            [1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), tx],
            [s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), ty],
            [s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), tz],
            [0, 0, 0, 1],
        ]
    )
