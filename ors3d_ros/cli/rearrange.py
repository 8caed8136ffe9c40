"""`ors3d rearrange`: the next box to move."""

from pathlib import Path

import click

from ors3d_ros.cli import answers, options
from ors3d_ros.grant.config import GrantConfig


@click.command()
@click.argument("goal", required=False)
@options.scene
@options.weights
@options.batch
@options.as_json
def rearrange(
    goal: str | None, source: Path, weights: str, batch: str | None, as_json: bool
) -> None:
    """Choose the next box to move and its place, or say that GOAL is met."""
    respond = answers.answerer(goal, batch, as_json, "GOAL")

    from ors3d_ros.scene.sources.loading import load_scene_of_boxes

    config, scene = GrantConfig(weights=weights), load_scene_of_boxes(source)

    from ors3d_ros.agent import Agent

    agent = Agent(config)

    def answer(words: str) -> answers.Output:
        progress = agent.rearrange(words, scene)
        text = f"Rules: {progress.rules}.\nDone: the boxes are as the goal asks."
        if move := progress.move:
            where = "from ({:.2f}, {:.2f}, {:.2f}) to ({:.2f}, {:.2f}, {:.2f})"
            where = where.format(*move.pick.centre, *move.pose)
            text = f"Rules: {progress.rules}.\nNext of {progress.remaining}: {move.text}, {where}."
        return progress.to_json(), text

    respond(answer)
