"""`ors3d sim` as a real process, with the real agent or with a bare client."""

import json
import math

import numpy as np
import pytest
from action_msgs.msg import GoalStatus
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import OccupancyGrid
from rclpy.action import ActionClient
from std_msgs.msg import Header

from ors3d_ros import msg, srv
from ors3d_ros.nodes.compat import navigate_to_pose
from ors3d_ros.nodes.conversions import messages


def test_its_nav2_pre_empts_gives_codes_and_is_not_served_twice(make_graph, ors3d, home):
    graph = make_graph()
    graph.start("cli", "sim", "--seed", "4", "--rooms", "2", "--flawless", "--speed", "10")
    nav2 = ActionClient(graph.client.node, kind := navigate_to_pose(), "navigate_to_pose")
    graph.wait_for(nav2.server_is_ready, 120)
    costmap = graph.client.latched(OccupancyGrid, "global_costmap/costmap")
    assert {-1, 0, 99, 100} <= set(costmap.data)

    def send(x, y):
        pose = PoseStamped(header=Header(frame_id="map"), pose=messages.pose((x, y, 0, 0)))
        graph.wait_for((sent := nav2.send_goal_async(kind.Goal(pose=pose))).done)
        return sent.result().get_result_async()

    def ending(result):
        graph.wait_for(result.done)
        return result.result().status, result.result().result.error_code

    places = home.terrain.places
    assert ending(send(*places[0])) == (GoalStatus.STATUS_SUCCEEDED, 0)
    first, second = send(*places[-1]), send(*places[0])  # the first is across the home
    assert ending(first) == (GoalStatus.STATUS_ABORTED, 0)
    assert ending(second) == (GoalStatus.STATUS_SUCCEEDED, 0)
    assert ending(send(50, 50)) == (GoalStatus.STATUS_ABORTED, 208)
    status, [refusal], _ = ors3d("sim", "--rooms", "2")
    assert (status, "serves navigate_to_pose already" in refusal["message"]) == (1, True)
    nav2.destroy()


def test_in_a_real_kitchen_the_robot_goes_to_the_teapot_and_then_to_the_sink(
    make_graph, ors3d, data
):
    graph, kitchen = make_graph(), data / "rooms" / "home_kitchen"
    objects = map(json.loads, (kitchen / "objects.jsonl").read_text().splitlines())
    boxes = {own["label"]: np.reshape(own["box"], (2, 3)) for own in objects}
    graph.start("cli", "up", f"scene:={kitchen}")
    goal = graph.client.follow(msg.Goal, "goal")
    assert ors3d("call", "--dry-run", "Wipe the table.")[0] == 0
    for name in ("teapot", "sink"):
        request = srv.TeachName.Request(name=f"the {name}")
        request.point.point = messages.point(boxes[name].mean(axis=0))
        assert graph.client.call(srv.TeachName, "teach_name", request).success
    assert ors3d("call", "Put the teapot in the sink.")[0] == 0
    for stage, name in (("pick", "teapot"), ("place", "sink")):
        graph.wait_for(lambda stage=stage: goal and goal[0].stage == stage)
        at = np.array([goal[0].approach.position.x, goal[0].approach.position.y])
        assert (goal[0].verb, goal[0].in_reach) == ("carry", True)
        assert math.dist(at, at.clip(*boxes[name][:, :2])) == pytest.approx(0.5, abs=0.4)
        assert (goal[0].box.size.x > 0, goal[0].held.phrase) in ((True, ""), (False, "the teapot"))
        assert ors3d("tell", "finish_step")[0] == 0
    assert [own["state"] for own in ors3d("status")[1][0]["subtasks"]] == ["done"]
