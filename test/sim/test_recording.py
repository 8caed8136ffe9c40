import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ors3d_ros.sim import demo_kitchen, record, write_recording

DEMO = Path(__file__).parents[2] / "demo" / "kitchen"
SMALL = {"views": 6, "size": (96, 72)}


@pytest.fixture(scope="module")
def exact(kitchen):
    return list(record(kitchen, 0, flaws=False, **SMALL))


def test_written_depth_falls_in_the_written_boxes(kitchen, exact, tmp_path):
    write_recording(tmp_path, kitchen, exact, instances=True)
    lines = (tmp_path / "objects.jsonl").read_text().splitlines()
    boxes = np.array([json.loads(line)["box"] for line in lines])
    intrinsics = np.loadtxt(tmp_path / "intrinsic/intrinsic_depth.txt")
    seen = set()
    for number in range(len(exact)):
        depth = np.asarray(Image.open(tmp_path / f"depth/{number}.png")) / 1000
        ids = np.asarray(Image.open(tmp_path / f"instance/{number}.png")).astype(int) - 1
        rows, columns = np.nonzero((depth > 0) & (ids >= 0))
        z, owners = depth[rows, columns], ids[rows, columns]
        to_scene = np.loadtxt(tmp_path / f"pose/{number}.txt") @ np.linalg.inv(intrinsics)
        points = (to_scene @ [columns * z, rows * z, z, np.ones_like(z)])[:3].T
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
