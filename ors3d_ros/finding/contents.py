"""The scene's objects and rooms, and photographs of them, for whoever shows them to people."""

import cv2
import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.queries import SceneQueries
from ors3d_ros.grant.encoder.updates import inside
from ors3d_ros.plan import Contents, Instance
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.camera.images import compress
from ors3d_ros.scene.frame import back_project, scale_intrinsics, transform
from ors3d_ros.scene.photographs import best_views, cropped
from ors3d_ros.talk.inventory import Inventory

_PAD = np.repeat([-0.03, 0.03], 3)  # metres
_CONTEXT = 1.6  # a photograph is at least so many times as wide as its object
_SIDE, _COLUMNS = 480, 96  # of a photograph in pixels, and of the grid of its points


def contents_of(room: Inventory) -> Contents:
    wholes, rooms = room.queries.instances.wholes, room.queries.rooms
    objects = []
    for query in room.things:
        entry = room.register.get(number := room.id_of(query))
        whole = room.id_of(wholes[query]) if wholes.get(query) in room.things else 0
        own = room.label(query), float(room.scores[query]), *_place(room.mask(query))
        objects.append(Instance(number, *own, whole, entry.last_seen if entry else None))
    floors = ((rooms.name(number), rooms.floor_of(number)) for number in range(rooms.count))
    areas = (Instance(0, name, 1.0, *_place(floor)) for name, floor in floors if len(floor))
    return Contents(tuple(objects), tuple(areas))


def photograph_of(queries: SceneQueries, box: np.ndarray, width: float) -> tuple[bytes, np.ndarray]:
    """A bare cloud has only its rendered views to show."""
    if not (np.isfinite(box).all() and np.isfinite(width)):
        raise Refusal("the box and the width must be finite")
    if not len(points := queries.points[inside(queries.points, box + _PAD)]):
        raise Refusal("the scene has nothing in that box")
    rendered = [] if queries.scene.keyframes else [view.frame for view in queries.views.values()]
    frames = queries.album.frames(points) or [
        rendered[at] for at in best_views(rendered, points, 1)
    ]
    if not frames:
        raise Refusal("no view shows that place")
    margin = max(_CONTEXT, width / max(np.ptp(points, axis=0).max(), 0.03))
    part = cropped(frames[0], points, margin, marked=True)
    scale = _SIDE / max(part.depth.shape)
    photo = cv2.resize(part.color, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    height, across = part.depth.shape
    size = _COLUMNS, max(1, round(_COLUMNS * height / across))
    depth = cv2.resize(part.depth, size, interpolation=cv2.INTER_NEAREST_EXACT)
    intrinsics = scale_intrinsics(part.intrinsics, size[0] / across, size[1] / height)
    grid = np.full((*depth.shape, 3), np.nan, np.float32)
    grid[depth > 0] = transform(part.pose, back_project(depth, intrinsics))
    return compress(photo, "JPEG", quality=85), grid


def _place(mask: np.ndarray) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Return the box of the points, and the one nearest its middle."""
    box = box_around(mask)
    middle = mask[np.linalg.norm(mask - (box[:3] + box[3:]) / 2, axis=1).argmin()]
    return tuple(box.tolist()), tuple(middle.tolist())
