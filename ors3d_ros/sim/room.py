"""A furnished room and the truth about what is in it."""

from dataclasses import dataclass

import numpy as np

from ors3d_ros.sim.shape import Shape

STRUCTURE = -1  # the instance id of walls, floor and ceiling


@dataclass(frozen=True, eq=False)
class RoomObject:
    id: int  # its index in `Room.objects`
    label: str
    shape: Shape  # in the scene's frame
    yaw: float  # at 0 its front faces -Y
    support: int | None  # the object that it rests on
    upright_box: np.ndarray  # (6,) its box in the room's frame, whose axes follow the walls

    @property
    def box(self) -> np.ndarray:
        return self.shape.box

    @property
    def centre(self) -> np.ndarray:
        return (self.box[:3] + self.box[3:]) / 2


@dataclass(frozen=True, eq=False)
class Room:
    """In its own frame a room spans from the origin to `size`."""

    kind: str
    size: np.ndarray  # (3,) metres
    pose: np.ndarray  # (4, 4) the room's frame to the scene's: a yaw and a shift
    structure: Shape  # walls, floor and ceiling, in the scene's frame
    objects: tuple[RoomObject, ...]
    lamps: np.ndarray | None = None  # (N, 3) in the scene's frame. None: one, anywhere

    def to_scene(self, points: np.ndarray) -> np.ndarray:
        return points @ self.pose[:3, :3].T + self.pose[:3, 3]
