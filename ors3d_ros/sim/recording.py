"""Posed, labelled RGB-D views of a room, and the folder that holds them."""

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
class LabelledFrame:
    frame: Frame
    instances: np.ndarray  # (H, W) int32: each pixel's object id, or -1 for wall, floor and ceiling


def record(
    room: Room, seed: int, *, views: int = 32, size: tuple[int, int] = (320, 240)
) -> Iterator[LabelledFrame]:
    """Tour a room with a camera of `size` (width, height) that has a real one's flaws."""
    rng = np.random.default_rng(seed)
    renderer, sensor = Renderer(room, rng), Sensor(rng)
    intrinsics = pinhole(size, rng.uniform(56, 74))
    cover, hand_held = min(rng.uniform(0.7, 1.3), 1.0), rng.random() < 0.7
    for pose in tour(room, views, rng, cover=cover, hand_held=hand_held):
        ideal = renderer.render(pose, intrinsics, size)
        frame = Frame(sensor.color(ideal), sensor.depth(ideal), intrinsics, sensor.pose(pose))
        yield LabelledFrame(frame, ideal.instances)


def write_frames(folder: Path, frames: Iterable[Frame]) -> None:
    """Write the frames in the layout of ScanNet's export."""
    for name in ("color", "depth", "pose", "intrinsic"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for number, frame in enumerate(frames):
        Image.fromarray(frame.color).save(folder / f"color/{number}.jpg", quality=88, optimize=True)
        Image.fromarray(frame.millimetres()).save(folder / f"depth/{number}.png")
        np.savetxt(folder / f"pose/{number}.txt", frame.pose, fmt="%.6f")
        if number == 0:
            padded = np.eye(4)
            padded[:3, :3] = frame.intrinsics
            for camera in ("color", "depth"):
                np.savetxt(folder / f"intrinsic/intrinsic_{camera}.txt", padded, fmt="%.6f")
