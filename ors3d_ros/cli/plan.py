"""The commands that need no ROS: `plan`, `ground` and `ask`."""

import gc
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tzlocal import get_localzone

from ors3d_ros.cli import answers, options
from ors3d_ros.cli.params import configured
from ors3d_ros.cli.plan_text import mention_text, plan_text, target_text
from ors3d_ros.errors import Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.speech.config import WhisperConfig

if TYPE_CHECKING:
    from ors3d_ros.agent import Agent


@click.command()
@click.argument("task", required=False)
@click.option("--scene", "source", type=Path, metavar="SOURCE", help=options.SOURCE_HELP)
@click.option("--audio", type=Path, metavar="FILE", help="A sound file in which TASK is said.")
@click.option(
    "--margin",
    type=float,
    metavar="S",
    help="Seconds to be early for a recheck.  [default: 60 with a scene, else 0]",
)
@click.option(
    "--now",
    type=click.DateTime(["%H:%M"]),
    metavar="HH:MM",
    help="The local time that times of day are read against.  [default: the clock's]",
)
@click.option("--picture", type=options.new_file, metavar="FILE", help="Draw the room and plan.")
@options.params
@options.model
@options.batch
@options.as_json
def plan(
    task: str | None,
    source: Path | None,
    audio: Path | None,
    margin: float | None,
    now: datetime | None,
    picture: Path | None,
    params: Path | None,
    device: str,
    weights: str,
    batch: str | None,
    as_json: bool,
) -> None:
    """Turn the chores in TASK into a plan, without ROS."""
    if audio and (task is not None or batch):
        raise Refusal("--audio is the task, so it cannot go with TASK or --from")
    if audio:
        from ors3d_ros.speech.files import FileTranscriber

        whisper = configured(WhisperConfig, params, "speech", device=device)
        answers.note(f"Heard: {(task := FileTranscriber(whisper).transcribe(audio))}")
    respond = answers.answerer(task, batch, as_json, "TASK")
    if picture and batch:
        raise Refusal("--picture draws one plan, so it cannot go with --from")

    from ors3d_ros.planning.planner import ScheduleConfig
    from ors3d_ros.planning.surroundings import RobotConfig

    grant = configured(GrantConfig, params, "grant", device=device, weights=weights)
    schedule = configured(ScheduleConfig, params, "executor", margin=margin)
    robot = configured(RobotConfig, params, "executor")
    scene = None
    if source:
        from ors3d_ros.scene.sources.loading import load_scene

        scene = load_scene(source)

    agent = _agent_class()(grant, schedule, robot)
    if scene:
        agent.observe(scene)

    def answer(words: str) -> answers.Output:
        today = datetime.now(get_localzone())
        result = agent.plan(words, now and datetime.combine(today, now.time(), today.tzinfo))
        if picture:
            from ors3d_ros.cli.picture import draw_plan

            draw_plan(result, scene, picture)
        return result.to_json() | ({"heard": words} if audio else {}), plan_text(result)

    respond(answer)


@click.command()
@click.argument("text", required=False)
@options.scene
@click.option("--all", "every", is_flag=True, help="Every object that fits, which may be none.")
@options.model
@options.batch
@options.as_json
def ground(
    text: str | None, source: Path, every: bool, batch: str | None, as_json: bool, **model: str
) -> None:
    """Find the object that TEXT names or describes."""
    respond = answers.answerer(text, batch, as_json, "TEXT")
    agent = _agent_in(source, GrantConfig(**model))

    def best(words: str) -> answers.Output:
        targets = agent.ground(words)
        lines = "\n".join(map(target_text, targets))
        return {"targets": [target.to_json() for target in targets]}, lines

    def all_that_fit(words: str) -> answers.Output:
        found = agent.ground_all(words)
        lines = "\n".join(map(mention_text, found)) or "Nothing fits."
        return {"targets": [mention.to_json() for mention in found]}, lines

    respond(all_that_fit if every else best)


@click.command()
@click.argument("text", required=False)
@options.scene
@click.option("--object", "object_id", type=int, metavar="ID", help='The object that "this" means.')
@click.option("--point", type=float, nargs=3, metavar="X Y Z", help="The same, by a point on it.")
@options.model
@options.batch
@options.as_json
def ask(
    text: str | None,
    source: Path,
    object_id: int | None,
    point: tuple[float, ...] | None,
    batch: str | None,
    as_json: bool,
    **model: str,
) -> None:
    """Answer a question about the room, or propose chores for a goal.

    The lines of --from are one conversation, and --from - holds it at the terminal.
    """
    from ors3d_ros.grant.reader.words import checked
    from ors3d_ros.talk.question import MAX_CHARACTERS

    if text is not None:
        checked(text, "question", MAX_CHARACTERS)
    respond = answers.answerer(text, batch, as_json, "TEXT")
    agent = _agent_in(source, GrantConfig(**model))

    def answer(words: str) -> answers.Output:
        reply = agent.ask(words, point=point, object_id=object_id)
        more = [plan_text(reply.plan)] if reply.plan else map(mention_text, reply.mentions)
        return reply.to_json(), "\n".join([reply.sentence, *more])

    respond(answer)


def _agent_in(source: Path, grant: GrantConfig) -> "Agent":
    from ors3d_ros.scene.sources.loading import load_scene

    scene = load_scene(source)
    agent = _agent_class()(grant)
    agent.observe(scene)
    return agent


def _agent_class() -> type["Agent"]:
    """Import it without the garbage collector, which would spend seconds on the libraries."""
    gc.disable()
    try:
        from ors3d_ros.agent import Agent
    finally:
        gc.freeze()
        gc.enable()
    return Agent
