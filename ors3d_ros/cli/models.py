"""`ors3d download` and `ors3d train`."""

from pathlib import Path

import click

from ors3d_ros.cli import answers


def fetch_base_models() -> dict[str, str]:
    """Each model's folder, by name."""
    from ors3d_ros.grant.config import BASE_LANGUAGE_MODEL, GrantConfig
    from ors3d_ros.grant.hub import model_folder

    config = GrantConfig()
    return {it: str(model_folder(it)) for it in (BASE_LANGUAGE_MODEL, config.siglip, config.dino)}


@click.command()
@answers.json_option
def download(as_json: bool) -> None:
    """Fetch the base models (1.2 GB), for a robot that will be offline."""
    folders = fetch_base_models()
    text = "\n".join(f"{name}: {folder}" for name, folder in folders.items())
    answers.show(({"models": folders}, text), as_json)


@click.group()
def train() -> None:
    """Train weights. Run a command again to go on from its last checkpoint."""


out_option = click.option(
    "--out", type=Path, default="runs", metavar="FOLDER", help="For weights and checkpoints."
)
seed_option = click.option("--seed", type=click.IntRange(min=0), default=0)


@train.command()
@click.option("--base", metavar="NAME", help="A Llama-style model's hub name or folder.")
@click.option("--steps", type=click.IntRange(min=1), default=1400)
@out_option
@seed_option
@answers.device_option
@answers.json_option
def language(
    base: str | None, steps: int, out: Path, seed: int, device: str, as_json: bool
) -> None:
    """Teach the language model to read tasks and to judge their types."""
    from ors3d_ros.grant.config import BASE_LANGUAGE_MODEL, GrantConfig
    from ors3d_ros.grant.devices import choose_device
    from ors3d_ros.training.language import train_language

    chosen = choose_device(GrantConfig(device=device).device)
    weights = train_language(out, base or BASE_LANGUAGE_MODEL, chosen, steps=steps, seed=seed)
    _wrote(weights, as_json)


scans_argument = click.argument(
    "scans", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path)
)


@train.command()
@scans_argument
@click.option("--rooms", type=click.IntRange(min=0), default=140, help="Generated rooms to add.")
@click.option("--steps", type=click.IntRange(min=1), default=5000)
@out_option
@seed_option
@answers.device_option
@answers.json_option
def encoder(
    scans: tuple[Path, ...],
    rooms: int,
    steps: int,
    out: Path,
    seed: int,
    device: str,
    as_json: bool,
) -> None:
    """Train the scene encoder on generated rooms, and on labelled SCANS of your own."""
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant
    from ors3d_ros.training.encoder import train_encoder
    from ors3d_ros.training.rooms import cache_rooms

    priors = Grant(GrantConfig(device=device)).priors
    files = cache_rooms(out, priors, rooms, scans)
    _wrote(train_encoder(files, out, priors, steps=steps, seed=seed), as_json)


@train.command()
@scans_argument
@click.option("--rooms", type=click.IntRange(min=0), default=20, help="Held-out generated rooms.")
@out_option
@seed_option
@answers.device_option
@answers.json_option
def calibration(
    scans: tuple[Path, ...], rooms: int, out: Path, seed: int, device: str, as_json: bool
) -> None:
    """Calibrate the scores of the weights in --out, on rooms and SCANS not trained on."""
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant
    from ors3d_ros.training.calibration import calibrate
    from ors3d_ros.training.rooms import cache_rooms

    out.mkdir(parents=True, exist_ok=True)
    model = Grant(GrantConfig(device=device, weights=str(out)))
    files = cache_rooms(out, model.priors, rooms, scans, held_out=True)
    _wrote(calibrate(files, out, model, seed), as_json)


def _wrote(weights: Path, as_json: bool) -> None:
    answers.show(({"weights": str(weights)}, f"Wrote {weights}"), as_json)
