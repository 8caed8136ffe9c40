"""The executor with Nav2 and a skill server, on each path that is not the happy one."""

import array
import math

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticStatus
from nav_msgs.msg import OccupancyGrid
from rclpy.action import ActionClient
from std_msgs.msg import Bool

from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.compat import OccupancyGridUpdate, navigate_to_pose
from ors3d_ros.nodes.conversions.clouds import cloud_points

PARAMETERS = {"navigate": True, "step_mode": "action", "yaw_offset": -1.57}


def place(pose):
    return pose.position.x, pose.position.y


def test_each_step_is_a_drive_and_then_a_skill_and_a_recheck_waits_until_it_is_due(robot, chores):
    assert robot.ask([chores.wash, chores.wipe]).success
    assert robot.expect("start", 1).pending
    pose = robot.arrive()
    bearing = math.atan2(0.3 - pose.position.y, 0.3 - pose.position.x)
    yaw = 2 * math.atan2(pose.orientation.z, pose.orientation.w)
    assert math.cos(yaw - 1.57 - bearing) > 0.999
    skill = robot.skills.goal()
    assert (skill.action, skill.approach, skill.in_reach) == ("run the washer", pose, True)
    assert skill.step.text.startswith("First, I will run the washer")
    assert np.allclose(cloud_points(skill.step.target.mask).max(axis=0), (0.6, 0.6, 0.9), atol=0.04)
    robot.graph.advance(25)
    robot.skills.end()
    robot.wait_for(lambda: robot.timers == {1: 1000})
    robot.do("do", 2)
    robot.arrive()
    robot.graph.advance(999)
    assert robot.expect("recheck", 1).pending
    assert not robot.skills.open
    robot.graph.advance(1)
    robot.skills.end()
    robot.wait_for(lambda: robot.states == ["done", "done"])
    robot.wait_for(lambda: "".join(robot.said[-1:]).startswith("The work has ended: 2 done."))


def test_another_pose_is_tried_after_an_abort_a_time_out_and_a_false_arrival(robot, chores):
    robot.put(1.0, 1.5)
    robot.ask([chores.wipe])
    tried, skills = [], robot.skills.taken
    for how in ("abort", "canceled", "succeed"):
        tried.append(place(robot.nav2.goal().pose.pose))
        if how == "canceled":
            robot.graph.advance(300)
        robot.nav2.end(how, error_code=105 if how == "abort" else 0)
    tried.append(place(robot.nav2.goal().pose.pose))
    assert robot.skills.taken == skills
    assert min(math.dist(a, b) for i, a in enumerate(tried) for b in tried[:i]) >= 0.3
    robot.do("do", 1)
    robot.wait_for(lambda: robot.states == ["done"])


def test_a_start_that_cannot_be_reached_fails_with_nav2s_reason_and_nothing_on(robot, chores):
    chores.wipe.after = [1]
    robot.ask([chores.wash, chores.wipe])

    def failed():
        if robot.nav2.open:
            robot.nav2.end("abort", error_code=208)
        return robot.states == ["failed", "skipped"]

    robot.wait_for(failed)
    assert "there is no path to the goal: error 208" in robot.status.subtasks[0].reason
    assert not robot.timers


def test_a_nav2_that_is_starting_and_then_has_no_pose_is_waited_for(robot, chores):
    nav2, taken = robot.nav2, robot.nav2.taken
    nav2.rejections, nav2.has_pose = 1, False
    robot.ask([chores.wipe])
    robot.wait_for(lambda: nav2.taken == taken + 1 and "Nav2" in " ".join(robot.status.requests))
    nav2.has_pose = True
    robot.do("do", 1)
    robot.wait_for(lambda: robot.states == ["done"])
    assert sum("not ready" in text for text in robot.said) == 1


def test_an_operators_goal_is_given_way_to(robot, chores):
    operator = ActionClient(robot.graph.client.node, navigate_to_pose(), "navigate_to_pose")
    robot.wait_for(operator.server_is_ready)
    robot.ask([chores.wipe])
    robot.nav2.goal()
    taken = robot.nav2.taken
    operator.send_goal_async(navigate_to_pose().Goal(behavior_tree="the operator's"))
    robot.wait_for(lambda: robot.status.state == "paused" and not robot.goal.active)
    assert any("given way" in text for text in robot.said)
    with pytest.raises(Refusal, match="someone else's Nav2 goal"):
        robot.tell("resume")
    assert (robot.nav2.taken, robot.nav2.goal().behavior_tree) == (taken + 1, "the operator's")
    assert not robot.nav2.open[0].handle.is_cancel_requested
    robot.nav2.end()
    robot.graph.client.spin_until(lambda: False, 0.5)
    robot.tell("resume")
    robot.do("do", 1)
    operator.destroy()


def test_a_skill_that_is_rejected_and_then_fails_is_given_up_and_the_rest_goes_on(robot, chores):
    robot.skills.rejections, chores.empty.after = 1, [1]
    robot.ask([chores.wipe, chores.empty])
    robot.arrive()
    robot.arrive()
    robot.skills.end("abort", let_go=True, message="the cloth fell")
    robot.wait_for(lambda: robot.states == ["failed", "skipped"])
    assert robot.status.subtasks[0].reason == "the cloth fell"
    robot.tell("retry")
    robot.do("do", 1)
    robot.do("do", 2)
    robot.wait_for(lambda: robot.states == ["done", "done"])


def overrun(robot, chores):
    robot.ask([chores.wash, chores.wipe])
    robot.do("start", 1)
    robot.arrive()
    robot.skills.goal()
    robot.graph.advance(985)
    robot.skills.await_cancel()


def test_a_step_that_would_make_a_recheck_late_is_interrupted_and_resumed(robot, chores):
    overrun(robot, chores)
    robot.graph.advance(15)
    assert robot.goal.let_go
    assert not robot.nav2.open
    robot.skills.end("canceled", let_go=True)
    robot.do("recheck", 1)
    robot.arrive()
    assert robot.skills.goal().resumed
    robot.skills.end()
    robot.wait_for(lambda: robot.states == ["done", "done"])
    assert not robot.status.alarms


def test_a_skill_that_does_not_let_go_keeps_the_robot_there_until_a_person_comes(robot, chores):
    overrun(robot, chores)
    drives = robot.nav2.taken
    robot.graph.advance(31)
    robot.wait_for(lambda: robot.health and robot.health.level == DiagnosticStatus.ERROR)
    with pytest.raises(Refusal, match="busy"):
        robot.tell("acknowledge")
    robot.skills.end("canceled", let_go=False)
    robot.wait_for(lambda: robot.status.state == "waiting")
    robot.graph.advance(100)
    assert robot.nav2.taken == drives
    robot.tell("acknowledge")
    robot.do("recheck", 1)


def test_hold_and_pause_cancel_motion_while_the_timers_go_on(robot, chores):
    hold = robot.graph.client.node.create_publisher(Bool, "hold", qos.LATCHED)
    robot.ask([chores.wash, chores.wipe])
    robot.do("start", 1)
    robot.nav2.goal()
    hold.publish(Bool(data=True))
    robot.nav2.end("canceled")
    robot.wait_for(lambda: robot.status.state == "held" and not robot.goal.active)
    robot.graph.advance(100)
    assert (robot.timers, robot.nav2.open) == ({1: 900}, [])
    hold.publish(Bool(data=False))
    robot.arrive()
    robot.skills.goal()
    robot.tell("pause")
    robot.skills.end("canceled", let_go=True)
    robot.wait_for(lambda: robot.status.state == "paused" and not robot.goal.active)
    robot.tell("resume")
    robot.do("do", 2)


def test_cancel_stops_the_robot_and_keeps_the_recheck_of_a_start_that_was_out(robot, chores):
    robot.ask([chores.wash, chores.wipe])
    robot.arrive()
    robot.skills.goal()
    assert "still recheck subtask 1" in robot.tell("cancel")
    robot.skills.end("canceled", let_go=True)
    robot.expect("recheck", 1)
    robot.wait_for(lambda: list(robot.timers) == [1])
    with pytest.raises(Refusal, match="never skipped"):
        robot.tell("skip", 1)
    robot.tell("finished_early")
    robot.do("recheck", 1)
    robot.wait_for(lambda: robot.states == ["cancelled", "cancelled"])


def test_a_failed_recheck_is_an_error_until_it_is_acknowledged(robot, chores):
    robot.ask([chores.wash])
    robot.do("start", 1)
    robot.expect("recheck", 1)
    robot.graph.advance(1000)
    robot.arrive()
    robot.skills.end("abort", let_go=True)
    robot.do("recheck", 1)
    robot.wait_for(lambda: robot.states == ["done"])
    robot.health = None
    robot.wait_for(lambda: robot.health)
    assert robot.health.level == DiagnosticStatus.ERROR
    robot.tell("acknowledge")
    robot.wait_for(lambda: robot.health.level == DiagnosticStatus.OK)


def test_no_pose_is_chosen_where_the_costmap_or_an_update_of_it_has_an_obstacle(robot, chores):
    def approach():
        robot.ask([chores.wipe], replace=True)
        x, y = place(robot.nav2.goal().pose.pose)
        robot.tell("cancel")
        robot.nav2.end("canceled")
        return x, y

    x, y = approach()
    costs = np.zeros((40, 50), np.int8)
    costs[int(y * 10) - 3 : int(y * 10) + 4, int(x * 10) - 3 : int(x * 10) + 4] = 99
    grid = OccupancyGrid(data=array.array("b", costs.tobytes()))
    grid.header.frame_id, grid.info.resolution = "map", 0.1
    grid.info.height, grid.info.width = costs.shape
    node = robot.graph.client.node
    node.create_publisher(OccupancyGrid, "global_costmap/costmap", qos.LATCHED).publish(grid)
    robot.wait_for(lambda: math.dist(approach(), (x, y)) > 0.3)

    x, y = approach()
    update = OccupancyGridUpdate(x=int(x * 10) - 3, y=int(y * 10) - 3, width=7, height=7)
    update.data = array.array("b", [100] * 49)
    updates = node.create_publisher(
        OccupancyGridUpdate, "global_costmap/costmap_updates", qos.LATCHED
    )
    robot.wait_for(updates.get_subscription_count)
    updates.publish(update)
    robot.wait_for(lambda: math.dist(approach(), (x, y)) > 0.3)
