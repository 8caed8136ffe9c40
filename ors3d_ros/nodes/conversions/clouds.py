"""Arrays to PointCloud2 and back."""

import array

import numpy as np
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import Header

from ors3d_ros.errors import Refusal
from ors3d_ros.nodes.compat import point_cloud2

_MOST_POINTS = 10_000_000
_FLOATS = {PointField.FLOAT32: "f4", PointField.FLOAT64: "f8"}


def cloud_message(
    header: Header, points: np.ndarray, colors: np.ndarray | None = None
) -> PointCloud2:
    names, columns = ["x", "y", "z"], [np.ascontiguousarray(points, "f4").view(np.uint8)]
    if colors is not None:  # PCL's convention: a float whose bytes are blue, green, red and none
        names.append("rgb")
        columns.append(np.pad(colors[:, ::-1], ((0, 0), (0, 1))))
    fields = [
        PointField(name=name, offset=4 * index, datatype=PointField.FLOAT32, count=1)
        for index, name in enumerate(names)
    ]
    rows = np.hstack(columns).ravel().view([(name, "f4") for name in names])
    cloud = point_cloud2.create_cloud(header, fields, rows)
    cloud.is_dense = True
    return cloud


def cloud_points(cloud: PointCloud2) -> np.ndarray:
    """(N, 3) float32, from a cloud that `cloud_message` made or an empty one."""
    if not cloud.width:
        return np.empty((0, 3), np.float32)
    rows = point_cloud2.read_points(cloud)
    return np.column_stack([rows[axis] for axis in "xyz"])


def cloud_colors(cloud: PointCloud2) -> np.ndarray:
    if not cloud.width:
        return np.empty((0, 3), np.uint8)
    return _unpacked(point_cloud2.read_points(cloud)["rgb"].view(np.uint32))


def coloured_points(cloud: PointCloud2, name: str) -> tuple[np.ndarray, np.ndarray]:
    """The finite points of anyone's cloud, and their colours.

    `read_points` will not do: it ignores `row_step`, and swaps a big-endian message in place.
    """
    fields, order = (
        {field.name: field for field in cloud.fields},
        ">" if cloud.is_bigendian else "<",
    )
    if cloud.width * cloud.height > _MOST_POINTS:
        raise Refusal(f"{name} has over {_MOST_POINTS // 10**6} million points: thin it out")
    if not all(axis in fields and fields[axis].datatype in _FLOATS for axis in "xyz"):
        raise Refusal(f"{name} has no x, y and z fields of floats")

    def column(field: PointField, kind: str) -> np.ndarray:
        shape = cloud.height, cloud.width
        strides = cloud.row_step or cloud.width * cloud.point_step, cloud.point_step
        try:
            return np.ndarray(shape, order + kind, cloud.data, field.offset, strides).ravel()
        except (TypeError, ValueError):
            raise Refusal(f"{name} is empty, or its buffer is too short for its size") from None

    points = np.column_stack(
        [column(fields[axis], _FLOATS[fields[axis].datatype]) for axis in "xyz"]
    )
    if packed := fields.get("rgb") or fields.get("rgba"):
        colors = _unpacked(column(packed, "u4"))
    elif all(
        channel in fields and fields[channel].datatype == PointField.UINT8 for channel in "rgb"
    ):
        colors = np.column_stack([column(fields[channel], "u1") for channel in "rgb"])
    else:
        raise Refusal(f"{name} has no rgb field, and objects are recognised by their looks")
    finite = np.isfinite(points).all(axis=1)
    return points[finite].astype(np.float32), colors[finite]


def byte_array(data: bytes) -> array.array:
    """For a uint8[] field. rclpy checks any other sequence byte by byte, 100 times slower."""
    return array.array("B", data)


def _unpacked(packed: np.ndarray) -> np.ndarray:
    return (packed[:, None] >> np.array([16, 8, 0], np.uint32)).astype(np.uint8)
