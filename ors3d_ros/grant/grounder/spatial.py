"""How well boxes fit spatial words. Boxes are in the room's frame, and fits lie from 0 to 1."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ors3d_ros.grant.reader.tags import RelationKind
from ors3d_ros.scene.boxes import box_iou


@dataclass(frozen=True, eq=False)
class Options:
    """The objects that a phrase may mean."""

    boxes: np.ndarray  # (N, 6)
    weights: np.ndarray  # (N,), 1 for the likeliest

    @property
    def centres(self) -> np.ndarray:
        return (self.boxes[:, :3] + self.boxes[:, 3:]) / 2

    @property
    def extents(self) -> np.ndarray:
        return self.boxes[:, 3:] - self.boxes[:, :3]


def relation_fit(
    relation: RelationKind, targets: Options, landmarks: list[Options], room: np.ndarray
) -> np.ndarray:
    """Return how well each target stands in the relation to some option for each landmark."""
    middle = (room[:2] + room[3:5]) / 2
    if relation is RelationKind.BETWEEN and landmarks:
        return _between(targets, landmarks[0], landmarks[-1])
    sideways = relation in (RelationKind.LEFT, RelationKind.RIGHT)
    if RelationKind.MIDDLE <= relation <= RelationKind.LOWEST or (sideways and not landmarks):
        return _among_its_kind(relation, targets, room, middle)
    fit = np.ones(len(targets.boxes))
    for landmark in landmarks:
        pairs = _to_landmark(relation, targets, landmark, middle) * _distinct(targets, landmark)
        fit *= (pairs * landmark.weights).max(axis=1)
    return fit


def _to_landmark(
    relation: RelationKind, targets: Options, marks: Options, middle: np.ndarray
) -> np.ndarray:
    """Return the fit of each target to each of the landmark's options, (N, M)."""
    a, b = targets.boxes[:, None], marks.boxes[None]
    offset = targets.centres[:, None] - marks.centres[None]
    overlap = np.minimum(a[..., 3:], b[..., 3:]) - np.maximum(a[..., :3], b[..., :3])
    gap = np.linalg.norm(overlap.clip(max=0), axis=-1)
    gap_on_plan = np.linalg.norm(overlap[..., :2].clip(max=0), axis=-1)
    distance = 0.6 * gap + 0.4 * np.linalg.norm(offset[..., :2], axis=-1)
    near = np.exp(-distance / 1.0)
    stacked = np.exp(-gap_on_plan / 0.15) * np.exp(-np.linalg.norm(offset[..., :2], axis=-1) / 4)
    # A speaker stands in the open, and things face the open.
    facing = _unit(middle - marks.centres[:, :2])[None]
    ahead = (_unit(offset[..., :2]) * facing).sum(-1)
    view = _unit((targets.centres[:, None, :2] + marks.centres[None, :, :2]) / 2 - middle)
    leftward = view[..., 0] * offset[..., 1] - view[..., 1] * offset[..., 0]
    match relation:
        case RelationKind.NEAREST:
            return _extreme(-distance / 0.3, targets.weights[:, None] * _distinct(targets, marks))
        case RelationKind.FARTHEST:
            return _extreme(distance / 0.4, targets.weights[:, None])
        case RelationKind.ON:
            return stacked * np.exp(-gap / 0.25) * expit((a[..., 2] - b[..., 2] - 0.1) / 0.1)
        case RelationKind.HOLDING:
            return stacked * np.exp(-gap / 0.25) * expit((b[..., 2] - a[..., 2] - 0.1) / 0.1)
        case RelationKind.ABOVE:
            return stacked * expit((offset[..., 2] - 0.1) / 0.1)
        case RelationKind.UNDER:
            return stacked * expit(-offset[..., 2] / 0.1)
        case RelationKind.IN_FRONT:
            return near**0.7 * (0.7 + 0.3 * ahead)
        case RelationKind.BEHIND:
            return near**0.7 * (0.8 - 0.2 * ahead)
        case RelationKind.OPPOSITE:
            return (0.6 + 0.4 * ahead) * expit((distance - 0.6) / 0.2)
        case RelationKind.LEFT:
            return near**0.7 * (0.15 + 0.85 * expit(leftward / 0.15))
        case RelationKind.RIGHT:
            return near**0.7 * (0.15 + 0.85 * expit(-leftward / 0.15))
    return near


def _among_its_kind(
    relation: RelationKind, targets: Options, room: np.ndarray, middle: np.ndarray
) -> np.ndarray:
    places = targets.centres[:, :2]
    group = np.average(places, axis=0, weights=targets.weights**2)
    view = _unit(group - middle)
    leftward = (places - group) @ (-view[1], view[0])
    size = np.log(np.sort(targets.extents, axis=1)[:, 1:].prod(axis=1) + 1e-3)
    to_walls = np.minimum(targets.boxes[:, :2] - room[:2], room[3:5] - targets.boxes[:, 3:5])
    measure = {
        RelationKind.LEFT: leftward / 0.6,
        RelationKind.RIGHT: -leftward / 0.6,
        RelationKind.MIDDLE: -np.linalg.norm(places - (group + middle) / 2, axis=1) / 0.6,
        RelationKind.CORNER: -np.linalg.norm(to_walls, axis=1) / 0.6,
        RelationKind.LARGEST: size / 0.25,
        RelationKind.SMALLEST: -size / 0.25,
        RelationKind.HIGHEST: targets.centres[:, 2] / 0.15,
        RelationKind.LOWEST: -targets.centres[:, 2] / 0.15,
    }[relation]
    return _extreme(measure, targets.weights)


def _between(targets: Options, first: Options, second: Options) -> np.ndarray:
    to_first = _unit(first.centres[None, :, None, :2] - targets.centres[:, None, None, :2])
    to_second = _unit(second.centres[None, None, :, :2] - targets.centres[:, None, None, :2])
    opposed = ((1 - (to_first * to_second).sum(-1)) / 2) ** 3
    span = np.linalg.norm(first.centres[:, None, :2] - second.centres[None, :, :2], axis=-1)
    one = (first.weights * _distinct(targets, first))[:, :, None]
    other = (second.weights * _distinct(targets, second))[:, None, :]
    return (opposed * np.exp(-span / 8) * one * other).max(axis=(1, 2))


def _extreme(measure: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return nearly 1 for a target that no likely rival beats, along the first axis."""
    beaten = expit(measure[None] - measure[:, None]) * weights[None] ** 0.5
    beaten[np.arange(len(measure)), np.arange(len(measure))] = 0
    return np.prod(1 - 0.9 * beaten, axis=1) ** 0.7


def _distinct(targets: Options, marks: Options) -> np.ndarray:
    """Return which pairs are two objects, (N, M), since nothing is its own landmark."""
    return box_iou(targets.boxes[:, None], marks.boxes[None]) < 0.4


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
