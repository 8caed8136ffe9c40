#!/usr/bin/env python3
"""A skill server to copy, for step_mode:=action. It only logs: put your arm's code in it."""

import time

import rclpy
from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor

from ors3d_ros.action import PerformStep
from ors3d_ros.msg import Goal


def motion(goal: PerformStep.Goal) -> str:
    """Choose by the stage and the verb. step.target.mask is a cloud of what to work on."""
    match goal.stage:
        case Goal.PICK:
            return f"grasp the box of {goal.box.size} at {goal.box.pose.position}"
        case Goal.PLACE if goal.has_place_pose:
            return f"set it down at {goal.place_pose.position}"
        case Goal.PLACE:
            return f"find a spot for it in the object at {goal.step.target.centre}"
        case Goal.HAND_OVER:
            return "hold it out until it is taken"
        case Goal.MOVE:  # abort with out_of_reach to be offered another move
            return f"move the box at {goal.box.pose.position} to {goal.place_pose.position}"
        case Goal.START | Goal.RECHECK:  # a recheck leaves the appliance off
            return f"{goal.stage} the appliance at {goal.step.target.centre}"
    return f"{goal.verb} at {goal.step.target.centre}"  # abort for a verb that you cannot do


def work(goal: ServerGoalHandle) -> PerformStep.Result:
    node.get_logger().info(motion(goal.request))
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
