"""The one table of nodes and launch arguments, which agent.launch.py and `ors3d up` both read."""

import logging
import os
import re
import signal
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from ors3d_ros.errors import Refusal
from ors3d_ros.parameter_files import ParameterFile, command_line_value, known_parameters
from ors3d_ros.resources import share, state_folder
from ors3d_ros.terminal import printable

NODES = ("perception", "grant", "executor")
BAD_PARAMETER = 78  # a node's exit status; EX_CONFIG in sysexits.h
RESPAWN_DELAY = 2.0  # seconds
_GRACE = 10.0  # seconds that a node gets to stop by itself
# Launch leaves its children running on SIGTERM, and any launcher does when it is killed. With this,
# the kernel then tells each node to stop.
_WITH_ITS_PARENT = ("setpriv", "--pdeathsig", "TERM")
# The executor's services that take nothing, and those that take a subtask's id.
TRIGGERS = (
    *("confirm", "discard", "finish_step", "pause", "resume"),
    *("cancel", "cancel_all", "acknowledge"),
)
SELECTORS = ("skip", "retry", "mark_done", "finished_early")


@dataclass(frozen=True)
class Argument:
    name: str
    description: str
    pattern: str = ".*"
    nodes: tuple[str, ...] = ()  # that take it as a parameter of the same name
    default: str = ""  # if empty, the parameter file decides, or else the node


_NAME = r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*"
_NAMES = rf"{_NAME}(\s*,\s*{_NAME})*"
_NODE = f"({'|'.join(NODES)})"
_BOOLEAN = "(?i)true|false"
_NUMBER = "[0-9]{1,5}"
_PERCEPTION, _EXECUTOR, _CONSOLE = ("perception",), ("executor",), ("console",)

ARGUMENTS = (
    Argument("namespace", "Moves the nodes and topics. TF is read there too.", f"/|{_NAME}"),
    Argument(
        "nodes",
        "Which of perception,grant,executor run on this machine.",
        f"{_NODE}(, *{_NODE})*",
        default=",".join(NODES),
    ),
    Argument(
        "params_file", "A ROS parameter file for the nodes; see config/agent.yaml.", nodes=_CONSOLE
    ),
    Argument("color_topic", "The colour image; with commas, one a camera.", _NAMES, _PERCEPTION),
    Argument("depth_topic", "The depth image; with commas, one a camera.", _NAMES, _PERCEPTION),
    Argument("color_info_topic", "Its camera_info, if not beside the image.", _NAMES, _PERCEPTION),
    Argument("depth_info_topic", "Its camera_info, if not beside the image.", _NAMES, _PERCEPTION),
    Argument(
        "camera",
        "realsense, zed, orbbec, oak or stretch: that driver's topics.",
        "realsense|zed|orbbec|oak|stretch",
        _PERCEPTION,
    ),
    Argument("cloud_topic", "A coloured map, in place of fusion.", _NAME, _PERCEPTION),
    Argument("scene", "A saved scene to start from.", nodes=_PERCEPTION),
    Argument(
        "use_sim_time",
        "true or false: follow /clock.",
        _BOOLEAN,
        (*NODES, "speech", "console", "rviz2"),
    ),
    Argument(
        "device",
        "auto (the default), cpu, cuda or cuda:N.",
        r"auto|cpu|cuda(:\d+)?",
        ("grant", "speech", "console"),
    ),
    Argument(
        "step_mode",
        "manual (the default), timed or action: what ends a step.",
        "manual|timed|action",
        _EXECUTOR,
    ),
    Argument("navigate", "true or false: drive with Nav2.", _BOOLEAN, _EXECUTOR),
    Argument(
        "confirm",
        "true or false: a plan waits for a yes. By default, if the robot may move.",
        _BOOLEAN,
        _EXECUTOR,
    ),
    Argument("speech", "true or false: listen for spoken tasks.", _BOOLEAN, default="false"),
    Argument("speak", "true or false: say the announcements aloud.", _BOOLEAN, ("speech",)),
    Argument("audio_topic", "16-bit PCM, in place of a microphone.", _NAME, ("speech",)),
    Argument("wake_phrase", "Speech counts only after it.", nodes=("executor", "speech")),
    Argument("console", "true or false: serve the page for people.", _BOOLEAN, default="false"),
    Argument("console_host", "Its address. Off loopback it needs a secret.", r"[\w.:-]+", _CONSOLE),
    Argument("console_port", "Its port; 8733 by default.", _NUMBER, _CONSOLE),
    Argument("console_certificate", "A PEM file, to serve it over TLS.", nodes=_CONSOLE),
    Argument("console_key", "The certificate's key, if in a file of its own.", nodes=_CONSOLE),
    Argument("rviz", "true or false: show the scene and the plan.", _BOOLEAN, default="false"),
)


@dataclass(frozen=True)
class Program:
    package: str
    executable: str
    arguments: list[str]
    grace: float = _GRACE  # seconds from the signal to stop until it is killed
    prefix: tuple[str, ...] = _WITH_ITS_PARENT  # a command that starts it


def programs(given: Mapping[str, str], pushed: str = "") -> list[Program]:
    """Return what to start for these launch arguments, inside the namespace `pushed`.

    Every parameter is on the command line. So there is no file to leave behind, and a respawn
    gets the same values even if the user's file has been edited since.
    """
    values = _checked(given)
    namespace = _namespace(pushed, values["namespace"])
    parameters = _parameters(values, namespace)

    def arguments(node: str) -> list[str]:
        words = ["--ros-args", "-r", f"__ns:={namespace}"]
        for name, value in parameters[node].items():
            words += ["-p", f"{name}:={command_line_value(value)}"]
        return words

    nodes = [node for node in NODES if node in values["nodes"]]
    listens = values["speech"].lower() == "true"
    if listens or parameters["speech"].get("speak"):
        parameters["speech"]["listen"] = listens
        nodes.append("speech")
    if values["console"].lower() == "true":
        nodes.append("console")
    graces = {"executor": _executor_grace(parameters["executor"])}
    started = [
        Program("ors3d_ros", node, arguments(node), graces.get(node, _GRACE)) for node in nodes
    ]
    if values["rviz"].lower() == "true":
        frame = parameters["perception"].get("map_frame", "map")
        view = ["-d", str(share("config", "agent.rviz")), "-f", frame, *arguments("rviz2")]
        remap = (sys.executable, "-m", "ors3d_ros.apps.rviz", namespace) if namespace != "/" else ()
        started.append(Program("rviz2", "rviz2", view, prefix=(*_WITH_ITS_PARENT, *remap)))
    return started


def node_environment() -> dict[str, str]:
    """Return the variables to add to the nodes' environment."""
    name = "TORCHINDUCTOR_CACHE_DIR"  # torch makes this folder on import, by default in /tmp
    return {name: os.environ.get(name) or str(state_folder() / "torch")}


def stop_signals() -> list[signal.Signals]:
    """Return the signals on which a process ends in order. Under nohup, SIGHUP stays ignored."""
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return [signal.SIGINT, signal.SIGTERM]
    return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


def _checked(given: Mapping[str, str]) -> dict[str, str]:
    known = {argument.name: argument for argument in ARGUMENTS}
    for name, value in given.items():
        if name not in known:
            raise Refusal(f"there is no launch argument '{name}'; there are {', '.join(known)}")
        if value and not (re.fullmatch(known[name].pattern, value) and printable(value) == value):
            raise Refusal(f"{name} cannot be '{value}'. {known[name].description}")
    return {name: given.get(name) or argument.default for name, argument in known.items()}


def _namespace(pushed: str, given: str) -> str:
    outer = PurePosixPath("/", pushed)
    # A launch file that pushes its own `namespace` argument, as Nav2's does, also hands it down.
    return str(outer if str(outer).endswith(f"/{given}") else outer / given)


def _parameters(values: Mapping[str, str], namespace: str) -> dict[str, dict[str, Any]]:
    """Return each node's parameters: those of the user's file, under the launch arguments."""
    known = known_parameters()
    parameters: dict[str, dict[str, Any]] = {node: {} for node in known}
    if values["params_file"]:
        file = ParameterFile(Path(values["params_file"]), namespace)
        for sentence in file.unused({**known, "train": None}):
            logging.getLogger(__name__).warning(printable(sentence))
        for node, names in known.items():
            parameters[node] = {n: value for n, value in file.values(node).items() if n in names}
    # Both nodes need the wake phrase, whichever of them the file gives it to.
    listeners = parameters["executor"], parameters["speech"]
    if phrase := listeners[0].get("wake_phrase") or listeners[1].get("wake_phrase"):
        for listener in listeners:
            listener["wake_phrase"] = phrase
    if frame := parameters["executor"].get("base_frame"):
        parameters["console"].setdefault("base_frame", frame)
    for argument in ARGUMENTS:
        if text := values[argument.name]:
            kinds: dict[str, Callable[[str], Any]] = {
                _BOOLEAN: lambda own: own.lower() == "true",
                _NUMBER: int,
            }
            value = kinds.get(argument.pattern, str)(text)
            for node in argument.nodes:
                parameters[node][argument.name] = value
    return parameters


def _executor_grace(parameters: Mapping[str, Any]) -> float:
    """Return the executor's time to stop, in which it waits to hear that the arm has let go."""
    defaults = ParameterFile(share("config", "agent.yaml")).values("executor")
    try:
        return _GRACE + 3 * float({**defaults, **parameters}["let_go_time"])
    except (TypeError, ValueError):  # the executor refuses it, and says why
        return _GRACE
