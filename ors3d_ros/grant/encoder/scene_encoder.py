"""The scene encoder: a cloud and its keyframes in, scene queries out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.candidates import Candidates, boxes_by_label, room_frame, union_boxes
from ors3d_ros.grant.encoder.layers import Layer, joined
from ors3d_ros.grant.encoder.lifting import EncodedView, Lifted, lift
from ors3d_ros.grant.encoder.network import RoomInput, SceneNetwork
from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.small_things import SmallThings
from ors3d_ros.grant.encoder.sparse import best_backend
from ors3d_ros.grant.encoder.superpoints import Superpoints, find_superpoints
from ors3d_ros.grant.encoder.updates import Change, inside
from ors3d_ros.grant.encoder.views import OnProgress, ViewCache
from ors3d_ros.grant.grounder.calibration import Calibration
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene

_PAIRS_AT_ONCE = 1_000_000  # of a query and a superpoint; bounds the decoder's memory
_ROOM_SHARE = 0.6  # of the whole room's embedding, taken from each query's: it is in every view
# The further cuts into superpoints: their scale, how much colour counts, and a mirror image of the
# room. An object that one cut loses is often whole in another, and the network's luck differs.
_CUTS = (0.35, 1.2, (-1, 1)), (0.6, 0.25, (1, -1))
_AS_IT_IS = 1, 1
_PROMISING = -1.5  # the quality logit under which a further cut's query adds nothing
_HOPELESS = -5.0  # a fit to its best class, under which a query is not worth a second look
_LARGEST_CHANGE = 0.6  # of a scene's points; past it, all are encoded again
_EVERYWHERE = np.repeat([-np.inf, np.inf], 3)


@dataclass(frozen=True)
class Blend:
    """How much each kind of evidence counts. Zero leaves it out, as the ablation does."""

    looks: float  # SigLIP's logit scale
    size: float
    network: float  # its phrase logits
    quality: float
    refine: bool = True  # the decoder's masks, and not the merge trees'
    recut: bool = True
    small_things: bool = True


WITH_FRAMES = Blend(looks=110, size=0.55, network=0.5, quality=0.7)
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

    @torch.inference_mode()
    def encode(
        self,
        scene: Scene,
        progress: OnProgress = lambda done, total: None,
        earlier: SceneQueries | None = None,
        blend: Blend | None = None,
    ) -> SceneQueries:
        """The `earlier` queries of the same scene stay as they are wherever nothing is new."""
        views = self.views.look(scene, progress)
        blend = blend or (WITH_FRAMES if scene.keyframes else BARE)
        change = Change.of(earlier, scene, views) if earlier else None
        if change and not len(change.cells):
            return replace(change.old, scene=scene, views=views)
        if change and inside(scene.points, change.box).mean() < _LARGEST_CHANGE:
            with suppress(Refusal):  # that part is nothing but floor
                part = self._part(scene, views, blend, change.box, change.old)
                queries = change.applied(part)
                room = box_around(np.reshape([queries.room, part.room], (-1, 3)))
                return replace(queries, scene=scene, views=views, room=room)
        whole = self._part(scene, views, blend, _EVERYWHERE, None)
        return replace(whole, scene=scene, views=views, first_views=len(views))

    def _part(
        self,
        scene: Scene,
        views: Mapping[str, EncodedView],
        blend: Blend,
        box: np.ndarray,
        old: SceneQueries | None,
    ) -> SceneQueries:
        """Return the queries within `box`, in the frame and the light of the `old` ones."""
        own, bare = inside(scene.points, box), not scene.keyframes
        if not own.any():
            raise Refusal("the scene has no points")
        first = find_superpoints(scene.points[own], scene.colors[own])
        bounds = box_around(first.points)
        showing = [view for view in views.values() if view.may_show(bounds)] or [*views.values()]
        to_room = old.to_room if old else room_frame(first)
        cuts = [(first, _AS_IT_IS)]
        cuts += [
            (first.recut(scale, colour), mirror) for scale, colour, mirror in _CUTS if blend.recut
        ]
        layers: list[Layer] = []
        ambience = old.ambience if old else None
        for (cut, mirror), halves in zip(cuts, _lift_halves(cuts, showing), strict=True):
            found = self.queries(cut, halves, bare, blend, to_room, ambience, mirror)
            layers.append(Layer(found, slice(None), cut.labels))
            ambience = found.ambience
        points = first.points
        if blend.small_things and not bare and (things := SmallThings.of(showing, box)):
            small = self._small_queries(things, showing, layers[0].queries, blend, halves[0])
            none, others = np.full(len(things.points), -1), np.full(len(points), -1)
            layers = [own._replace(labels=np.append(own.labels, none)) for own in layers]
            layers.append(Layer(small, slice(None), np.append(others, things.labels)))
            points = np.vstack([points, things.points])
        return joined(points, layers)

    @torch.inference_mode()
    def queries(
        self,
        superpoints: Superpoints,
        lifted: Sequence[Lifted],
        bare: bool,
        blend: Blend | None = None,
        to_room: np.ndarray | None = None,
        ambience: Tensor | None = None,
        mirror: tuple[int, int] = _AS_IT_IS,
    ) -> SceneQueries:
        """Return the queries of one cut. `lifted` is from all views, or from each half of them."""
        blend, words, pool = (
            blend or (BARE if bare else WITH_FRAMES),
            self._vocabulary,
            self._priors.pool,
        )
        to_room = room_frame(superpoints) if to_room is None else to_room
        total = sum(lifted[1:], lifted[0])
        mirrored = np.diag([*mirror, 1, 1]) @ to_room
        room = RoomInput.of(superpoints, total, self._priors, bare, mirrored)
        members, quality, kinds = self._decode(room, blend.refine)
        if mirror != _AS_IT_IS:
            rows = torch.where(quality >= quality.max().clamp(max=_PROMISING))[0]
            members, quality, kinds = members[rows.cpu().numpy()], quality[rows], kinds[rows]

        def summed(values: Tensor) -> Tensor:
            return torch.from_numpy(members @ values.cpu().numpy()).to(self._priors.device)

        if ambience is None:
            ambience = _ROOM_SHARE * pool(total.semantic.sum(0, keepdim=True))
        sums = [summed(own.semantic) for own in lifted]
        embeddings = blend.looks * (pool(sum(sums[1:], sums[0])) - ambience)
        in_room = transform(to_room, superpoints.points)
        boxes = union_boxes(members, boxes_by_label(in_room, superpoints.labels))
        learned = blend.network * self._network.phrase_logits(kinds, words.embeddings)
        class_logs = (embeddings @ words.embeddings.T + learned / 2).log_softmax(1)
        class_logs += blend.size * words.size_fit(embeddings.new_tensor(boxes))
        seen = summed(total.seen)
        quality = blend.quality * functional.logsigmoid(quality)
        quality += 0.3 * (seen / (seen + 20) + 1e-3).log()
        class_logs += functional.logsigmoid(learned)
        fits, sizes = quality + class_logs.amax(1), members @ room.geometry.sizes
        return SceneQueries(
            scene=Scene(superpoints.points, (255 * superpoints.colors).astype(np.uint8)),
            points=superpoints.points,
            labels=superpoints.labels,
            members=members,
            is_floor=room.geometry.is_floor,
            is_fine=np.zeros(superpoints.count, bool),
            boxes=boxes,
            room=box_around(in_room),
            to_room=to_room,
            colors=members @ superpoints.sum(superpoints.colors) / sizes[:, None],
            embeddings=embeddings,
            ambience=ambience,
            vocabulary=words,
            class_logs=class_logs.cpu().numpy(),
            quality=quality.cpu().numpy(),
            view_agreement=self._agreement(sums[0], sums[-1], fits, ambience, blend),
            calibration=self.calibration.bare if bare else self.calibration.with_frames,
        )

    def _small_queries(
        self,
        things: SmallThings,
        views: Sequence[EncodedView],
        coarse: SceneQueries,
        blend: Blend,
        like: Lifted,
    ) -> SceneQueries:
        """Each is one superpoint. The network has no say, since its cells are larger than a cup."""
        words, count = self._vocabulary, len(things.quality)
        first, second = (things.lift(views[half::2], like.semantic) for half in (0, 1))
        embeddings = blend.looks * (self._priors.pool(first + second) - coarse.ambience)
        boxes = boxes_by_label(transform(coarse.to_room, things.points), things.labels)
        class_logs = (embeddings @ words.embeddings.T).log_softmax(1)
        class_logs += blend.size * words.size_fit(embeddings.new_tensor(boxes))
        return replace(
            coarse,
            members=sparse.csr_array(sparse.identity(count, np.float32)),
            is_floor=np.zeros(count, bool),
            is_fine=np.ones(count, bool),
            boxes=boxes,
            colors=things.colors,
            embeddings=embeddings,
            class_logs=class_logs.cpu().numpy(),
            quality=things.quality.astype(np.float32),
            view_agreement=self._agreement(
                first, second, class_logs.amax(1), coarse.ambience, blend
            ),
        )

    def _agreement(
        self, first: Tensor, second: Tensor, fits: Tensor, ambience: Tensor, blend: Blend
    ) -> np.ndarray:
        """Return how alike two sets of views name each query. It is 0 if one does not show it."""
        texts, pool = blend.looks * self._vocabulary.embeddings.T, self._priors.pool
        rows = (first[:, -1] > 0) & (second[:, -1] > 0) & (fits > _HOPELESS)
        one, other = (((pool(own[rows]) - ambience) @ texts).softmax(1) for own in (first, second))
        return (
            torch.zeros_like(fits).masked_scatter(rows, (one * other).sqrt().sum(1)).cpu().numpy()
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


def _lift_halves(
    cuts: Sequence[tuple[Superpoints, object]], views: Sequence[EncodedView]
) -> list[list[Lifted]]:
    """Return each cut's features from every other view, and from the views between those."""
    halves = [views[::2], views[1::2]] if views[1:] else [views]
    return [[lift(cut, half) for half in halves] for cut, _ in cuts]
