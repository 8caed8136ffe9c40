"""Where a thing that the scene does not show is most likely to be."""

from dataclasses import dataclass

import numpy as np

from ors3d_ros.finding.describing import in_room, label_at
from ors3d_ros.plan import Candidate, Target
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.space.surfaces import level_surfaces
from ors3d_ros.talk.inventory import Inventory

_HEIGHTS = 0.3, 1.35  # metres above the floor, of a surface that the camera can see onto
_ONE_LOOK = 1.1  # metres of a surface that a close view covers
_TOPS = ("table", "desk", "counter", "island", "nightstand", "dresser", "shelf", "stand", "vanity")
_ELSEWHERE = 0.2  # how likely a seat, a bed or an unnamed ledge is, against one of those
_KINSHIP = 12.0  # how much it counts that SigLIP finds the names of the things there alike
_NEIGHBOURS = 0.6  # metres


@dataclass(frozen=True, eq=False)
class _Tile:
    points: np.ndarray
    words: str
    usual: float
    company: tuple[str, ...]  # the surface's class, and those of the things on it


class Places:
    """The surfaces of one state of the scene, cut to the size of one look."""

    def __init__(self, room: Inventory) -> None:
        self._room, floor = room, room.queries.floor_height
        self._tiles: list[_Tile] = []
        surfaces = level_surfaces(room.queries.scene.points, floor)
        for surface in sorted(surfaces, key=lambda surface: -len(surface.points)):
            if _HEIGHTS[0] < surface.height - floor < _HEIGHTS[1]:
                for points in _cut(surface.points):
                    self._add(points)

    def likely(self, phrase: str) -> list[Candidate]:
        """Return the places, whose scores are relative to that of an ordinary table."""
        words = self._room.queries.vocabulary
        sought = words.embed(phrase)
        kinship = [max(float(words.embed(n) @ sought) for n in t.company) for t in self._tiles]
        boosts = np.exp(_KINSHIP * (np.array(kinship) - np.median(kinship or [0]))).clip(0.3, 3)
        return [
            Candidate(_place(tile.words, tile.points, tile.usual * boost), tile.words)
            for tile, boost in zip(self._tiles, boosts.tolist(), strict=True)
        ]

    def _add(self, points: np.ndarray) -> None:
        room, middle = self._room, points.mean(axis=0)
        if any(np.linalg.norm(tile.points.mean(axis=0) - middle) < 0.4 for tile in self._tiles):
            return
        label = label_at(room, middle, below=middle[2] - 0.01)
        boxes = room.boxes[room.things].reshape(-1, 6)
        near = np.linalg.norm((boxes[:, :3] + boxes[:, 3:]) / 2 - middle, axis=1) < _NEIGHBOURS
        company = (label or "surface", *map(room.label, np.compress(near, room.things)))
        words = f"{f'the {label}' if label else 'a surface'}{in_room(room, points)}"
        usual = 1.0 if label.endswith(_TOPS) else _ELSEWHERE
        self._tiles.append(_Tile(points, words, usual, company))


def _cut(points: np.ndarray) -> list[np.ndarray]:
    """Halve a surface across its length until one look covers each part."""
    flat = points[:, :2] - points[:, :2].mean(axis=0)
    along = flat @ np.linalg.eigh(flat.T @ flat)[1][:, -1]
    if np.ptp(along) <= _ONE_LOOK:
        return [points]
    first = along < (along.min() + along.max()) / 2
    return [*_cut(points[first]), *_cut(points[~first])]


def _place(words: str, points: np.ndarray, score: float) -> Target:
    """Only its middle is the mask, since that is what the robot is to get near."""
    middle = points.mean(axis=0, keepdims=True)
    return Target(words, True, score, tuple(box_around(middle).tolist()), mask=middle)
