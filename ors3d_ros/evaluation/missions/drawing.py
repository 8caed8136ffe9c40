"""An episode from above: the robot's way, and where each thing was, is and should be."""

import textwrap

import numpy as np
from matplotlib.figure import Figure

from ors3d_ros.scene.drawing import draw_box, draw_room
from ors3d_ros.scene.scene import Scene
from ors3d_ros.sim.home.episode import Episode
from ors3d_ros.sim.home.judge import Judgement

_RIGHT, _LOST, _STRAY = "#1a7f37", "#cf222e", "#bf8700"


def draw_episode(episode: Episode, judgement: Judgement, scene: Scene) -> Figure:
    figure, world = Figure(figsize=(12, 9), layout="constrained"), episode.world
    figure.suptitle(textwrap.fill(episode.script.request, 120), parse_math=False)
    axes = draw_room(figure.subplots(), scene)
    axes.plot(*np.transpose(episode.robot.trail), color="#0969da", linewidth=1, label="the robot")
    axes.plot(*episode.robot.trail[0], "*", color="#0969da", markersize=16, label="the person")
    notes: dict[int, tuple[str, list[str]]] = {}
    for deed in world.deeds:
        if isinstance(deed.to, int):
            notes[deed.to] = _STRAY, [f"{deed.what}: not asked for"]
    for verdict in sorted(judgement.verdicts, key=lambda verdict: bool(verdict.lost_to)):
        chore, colour = verdict.chore, _LOST if verdict.lost_to else _RIGHT
        outcome = f"lost to {verdict.lost_to}" if verdict.lost_to else "right"
        for named, text in (
            (chore.place, "destination"),
            (chore.target, f"{chore.kind}: {outcome}"),
        ):
            if named and isinstance(named.id, int):
                earlier = notes.get(named.id, (_STRAY, []))
                notes[named.id] = colour, [*(earlier[1] if earlier[0] != _STRAY else []), text]
    for key, (colour, lines) in notes.items():
        item = world.items[key]
        draw_box(axes, item.box.tolist(), colour)
        label = {"facecolor": "white", "edgecolor": colour, "alpha": 0.9}
        axes.text(
            item.box[3] + 0.1, item.box[4], "\n".join([item.label, *lines]), bbox=label, size=8
        )
        if item.shift.any():
            arrow = {"arrowstyle": "-|>", "color": colour}
            (x, y, _), (east, north, _) = item.foot, item.shift
            axes.annotate("", (x, y), (x - east, y - north), arrowprops=arrow)
    axes.legend(loc="upper right")
    return figure
