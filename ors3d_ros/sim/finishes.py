"""Procedural textures: wood, tiles, fabric, pictures and the rest of finishes.yaml."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from ors3d_ros.sim.tables import choose, table

_SIDE = 256  # texels


@dataclass(frozen=True, eq=False)
class Finish:
    texture: np.ndarray  # (H, W, 3) uint8, RGB
    period: float | None = 1.0  # metres after which it repeats; None stretches it over a face


class Palette:
    """A palette hands out finishes by name, and keeps those that a whole room shares."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._shared: dict[str, Finish] = {}

    def pick(self, name: str) -> Finish:
        if name in self._shared:
            return self._shared[name]
        entry = table("finishes")[name]
        pattern, colours = choose(self._rng, entry["choices"])
        finish = self._paint(pattern, choose(self._rng, colours.split()))
        if entry.get("shared"):
            self._shared[name] = finish
        return finish

    def fix(self, name: str, pattern: str, colour: str) -> None:
        """Settle a finish for the whole room."""
        self._shared[name] = self._paint(pattern, colour)

    def _paint(self, pattern: str, colour: str) -> Finish:
        draw, period = _PATTERNS[pattern]
        rgb = np.array(list(bytes.fromhex(colour)), np.float32) + self._rng.normal(0, 2, 3)
        return Finish(np.clip(draw(rgb, self._rng), 0, 255).astype(np.uint8), period)


def _noise(rng: Generator, rows: int, columns: int, strength: float) -> np.ndarray:
    """Return (side, side, 1) smooth factors around 1."""
    coarse = rng.normal(1, strength, (rows, columns)).astype(np.float32)
    return cv2.resize(coarse, (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC)[..., None]


def _cells(rng: Generator, rows: int, columns: int, strength: float, joint: float) -> np.ndarray:
    """Return (side, side, 1) factors for a grid of slightly different cells with darker joints."""
    height, width = _SIDE // rows, _SIDE // columns
    cells = rng.normal(1, strength, (rows, columns)).repeat(height, 0).repeat(width, 1)
    cells[::height] = cells[:, ::width] = joint
    return cells[..., None]


def _planks(colour: np.ndarray, rng: Generator) -> np.ndarray:
    boards = np.split(_cells(rng, 16, 2, 0.07, 0.72), 16)
    staggered = np.vstack([np.roll(board, rng.integers(_SIDE), axis=1) for board in boards])
    return colour * staggered * _noise(rng, 128, 8, 0.03)


def _writing(colour: np.ndarray, rng: Generator) -> np.ndarray:
    board = (colour * _noise(rng, 6, 6, 0.02)).astype(np.float32)
    for _ in range(rng.integers(0, 16)):
        stroke = rng.uniform(20, 200, 2) + np.cumsum(rng.normal((2, 0), 3, (25, 2)), axis=0)
        cv2.polylines(board, [stroke.astype(np.int32)], False, (255 - 0.8 * colour).tolist())
    return board


def _notices(colour: np.ndarray, rng: Generator) -> np.ndarray:
    board = colour * _noise(rng, 128, 128, 0.05)
    for row, column in rng.integers(5, 190, (rng.integers(3, 10), 2)):
        board[row : row + 60, column : column + 36] = rng.uniform(190, 255, 3)
    return board


def _painting(colour: np.ndarray, rng: Generator) -> np.ndarray:
    blots = colour + rng.normal(0, 55, (5, 5, 1)) + rng.normal(0, 28, (5, 5, 3))
    canvas = cv2.resize(blots, (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC)
    for _ in range(rng.integers(3, 12)):
        outline = rng.uniform(30, 220, 2) + rng.normal(0, 30, (4, 2))
        cv2.fillPoly(canvas, [outline.astype(np.int32)], rng.uniform(20, 235, 3).tolist())
    return canvas


def _spines(colour: np.ndarray, rng: Generator) -> np.ndarray:
    books = colour + rng.normal(0, 55, (1, 32, 1)) + rng.normal(0, 30, (1, 32, 3))
    return books.repeat(_SIDE // 32, axis=1) * _cells(rng, 4, 32, 0.1, 0.6)


_PATTERNS: dict[str, tuple[Callable[[np.ndarray, Generator], np.ndarray], float | None]] = {
    "plain": (lambda colour, rng: colour[None, None], 1.0),
    "plaster": (lambda colour, rng: colour * _noise(rng, 8, 8, 0.006), 3.0),
    "wood": (lambda colour, rng: colour * _noise(rng, 4, 80, 0.05), 1.0),
    "brushed": (lambda colour, rng: colour * _noise(rng, 2, 6, 0.04), 1.0),
    "speckle": (lambda colour, rng: colour * _noise(rng, 128, 128, 0.06), 1.0),
    "fabric": (lambda colour, rng: colour * _noise(rng, 96, 96, 0.04), 1.0),
    "stripes": (lambda colour, rng: colour * _noise(rng, 1, 24, 0.2), 1.0),
    "tiles": (lambda colour, rng: colour * _cells(rng, 4, 4, 0.025, 0.7), 1.5),
    "mosaic": (lambda colour, rng: colour * _cells(rng, 8, 8, 0.02, 0.78), 1.1),
    "slats": (lambda colour, rng: colour * _cells(rng, 64, 1, 0.01, 0.65), 3.0),
    "keys": (lambda colour, rng: colour * _cells(rng, 4, 16, 0.1, 0.3), None),
    "planks": (_planks, 2.2),
    "writing": (_writing, None),
    "notices": (_notices, None),
    "painting": (_painting, None),
    "spines": (_spines, 0.9),
}
