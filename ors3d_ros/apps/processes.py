"""Runs the launch file's nodes as child processes, where `ros2 launch` is not installed."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ors3d_ros.errors import Refusal
from ors3d_ros.launching import BAD_PARAMETER, RESPAWN_DELAY, Program, programs
from ors3d_ros.resources import share

_GRACE = 10  # seconds that a node gets to stop by itself


def loopback_environment(domain: int) -> dict[str, str]:
    """Return variables that keep DDS on this machine. Discovery range LOCALHOST alone does not."""
    return {
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(share("config", "fastdds_loopback.xml")),
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "ROS_DOMAIN_ID": str(domain),
    }


class Children:
    """The running nodes."""

    def __init__(self, commands: Mapping[str, list[str]]) -> None:
        self._commands = commands
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._respawn_at = dict.fromkeys(commands, 0.0)

    def tend(self) -> None:
        """Start each node that is not running, as the launch file respawns one."""
        for name, process in list(self._processes.items()):
            if (status := process.poll()) == BAD_PARAMETER:
                raise Refusal(f"the {name} node refused to start")
            if status is not None:
                del self._processes[name]
                print(f"The {name} node has stopped, with status {status}", file=sys.stderr)
                if name != "rviz2":  # people close it
                    self._respawn_at[name] = time.monotonic() + RESPAWN_DELAY
        # rcl wants this set, and nothing sets it in a venv.
        environment = {"AMENT_PREFIX_PATH": sys.prefix, **os.environ}
        for name in [name for name, at in self._respawn_at.items() if at <= time.monotonic()]:
            del self._respawn_at[name]
            self._processes[name] = subprocess.Popen(
                self._commands[name], env=environment, stdout=sys.__stderr__
            )

    def stop(self) -> None:
        impatient = signal.signal(signal.SIGINT, signal.SIG_IGN)
        for child in self._processes.values():
            child.terminate()
        for child in self._processes.values():
            try:
                child.wait(_GRACE)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()
        signal.signal(signal.SIGINT, impatient)


@contextmanager
def running(arguments: Mapping[str, str]) -> Iterator[Children]:
    """Start the nodes for these launch arguments, and stop them on the way out."""
    children = Children({node.executable: _command(node) for node in programs(arguments)})
    try:
        children.tend()
        yield children
    finally:
        children.stop()


def _command(program: Program) -> list[str]:
    if program.package == "ors3d_ros":
        return [sys.executable, "-m", f"ors3d_ros.nodes.{program.executable}", *program.arguments]
    if not shutil.which(program.executable):
        raise Refusal(f"{program.executable} is not installed: it comes with a full ROS 2 install")
    return [program.executable, *program.arguments]
