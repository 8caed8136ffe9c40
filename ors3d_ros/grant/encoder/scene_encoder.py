"""The scene encoder: a cloud and its keyframes in, scene queries out."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from ors3d_ros.grant.encoder.candidates import Candidates, union_boxes
from ors3d_ros.grant.encoder.lifting import Lifted, lift
from ors3d_ros.grant.encoder.network import RoomInput, SceneNetwork
from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.sparse import best_backend
from ors3d_ros.grant.encoder.superpoints import Superpoints, find_superpoints
from ors3d_ros.grant.encoder.views import OnProgress, ViewCache
from ors3d_ros.grant.grounder.calibration import Calibration
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene

_PAIRS_AT_ONCE = 1_000_000  # of a query and a superpoint; bounds the decoder's memory
_ROOM_SHARE = 0.6  # of the whole room's embedding, taken from each query's: it is in every view


@dataclass(frozen=True)
class Blend:
    """How much each kind of evidence counts. Zero leaves it out, as the ablation does."""

    looks: float  # SigLIP's logit scale
    size: float
    network: float  # its phrase logits
    quality: float
    refine: bool = True  # the decoder's masks, and not the merge trees'


WITH_FRAMES = Blend(looks=80, size=0.55, network=0.5, quality=0.7)
BARE = Blend(looks=100, size=0.4, network=0.75, quality=0.7)


class SceneEncoder:
    def __init__(
        self,
        priors: Priors,
        vocabulary: Vocabulary,
        network: SceneNetwork,
        calibration: Calibration,
    ) -> None:
        self._priors, self._vocabulary, self._network = priors, vocabulary, network
        self.calibration, self.views = calibration, ViewCache(priors)

    def encode(self, scene: Scene, progress: OnProgress = lambda done, total: None) -> SceneQueries:
        queries = self.queries(*self.lift(scene, progress), bare=not scene.keyframes)
        return replace(queries, scene=scene)

    @torch.inference_mode()
    def lift(
        self, scene: Scene, progress: OnProgress = lambda done, total: None
    ) -> tuple[Superpoints, Lifted]:
        superpoints = find_superpoints(scene.points, scene.colors)
        return superpoints, lift(superpoints, self.views.look(scene, progress))

    @torch.inference_mode()
    def queries(
        self, superpoints: Superpoints, lifted: Lifted, *, bare: bool, blend: Blend | None = None
    ) -> SceneQueries:
        blend = blend or (BARE if bare else WITH_FRAMES)
        room, words = RoomInput.of(superpoints, lifted, self._priors, bare), self._vocabulary
        geometry, device = room.geometry, self._priors.device
        members, quality, kinds = self._decode(room, blend.refine)

        def summed(values: Tensor) -> Tensor:
            return torch.from_numpy(members @ values.cpu().numpy()).to(device)

        whole_room = self._priors.pool(lifted.semantic.sum(0, keepdim=True))
        pooled = self._priors.pool(summed(lifted.semantic))
        embeddings = blend.looks * (pooled - _ROOM_SHARE * whole_room)
        boxes = union_boxes(members, geometry.boxes)
        size_fit = words.size_fit(torch.from_numpy(boxes).to(pooled))
        learned = blend.network * self._network.phrase_logits(kinds, words.embeddings)
        class_logs = (embeddings @ words.embeddings.T + learned / 2).log_softmax(1)
        class_logs += blend.size * size_fit + functional.logsigmoid(learned)
        seen = summed(lifted.seen)
        quality = blend.quality * functional.logsigmoid(quality)
        quality += 0.3 * (seen / (seen + 20) + 1e-3).log()
        colors = members @ superpoints.sum(superpoints.colors) / (members @ geometry.sizes)[:, None]
        return SceneQueries(
            scene=Scene(superpoints.points, (255 * superpoints.colors).astype(np.uint8)),
            points=superpoints.points,
            labels=superpoints.labels,
            members=members,
            is_floor=geometry.is_floor,
            boxes=boxes,
            room=box_around(transform(geometry.to_room, superpoints.points)),
            to_room=geometry.to_room,
            colors=colors,
            embeddings=embeddings,
            vocabulary=words,
            class_logs=class_logs.cpu().numpy(),
            quality=quality.cpu().numpy(),
            calibration=self.calibration.bare if bare else self.calibration.with_frames,
        )

    def _decode(self, room: RoomInput, refine: bool) -> tuple[sparse.csr_array, Tensor, Tensor]:
        """Return each query's superpoints, quality logit and kind."""
        network = self._network
        features = network.point_features(room, best_backend(self._priors.device))
        candidates: Candidates = room.candidates(network.affinities(room, features))
        step = _PAIRS_AT_ONCE // len(features) + 1
        masks, quality, kinds = [], [], []
        for start in range(0, len(candidates.boxes), step):
            decoded = network.decode(room, features, candidates[start : start + step])
            never_empty = decoded.masks >= decoded.masks.amax(1, keepdim=True).clamp(max=0)
            masks.append(sparse.csr_array(never_empty.cpu().numpy(), dtype=np.float32))
            quality.append(decoded.quality)
            kinds.append(decoded.kinds)
        members = sparse.csr_array(sparse.vstack(masks)) if refine else candidates.members
        return members, torch.cat(quality), torch.cat(kinds)
