"""These hold for ROS's own packages, where they are installed, and for our stand-ins."""

import struct

import numpy as np
import pytest
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import Header

from ors3d_ros.nodes.compat import tf_transformations
from ors3d_ros.nodes.conversions.clouds import cloud_colors, cloud_message, cloud_points

pytestmark = pytest.mark.oldest


def test_a_cloud_has_the_layout_that_pcl_and_rviz_read():
    points, colors = np.array([[1.0, 2, 3], [4, 5, 6]]), np.array([[255, 128, 1], [0, 9, 8]], "u1")
    cloud = cloud_message(Header(frame_id="map"), points, colors)
    assert [(own.name, own.offset) for own in cloud.fields] == [
        ("x", 0),
        ("y", 4),
        ("z", 8),
        ("rgb", 12),
    ]
    assert (cloud.height, cloud.width, cloud.point_step, cloud.row_step) == (1, 2, 16, 32)
    assert cloud.is_dense
    assert bytes(cloud.data) == struct.pack("<fffIfffI", 1, 2, 3, 0xFF8001, 4, 5, 6, 0x000908)
    assert np.array_equal(cloud_points(cloud), points)
    assert np.array_equal(cloud_colors(cloud), colors)


def test_a_cloud_may_be_empty():
    made = cloud_message(Header(), np.empty((0, 3)), np.empty((0, 3), np.uint8))
    for cloud in (made, PointCloud2()):
        assert cloud_points(cloud).shape == cloud_colors(cloud).shape == (0, 3)


def test_a_quarter_turn_goes_to_a_matrix_and_back():
    matrix = tf_transformations.quaternion_matrix([0, 0, -2, -2])
    assert np.allclose(matrix @ [1, 0, 0, 1], [0, 1, 0, 1])
    matrix[:3, 3] = 5
    assert np.allclose(
        tf_transformations.quaternion_from_matrix(matrix), [0, 0, 0.5**0.5, 0.5**0.5]
    )
