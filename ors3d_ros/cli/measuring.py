"""`ors3d eval` and `ors3d bench`."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from ors3d_ros.cli import answers, rearranging, speech_eval
from ors3d_ros.cli.params import configured, params_option
from ors3d_ros.errors import Refusal

data_option = click.option(
    "--data",
    type=Path,
    envvar="ORS3D_DATA",
    show_envvar=True,
    default="../shared/data",
    metavar="FOLDER",
    help="Labelled rooms and tasks.",
)


@click.group("eval", commands=[speech_eval.speech, rearranging.evaluate])
def evaluate() -> None:
    """Measure accuracy."""


@evaluate.command()
@data_option
@params_option
@answers.device_option
@answers.weights_option
@answers.json_option
def reading(data: Path, params: Path | None, device: str, weights: str, as_json: bool) -> None:
    """How well tasks are read, on text that was not trained on."""
    from ors3d_ros.evaluation.reading import measure_reading
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant

    config = configured(GrantConfig, params, "grant", device=device, weights=weights)
    _show_rows(measure_reading(Grant(config), data), as_json)


@evaluate.command()
@click.argument("folder", type=Path)
@click.option("--scenes", type=Path, metavar="FOLDER", help="SceneVerse, if not in FOLDER.")
@click.option("--split", type=click.Choice(["train", "test"]), default="test")
@click.option("--predictions", type=Path, metavar="FILE", help="Score these, and not our model.")
@click.option("--save", type=Path, metavar="FILE", help="Keep our model's predictions here.")
@click.option("--own-order", is_flag=True, help="The model orders the steps, with no solver.")
@params_option
@answers.device_option
@answers.weights_option
@answers.json_option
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
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant
    from ors3d_ros.training.ors3d60k import Release

    release = Release(folder, scenes or folder)
    tasks = release.tasks(split)
    if predictions:
        made = read_predictions(predictions, tasks)
    else:
        model = Grant(configured(GrantConfig, params, "grant", device=device, weights=weights))
        made = predict(model, release, tasks, own_order=own_order, save=save)
    _show_rows(measure_ors3d(release, tasks, made), as_json)


@evaluate.command()
@data_option
@click.option("--ablate", is_flag=True, help="Also leave out each kind of evidence in turn.")
@click.option("--misses", type=Path, metavar="FOLDER", help="Draw each miss here.")
@answers.device_option
@answers.weights_option
@answers.json_option
def grounding(
    data: Path, ablate: bool, misses: Path | None, device: str, weights: str, as_json: bool
) -> None:
    """How often the right object is found, and how honest the scores are."""
    from ors3d_ros.evaluation.grounding import measure_grounding
    from ors3d_ros.evaluation.relations import measure_relations
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant

    model = Grant(GrantConfig(device=device, weights=weights))
    _show_rows(measure_grounding(model, data, ablate=ablate, misses=misses), as_json)
    if (data / "relations").is_dir():
        _show_rows(measure_relations(model, data / "relations"), as_json)


@evaluate.command()
@data_option
@click.option("--rooms", type=click.IntRange(min=0), default=20, help="Generated, for the plans.")
@click.option("--out", type=Path, default="runs", metavar="FOLDER", help="Keeps those rooms.")
@answers.device_option
@answers.weights_option
@answers.json_option
def talk(data: Path, rooms: int, out: Path, device: str, weights: str, as_json: bool) -> None:
    """Many targets, questions, detection, captions, and plans for a goal."""
    from ors3d_ros.evaluation.goal_plans import measure_goal_plans
    from ors3d_ros.evaluation.talk import measure_talk
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant

    model = Grant(GrantConfig(device=device, weights=weights))
    _show_rows(measure_talk(model, data), as_json)
    _show_rows(measure_goal_plans(model, out, rooms), as_json)


@evaluate.command()
@data_option
@answers.json_option
def boxes(data: Path, as_json: bool) -> None:
    """Whether the touching boxes in a real frame, rooms/pallet, come out one by one."""
    from ors3d_ros.evaluation.touching_boxes import measure_touching

    _show_rows([measure_touching(data / "rooms" / "pallet")], as_json)


@click.group()
def bench() -> None:
    """Measure speed, beside a baseline in the same run."""


@bench.command()
@click.option("--seed", type=int, default=0)
@answers.json_option
def solver(seed: int, as_json: bool) -> None:
    """The scheduler's speed, and the minutes that it saves."""
    from ors3d_ros.evaluation import solver_bench

    _show_rows(solver_bench.run(seed), as_json)


@bench.command()
@click.option("--runs", type=click.IntRange(min=1), default=10_000)
@click.option("--seed", type=int, default=0)
@answers.json_option
def executor(runs: int, seed: int, as_json: bool) -> None:
    """Rechecks and total time when things go wrong, against keeping the first order."""
    from ors3d_ros.evaluation import executor_bench

    _show_rows(executor_bench.run(runs, seed), as_json)


@bench.command()
@click.argument("source", type=Path, required=False)
@click.option("--random-weights", is_flag=True, help="Of the same shapes: nothing is downloaded.")
@answers.device_option
@answers.json_option
def model(source: Path | None, random_weights: bool, device: str, as_json: bool) -> None:
    """Encoding SOURCE, or the demo kitchen; catching up; and grounding a task in it."""
    from ors3d_ros.evaluation import model_bench
    from ors3d_ros.evaluation.random_models import random_models
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.resources import share
    from ors3d_ros.scene.sources.loading import load_scene

    config, scene = GrantConfig(device=device), load_scene(source or share("demo", "kitchen"))
    with random_models(config) if random_weights else nullcontext(config) as config:
        _show_rows(model_bench.run(scene, config), as_json)


@bench.command()
@click.option("--minutes", type=click.FloatRange(0, 1440), default=0, help="Also drive this long.")
@click.option("--rate", type=click.FloatRange(0.1, 60), default=30, help="Hz, on that drive.")
@click.option("--rooms", type=click.IntRange(0, 50), default=0, help="Also map this many rooms.")
@answers.json_option
def fusion(minutes: float, rate: float, rooms: int, as_json: bool) -> None:
    """Following a 30 Hz VGA camera on one core, against Open3D on every frame."""
    from ors3d_ros.evaluation import fusion_bench

    _show_rows(fusion_bench.run(minutes, rate, rooms), as_json)


@bench.command()
@answers.device_option
@answers.json_option
def agent(device: str, as_json: bool) -> None:
    """Replies and memory of the real nodes, on the demo kitchen."""
    from ors3d_ros.cli import agent_bench

    _show_rows(agent_bench.run(device), as_json)


@bench.command()
@click.option("--seed", type=click.IntRange(min=0), default=0)
@answers.json_option
def rearrange(seed: int, as_json: bool) -> None:
    """Choosing a move among 30 boxes, against fusing the views."""
    from ors3d_ros.evaluation import rearrange_bench

    _show_rows(rearrange_bench.run(seed), as_json)


def _show_rows(rows: Iterable[Mapping[str, Any]], as_json: bool) -> None:
    for row in rows:
        answers.show((row, answers.row_text(row)), as_json)
