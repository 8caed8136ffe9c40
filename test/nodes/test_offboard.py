"""The grant node on a workstation, behind a link that is cut and restored."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
import pytest

from ors3d_ros.cli.download import fetch_base_models

_HOLD = ("sh", "-c", "echo made; read _")


class Host:
    """A network namespace, which lasts as long as `stack` and has no way out of the test."""

    def __init__(self, stack, log, unshare):
        self._stack, self._log = stack, log
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        holder = stack.enter_context(subprocess.Popen([*unshare, *_HOLD], text=True, **pipes))
        if not holder.stdout.readline():
            pytest.skip(f"cannot make a network namespace: {holder.stderr.read().strip()}")
        self.pid = holder.pid
        self.enter = ["nsenter", f"--target={self.pid}", "-U", "-n", "--preserve-credentials"]
        self._ors3d = [*self.enter, sys.executable, "-m", "ors3d_ros.cli"]

    def ip(self, *commands):
        done = subprocess.run(
            [*self.enter, "ip", "-batch", "-"], input="\n".join(commands), text=True
        )
        return done.returncode == 0

    def up(self, nodes, **variables):
        output = self._stack.enter_context(self._log.open("a"))
        command = [*self._ors3d, "up", f"nodes:={nodes}"]
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | variables
        )
        self._stack.callback(process.wait, 40)
        self._stack.callback(process.send_signal, signal.SIGINT)

    def ask(self, *arguments):
        command = [*self._ors3d, *map(str, arguments), "--json"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=800)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def do(self, *arguments):
        answer = self.ask(*arguments)
        assert answer["ok"], answer["message"] + self._log.read_text()
        return answer


@pytest.fixture
def hosts(tmp_path, monkeypatch):
    if missing := [tool for tool in ("unshare", "nsenter", "ip") if not shutil.which(tool)]:
        pytest.skip(f"network namespaces need {' and '.join(missing)}")
    fetch_base_models()
    monkeypatch.setenv("ROS_HOME", str(tmp_path / "ros"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.delenv("FASTRTPS_DEFAULT_PROFILES_FILE")
    monkeypatch.setenv("FASTDDS_BUILTIN_TRANSPORTS", "DEFAULT?sockets_size=16MB")  # for the images
    with ExitStack() as stack:
        robot = Host(stack, tmp_path / "log", ["unshare", "--map-root-user", "--net"])
        station = Host(stack, tmp_path / "log", [*robot.enter, "unshare", "--net"])
        # The station is behind a bridge, so that a cut loses packets and no interface goes down.
        wired = robot.ip(f"link add wire type veth peer name port netns {station.pid}")
        if not (wired and station.ip("link add wire type bridge", "link set port master wire up")):
            pytest.skip("cannot join two network namespaces with a veth pair and a bridge")
        for number, host in enumerate((robot, station), 1):
            address = f"address add 192.0.2.{number}/24 dev wire"
            assert host.ip("link set lo up", address, "link set wire up")
        yield robot, station


def test_timers_run_on_while_the_link_is_cut_and_the_scene_catches_up_afterwards(
    hosts, kitchen_folder, part_of_kitchen, tmp_path, overlap
):
    robot, station = hosts
    poses = sorted((kitchen_folder / "pose").iterdir(), key=lambda file: np.loadtxt(file)[0, 2])
    westwards, eastwards = ([file.stem for file in part] for part in (poses[:4], poses[-4:]))

    def sees_the_table():
        plan = robot.do("call", "Wipe the dining table (5 minutes).", "--dry-run")
        return overlap(plan["subtasks"][-1]["target"]["box"], "dining table") > 0.25

    robot.up("perception,executor")
    station.up("grant", FASTDDS_BUILTIN_TRANSPORTS="UDPv4")  # no shared memory across the cut
    assert any(robot.ask("status")["ok"] for _ in range(4))
    robot.do("play", part_of_kitchen(eastwards))
    robot.do("call", "Run the washing machine (20 minutes).")
    robot.do("tell", "finish_step")
    assert not sees_the_table()

    assert station.ip("link set port nomaster")
    [before], cut = robot.do("status")["timers"], time.monotonic()
    robot.do("play", part_of_kitchen(westwards))
    assert "grant node" in robot.ask("call", "Mop the floor.", "--wait", 0)["message"]
    passed, status = time.monotonic() - cut, robot.do("status")
    assert before["remaining"] - status["timers"][0]["remaining"] > passed / 2
    assert (status["step"]["kind"], status["alarms"]) == ("recheck", [])

    assert station.ip("link set port master wire")
    assert any(sees_the_table() for _ in range(40))
    robot.do("tell", "finished_early")
    robot.do("tell", "finish_step")
    assert robot.do("status")["subtasks"][0]["state"] == "done"
    assert "Traceback" not in (tmp_path / "log").read_text()
