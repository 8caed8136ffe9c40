"""A room while it is being furnished, in its own frame."""

from dataclasses import replace

import numpy as np

from ors3d_ros.sim.designs import solid
from ors3d_ros.sim.room import Room, RoomObject
from ors3d_ros.sim.shape import Part, Shape, turn
from ors3d_ros.sim.stock import Stock

DOORWAY = 0.95, 2.05  # metres wide and high
_TOUCH = 0.004  # metres by which boxes may overlap and still count as side by side
_FLAT = 0.03  # metres: furniture may stand on a rug lower than this


class Layout:
    """Wall 0 is at +Y, and walls 1 to 3 follow to the left. `along` runs from a wall's left end."""

    def __init__(
        self, size: np.ndarray, stock: Stock, rng: np.random.Generator, doorway: float | None = None
    ) -> None:
        """`doorway` is the x of the middle of an opening in wall 2, which is at y = 0."""
        self.size, self.stock, self.rng, self.doorway = size, stock, rng, doorway
        self.objects: list[RoomObject] = []
        self._kept_clear: list[np.ndarray] = []
        self._structure: list[Part] = []
        self._enclose()
        if doorway is not None:
            way_in = np.array([DOORWAY[0] + 0.2, 1.2, DOORWAY[1]])
            self.keep_clear(way_in, np.array([doorway, 0.6, 0]), 0.0)

    def wall_length(self, wall: int) -> float:
        return float(self.size[wall % 2])

    def at_wall(
        self, wall: int, along: float, out: float, height: float = 0.0
    ) -> tuple[np.ndarray, float]:
        """Return the position `out` from a wall, and the yaw that faces away from it."""
        yaw = wall * np.pi / 2
        offset = [along - self.wall_length(wall) / 2, self.wall_length(wall + 1) / 2 - out, height]
        return self.size * [0.5, 0.5, 0] + turn(yaw) @ offset, yaw

    def fits(
        self, size: np.ndarray, position: np.ndarray, yaw: float, touching: RoomObject | None = None
    ) -> bool:
        """Return whether a shape would be in the room and clear of all but `touching`."""
        box = _bounds(size, position, yaw)
        low, high = box[:3] + _TOUCH, box[3:] - _TOUCH
        if (low < 0).any() or (high > self.size).any():
            return False
        flat = box[5] < _FLAT
        others = [
            item.upright_box
            for item in self.objects
            if item is not touching and (item.upright_box[5] < _FLAT) == flat
        ]
        boxes = np.reshape(others if touching or flat else others + self._kept_clear, (-1, 6))
        return not ((low < boxes[:, 3:]) & (high > boxes[:, :3])).all(axis=1).any()

    def add(
        self,
        label: str,
        shape: Shape,
        position: np.ndarray,
        yaw: float,
        support: RoomObject | None = None,
    ) -> RoomObject:
        placed = shape.moved(position, yaw)
        below = support.id if support else None
        self.objects.append(RoomObject(len(self.objects), label, placed, yaw, below, placed.box))
        return self.objects[-1]

    def beneath(self, point: np.ndarray) -> RoomObject | None:
        """Return the object on whose top a point lies."""
        for item in self.objects:
            low, high = item.box[:3], item.box[3:]
            if abs(high[2] - point[2]) < _TOUCH and ((low < point) & (point < high))[:2].all():
                return item
        return None

    def keep_clear(self, size: np.ndarray, position: np.ndarray, yaw: float) -> None:
        """Reserve space, such as that in which a door opens."""
        self._kept_clear.append(_bounds(size, position, yaw))

    def clad(
        self, wall: int, span: tuple[float, float], heights: tuple[float, float], finish: str
    ) -> None:
        """Cover a patch of wall with a thin layer, such as tiles."""
        first, _ = self.at_wall(wall, span[0], 0.0, heights[0])
        last, _ = self.at_wall(wall, span[1], 0.003, heights[1])
        self._add_slab(np.minimum(first, last), np.maximum(first, last), finish)

    def finish(self, kind: str, yaw: float, shift: np.ndarray) -> Room:
        """Return the room, turned about its corner and shifted into the scene's frame."""
        pose = np.eye(4)
        pose[:3, :3], pose[:3, 3] = turn(yaw), shift
        objects = tuple(
            replace(item, shape=item.shape.moved(shift, yaw), yaw=item.yaw + yaw)
            for item in self.objects
        )
        return Room(kind, self.size, pose, Shape(tuple(self._structure)).moved(shift, yaw), objects)

    def _enclose(self) -> None:
        for axis, finishes in enumerate([("wall", "wall"), ("wall", "wall"), ("floor", "white")]):
            for start, finish in zip((-0.1, self.size[axis]), finishes, strict=True):
                low, high = np.full(3, -0.1), self.size + 0.1
                low[axis], high[axis] = start, start + 0.1
                self._add_slab(low, high, finish)
        for wall in range(4):
            self.clad(wall, (0, self.wall_length(wall)), (0, 0.09), "white")

    def _add_slab(self, low: np.ndarray, high: np.ndarray, finish: str) -> None:
        paint = self.stock.palette.pick(finish)
        self._structure += [solid("box", start, end, paint) for start, end in self._cut(low, high)]

    def _cut(self, low: np.ndarray, high: np.ndarray) -> list[np.ndarray]:
        """Return the (2, 3) corners of what the doorway leaves of a slab."""
        if self.doorway is None or high[1] > _TOUCH:
            return [np.array([low, high])]
        left, right = self.doorway - DOORWAY[0] / 2, self.doorway + DOORWAY[0] / 2
        spans = (-np.inf, left, -np.inf), (right, np.inf, -np.inf), (left, right, DOORWAY[1])
        pieces = np.clip([[[x0, -9, z], [x1, 9, np.inf]] for x0, x1, z in spans], low, high)
        return [piece for piece in pieces if (piece[1] > piece[0]).all()]


def _bounds(size: np.ndarray, position: np.ndarray, yaw: float) -> np.ndarray:
    extent = np.abs(turn(yaw)) @ size
    low = position - extent * [0.5, 0.5, 0]
    return np.concatenate([low, low + extent])
