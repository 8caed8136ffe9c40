"""`ors3d train`. Under `accelerate launch -m ors3d_ros.cli train ...` the processes share a run."""

import math
from pathlib import Path
from typing import Any

import click

from ors3d_ros.cli import answers, options
from ors3d_ros.cli.params import configured, load_model
from ors3d_ros.errors import Refusal
from ors3d_ros.grant.config import BASE_READER, GrantConfig

_GENERATED_STEPS = 2400
_folder: Any = click.Path(exists=True, file_okay=False, path_type=Path)

scans_argument = click.argument("scans", nargs=-1, type=_folder)
ors3d_option = click.option(
    "--ors3d", type=_folder, metavar="FOLDER", help="Train on the ORS3D-60K in this folder."
)
scenes_option = click.option(
    "--scenes", type=_folder, metavar="FOLDER", help="SceneVerse, if it is elsewhere."
)


def run_options(command: Any) -> Any:
    """Add --out, --seed, --device and --json."""
    out = click.option(
        "--out", type=Path, default="runs", metavar="FOLDER", help="For weights and checkpoints."
    )
    seed = click.option("--seed", type=click.IntRange(min=0), default=0)
    return out(seed(options.device(options.as_json(command))))


@click.group()
def train() -> None:
    """Train weights. Run a command again to go on from its last checkpoint."""


@train.command()
@ors3d_option
@scenes_option
@click.option("--rooms", type=click.IntRange(min=0), default=40, help="Generated, if no --ors3d.")
@click.option("--base", metavar="NAME", help="A Llama-style model's hub name or folder.")
@click.option("--start", type=Path, metavar="FILE", help="A language.safetensors to begin with.")
@click.option("--steps", type=click.IntRange(min=1), help=f"[default: {_GENERATED_STEPS}]")
@options.params
@run_options
def language(
    ors3d: Path | None,
    scenes: Path | None,
    rooms: int,
    base: str | None,
    start: Path | None,
    steps: int | None,
    params: Path | None,
    out: Path,
    seed: int,
    device: str,
    as_json: bool,
) -> None:
    """Teach the language model to read tasks, judge types, write steps and point at objects."""
    from ors3d_ros.training.config import TrainingConfig

    if base and start:
        raise Refusal("give either --base or --start, whose weights name their own base model")
    config = configured(TrainingConfig, params, "train", base=base, steps=steps)
    out.mkdir(parents=True, exist_ok=True)
    grant = configured(GrantConfig, params, "grant", device=device, weights=str(out))

    from ors3d_ros.grant.model import Grant
    from ors3d_ros.training.language import train_language
    from ors3d_ros.training.ors3d60k import Release
    from ors3d_ros.training.rooms import cache_rooms
    from ors3d_ros.training.run import join_team
    from ors3d_ros.training.samples import generated_lessons

    team, frozen = join_team(grant.device), Grant(grant)
    skipped = 0
    if ors3d:
        release = Release.at(ors3d, scenes)
        tasks = list(release.tasks("train").values())
        cached = release.rooms(tasks, out, frozen.priors)
        skipped = len({task.room_name for task in tasks}) - len(cached)
        tasks = [task for task in tasks if task.room_name in cached]
        lessons = release.lessons(tasks, cached, seed)
        steps = config.steps or math.ceil(config.epochs * len(tasks) / team.num_processes)
    else:
        files = cache_rooms(out, frozen.priors, rooms, []) if rooms else []
        lessons = generated_lessons(files, seed)
        steps = config.steps or _GENERATED_STEPS
    weights = train_language(
        out, lessons, frozen, config, team, steps=steps, seed=seed, start=start
    )
    if team.is_main_process:
        _wrote(weights, as_json, skipped)


@train.command()
@click.option("--base", metavar="NAME", default=BASE_READER, help="A BERT-style model.")
@click.option("--layers", type=click.IntRange(min=1), default=8, help="Of the base, to keep.")
@click.option("--steps", type=click.IntRange(min=1), default=2400)
@run_options
def reader(
    base: str, layers: int, steps: int, out: Path, seed: int, device: str, as_json: bool
) -> None:
    """Teach the parser to mark up requests, from the corpus in training/corpus/requests."""
    from ors3d_ros.training.reader import train_parser
    from ors3d_ros.training.run import join_team

    team = join_team(device)
    weights = train_parser(out, base, layers, team, steps=steps, seed=seed)
    if team.is_main_process:
        _wrote(weights, as_json)


@train.command()
@click.option("--rooms", type=click.IntRange(min=1), default=60, help="Generated rooms.")
@click.option("--steps", type=click.IntRange(min=1), default=800)
@run_options
def talk(rooms: int, steps: int, out: Path, seed: int, device: str, as_json: bool) -> None:
    """Teach a second adapter to read questions, and to find and describe what they are about."""
    from ors3d_ros.training.rooms import cache_rooms
    from ors3d_ros.training.run import join_team
    from ors3d_ros.training.talk import train_talk

    out.mkdir(parents=True, exist_ok=True)
    team, frozen = join_team(device), load_model(None, device=device, weights=str(out))
    files = cache_rooms(out, frozen.priors, rooms, [])
    weights = train_talk(files, out, frozen, team, steps=steps, seed=seed)
    if team.is_main_process:
        _wrote(weights, as_json)


@train.command()
@click.option("--part", type=click.Choice(["both", "goals", "moves"]), default="both")
@click.option("--states", type=click.IntRange(min=1), default=2000, help="Generated warehouses.")
@click.option("--steps", type=click.IntRange(min=1), default=3000, help="For each part.")
@run_options
def rearrange(
    part: str, states: int, steps: int, out: Path, seed: int, device: str, as_json: bool
) -> None:
    """Teach the box planner to read goals, and to choose moves."""
    from ors3d_ros.training.rearrange import train_moves, train_reader
    from ors3d_ros.training.run import join_team
    from ors3d_ros.training.warehouses import cache_states

    config = GrantConfig(device=device)
    team, files = join_team(config.device), []
    if part != "moves":
        files.append(train_reader(out, config.goal_encoder, team, steps=steps, seed=seed))
    if part != "goals":
        files.append(train_moves(cache_states(out, states), out, team, steps=steps, seed=seed))
    for file in files if team.is_main_process else ():
        _wrote(file, as_json)


@train.command()
@scans_argument
@ors3d_option
@scenes_option
@click.option("--rooms", type=click.IntRange(min=0), default=140, help="Generated rooms to add.")
@click.option("--homes", type=click.IntRange(min=0), default=20, help="Simulated, beside those.")
@click.option("--start", type=Path, metavar="FILE", help="An encoder.safetensors to begin with.")
@click.option("--steps", type=click.IntRange(min=1), default=5000)
@run_options
def encoder(
    scans: tuple[Path, ...],
    ors3d: Path | None,
    scenes: Path | None,
    rooms: int,
    homes: int,
    start: Path | None,
    steps: int,
    out: Path,
    seed: int,
    device: str,
    as_json: bool,
) -> None:
    """Train the scene encoder on generated rooms, and on labelled SCANS of your own."""
    from ors3d_ros.training.encoder import train_encoder
    from ors3d_ros.training.ors3d60k import Release
    from ors3d_ros.training.rooms import cache_rooms
    from ors3d_ros.training.run import join_team

    team, priors = join_team(device), load_model(None, device=device).priors
    files, skipped = [], 0
    if ors3d:
        release = Release.at(ors3d, scenes)
        tasks = list(release.tasks("train").values())
        files = list(release.rooms(tasks, out, priors).values())
        skipped = len({task.room_name for task in tasks}) - len(files)
    files += cache_rooms(out, priors, rooms, scans, homes=homes if rooms else 0)
    weights = train_encoder(files, out, priors, team, steps=steps, seed=seed, start=start)
    if team.is_main_process:
        _wrote(weights, as_json, skipped)


@train.command()
@scans_argument
@click.option("--rooms", type=click.IntRange(min=0), default=20, help="Held-out generated rooms.")
@run_options
def calibration(
    scans: tuple[Path, ...], rooms: int, out: Path, seed: int, device: str, as_json: bool
) -> None:
    """Calibrate the scores of the weights in --out, on rooms and SCANS not trained on."""
    from ors3d_ros.training.calibration import calibrate
    from ors3d_ros.training.rooms import scan_makers

    out.mkdir(parents=True, exist_ok=True)
    model = load_model(None, device=device, weights=str(out))
    _wrote(calibrate(scan_makers(rooms, scans, held_out=True), out, model, seed), as_json)


def _wrote(weights: Path, as_json: bool, skipped: int = 0) -> None:
    line = f"Wrote {weights}" + (f". Scans skipped: {skipped}" if skipped else "")
    answers.show(({"weights": str(weights), "skipped_scans": skipped}, line), as_json)
