"""Where the floor that the camera has seen opens onto space that it has not (Yamauchi, 1997)."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from scipy import ndimage

from ors3d_ros.plan import Pose
from ors3d_ros.scene.space.floor import Floor
from ors3d_ros.scene.space.paths import OCCUPIED, dilated

_LEAST_UNSEEN = 0.4  # square metres on which the robot would fit; less is a nook
_NARROWEST, _WIDEST = 0.2, 1.5  # metres of frontier for one visit
_BACK, _NEAR = 0.35, 1.0  # metres from a frontier to its place to stand: by preference, and at most


class Frontier(NamedTuple):
    middle: tuple[float, float, float]
    stand: Pose | None  # which faces it. None: no known way leads there


def find_frontiers(seen: Floor, drivable: Floor, robot: np.ndarray) -> list[Frontier]:
    """`seen` is the camera's own floor, and `drivable` has what Nav2 knows as well."""
    grid = seen.occupancy
    if not grid.values.size:
        return []
    clear = ~dilated(grid.values >= OCCUPIED, seen.radius / grid.cell)
    unseen, _ = ndimage.label((grid.values < 0) & clear)
    wide = (np.bincount(unseen.ravel()) * grid.cell**2 >= _LEAST_UNSEEN)[unseen] & (unseen > 0)
    edge = dilated(wide, 1.5) & clear & (grid.values == 0)
    count, parts = cv2.connectedComponents(edge.view(np.uint8))
    spots = drivable.spots(grid.to_scene(np.array([(0, 0), grid.values.shape])), robot)
    spots = spots[grid.at(spots, -1) == 0]
    frontiers = []
    for places in (grid.to_scene(np.argwhere(parts == part)) for part in range(1, count)):
        if np.ptp(places, axis=0).max() >= _NARROWEST:
            _, pieces = np.unique((places - places[0]) // _WIDEST, axis=0, return_inverse=True)
            for piece in (places[pieces.ravel() == number] for number in np.unique(pieces)):
                x, y = piece[np.linalg.norm(piece - piece.mean(axis=0), axis=1).argmin()].tolist()
                z = seen.height_at(x, y)
                frontiers.append(Frontier((x, y, z), _stand(spots, x, y, z)))
    return frontiers


def _stand(spots: np.ndarray, x: float, y: float, z: float) -> Pose | None:
    gaps = np.linalg.norm(spots - (x, y), axis=1)
    if not gaps.min(initial=math.inf) < _NEAR:
        return None
    around = spots[gaps < gaps.min() + 2 * _BACK]
    at_x, at_y = around[np.linalg.norm(around - around.mean(axis=0), axis=1).argmin()].tolist()
    return at_x, at_y, z, math.atan2(y - at_y, x - at_x)
