"""A config's fields as ROS parameters, with the descriptions and ranges that `ros2 param` shows."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node

from ors3d_ros.config import SomeConfig, describe_limits


def declare(node: Node, kind: type[SomeConfig]) -> SomeConfig:
    """Declare a config's fields as read-only parameters, and return their checked values."""
    # The config checks them first: it takes `margin: 60` where rclpy wants 60.0, and says more.
    for name, field in kind.model_fields.items():
        node.declare_parameter(name, field.default, ParameterDescriptor(dynamic_typing=True))
    config = kind(**{name: node.get_parameter(name).value for name in kind.model_fields})
    for name, schema in kind.model_json_schema()["properties"].items():
        node.set_descriptor(name, _descriptor(schema))
    return config


def warn_of_misspellings(node: Node) -> None:
    """Log only the near misses, since a file may set other nodes' parameters under `/**`."""
    known = node.get_parameters_by_prefix("")
    for name in sorted(node._parameter_overrides.keys() - known.keys()):  # rclpy has no accessor
        for meant in get_close_matches(name, known, n=1, cutoff=0.8):
            warning = f"There is no parameter {name}, so it is ignored. Did you mean {meant}?"
            node.get_logger().warning(warning)


def _descriptor(schema: Mapping[str, Any]) -> ParameterDescriptor:
    descriptor = ParameterDescriptor(read_only=True, dynamic_typing=True)
    descriptor.description = schema.get("description", "")
    descriptor.additional_constraints = describe_limits(schema)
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
