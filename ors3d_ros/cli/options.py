"""The flags that several commands share."""

import os
from pathlib import Path
from typing import Any

import click

from ors3d_ros.errors import Refusal

SOURCE_HELP = "A saved scene, a folder of frames, a bag, or a coloured .ply or .pcd."

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
batch = click.option(
    "--from", "batch", metavar="FILE", help="Answer each line of FILE; - is standard input."
)
device = click.option("--device", default="auto", help="auto, cpu, cuda or cuda:N.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=min(8, len(os.sched_getaffinity(0))),
    show_default="a core each, to 8",
    help="Processes.",
)
namespace = click.option("--namespace", default="", metavar="NAME", help="The agent's.")
scene = click.option(
    "--scene", "source", type=Path, required=True, metavar="SOURCE", help=SOURCE_HELP
)
weights = click.option(
    "--weights", default="", metavar="FOLDER", help="Trained weights, in place of the shipped ones."
)


def new_file(name: str) -> Path:
    if not (file := Path(name)).parent.is_dir():
        raise Refusal(f"cannot write {file}: there is no folder {file.parent}")
    return file


def folder(name: str) -> Path:
    (path := Path(name)).mkdir(parents=True, exist_ok=True)
    return path


def params(command: Any) -> Any:
    """Add --params, and the --namespace that decides which of the file's blocks apply."""
    file = click.option(
        "--params", type=Path, metavar="FILE", help="A parameter file, such as config/paper.yaml."
    )
    namespace = click.option(
        "--namespace",
        default="",
        metavar="NAME",
        help="The agent's.",
        expose_value=False,
        callback=lambda context, _, name: context.meta.update(namespace=name),
    )
    return file(namespace(command))


def chosen_namespace() -> str:
    """Return the --namespace that came with --params."""
    context = click.get_current_context(silent=True)
    return context.meta.get("namespace", "") if context else ""


def model(command: Any) -> Any:
    """Add --device and --weights."""
    return device(weights(command))
