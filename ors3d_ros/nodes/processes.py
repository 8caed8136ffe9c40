"""Runs the launch file's nodes as child processes, where `ros2 launch` is not installed."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ors3d_ros.errors import Refusal
from ors3d_ros.nodes.launching import Program, programs
from ors3d_ros.resources import share

_GRACE = 10  # seconds that a node gets to stop by itself


def loopback_environment(domain: int) -> dict[str, str]:
    """Variables that keep DDS on this machine. Discovery range LOCALHOST alone does not."""
    return {
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(share("config", "fastdds_loopback.xml")),
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        "ROS_DOMAIN_ID": str(domain),
    }


@contextmanager
def running(arguments: Mapping[str, str]) -> Iterator[dict[str, subprocess.Popen[bytes]]]:
    """The processes by name. All are stopped on the way out, whatever the cause."""
    commands = {program.executable: _command(program) for program in programs(arguments)}
    # rcl wants this set, and nothing sets it in a venv.
    environment = {"AMENT_PREFIX_PATH": sys.prefix, **os.environ}
    children: dict[str, subprocess.Popen[bytes]] = {}
    try:
        for name, command in commands.items():
            children[name] = subprocess.Popen(command, env=environment, stdout=sys.__stderr__)
        yield children
    finally:
        impatient = signal.signal(signal.SIGINT, signal.SIG_IGN)
        for child in children.values():
            child.terminate()
        for child in children.values():
            try:
                child.wait(_GRACE)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()
        signal.signal(signal.SIGINT, impatient)


def _command(program: Program) -> list[str]:
    if program.package == "ors3d_ros":
        return [sys.executable, "-m", f"ors3d_ros.nodes.{program.executable}", *program.arguments]
    if not shutil.which(program.executable):
        raise Refusal(f"{program.executable} is not installed: it comes with a full ROS 2 install")
    return [program.executable, *program.arguments]
