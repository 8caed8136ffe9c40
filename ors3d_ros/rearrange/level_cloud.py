"""What stands above a scene's floor, and which of it faces up."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
import open3d as o3d
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.space.floor_height import floor_height

# In metres.
_FINEST = 0.02
_LOWEST, _HIGHEST = 0.06, 3.2  # above the floor
_HEADROOM = 0.2  # Fusion gives a board a false underside, which has less than this over it.
_MOST_TILT = np.cos(np.radians(20))  # of the floor, in a frame that is not quite level
_LEVEL = 0.9  # a normal's Z


@dataclass(frozen=True, eq=False)
class LevelCloud:
    """In a frame in which the floor is the plane z = 0."""

    points: np.ndarray  # (N, 3)
    colors: np.ndarray  # (N, 3) RGB from 0 to 1
    is_open: np.ndarray  # (N,) nothing is just over it
    flatness: np.ndarray  # (N,) from 0 on a wall to 1 on a level surface
    spacing: float  # metres between neighbours
    to_scene: np.ndarray  # (4, 4)
    floor: np.ndarray  # (M, 3) the points that are too low to be among the others

    @classmethod
    def of(cls, scene: Scene) -> "LevelCloud":
        to_level = _levelling(scene.points)
        points = transform(to_level, scene.points)
        raised = (points[:, 2] > _LOWEST) & (points[:, 2] < _HIGHEST)
        cloud, floor = _cloud(points[raised]), points[points[:, 2] <= _LOWEST]
        cloud.colors = o3d.utility.Vector3dVector(scene.colors[raised] / 255)
        cloud = cloud.voxel_down_sample(_FINEST)
        order = np.lexsort(np.asarray(cloud.points).T)  # Open3D's own differs from run to run
        points, colors = (np.asarray(rows)[order] for rows in (cloud.points, cloud.colors))
        if len(points) < 20:
            none = np.zeros(0, bool), np.zeros(0)
            return cls(points[:0], colors[:0], *none, _FINEST, np.eye(4), floor)
        # On a lattice, the fourth neighbour is one step away.
        spacing = float(np.median(cKDTree(points).query(points[::10], [5])[0]))
        # Squeezed upright, so that a ball is the narrow column over a point.
        squeeze = np.array([1, 1, 0.7 * spacing / (0.35 * _HEADROOM)]) / (0.7 * spacing)
        over = np.add(points, (0, 0, 0.65 * _HEADROOM)) * squeeze
        is_open = np.isinf(cKDTree(points * squeeze).query(over, distance_upper_bound=1)[0])
        flatness = abs(_normals(cloud)[order, 2])
        return cls(points, colors, is_open, flatness, spacing, np.linalg.inv(to_level), floor)

    @cached_property
    def is_top(self) -> np.ndarray:
        return self.is_open & (self.flatness > _LEVEL)

    def islands(self) -> list[np.ndarray]:
        """Return the indices of each group of points that has clear floor all round it."""
        cells = (self.points[:, :2] // (1.25 * self.spacing)).astype(np.int64)
        codes, first, cell_of = np.unique(cells @ (1 << 32, 1), True, True)
        return groups(components(cells[first], 1.5)[cell_of]) if len(codes) else []


def components(points: np.ndarray, reach: float) -> np.ndarray:
    """Return a label for each point, the same for points within `reach` of each other."""
    pairs = cKDTree(points).query_pairs(reach, output_type="ndarray").T
    links = sparse.coo_array((np.ones(pairs.shape[1], bool), pairs), (len(points),) * 2)
    return connected_components(links, directed=False)[1]


def groups(labels: np.ndarray, fewest: int = 1) -> list[np.ndarray]:
    order = np.argsort(labels, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
    return [part for part in parts if len(part) >= fewest]


def largest_cluster(points: np.ndarray, spacing: float) -> np.ndarray:
    """Return the largest DBSCAN cluster, which is how RAMP-3D cleans a mask."""
    labels = np.array(_cloud(points).cluster_dbscan(3 * spacing, 4) if len(points) else [-1])
    if labels.max() < 0:
        return points
    return points[labels == np.bincount(labels[labels >= 0]).argmax()]


def colour_name(colors: np.ndarray) -> str:
    """Name the median colour by its hue, which shade does not change."""
    median = np.median(colors, axis=0).astype(np.float32)
    hue, saturation, value = cv2.cvtColor(median[None, None], cv2.COLOR_RGB2HSV)[0, 0]
    if saturation < 0.2 or value < 0.2:
        return "black" if value < 0.2 else "gray" if value < 0.7 else "white"
    if 10 < hue < 45 and (saturation < 0.6 or value < 0.4):
        return "brown"
    bounds = {16: "red", 38: "orange", 72: "yellow", 170: "green", 260: "blue", 325: "purple"}
    return next((name for bound, name in bounds.items() if hue < bound), "red")


def _levelling(points: np.ndarray) -> np.ndarray:
    coarse = _cloud(points).voxel_down_sample(0.12)
    points, normals = np.asarray(coarse.points), _normals(coarse)
    normals, up = normals * np.sign(normals[:, 2:]), np.array([0.0, 0.0, 1.0])
    for least in (_MOST_TILT, 0.99, 0.997):
        if (alike := normals @ up > least).any():
            up = np.median(normals[alike], axis=0)
            up /= np.linalg.norm(up)
    levelling = np.eye(4)
    levelling[:3, :3] = Rotation.align_vectors([[0, 0, 1]], [up])[0].as_matrix()
    levelling[2, 3] = -floor_height(transform(levelling, points))
    return levelling


def _cloud(points: np.ndarray) -> o3d.geometry.PointCloud:
    return o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points.astype(float)))


def _normals(cloud: o3d.geometry.PointCloud) -> np.ndarray:
    cloud.estimate_normals(o3d.geometry.KDTreeSearchParamKNN(10))
    return np.asarray(cloud.normals)
