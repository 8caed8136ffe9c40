"""The commands that talk ROS: `up`, `play`, `call` and `status`."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from ors3d_ros.cli import answers
from ors3d_ros.errors import Refusal
from ors3d_ros.nodes.launching import ARGUMENTS, BAD_PARAMETER

namespace_option = click.option("--namespace", default="", metavar="NAME", help="The agent's.")


@click.command(epilog="\b\n" + "\n".join(f"{it.name:17} {it.description}" for it in ARGUMENTS))
@click.argument("settings", nargs=-1, metavar="[NAME:=VALUE]...")
def up(settings: tuple[str, ...]) -> None:
    """Run the nodes of agent.launch.py, with its arguments, until Ctrl-C."""
    from ors3d_ros.nodes.processes import running

    if stray := [setting for setting in settings if ":=" not in setting]:
        raise Refusal(f"'{stray[0]}' is not of the form name:=value")
    with suppress(KeyboardInterrupt), running(dict(it.split(":=", 1) for it in settings)) as nodes:
        # As under ros2 launch, one node's death leaves the others, and so the timers, running.
        alive = dict(nodes)
        while alive:
            time.sleep(0.2)
            for name in [name for name, node in alive.items() if node.poll() is not None]:
                status = alive.pop(name).returncode
                if status == BAD_PARAMETER:
                    raise Refusal(f"the {name} node refused its parameters")
                click.echo(f"The {name} node has stopped, with status {status}", err=True)


@click.command()
@click.argument("source", type=Path)
@namespace_option
@answers.json_option
def play(source: Path, namespace: str, as_json: bool) -> None:
    """Publish the folder of frames SOURCE once, as a camera with TF."""
    from tqdm import tqdm

    from ors3d_ros.nodes import player
    from ors3d_ros.nodes.client import connect
    from ors3d_ros.scene.recordings import Recording

    recording = Recording(source)
    with connect(namespace) as client:
        count = player.play(client, tqdm(recording, "Playing", leave=False, disable=None))
    answers.show(({"frames": count}, f"Played {count} frames"), as_json)


@click.command()
@click.argument("task", required=False)
@click.option("--dry-run", is_flag=True, help="Plan, and do not start.")
@click.option("--replace", is_flag=True, help="Drop the work in hand, except its rechecks.")
@click.option(
    "--wait",
    type=click.FloatRange(min=0),
    default=600,
    metavar="S",
    help="How long to keep asking while models load or the scene is encoded.",
)
@namespace_option
@answers.from_option
@answers.json_option
def call(
    task: str | None,
    dry_run: bool,
    replace: bool,
    wait: float,
    namespace: str,
    batch: str | None,
    as_json: bool,
) -> None:
    """Send TASK to the running agent's schedule_task."""
    respond = answers.answerer(task, batch, as_json, "TASK")

    from ors3d_ros.cli.timeline import plan_text
    from ors3d_ros.nodes.client import connect
    from ors3d_ros.srv import ScheduleTask

    with connect(namespace) as client:

        def answer(words: str) -> answers.Answer:
            text = words.encode(errors="replace").decode()
            request = ScheduleTask.Request(task=text, dry_run=dry_run, replace=replace)
            with waiting() as tell:
                plan = client.schedule(request, wait, tell)
            return plan.to_json(), plan_text(plan)

        respond(answer)


@click.command()
@namespace_option
@answers.json_option
def status(namespace: str, as_json: bool) -> None:
    """Show the running agent's step and timers."""
    from ors3d_ros.msg import Goal, Timers
    from ors3d_ros.nodes.client import connect
    from ors3d_ros.sentences import clock_face

    with connect(namespace) as client:
        goal, timers = client.latched(Goal, "goal"), client.latched(Timers, "timers").timers
    step = {"kind": goal.step.kind, "subtask": goal.step.subtask, "text": goal.step.text}
    fields = {
        "step": {**step, "goal_id": goal.id} if goal.active else None,
        "timers": [{"subtask": it.subtask, "remaining": round(it.remaining, 3)} for it in timers],
    }
    lines = [
        f"{clock_face(it.remaining):>8} left for subtask {it.subtask}: {it.text}" for it in timers
    ]
    answers.show((fields, "\n".join([goal.step.text if goal.active else "Idle", *lines])), as_json)


@contextmanager
def waiting() -> Iterator[Callable[[str], None]]:
    """A line on standard error that says what the agent is busy with."""
    from tqdm import tqdm

    with tqdm(
        bar_format="Waiting, {elapsed}: {desc}", leave=False, delay=0.4, mininterval=2
    ) as line:

        def tell(reason: str) -> None:
            line.set_description_str(reason, refresh=False)
            line.update()

        yield tell
