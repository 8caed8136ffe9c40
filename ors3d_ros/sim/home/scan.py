"""A user's own scan as a simulated world. It has no labels, so a mask is what makes an item."""

import numpy as np
from scipy.spatial import cKDTree

from ors3d_ros.errors import Refusal
from ors3d_ros.scene.boxes import box_around
from ors3d_ros.scene.rendering import render
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.space.floor_height import floor_height
from ors3d_ros.sim.home.generator import Area
from ors3d_ros.sim.home.world import GRASP, Item, World
from ors3d_ros.sim.renderer import Rendering
from ors3d_ros.sim.room import STRUCTURE

_UNDER_A_MASK = 0.03  # metres


class ScanWorld(World):
    def __init__(self, scene: Scene) -> None:
        points, self._colors = scene.points, scene.colors
        room = Area("room", box_around(points), points[:, :2].mean(axis=0))
        super().__init__([], points, np.full(len(points), STRUCTURE), floor_height(points), (room,))
        if not len(self.terrain.places):
            raise Refusal("the scan has no free floor that the simulated robot would fit on")
        gaps = self._tree.query(points[:: len(points) // 2000 + 1], [5])[0]
        self._spacing = float(np.clip(np.median(gaps), 0.01, 0.1))

    def render(self, pose: np.ndarray, intrinsics: np.ndarray, size: tuple[int, int]) -> Rendering:
        points, there = self._fixed.copy(), np.ones(len(self._fixed), bool)
        for item in self.items:
            points[self._owners == item.id] += item.shift
            there[self._owners == item.id] = not item.holder
        view = render(points[there], self._colors[there], pose, size, self._spacing, intrinsics)
        owners = np.full(view.depth.shape, STRUCTURE, np.int32)
        return Rendering(
            view.color.astype(np.float32), view.depth, owners, np.ones_like(view.depth)
        )

    def item_at(self, mask: np.ndarray) -> Item | None:
        if item := super().item_at(mask):
            return item
        under = np.isfinite(cKDTree(mask).query(self._fixed, distance_upper_bound=_UNDER_A_MASK)[0])
        under &= (self._owners == STRUCTURE) & (self._fixed[:, 2] >= mask[:, 2].min())
        if not under.any():
            return None
        points = self._fixed[under]
        low, high = box_around(points).reshape(2, 3)
        self.items.append(Item(len(self.items), "object", points, bool(max(high - low) < GRASP)))
        self._owners[under] = self.items[-1].id
        return self.items[-1]
