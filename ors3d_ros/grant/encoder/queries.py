"""An encoded scene: its queries, each a candidate object with a mask and what it looks like."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from ors3d_ros.scene.boxes import distinct_boxes

_SCENE_TOKENS = 16


@dataclass(frozen=True, eq=False)
class SceneQueries:
    points: np.ndarray  # (V, 3) in the scene's frame
    labels: np.ndarray  # (V,) the superpoint of each
    members: sparse.csr_array  # (K, S) of 0 and 1, each query's mask over the superpoints
    is_floor: np.ndarray  # (S,) bool
    boxes: np.ndarray  # (K, 6) in the room's frame: along the walls, and up from the floor
    room: np.ndarray  # (6,) around all of it, in that frame
    colors: np.ndarray  # (K, 3) mean RGB from 0 to 1
    embeddings: Tensor  # (K, width); the product with a text's embedding is a logit
    class_logs: np.ndarray  # (K, classes), the log probability of each class
    quality: np.ndarray  # (K,) the log probability that the mask is one whole object
    bare: bool  # there were no keyframes, so looks say less

    @cached_property
    def tokens(self) -> Tensor:
        """What the language model sees of the scene: its surest objects, (tokens, width)."""
        objects = distinct_boxes(self.boxes, self.quality, _SCENE_TOKENS)
        return functional.normalize(self.embeddings[objects], dim=1)

    def mask(self, query: int) -> np.ndarray:
        return self.points[self.members[[query]].toarray()[0, self.labels] > 0]
