"""Candidate objects: the nodes of a tree that merges touching superpoints, the most alike first."""

import heapq
from dataclasses import dataclass

import numpy as np

from ors3d_ros.grant.superpoints import Superpoints
from ors3d_ros.scene.floor import floor_height
from ors3d_ros.scene.frame import transform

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
    def of(cls, superpoints: Superpoints) -> "Geometry":
        to_room = _room_frame(superpoints)
        points, labels = transform(to_room, superpoints.points), superpoints.labels
        sizes = np.bincount(labels)
        low = (abs(points[:, 2]) < 0.07) & (abs(superpoints.normals[:, 2]) > 0.7)
        is_floor = np.bincount(labels, low) > 0.6 * sizes
        ends = np.sort(labels[superpoints.edges], axis=1)
        ends = ends[ends[:, 0] != ends[:, 1]]
        keys, borders = np.unique(ends @ (len(sizes), 1), return_counts=True)
        pairs = np.stack(np.divmod(keys, len(sizes)), axis=1)
        return cls(to_room, sizes, boxes_by_label(points, labels), is_floor, pairs, borders)


@dataclass(frozen=True, eq=False)
class Tree:
    members: np.ndarray  # (K, S) bool
    born: np.ndarray  # (K,) the affinity at which its halves merged; 1 for a leaf
    merged: np.ndarray  # (K,) the affinity at which it joined another; 0 for a root


def merge_tree(geometry: Geometry, affinities: np.ndarray, usable: np.ndarray) -> Tree:
    """Average linkage over `geometry.pairs`, whose `affinities` lie from 0 to 1."""
    leaves = np.flatnonzero(usable)
    node_of = np.cumsum(usable) - 1
    members = [[leaf] for leaf in leaves.tolist()]
    boxes = list(geometry.boxes[leaves])
    born, merged = [1.0] * len(leaves), [0.0] * len(leaves)
    # For each living node and each neighbour: the weighted sum of affinities, and the weight.
    links: dict[int, dict[int, tuple[float, float]]] = {node: {} for node in range(len(leaves))}
    queue = []
    inside = usable[geometry.pairs].all(axis=1)
    weights = np.sqrt(geometry.borders[inside]).tolist()
    for (a, b), affinity, weight in zip(
        node_of[geometry.pairs[inside]].tolist(), affinities[inside].tolist(), weights, strict=True
    ):
        links[a][b] = links[b][a] = (affinity * weight, weight)
        queue.append((-affinity, a, b))
    heapq.heapify(queue)

    while queue:
        negated, a, b = heapq.heappop(queue)
        if a not in links or b not in links:
            continue
        box = np.concatenate(
            [np.minimum(boxes[a], boxes[b])[:3], np.maximum(boxes[a], boxes[b])[3:]]
        )
        if max(box[3:] - box[:3]) > _LARGEST:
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

    table = np.zeros((len(members), len(usable)), bool)
    for row, own in zip(table, members, strict=True):
        row[own] = True
    return Tree(table, np.array(born, np.float32), np.array(merged, np.float32))


def boxes_by_label(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """(labels, 6), where every label from 0 up has a point."""
    order = np.argsort(labels, kind="stable")
    return _bounds(points[order], points[order], labels[order])


def union_boxes(members: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """(K, 6) around the (S, 6) boxes of each row of `members`, none of which is empty."""
    rows, columns = np.nonzero(members)
    return _bounds(boxes[columns, :3], boxes[columns, 3:], rows)


def _bounds(lows: np.ndarray, highs: np.ndarray, sorted_labels: np.ndarray) -> np.ndarray:
    starts = np.flatnonzero(np.diff(sorted_labels, prepend=-1))
    return np.hstack([np.minimum.reduceat(lows, starts), np.maximum.reduceat(highs, starts)])


def _room_frame(superpoints: Superpoints) -> np.ndarray:
    x, y, _ = superpoints.normals.T
    # The fourth power makes the four directions of a rectangular room's walls one.
    yaw = np.angle(((x + 1j * y) ** 4).sum()) / 4
    to_room = np.eye(4)
    to_room[:2, :2] = [[np.cos(yaw), np.sin(yaw)], [-np.sin(yaw), np.cos(yaw)]]
    to_room[2, 3] = -floor_height(superpoints.points)
    return to_room
