import json
from pathlib import Path

import numpy as np
import pytest

from ors3d_ros.scene.frame import Frame
from ors3d_ros.scene.sources.frame_folders import Recording
from ors3d_ros.sim.camera import look_at, pinhole, tour
from ors3d_ros.sim.demo import demo_kitchen
from ors3d_ros.sim.generator import generate_room
from ors3d_ros.sim.recording import record, write_frames
from ors3d_ros.sim.renderer import Renderer

DEMO = Path(__file__).parents[2] / "demo" / "kitchen"
SMALL = {"views": 6, "size": (96, 72)}


def test_written_depth_falls_in_the_boxes_of_its_objects(kitchen, tmp_path):
    rng, intrinsics = np.random.default_rng(0), pinhole(SMALL["size"], 70)
    renderer, poses = Renderer(kitchen, rng), tour(kitchen, SMALL["views"], rng)
    images = [renderer.render(pose, intrinsics, SMALL["size"]) for pose in poses]
    frames = [
        Frame(image.color.astype(np.uint8), image.depth, intrinsics, pose)
        for image, pose in zip(images, poses, strict=True)
    ]
    write_frames(tmp_path, frames)
    boxes, seen = np.array([item.box for item in kitchen.objects]), set()
    for frame, image in zip(Recording(tmp_path), images, strict=True):
        frame = frame.without(image.instances < 0)
        points, owners = frame.points(), image.instances[frame.depth > 0]
        assert (points > boxes[owners, :3] - 0.003).all()
        assert (points < boxes[owners, 3:] + 0.003).all()
        seen |= set(owners)
    assert len(seen) > len(boxes) / 2


def test_flaws_are_repeatable_and_leave_most_readings(kitchen):
    first, second = (list(record(kitchen, 1, **SMALL)) for _ in range(2))
    for one, other in zip(first, second, strict=True):
        assert np.array_equal(one.frame.color, other.frame.color)
        assert np.array_equal(one.frame.depth, other.frame.depth)
        assert one.frame.depth.dtype == np.float32
    assert 0.01 < np.mean([view.frame.depth == 0 for view in first]) < 0.5


def test_the_shipped_kitchen_is_the_one_that_the_code_builds():
    shipped = [json.loads(line) for line in (DEMO / "objects.jsonl").read_text().splitlines()]
    for row, item in zip(shipped, demo_kitchen().objects, strict=True):
        assert row["label"] == item.label
        assert row["box"] == pytest.approx(item.box, abs=0.001)


def test_a_mirror_shows_the_room_and_its_depth_lies_behind_the_glass():
    room = next(
        room
        for room in map(generate_room, range(20))
        if any(thing.label == "mirror" for thing in room.objects)
    )
    box = np.reshape(next(thing.box for thing in room.objects if thing.label == "mirror"), (2, 3))
    middle, across = box.mean(axis=0), np.eye(3)[np.ptp(box, axis=0).argmin()]
    inward = np.mean([np.reshape(thing.box, (2, 3)).mean(axis=0) for thing in room.objects], 0)
    pose = look_at(middle + 0.5 * across * np.sign((inward - middle) @ across), middle)
    plain, true = (
        Renderer(room, np.random.default_rng(0), mirrors=mirrors).render(
            pose, pinhole((32, 24), 20), (32, 24)
        )
        for mirrors in (False, True)
    )
    assert np.median(true.depth) > np.median(plain.depth) + 0.4
