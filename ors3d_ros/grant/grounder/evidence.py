"""What speaks for a query being the object named, beside the fit that chose it."""

from typing import TYPE_CHECKING

import numpy as np

from ors3d_ros.scene.boxes import box_iou

if TYPE_CHECKING:
    from ors3d_ros.grant.encoder.queries import SceneQueries

EVIDENCE = "fit", "quality", "better_name", "margin", "support", "views", "size"
_LEADING = 500  # queries; the rest fit too badly to have a say
_PAD = np.repeat([-0.01, 0.01], 3)  # metres, which give a flat thing a volume
_COPY, _OVERLAP, _APART = 0.4, 0.15, 0.02  # IoUs
_MISNAMED = -0.5  # so far under its best class's fit, a query is not another of the same kind


def leading(fit: np.ndarray) -> np.ndarray:
    return np.argpartition(-fit, min(_LEADING, len(fit) - 1))[:_LEADING]


def evidence(queries: "SceneQueries", fit: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return (rows, EVIDENCE).

    better_name: how far the fit is under that of the query's own best class.
    margin: how far it is over that of the next object, unless that is one more of its kind.
    support: how many other queries, from other trees and cuts, give the same answer.
    """
    others = np.union1d(leading(fit), rows)
    ious = box_iou(queries.boxes[rows, None] + _PAD, queries.boxes[others] + _PAD)
    behind = fit[others] - fit[rows, None]
    rivals = (ious < _APART) & (fit[others] - queries.own_fit[others] < _MISNAMED)
    extents = np.sort(queries.boxes[rows, 3:] - queries.boxes[rows, :3], axis=1)
    return np.column_stack(
        [
            fit[rows],
            queries.quality[rows],
            (fit[rows] - queries.own_fit[rows]).clip(-5, 0),
            (-np.where(rivals, behind, -np.inf).max(axis=1)).clip(0, 4),
            np.log(((ious > _COPY) * np.exp(behind.clip(max=0))).sum(axis=1)),
            queries.view_agreement[rows],
            np.log(extents[:, 1:].prod(axis=1) + 0.01).clip(max=0),
        ]
    )


def consensus(boxes: np.ndarray, fit: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return, for each of `rows`, the query that the well-fitting ones around it agree on best.

    The one best fit is often a part of the object, or the object with a neighbour.
    """
    others = np.union1d(leading(fit), rows)
    around, agreed = boxes[others] + _PAD, rows.copy()
    for at, ious in enumerate(box_iou(boxes[rows, None] + _PAD, around)):
        near = np.flatnonzero(ious > _OVERLAP)
        weights = np.exp((fit[others[near]] - fit[rows[at]]).clip(max=0))
        order = np.argsort(around[near], axis=0)
        middle = (np.cumsum(weights[order], axis=0) >= weights.sum() / 2).argmax(axis=0)
        median = around[near][order[middle, range(6)], range(6)]
        agreed[at] = others[near[(box_iou(median, around[near]) * weights**0.05).argmax()]]
    return agreed
