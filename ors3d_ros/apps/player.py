"""Stands in for a robot: a recording as its camera and TF, and a fast clock."""

import time
from collections.abc import Iterable
from typing import Any

import numpy as np
from geometry_msgs.msg import Quaternion, TransformStamped, Vector3
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from scipy.spatial.transform import Rotation
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from ors3d_ros.errors import Refusal
from ors3d_ros.msg import Goal, SceneStatus
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import DISCOVERY, Client
from ors3d_ros.nodes.compat import TFMessage
from ors3d_ros.nodes.conversions.clouds import byte_array
from ors3d_ros.scene.frame import Frame

_RESEND = 1.0  # seconds; a best-effort reader may lose an image
_ATTEMPTS = 30


class Camera:
    """Publishes frames and their TF. A base_link stands beneath it, unless it is `fixed`."""

    def __init__(self, client: Client, name: str = "camera", *, fixed: bool = False) -> None:
        self._client, self._optical_frame, self._fixed = client, f"{name}_optical_frame", fixed
        self._tf = client.node.create_publisher(TFMessage, "tf", qos.TF)
        self._publishers = [
            client.node.create_publisher(kind, f"{name}/{side}/{topic}", qos.EVENTS)
            for side in ("color", "depth")
            for kind, topic in ((CameraInfo, "camera_info"), (Image, "image_raw"))
        ]
        self._status = client.follow(SceneStatus, "scene/status")
        if not client.spin_until(self._is_read, DISCOVERY):
            raise client.absent(f"reads {self._publishers[1].topic_name}")

    def send(self, frame: Frame) -> None:
        """Publish a frame, and return once perception has taken it."""
        client, status, stamps = self._client, self._status, list[Any]()
        for _ in range(_ATTEMPTS):
            stamps.append(client.node.get_clock().now().to_msg())
            header = Header(stamp=stamps[-1], frame_id=self._optical_frame)
            self._tf.publish(TFMessage(transforms=_transforms(frame.pose, header, self._fixed)))
            messages = _camera_messages(frame, header)
            for publisher, message in zip(self._publishers, messages, strict=True):
                publisher.publish(message)
            if client.spin_until(lambda: status and status[0].header.stamp in stamps, _RESEND):
                return
        raise Refusal("the perception node is not taking frames: /diagnostics says why")

    def _is_read(self) -> bool:
        return all(publisher.get_subscription_count() for publisher in self._publishers)


def play(client: Client, frames: Iterable[Frame]) -> int:
    """Send each frame as one camera, and return how many there were."""
    camera, count = Camera(client), 0
    for frame in frames:
        camera.send(frame)
        count += 1
    return count


def run_clock(client: Client, rate: float, patience: float) -> None:
    """Publish /clock from zero at `rate` times real time, until the executor is idle."""
    clock = client.node.create_publisher(Clock, "/clock", qos.EVENTS)
    goal, began = client.follow(Goal, "goal"), time.monotonic()
    while not client.spin_until(lambda: goal and not goal[0].active, 0.02):
        if (elapsed := time.monotonic() - began) > patience:
            raise Refusal("the executor did not finish the plan")
        clock.publish(Clock(clock=Time(nanoseconds=round(elapsed * rate * 1e9)).to_msg()))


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


def _transforms(camera: np.ndarray, header: Header, fixed: bool) -> list[TransformStamped]:
    """Return the links from map to the camera. base_link stands beneath it and heads its way."""
    if fixed:
        return [_link("map", header.frame_id, camera, header.stamp)]
    base = np.eye(4)
    base[:3, :3] = Rotation.from_euler("z", np.arctan2(camera[1, 2], camera[0, 2])).as_matrix()
    base[:2, 3] = camera[:2, 3]
    mount = _link("base_link", header.frame_id, np.linalg.solve(base, camera), header.stamp)
    return [_link("map", "base_link", base, header.stamp), mount]


def _link(parent: str, child: str, pose: np.ndarray, stamp: Any) -> TransformStamped:
    link = TransformStamped(header=Header(stamp=stamp, frame_id=parent), child_frame_id=child)
    x, y, z = pose[:3, 3].tolist()
    link.transform.translation = Vector3(x=x, y=y, z=z)
    x, y, z, w = Rotation.from_matrix(pose[:3, :3]).as_quat().tolist()
    link.transform.rotation = Quaternion(x=x, y=y, z=z, w=w)
    return link
