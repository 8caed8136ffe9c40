"""What a robot's drivers publish: a camera's images, and TF."""

from typing import Any

import numpy as np
from geometry_msgs.msg import Quaternion, TransformStamped, Vector3
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from ors3d_ros.nodes import qos
from ors3d_ros.nodes.compat import TFMessage, tf_transformations
from ors3d_ros.nodes.conversions.clouds import byte_array
from ors3d_ros.scene.frame import Frame

Link = tuple[str, str, np.ndarray]  # the parent, the child, and the child's (4, 4) pose in it


class SensorTopics:
    def __init__(self, node: Node, camera: str = "camera") -> None:
        self.optical_frame = f"{camera}_optical_frame"
        self._tf = node.create_publisher(TFMessage, "tf", qos.TF)
        self._images = [
            node.create_publisher(kind, f"{camera}/{side}/{topic}", qos.EVENTS)
            for side in ("color", "depth")
            for kind, topic in ((CameraInfo, "camera_info"), (Image, "image_raw"))
        ]
        self.color_topic: str = self._images[1].topic_name

    @property
    def is_read(self) -> bool:
        return all(publisher.get_subscription_count() for publisher in self._images)

    def publish_links(self, links: list[Link], stamp: Any) -> None:
        self._tf.publish(TFMessage(transforms=[_transform(*link, stamp) for link in links]))

    def publish_frame(self, frame: Frame, stamp: Any) -> None:
        messages = _camera_messages(frame, Header(stamp=stamp, frame_id=self.optical_frame))
        for publisher, message in zip(self._images, messages, strict=True):
            publisher.publish(message)


def _camera_messages(frame: Frame, header: Header) -> tuple[CameraInfo, Image, CameraInfo, Image]:
    height, width = frame.depth.shape
    size = {"header": header, "height": height, "width": width}
    info = CameraInfo(
        **size,
        distortion_model="plumb_bob",
        d=[0.0] * 5,
        k=frame.intrinsics.ravel(),
        r=np.eye(3).ravel(),
        p=np.pad(frame.intrinsics, ((0, 0), (0, 1))).ravel(),
    )
    millimetres = np.rint(frame.depth * 1000).astype("<u2")
    color = Image(**size, encoding="rgb8", step=3 * width, data=byte_array(frame.color.tobytes()))
    depth = Image(**size, encoding="16UC1", step=2 * width, data=byte_array(millimetres.tobytes()))
    return info, color, info, depth


def _transform(parent: str, child: str, pose: np.ndarray, stamp: Any) -> TransformStamped:
    link = TransformStamped(header=Header(stamp=stamp, frame_id=parent), child_frame_id=child)
    x, y, z = pose[:3, 3].tolist()
    link.transform.translation = Vector3(x=x, y=y, z=z)
    x, y, z, w = map(float, tf_transformations.quaternion_from_matrix(pose))
    link.transform.rotation = Quaternion(x=x, y=y, z=z, w=w)
    return link
