"""Joins sets of queries that cut the scene into different superpoints."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse

from ors3d_ros.grant.encoder.queries import SceneQueries

_OF_A_QUERY = "boxes", "colors", "class_logs", "quality", "view_agreement"
_OF_A_SUPERPOINT = "is_floor", "is_fine"


class Layer(NamedTuple):
    queries: SceneQueries
    rows: np.ndarray | slice  # those that are taken
    labels: np.ndarray  # its superpoint for each of the joined points, or -1


def joined(points: np.ndarray, layers: Sequence[Layer]) -> SceneQueries:
    """Return the layers' queries, over superpoints that are cut wherever any layer's are.

    All else is the first layer's.
    """
    labels = np.zeros(len(points), np.int64)
    for layer in layers:
        keys = labels * (len(layer.queries.is_floor) + 1) + layer.labels + 1
        _, first, labels = np.unique(keys, return_index=True, return_inverse=True)
    fields: dict[str, Any] = {name: np.zeros(len(first), bool) for name in _OF_A_SUPERPOINT}
    members = []
    for queries, rows, own in reversed(layers):
        [covered] = np.nonzero(own[first] >= 0)
        parents, shape = own[first][covered], (len(queries.is_floor), len(first))
        splits = sparse.csr_array((np.ones(len(covered), np.float32), (parents, covered)), shape)
        members.append(queries.members[rows] @ splits)
        for name in _OF_A_SUPERPOINT:
            fields[name][covered] = getattr(queries, name)[parents]
    for name in _OF_A_QUERY:
        fields[name] = np.concatenate([getattr(own.queries, name)[own.rows] for own in layers])
    return replace(
        layers[0].queries,
        points=points,
        labels=labels,
        members=sparse.csr_array(sparse.vstack(members[::-1])),
        embeddings=torch.cat([own.queries.embeddings[own.rows] for own in layers]),
        **fields,
    )
