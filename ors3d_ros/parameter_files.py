"""Reads a ROS parameter file by the rules of rcl's parser, and names what no node takes from it.

`ros2 launch` imports this in the system's Python, so it needs no library but PyYAML.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from ors3d_ros.errors import Refusal
from ors3d_ros.resources import share

_TRUE = re.compile("[Yy]|[Yy]es|YES|[Tt]rue|TRUE|[Oo]n|ON")
_FALSE = re.compile("[Nn]|[Nn]o|NO|[Ff]alse|FALSE|[Oo]ff|OFF")
_INTEGERS = {16: "0[xX][0-9a-fA-F]{1,15}", 8: "0[0-7]{0,20}", 10: "[1-9][0-9]{0,17}"}  # by base
_FLOAT = re.compile(r"(?ai)[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|infinity|nan)")
_DOTTED_FLOAT = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_OF_EVERY_NODE = {"use_sim_time", "start_type_description_service"}


@dataclass(frozen=True)
class Setting:
    block: str  # a node's name, in which * is one part of a namespace and ** any number of parts
    name: str
    value: Any
    line: int

    def is_for(self, node: str) -> bool:
        """Return whether the block names the node with this fully qualified name."""
        pattern = re.escape(f"/{self.block.lstrip('/')}")
        pattern = pattern.replace(r"/\*\*", r"(/\w+)*").replace(r"/\*", r"/\w+")
        return bool(re.fullmatch(pattern, node))


class ParameterFile:
    """What a file sets for the nodes of an agent in one namespace."""

    def __init__(self, file: Path, namespace: str = "") -> None:
        self._file, self._namespace = file, PurePosixPath("/", namespace)
        self._settings = _read(file)

    def values(self, node: str) -> dict[str, Any]:
        return {name: setting.value for name, setting in self._taken_by(node).items()}

    def unused(self, known: Mapping[str, Collection[str] | None]) -> list[str]:
        """Return a sentence for each block or value that has no effect.

        `known` has each node's parameter names, or None for a node that is not to be checked.
        """
        taken = {node: self._taken_by(node) for node in known}
        sentences: dict[str, str] = {}
        for setting in sorted(self._settings, key=lambda setting: setting.line):
            nodes = [node for node in known if setting.is_for(str(self._namespace / node))]
            owners = [node for node in nodes if setting.name in (known[node] or ())]
            winners = [taken[node][setting.name] for node in owners]
            if not nodes:
                reason = self._no_such_node(setting.block, known)
            elif all(known[node] is None for node in nodes):
                continue
            elif not owners:
                reason = _no_such_parameter(setting, nodes, known)
            elif all(repr(winner.value) != repr(setting.value) for winner in winners):
                reason = f"{setting.name} is not used, since line {winners[0].line} overrides it."
            else:
                continue
            sentences.setdefault(reason, f"{self._file}, line {setting.line}: {reason}")
        return list(sentences.values())

    def _taken_by(self, node: str) -> dict[str, Setting]:
        full_name = str(self._namespace / node)
        return {setting.name: setting for setting in self._settings if setting.is_for(full_name)}

    def _no_such_node(self, block: str, nodes: Collection[str]) -> str:
        reason = f"the block {block} is not used"
        name = block.rpartition("/")[2]
        if name in (*nodes, "*", "**"):
            return f"{reason}, since the namespace is {self._namespace}."
        return f"{reason}, since the agent has no such node.{_suggestion(name, nodes)}"


def known_parameters() -> dict[str, set[str]]:
    """Return the names of each node's parameters, which config/agent.yaml lists."""
    known = {"rviz2": set(_OF_EVERY_NODE)}
    for setting in _read(share("config", "agent.yaml")):
        known.setdefault(setting.block.rpartition("/")[2], set(_OF_EVERY_NODE)).add(setting.name)
    return known


def command_line_value(value: Any) -> str:
    """Return the text that rcl reads as this value after `-p name:=`."""
    if isinstance(value, list):
        return f"[{', '.join(map(command_line_value, value))}]"
    if isinstance(value, str):
        return yaml.safe_dump(value, default_style='"', width=2**30).strip()
    return repr(value)


def _no_such_parameter(
    setting: Setting, nodes: list[str], known: Mapping[str, Collection[str] | None]
) -> str:
    reason = f"{setting.name} is not used, since {setting.block} has no such parameter."
    if owners := [node for node, names in known.items() if setting.name in (names or ())]:
        return f"{reason} It belongs to {' and '.join(owners)}."
    return reason + _suggestion(setting.name, [name for n in nodes for name in known[n] or ()])


def _suggestion(name: str, names: Collection[str]) -> str:
    close = get_close_matches(name, names, n=1, cutoff=0.75)
    return f" Did you mean {close[0]}?" if close else ""


class _Loader(yaml.CBaseLoader):
    """libyaml, as in rcl. It keeps repeated keys, and leaves the types of values to us."""

    DEFAULT_SCALAR_TAG = "untagged"  # type: ignore[misc]  # tells `7` from `!!str 7`


def _read(file: Path) -> list[Setting]:
    """Return the settings so that a later one wins. A repeated block joins its first one."""
    try:
        documents = yaml.compose_all(file.expanduser().read_bytes(), _Loader)
        settings = [setting for document in documents for setting in _blocks(document, "")]
    except OSError as error:
        raise Refusal(f"cannot read the parameter file {file}: {error.strerror}") from None
    except yaml.reader.ReaderError:
        raise Refusal(f"the parameter file {file} is not UTF-8 text: save it as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = error.problem
        if isinstance(error, yaml.scanner.ScannerError):
            cause = f"this is not YAML ({cause}): look for a tab, a no-break space or a stray mark"
        raise Refusal(f"{file}, line {line}: {cause}") from None
    except RecursionError:
        raise Refusal(f"the parameter file {file} is nested too deeply") from None
    if not settings:
        raise Refusal(f"the parameter file {file} sets nothing under any node's ros__parameters")
    blocks = list(dict.fromkeys(setting.block for setting in settings))
    return sorted(settings, key=lambda setting: blocks.index(setting.block))


def _blocks(node: yaml.Node, block: str) -> Iterator[Setting]:
    for key, child in _entries(node):
        if key != "ros__parameters" and re.fullmatch("ros_*param.*", key):
            raise _fault(child, f"this is under {key}: write ros__parameters, with two underscores")
        if key != "ros__parameters":
            yield from _blocks(child, f"{block.rstrip('/')}/{key.lstrip('/')}" if block else key)
        elif block:
            yield from _settings(child, block, "")
        else:
            raise _fault(node, "ros__parameters needs a node above it, such as /**/executor:")


def _settings(node: yaml.Node, block: str, prefix: str) -> Iterator[Setting]:
    for key, child in _entries(node):
        if isinstance(child, yaml.MappingNode):
            yield from _settings(child, block, f"{prefix}{key}.")
        else:
            yield Setting(block, prefix + key, _value(child), child.start_mark.line + 1)


def _entries(node: yaml.Node) -> Iterator[tuple[str, yaml.Node]]:
    if node.value == "":  # everything in it is commented out
        return
    if not isinstance(node, yaml.MappingNode):
        raise _fault(node, "expected `name: value` under a node's ros__parameters")
    for key, child in node.value:
        if key.value == "<<":
            yield from _entries(child)
    for key, child in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise _fault(key, "a name must be plain text")
        if key.value != "<<":
            yield key.value, child


def _value(node: yaml.Node) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return _scalar(node)
    values = [_scalar(item) for item in node.value if isinstance(item, yaml.ScalarNode)]
    if len(values) < len(node.value) or len(set(map(type, values))) > 1:
        raise _fault(node, "a list must hold plain values of one type")
    return values


def _scalar(node: yaml.ScalarNode) -> bool | int | float | str:
    """Return the value as rcl types it, where 1e-3 is a number and 1:30 is text, unlike PyYAML."""
    text = node.value
    if node.style in ("'", '"') or node.tag.endswith(":str"):
        return text
    if not text:
        raise _fault(node, 'a value is missing: write "" for empty text')
    if _TRUE.fullmatch(text) or _FALSE.fullmatch(text):
        return bool(_TRUE.fullmatch(text))
    for base, digits in _INTEGERS.items():
        if re.fullmatch(f"[-+]?{digits}", text):
            return int(text, base)
    if _DOTTED_FLOAT.fullmatch(text):
        return float(text.replace(".", ""))
    return float(text) if _FLOAT.fullmatch(text) else text


def _fault(node: yaml.Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
