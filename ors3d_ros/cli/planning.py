"""The commands that need no ROS: `plan` and `ground`."""

from pathlib import Path

import click

from ors3d_ros.cli import answers
from ors3d_ros.cli.params import configured, params_option
from ors3d_ros.errors import Refusal

_SOURCE = "A saved scene, a folder of frames, a bag, or a coloured .ply or .pcd."


@click.command()
@click.argument("task", required=False)
@click.option("--scene", "source", type=Path, metavar="SOURCE", help=_SOURCE)
@click.option("--audio", type=Path, metavar="FILE", help="A sound file in which TASK is said.")
@click.option(
    "--margin",
    type=float,
    metavar="S",
    help="Seconds to be early for a recheck.  [default: 60 with a scene, else 0]",
)
@click.option("--picture", type=Path, metavar="FILE", help="Draw the room and a Gantt chart.")
@params_option
@answers.device_option
@answers.weights_option
@answers.from_option
@answers.json_option
def plan(
    task: str | None,
    source: Path | None,
    audio: Path | None,
    margin: float | None,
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
        from ors3d_ros.speech.config import WhisperConfig
        from ors3d_ros.speech.files import FileTranscriber

        whisper = configured(WhisperConfig, params, "speech", device=device)
        click.echo(f"Heard: {(task := FileTranscriber(whisper).transcribe(audio))}", err=True)
    respond = answers.answerer(task, batch, as_json, "TASK")
    if picture and batch:
        raise Refusal("--picture draws one plan, so it cannot go with --from")
    if picture and not picture.parent.is_dir():
        raise Refusal(f"cannot write {picture}: there is no folder {picture.parent}")

    from ors3d_ros.cli.timeline import plan_text
    from ors3d_ros.execution.planner import ScheduleConfig
    from ors3d_ros.execution.surroundings import RobotConfig
    from ors3d_ros.grant.config import GrantConfig

    grant = configured(GrantConfig, params, "grant", device=device, weights=weights)
    schedule = configured(ScheduleConfig, params, "executor", margin=margin)
    robot = configured(RobotConfig, params, "executor")
    scene = None
    if source:
        from ors3d_ros.scene.sources import load_scene

        scene = load_scene(source)

    from ors3d_ros.agent import Agent

    agent = Agent(grant, schedule, robot)
    if scene:
        agent.observe(scene)

    def answer(words: str) -> answers.Answer:
        result = agent.plan(words)
        if picture:
            from ors3d_ros.cli.picture import draw_plan

            draw_plan(result, scene, picture)
        return result.to_json() | ({"heard": words} if audio else {}), plan_text(result)

    respond(answer)


@click.command()
@click.argument("text", required=False)
@click.option("--scene", "source", type=Path, required=True, metavar="SOURCE", help=_SOURCE)
@answers.device_option
@answers.weights_option
@answers.from_option
@answers.json_option
def ground(
    text: str | None, source: Path, device: str, weights: str, batch: str | None, as_json: bool
) -> None:
    """Find the object that TEXT names or describes."""
    respond = answers.answerer(text, batch, as_json, "TEXT")

    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.scene.sources import load_scene

    grant, scene = GrantConfig(device=device, weights=weights), load_scene(source)

    from ors3d_ros.agent import Agent
    from ors3d_ros.cli.timeline import target_text

    agent = Agent(grant)
    agent.observe(scene)

    def answer(words: str) -> answers.Answer:
        targets = agent.ground(words)
        return {"targets": [it.to_json() for it in targets]}, "\n".join(map(target_text, targets))

    respond(answer)
