"""An agent that keeps to itself, for the demos and for `ors3d bench agent`."""

import os
import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tqdm import tqdm

from ors3d_ros.apps import player, processes
from ors3d_ros.cli.download import fetch_base_models
from ors3d_ros.nodes.client import Client, connect
from ors3d_ros.nodes.conversions.clouds import cloud_colors, cloud_points
from ors3d_ros.resources import share
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.frame_folders import Recording
from ors3d_ros.srv import GetScene

_FIRST_START = 120.0  # seconds that a node may take to load its libraries, from a cold disk


@contextmanager
def kitchen_agent(arguments: Mapping[str, str]) -> Iterator[Client]:
    """As `running_agent`, but yield once the nodes have been shown the built-in kitchen."""
    with running_agent(arguments) as client:
        player.play(client, tqdm(Recording(share("demo", "kitchen")), "Mapping the kitchen"))
        yield client


def mapped_scene(client: Client) -> Scene:
    cloud = client.call(GetScene, "scene/get", GetScene.Request()).cloud
    return Scene(cloud_points(cloud), cloud_colors(cloud))


@contextmanager
def running_agent(arguments: Mapping[str, str]) -> Iterator[Client]:
    """Start the nodes with these launch arguments, and yield a client of theirs."""
    fetch_base_models()
    # On loopback and in a namespace of its own, so that no real robot hears its goals.
    domain = int(os.environ.get("ROS_DOMAIN_ID") or random.randrange(1, 100))
    os.environ.update(processes.loopback_environment(domain))
    # With a state folder of its own, so that it never takes up an earlier demo's work.
    with processes.scratch_folder() as (folder, lease):
        os.environ["ROS_HOME"] = folder
        nodes = processes.running({**arguments, "namespace": "demo"}, keep_open=[lease])
        with nodes, connect("demo") as client:
            client.spin_until(lambda: client.node.count_publishers("scene/status"), _FIRST_START)
            yield client
