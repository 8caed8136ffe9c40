import functools
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from missions import Desk

from ors3d_ros.apps.processes import loopback_environment
from ors3d_ros.scene.boxes import box_iou
from ors3d_ros.scene.sources.loading import load_scene

ROOT = Path(__file__).parents[1]
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
# Each worker has its own, and begins anywhere among them, in case the tests are run twice at once.
DOMAINS = itertools.islice(itertools.cycle(range(1 + WORKER, 101, WORKERS)), os.getpid() % 50, None)
os.environ["ROS_PYTHON_CHECK_FIELDS"] = "1"  # read when a message is first imported


@pytest.fixture(scope="session")
def data():
    """The folder of real rooms and tasks, which the project may not hold itself."""
    folder = Path(os.environ.get("ORS3D_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"no real data in {folder}: set ORS3D_DATA")
    return folder


@pytest.fixture(scope="session", autouse=True)
def loopback(tmp_path_factory):
    """No test speaks beyond this machine, or writes to the user's ROS home."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in loopback_environment(next(DOMAINS)).items():
            patch.setenv(name, value)
        patch.setenv("ROS_HOME", str(tmp_path_factory.mktemp("ros_home")))
        yield


@pytest.fixture(scope="session")
def fresh_domain():
    return lambda: str(next(DOMAINS))


@pytest.fixture(scope="session")
def ors3d():
    """Runs the real command with --json, and gives its exit status, objects and standard error."""

    def run(*arguments, stdin=None):
        command = [sys.executable, "-m", "ors3d_ros.cli", *map(str, arguments), "--json"]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=800)
        assert "Traceback" not in done.stderr, done.stderr
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    return run


@pytest.fixture(scope="session")
def kitchen_folder():
    return ROOT / "demo" / "kitchen"


@pytest.fixture(scope="session")
def kitchen(kitchen_folder):
    return load_scene(kitchen_folder)


@pytest.fixture(scope="session")
def kitchen_queries(grant, kitchen):
    return grant.encode(kitchen)


@pytest.fixture(scope="session")
def overlap(kitchen_folder):
    """A box's best IoU with the true boxes of a label."""

    def best(box, label, room=kitchen_folder):
        objects = map(json.loads, (room / "objects.jsonl").read_text().splitlines())
        return max(box_iou(box, thing["box"]) for thing in objects if thing["label"] == label)

    return best


@pytest.fixture(scope="session")
def grant():
    from ors3d_ros.grant.config import GrantConfig
    from ors3d_ros.grant.model import Grant

    return Grant(GrantConfig())


@pytest.fixture(scope="session")
def spoken(tmp_path_factory):
    """Words to a file, and to its samples at 16 kHz, in the voice of Piper."""
    from ors3d_ros.evaluation.speech import say_with_piper
    from ors3d_ros.speech.audio import read_sound

    @functools.cache
    def say(text):
        say_with_piper(text, file := tmp_path_factory.mktemp("speech") / "said.wav")
        return SimpleNamespace(file=file, samples=read_sound(file))

    return say


@pytest.fixture
def make_desk(tmp_path):
    desks = []

    def make(*subtasks, **config):
        desks.append(Desk(tmp_path / f"journal-{len(desks)}.sqlite3", *subtasks, **config))
        return desks[-1]

    yield make
    for desk in desks:
        desk.journal.close()


@pytest.fixture(scope="session")
def home():
    """A simulated kitchen and bedroom. Tests change only copies of it."""
    from ors3d_ros.sim.home.generator import generate_home
    from ors3d_ros.sim.home.world import HomeWorld

    return HomeWorld(generate_home(4, rooms=2), np.random.default_rng(4))
