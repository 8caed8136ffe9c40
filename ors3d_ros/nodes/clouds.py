"""Arrays to PointCloud2 and back."""

import array

import numpy as np
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import Header


def cloud_message(
    header: Header, points: np.ndarray, colors: np.ndarray | None = None
) -> PointCloud2:
    names, columns = ["x", "y", "z"], [np.ascontiguousarray(points, "<f4").view(np.uint8)]
    if colors is not None:  # PCL's convention: a float whose bytes are blue, green, red and none
        names.append("rgb")
        columns.append(np.pad(colors[:, ::-1], ((0, 0), (0, 1))))
    return PointCloud2(
        header=header,
        height=1,
        width=len(points),
        fields=[
            PointField(name=name, offset=4 * index, datatype=PointField.FLOAT32, count=1)
            for index, name in enumerate(names)
        ],
        point_step=4 * len(names),
        row_step=4 * len(names) * len(points),
        data=byte_array(np.hstack(columns).tobytes()),
        is_dense=True,
    )


def cloud_points(cloud: PointCloud2) -> np.ndarray:
    """(N, 3) float32, from a cloud that `cloud_message` made."""
    return _rows(cloud)[:, :12].copy().view("<f4")


def cloud_colors(cloud: PointCloud2) -> np.ndarray:
    return _rows(cloud)[:, [14, 13, 12]]


def byte_array(data: bytes) -> array.array:
    """For a uint8[] field. rclpy checks any other sequence byte by byte, 100 times slower."""
    return array.array("B", data)


def _rows(cloud: PointCloud2) -> np.ndarray:
    return np.frombuffer(cloud.data, np.uint8).reshape(cloud.width, cloud.point_step or 16)
