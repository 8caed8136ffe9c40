"""An encoded scene: its queries, each a candidate object with a mask and what it looks like."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import logsumexp
from torch import Tensor
from torch.nn import functional

from ors3d_ros.grant.grounder.rooms import Rooms
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.plan import Target
from ors3d_ros.scene.boxes import box_around, distinct_boxes
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene

_SCENE_TOKENS = 16
_ADJECTIVES = 0.3  # how much SigLIP's opinion of the words beyond the class's name counts


@dataclass(frozen=True, eq=False)
class SceneQueries:
    """The shipped encoder's SceneObjects, with all that talking about them needs."""

    scene: Scene
    points: np.ndarray  # (V, 3) in the scene's frame
    labels: np.ndarray  # (V,) the superpoint of each
    members: sparse.csr_array  # (K, S) of 0 and 1, each query's mask over the superpoints
    is_floor: np.ndarray  # (S,) bool
    boxes: np.ndarray  # (K, 6) in the room's frame: along the walls, and up from the floor
    room: np.ndarray  # (6,) around all of it, in that frame
    to_room: np.ndarray  # (4, 4), from the scene's frame to that one
    colors: np.ndarray  # (K, 3) mean RGB from 0 to 1
    embeddings: Tensor  # (K, width); the product with a text's embedding is a logit
    vocabulary: Vocabulary
    class_logs: np.ndarray  # (K, classes), the log probability of each class
    quality: np.ndarray  # (K,) the log probability that the mask is one whole object
    calibration: Callable[[np.ndarray], np.ndarray]  # from (K, 2) fits and qualities to scores

    @cached_property
    def tokens(self) -> Tensor:
        """What the language model sees of the scene: its surest objects, (tokens, width)."""
        objects = distinct_boxes(self.boxes, self.quality, _SCENE_TOKENS)
        return functional.normalize(self.embeddings[objects], dim=1)

    @cached_property
    def masks(self) -> list[np.ndarray]:
        return [self.mask(query) for query in range(len(self.boxes))]

    @cached_property
    def rooms(self) -> Rooms:
        centres = (self.boxes[:, :3] + self.boxes[:, 3:]) / 2
        centres = transform(np.linalg.inv(self.to_room), centres)
        rooms = Rooms(self.points, self.points[self.is_floor[self.labels]], centres, self.scores)
        rooms.teach(self.scene.names)
        return rooms

    @property
    def floor_height(self) -> float:
        return -float(self.to_room[2, 3])

    def mask(self, query: int) -> np.ndarray:
        return self.points[self.members[[query]].toarray()[0, self.labels] > 0]

    def scores(self, phrase: str) -> np.ndarray:
        return self.calibrated(self.fit(phrase))

    def calibrated(self, fit: np.ndarray) -> np.ndarray:
        return self.calibration(np.column_stack([fit, self.quality]))

    def fit(self, phrase: str) -> np.ndarray:
        """Return the uncalibrated log probability, (K,), that each query is the thing named."""
        words = self.vocabulary
        text, named = words.embed(phrase), words.class_of(phrase)
        like = int((words.embeddings @ text).argmax()) if named is None else named
        beyond_the_class = (self.embeddings @ (text - words.embeddings[like])).cpu().numpy()
        if named is None:  # it takes the place, and the typical size, of the class most like it
            return self.quality - np.logaddexp(0, -self.class_logs[:, like] - beyond_the_class)
        kinds = words.kinds_of(named)
        # Who means an office chair in a room that has both kinds does not say just "chair".
        preference = np.where(np.equal(kinds, named), 0, -1)
        of_the_class = logsumexp(self.class_logs[:, kinds] + preference, axis=1)
        return self.quality + of_the_class + _ADJECTIVES * beyond_the_class

    def floor(self, phrase: str) -> Target | None:
        """Return the floor as a target if `phrase` names it, else None."""
        words = self.vocabulary
        if words.class_of(phrase) != words.class_of("floor") or not self.is_floor.any():
            return None
        floor = self.points[self.is_floor[self.labels]]
        return Target(phrase, True, 1.0, tuple(box_around(floor).tolist()), mask=floor, area=True)
