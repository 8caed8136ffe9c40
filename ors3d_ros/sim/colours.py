"""The colour by which someone would call an object."""

from collections import defaultdict
from functools import cache

import cv2
import numpy as np

from ors3d_ros.sim.shape import Shape
from ors3d_ros.sim.tables import table

_DOMINANT = 0.65  # share of the surface


def colour_name(shape: Shape) -> str | None:
    """Return the name of the colour that covers most of the shape, or None if none does."""
    names, shades = _shades()
    areas: dict[str, float] = defaultdict(float)
    for part in shape.parts:
        texels = _lab(part.texture[::16, ::16])
        nearest = np.linalg.norm(texels[:, None] - shades, axis=2).argmin(axis=1)
        for shade, count in zip(*np.unique(nearest, return_counts=True), strict=True):
            areas[names[shade]] += part.area * count / len(texels)
    name = max(areas, key=areas.__getitem__)
    return name if areas[name] > _DOMINANT * sum(areas.values()) else None


@cache
def _shades() -> tuple[list[str], np.ndarray]:
    colours = table("wording")["colours"]
    names = [name for name, codes in colours.items() for _ in codes.split()]
    return names, _lab(np.frombuffer(bytes.fromhex(" ".join(colours.values())), np.uint8))


def _lab(rgb: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(rgb.reshape(1, -1, 3).astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[0]
