"""Starts perception, grant and executor. Add -s to `ros2 launch` to list the arguments."""

import shlex

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited
from launch_ros.actions import Node

from launch import LaunchContext, LaunchDescription
from ors3d_ros.errors import Refusal
from ors3d_ros.launching import ARGUMENTS, BAD_PARAMETER, RESPAWN_DELAY, node_environment, programs
from ors3d_ros.terminal import printable


def start(context: LaunchContext) -> list[Node]:
    values = {argument.name: context.launch_configurations[argument.name] for argument in ARGUMENTS}
    try:
        # PushRosNamespace leaves the including file's namespace in this configuration.
        started = programs(values, context.launch_configurations.get("ros_namespace") or "")
    except Refusal as refusal:
        raise Refusal(printable(str(refusal))) from None
    return [
        Node(
            package=program.package,
            executable=program.executable,
            exec_name=program.executable,
            arguments=program.arguments,
            additional_env=node_environment(),
            prefix=shlex.join(program.prefix),
            sigkill_timeout=str(program.grace),
            output="screen",
            respawn=program.package == "ors3d_ros",
            respawn_delay=RESPAWN_DELAY,
            on_exit=stop_if_refused,
        )
        for program in started
    ]


def stop_if_refused(event: ProcessExited, _: LaunchContext) -> list[Shutdown]:
    """End the launch if a node has refused its parameters, since it would refuse them again."""
    if event.returncode != BAD_PARAMETER:
        return []
    return [Shutdown(reason="a node refused to start")]


def generate_launch_description() -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(arg.name, default_value=arg.default, description=arg.description)
        for arg in ARGUMENTS
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])
