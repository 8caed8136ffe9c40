"""Starts perception, grant and executor. Add -s to `ros2 launch` to list the arguments."""

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited
from launch_ros.actions import Node

from launch import LaunchContext, LaunchDescription
from ors3d_ros.launching import ARGUMENTS, BAD_PARAMETER, RESPAWN_DELAY, programs


def start(context: LaunchContext) -> list[Node]:
    values = {it.name: context.launch_configurations[it.name] for it in ARGUMENTS}
    return [
        Node(
            package=it.package,
            executable=it.executable,
            arguments=it.arguments,
            output="screen",
            respawn=it.package == "ors3d_ros",
            respawn_delay=RESPAWN_DELAY,
            on_exit=stop_if_refused,
        )
        for it in programs(values)
    ]


def stop_if_refused(event: ProcessExited, _: LaunchContext) -> list[Shutdown]:
    """A node that refuses its parameters would refuse them again."""
    return [Shutdown(reason="a node refused to start")] * (event.returncode == BAD_PARAMETER)


def generate_launch_description() -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(it.name, default_value=it.default, description=it.description)
        for it in ARGUMENTS
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])
