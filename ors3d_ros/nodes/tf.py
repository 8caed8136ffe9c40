"""Subscribes to TF."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.node import Node

from ors3d_ros.nodes import qos
from ors3d_ros.nodes.compat import TFMessage
from ors3d_ros.scene.camera.transforms import TransformTree


def listen(node: Node, then: Callable[[], None] = lambda: None) -> TransformTree:
    """Return a tree that follows TF. `then` is called after each message."""
    tree = TransformTree()

    def take(static: bool, message: Any) -> None:
        tree.add(message.transforms, static=static)
        then()

    node.create_subscription(TFMessage, "/tf", partial(take, False), qos.TF)
    node.create_subscription(TFMessage, "/tf_static", partial(take, True), qos.TF_STATIC)
    return tree
