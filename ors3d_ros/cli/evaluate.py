"""`ors3d eval`: how accurate each part is."""

from pathlib import Path

import click

from ors3d_ros.cli import answers, options
from ors3d_ros.cli.params import configured, load_model
from ors3d_ros.errors import Refusal
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.speech.config import WhisperConfig

_WITHOUT = {"search": ("search_time", 0.0), "look": ("close_look", False), "asking": ("ask", False)}
data_option = click.option(
    "--data",
    type=Path,
    envvar="ORS3D_DATA",
    show_envvar=True,
    default="../shared/data",
    metavar="FOLDER",
    help="Labelled rooms and tasks.",
)


maps_option = click.option(
    "--maps", type=options.folder, metavar="FOLDER", help="Keep the homes' maps here, for reuse."
)


@click.group("eval")
def evaluate() -> None:
    """Measure accuracy."""


@evaluate.command()
@data_option
@options.params
@options.model
@options.as_json
def reading(data: Path, params: Path | None, device: str, weights: str, as_json: bool) -> None:
    """How well tasks are read, on text that was not trained on."""
    from ors3d_ros.evaluation.reading import measure_reading

    model = load_model(params, device=device, weights=weights)
    answers.show_rows(measure_reading(model, data), as_json)


@evaluate.command()
@click.argument("folder", type=Path)
@click.option("--scenes", type=Path, metavar="FOLDER", help="SceneVerse, if it is elsewhere.")
@click.option("--split", type=click.Choice(["train", "test"]), default="test")
@click.option("--predictions", type=Path, metavar="FILE", help="Score these, and not our model.")
@click.option("--save", type=Path, metavar="FILE", help="Keep our model's predictions here.")
@click.option("--own-order", is_flag=True, help="The model orders the steps, with no solver.")
@options.params
@options.model
@options.as_json
def ors3d(
    folder: Path,
    scenes: Path | None,
    split: str,
    predictions: Path | None,
    save: Path | None,
    own_order: bool,
    params: Path | None,
    device: str,
    weights: str,
    as_json: bool,
) -> None:
    """The paper's measures, on the ORS3D-60K in FOLDER."""
    if predictions and (save or own_order):
        raise Refusal("--save and --own-order are about our model, which --predictions leaves out")

    from ors3d_ros.evaluation.ors3d import measure_ors3d
    from ors3d_ros.evaluation.predictions import predict, read_predictions
    from ors3d_ros.training.ors3d60k import Release

    release = Release.at(folder, scenes)
    tasks = release.tasks(split)
    if predictions:
        made = read_predictions(predictions, tasks)
    else:
        model = load_model(params, device=device, weights=weights)
        made = predict(model, release, tasks, own_order=own_order, save=save)
    answers.show_rows(measure_ors3d(release, tasks, made), as_json)


@evaluate.command()
@data_option
@click.option("--ablate", is_flag=True, help="Also leave out each kind of evidence in turn.")
@click.option("--misses", type=Path, metavar="FOLDER", help="Draw each miss here.")
@options.params
@options.model
@options.as_json
def grounding(
    data: Path,
    ablate: bool,
    misses: Path | None,
    params: Path | None,
    device: str,
    weights: str,
    as_json: bool,
) -> None:
    """How often the right object is found, and how honest the scores are."""
    from ors3d_ros.evaluation.grounding import measure_grounding
    from ors3d_ros.evaluation.relations import measure_relations

    model = load_model(params, device=device, weights=weights)
    answers.show_rows(measure_grounding(model, data, ablate=ablate, misses=misses), as_json)
    if (data / "relations").is_dir():
        answers.show_rows(measure_relations(model, data / "relations"), as_json)


@evaluate.command()
@data_option
@click.option("--rooms", type=click.IntRange(min=0), default=20, help="Generated, for the plans.")
@click.option("--out", type=Path, default="runs", metavar="FOLDER", help="Keeps those rooms.")
@options.model
@options.as_json
def talk(data: Path, rooms: int, out: Path, device: str, weights: str, as_json: bool) -> None:
    """Many targets, questions, detection, captions, and plans for a goal."""
    from ors3d_ros.evaluation.goal_plans import measure_goal_plans
    from ors3d_ros.evaluation.talk import measure_talk

    model = load_model(None, device=device, weights=weights)
    answers.show_rows(measure_talk(model, data), as_json)
    answers.show_rows(measure_goal_plans(model, out, rooms), as_json)


@evaluate.command()
@data_option
@options.as_json
def boxes(data: Path, as_json: bool) -> None:
    """Whether the touching boxes in a real frame, rooms/pallet, come out one by one."""
    from ors3d_ros.evaluation.touching_boxes import measure_touching

    answers.show_rows([measure_touching(data / "rooms" / "pallet")], as_json)


@evaluate.command()
@click.option("--episodes", type=click.IntRange(min=1), default=110)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@options.jobs
@click.option("--ablate", is_flag=True, help="Also play the nearest allowed move, with no network.")
@options.weights
@options.as_json
def rearrange(
    episodes: int, seed: int, jobs: int, ablate: bool, weights: str, as_json: bool
) -> None:
    """Valid steps and whole plans in unseen warehouses, with unseen wordings."""
    from ors3d_ros.evaluation.rearrange import measure_rearranging

    config = GrantConfig(device="cpu", weights=weights)
    result = measure_rearranging(config, episodes, seed, jobs, ablate)
    whole = {key: value for key, value in result.items() if not isinstance(value, dict | list)}
    rows = {"all": whole, **result["by_kind"], **result["by_boxes"]}
    lines = [f"{name}: {answers.row_text(row)}" for name, row in rows.items()]
    answers.show((result, "\n".join(lines + result["misses"])), as_json)


@evaluate.command()
@click.option("--episodes", type=click.IntRange(1, 5000), default=20)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option(
    "--replay", type=click.IntRange(0, 4999), metavar="N", help="Only this one, told in full."
)
@click.option(
    "--misses", type=options.folder, metavar="FOLDER", help="Draw and log each loss here."
)
@maps_option
@click.option("--explore", is_flag=True, help="The agent makes the first maps itself.")
@click.option("--without", type=click.Choice([*_WITHOUT]), multiple=True, help="Leave this out.")
@options.jobs
@options.params
@options.weights
@options.as_json
def missions(
    episodes: int,
    seed: int,
    replay: int | None,
    misses: Path | None,
    maps: Path | None,
    explore: bool,
    without: tuple[str, ...],
    jobs: int,
    params: Path | None,
    weights: str,
    as_json: bool,
) -> None:
    """Whole requests in simulated homes, judged by what really got done."""
    from ors3d_ros.evaluation.missions.runs import Setting, measure_missions

    own = configured(ExecutorConfig, params, "executor").model_dump()
    own |= {"navigate": True, "step_mode": "action", "confirm": False}
    executor = ExecutorConfig(**own | dict(map(_WITHOUT.__getitem__, without)))
    grant = configured(GrantConfig, params, "grant", device="cpu", weights=weights)
    setting = Setting(grant, executor, seed, explore, maps, misses)
    result, played = measure_missions(
        setting, range(episodes) if replay is None else [replay], jobs
    )
    whole = {key: value for key, value in result.items() if not isinstance(value, dict | list)}
    lines = [answers.row_text(whole), f"lost to {answers.row_text(result['lost_to'])}"]
    if replay is not None:
        result["log"] = played[0].log.splitlines()
    answers.show((result, "\n".join([*result.get("log", ()), *lines, *result["misses"]])), as_json)


@evaluate.command()
@click.option("--homes", type=click.IntRange(1, 1000), default=8)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@maps_option
@options.jobs
@options.params
@options.weights
@options.as_json
def choices(
    homes: int,
    seed: int,
    maps: Path | None,
    jobs: int,
    params: Path | None,
    weights: str,
    as_json: bool,
) -> None:
    """How often "which one?" offers the right object, and the choice_threshold for nine in ten."""
    from ors3d_ros.evaluation.missions.choices import measure_choices
    from ors3d_ros.evaluation.missions.runs import Setting

    grant = configured(GrantConfig, params, "grant", device="cpu", weights=weights)
    setting = Setting(grant, configured(ExecutorConfig, params, "executor"), seed, maps=maps)
    answers.show_rows([measure_choices(setting, homes, jobs)], as_json)


@evaluate.command()
@click.option("--tasks", type=click.IntRange(1, 1000), default=20, help="For each synthesiser.")
@click.option("--seed", type=int, default=0, help="Chooses the tasks.")
@click.option("--whisper", metavar="NAME", help="A hub name or a folder, in place of the default.")
@click.option("--misses", is_flag=True, help="Also show what was said and heard for each miss.")
@options.model
@options.as_json
def speech(
    tasks: int, seed: int, whisper: str | None, misses: bool, as_json: bool, **flags: str
) -> None:
    """How often a task spoken by Piper or espeak-ng is read as when it is typed."""
    from ors3d_ros.evaluation.speech import measure_speech, measure_stop
    from ors3d_ros.speech.files import FileTranscriber
    from ors3d_ros.speech.whisper import Whisper

    config = configured(WhisperConfig, None, "speech", device=flags["device"], whisper=whisper)
    ear, model = FileTranscriber(config), load_model(None, **flags)
    answers.show_rows(measure_speech(model, ear.transcribe, tasks, seed, misses), as_json)
    spotter = Whisper(config.stop_whisper, config.device, primed=False)
    answers.show_rows([measure_stop(spotter.transcribe)], as_json)
