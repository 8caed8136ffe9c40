"""Arrays to PointCloud2 and back."""

import array

import numpy as np
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import Header

from ors3d_ros.errors import Refusal

_MOST_POINTS = 10_000_000
_FLOATS = {PointField.FLOAT32: "f4", PointField.FLOAT64: "f8"}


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


def coloured_points(cloud: PointCloud2, name: str) -> tuple[np.ndarray, np.ndarray]:
    """The finite points of anyone's cloud, and their colours."""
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
        colors = column(packed, "u4")[:, None] >> np.array([16, 8, 0], np.uint32)
    elif all(
        channel in fields and fields[channel].datatype == PointField.UINT8 for channel in "rgb"
    ):
        colors = np.column_stack([column(fields[channel], "u1") for channel in "rgb"])
    else:
        raise Refusal(f"{name} has no rgb field, and objects are recognised by their looks")
    finite = np.isfinite(points).all(axis=1)
    return points[finite].astype(np.float32), colors[finite].astype(np.uint8)


def byte_array(data: bytes) -> array.array:
    """For a uint8[] field. rclpy checks any other sequence byte by byte, 100 times slower."""
    return array.array("B", data)


def _rows(cloud: PointCloud2) -> np.ndarray:
    return np.frombuffer(cloud.data, np.uint8).reshape(cloud.width, cloud.point_step or 16)
