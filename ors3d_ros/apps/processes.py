"""Runs the launch file's nodes as child processes, where `ros2 launch` is not installed."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from tempfile import mkdtemp

from ors3d_ros.errors import Refusal
from ors3d_ros.launching import (
    BAD_PARAMETER,
    RESPAWN_DELAY,
    Program,
    node_environment,
    programs,
    stop_signals,
)
from ors3d_ros.resources import share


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

    def __init__(self, nodes: Sequence[Program], keep_open: Sequence[int]) -> None:
        self._commands = {node.executable: _command(node) for node in nodes}
        self._graces = {node.executable: node.grace for node in nodes}
        self._keep_open = keep_open
        # rcl wants AMENT_PREFIX_PATH set, and nothing sets it in a venv.
        self._environment = {"AMENT_PREFIX_PATH": sys.prefix, **os.environ, **node_environment()}
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._respawn_at = dict.fromkeys(self._commands, 0.0)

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
        for name in [name for name, at in self._respawn_at.items() if at <= time.monotonic()]:
            del self._respawn_at[name]
            self._processes[name] = subprocess.Popen(
                self._commands[name],
                env=self._environment,
                stdout=sys.__stderr__,
                pass_fds=self._keep_open,
            )

    def stop(self) -> None:
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in stop_signals()}
        for child in self._processes.values():
            child.terminate()
        for name, child in self._processes.items():
            try:
                child.wait(self._graces[name])
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def running(arguments: Mapping[str, str], keep_open: Sequence[int] = ()) -> Iterator[Children]:
    """Start the nodes for these launch arguments, and stop them on the way out.

    They inherit the file descriptors `keep_open`.
    """
    children = Children(programs(arguments), keep_open)
    try:
        children.tend()
        yield children
    finally:
        children.stop()


@contextmanager
def scratch_folder() -> Iterator[tuple[str, int]]:
    """Yield a new folder and a file descriptor. The folder lasts while any process has that open.

    A shell in a session of its own removes the folder, so that happens after `kill -9` too.
    """
    folder = mkdtemp(prefix="ors3d-")
    remove = ["sh", "-c", 'read nothing; rm -rf -- "$0"', folder]
    with subprocess.Popen(remove, stdin=subprocess.PIPE, start_new_session=True) as janitor:
        assert janitor.stdin
        yield folder, janitor.stdin.fileno()


def _command(program: Program) -> list[str]:
    if program.package == "ors3d_ros":
        package = "apps" if program.executable == "console" else "nodes"
        start = [sys.executable, "-m", f"ors3d_ros.{package}.{program.executable}"]
    elif shutil.which(program.executable):
        start = [program.executable]
    else:
        raise Refusal(f"{program.executable} is not installed: it comes with a full ROS 2 install")
    return [*program.prefix, *start, *program.arguments]
