"""Candidate objects: the nodes of a tree that merges touching superpoints, the most alike first."""

import heapq
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.superpoints import Superpoints
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.space.floor_height import floor_height

_LARGEST = 4.5  # metres across; no object is larger


@dataclass(frozen=True, eq=False)
class Geometry:
    """The superpoints' shapes, in the room's frame: along the walls, and up from the floor."""

    to_room: np.ndarray  # (4, 4), from the scene's frame
    sizes: np.ndarray  # (S,) voxels
    boxes: np.ndarray  # (S, 6)
    is_floor: np.ndarray  # (S,) bool
    pairs: np.ndarray  # (P, 2) superpoints that touch
    borders: np.ndarray  # (P,) how many pairs of their voxels do

    @classmethod
    def of(cls, superpoints: Superpoints, to_room: np.ndarray) -> "Geometry":
        points, labels = transform(to_room, superpoints.points), superpoints.labels
        sizes = np.bincount(labels)
        low = (abs(points[:, 2]) < 0.07) & (abs(superpoints.normals[:, 2]) > 0.7)
        is_floor = np.bincount(labels, low) > 0.6 * sizes
        if is_floor.all():
            raise Refusal("the scene is nothing but floor so far")
        ends = np.sort(labels[superpoints.edges], axis=1)
        ends = ends[ends[:, 0] != ends[:, 1]]
        keys, borders = np.unique(ends @ (len(sizes), 1), return_counts=True)
        pairs = np.stack(np.divmod(keys, len(sizes)), axis=1)
        return cls(to_room, sizes, boxes_by_label(points, labels), is_floor, pairs, borders)


@dataclass(frozen=True, eq=False)
class Candidates:
    members: sparse.csr_array  # (K, S) of 0 and 1
    boxes: np.ndarray  # (K, 6) in the room's frame
    # (K, 3): the affinity at which its halves merged (1 for a leaf), that at which it joined
    # another (0 for a root), and the index of its tree
    history: np.ndarray

    @classmethod
    def of(cls, geometry: Geometry, *affinities: np.ndarray) -> "Candidates":
        """Return the distinct nodes of one tree for each set of affinities of `geometry.pairs`."""
        nodes: dict[frozenset[int], tuple[float, float, int]] = {}
        for tree, weights in enumerate(affinities):
            for own, born, merged in _merge_tree(geometry, weights):
                nodes.setdefault(frozenset(own), (born, merged, tree))
        columns = np.fromiter(itertools.chain.from_iterable(nodes), np.int32)
        starts = np.cumsum([0, *map(len, nodes)])
        ones = np.ones(len(columns), np.float32)
        members = sparse.csr_array((ones, columns, starts), (len(nodes), len(geometry.sizes)))
        return cls(members, union_boxes(members, geometry.boxes), np.array(list(nodes.values())))

    def __getitem__(self, rows: np.ndarray | slice) -> "Candidates":
        return Candidates(self.members[rows], self.boxes[rows], self.history[rows])


def _merge_tree(
    geometry: Geometry, affinities: np.ndarray
) -> Iterator[tuple[list[int], float, float]]:
    """Yield the nodes of an average linkage of all but the floor, by affinities up to 1."""
    usable = ~geometry.is_floor
    leaves = np.flatnonzero(usable)
    node_of = np.cumsum(usable) - 1
    members = [[leaf] for leaf in leaves.tolist()]
    boxes = geometry.boxes[leaves].tolist()
    born, merged = [1.0] * len(leaves), [0.0] * len(leaves)
    # For each living node and each neighbour: the weighted sum of affinities, and the weight.
    links: dict[int, dict[int, tuple[float, float]]] = {node: {} for node in range(len(leaves))}
    queue = []
    inside = usable[geometry.pairs].all(axis=1)
    weights = np.sqrt(geometry.borders[inside]).tolist()
    ends = node_of[geometry.pairs[inside]].tolist()
    for (a, b), affinity, weight in zip(ends, affinities[inside].tolist(), weights, strict=True):
        links[a][b] = links[b][a] = (affinity * weight, weight)
        queue.append((-affinity, a, b))
    heapq.heapify(queue)

    while queue:
        negated, a, b = heapq.heappop(queue)
        if a not in links or b not in links:
            continue
        box = [*map(min, boxes[a][:3], boxes[b][:3]), *map(max, boxes[a][3:], boxes[b][3:])]
        if max(box[3] - box[0], box[4] - box[1]) > _LARGEST:
            continue
        node, joined = len(members), links.pop(a)
        for other, (total, weight) in links.pop(b).items():
            old_total, old_weight = joined.get(other, (0, 0))
            joined[other] = (total + old_total, weight + old_weight)
        links[node] = {other: link for other, link in joined.items() if other not in (a, b)}
        for other, (total, weight) in links[node].items():
            links[other].pop(a, None)
            links[other].pop(b, None)
            links[other][node] = (total, weight)
            heapq.heappush(queue, (-total / weight, other, node))
        members.append(members[a] + members[b])
        boxes.append(box)
        born.append(-negated)
        merged[a] = merged[b] = -negated
        merged.append(0.0)
    return zip(members, born, merged, strict=True)


def boxes_by_label(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the box of each label, (labels, 6). Every label from 0 up must have a point."""
    order = np.argsort(labels, kind="stable")
    return _bounds(points[order], points[order], labels[order])


def union_boxes(members: np.ndarray | sparse.csr_array, boxes: np.ndarray) -> np.ndarray:
    """Return a box, (K, 6), around the (S, 6) boxes of each non-empty row of `members`."""
    rows, columns = members.nonzero()
    return _bounds(boxes[columns, :3], boxes[columns, 3:], rows)


def _bounds(lows: np.ndarray, highs: np.ndarray, sorted_labels: np.ndarray) -> np.ndarray:
    starts = np.flatnonzero(np.diff(sorted_labels, prepend=-1))
    return np.hstack([np.minimum.reduceat(lows, starts), np.maximum.reduceat(highs, starts)])


def room_frame(superpoints: Superpoints) -> np.ndarray:
    x, y, _ = superpoints.normals.T
    # The fourth power makes the four directions of a rectangular room's walls one.
    yaw = np.angle(((x + 1j * y) ** 4).sum()) / 4
    to_room = np.eye(4)
    to_room[:2, :2] = [[np.cos(yaw), np.sin(yaw)], [-np.sin(yaw), np.cos(yaw)]]
    to_room[2, 3] = -floor_height(superpoints.points)
    return to_room
