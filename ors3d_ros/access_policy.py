"""The one table of the nodes' topics, services and actions, and the SROS 2 policy made from it."""

from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ors3d_ros.launching import SELECTORS, TRIGGERS

AGENT = ("perception", "grant", "executor", "speech", "console")
# Who else may take part. Whoever commands may also watch.
WATCH, COMMAND = "watch", "command"
_CLIENTS = ("ors3d_*", "_ros2cli*", "rviz*")  # the names of those roles' nodes
_RIGHTS = {
    "topic": ("publish", "subscribe"),
    "service": ("reply", "request"),
    "action": ("execute", "call"),
}


class Interfaces(NamedTuple):
    kind: str  # a key of _RIGHTS
    names: str  # with spaces between them
    providers: str  # who publishes or serves them. Nobody: the robot does
    users: str


_PARAMETERS = (
    "~/describe_parameters ~/get_parameter_types ~/get_parameters ~/get_type_description "
    "~/list_parameters ~/set_parameters ~/set_parameters_atomically"
)
_ALL, _SHOWN = " ".join(AGENT), f"console {WATCH}"
_AT_THE_CONSOLE = "pause resume cancel acknowledge schedule_task decide more_time report_step"
_ELSEWHERE = " ".join(name for name in TRIGGERS if name not in _AT_THE_CONSOLE.split())

TABLE = (
    Interfaces("topic", "/rosout /parameter_events", f"{_ALL} {WATCH}", WATCH),
    Interfaces("topic", "/diagnostics", _ALL, _SHOWN),
    Interfaces("topic", "/clock", "", f"{_ALL} {WATCH}"),
    Interfaces("topic", "tf tf_static /tf /tf_static", "", f"perception executor {_SHOWN}"),
    Interfaces("topic", "camera/* robot_description", "", "perception"),
    Interfaces(
        "topic", "map global_costmap/costmap global_costmap/costmap_updates", "", "executor"
    ),
    Interfaces("topic", "scene/cloud", "perception", f"executor {_SHOWN}"),
    Interfaces("topic", "scene/status", "perception", f"grant executor {WATCH}"),
    Interfaces("topic", "names", "perception", f"grant executor {_SHOWN}"),
    Interfaces("topic", "objects", "grant", _SHOWN),
    Interfaces("topic", "held", "executor", f"perception {WATCH}"),
    Interfaces("topic", "announcements", "executor", f"executor speech {_SHOWN}"),
    Interfaces("topic", "plan proposed_plan task_status goal timers", "executor", _SHOWN),
    Interfaces("topic", "question answer markers", "executor", _SHOWN),
    Interfaces("topic", "approach_pose target_cloud look_at answer_markers", "executor", WATCH),
    Interfaces("topic", "move move_markers pick_cloud place_cloud place_pose", "executor", WATCH),
    Interfaces("topic", "task_text", f"speech {COMMAND}", "executor"),
    Interfaces("topic", "hold clicked_point", COMMAND, "executor"),
    Interfaces("service", _PARAMETERS, f"{_ALL} {WATCH}", ""),
    Interfaces("service", "executor/get_parameters", "", "speech"),
    Interfaces("service", "scene/save scene/load scene/clear scene/undo", "perception", COMMAND),
    Interfaces("service", "scene/get scene/swap_encodings", "perception", "grant"),
    Interfaces("service", "scene/view scene/keep_name", "perception", "executor"),
    Interfaces("service", "grant/read_task grant/point_at grant/seek", "grant", "executor"),
    Interfaces("service", "grant/talk grant/choose_move", "grant", "executor"),
    Interfaces("service", "photograph", "grant", _SHOWN),
    Interfaces("service", _AT_THE_CONSOLE, "executor", f"console {COMMAND}"),
    Interfaces("service", " ".join(SELECTORS), "executor", f"console {COMMAND}"),
    Interfaces("service", "set_target teach_name forget_name", "executor", f"console {COMMAND}"),
    Interfaces("service", "ask_scene", "executor", f"console {COMMAND}"),
    Interfaces("service", _ELSEWHERE, "executor", COMMAND),
    Interfaces("action", "run_task rearrange", "executor", COMMAND),
    Interfaces("action", "navigate_to_pose perform_step", "", "executor"),
)


def rights(*roles: str) -> dict[tuple[str, str], list[str]]:
    """Return the names that a node or a role may use, by their kind and by how it uses them."""
    names: dict[tuple[str, str], list[str]] = {}
    for row in TABLE:
        for right, holders in zip(_RIGHTS[row.kind], (row.providers, row.users), strict=True):
            if not set(roles).isdisjoint(holders.split()):
                names.setdefault((row.kind, right), []).extend(row.names.split())
    return names


def policy(namespace: str = "/", inputs: Iterable[str] = ()) -> str:
    """Return the policy's XML. `inputs` are further topics of cameras and microphones."""
    root = Element("policy", version="0.2.0")
    enclaves = SubElement(root, "enclaves")
    members = {
        "agent": {node: rights(node) for node in AGENT},
        WATCH: dict.fromkeys(_CLIENTS, rights(WATCH)),
        COMMAND: dict.fromkeys(_CLIENTS, rights(WATCH, COMMAND)),
    }
    members["agent"]["perception"]["topic", "subscribe"] += inputs
    for enclave, nodes in members.items():
        profiles = SubElement(SubElement(enclaves, "enclave", path=f"/ors3d/{enclave}"), "profiles")
        for node, own in nodes.items():
            profile = SubElement(profiles, "profile", ns=namespace, node=node)
            for (kind, right), names in own.items():
                group = SubElement(profile, f"{kind}s", {right: "ALLOW"})
                for name in names:
                    SubElement(group, kind).text = name
    indent(root)
    return tostring(root, encoding="unicode")
