"""Which part of a scene must be encoded again, and how that takes the old part's place."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.grant.encoder.layers import Layer, joined
from ors3d_ros.grant.encoder.lifting import EncodedView
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.superpoints import VOXEL
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.space.grid import cell_codes

_CELL, _FINE_CELL = 0.2, 0.05  # metres
_NOTICEABLE = 8  # fine cells of a cell, in which the cloud must differ
_MARGIN = np.array([-0.5, -0.5, -np.inf, 0.5, 0.5, np.inf])  # metres of context for the network
_GROWTH = 1.5  # with so many times the views, the walls and the floor are worth finding anew


@dataclass(frozen=True, eq=False)
class Change:
    """What new keyframes show, and where the cloud differs."""

    old: SceneQueries
    cells: np.ndarray  # their codes
    box: np.ndarray  # (6,) around them and the objects that reach into them

    @classmethod
    def of(
        cls, old: SceneQueries, scene: Scene, views: Mapping[str, EncodedView]
    ) -> "Change | None":
        """Return None if the old queries are of no use, as after a loop closure."""
        poses = [
            (views[key].frame.pose, old.views[key].frame.pose) for key in views if key in old.views
        ]
        if not (scene.keyframes and poses) or len(views) > _GROWTH * old.first_views:
            return None
        if not all(np.allclose(*pair) for pair in poses):
            return None
        shown = [view.frame.points(4) for key, view in views.items() if key not in old.views]
        points = np.vstack([_differences(old.scene.points, scene.points), *shown])
        if not len(points):
            return cls(old, np.empty(0, np.int64), np.zeros(6))
        cells = np.unique(_codes(points, _CELL))
        reached = _reaching(old, _within(old.points, cells))
        objects = [query for query in old.instances.objects if reached[query]]
        corners = old.scene_boxes[objects].reshape(-1, 3)
        return cls(old, cells, box_around(np.vstack([points, corners])) + _MARGIN)

    def applied(self, new: SceneQueries) -> SceneQueries:
        """Return `new`'s queries where they reach into the change, and the old ones elsewhere."""
        old = self.old
        old_inside, new_inside = _within(old.points, self.cells), _within(new.points, self.cells)
        old_rows, new_rows = ~_reaching(old, old_inside), _reaching(new, new_inside)
        # A small thing's points are its own, so they stay or go with it.
        stays = np.where(old.is_fine[old.labels], _used(old, old_rows), ~old_inside)
        comes = np.where(new.is_fine[new.labels], _used(new, new_rows), new_inside)
        border = _nearest_labels(old.points[stays], new, self.box)
        border[old.is_fine[old.labels[stays]]] = -1
        border[~np.append(new.members[new_rows].sum(axis=0) > 0, False)[border]] = -1
        old_labels = np.append(old.labels[stays], np.full(comes.sum(), -1))
        layers = (
            Layer(old, np.flatnonzero(old_rows), old_labels),
            Layer(new, np.flatnonzero(new_rows), np.append(border, new.labels[comes])),
        )
        return joined(np.vstack([old.points[stays], new.points[comes]]), layers)


def inside(points: np.ndarray, box: np.ndarray) -> np.ndarray:
    return np.asarray(((points >= box[:3]) & (points <= box[3:])).all(axis=1))


def _differences(old: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Return a point of each cell in which the two clouds differ by more than noise."""
    sides = [np.unique(_codes(own, _FINE_CELL), return_index=True) for own in (old, new)]
    (before, _), (after, _) = sides
    odd = np.vstack(
        [
            old[sides[0][1][~np.isin(before, after, assume_unique=True)]],
            new[sides[1][1][~np.isin(after, before, assume_unique=True)]],
        ]
    )
    _, first, counts = np.unique(_codes(odd, _CELL), return_index=True, return_counts=True)
    return odd[first[counts >= _NOTICEABLE]]


def _codes(points: np.ndarray, side: float) -> np.ndarray:
    return cell_codes(np.floor(points / side))  # `//` is slower on floats


def _within(points: np.ndarray, cells: np.ndarray) -> np.ndarray:
    return np.isin(_codes(points, _CELL), cells)


def _reaching(queries: SceneQueries, marked: np.ndarray) -> np.ndarray:
    """Mark the queries that hold any of the marked points."""
    return queries.members @ np.bincount(queries.labels, marked, len(queries.is_floor)) > 0


def _used(queries: SceneQueries, rows: np.ndarray) -> np.ndarray:
    """Mark the points that any of the marked queries holds."""
    return (queries.members[rows].sum(axis=0) > 0)[queries.labels]


def _nearest_labels(points: np.ndarray, queries: SceneQueries, box: np.ndarray) -> np.ndarray:
    """Return the superpoint of the voxel at each point, or -1."""
    labels, near = np.full(len(points), -1), inside(points, box)
    coarse = ~queries.is_fine[queries.labels]
    found = cKDTree(queries.points[coarse]).query(points[near], distance_upper_bound=VOXEL)[1]
    labels[near] = np.append(queries.labels[coarse], -1)[found]
    return labels
