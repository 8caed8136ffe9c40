#!/usr/bin/env python3
"""A skill server to copy, for step_mode:=action. It only waits: put your arm's code in `work`."""

import time

import rclpy
from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor

from ors3d_ros.action import PerformStep


def work(goal: ServerGoalHandle) -> PerformStep.Result:
    step = goal.request.step  # step.kind is do, start or recheck; step.target.mask is a cloud
    node.get_logger().info(f"{step.kind}: {goal.request.action!r}")  # !r: it is a user's text
    if goal.request.has_place_pose:  # step.target is a box; abort with out_of_reach to get another
        node.get_logger().info(f"to {goal.request.place_pose.position}")
    for _ in range(10):
        time.sleep(0.1)  # a small piece of the motion
        if goal.is_cancel_requested:
            goal.canceled()  # only once the arm is clear, since the robot will drive off
            return PerformStep.Result(let_go=True)
    goal.succeed()  # or goal.abort(), with let_go and a message
    return PerformStep.Result()


rclpy.init()
node = rclpy.create_node("skills")
# rclpy refuses cancels unless told otherwise, and needs a second thread to hear of them.
server = ActionServer(
    node,
    PerformStep,
    "perform_step",
    work,
    cancel_callback=lambda _: CancelResponse.ACCEPT,
    callback_group=ReentrantCallbackGroup(),
)
rclpy.spin(node, MultiThreadedExecutor(2))
