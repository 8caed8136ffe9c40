"""Starts RViz on the robot's TF: `python -m ors3d_ros.apps.rviz NAMESPACE RVIZ_COMMAND...`.

RViz reads one TF, so this looks at the graph first. It runs in the launch file's Python, which
may have no library but ROS's own.
"""

import os
import sys
import time
from contextlib import suppress

import rclpy
from rclpy.node import Node

_DISCOVERY = 3.0  # seconds
_TOPICS = ("tf", "tf_static")


def tf_remappings(node: Node, seconds: float = _DISCOVERY) -> list[str]:
    """Return the arguments that move TF into the node's namespace, unless it is only global."""
    deadline = time.monotonic() + seconds
    while not node.count_publishers("tf") and time.monotonic() < deadline:
        time.sleep(0.1)
    for topic in _TOPICS:  # the moving transforms decide, if there are any
        if node.count_publishers(topic):
            break
        if node.count_publishers(f"/{topic}"):
            return []
    return ["--ros-args", "-r", "/tf:=tf", "-r", "/tf_static:=tf_static"]


def main(namespace: str, *command: str) -> None:
    rclpy.init(args=[])
    node = Node(f"ors3d_{os.getpid()}", namespace=namespace)
    try:
        remappings = tf_remappings(node)
        stopped = not rclpy.ok()
    finally:
        node.destroy_node()
        rclpy.try_shutdown()
    if not stopped:
        os.execvp(command[0], [*command, *remappings])


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main(*sys.argv[1:])
