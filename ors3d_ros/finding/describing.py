"""A few words and a photograph, by which a person can tell one candidate from another."""

from dataclasses import replace

import cv2
import numpy as np

from ors3d_ros.grant.grounder.colours import COLOURS, colour_shares
from ors3d_ros.plan import Candidate
from ors3d_ros.scene.boxes import box_around, box_iou
from ors3d_ros.scene.camera.images import compress
from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.photographs import crop, seen_in
from ors3d_ros.talk.inventory import Inventory

_PHOTO_SIDE = 320  # pixels
_CONTEXT = 2.5  # a photograph is so many times as wide as its object
_UNDERFOOT, _BY = 0.12, 1.5  # metres


def photograph(frame: Frame, mask: np.ndarray) -> bytes:
    image = crop(frame, mask, _CONTEXT, marked=True)
    scale = _PHOTO_SIDE / max(image.shape[:2])
    return compress(cv2.resize(image, None, fx=scale, fy=scale), "JPEG", quality=85)


def colour_in(frame: Frame, mask: np.ndarray) -> np.ndarray:
    """Return the object's usual RGB, from 0 to 1, as (1, 3)."""
    shown = seen_in(frame, mask)[0]
    u, v = np.rint(frame.project(mask[shown])[0]).astype(int).T
    return np.median(frame.color[v, u], axis=0, keepdims=True) / 255 if len(u) else np.zeros((1, 3))


def describe(room: Inventory, noun: str, mask: np.ndarray, colour: np.ndarray) -> str:
    """Return "the white cup on the desk by the lamp in the office", as far as that is known."""
    shares = colour_shares(colour)[0]
    shade = f"{COLOURS[shares.argmax()]} " if shares.max() > 0.6 else ""
    support = label_at(room, mask[mask[:, 2].argmin()], below=mask[:, 2].min() - _UNDERFOOT / 2)
    support = "" if support == noun.rpartition(" ")[2] or support == noun else support
    place = f"{f' on the {support}' if support else ''}{_beside(room, (noun, support), mask)}"
    return f"the {shade}{noun}{place}{in_room(room, mask)}"


def told_apart(room: Inventory, candidates: list[Candidate]) -> list[Candidate]:
    """Add "on the left" and so on to those with the same words, seen from their room's middle."""
    rooms, told = room.queries.rooms, []
    for one in candidates:
        twins = [other for other in candidates if other.words == one.words]
        if twins[1:]:
            places = np.array([twin.target.centre for twin in twins])
            floor = rooms.floor_of(rooms.at(places[:1])[0])
            x, y, _ = places.mean(axis=0) - (floor if len(floor) else room.queries.points).mean(
                axis=0
            )
            own = next(at for at, twin in enumerate(twins) if twin is one)
            place = np.argsort(places @ (y, -x, 0)).tolist().index(own)
            sides = {0: "on the left", len(twins) - 1: "on the right"}
            one = replace(
                one, words=f"{one.words}, {sides.get(place, f'number {place + 1} from the left')}"
            )
        told.append(one)
    return told


def _beside(room: Inventory, but: tuple[str, ...], mask: np.ndarray) -> str:
    own = box_around(mask)
    apart = [query for query in room.listed if box_iou(own, room.boxes[query]) < 0.1]
    others = [query for query in apart if room.label(query) not in but]
    middles = (room.boxes[others, :3] + room.boxes[others, 3:]) / 2
    gaps = np.linalg.norm(middles - mask.mean(axis=0), axis=1)
    return f" by the {room.label(others[gaps.argmin()])}" if gaps.min(initial=9) < _BY else ""


def in_room(room: Inventory, mask: np.ndarray) -> str:
    """Return " in the office", or nothing if there is one room or this one has no name."""
    rooms = room.queries.rooms
    name = rooms.name(rooms.at(mask.mean(axis=0, keepdims=True))[0]) if rooms.count > 1 else ""
    return f" in the {name}" if name else ""


def label_at(room: Inventory, point: np.ndarray, below: float) -> str:
    """Return the class of the furniture that a point is on, which reaches down past `below`."""
    boxes = room.boxes[room.things].reshape(-1, 6)
    near = ((boxes[:, :3] - _UNDERFOOT < point) & (point < boxes[:, 3:] + _UNDERFOOT)).all(axis=1)
    inside = ((boxes[:, :2] < point[:2]) & (point[:2] < boxes[:, 3:5])).all(axis=1)
    found = np.flatnonzero(near & inside & (boxes[:, 2] < below))
    if not len(found):
        return ""
    return room.label(room.things[found[abs(boxes[found, 5] - point[2]).argmin()]])
