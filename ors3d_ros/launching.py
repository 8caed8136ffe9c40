"""The one table of nodes and launch arguments, which agent.launch.py and `ors3d up` both read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import NamedTemporaryFile
from typing import Any
from uuid import uuid4

import yaml

from ors3d_ros.errors import Refusal
from ors3d_ros.resources import share

NODES = ("perception", "grant", "executor")
BAD_PARAMETER = 78  # a node's exit status; EX_CONFIG in sysexits.h
RESPAWN_DELAY = 2.0  # seconds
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
_PERCEPTION, _EXECUTOR = ("perception",), ("executor",)

ARGUMENTS = (
    Argument("namespace", "Moves every node and topic, except /tf and /diagnostics.", f"/|{_NAME}"),
    Argument(
        "nodes",
        "Which of perception,grant,executor run on this machine.",
        f"{_NODE}(, *{_NODE})*",
        default=",".join(NODES),
    ),
    Argument("params_file", "A ROS parameter file for the nodes; see config/agent.yaml."),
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
        "use_sim_time", "true or false: follow /clock.", _BOOLEAN, (*NODES, "speech", "rviz2")
    ),
    Argument(
        "device",
        "auto (the default), cpu, cuda or cuda:N.",
        r"auto|cpu|cuda(:\d+)?",
        ("grant", "speech"),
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
    Argument("audio_topic", "16-bit PCM, in place of a microphone.", _NAME, ("speech",)),
    Argument("wake_phrase", "Words on task_text count only after it.", nodes=_EXECUTOR),
    Argument("rviz", "true or false: show the scene and the plan.", _BOOLEAN, default="false"),
)


@dataclass(frozen=True)
class Program:
    package: str
    executable: str
    arguments: list[str]


def programs(given: Mapping[str, str]) -> list[Program]:
    """Return what to start for these launch arguments, each with its whole command line."""
    values = _checked(given)
    namespace = PurePosixPath("/", values["namespace"])
    common = ["--ros-args", "-r", f"__ns:={namespace}"]
    if parameters := _parameters(values, namespace):
        # A file, as launch_ros writes one: a parameter given by -p loses to one set for its node.
        with NamedTemporaryFile("w", prefix="ors3d-", suffix=".yaml", delete=False) as file:
            yaml.safe_dump(parameters, file, sort_keys=False)
        common += ["--params-file", file.name]
    # A respawn gets the same command line, and so knows its own autosave from another launch's.
    own = {"perception": ["-p", f"launch_id:=launch_{uuid4().hex}"]}
    nodes = [node for node in NODES if node in values["nodes"]]
    if values["speech"].lower() == "true":
        nodes.append("speech")
    started = [Program("ors3d_ros", node, common + own.get(node, [])) for node in nodes]
    if values["rviz"].lower() == "true":
        view = str(share("config", "agent.rviz"))
        started.append(Program("rviz2", "rviz2", ["-d", view, *common]))
    return started


def _checked(given: Mapping[str, str]) -> dict[str, str]:
    known = {argument.name: argument for argument in ARGUMENTS}
    for name, value in given.items():
        if name not in known:
            raise Refusal(f"there is no launch argument '{name}'; there are {', '.join(known)}")
        if value and not re.fullmatch(known[name].pattern, value):
            raise Refusal(f"{name} cannot be '{value}'. {known[name].description}")
    return {name: given.get(name) or argument.default for name, argument in known.items()}


def _parameters(values: Mapping[str, str], namespace: PurePosixPath) -> dict[str, Any]:
    """Return the user's parameter file with the launch arguments added last, so that they win."""
    parameters = read_parameters(Path(values["params_file"])) if values["params_file"] else {}
    for argument in ARGUMENTS:
        text = values[argument.name]
        value = text.lower() == "true" if argument.pattern == _BOOLEAN else text
        for node in argument.nodes if text else ():
            entry = parameters.pop(str(namespace / node), {"ros__parameters": {}})
            entry["ros__parameters"][argument.name] = value
            parameters[str(namespace / node)] = entry
    return parameters


def read_parameters(file: Path) -> dict[str, Any]:
    """Return the file's content. Refuse a bad one, for which rcl would print a traceback."""
    try:
        parameters = yaml.safe_load(file.expanduser().read_text("utf-8-sig"))
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise Refusal(f"cannot read params_file {file}: {' '.join(str(error).split())}") from None

    def names_nodes(entry: object) -> bool:
        if not isinstance(entry, dict) or not entry:
            return False
        return isinstance(entry.get("ros__parameters"), dict) or all(
            map(names_nodes, entry.values())
        )

    if not names_nodes(parameters) or "ros__parameters" in parameters:
        raise Refusal(
            f"params_file {file} must have nodes with ros__parameters, as config/agent.yaml"
        )
    return parameters
