"""Which map some coordinates belong to, and how to bring them along when that map moves."""

from dataclasses import dataclass, replace

import numpy as np

from ors3d_ros.plan import Pose, Subtask, Target
from ors3d_ros.scene.names import Name, moved_pose


@dataclass(frozen=True)
class Anchor:
    """The fields are those of SceneStatus."""

    map_id: str
    map_motion: tuple[float, ...]  # 4 x 4, by rows: all the loop closures so far

    def carry(self, subtask: Subtask, to: "Anchor") -> Subtask:
        """Return the subtask with its objects where they are on a later state of the same map."""

        for role in ("target", "destination"):
            if target := getattr(subtask, role):
                subtask = subtask.with_object(role, self.carry_target(target, to))
        return subtask

    def carry_target(self, target: Target, to: "Anchor") -> Target:
        new = Name("", target.box, target.mask, target.stand).moved(self._motion_to(to))
        return replace(target, box=new.box, mask=new.mask, stand=new.stand, runners_up=())

    def carry_pose(self, pose: Pose, to: "Anchor") -> Pose:
        return moved_pose(self._motion_to(to), pose)

    def _motion_to(self, to: "Anchor") -> np.ndarray:
        old, new = (np.reshape(anchor.map_motion, (4, 4)) for anchor in (self, to))
        return new @ np.linalg.inv(old)
