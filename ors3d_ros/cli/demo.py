"""`ors3d demo`: the whole agent over ROS 2, in the built-in kitchen, a home or a warehouse."""

from pathlib import Path

import click

from ors3d_ros.cli import answers, options
from ors3d_ros.cli.plan_text import plan_text
from ors3d_ros.errors import Refusal

_TASK = (
    "Run the washing machine (25 minutes), heat the soup in the microwave (8 minutes), wipe the "
    "dining table (6 minutes), scrub the stove (11 minutes) and empty the trash can (3 minutes)."
)
_GOAL = "Stack the boxes on the pallets, at most two high, blue first."
_PLAYING_TIME = 12.0  # seconds that the plan takes on the fast clock


@click.command()
@click.argument("task", default=_TASK)
@click.argument("goal", required=False)
@click.option("--picture", type=options.new_file, default="demo.png", help="Where to draw it.")
@click.option("--rviz", is_flag=True, help="Watch in rviz2, if it is installed.")
@click.option("--console", is_flag=True, help="Stay up in the home, for you to use the console.")
@options.device
@options.as_json
def demo(
    task: str,
    goal: str | None,
    picture: Path,
    rviz: bool,
    console: bool,
    device: str,
    as_json: bool,
) -> None:
    """Run the whole agent over ROS 2 on a built-in kitchen, on a fast clock.

    `ors3d demo home [TASK]` has it drive a simulated robot through chores in a generated home, and
    `ors3d demo warehouse [GOAL]` has it rearrange the boxes in a simulated warehouse.
    """
    if console:
        if task.lower() not in (_TASK.lower(), "home") or goal is not None:
            raise Refusal("--console takes no task: give that on the page")
        from ors3d_ros.cli import demo_home

        demo_home.stay_up({"device": device, "rviz": str(rviz)})
        return
    if task.lower() == "warehouse":
        from ors3d_ros.cli import demo_warehouse

        shown = demo_warehouse.run(goal or _GOAL, {"device": device, "rviz": str(rviz)}, picture)
        answers.show(shown, as_json)
        return
    if task.lower() == "home":
        from ors3d_ros.cli import demo_home

        shown = demo_home.run(
            goal or demo_home.TASK, {"device": device, "rviz": str(rviz)}, picture
        )
        answers.show(shown, as_json)
        return
    if goal is not None:
        raise Refusal("put the task in quotes: only `home` and `warehouse` take a second argument")

    from ors3d_ros.apps import player
    from ors3d_ros.cli.demo_agent import kitchen_agent, mapped_scene
    from ors3d_ros.cli.picture import draw_plan
    from ors3d_ros.srv import ScheduleTask

    arguments = {"use_sim_time": "true", "step_mode": "timed", "device": device, "rviz": str(rviz)}
    with kitchen_agent(arguments) as client:
        answers.note(f"Task: {task}")
        with answers.waiting() as tell:
            plan = client.schedule(ScheduleTask.Request(task=task, with_masks=True), 1200, tell)
        player.run_clock(client, plan.total / _PLAYING_TIME, 10 * _PLAYING_TIME)
        scene = mapped_scene(client)
    draw_plan(plan, scene, picture)
    fields = {**plan.to_json(), "picture": str(picture)}
    answers.show((fields, f"{plan_text(plan)}\nThe picture is {picture}"), as_json)
