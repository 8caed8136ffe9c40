"""What the executor knows of its surroundings: the scene's floor, Nav2's map, and where it is."""

from contextlib import suppress

import numpy as np
from nav_msgs.msg import OccupancyGrid
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import PointCloud2

from ors3d_ros.execution.surroundings import RobotConfig, Surroundings
from ors3d_ros.msg import SceneStatus
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.clouds import cloud_points
from ors3d_ros.scene.floor import Floor
from ors3d_ros.scene.transforms import NoTransform


class World:
    """Keeps the latest messages, and makes floors of them only when one is asked for."""

    def __init__(self, node: AgentNode, config: RobotConfig, base_frame: str) -> None:
        self._config, self._base_frame, self._log = config, base_frame, node.get_logger()
        self._tf = node.listen_to_tf()
        self._status, self._cloud, self._grid = SceneStatus(), PointCloud2(), OccupancyGrid()
        self._floor: Floor | None = None
        self._map: Floor | None = None
        node.create_subscription(SceneStatus, "scene/status", self._on_status, qos.LATCHED)
        node.create_subscription(PointCloud2, "scene/cloud", self._on_cloud, qos.LATCHED)
        node.create_subscription(OccupancyGrid, "map", self._on_grid, qos.LATCHED)

    @property
    def frame(self) -> str:
        return self._status.header.frame_id or "map"

    def surroundings(self) -> Surroundings | None:
        if not self._cloud.width:
            return None
        viewpoints = np.reshape([(it.x, it.y, it.z) for it in self._status.viewpoints], (-1, 3))
        size = self._config.robot_radius, self._config.robot_height
        self._floor = self._floor or Floor.of_scene(cloud_points(self._cloud), viewpoints, *size)
        self._map = self._map or self._read_grid()
        robot = viewpoints[-1, :2] if len(viewpoints) else None
        with suppress(NoTransform):
            robot = self._tf.lookup(self.frame, self._base_frame)[:2, 3]
        return Surroundings(self._config, self._floor, robot, self._map)

    def _read_grid(self) -> Floor | None:
        grid, info = self._grid, self._grid.info
        if not len(grid.data):
            return None
        at, turn = info.origin.position, info.origin.orientation
        try:
            corner = np.eye(4)
            corner[:3, :3] = Rotation.from_quat([turn.x, turn.y, turn.z, turn.w]).as_matrix()
            corner[:3, 3] = at.x, at.y, at.z
            corner = self._tf.lookup(self.frame, grid.header.frame_id) @ corner
            occupancy = np.reshape(grid.data, (info.height, info.width))
            if not info.resolution > 0:
                raise ValueError("its resolution is not positive")
        except (NoTransform, ValueError) as cause:
            self._log.warning(f"The map is not used: {cause}", once=True)
            return None
        planar = corner[np.ix_([0, 1, 3], [0, 1, 3])]
        return Floor.of_map(occupancy, info.resolution, planar, self._config.robot_radius)

    def _on_status(self, status: SceneStatus) -> None:
        self._status = status

    def _on_cloud(self, cloud: PointCloud2) -> None:
        self._cloud, self._floor = cloud, None

    def _on_grid(self, grid: OccupancyGrid) -> None:
        self._grid, self._map = grid, None
