"""What we use of sensor_msgs_py and tf_transformations, for ROS from wheels, which lacks them."""

import array
from collections.abc import Sequence

import numpy as np
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import Header


def create_cloud(header: Header, fields: Sequence[PointField], points: np.ndarray) -> PointCloud2:
    """`points` is a structured array, (N,), with just those fields."""
    return PointCloud2(
        header=header,
        height=1,
        width=len(points),
        fields=fields,
        point_step=points.itemsize,
        row_step=points.nbytes,
        data=array.array("B", points.tobytes()),
    )


def read_points(cloud: PointCloud2) -> np.ndarray:
    """Return a structured array, (N,), of a cloud whose fields are float32 with no gaps."""
    return np.frombuffer(cloud.data, [(field.name, "f4") for field in cloud.fields])


def quaternion_matrix(quaternion: Sequence[float]) -> np.ndarray:
    """Return the (4, 4) rotation of an x, y, z and w."""
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_quat(quaternion).as_matrix()
    return matrix


def quaternion_from_matrix(matrix: np.ndarray) -> np.ndarray:
    """Return the x, y, z and w of a (4, 4) pose. w is not negative."""
    return Rotation.from_matrix(matrix[:3, :3]).as_quat(canonical=True)
