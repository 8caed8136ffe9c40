"""A scene's views through the image models: the slow part of encoding, so each is done once."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load, save

from ors3d_ros.grant.encoder.lifting import EncodedView, encode_views, render_views
from ors3d_ros.grant.encoder.priors import Patches, Priors
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sightings import find_sightings

OnProgress = Callable[[int, int], object]  # views done, of how many

_RENDERED_VIEWS = 40


class ViewCache:
    """Holds the views of the scene that it last looked at, each under a name for its content."""

    def __init__(self, priors: Priors) -> None:
        self.fresh: list[str] = []  # those that the last look had to run the models on
        self._priors = priors
        self._views: dict[str, EncodedView] = {}
        self._models = torch.tensor(list(priors.fingerprint), dtype=torch.uint8)

    @property
    def names(self) -> list[str]:
        return list(self._views)

    @torch.inference_mode()
    def look(
        self, scene: Scene, progress: OnProgress = lambda done, total: None
    ) -> dict[str, EncodedView]:
        sources: dict[str, Keyframe | Frame] = {view.id: view for view in scene.keyframes}
        if not sources:
            for frame in render_views(scene, _RENDERED_VIEWS, self._priors.image_size):
                content = frame.color.tobytes() + frame.depth.tobytes() + frame.pose.tobytes()
                sources[hashlib.blake2b(content, digest_size=8).hexdigest()] = frame

        def frame_of(name: str) -> Frame:
            return source.frame() if isinstance(source := sources[name], Keyframe) else source

        def completed(name: str, view: EncodedView) -> EncodedView:
            return (
                replace(view, sightings=find_sightings(frame_of(name))) if scene.keyframes else view
            )

        views = {}
        for name, source in sources.items():
            if view := self._views.get(name):  # a loop closure may have moved it
                moved = replace(view, frame=replace(view.frame, pose=source.pose))
                views[name] = view if np.array_equal(view.frame.pose, source.pose) else moved
            elif patches := self._restored(scene.encodings.get(name, b"")):
                views[name] = completed(name, EncodedView.of(frame_of(name), patches))
        self._views, self.fresh = views, [name for name in sources if name not in views]
        progress(len(views), len(sources))
        encoded = encode_views(map(frame_of, self.fresh), self._priors)
        for name, view in zip(self.fresh, encoded, strict=True):
            views[name] = completed(name, view)
            progress(len(views), len(sources))
        return {name: views[name] for name in sources}

    def saved(self, name: str) -> bytes:
        """Return a view's features as bytes, for `Scene.encodings`."""
        patches = self._views[name].patches._asdict()
        tensors = {key: grid.cpu().contiguous() for key, grid in patches.items()}
        return save({"models": self._models, **tensors})

    def _restored(self, encoding: bytes) -> Patches | None:
        """Return the saved features, or None if other models made them or they are damaged."""
        try:
            tensors = load(encoding)
            if torch.equal(tensors["models"], self._models):
                return Patches(*(tensors[name].to(self._priors.device) for name in Patches._fields))
        except (SafetensorError, KeyError):
            pass
        return None
