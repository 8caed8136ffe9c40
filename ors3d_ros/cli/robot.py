"""The commands that talk ROS: `up`, `play`, `call`, `status` and `tell`."""

import time
from contextlib import suppress
from pathlib import Path

import click
from tqdm import tqdm

from ors3d_ros import access_policy
from ors3d_ros.cli import answers, options
from ors3d_ros.cli.plan_text import plan_text
from ors3d_ros.errors import Refusal
from ors3d_ros.launching import ARGUMENTS, SELECTORS, TRIGGERS
from ors3d_ros.sentences import clock_face

_ARGUMENTS_HELP = "\n".join(f"{argument.name:20} {argument.description}" for argument in ARGUMENTS)


@click.command(epilog=f"\b\n{_ARGUMENTS_HELP}")
@click.argument("settings", nargs=-1, metavar="[NAME:=VALUE]...")
def up(settings: tuple[str, ...]) -> None:
    """Run the nodes of agent.launch.py, with its arguments, until Ctrl-C."""
    from ors3d_ros.apps.processes import running

    if stray := [setting for setting in settings if ":=" not in setting]:
        raise Refusal(f"'{stray[0]}' is not of the form name:=value")
    arguments = dict(setting.split(":=", 1) for setting in settings)
    with suppress(KeyboardInterrupt), running(arguments) as nodes:
        while True:
            time.sleep(0.2)
            nodes.tend()


@click.command()
@click.argument("source", type=Path)
@options.namespace
@options.as_json
def play(source: Path, namespace: str, as_json: bool) -> None:
    """Publish SOURCE, a folder of frames or a bag, once, as a camera with TF."""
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
@click.option("--wait", type=click.FloatRange(0), default=600, help="Seconds for it to get ready.")
@options.namespace
@options.batch
@options.as_json
def call(
    task: str | None, wait: float, namespace: str, batch: str | None, as_json: bool, **flags: bool
) -> None:
    """Send TASK to the running agent's schedule_task."""
    respond = answers.answerer(task, batch, as_json, "TASK")

    from ors3d_ros.nodes.client import connect
    from ors3d_ros.srv import ScheduleTask

    with connect(namespace) as client:

        def answer(words: str) -> answers.Output:
            text = words.encode(errors="replace").decode()
            request = ScheduleTask.Request(task=text, **flags)
            with answers.waiting() as tell:
                plan = client.schedule(request, wait, tell)
            return plan.to_json(), plan_text(plan)

        respond(answer)


@click.command()
@options.namespace
@options.as_json
def status(namespace: str, as_json: bool) -> None:
    """Show the running agent's step, timers and alarms."""
    from ors3d_ros.msg import Goal, TaskStatus, Timers
    from ors3d_ros.nodes.client import connect

    with connect(namespace) as client:
        goal, timers = client.latched(Goal, "goal"), client.latched(Timers, "timers").timers
        work = client.latched(TaskStatus, "task_status")
    step = {"kind": goal.step.kind, "subtask": goal.step.subtask, "text": goal.step.text}
    left = {timer.subtask: round(timer.remaining, 3) for timer in timers}
    fields = {
        "step": {**step, "goal_id": goal.id, "verb": goal.verb, "stage": goal.stage}
        if goal.active
        else None,
        "timers": [{"subtask": number, "remaining": seconds} for number, seconds in left.items()],
        "state": work.state,
        "awaits_confirmation": work.awaits_confirmation,
        "subtasks": [
            {name: getattr(subtask, name) for name in ("id", "text", "state", "reason")}
            for subtask in work.subtasks
        ],
        "requests": list(work.requests),
        "alarms": list(work.alarms),
    }
    lines = [work.state.capitalize() + (f": {goal.step.text}" if goal.active else "")]
    for subtask in work.subtasks:
        due = ""
        if (seconds := left.get(subtask.id)) is not None:
            due = f", {'due in' if seconds >= 0 else 'overdue by'} {clock_face(abs(seconds))}"
        reason = f" ({subtask.reason})" if subtask.reason else ""
        lines.append(f"{subtask.id:>4}  {subtask.text}: {subtask.state}{due}{reason}")
    if work.awaits_confirmation:
        lines.append("A plan waits for confirm or discard.")
    lines += [*work.requests, *(f"ALARM: {alarm}" for alarm in work.alarms)]
    answers.show((fields, "\n".join(lines)), as_json)


@click.command()
@click.argument("service", type=click.Choice([*TRIGGERS, *SELECTORS, "set_target"]))
@click.argument("subtask", type=click.IntRange(0, 2**32 - 1), required=False)
@click.option("--choice", type=click.IntRange(1, 2**32 - 1), help="For set_target: which of them.")
@click.option("--none", is_flag=True, help="For set_target: none of those that it asked about.")
@options.namespace
@options.as_json
def tell(
    service: str, subtask: int | None, choice: int | None, none: bool, namespace: str, as_json: bool
) -> None:
    """Call a service of the running executor. The last five take a SUBTASK's number."""
    if (choice is not None) + none != (service == "set_target"):
        raise Refusal("set_target takes either --choice N or --none, and no other service does")

    from ors3d_ros.nodes.client import connect
    from ors3d_ros.srv import SetTarget

    with connect(namespace) as client:
        if service == "set_target":
            answer = {"subtask": subtask or 0, "choice": choice or 0, "none_of_them": none}
            message = client.order(SetTarget, service, **answer)
        else:
            message = client.tell(service, subtask)
    answers.show(({"message": message}, message), as_json)


@click.command()
@click.option("--namespace", default="/", metavar="NAME", help="The agent's.")
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="TOPIC",
    help="A camera's or a microphone's. * works.",
)
def policy(namespace: str, inputs: tuple[str, ...]) -> None:
    """Print an SROS 2 policy, with enclaves for the agent and for those who watch or command."""
    answers.show(({}, access_policy.policy(f"/{namespace.strip('/')}", inputs)), as_json=False)
