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
    default: str
    description: str
    pattern: str = ".*"
    nodes: tuple[str, ...] = ()  # that take it as a parameter of the same name


_ROS_NAME = r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*"
_NODE = f"({'|'.join(NODES)})"
_BOOLEAN = "(?i)true|false"

# An empty default leaves the matter to the parameter file, or else to the node.
ARGUMENTS = (
    Argument(
        "namespace",
        "",
        "Moves every node and topic, except /tf and /diagnostics.",
        f"/|{_ROS_NAME}",
    ),
    Argument(
        "nodes",
        ",".join(NODES),
        "Which of perception,grant,executor run on this machine.",
        f"{_NODE}(, *{_NODE})*",
    ),
    Argument("params_file", "", "A ROS parameter file for the nodes; see config/agent.yaml."),
    *(
        Argument(name, "", text, rf"{_ROS_NAME}(\s*,\s*{_ROS_NAME})*", ("perception",))
        for name, text in {
            "color_topic": "The colour image; with commas, one for each camera.",
            "depth_topic": "The depth image; with commas, one for each camera.",
            "color_info_topic": "Its camera_info, if not beside the colour image.",
            "depth_info_topic": "Its camera_info, if not beside the depth image.",
        }.items()
    ),
    Argument(
        "camera",
        "",
        "realsense, zed, orbbec, oak or stretch: that driver's topics.",
        "realsense|zed|orbbec|oak|stretch",
        ("perception",),
    ),
    Argument("cloud_topic", "", "A coloured map, in place of fusion.", _ROS_NAME, ("perception",)),
    Argument("scene", "", "A saved scene to start from.", nodes=("perception",)),
    Argument(
        "use_sim_time",
        "",
        "true or false: follow /clock.",
        _BOOLEAN,
        (*NODES, "speech", "rviz2"),
    ),
    Argument(
        "device",
        "",
        "auto (the default), cpu, cuda or cuda:N.",
        r"auto|cpu|cuda(:\d+)?",
        ("grant", "speech"),
    ),
    Argument(
        "step_mode",
        "",
        "manual (the default), timed or action: what ends a step.",
        "manual|timed|action",
        ("executor",),
    ),
    Argument("navigate", "", "true or false: drive with Nav2.", _BOOLEAN, ("executor",)),
    Argument(
        "confirm",
        "",
        "true or false: a plan waits for a yes. By default, if the robot may move.",
        _BOOLEAN,
        ("executor",),
    ),
    Argument("speech", "false", "true or false: listen for spoken tasks.", _BOOLEAN),
    Argument("audio_topic", "", "16-bit PCM, in place of a microphone.", _ROS_NAME, ("speech",)),
    Argument("wake_phrase", "", "Words on task_text count only after it.", nodes=("executor",)),
    Argument("rviz", "false", "true or false: show the scene and the plan in rviz2.", _BOOLEAN),
)


@dataclass(frozen=True)
class Program:
    package: str
    executable: str
    arguments: list[str]


def programs(given: Mapping[str, str]) -> list[Program]:
    """What to start for these launch arguments, each with its whole command line."""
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
    nodes += ["speech"] * (values["speech"].lower() == "true")
    started = [Program("ors3d_ros", node, common + own.get(node, [])) for node in nodes]
    if values["rviz"].lower() == "true":
        started.append(
            Program("rviz2", "rviz2", ["-d", str(share("config", "agent.rviz")), *common])
        )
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
    """The user's parameter file, and after it, so that they win, the launch arguments."""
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
    """rcl would report a bad file with a traceback from each node."""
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
