"""The commands that make and keep scenes."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ors3d_ros.cli import answers, options
from ors3d_ros.cli.params import configured
from ors3d_ros.errors import Refusal


@click.command()
@click.argument("source", type=Path)
@click.option(
    "-o",
    "--output",
    type=Path,
    required=True,
    metavar="OUT",
    help="A saved scene, or only its cloud if OUT ends in .ply or .pcd.",
)
@click.option("--no-encode", is_flag=True, help="Run no model: planning then encodes the scene.")
@options.params
@options.device
@options.as_json
def fuse(
    source: Path, output: Path, no_encode: bool, params: Path | None, device: str, as_json: bool
) -> None:
    """Fuse SOURCE, a folder of frames or a rosbag2 recording, into a scene."""
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.scene.camera.rig import RigConfig
    from ors3d_ros.scene.fusion.integration import FusionConfig
    from ors3d_ros.scene.sources.loading import read_source
    from ors3d_ros.scene.sources.saving import (
        check_output,
        is_cloud_name,
        save_scene,
        with_names_of,
    )

    check_output(output)
    grant = configured(GrantConfig, params, "grant", device=device)
    fusion = configured(FusionConfig, params, "perception")
    scene = read_source(source, fusion, configured(RigConfig, params, "perception"))
    scene = with_names_of(output, scene)
    if not no_encode and not is_cloud_name(output):
        from tqdm import tqdm

        from ors3d_ros.grant.model import Grant

        views = Grant(grant).scene_encoder.views
        with tqdm(desc="Encoding the scene", unit="view", leave=False, disable=None) as bar:
            views.look(scene, lambda done, _: bar.update(done - bar.n))
        scene = replace(scene, encodings={name: views.saved(name) for name in views.names})
    save_scene(scene, output)
    counts = {
        "points": len(scene.points),
        "keyframes": len(scene.keyframes),
        "names": len(scene.names),
    }
    answers.show((counts, f"Wrote {counts['points']} points to {output}"), as_json)


@click.group("scene")
def scene_commands() -> None:
    """Save, load or clear the running agent's scene, or go back to the one before."""


@scene_commands.command()
@click.argument("file", type=Path)
@options.namespace
@options.as_json
def save(file: Path, namespace: str, as_json: bool) -> None:
    """Save the scene to FILE, or only its cloud if FILE ends in .ply or .pcd."""
    from ors3d_ros.srv import SceneFile

    _ask(namespace, SceneFile, "scene/save", as_json, path=str(file.absolute()))


@scene_commands.command()
@click.argument("source", type=Path)
@options.namespace
@options.as_json
def load(source: Path, namespace: str, as_json: bool) -> None:
    """Replace the scene with SOURCE."""
    from ors3d_ros.srv import SceneFile

    _ask(namespace, SceneFile, "scene/load", as_json, path=str(source.absolute()))


@scene_commands.command()
@options.namespace
@options.as_json
def clear(namespace: str, as_json: bool) -> None:
    """Forget the scene and its names, and map anew."""
    from std_srvs.srv import Trigger

    _ask(namespace, Trigger, "scene/clear", as_json)


@scene_commands.command()
@options.namespace
@options.as_json
def undo(namespace: str, as_json: bool) -> None:
    """Go back to the scene that was there before, with its names."""
    from std_srvs.srv import Trigger

    _ask(namespace, Trigger, "scene/undo", as_json)


def _ask(namespace: str, kind: Any, service: str, as_json: bool, **fields: str) -> None:
    from ors3d_ros.nodes.client import connect

    with connect(namespace) as client:
        reply = client.call(kind, service, kind.Request(**fields))
    if not reply.success:
        raise Refusal(reply.message)
    answers.show(({"message": reply.message}, reply.message), as_json)
