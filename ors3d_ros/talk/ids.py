"""Numbers for objects, which last while an object stays where it is."""

import itertools

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.talk.inventory import Inventory

_SAME = 0.5  # IoU


class Ids:
    """An id stands for a box, since queries are made anew whenever the scene changes."""

    def __init__(self) -> None:
        self._boxes: dict[int, np.ndarray] = {}
        self._unused = itertools.count(1)

    def forget(self) -> None:
        """Void the ids when the scene is replaced. No id is given twice."""
        self._boxes.clear()

    def of(self, box: np.ndarray) -> int:
        ious = box_iou(box, np.reshape(list(self._boxes.values()), (-1, 6)))
        if ious.max(initial=0) > _SAME:
            return list(self._boxes)[ious.argmax()]
        self._boxes[number := next(self._unused)] = box
        return number

    def query(self, number: int, room: Inventory) -> int:
        if number not in self._boxes:
            raise Refusal(f'there is no object {number}: "what is in the room?" gives the ids')
        if (query := room.query_of(self._boxes[number])) is None:
            raise Refusal(f"object {number} is no longer where it was")
        return query
