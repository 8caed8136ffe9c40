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
@click.option("--steps", type=click.IntRange(min=1), default=1600)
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
    answers.show(({"weights": str(weights)}, f"Wrote {weights}"), as_json)
