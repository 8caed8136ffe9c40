"""A picture of a wrong guess beside the right objects."""

import textwrap
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from ors3d_ros.plan import Target
from ors3d_ros.scene.drawing import draw_box, draw_room
from ors3d_ros.scene.scene import Scene


def draw_miss(scene: Scene, text: str, guess: Target, right: np.ndarray, file: Path) -> None:
    figure = Figure(figsize=(7, 7), layout="constrained")
    axes = draw_room(figure.subplots(), scene)
    for box in right:
        draw_box(axes, box, "limegreen")
    draw_box(axes, guess.box, "red")
    verdict = f'"{guess.phrase}", score {guess.score:.2f}. Red: the guess. Green: right.'
    axes.set_title(f"{textwrap.fill(text, 80)}\n{verdict}", fontsize=9, parse_math=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=90)
