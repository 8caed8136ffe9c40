"""Finds the few points, or camera positions, that lie far from all the others."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.spatial import cKDTree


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
