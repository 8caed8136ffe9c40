"""Stands in for a robot: a recording as its camera and TF, and a fast clock."""

import time
from collections.abc import Iterable
from typing import Any

import numpy as np
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from scipy.spatial.transform import Rotation

from ors3d_ros.apps.sensor_topics import Link, SensorTopics
from ors3d_ros.errors import Refusal
from ors3d_ros.msg import Goal, SceneStatus
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import DISCOVERY, Client
from ors3d_ros.scene.frame import Frame

_RESEND = 1.0  # seconds; a best-effort reader may lose an image
_ATTEMPTS = 30


class Camera:
    """Publishes frames and their TF. A base_link stands beneath it, unless it is `fixed`."""

    def __init__(self, client: Client, name: str = "camera", *, fixed: bool = False) -> None:
        self._client, self._topics, self._fixed = client, SensorTopics(client.node, name), fixed
        self._status = client.follow(SceneStatus, "scene/status")
        if not client.spin_until(lambda: self._topics.is_read, DISCOVERY):
            raise client.absent(f"reads {self._topics.color_topic}")

    def send(self, frame: Frame) -> None:
        """Publish a frame, and return once perception has taken it."""
        client, status, stamps = self._client, self._status, list[Any]()
        for _ in range(_ATTEMPTS):
            stamps.append(client.node.get_clock().now().to_msg())
            self._topics.publish_links(self._links(frame.pose), stamps[-1])
            self._topics.publish_frame(frame, stamps[-1])
            if client.spin_until(lambda: status and status[0].header.stamp in stamps, _RESEND):
                return
        raise Refusal("the perception node is not taking frames: /diagnostics says why")

    def _links(self, camera: np.ndarray) -> list[Link]:
        """Return the links from map to the camera. base_link is beneath it and heads its way."""
        if self._fixed:
            return [("map", self._topics.optical_frame, camera)]
        base = np.eye(4)
        base[:3, :3] = Rotation.from_euler("z", np.arctan2(camera[1, 2], camera[0, 2])).as_matrix()
        base[:2, 3] = camera[:2, 3]
        mount = "base_link", self._topics.optical_frame, np.linalg.solve(base, camera)
        return [("map", "base_link", base), mount]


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
