"""The kitchen that `ors3d demo` plays."""

import json
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from ors3d_ros.scene.frame import Frame
from ors3d_ros.sim.camera import look_at, pinhole, tour
from ors3d_ros.sim.catalogue import catalogue, load
from ors3d_ros.sim.fittings import fit_run
from ors3d_ros.sim.layout import Layout
from ors3d_ros.sim.recording import write_frames
from ors3d_ros.sim.renderer import Renderer
from ors3d_ros.sim.room import Room
from ors3d_ros.sim.shape import Shape
from ors3d_ros.sim.stock import Stock, label_of
from ors3d_ros.sim.tables import table

_SEED = 1
_TOUR_VIEWS, _SIZE, _FIELD_OF_VIEW = 29, (640, 480), 69
_OFF_LATTICE = 0.0037  # metres


def demo_kitchen() -> Room:
    plan, rng = table("demo"), np.random.default_rng(_SEED)
    stock = Stock(rng)
    for name, (pattern, colour) in plan["finishes"].items():
        stock.palette.fix(name, pattern, colour)

    def fetch(name: str, width: float | None = None) -> tuple[str, Shape]:
        model = catalogue().get(name)
        return (model.label, load(model)) if model else (name, stock.design(name, width))

    layout = Layout(np.array(plan["size"]), stock, rng)
    fit_run(layout, 0, 0.0, [fetch(*unit) for unit in plan["run"]])
    for name, *position, degrees in plan["objects"]:
        name, shape = fetch(name)
        foot = np.array(position)
        layout.add(label_of(name), shape, foot, np.radians(degrees), layout.beneath(foot))
    return layout.finish("kitchen", 0.0, layout.size * [-0.5, -0.5, 0] + _OFF_LATTICE)


def write_demo(folder: Path | str) -> None:
    """Render the recording that demo/kitchen holds."""
    room = demo_kitchen()
    write_frames(Path(folder), _frames(room))
    rows = [
        {"id": item.id, "label": item.label, "box": item.box.round(3).tolist()}
        for item in room.objects
    ]
    Path(folder, "objects.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def _frames(room: Room) -> Iterator[Frame]:
    """Yield exact depth, which compresses well, and colour smoothed from twice the resolution."""
    rng = np.random.default_rng(_SEED)
    renderer = Renderer(room, rng)
    intrinsics, double = pinhole(_SIZE, _FIELD_OF_VIEW), (2 * _SIZE[0], 2 * _SIZE[1])
    close_ups = [room.pose @ look_at(*ends) for ends in np.array(table("demo")["close_ups"])]
    for pose in tour(room, _TOUR_VIEWS, rng) + close_ups:
        depth = renderer.render(pose, intrinsics, _SIZE).depth
        fine = renderer.render(pose, pinhole(double, _FIELD_OF_VIEW), double).color
        color = cv2.resize(fine.clip(0, 255).astype(np.uint8), _SIZE, interpolation=cv2.INTER_AREA)
        yield Frame(color, depth, intrinsics, pose)
