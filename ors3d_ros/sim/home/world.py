"""The true state of a simulated home: where each thing is, and what has been done to it."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.scene.boxes import box_around
from ors3d_ros.sim.home.generator import Area, Home
from ors3d_ros.sim.home.terrain import Terrain
from ors3d_ros.sim.layout import DOORWAY
from ors3d_ros.sim.renderer import Renderer, Rendering
from ors3d_ros.sim.room import STRUCTURE, RoomObject
from ors3d_ros.sim.stock import Stock

ROBOT, PERSON = "robot", "person"
CONTAINERS = "sink", "trash can", "recycling bin", "laundry basket"
GRASP = 0.42  # metres: the hand takes nothing longer
_FINE, _COARSE = 0.012, 0.025  # metres between the samples of a small thing, and of the rest
_TOUCH = 0.05  # metres from a mask's point to the surface that it stands for
_SHARE = 0.3  # of a mask that must lie on an object


@dataclass(eq=False)
class Item:
    id: int
    label: str
    samples: np.ndarray  # (N, 3) of its surface, where it was at first
    portable: bool = False
    support: int | None = None  # the item that it stands on, or in
    shift: np.ndarray = field(default_factory=lambda: np.zeros(3))  # from where it was at first
    holder: str = ""  # ROBOT or PERSON
    on: bool = False
    open: bool = False
    loaded: bool = False
    cleaned: float = 0.0  # seconds of cleaning that it has had
    programme: float = 0.0  # seconds that it runs for, if it is an appliance that has been set

    @property
    def points(self) -> np.ndarray:
        return self.samples + self.shift

    @property
    def box(self) -> np.ndarray:
        return box_around(self.samples) + np.tile(self.shift, 2)

    @property
    def foot(self) -> np.ndarray:
        """The middle of its underside."""
        box = self.box
        return np.append((box[:2] + box[3:5]) / 2, box[2])


class Deed(NamedTuple):
    """Something that the robot has really done."""

    what: str  # a verb or a stage
    to: int | str  # an item's id, or a room's kind
    begin: float
    end: float


class World:
    """`fixed` holds the (N, 3) points that never move, and `owners` the item of each."""

    def __init__(
        self,
        items: Iterable[Item],
        fixed: np.ndarray,
        owners: np.ndarray,
        floor: float,
        rooms: tuple[Area, ...] = (),
    ) -> None:
        self.items, self.rooms = list(items), rooms
        self.terrain = self.bare_terrain = Terrain.of(fixed, floor)
        self.now, self.collisions = 0.0, 0
        self.deeds: list[Deed] = []
        self.person: np.ndarray | None = None  # (2,). None: wherever the robot is
        self._fixed, self._owners = fixed, owners
        self._tree = cKDTree(fixed, balanced_tree=False)
        self._from_above = cKDTree(fixed[:, :2], balanced_tree=False)

    def render(self, pose: np.ndarray, intrinsics: np.ndarray, size: tuple[int, int]) -> Rendering:
        raise NotImplementedError

    def copy(self) -> "World":
        """Return a world with a state of its own, which shares all that is slow to make."""
        twin = copy.copy(self)
        twin.items, twin.deeds = [replace(item) for item in self.items], list(self.deeds)
        return twin

    @property
    def held(self) -> Item | None:
        return next((item for item in self.items if item.holder == ROBOT), None)

    @property
    def loose(self) -> list[Item]:
        """The portable things that stand somewhere."""
        return [item for item in self.items if item.portable and not item.holder]

    def room_at(self, places: np.ndarray) -> Area | None:
        """Return the room that holds most of the (N, 2 or 3) places."""
        return next((room for room in self.rooms if room.holds(places).mean() > 0.5), None)

    def item_at(self, mask: np.ndarray) -> Item | None:
        """Return the item that most of a mask lies on, or None for a wall, a floor or thin air."""
        mask = mask[:: len(mask) // 2000 + 1]
        gaps, nearest = self._tree.query(mask, distance_upper_bound=_TOUCH)
        owners = self._owners.take(nearest, mode="clip")
        around = box_around(mask)
        for item in self.loose:
            if _overlap(item.box, around, _TOUCH):
                own = cKDTree(item.points).query(mask, distance_upper_bound=_TOUCH)[0]
                owners[own < gaps], gaps = item.id, np.minimum(own, gaps)
        ids, counts = np.unique(owners[np.isfinite(gaps)], return_counts=True)
        if counts.max(initial=0) < _SHARE * len(mask) or ids[counts.argmax()] == STRUCTURE:
            return None
        return self.items[ids[counts.argmax()]]

    def put(self, item: Item, foot: np.ndarray) -> None:
        """Let a thing go at `foot`. It falls onto whatever is beneath."""
        height, item.support = self.landing(foot)
        item.shift, item.holder = item.shift + np.append(foot[:2], height) - item.foot, ""

    def landing(self, point: np.ndarray) -> tuple[float, int | None]:
        """Return the height and the item of the first fixed surface beneath a point."""
        near = np.array(self._from_above.query_ball_point(point[:2], 0.04), int)
        below = near[self._fixed[near, 2] < point[2] + _TOUCH]
        if not len(below):
            return self.terrain.height, None
        top = below[self._fixed[below, 2].argmax()]
        owner = int(self._owners[top])
        return float(self._fixed[top, 2]), None if owner == STRUCTURE else owner

    def in_the_way(self, item: Item, foot: np.ndarray) -> Item | None:
        """Return another loose thing that this one would run into at `foot`."""
        box = item.box + np.tile(foot - item.foot, 2)
        others = (other for other in self.loose if other is not item)
        return next((other for other in others if _overlap(other.box, box, -0.02)), None)


class HomeWorld(World):
    def __init__(self, home: Home, rng: np.random.Generator) -> None:
        whole, items = home.whole, []
        for thing in whole.objects:
            portable = thing.support is not None and thing.shape.size.max() < GRASP
            samples = thing.shape.samples(_FINE if portable else _COARSE, rng)
            items.append(Item(thing.id, thing.label, samples, portable, thing.support))
        parts = [(STRUCTURE, whole.structure.samples(_COARSE, rng))]
        parts += [(item.id, item.samples) for item in items if not item.portable]
        owners = np.concatenate([np.full(len(points), id_) for id_, points in parts])
        fixed = np.concatenate([points for _, points in parts])
        super().__init__(items, fixed, owners, float(home.rooms[0].box[2]), home.rooms)
        crate = Stock(rng).design("box").resized(np.array([DOORWAY[0] - 0.3, 0.4, 0.6]))
        self._crate = RoomObject(len(items), "box", crate, 0.0, None, crate.box)
        self._crate_at: np.ndarray | None = None
        whole = replace(whole, objects=(*whole.objects, self._crate))
        movable = {item.id for item in items if item.portable} | {self._crate.id}
        self._renderer = Renderer(whole, rng, movable)

    def render(self, pose: np.ndarray, intrinsics: np.ndarray, size: tuple[int, int]) -> Rendering:
        shifts = {item.id: item.shift for item in self.loose}
        if self._crate_at is not None:
            shifts[self._crate.id] = self._crate_at
        return self._renderer.render(pose, intrinsics, size, shifts)

    def block(self, doorway: np.ndarray | None) -> None:
        """Leave a box in a doorway or, with None, take it away."""
        self._crate_at, self.terrain = None, self.bare_terrain
        if doorway is not None:
            self._crate_at = np.append(doorway, self.terrain.height)
            self.terrain = self.terrain.with_obstacle(self._crate.box + np.tile(self._crate_at, 2))


def _overlap(one: np.ndarray, other: np.ndarray, slack: float) -> bool:
    return bool(((one[:3] < other[3:] + slack) & (other[:3] < one[3:] + slack)).all())
