"""What the executor hears of its surroundings: the scene, taught names, Nav2's maps and TF."""

import math
from functools import partial
from typing import Any

import numpy as np
from geometry_msgs.msg import PointStamped, Pose
from nav_msgs.msg import OccupancyGrid
from sensor_msgs.msg import PointCloud2

from ors3d_ros import msg, plan
from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.compat import OccupancyGridUpdate, tf_transformations
from ors3d_ros.nodes.conversions.clouds import cloud_points
from ors3d_ros.nodes.conversions.messages import from_message
from ors3d_ros.planning.anchor import Anchor
from ors3d_ros.planning.site import CostGrid, SeenRoom, Site
from ors3d_ros.planning.surroundings import RobotConfig
from ors3d_ros.scene.camera.transforms import NoTransform
from ors3d_ros.scene.names import Name

_MAP, _COSTMAP = "map", "global_costmap/costmap"


class Subscriptions:
    def __init__(self, node: AgentNode, base_frame: str) -> None:
        self._base_frame, self._log, self._tf = base_frame, node.get_logger(), node.listen_to_tf()
        self._status, self._site = msg.SceneStatus(), Site(SeenRoom(node.configure(RobotConfig)))
        self._room, self._names = self._site.room, self._site.names
        self._anchor: Anchor | None = None
        self._unplaced: dict[str, OccupancyGrid] = {}  # until TF has their frame
        self._grids: dict[str, CostGrid] = {}
        for kind, topic, callback in (
            (msg.SceneStatus, "scene/status", self._on_status),
            (PointCloud2, "scene/cloud", self._on_cloud),
            (msg.Names, "names", self._on_names),
            (OccupancyGrid, _MAP, partial(self._on_grid, _MAP)),
            (OccupancyGrid, _COSTMAP, partial(self._on_grid, _COSTMAP)),
        ):
            node.create_subscription(kind, topic, callback, qos.LATCHED)
        node.create_subscription(
            OccupancyGridUpdate, f"{_COSTMAP}_updates", self._patch, qos.BURSTS
        )

    @property
    def frame(self) -> str:
        return self._status.header.frame_id or "map"

    def site(self, servers: frozenset[str]) -> Site:
        """Return the same object for as long as nothing changes, since it keeps its floors."""
        pose = self.robot_pose()
        self._room = self._room.with_base(pose)
        grids = self._grid(_MAP), self._grid(_COSTMAP)
        site = Site(self._room, *grids, pose, self._names, servers, self._anchor)
        if site != self._site:
            self._site = site
        return self._site

    def robot_pose(self) -> plan.Pose | None:
        try:
            return _level(self._tf.lookup(self.frame, self._base_frame))
        except NoTransform:
            return None

    def in_scene(self, pose: Pose, frame: str) -> plan.Pose:
        """An empty `frame` is the scene's."""
        return _level(self._to_scene(pose, frame))

    def point_in_scene(self, point: PointStamped) -> tuple[float, ...]:
        return self.in_scene(Pose(position=point.point), point.header.frame_id)[:3]

    def _to_scene(self, pose: Pose, frame: str) -> np.ndarray:
        at, turn = pose.position, pose.orientation
        position, quaternion = [at.x, at.y, at.z], [turn.x, turn.y, turn.z, turn.w]
        if not (np.isfinite(position + quaternion).all() and any(quaternion)):
            raise Refusal("the position or orientation is not valid")
        matrix = tf_transformations.quaternion_matrix(quaternion)
        matrix[:3, 3] = position
        try:
            return self._tf.lookup(self.frame, frame or self.frame) @ matrix
        except NoTransform as cause:
            raise Refusal(str(cause)) from None

    def _grid(self, topic: str) -> CostGrid | None:
        if grid := self._unplaced.get(topic):
            info = grid.info
            try:
                corner = self._to_scene(info.origin, grid.header.frame_id)
                shape = info.height, info.width
                self._grids[topic] = CostGrid.of(grid.data, shape, info.resolution, corner)
                del self._unplaced[topic]
            except Refusal as cause:
                self._log.warning(f"{topic} is not used: {cause}", throttle_duration_sec=60)
        return self._grids.get(topic)

    def _on_grid(self, topic: str, grid: OccupancyGrid) -> None:
        self._unplaced[topic] = grid
        self._grids.pop(topic, None)

    def _patch(self, update: Any) -> None:
        if grid := self._grid(_COSTMAP):
            shape = update.height, update.width
            self._grids[_COSTMAP] = grid.patched(update.data, shape, (update.y, update.x))

    def _on_status(self, status: msg.SceneStatus) -> None:
        viewpoints = [(at.x, at.y, at.z) for at in status.viewpoints]
        anchor = from_message(Anchor, status) if status.map_id else None
        room = self._room if anchor == self._anchor else self._room.without_trail()
        self._status, self._anchor, self._room = status, anchor, room.with_viewpoints(viewpoints)

    def _on_cloud(self, cloud: PointCloud2) -> None:
        self._room = self._room.with_points(cloud_points(cloud))

    def _on_names(self, names: msg.Names) -> None:
        self._names = tuple(from_message(Name, name) for name in names.names)


def _level(pose: np.ndarray) -> plan.Pose:
    x, y, z = pose[:3, 3].tolist()
    return x, y, z, math.atan2(pose[1, 0], pose[0, 0])
