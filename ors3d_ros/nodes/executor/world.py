"""What the executor knows of its surroundings: the scene's floor, Nav2's maps, and where it is."""

import math
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from geometry_msgs.msg import PointStamped, Pose
from nav_msgs.msg import OccupancyGrid
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import PointCloud2

from ors3d_ros.errors import Refusal
from ors3d_ros.msg import SceneStatus
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.conversions.clouds import cloud_points
from ors3d_ros.plan import Subtask, Target
from ors3d_ros.planning.surroundings import RobotConfig, Surroundings, has_moved
from ors3d_ros.scene.camera.transforms import NoTransform
from ors3d_ros.scene.space.floor import Floor

Stand = tuple[float, float, float, float]  # x, y, z and yaw

_TRAIL_CELL = 0.25  # metres
_MAP, _COSTMAP = "map", "global_costmap/costmap"


@dataclass(eq=False)
class _Grid:
    values: np.ndarray
    cell: float
    origin: np.ndarray
    radius: float

    @cached_property
    def floor(self) -> Floor:
        return Floor.of_map(self.values, self.cell, self.origin, self.radius)


@dataclass(eq=False)
class _Room:
    cloud: PointCloud2
    stood: np.ndarray  # (N, 3) places of the camera and of the base
    config: RobotConfig

    @cached_property
    def points(self) -> np.ndarray:
        return cloud_points(self.cloud)

    @cached_property
    def floor(self) -> Floor:
        if not len(self.points):
            return Floor.unknown()
        low, high = self.points.min(axis=0) - 5, self.points.max(axis=0) + 5
        stood = self.stood[((self.stood > low) & (self.stood < high))[:, :2].all(axis=1)]
        return Floor.of_scene(
            self.points, stood, self.config.robot_radius, self.config.robot_height
        )

    def has_moved(self, target: Target) -> bool:
        return has_moved(target, self.points)


@dataclass(frozen=True)
class Snapshot:
    """The world at one moment, for any thread. Floors are made only when they are asked for."""

    room: _Room
    map: _Grid | None
    costmap: _Grid | None
    place: tuple[float, ...] | None
    heading: float | None

    def surroundings(self) -> Surroundings:
        return self._surroundings

    def has_changed(self, subtask: Subtask) -> bool:
        return any(it and self.room.has_moved(it) for it in (subtask.target, subtask.destination))

    @cached_property
    def _surroundings(self) -> Surroundings:
        floor = self.room.floor
        if costs := self.costmap:
            floor = floor.with_costmap(costs.values, costs.cell, costs.origin)
        robot = np.array(self.place) if self.place else None
        return Surroundings(
            self.room.config, floor, robot, self.map.floor if self.map else None, self.heading
        )


class World:
    def __init__(self, node: AgentNode, config: RobotConfig, base_frame: str) -> None:
        self._config, self._base_frame, self._log = config, base_frame, node.get_logger()
        self._tf = node.listen_to_tf()
        self._status, self._cloud = SceneStatus(), PointCloud2()
        self._trail: set[tuple[int, int]] = set()  # cells that the base has stood in
        self._messages: dict[str, OccupancyGrid] = {}
        self._grids: dict[str, _Grid | None] = {}
        self._room: _Room | None = None
        self._last: Snapshot | None = None
        node.create_subscription(SceneStatus, "scene/status", self._on_status, qos.LATCHED)
        node.create_subscription(PointCloud2, "scene/cloud", self._on_cloud, qos.LATCHED)
        for topic in (_MAP, _COSTMAP):
            node.create_subscription(
                OccupancyGrid, topic, partial(self._on_grid, topic), qos.LATCHED
            )
        node.every(0.25, self._note_place)

    @property
    def frame(self) -> str:
        return self._status.header.frame_id or "map"

    def snapshot(self) -> Snapshot:
        seen_from = [(it.x, it.y, it.z) for it in self._status.viewpoints]
        if self._room is None:
            trail = [(x * _TRAIL_CELL, y * _TRAIL_CELL, 0.0) for x, y in self._trail]
            self._room = _Room(self._cloud, np.reshape(seen_from + trail, (-1, 3)), self._config)
        pose = self.robot_pose()
        place = pose or (seen_from[-1] if seen_from else None)
        grids = self._grid(_MAP), self._grid(_COSTMAP)
        now = Snapshot(self._room, *grids, place and place[:2], pose and pose[3])
        self._last = self._last if self._last and self._last == now else now
        return self._last

    def surroundings(self) -> Surroundings:
        return self.snapshot().surroundings()

    def has_changed(self, subtask: Subtask) -> bool:
        return self.snapshot().has_changed(subtask)

    def has_moved(self, target: Target) -> bool:
        return self.snapshot().room.has_moved(target)

    def robot_pose(self) -> Stand | None:
        try:
            return _stand(self._tf.lookup(self.frame, self._base_frame))
        except NoTransform:
            return None

    def in_scene(self, pose: Pose, frame: str) -> Stand:
        """An empty `frame` is the scene's."""
        return _stand(self._to_scene(pose, frame))

    def point_in_scene(self, point: PointStamped) -> tuple[float, ...]:
        return self.in_scene(Pose(position=point.point), point.header.frame_id)[:3]

    def _to_scene(self, pose: Pose, frame: str) -> np.ndarray:
        at, turn = pose.position, pose.orientation
        quaternion = [turn.x, turn.y, turn.z, turn.w]
        if not (np.isfinite([at.x, at.y, at.z, *quaternion]).all() and any(quaternion)):
            raise Refusal("the position or orientation is not valid")
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = (
            Rotation.from_quat(quaternion).as_matrix(),
            (at.x, at.y, at.z),
        )
        try:
            return self._tf.lookup(self.frame, frame or self.frame) @ matrix
        except NoTransform as cause:
            raise Refusal(str(cause)) from None

    def _grid(self, topic: str) -> _Grid | None:
        if (grid := self._messages.get(topic)) and not self._grids.get(topic):
            info = grid.info
            try:
                if not (info.resolution > 0 and 0 < len(grid.data) == info.height * info.width):
                    raise Refusal("its resolution or size is wrong")
                corner = self._to_scene(info.origin, grid.header.frame_id)
                self._grids[topic] = _Grid(
                    np.reshape(grid.data, (info.height, info.width)),
                    info.resolution,
                    corner[np.ix_([0, 1, 3], [0, 1, 3])],
                    self._config.robot_radius,
                )
            except Refusal as cause:
                self._log.warning(f"{topic} is not used: {cause}", throttle_duration_sec=60)
        return self._grids.get(topic)

    def _note_place(self) -> None:
        if pose := self.robot_pose():
            cell = round(pose[0] / _TRAIL_CELL), round(pose[1] / _TRAIL_CELL)
            if cell not in self._trail:
                self._trail.add(cell)
                self._room = None

    def _on_status(self, status: SceneStatus) -> None:
        if status.keyframes != self._status.keyframes:
            self._room = None
        self._status = status

    def _on_cloud(self, cloud: PointCloud2) -> None:
        self._cloud, self._room = cloud, None

    def _on_grid(self, topic: str, grid: OccupancyGrid) -> None:
        self._messages[topic], self._grids[topic] = grid, None


def _stand(pose: np.ndarray) -> Stand:
    x, y, z = pose[:3, 3].tolist()
    return x, y, z, math.atan2(pose[1, 0], pose[0, 0])
