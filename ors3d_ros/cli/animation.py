"""A run in the simulated home as a short GIF: the map beside what the camera sees."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ors3d_ros.scene.drawing import draw_room
from ors3d_ros.scene.scene import Scene
from ors3d_ros.sentences import clock_face
from ors3d_ros.sim.shape import turn

_BLUE = "#0969da"
_MOVING, _READING = 180, 1100  # milliseconds of a frame, and of one with a new sentence
_APART = 0.9  # metres that the robot moves between two frames


class Still(NamedTuple):
    time: float
    trail: np.ndarray  # (N, 2), which ends at the robot
    view: np.ndarray  # (H, W, 3)
    said: str
    timers: tuple[str, ...]


def animate(stills: Sequence[Still], scene: Scene, task: str, file: Path) -> None:
    figure = Figure(figsize=(8.4, 4.6), dpi=100)
    canvas, write = FigureCanvasAgg(figure), partial(figure.text, parse_math=False, va="top")
    write(0.02, 0.98, textwrap.fill(f'"{task}"', 112), size=9.5, style="italic")
    width, depth, _ = np.ptp(scene.points, axis=0)
    landscape = turn(np.pi / 2 * (depth > width))
    turned = replace(scene, points=scene.points @ landscape.T)
    plan = draw_room(figure.add_axes((0.01, 0.14, 0.5, 0.73)), turned)
    camera = figure.add_axes((0.53, 0.255, 0.45, 0.615))
    for axes in (plan, camera):
        axes.set_axis_off()
    [trail], [robot] = (
        plan.plot([], [], color=_BLUE, lw=1),
        plan.plot([], [], "o", color=_BLUE, ms=13),
    )
    view = camera.imshow(stills[0].view)
    clock = write(0.53, 0.24, "", size=9, family="monospace")
    said = write(0.02, 0.115, "", size=10.5, weight="bold")
    frames, times, last = [], [], None
    for still, following in zip(stills, [*stills[1:], None], strict=True):
        ends_a_sentence = following is None or following.said != still.said
        if (
            last
            and not ends_a_sentence
            and np.linalg.norm(still.trail[-1] - last.trail[-1]) < _APART
        ):
            continue
        trail.set_data(*(way := landscape[:2, :2] @ still.trail.T))
        robot.set_data(*way[:, -1:])
        view.set_data(still.view)
        clock.set_text("\n".join([clock_face(still.time), *still.timers]))
        said.set_text(textwrap.fill(still.said, 92, max_lines=2))
        canvas.draw()
        frames.append(Image.fromarray(np.asarray(canvas.buffer_rgba())[..., :3]))
        times.append(_READING if ends_a_sentence else _MOVING)
        last = still
    times[-1] *= 4
    sample = Image.fromarray(np.vstack([np.asarray(frame)[::3, ::3] for frame in frames]))
    palette = sample.quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(file, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)
