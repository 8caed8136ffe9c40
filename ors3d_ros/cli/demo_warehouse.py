"""`ors3d demo warehouse`: the agent over ROS 2, with simulated cameras and a simulated arm."""

import random
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from ors3d_ros.apps import warehouse_robot
from ors3d_ros.cli import answers
from ors3d_ros.cli.demo_agent import running_agent
from ors3d_ros.cli.picture import save
from ors3d_ros.errors import Refusal
from ors3d_ros.plan import Move
from ors3d_ros.resources import share
from ors3d_ros.scene.drawing import draw_room
from ors3d_ros.scene.scene import Scene
from ors3d_ros.sim.warehouse import judge
from ors3d_ros.sim.warehouse.cameras import look_over, views
from ors3d_ros.sim.warehouse.generator import generate_warehouse

_BOXES, _SEED = 6, 3


def run(goal: str, arguments: Mapping[str, str], picture: Path) -> answers.Output:
    world = generate_warehouse(random.Random(_SEED), {"only": "pallet"}, _BOXES)
    rng, moves = np.random.default_rng(_SEED), list[Move]()
    before = look_over(world, rng)

    def put_down(move: Move) -> None:
        nonlocal world
        x, y, z, yaw = move.pose
        box, cell = judge.picked(world, move.pick.mask), judge.aimed_at(world, np.array([x, y, z]))
        if not (box and cell and judge.stands(world, cell, (x, y, yaw))):
            raise Refusal(f"the simulated arm could not {move.text}")
        world = world.moved(box, cell, (x, y, yaw))
        moves.append(move)
        answers.note(f"{len(moves)}. {move.text.capitalize()}.")

    own = {"params_file": str(share("config", "warehouse.yaml")), "step_mode": "action"}
    with running_agent({**arguments, **own, "confirm": "false"}) as client:
        answers.note(f"Goal: {goal}")
        said = warehouse_robot.rearrange(client, goal, lambda: views(world, rng), put_down)
    _draw(goal, before, look_over(world, rng), moves, picture)
    fields = {"done": True, "moves": [move.text for move in moves], "picture": str(picture)}
    return fields, f"After {len(moves)} moves, {said}.\nThe picture is {picture}"


def _draw(goal: str, before: Scene, after: Scene, moves: Sequence[Move], file: Path) -> None:
    figure = Figure(figsize=(12, 6.4), layout="constrained")
    figure.suptitle(textwrap.fill(goal, 110), parse_math=False)
    left, right = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, scene, title in ((left, before, "Before, with each move"), (right, after, "After")):
        draw_room(axes, scene, 0.09).set(xlim=(-5, 5), ylim=(-5, 5), title=title)
    badge = {"boxstyle": "circle", "facecolor": "white"}
    arrow = {"arrowstyle": "-|>", "color": "black", "linewidth": 1.2}
    for number, move in enumerate(moves, 1):
        x, y, _ = move.pick.centre
        left.annotate("", (move.pose[0], move.pose[1]), (x, y), arrowprops=arrow)
        side = 1 if move.pick.box[2] > 0.25 else -1  # so that both boxes of a pile have room
        left.text(x + 0.45 * side, y + 0.45, str(number), ha="center", va="center", bbox=badge)
    save(figure, file)
