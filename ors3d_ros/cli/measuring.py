"""`ors3d eval` and `ors3d bench`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import click

from ors3d_ros.cli import answers

data_option = click.option(
    "--data",
    type=Path,
    envvar="ORS3D_DATA",
    show_envvar=True,
    default="../shared/data",
    metavar="FOLDER",
    help="Labelled rooms and tasks.",
)


@click.group("eval")
def evaluate() -> None:
    """Measure accuracy."""


@evaluate.command()
@data_option
@answers.device_option
@answers.weights_option
@answers.json_option
def reading(data: Path, device: str, weights: str, as_json: bool) -> None:
    """How well tasks are read, on text that was not trained on."""
    from ors3d_ros.evaluation.reading import measure_reading
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant

    _show_rows(measure_reading(Grant(GrantConfig(device=device, weights=weights)), data), as_json)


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


def _show_rows(rows: Iterable[Mapping[str, Any]], as_json: bool) -> None:
    for row in rows:
        cells = (f"{k} {v:.3g}" if isinstance(v, float) else f"{k} {v}" for k, v in row.items())
        answers.show((row, ", ".join(cells)), as_json)
