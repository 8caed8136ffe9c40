"""The simulated arm. It acts on whatever is really at a mask, from where the base really stands."""

from dataclasses import dataclass

import numpy as np

from ors3d_ros.sim.home.world import CONTAINERS, PERSON, ROBOT, Deed, Item, World

REACH = 0.95  # metres from the base's centre
HIGHEST = 1.7  # metres above the floor
_TO_A_PERSON = 1.5  # metres over which a thing can be handed
_BRIEF = {"pick": 20.0, "place": 20.0, "hand_over": 15.0, "start": 10.0, "recheck": 10.0}  # seconds
_STATES = {
    "open": ("open", True),
    "close": ("open", False),
    "switch_on": ("on", True),
    "switch_off": ("on", False),
    "load": ("loaded", True),
    "unload": ("loaded", False),
}


class CannotBeDone(Exception):
    """Its text is the skill's message."""


@dataclass(frozen=True, eq=False)
class Skill:
    """All that the arm reads of a perform_step goal."""

    verb: str
    stage: str
    mask: np.ndarray  # (N, 3); empty if the step has no target
    planned: float = 0.0  # seconds
    place: tuple[float, ...] | None = None  # x, y, z and yaw

    @property
    def seconds(self) -> float:
        return _BRIEF.get(self.stage, max(self.planned, 1.0))

    @property
    def what(self) -> str:
        return self.verb if self.stage == "do" else self.stage


def subject_of(skill: Skill, world: World, base: np.ndarray) -> Item | None:
    """Return the item that the skill would work on, or raise CannotBeDone."""
    if skill.stage in ("place", "hand_over"):
        return _thing_to_give(skill, world, base)
    if world.held and skill.what not in ("go", "find"):
        raise CannotBeDone("the hand is full")
    if skill.what == "carry":
        raise CannotBeDone("nothing says where it is to go")
    if not len(skill.mask) or skill.what == "go" or _is_floor(skill.mask, world):
        if skill.stage == "pick":
            raise CannotBeDone("there is nothing to take hold of")
        return None
    if not (item := world.item_at(skill.mask)):
        raise CannotBeDone("there is no object at the mask")
    if skill.what != "find":
        _check_reach(item.points, world, base)
    if skill.stage == "pick" and not item.portable:
        raise CannotBeDone("it is too large to take hold of")
    return item


def work_on(skill: Skill, item: Item | None, seconds: float) -> None:
    """Count work that has been done, whether or not the skill goes on to succeed."""
    if item and skill.what == "clean":
        item.cleaned += seconds


def complete(skill: Skill, item: Item | None, world: World, base: np.ndarray, began: float) -> None:
    what = skill.what
    if not item:
        room = world.room_at(base[None, :2])
        if room and (not len(skill.mask) or what == "go" or world.room_at(skill.mask) is room):
            world.deeds.append(Deed(what, room.kind, began, world.now))
        return
    world.deeds.append(Deed(what, item.id, began, world.now))
    if what in _STATES:
        setattr(item, *_STATES[what])
    if what == "pick":
        item.holder, item.support = ROBOT, None
    elif what == "hand_over":
        item.holder = PERSON
    elif what == "place":
        _put_down(skill, item, world)
    elif what == "start":
        item.on = True
    elif what == "recheck":
        item.on = False


def _put_down(skill: Skill, item: Item, world: World) -> None:
    """Without a pose, the skill finds a spot on or in whatever is at the mask."""
    if skill.place:
        foot = np.array(skill.place[:3])
        hit = world.in_the_way(item, foot)
        world.put(item, foot)
        dropped_in = item.support is not None and world.items[item.support].label in CONTAINERS
        world.collisions += bool(hit) and not dropped_in
    elif place := world.item_at(skill.mask):
        inside = place.label in CONTAINERS
        world.put(
            item, np.append(place.foot[:2], place.box[[2, 5]].mean() if inside else place.box[5])
        )
        item.support = place.id


def _thing_to_give(skill: Skill, world: World, base: np.ndarray) -> Item:
    if not (item := world.held):
        raise CannotBeDone("the hand is empty")
    if skill.stage == "hand_over":
        if world.person is not None and np.linalg.norm(world.person - base[:2]) > _TO_A_PERSON:
            raise CannotBeDone("nobody is here to take it")
    elif skill.place is None:
        if not (len(skill.mask) and (place := world.item_at(skill.mask))):
            raise CannotBeDone("there is nothing at the mask to put it in")
        _check_reach(place.points, world, base)
    else:
        _check_reach(np.array([skill.place[:3]]), world, base)
    return item


def _check_reach(points: np.ndarray, world: World, base: np.ndarray) -> None:
    near = np.linalg.norm(points[:, :2] - base[:2], axis=1) <= REACH
    if not (near & (points[:, 2] < world.terrain.height + HIGHEST)).any():
        raise CannotBeDone("it is out of reach")
    if world.room_at(points) not in (None, world.room_at(base[None, :2]) or world.room_at(points)):
        raise CannotBeDone("a wall is in the way")


def _is_floor(mask: np.ndarray, world: World) -> bool:
    return bool(np.mean(mask[:, 2] < world.terrain.height + 0.06) > 0.9)
