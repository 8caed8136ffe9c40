"""An encoded scene: its queries, each a candidate object with a mask and what it looks like."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import logsumexp
from torch import Tensor
from torch.nn import functional

from ors3d_ros.grant.encoder.candidates import boxes_by_label, union_boxes
from ors3d_ros.grant.encoder.lifting import EncodedView
from ors3d_ros.grant.grounder.calibration import Logistic
from ors3d_ros.grant.grounder.evidence import evidence, leading
from ors3d_ros.grant.grounder.rooms import Rooms
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.grant.instances.album import Album
from ors3d_ros.grant.instances.explanation import Instances
from ors3d_ros.plan import Target
from ors3d_ros.scene.boxes import box_around, distinct_boxes
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene

_SCENE_TOKENS = 16
# Of a small thing's score. A frame's patches also show what is round it, so only a photograph of
# its own can vouch for it.
_UNPHOTOGRAPHED = 0.35
_ADJECTIVES = 0.3  # how much SigLIP's opinion of the words beyond the class's name counts


@dataclass(frozen=True, eq=False, kw_only=True)
class SceneQueries:
    """The shipped encoder's SceneObjects, with all that talking about them needs."""

    scene: Scene
    points: np.ndarray  # (V, 3) in the scene's frame
    labels: np.ndarray  # (V,) the superpoint of each
    members: sparse.csr_array  # (K, S) of 0 and 1, each query's mask over the superpoints
    is_floor: np.ndarray  # (S,) bool
    is_fine: np.ndarray  # (S,) bool: a small thing, whose points are the keyframes' and no voxels
    boxes: np.ndarray  # (K, 6) in the room's frame: along the walls, and up from the floor
    room: np.ndarray  # (6,) around all of it, in that frame
    to_room: np.ndarray  # (4, 4), from the scene's frame to that one
    colors: np.ndarray  # (K, 3) mean RGB from 0 to 1
    embeddings: Tensor  # (K, width); the product with a text's embedding is a logit
    ambience: Tensor  # (1, width), what all views share, which was taken from each embedding
    vocabulary: Vocabulary
    class_logs: np.ndarray  # (K, classes), the log probability of each class
    quality: np.ndarray  # (K,) the log probability that the mask is one whole object
    view_agreement: np.ndarray  # (K,) from 0 to 1, how alike two halves of the views name it
    calibration: Logistic
    views: Mapping[str, EncodedView] = field(default_factory=dict)  # by their keyframes' ids
    first_views: int = 0  # how many there were when all of the scene was last encoded

    @cached_property
    def tokens(self) -> Tensor:
        """What the language model sees of the scene: its surest objects, (tokens, width)."""
        objects = distinct_boxes(self.boxes, self.quality, _SCENE_TOKENS)
        return functional.normalize(self.embeddings[objects], dim=1)

    @cached_property
    def masks(self) -> list[np.ndarray]:
        return [self.mask(query) for query in range(len(self.boxes))]

    @cached_property
    def scene_boxes(self) -> np.ndarray:
        """(K, 6) in the scene's frame."""
        return union_boxes(self.members, boxes_by_label(self.points, self.labels))

    @cached_property
    def sizes(self) -> np.ndarray:
        """(S,) the points of each superpoint."""
        return np.bincount(self.labels)

    @cached_property
    def own_fit(self) -> np.ndarray:
        """(K,) each query's fit to the class that suits it best."""
        return self.quality + self.class_logs.max(axis=1)

    @cached_property
    def instances(self) -> Instances:
        return Instances(self)

    @cached_property
    def album(self) -> Album:
        frames = [view.frame for view in self.views.values()]
        return Album(self.scene.keyframes, frames, self.vocabulary, self.floor_height)

    @cached_property
    def rooms(self) -> Rooms:
        centres = (self.boxes[:, :3] + self.boxes[:, 3:]) / 2
        centres = transform(np.linalg.inv(self.to_room), centres)
        voxels, floor = (self.points[own[self.labels]] for own in (~self.is_fine, self.is_floor))
        rooms = Rooms(voxels, floor, centres, self.scores)
        rooms.teach(self.scene.names)
        return rooms

    @property
    def floor_height(self) -> float:
        return -float(self.to_room[2, 3])

    def superpoints_of(self, query: int) -> np.ndarray:
        return self.members.indices[self.members.indptr[query] : self.members.indptr[query + 1]]

    def points_of(self, superpoints: np.ndarray) -> np.ndarray:
        return self.points[np.sort(self._points_by_superpoint[superpoints].indices)]

    def mask(self, query: int) -> np.ndarray:
        return self.points_of(self.superpoints_of(query))

    def scores(self, phrase: str) -> np.ndarray:
        fit = self.fit(phrase)
        scores, rows = np.exp(fit).clip(max=0.01), leading(fit)
        scores[rows] = self.calibrated(fit, rows)
        return scores

    def calibrated(self, fit: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Return the probability that each of some queries is the thing that `fit` is for."""
        fine = self.members[rows] @ self.is_fine > 0
        return self.calibration(evidence(self, fit, rows)) * np.where(fine, _UNPHOTOGRAPHED, 1)

    def class_fit(self, named: int) -> np.ndarray:
        kinds = self.vocabulary.kinds_of(named)
        # Who means an office chair in a room that has both kinds does not say just "chair".
        logs, preference = self.class_logs[:, kinds], np.where(np.equal(kinds, named), 0, -1)
        plain, fit = (self.quality + logsumexp(logs + own, axis=1) for own in (0, preference))
        return fit + (plain.max() - fit.max())  # in a room of only one kind, it costs nothing

    def fit(self, phrase: str) -> np.ndarray:
        """Return the uncalibrated log probability, (K,), that each query is the thing named."""
        words = self.vocabulary
        named, phrase = words.class_of(phrase), words.in_class_words(phrase)
        if named is not None and phrase == words.names[named]:
            return self.class_fit(named)
        like = words.nearest_class(phrase) if named is None else named
        beyond = (self.embeddings @ (words.embed(phrase) - words.embeddings[like])).cpu().numpy()
        if named is None:  # it takes the place, and the typical size, of the class most like it
            return self.quality - np.logaddexp(0, -self.class_logs[:, like] - beyond)
        return self.class_fit(named) + _ADJECTIVES * beyond

    def floor(self, phrase: str) -> Target | None:
        """Return the floor as a target if `phrase` names it, else None."""
        words = self.vocabulary
        if words.class_of(phrase) != words.class_of("floor") or not self.is_floor.any():
            return None
        floor = self.points[self.is_floor[self.labels]]
        return Target(phrase, True, 1.0, tuple(box_around(floor).tolist()), mask=floor, area=True)

    @cached_property
    def _points_by_superpoint(self) -> sparse.csr_array:
        count = len(self.labels)
        return sparse.csr_array((np.ones(count, bool), (self.labels, np.arange(count))))
