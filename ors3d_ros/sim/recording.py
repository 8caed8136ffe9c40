"""Posed, labelled RGB-D views of a room, and the folder that holds them."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from ors3d_ros.scene.frame import Frame
from ors3d_ros.sim.camera import pinhole, tour
from ors3d_ros.sim.renderer import Renderer
from ors3d_ros.sim.room import Room
from ors3d_ros.sim.sensor import Sensor


@dataclass(frozen=True, eq=False)
class View:
    frame: Frame
    instances: np.ndarray  # (H, W) int32: each pixel's object id, or -1 for wall, floor and ceiling


def record(
    room: Room,
    seed: int,
    *,
    views: int = 32,
    size: tuple[int, int] = (320, 240),
    flaws: bool = True,
) -> Iterator[View]:
    """Tours a room with a camera of `size` (width, height).

    Without `flaws`, images and poses are exact and the tour goes all the way round.
    """
    rng = np.random.default_rng(seed)
    renderer, sensor = Renderer(room, rng), Sensor(rng)
    intrinsics = pinhole(size, rng.uniform(56, 74))
    cover, hand_held = min(rng.uniform(0.7, 1.3), 1.0), rng.random() < 0.7
    for pose in tour(room, views, rng, cover=cover if flaws else 1.0, hand_held=hand_held):
        ideal = renderer.render(pose, intrinsics, size)
        if flaws:
            frame = Frame(sensor.color(ideal), sensor.depth(ideal), intrinsics, sensor.pose(pose))
        else:
            frame = Frame(ideal.color.clip(0, 255).astype(np.uint8), ideal.depth, intrinsics, pose)
        yield View(frame, ideal.instances)


def write_recording(
    folder: Path | str, room: Room, views: Iterable[View], *, instances: bool = False
) -> None:
    """Writes ScanNet's export layout and objects.jsonl.

    With `instances`, instance/N.png holds each pixel's object id plus one, in 16 bits.
    """
    folder, views = Path(folder), list(views)
    write_frames(folder, (view.frame for view in views))
    for number, view in enumerate(views) if instances else ():
        (folder / "instance").mkdir(exist_ok=True)
        _write_png(folder / f"instance/{number}.png", view.instances + 1)
    rows = ({"id": o.id, "label": o.label, "box": o.box.round(3).tolist()} for o in room.objects)
    (folder / "objects.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def write_frames(folder: Path, frames: Iterable[Frame]) -> None:
    for name in ("color", "depth", "pose", "intrinsic"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for number, frame in enumerate(frames):
        Image.fromarray(frame.color).save(folder / f"color/{number}.jpg", quality=88, optimize=True)
        _write_png(folder / f"depth/{number}.png", np.round(frame.depth * 1000))
        np.savetxt(folder / f"pose/{number}.txt", frame.pose, fmt="%.6f")
        if number == 0:
            padded = np.eye(4)
            padded[:3, :3] = frame.intrinsics
            for camera in ("color", "depth"):
                np.savetxt(folder / f"intrinsic/intrinsic_{camera}.txt", padded, fmt="%.6f")


def _write_png(path: Path, values: np.ndarray) -> None:
    Image.fromarray(values.astype(np.uint16)).save(path)
