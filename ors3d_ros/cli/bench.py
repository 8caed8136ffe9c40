"""`ors3d bench`: how fast each part is."""

from contextlib import nullcontext
from pathlib import Path

import click

from ors3d_ros.cli import answers, options
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.resources import share


@click.group()
def bench() -> None:
    """Measure speed, beside a baseline in the same run."""


@bench.command()
@click.option("--seed", type=int, default=0)
@options.as_json
def solver(seed: int, as_json: bool) -> None:
    """The scheduler's speed, and the minutes that it saves."""
    from ors3d_ros.evaluation import solver_bench

    answers.show_rows(solver_bench.run(seed), as_json)


@bench.command()
@click.option("--runs", type=click.IntRange(min=1), default=10_000)
@click.option("--seed", type=int, default=0)
@options.as_json
def executor(runs: int, seed: int, as_json: bool) -> None:
    """Rechecks and total time when things go wrong, against keeping the first order."""
    from ors3d_ros.evaluation import executor_bench

    answers.show_rows(executor_bench.run(runs, seed), as_json)


@bench.command()
@click.argument("source", type=Path, required=False)
@click.option("--random-weights", is_flag=True, help="Of the same shapes: nothing is downloaded.")
@options.device
@options.as_json
def model(source: Path | None, random_weights: bool, device: str, as_json: bool) -> None:
    """Encoding SOURCE, or the demo kitchen; catching up; and grounding a task in it."""
    from ors3d_ros.evaluation import model_bench
    from ors3d_ros.evaluation.random_models import random_models
    from ors3d_ros.scene.sources.loading import load_scene

    config, scene = GrantConfig(device=device), load_scene(source or share("demo", "kitchen"))
    with random_models(config) if random_weights else nullcontext(config) as config:
        answers.show_rows(model_bench.run(scene, config), as_json)


@bench.command()
@options.as_json
def start(as_json: bool) -> None:
    """A plan of one chore from a new process, against importing torch."""
    from ors3d_ros.evaluation import start_bench

    answers.show_rows(start_bench.run(), as_json)


@bench.command()
@click.option("--rooms", type=click.IntRange(1, 1000), default=10, help="And ten times as many.")
@options.as_json
def training(rooms: int, as_json: bool) -> None:
    """The memory of training the encoder on ten times the rooms."""
    from ors3d_ros.evaluation import training_bench

    answers.show_rows(training_bench.run(rooms), as_json)


@bench.command()
@click.option("--minutes", type=click.FloatRange(0, 1440), default=0, help="Also drive this long.")
@click.option("--rate", type=click.FloatRange(0.1, 60), default=30, help="Hz, on that drive.")
@click.option("--rooms", type=click.IntRange(0, 50), default=0, help="Also map this many rooms.")
@options.as_json
def fusion(minutes: float, rate: float, rooms: int, as_json: bool) -> None:
    """Following a 30 Hz VGA camera on one core, against Open3D on every frame."""
    from ors3d_ros.evaluation import fusion_bench

    answers.show_rows(fusion_bench.run(minutes, rate, rooms), as_json)


@bench.command()
@options.device
@options.as_json
def agent(device: str, as_json: bool) -> None:
    """Replies and memory of the real nodes, on the demo kitchen."""
    from ors3d_ros.cli import agent_bench

    answers.show_rows(agent_bench.run(device), as_json)


@bench.command()
@click.option("--seed", type=click.IntRange(min=0), default=0)
@options.as_json
def rearrange(seed: int, as_json: bool) -> None:
    """Choosing a move among 30 boxes, against fusing the views."""
    from ors3d_ros.evaluation import rearrange_bench

    answers.show_rows(rearrange_bench.run(seed), as_json)
