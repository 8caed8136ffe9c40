"""What the scene says of an object's colour, material, shape and size."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from scipy.spatial import cKDTree

from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.grounder.colours import COLOURS, colour_shares
from ors3d_ros.scene.boxes import oriented_box

MATERIALS = (
    *("wood", "stainless steel", "metal", "plastic", "ceramic", "fabric", "leather", "glass"),
    *("paper", "cardboard", "stone"),
)
_SIGLIP = 0.5  # how much its opinion counts
_SQUARE = 1.25  # the most that a square's sides differ by
_ROUND = 0.87  # of the rectangle around it, the most that a round outline fills; a circle's is 0.79


def colour_logs(queries: SceneQueries, query: int) -> np.ndarray:
    """Return a log score for each of COLOURS, from the object's points and from SigLIP."""
    measured = np.log(0.02 + colour_shares(queries.colors[[query]])[0])
    return measured + _SIGLIP * _siglip_logs(queries, query, COLOURS)


def material_logs(queries: SceneQueries, query: int) -> np.ndarray:
    return _SIGLIP * _siglip_logs(queries, query, MATERIALS)


def shape(mask: np.ndarray) -> str:
    """Name its outline as seen from above or, if it is thin and upright, from in front."""
    length, width, height = oriented_box(mask).size
    outline = mask[:, :2]
    if width < 0.4 * min(length, height):
        along = np.linalg.svd(outline - outline.mean(axis=0), full_matrices=False)[2][0]
        outline = np.column_stack([outline @ along, mask[:, 2]])
    outline = outline.astype(np.float32)
    short, long = sorted(cv2.minAreaRect(outline)[1])
    filled = cv2.contourArea(cv2.convexHull(outline)) / max(short * long, 1e-6)
    if long > _SQUARE * short:
        return "rectangular"
    return "round" if filled < _ROUND else "square"


def gap(first: np.ndarray, second: np.ndarray) -> float:
    """Return the metres between the nearest points of two masks."""
    return float(cKDTree(first).query(second)[0].min())


def _siglip_logs(queries: SceneQueries, query: int, adjectives: Sequence[str]) -> np.ndarray:
    texts = torch.stack(queries.vocabulary.embed_all(f"{word} object" for word in adjectives))
    return (texts @ queries.embeddings[query]).log_softmax(0).cpu().numpy()
