"""`ors3d download`."""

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
