"""Draws a room from above, on Matplotlib's axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.space.floor_height import floor_height

_CEILING = 2.0  # metres; what is higher would hide the room


def draw_room(axes: Axes, scene: Scene, dot: float = 0.03) -> Axes:
    """Draw each point below the ceiling as a square of about `dot` metres."""
    z = scene.points[:, 2]
    order = np.argsort(z)[: np.count_nonzero(z < floor_height(scene.points) + _CEILING)]
    x, y, _ = scene.points[order].T
    area = (dot * 440 / max(np.ptp(y), np.ptp(x) * 0.65, 0.5)) ** 2
    axes.scatter(x, y, area, scene.colors[order] / 255, marker="s", linewidths=0, rasterized=True)
    axes.set(aspect="equal", xlabel="x (m)", ylabel="y (m)")
    return axes


def draw_box(axes: Axes, box: Sequence[float], color: Any) -> None:
    left, bottom, _, right, top, _ = box
    size = right - left, top - bottom
    axes.add_patch(Rectangle((left, bottom), *size, fill=False, color=color, linewidth=2))
