"""The scene encoder: a cloud and its keyframes in, scene queries out."""

from collections.abc import Callable

import numpy as np
import torch
from torch.nn import functional

from ors3d_ros.grant.candidates import Geometry, merge_tree, union_boxes
from ors3d_ros.grant.lifting import Lifted, View, encode_views, lift, render_views
from ors3d_ros.grant.priors import Priors
from ors3d_ros.grant.queries import SceneQueries
from ors3d_ros.grant.superpoints import Superpoints, find_superpoints
from ors3d_ros.grant.vocabulary import Vocabulary
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.frame import transform
from ors3d_ros.scene.scene import Scene

Progress = Callable[[int, int], None]  # views done, of how many

_RENDERED_VIEWS = 40


class SceneEncoder:
    def __init__(self, priors: Priors, vocabulary: Vocabulary) -> None:
        self._priors, self._vocabulary = priors, vocabulary
        self._views: dict[str, View] = {}  # by keyframe, so that each is encoded once

    @torch.inference_mode()
    def look(self, scene: Scene, progress: Progress = lambda done, total: None) -> list[View]:
        """The slow part: the image models, on each view that they have not seen yet."""
        if scene.keyframes:
            known = {it.id: self._views[it.id] for it in scene.keyframes if it.id in self._views}
            frames = {it.id: it.frame() for it in scene.keyframes if it.id not in known}
        else:
            rendered = render_views(scene, _RENDERED_VIEWS, self._priors.image_size)
            known, frames = {}, {f"rendered {index}": it for index, it in enumerate(rendered)}
        self._views, total = known, len(known) + len(frames)
        for name, view in zip(frames, encode_views([*frames.values()], self._priors), strict=True):
            known[name] = view
            progress(len(known), total)
        return list(known.values())

    @torch.inference_mode()
    def encode(self, scene: Scene, progress: Progress = lambda done, total: None) -> SceneQueries:
        superpoints = find_superpoints(scene.points, scene.colors)
        lifted = lift(superpoints, self.look(scene, progress))
        return self.queries(superpoints, lifted, bare=not scene.keyframes)

    def queries(self, superpoints: Superpoints, lifted: Lifted, *, bare: bool) -> SceneQueries:
        geometry = Geometry.of(superpoints)
        texture = functional.normalize(lifted.texture, dim=1)[geometry.pairs]
        likeness = texture.prod(1).sum(1).clamp(0, 1).cpu().numpy()
        tree = merge_tree(geometry, likeness, ~geometry.is_floor)
        members = np.vstack([tree.members, geometry.is_floor])
        members = members[members.any(axis=1)]
        weights = torch.from_numpy(members).to(lifted.seen)
        whole_room = self._priors.pool(lifted.semantic.sum(0, keepdim=True))
        embeddings = 100 * (self._priors.pool(weights @ lifted.semantic) - 0.5 * whole_room)
        boxes = union_boxes(members, geometry.boxes)
        size_fit = self._vocabulary.size_fit(torch.from_numpy(boxes).to(weights))
        logits = embeddings @ self._vocabulary.embeddings.T + 0.3 * size_fit
        seen = weights @ lifted.seen
        return SceneQueries(
            points=superpoints.points,
            labels=superpoints.labels,
            members=members,
            boxes=boxes,
            room=box_around(transform(geometry.to_room, superpoints.points)),
            colors=members
            @ superpoints.sum(superpoints.colors)
            / (members @ geometry.sizes)[:, None],
            embeddings=embeddings,
            class_logs=(logits.log_softmax(1) + 0.5 * size_fit).cpu().numpy(),
            quality=(0.5 * (seen / (seen + 20) + 1e-3).log()).cpu().numpy(),
            bare=bare,
        )
