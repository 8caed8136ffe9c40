"""A config's fields as ROS parameters, with the descriptions and ranges that `ros2 param` shows."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node

from ors3d_ros.config import Config

SomeConfig = TypeVar("SomeConfig", bound=Config)

_LIMITS = {
    "minimum": "at least",
    "exclusiveMinimum": "over",
    "maximum": "at most",
    "exclusiveMaximum": "under",
    "enum": "one of",
    "pattern": "matches",
}


def declare(node: Node, kind: type[SomeConfig]) -> SomeConfig:
    # The config checks them first: it takes `margin: 60` where rclpy wants 60.0, and says more.
    values = {
        name: node.declare_parameter(
            name, field.default, ParameterDescriptor(dynamic_typing=True)
        ).value
        for name, field in kind.model_fields.items()
    }
    config = kind(**values)
    for name, schema in kind.model_json_schema()["properties"].items():
        node.set_descriptor(name, _descriptor(schema))
    return config


def misspelt(node: Node) -> Iterator[str]:
    """Only near misses, since a file may set other nodes' parameters under `/**`."""
    known = node.get_parameters_by_prefix("")
    for name in sorted(node._parameter_overrides.keys() - known.keys()):  # rclpy has no accessor
        for meant in get_close_matches(name, known, n=1, cutoff=0.8):
            yield f"There is no parameter {name}, so it is ignored. Did you mean {meant}?"


def _descriptor(schema: Mapping[str, Any]) -> ParameterDescriptor:
    limits = (f"{words} {schema[key]}" for key, words in _LIMITS.items() if key in schema)
    descriptor = ParameterDescriptor(
        description=schema.get("description", ""),
        additional_constraints=", ".join(limits),
        read_only=True,
        dynamic_typing=True,
    )
    low = schema.get("minimum", schema.get("exclusiveMinimum"))
    high = schema.get("maximum", schema.get("exclusiveMaximum"))
    if low is None or high is None:
        return descriptor
    if schema["type"] == "integer":
        descriptor.integer_range = [IntegerRange(from_value=low, to_value=high)]
    else:
        span = FloatingPointRange(from_value=float(low), to_value=float(high))
        descriptor.floating_point_range = [span]
    return descriptor
