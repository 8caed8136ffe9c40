"""The commands that talk ROS: `up`, `play`, `call`, `status` and `tell`."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from ors3d_ros.cli import answers
from ors3d_ros.errors import Refusal
from ors3d_ros.launching import ARGUMENTS, SELECTORS, TRIGGERS

namespace_option = click.option("--namespace", default="", metavar="NAME", help="The agent's.")


@click.command(epilog="\b\n" + "\n".join(f"{it.name:17} {it.description}" for it in ARGUMENTS))
@click.argument("settings", nargs=-1, metavar="[NAME:=VALUE]...")
def up(settings: tuple[str, ...]) -> None:
    """Run the nodes of agent.launch.py, with its arguments, until Ctrl-C."""
    from ors3d_ros.apps.processes import running

    if stray := [setting for setting in settings if ":=" not in setting]:
        raise Refusal(f"'{stray[0]}' is not of the form name:=value")
    with suppress(KeyboardInterrupt), running(dict(it.split(":=", 1) for it in settings)) as nodes:
        while True:
            time.sleep(0.2)
            nodes.tend()


@click.command()
@click.argument("source", type=Path)
@namespace_option
@answers.json_option
def play(source: Path, namespace: str, as_json: bool) -> None:
    """Publish SOURCE, a folder of frames or a bag, once, as a camera with TF."""
    from tqdm import tqdm

    from ors3d_ros.apps import player
    from ors3d_ros.nodes.client import connect
    from ors3d_ros.scene.sources.loading import read_frames

    recording = read_frames(source)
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
    """Show the running agent's step, timers and alarms."""
    from ors3d_ros.msg import Goal, TaskStatus, Timers
    from ors3d_ros.nodes.client import connect
    from ors3d_ros.sentences import clock_face

    with connect(namespace) as client:
        goal, timers = client.latched(Goal, "goal"), client.latched(Timers, "timers").timers
        work = client.latched(TaskStatus, "task_status")
    step = {"kind": goal.step.kind, "subtask": goal.step.subtask, "text": goal.step.text}
    fields = {
        "step": {**step, "goal_id": goal.id} if goal.active else None,
        "timers": [{"subtask": it.subtask, "remaining": round(it.remaining, 3)} for it in timers],
        "state": work.state,
        "awaits_confirmation": work.awaits_confirmation,
        "subtasks": [
            {"id": it.id, "text": it.text, "state": it.state, "reason": it.reason}
            for it in work.subtasks
        ],
        "requests": list(work.requests),
        "alarms": list(work.alarms),
    }
    left = {it.subtask: f", due in {clock_face(it.remaining)}" for it in timers}
    lines = [
        work.state.capitalize() + f": {goal.step.text}" * goal.active,
        *(
            f"{it.id:>4}  {it.text}: {it.state}{left.get(it.id, '')}"
            + f" ({it.reason})" * bool(it.reason)
            for it in work.subtasks
        ),
        *["A plan waits for confirm or discard."] * work.awaits_confirmation,
        *work.requests,
        *(f"ALARM: {alarm}" for alarm in work.alarms),
    ]
    answers.show((fields, "\n".join(lines)), as_json)


@click.command()
@click.argument("service", type=click.Choice(TRIGGERS + SELECTORS))
@click.argument("subtask", type=click.IntRange(0, 2**32 - 1), required=False)
@namespace_option
@answers.json_option
def tell(service: str, subtask: int | None, namespace: str, as_json: bool) -> None:
    """Call a service of the running executor. The last four take a SUBTASK's number."""
    from ors3d_ros.nodes.client import connect

    with connect(namespace) as client:
        message = client.tell(service, subtask)
    answers.show(({"message": message}, message), as_json)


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
