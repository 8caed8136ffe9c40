"""Starts perception, grant and executor. Add -s to `ros2 launch` to list the arguments."""

from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node

from launch import LaunchContext, LaunchDescription
from ors3d_ros.nodes.launching import ARGUMENTS, programs


def start(context: LaunchContext) -> list[Node]:
    values = {it.name: context.launch_configurations[it.name] for it in ARGUMENTS}
    return [
        Node(package=it.package, executable=it.executable, arguments=it.arguments, output="screen")
        for it in programs(values)
    ]


def generate_launch_description() -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(it.name, default_value=it.default, description=it.description)
        for it in ARGUMENTS
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])
