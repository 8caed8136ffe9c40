"""`ors3d download`."""

import click

from ors3d_ros.cli import answers, options


def fetch_base_models() -> dict[str, str]:
    """Fetch the models that planning needs, and return each one's folder by its name."""
    from ors3d_ros.grant.config import BASE_LANGUAGE_MODEL, GrantConfig
    from ors3d_ros.grant.hub import model_folder

    config = GrantConfig()
    names = BASE_LANGUAGE_MODEL, config.siglip, config.dino, config.goal_encoder
    return {name: str(model_folder(name)) for name in names}


@click.command()
@click.option("--speech/--no-speech", default=True, help="Also Whisper, which is 1.1 GB more.")
@options.as_json
def download(speech: bool, as_json: bool) -> None:
    """Fetch the base models (1.3 GB), for a robot that will be offline."""
    from ors3d_ros.grant.hub import model_folder
    from ors3d_ros.speech.config import WhisperConfig

    folders, config = fetch_base_models(), WhisperConfig()
    if speech:
        folders |= {name: str(model_folder(name)) for name in (config.whisper, config.stop_whisper)}
    text = "\n".join(f"{name}: {folder}" for name, folder in folders.items())
    answers.show(({"models": folders}, text), as_json)
