"""Finds the few points, or camera positions, that lie far from all the others."""

import logging
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.spatial import cKDTree

from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene

_log = logging.getLogger(__name__)
_SIGHT = 25.0  # metres from a keyframe, within which a point may be one of its readings
_STRAY_GAP = 50.0  # metres between keyframes. A camera may be off while the robot changes rooms
_BLOCK = 8  # voxels along a block's edge


def without_strays(scene: Scene, name: str) -> Scene:
    """Return the scene without the few points and keyframes that lie far from all the others."""
    strays, keyframes = stray_points(scene.points), scene.keyframes
    if keyframes:
        places = np.array([keyframe.pose[:3, 3] for keyframe in keyframes])
        lost = stray_points(places, _STRAY_GAP, percent=26)
        if lost.any() or strays.any():
            distances, nearest = cKDTree(places).query(scene.points)
            strays = lost[nearest] | (strays & (distances > _SIGHT))
            keyframes = tuple(keyframes[index] for index in np.flatnonzero(~lost))
    if not strays.any():
        return scene
    points, voxels, camera = scene.points[~strays], scene.voxels, scene.camera
    room = cKDTree(points[:: len(points) // 100_000 + 1])
    farthest = room.query(scene.points[strays])[0].max()
    _log.warning(
        "Dropped %d stray points of %s, up to %.0f m from the rest", strays.sum(), name, farthest
    )
    if voxels:
        blocks = transform(np.linalg.inv(voxels.to_grid), voxels.blocks * (_BLOCK * voxels.size))
        kept = room.query(blocks)[0] <= cKDTree(scene.points[strays]).query(blocks)[0]
        arrays = {key: getattr(voxels, key)[kept] for key in ("blocks", "tsdf", "weight", "color")}
        voxels = replace(voxels, **arrays)
    if camera is not None and room.query(camera)[0] > _STRAY_GAP:
        camera = None
    colors = scene.colors[~strays]
    return replace(
        scene, points=points, colors=colors, keyframes=keyframes, camera=camera, voxels=voxels
    )


def stray_points(points: np.ndarray, gap: float = 2.0, percent: float = 2.0) -> np.ndarray:
    """Return which of (N, 3) points are strays.

    The core is the box that leaves out `percent` of the points on each side. A stray lies well
    outside it, and no chain of points with steps of about `gap` metres leads to the stray.
    """
    sample = points[:: len(points) // 50_000 + 1]
    low, high = np.percentile(sample, [percent, 100 - percent], axis=0, method="nearest")
    outside = ((points < low - 2 * gap) | (points > high + 2 * gap)).any(axis=1)
    if not outside.any():
        return outside
    # Only the fringe of the core can begin a chain.
    fringe = ((points < low - gap / 2) | (points > high + gap / 2)).any(axis=1)
    cells, cell = np.unique(points[fringe] // (gap / 2), axis=0, return_inverse=True)
    pairs = cKDTree(cells).query_pairs(2, output_type="ndarray")
    links = sparse.coo_matrix((np.ones(len(pairs)), pairs.T), shape=(len(cells), len(cells)))
    chain = csgraph.connected_components(links, directed=False)[1][cell.ravel()]
    outside[fringe] = ~np.isin(chain, chain[~outside[fringe]])
    return outside
