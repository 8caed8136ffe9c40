"""Subscribes to TF, both in the node's namespace and globally."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.node import Node
from rclpy.qos import QoSProfile

from ors3d_ros.nodes import qos
from ors3d_ros.nodes.compat import TFMessage
from ors3d_ros.scene.camera.tf_merger import TfMerger
from ors3d_ros.scene.camera.transforms import TransformTree


def topics(node: Node) -> list[tuple[str, QoSProfile]]:
    """Return the TF topics with their profiles: the namespace's, and any other global ones."""
    own = [("tf", qos.TF), ("tf_static", qos.TF_STATIC)]
    resolve = node.resolve_topic_name
    return own + [(f"/{name}", kept) for name, kept in own if resolve(f"/{name}") != resolve(name)]


def listen(node: Node, then: Callable[[], None] = lambda: None) -> TransformTree:
    """Return a tree that follows TF. `then` is called after each message."""
    merger = TfMerger(tree := TransformTree())

    def take(topic: str, message: Any) -> None:
        merger.add(message.transforms, static=topic.endswith("static"), own=topic[0] != "/")
        then()

    for topic, profile in topics(node):
        node.create_subscription(TFMessage, topic, partial(take, topic), profile)
    return tree
