"""How likely a photograph makes it that an object is what some words name."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ors3d_ros.grant.encoder.priors import Priors
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.scene.boxes import oriented_box

_LOOKS, _SIZE = 100.0, 0.55  # SigLIP's logit scale, and the weight of a class's typical size
_PHOTO_SHARE = 0.7  # of a second opinion; the rest is the scene's score


class PhotoScores:
    def __init__(self, priors: Priors, vocabulary: Vocabulary, floor: float) -> None:
        self._priors, self._words, self._floor = priors, vocabulary, floor

    def size_fits(self, phrase: str, masks: Sequence[np.ndarray]) -> np.ndarray:
        """Return the log fit of each mask to the named class's size, or 0 if there is no class."""
        if (named := self._words.class_of(phrase)) is None or not masks:
            return np.zeros(len(masks))
        return self._size_fit(masks)[:, self._words.kinds_of(named)].amax(1).cpu().numpy()

    @torch.inference_mode()
    def of(
        self, phrase: str, photos: Sequence[np.ndarray], masks: Sequence[np.ndarray]
    ) -> np.ndarray:
        """Return the probability of the phrase, against every household class, for each photo."""
        if not photos:
            return np.zeros(0)
        words, named = self._words, self._words.class_of(phrase)
        looks, sizes = _LOOKS * self._priors.embed_images(photos), _SIZE * self._size_fit(masks)
        logits = looks @ words.embeddings.T + sizes
        if named is not None:
            return logits.softmax(1)[:, words.kinds_of(named)].sum(1).cpu().numpy()
        # A new name takes the size of the class that is most like it, and competes with the rest.
        text = words.embed(phrase)
        own = looks @ text + sizes[:, (words.embeddings @ text).argmax()]
        return torch.sigmoid(own - logits.logsumexp(1)).cpu().numpy()

    def _size_fit(self, masks: Sequence[np.ndarray]) -> Tensor:
        upright = []
        for mask in masks:
            (length, width, height), low = oriented_box(mask).size, mask[:, 2].min() - self._floor
            upright.append([0, 0, low, length, width, low + height])
        return self._words.size_fit(self._words.sizes.new_tensor(upright))


def second_opinion(scene: np.ndarray | float, photo: np.ndarray | float) -> np.ndarray:
    """Return a weighted geometric mean, which is high only if neither says no."""
    return np.power(scene, 1 - _PHOTO_SHARE) * np.power(photo, _PHOTO_SHARE)
