"""Another encoder's objects as scene queries, so that relations, pointing and talk work on them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.spatial import cKDTree

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.encoder.candidates import room_frame, union_boxes
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.superpoints import find_superpoints
from ors3d_ros.grant.grounder.calibration import Logistic
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.grant.parts import SceneObjects
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.frame import transform


@dataclass(frozen=True, eq=False, kw_only=True)
class AdaptedQueries(SceneQueries):
    """Each point is a superpoint, so masks stay exact. With no embeddings, <GRU> has no say."""

    objects: SceneObjects

    def fit(self, phrase: str) -> np.ndarray:
        return _log_scores(self.objects, phrase)

    def scores(self, phrase: str) -> np.ndarray:
        return np.exp(self.fit(phrase))

    def calibrated(self, fit: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return np.exp(fit[rows])


def as_queries(objects: SceneObjects, vocabulary: Vocabulary) -> SceneQueries:
    if isinstance(objects, SceneQueries):
        return objects
    if not min(map(len, objects.masks), default=0):
        raise Refusal("the encoder found no object, or one with no points")
    scene, tree = objects.scene, cKDTree(objects.scene.points)
    members = sparse.lil_array((len(objects.masks), len(scene.points)), dtype=np.float32)
    for row, mask in enumerate(objects.masks):
        members[row, tree.query(mask)[1]] = 1
    members = members.tocsr()
    to_room = room_frame(find_superpoints(scene.points, scene.colors))
    in_room = transform(to_room, scene.points)
    return AdaptedQueries(
        scene=scene,
        points=scene.points,
        labels=np.arange(len(in_room)),
        members=members,
        is_floor=(abs(in_room[:, 2]) < 0.05) & (members.sum(axis=0) == 0),
        is_fine=np.zeros(len(in_room), bool),
        boxes=union_boxes(members, np.hstack([in_room, in_room])),
        room=box_around(in_room),
        to_room=to_room,
        colors=members @ (scene.colors / 255) / members.sum(axis=1)[:, None],
        embeddings=vocabulary.embeddings[:1].expand(len(objects.masks), -1) * 0,
        ambience=vocabulary.embeddings[:1] * 0,
        vocabulary=vocabulary,
        class_logs=np.column_stack([_log_scores(objects, name) for name in vocabulary.names]),
        quality=np.zeros(len(objects.masks)),
        view_agreement=np.ones(len(objects.masks)),
        calibration=Logistic(bias=0, weights={}),
        objects=objects,
    )


def _log_scores(objects: SceneObjects, phrase: str) -> np.ndarray:
    scores = np.asarray(objects.scores(phrase), float)
    if scores.shape != (len(objects.masks),) or not ((scores >= 0) & (scores <= 1)).all():
        message = f'the encoder\'s scores for "{phrase}" are not one probability for each mask'
        raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE)
    return np.log(scores.clip(min=1e-9))
