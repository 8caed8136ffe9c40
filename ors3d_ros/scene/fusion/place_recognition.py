"""Tells whether new views or a new cloud show the place of a stored map, in its coordinates."""

from functools import cached_property

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.fusion.changes import Comparison
from ors3d_ros.scene.fusion.visibility import DepthView, shift
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.space.floor_height import floor_height
from ors3d_ros.scene.space.grid import cell_codes

_CELL = 0.03  # metres between the points of a map that views are compared with
_NEAR = 0.07  # metres from a map's point, within which a reading lies on its surface
_PROOF = 4.0  # views from different poses by which one answer must lead
_NEW_POSE = 0.3  # metres by which what the camera sees must have moved
_REPEAT = 0.1  # the worth of a view from the same pose, so that a still camera needs 10 s
_SOME_CONFLICT = 0.08  # of a view
_LIKE_COLOUR = 60  # of 255, in any channel
_SHARED = 0.7  # of one cloud's points above the floor, that the other must have


class PlaceCheck:
    """Weighs views against a map as it was stored, since a growing map agrees with any view."""

    def __init__(self, scene: Scene, max_depth: float, *, forgiving: bool = False) -> None:
        """A `forgiving` check forgets views that disagree, and waits for some that agree."""
        self._cloud = Scene(scene.points, scene.colors)
        self._keyframes, self._max_depth = scene.keyframes, max_depth
        self._lead, self._least_lead = 0.0, 0.0 if forgiving else -_PROOF
        self._counted: dict[int, np.ndarray] = {}  # by camera: the last pose that counted in full

    @property
    def same_place(self) -> bool:
        return self._lead >= _PROOF

    @property
    def other_place(self) -> bool:
        return self._lead <= -_PROOF

    def add_view(self, frame: Frame, camera: int) -> None:
        comparison = Comparison.of(frame, self, self._views, self._max_depth)
        if comparison.agrees:
            vote = 1.0
        elif comparison.disagrees:
            vote = -1.0
        elif comparison.conflict > max(_SOME_CONFLICT, 3 * comparison.support):
            vote = -0.5  # a map that covers little of the view can conflict with little of it
        else:
            return
        if camera not in self._counted or shift(self._counted[camera], frame.pose) > _NEW_POSE:
            self._counted[camera] = frame.pose
        else:
            vote *= _REPEAT
        self._lead = max(self._least_lead, self._lead + vote)

    def add_cloud(self, cloud: Scene) -> None:
        self._lead = _PROOF if is_same_place(self._cloud, cloud) else self._least_lead

    def surface_before(self, frame: Frame, max_depth: float) -> np.ndarray:
        z = frame.project(self._points)[1]
        return self._points[(z > 0) & (z < max_depth)]

    def touches(self, points: np.ndarray) -> np.ndarray:
        return np.isfinite(self._tree.query(points, distance_upper_bound=_NEAR)[0])

    @cached_property
    def _points(self) -> np.ndarray:
        points = self._cloud.points
        return points[np.unique(cell_codes(points // _CELL), return_index=True)[1]]

    @cached_property
    def _tree(self) -> cKDTree:
        return cKDTree(self._points, balanced_tree=False)

    @cached_property
    def _views(self) -> list[DepthView]:
        return [DepthView(keyframe.frame()) for keyframe in self._keyframes]


def is_same_place(first: Scene, second: Scene) -> bool:
    """Return whether most of either cloud lies on the other, in like colours."""
    if not (len(first.points) and len(second.points)):
        return False
    return _share_on(first, second) >= _SHARED or _share_on(second, first) >= _SHARED


def _share_on(part: Scene, whole: Scene) -> float:
    """Return the share of `part` that lies on `whole`. Floors are left out, as all are alike."""
    above = np.flatnonzero(part.points[:, 2] > floor_height(part.points) + 0.15)
    sample = above[:: len(above) // 3000 + 1]
    tree = cKDTree(whole.points, balanced_tree=False)
    distances, nearest = tree.query(part.points[sample], distance_upper_bound=0.1)
    near = np.isfinite(distances)
    differences = abs(whole.colors[nearest[near]].astype(int) - part.colors[sample[near]])
    return np.count_nonzero(differences.max(axis=1) < _LIKE_COLOUR) / max(1, len(sample))
