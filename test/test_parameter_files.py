import re

import pytest
import rclpy
from rclpy.node import Node

from ors3d_ros.errors import Refusal
from ors3d_ros.parameter_files import ParameterFile, command_line_value, known_parameters
from ors3d_ros.resources import share

VALUES = [
    *("60", "-3", "060", "08", "0x1F", "1e-3", "1.", ".5", "-.inf", "1_000", "1:30", "1,5", "null"),
    *("y", "Off", "tRue", "'true'", '"7"', "!!str 7", "''", "2024-01-01", "99999999999999999999"),
    *("[a, b]", "[1, 2]", "[0.5, 1e3]", "café 🤖", "'a: \"b\" # c\\'", ">-\n      one,\n      two"),
]
TYPES = "/**:\n  ros__parameters:\n" + "".join(f"    p{n}: {v}\n" for n, v in enumerate(VALUES))
BLOCKS = """
/**/executor: {ros__parameters: {a: 1, b: 1, c: 1}}
/**: {ros__parameters: {b: 2, nested: {x: 2, deeper: {y: 2}}}}
/**/executor: {ros__parameters: {b: 3, c: 3, d: 3}}
executor: {ros__parameters: {e: 4}}
/*: {ros__parameters: {f: 5}}
/*/executor: {ros__parameters: {g: 6}}
/robot2/executor: {ros__parameters: {a: 7}}
robot1:
  executor:
    ros__parameters:
      h:\t8
/robot1/**: {ros__parameters: {i: 9}}
---
/**/grant: {ros__parameters: {a: 10}}
/**/arm/*: {ros__parameters: {j: 11}}
"""


@pytest.fixture
def read_by_ros():
    rclpy.init(args=[], context=(context := rclpy.Context()))
    keeper = Node("keeper", context=context)  # so that DDS starts only once

    def read(namespace, *arguments):
        node = Node(
            "executor", namespace=namespace, cli_args=["--ros-args", *arguments], context=context
        )
        values = {name: parameter.value for name, parameter in node._parameter_overrides.items()}
        node.destroy_node()
        return values

    yield read
    keeper.destroy_node()
    context.shutdown()


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (file := tmp_path / "params.yaml").write_text(text, encoding)
        return file

    return write


def test_values_have_the_types_that_ros_gives_them_and_survive_a_command_line(read_by_ros, write):
    values = ParameterFile(file := write(TYPES)).values("executor")
    assert len(values) == len(VALUES)
    assert repr(values) == repr(read_by_ros("", "--params-file", str(file)))
    flags = [f"{name}:={command_line_value(value)}" for name, value in values.items()]
    assert repr(values) == repr(read_by_ros("", *(word for flag in flags for word in ("-p", flag))))


def test_blocks_apply_to_the_same_nodes_and_in_the_same_order_as_in_ros(read_by_ros, write):
    file = write(BLOCKS)
    for namespace in ("", "robot1", "robot2", "robot1/arm"):
        values = ParameterFile(file, namespace).values("executor")
        assert values == read_by_ros(namespace, "--params-file", str(file))
        assert (values["a"] == 7) == (namespace == "robot2")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_is_read(write, encoding):
    file = write("# café\r\nexecutor:\r\n  ros__parameters:\r\n    margin: 5\r\n", encoding)
    assert ParameterFile(file).values("executor") == {"margin": 5}


@pytest.mark.parametrize(
    ("block", "settings", "sentence"),
    [
        ("/**/executor", "margn: 5", "margn is not used.*Did you mean margin"),
        ("/**/executer", "margin: 5, speed: 1", "/executer is not used.*Did you mean executor"),
        ("/robot2/executor", "margin: 5", "/robot2/executor is not used.*namespace is /robot1"),
        ("executor", "margin: 5", "executor is not used.*namespace is /robot1"),
        ("/**/grant", "margin: 5", "margin is not used.*belongs to executor"),
        ("/**", "laser_range: 5, margin: 5, use_sim_time: true", "laser_range is not used"),
        ("/**/executor", "margin: 5,\n margin: 6", "line 1: margin is not used.*line 2 overrides"),
    ],
)
def test_what_has_no_effect_is_named_once(write, block, settings, sentence):
    file = ParameterFile(write(f"{block}: {{ros__parameters: {{{settings}}}}}"), "robot1")
    (named,) = file.unused(known_parameters())
    assert re.search(sentence, named)


@pytest.mark.parametrize("name", ["agent", "paper", "warehouse"])
def test_the_shipped_files_are_used_whole(name):
    file = ParameterFile(share("config", f"{name}.yaml"), "robot1")
    assert not file.unused({**known_parameters(), "train": None})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("executor:\n  ros_parameters:\n    margin: 5", "line 3.*two underscores"),
        ("ros__parameters:\n  margin: 5", "line 1.*needs a node"),
        ("executor:\n  ros__parameters:\n    margin:\n    speed: 1", "line 3.*missing"),
        ("executor:\n  ros__parameters:\n    margin:5", "line 3.*name: value"),
        ("executor:\n  ros__parameters:\n    sizes: [1, a]", "line 3.*one type"),
        ("executor:\n\tros__parameters: {}", "line 2.*tab"),
        ("&a {b: *a}", "too deeply"),
        ("# café\nexecutor: {ros__parameters: {margin: 5}}", "UTF-8"),
        ("", "sets nothing"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(write, text, cause):
    with pytest.raises(Refusal, match=cause):
        ParameterFile(write(text, "cp1252"))
