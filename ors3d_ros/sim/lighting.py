"""Soft light, worked out once a room on a grid of probes, so that a view needs no shadow rays."""

import itertools

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter

from ors3d_ros.sim.room import Room
from ors3d_ros.sim.shape import RayCaster

_SPACING = 0.11  # metres between probes
_SHADE_REACH = 0.7  # metres within which a surface takes ambient light away
_DIAGONALS = np.array(list(itertools.product((-1.0, 1.0), repeat=3))) / np.sqrt(3)


class Lighting:
    """The room has ambient light, and each place is lit by the nearest ceiling lamp."""

    def __init__(self, room: Room, caster: RayCaster, rng: np.random.Generator) -> None:
        anywhere = room.to_scene(room.size * [[*rng.uniform(0.3, 0.7, 2), 0.93]])
        self._lamps = (anywhere if room.lamps is None else room.lamps).astype(np.float32)
        self._ambient, self._direct = rng.uniform(0.55, 0.68), rng.uniform(0.2, 0.36)
        self._counts = np.ceil(room.size / _SPACING).astype(int)
        cell = room.size / self._counts
        to_room = np.linalg.inv(room.pose)
        self._to_grid = (to_room[:3, :3] / cell[:, None]).T.astype(np.float32)
        self._grid_shift = (to_room[:3, 3] / cell - 0.5).astype(np.float32)

        probes = room.to_scene((np.moveaxis(np.indices(self._counts), 0, -1) + 0.5) * cell)
        reach = caster.reach(probes[..., None, :], _DIAGONALS @ room.pose[:3, :3].T)
        openness = np.minimum(reach / _SHADE_REACH, 1).mean(axis=-1)
        lit = caster.reach(probes, self._to_lamp(probes)) > 1
        fields = gaussian_filter(np.stack([openness, lit], axis=-1), (0.8, 0.8, 0.8, 0))
        # Horizontal layers one below another, so that OpenCV's fast remap can interpolate them.
        self._layers = fields.transpose(2, 1, 0, 3).reshape(-1, self._counts[0], 2).copy()

    def shade(
        self, points: np.ndarray, normals: np.ndarray, sight: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return (H, W) diffuse light and highlights, from points, normals and unit view rays."""
        openness, lit = self._probe(points + _SPACING * normals)
        to_lamp = unit(self._to_lamp(points))
        facing = np.maximum(dot(normals, to_lamp), 0)
        ambient = self._ambient * (0.5 + 0.7 * openness) * (1 + 0.08 * normals[..., 2])
        # Light that bounces back from the room keeps shaded sides from looking flat.
        bounce = -0.12 * dot(normals, sight)
        highlight = np.maximum(dot(normals, unit(to_lamp - sight)), 0.5) ** 30
        return ambient + bounce + self._direct * lit * facing, 0.15 * lit * highlight

    def _to_lamp(self, points: np.ndarray) -> np.ndarray:
        nearness = points @ self._lamps.T - dot(self._lamps, self._lamps) / 2
        return self._lamps[nearness.argmax(axis=-1)] - points

    def _probe(self, points: np.ndarray) -> np.ndarray:
        cells = np.moveaxis(points @ self._to_grid + self._grid_shift, -1, 0)
        x, y, z = (np.clip(c, 0, int(n) - 1.001) for c, n in zip(cells, self._counts, strict=True))
        layer, rows = np.floor(z), int(self._counts[1])
        below, above = (
            cv2.remap(self._layers, x, y + (layer + step) * rows, cv2.INTER_LINEAR)
            for step in (0, 1)
        )
        return np.moveaxis(below + (z - layer)[..., None] * (above - below), -1, 0)


def dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    # A matrix product is several times faster than a sum over so short an axis.
    return (first * second) @ np.ones(3, np.float32)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.sqrt(dot(vectors, vectors) + 1e-20)[..., None]
