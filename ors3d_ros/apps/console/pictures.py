"""The home from above and its photographs, and the point of the scene under a tap on either."""

import io
import secrets
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image
from scipy import ndimage

from ors3d_ros.apps.console.link import AgentLink
from ors3d_ros.errors import Refusal
from ors3d_ros.scene.space.floor_height import floor_height

_CELL, _MOST_CELLS = 0.025, 1400  # metres at the finest, and along a side
_HEADROOM = 1.75  # metres above the floor. What is higher would hide the rest
_MARGIN = 0.3  # metres
_GAP, _FINGER = 2, 6  # cells across a hole that is filled, and by which a tap may miss
_KEPT = 100  # photographs


@dataclass(frozen=True, eq=False)
class Picture:
    id: str
    image: bytes
    points: np.ndarray  # (rows, columns, 3) that it shows, or NaN

    def point_at(self, across: float, down: float) -> list[float]:
        """Return the point under a tap, which is given in shares of the width and the height."""
        rows, columns = np.nonzero(np.isfinite(self.points[..., 0]))
        height, width = self.points.shape[:2]
        misses = np.hypot(rows + 0.5 - down * height, columns + 0.5 - across * width)
        if not misses.min(initial=np.inf) <= _FINGER:
            raise Refusal("the robot has seen nothing there")
        return self.points[rows[misses.argmin()], columns[misses.argmin()]].tolist()


def from_above(points: np.ndarray, colors: np.ndarray) -> tuple[Picture, list[float]]:
    """Return a PNG with north up, and its xmin, ymin, xmax and ymax in the scene."""
    floor = floor_height(points)
    order = np.argsort(points[:, 2], kind="stable")
    order = order[: max(1, np.sum(points[:, 2] < floor + _HEADROOM))]
    points, colors = points[order], colors[order]
    low, high = points[:, :2].min(axis=0) - _MARGIN, points[:, :2].max(axis=0) + _MARGIN
    cell = max(_CELL, float((high - low).max()) / _MOST_CELLS)
    width, height = ((high - low) // cell).astype(int) + 1
    x, y = ((points[:, :2] - low) // cell).astype(int).T
    top = np.full((height, width), -1)
    np.maximum.at(top, (height - 1 - y, x), np.arange(len(points)))
    gaps, nearest = ndimage.distance_transform_edt(top < 0, return_indices=True)
    top, seen = top[tuple(nearest)], gaps <= _GAP
    # A shadow beside whatever stands up, or furniture of the floor's colour would not show.
    heights = points[top, 2]
    shade = (ndimage.gaussian_filter(heights, 2) - heights).clip(0, 0.3)[..., None]
    pixels = np.dstack([(40 + 0.85 * colors[top]).clip(max=255) * (1 - 1.6 * shade), 255 * seen])
    Image.fromarray(pixels.astype(np.uint8)).save(png := io.BytesIO(), "PNG")
    grid = np.where(seen[..., None], points[top], np.nan)
    bounds = [*low.tolist(), *(low + cell * np.array([width, height])).tolist()]
    return Picture(secrets.token_hex(8), png.getvalue(), grid), bounds


class Photographs:
    """The latest ones, by what was asked for and by their ids."""

    def __init__(self, link: AgentLink) -> None:
        self._link, self._objects = link, None
        self._taken: OrderedDict[Any, Picture] = OrderedDict()
        self._by_id: OrderedDict[str, Picture] = OrderedDict()

    async def of(self, box: tuple[float, ...], width: float = 0.0) -> Picture:
        if self._objects is not (objects := self._link.latest["objects"]):
            self._objects, self._taken = objects, OrderedDict()  # the scene has changed
        if not (picture := self._taken.get((box, width))):
            reply = await self._link.call("photograph", box=[*map(float, box)], width=float(width))
            grid = np.reshape(reply.points, (-1, reply.columns, 3))
            picture = Picture(secrets.token_hex(8), bytes(reply.photo.data), grid)
        self._taken[box, width] = self._by_id[picture.id] = picture
        for kept in (self._taken, self._by_id):
            while len(kept) > _KEPT:
                kept.popitem(last=False)
        return picture

    def with_id(self, name: str) -> Picture:
        if name not in self._by_id:
            raise Refusal("that picture is out of date: tap the map again")
        return self._by_id[name]
