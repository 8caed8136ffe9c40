"""A cloud as a few hundred smooth patches, which never straddle two objects if all goes well."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.spatial import cKDTree

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.space.grid import cell_codes
from ors3d_ros.scene.space.levelling import patch_normals

VOXEL = 0.03  # metres
_NEIGHBOURS, _PATCH = 8, 16  # voxels that one may touch, and that give its normal
_REACH = 0.10  # metres; voxels farther apart do not touch
_SCALE = 0.35  # Felzenszwalb and Huttenlocher's k: larger gives larger patches
_COLOUR = 0.5  # how much a step in colour counts, beside a bend
_SMALLEST = 12  # voxels
_BATCHES = 6


@dataclass(frozen=True, eq=False)
class Superpoints:
    points: np.ndarray  # (V, 3) float32, one a voxel
    colors: np.ndarray  # (V, 3) float32 from 0 to 1
    normals: np.ndarray  # (V, 3) float32, of either sign
    labels: np.ndarray  # (V,) the superpoint of each voxel
    edges: np.ndarray  # (E, 2) voxels that touch

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    def sum(self, values: np.ndarray) -> np.ndarray:
        """Add up per-voxel values, (V, C), by superpoint."""
        voxels = np.arange(len(self.labels))
        return sparse.csr_array((np.ones(len(voxels)), (self.labels, voxels))) @ values

    def recut(self, scale: float, colour: float) -> "Superpoints":
        """Return the same voxels, cut with another scale and another weight of colour."""
        roots = _segment(
            self.edges[:, 0], self.edges[:, 1], self.normals, colour * self.colors, scale
        )
        return replace(self, labels=np.unique(roots, return_inverse=True)[1])


def find_superpoints(points: np.ndarray, colors: np.ndarray) -> Superpoints:
    points, colors = _by_voxel(points, colors / np.float32(255))
    distance, neighbour = cKDTree(points).query(points, _PATCH, workers=-1)
    normals = patch_normals(points[neighbour[:, : len(points)]])
    a, column = np.nonzero(distance[:, 1 : _NEIGHBOURS + 1] < _REACH)
    b = neighbour[a, column + 1]
    pairs = np.sort(np.minimum(a, b) * len(points) + np.maximum(a, b))
    a, b = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(points))  # np.unique is far slower
    roots = _segment(a, b, normals, _COLOUR * colors, _SCALE)

    # Specks that touch nothing are sensor noise.
    keep = np.bincount(roots)[roots] >= _SMALLEST
    if not keep.any():
        raise Refusal(f"the scene has no surface: its points must lie under {_REACH} m apart")
    labels = np.unique(roots[keep], return_inverse=True)[1]
    edges = (np.cumsum(keep) - 1)[np.stack([a, b], axis=1)[keep[a] & keep[b]]]
    return Superpoints(points[keep], colors[keep], normals[keep], labels, edges)


# Open3D has this, but would add 200 MB to the grant node and half a second to its start.
def _by_voxel(points: np.ndarray, colors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean point and colour of each voxel."""
    cells = (points - points.min(axis=0).astype(float)) / VOXEL + 0.5
    voxels = np.unique(cell_codes(cells), return_inverse=True)[1]
    sums = np.stack([np.bincount(voxels, column) for column in (*points.T, *colors.T)], axis=1)
    means = (sums / np.bincount(voxels)[:, None]).astype(np.float32)
    return means[:, :3].copy(), means[:, 3:].copy()


def _segment(
    a: np.ndarray, b: np.ndarray, normals: np.ndarray, colors: np.ndarray, scale: float
) -> np.ndarray:
    """Return a root for each node, by Felzenszwalb and Huttenlocher's graph segmentation."""
    bend, count = 1 - abs(np.einsum("ij,ij->i", normals[a], normals[b])), len(normals)
    weights = bend + np.linalg.norm(colors[a] - colors[b], axis=1)
    parent, size, tolerance = list(range(count)), [1] * count, [scale] * count

    def root(node: int) -> int:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    def roots() -> np.ndarray:
        above = np.array(parent)
        while not np.array_equal(higher := above[above], above):
            above = higher
        return above

    def between(edges: np.ndarray) -> Iterator[tuple[int, int, float]]:
        """Yield the edges that still join two segments. NumPy drops the others faster."""
        for batch in np.array_split(edges, _BATCHES):
            i, j = roots()[np.stack([a[batch], b[batch]])]
            yield from zip(*(side[i != j].tolist() for side in (i, j, weights[batch])), strict=True)

    order = np.argsort(weights, kind="stable")
    for i, j, weight in between(order):
        i, j = root(i), root(j)
        if i != j and weight <= tolerance[i] and weight <= tolerance[j]:
            parent[j] = i
            size[i] += size[j]
            tolerance[i] = weight + scale / size[i]
    small = np.array(size)[roots()] < _SMALLEST
    for i, j, _ in between(order[small[a[order]] | small[b[order]]]):
        i, j = root(i), root(j)
        if i != j and min(size[i], size[j]) < _SMALLEST:
            parent[j] = i
            size[i] += size[j]
    return roots()
