"""A TF tree: where one frame was in another at a given time."""

import bisect
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

_HISTORY = 30 * 10**9  # nanoseconds


class _Sample(NamedTuple):
    stamp: int
    translation: tuple[float, float, float]
    rotation: tuple[float, float, float, float]  # x, y, z, w


class _Link(NamedTuple):
    parent: str
    static: bool
    samples: list[_Sample]


class NoTransform(Exception):
    """TF cannot answer, or not yet. The text says why."""


class TransformTree:
    def __init__(self) -> None:
        self._links: dict[str, _Link] = {}  # by child

    def add(self, transforms: Iterable[Any], *, static: bool = False) -> None:
        """Takes geometry_msgs/TransformStamped. As in tf2, one that is not a pose is ignored."""
        for message in transforms:
            t, q = message.transform.translation, message.transform.rotation
            sample = _Sample(
                nanoseconds(message.header.stamp), (t.x, t.y, t.z), (q.x, q.y, q.z, q.w)
            )
            if not (
                abs(t.x + t.y + t.z) < np.inf and 0.9 < sum(c * c for c in sample.rotation) < 1.1
            ):
                continue
            parent, child = message.header.frame_id.lstrip("/"), message.child_frame_id.lstrip("/")
            link = self._links.get(child)
            if (
                static
                or link is None
                or (link.parent, link.static) != (parent, static)
                or sample.stamp < link.samples[0].stamp - 10**9  # the clock began again
            ):
                self._links[child] = _Link(parent, static, [sample])
                continue
            bisect.insort(link.samples, sample)
            oldest = bisect.bisect(link.samples, (link.samples[-1].stamp - _HISTORY,))
            del link.samples[: max(0, oldest - 1)]

    def lookup(self, target: str, source: str, stamp: int | None = None) -> np.ndarray:
        """The (4, 4) pose of `source` in `target`: interpolated at `stamp`, or else the latest."""
        up, down = self._ancestry(source.lstrip("/")), self._ancestry(target.lstrip("/"))
        common = next((frame for frame in up if frame in down), None)
        if common is None:
            raise NoTransform(f"no TF path from '{target}' to '{source}'")
        source_pose, target_pose = np.eye(4), np.eye(4)
        for child in up[: up.index(common)]:
            source_pose = self._pose(child, stamp) @ source_pose
        for child in down[: down.index(common)]:
            target_pose = self._pose(child, stamp) @ target_pose
        return np.linalg.solve(target_pose, source_pose)

    def _ancestry(self, frame: str) -> list[str]:
        chain = [frame]
        while (link := self._links.get(chain[-1])) and link.parent not in chain:
            chain.append(link.parent)
        return chain

    def _pose(self, child: str, stamp: int | None) -> np.ndarray:
        parent, static, samples = self._links[child]
        if static or stamp is None:
            stamp = samples[-1].stamp
        if not samples[0].stamp <= stamp <= samples[-1].stamp:
            raise NoTransform(f"TF from '{parent}' to '{child}' does not cover the image's stamp")
        index = bisect.bisect(samples, (stamp,))
        before, after = samples[max(0, index - 1)], samples[index]
        share = (stamp - before.stamp) / (after.stamp - before.stamp) if after.stamp > stamp else 1
        first, second = Rotation.from_quat(before.rotation), Rotation.from_quat(after.rotation)
        turn = Rotation.from_rotvec(share * (first.inv() * second).as_rotvec())
        pose = np.eye(4)
        pose[:3, :3] = (first * turn).as_matrix()
        pose[:3, 3] = np.average([before.translation, after.translation], 0, [1 - share, share])
        return pose


def nanoseconds(stamp: Any) -> int:
    """Of a builtin_interfaces/Time."""
    return stamp.sec * 10**9 + stamp.nanosec
