"""An object's best photographs, and how likely a photograph makes it that words name it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import torch
from torch import Tensor

from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.scene.boxes import oriented_box
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.photographs import best_views, crop

_LOOKS, _SIZE = 100.0, 0.55  # SigLIP's logit scale, and the weight of a class's typical size
_PHOTO_SHARE = 0.7  # of a second opinion; the rest is the scene's score
_MARGIN = 1.25  # a crop is so many times as wide as its object
_SIDE, _SMALL_SIDE = 1280, 256  # pixels, of the frames that photographs are cut from and chosen by
_DECODED = 8  # keyframes that are kept unpacked


class Album:
    """`shrunk` are the keyframes at any size, if they are at hand."""

    def __init__(
        self,
        keyframes: Sequence[Keyframe],
        shrunk: Sequence[Frame],
        vocabulary: Vocabulary,
        floor: float,
    ) -> None:
        self._keyframes, self._given = keyframes, shrunk if keyframes else ()
        self._words, self._floor = vocabulary, floor
        self._frame = lru_cache(_DECODED)(lambda index: keyframes[index].frame().shrunk(_SIDE))
        self._embedded: dict[bytes, Tensor | None] = {}  # by mask

    def frames(self, mask: np.ndarray, most: int = 1) -> list[Frame]:
        """Return the keyframes that show the object best. A bare cloud has none."""
        return [self._frame(index) for index in best_views(self._shrunk, mask, most)]

    @torch.inference_mode()
    def opinion(self, phrase: str, mask: np.ndarray) -> float | None:
        """Return the phrase's probability by the object's best photograph, if it has one."""
        if (key := mask.tobytes()) not in self._embedded:
            photos = [crop(frame, mask, _MARGIN) for frame in self.frames(mask)]
            self._embedded[key] = self._words.priors.embed_images(photos) if photos else None
        embedding = self._embedded[key]
        return None if embedding is None else float(self._judge(phrase, embedding, [mask])[0])

    @torch.inference_mode()
    def judge(
        self, phrase: str, photos: Sequence[np.ndarray], masks: Sequence[np.ndarray]
    ) -> np.ndarray:
        """Return the probability of the phrase, against every household class, for each photo."""
        if not photos:
            return np.zeros(0)
        return self._judge(phrase, self._words.priors.embed_images(photos), masks)

    def size_fits(self, phrase: str, masks: Sequence[np.ndarray]) -> np.ndarray:
        """Return the log fit of each mask to the named class's size, or 0 if there is no class."""
        if (named := self._words.class_of(phrase)) is None or not masks:
            return np.zeros(len(masks))
        return self._size_fit(masks)[:, self._words.kinds_of(named)].amax(1).cpu().numpy()

    def _judge(self, phrase: str, embeddings: Tensor, masks: Sequence[np.ndarray]) -> np.ndarray:
        words, named = self._words, self._words.class_of(phrase)
        looks, sizes = _LOOKS * embeddings, _SIZE * self._size_fit(masks)
        logits = looks @ words.embeddings.T + sizes
        if named is not None:
            return logits.softmax(1)[:, words.kinds_of(named)].sum(1).cpu().numpy()
        # A new name takes the size of the class that is most like it, and competes with the rest.
        own = looks @ words.embed(phrase) + sizes[:, words.nearest_class(phrase)]
        return torch.sigmoid(own - logits.logsumexp(1)).cpu().numpy()

    def _size_fit(self, masks: Sequence[np.ndarray]) -> Tensor:
        upright = []
        for mask in masks:
            (length, width, height), low = oriented_box(mask).size, mask[:, 2].min() - self._floor
            upright.append([0, 0, low, length, width, low + height])
        return self._words.size_fit(self._words.sizes.new_tensor(upright))

    @cached_property
    def _shrunk(self) -> Sequence[Frame]:
        return self._given or [own.frame().shrunk(_SMALL_SIDE) for own in self._keyframes]


def second_opinion(scene: np.ndarray | float, photo: np.ndarray | float) -> np.ndarray:
    """Return a weighted geometric mean, which is high only if neither says no."""
    return np.power(scene, 1 - _PHOTO_SHARE) * np.power(photo, _PHOTO_SHARE)
