"""`ors3d rearrange`, and its measures."""

import os
from pathlib import Path

import click

from ors3d_ros.cli import answers
from ors3d_ros.cli.planning import scene_option


@click.command()
@click.argument("goal", required=False)
@scene_option
@answers.weights_option
@answers.from_option
@answers.json_option
def rearrange(
    goal: str | None, source: Path, weights: str, batch: str | None, as_json: bool
) -> None:
    """Choose the next box to move and its place, or say that GOAL is met."""
    respond = answers.answerer(goal, batch, as_json, "GOAL")

    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.scene.sources.loading import load_scene_of_boxes

    config, scene = GrantConfig(weights=weights), load_scene_of_boxes(source)

    from ors3d_ros.agent import Agent

    agent = Agent(config)

    def answer(words: str) -> answers.Answer:
        progress = agent.rearrange(words, scene)
        text = f"Rules: {progress.rules}.\nDone: the boxes are as the goal asks."
        if move := progress.move:
            where = "from ({:.2f}, {:.2f}, {:.2f}) to ({:.2f}, {:.2f}, {:.2f})"
            where = where.format(*move.pick.centre, *move.pose)
            text = f"Rules: {progress.rules}.\nNext of {progress.remaining}: {move.text}, {where}."
        return progress.to_json(), text

    respond(answer)


@click.command("rearrange")
@click.option("--episodes", type=click.IntRange(min=1), default=110)
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option("--jobs", type=click.IntRange(min=1), help="Processes.  [default: a core each, to 8]")
@answers.weights_option
@answers.json_option
def evaluate(episodes: int, seed: int, jobs: int | None, weights: str, as_json: bool) -> None:
    """Valid steps and whole plans in unseen warehouses, with unseen wordings."""
    from ors3d_ros.evaluation.rearrange import measure_rearranging
    from ors3d_ros.grant.config import GrantConfig

    jobs = jobs or min(8, len(os.sched_getaffinity(0)))
    result = measure_rearranging(GrantConfig(device="cpu", weights=weights), episodes, seed, jobs)
    whole = {name: it for name, it in result.items() if not isinstance(it, dict | list)}
    rows = {"all": whole, **result["by_kind"], **result["by_boxes"]}
    lines = [f"{name}: {answers.row_text(row)}" for name, row in rows.items()]
    answers.show((result, "\n".join(lines + result["misses"])), as_json)
