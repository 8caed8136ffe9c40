"""`ors3d demo`: the whole agent over ROS 2, on the built-in kitchen or in a warehouse."""

import os
import random
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from ors3d_ros.cli import answers
from ors3d_ros.cli.robot import waiting
from ors3d_ros.errors import Refusal
from ors3d_ros.resources import share

if TYPE_CHECKING:
    from ors3d_ros.nodes.client import Client

_TASK = (
    "Run the washing machine (25 minutes), heat the soup in the microwave (8 minutes), wipe the "
    "dining table (6 minutes), scrub the stove (11 minutes) and empty the trash can (3 minutes)."
)
_GOAL = "Stack the boxes on the pallets, at most two high, blue first."
_FIRST_START = 120.0  # seconds that a node may take to load its libraries, from a cold disk
_PLAYING_TIME = 12.0  # seconds that the plan takes on the fast clock


@click.command()
@click.argument("task", default=_TASK)
@click.argument("goal", required=False)
@click.option("--picture", type=Path, default="demo.png", metavar="FILE", help="Where to draw it.")
@click.option("--rviz", is_flag=True, help="Watch in rviz2, if it is installed.")
@answers.device_option
@answers.json_option
def demo(
    task: str, goal: str | None, picture: Path, rviz: bool, device: str, as_json: bool
) -> None:
    """Run the whole agent over ROS 2 on a built-in kitchen, on a fast clock.

    `ors3d demo warehouse [GOAL]` has it rearrange the boxes in a simulated warehouse.
    """
    if not picture.parent.is_dir():
        raise Refusal(f"cannot write {picture}: there is no folder {picture.parent}")
    if task.lower() == "warehouse":
        from ors3d_ros.cli import warehouse_demo

        shown = warehouse_demo.run(goal or _GOAL, {"device": device, "rviz": str(rviz)}, picture)
        answers.show(shown, as_json)
        return
    if goal is not None:
        raise Refusal("put the task in quotes: only `demo warehouse` takes a second argument")

    from ors3d_ros.apps import player
    from ors3d_ros.cli.picture import draw_plan
    from ors3d_ros.cli.timeline import plan_text
    from ors3d_ros.nodes.conversions.clouds import cloud_colors, cloud_points
    from ors3d_ros.scene.scene import Scene
    from ors3d_ros.srv import GetScene, ScheduleTask

    arguments = {"use_sim_time": "true", "step_mode": "timed", "device": device, "rviz": str(rviz)}
    with kitchen_agent(arguments) as client:
        click.echo(f"Task: {task}", err=True)
        with waiting() as tell:
            plan = client.schedule(ScheduleTask.Request(task=task, with_masks=True), 1200, tell)
        player.run_clock(client, plan.total / _PLAYING_TIME, 10 * _PLAYING_TIME)
        cloud = client.call(GetScene, "scene/get", GetScene.Request()).cloud
    draw_plan(plan, Scene(cloud_points(cloud), cloud_colors(cloud)), picture)
    fields = {**plan.to_json(), "picture": str(picture)}
    answers.show((fields, f"{plan_text(plan)}\nThe picture is {picture}"), as_json)


@contextmanager
def kitchen_agent(arguments: Mapping[str, str]) -> Iterator["Client"]:
    """The nodes with these launch arguments, once they have been shown the built-in kitchen."""
    from tqdm import tqdm

    from ors3d_ros.apps import player
    from ors3d_ros.scene.sources.frame_folders import Recording

    with running_agent(arguments) as client:
        player.play(client, tqdm(Recording(share("demo", "kitchen")), "Mapping the kitchen"))
        yield client


@contextmanager
def running_agent(arguments: Mapping[str, str]) -> Iterator["Client"]:
    from ors3d_ros.apps import processes
    from ors3d_ros.cli.models import fetch_base_models
    from ors3d_ros.nodes.client import connect

    fetch_base_models()
    # On loopback and in a namespace of its own, so that no real robot hears its goals.
    domain = int(os.environ.get("ROS_DOMAIN_ID") or random.randrange(1, 100))
    os.environ.update(processes.loopback_environment(domain))
    with ExitStack() as stack:
        # With a state folder of its own, so that it never takes up an earlier demo's work.
        os.environ["ROS_HOME"] = stack.enter_context(TemporaryDirectory(prefix="ors3d-demo-"))
        stack.enter_context(processes.running({**arguments, "namespace": "demo"}))
        client = stack.enter_context(connect("demo"))
        client.spin_until(lambda: client.node.count_publishers("scene/status"), _FIRST_START)
        yield client
