"""`ors3d download`."""

import click

from ors3d_ros.cli import answers, options
from ors3d_ros.grant.config import BASE_LANGUAGE_MODEL, BASE_READER, GrantConfig
from ors3d_ros.speech.config import WhisperConfig


def fetch_base_models(*more: str) -> dict[str, str]:
    """Fetch the models that planning needs, and `more`. Return each one's folder by its name."""
    from ors3d_ros.grant.hub import model_folder

    config = GrantConfig()
    names = BASE_LANGUAGE_MODEL, config.siglip, config.dino, config.goal_encoder, BASE_READER, *more
    return {name: str(model_folder(name)) for name in names}


@click.command()
@click.option("--speech/--no-speech", default=True, help="Also Whisper, which is 1.1 GB more.")
@options.as_json
def download(speech: bool, as_json: bool) -> None:
    """Fetch the base models (1.8 GB), for a robot that will be offline."""
    config = WhisperConfig()
    folders = fetch_base_models(*([config.whisper, config.stop_whisper] if speech else []))
    text = "\n".join(f"{name}: {folder}" for name, folder in folders.items())
    answers.show(({"models": folders}, text), as_json)
