"""The rearrange action in a real executor. The test chooses the moves, and shows their effect."""

import signal

import pytest
from action_msgs.msg import GoalStatus
from geometry_msgs.msg import PoseStamped
from rclpy.action import ActionClient
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import Bool, Header
from visualization_msgs.msg import Marker, MarkerArray

from ors3d_ros import msg
from ors3d_ros.action import PerformStep, Rearrange
from ors3d_ros.errors import ErrorCode
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.plan import Move
from ors3d_ros.srv import ChooseMove

PARAMETERS = {"step_mode": "action", "look_time": 4.0}
FLOOR, PALLET = (2.0, 0.0, 0.0, 2.4, 0.4, 0.4), (4.0, 0.0, 0.1, 4.4, 0.4, 0.5)


class Boxes:
    def __init__(self, robot):
        self._robot, self.asked, self.endless = robot, [], False
        node = robot.graph.client.node
        self._service = node.create_service(ChooseMove, "grant/choose_move", self._choose)
        self._action = ActionClient(node, Rearrange, "rearrange")
        self.put(FLOOR)
        robot.wait_for(self._action.server_is_ready)
        robot.wait_for(lambda: self.result(self.send(dry_run=True)).status == 4)
        self.asked.clear()

    def put(self, box):
        self._robot.things["the box"] = box
        self._robot.show_room()

    def send(self, **fields):
        self._robot.wait_for((sent := self._action.send_goal_async(Rearrange.Goal(**fields))).done)
        return sent.result()

    def result(self, handle):
        self._robot.wait_for((ended := handle.get_result_async()).done)
        return ended.result()

    def close(self):
        self._action.destroy()
        self._service.destroy()

    def _choose(self, request, reply):
        self.asked.append(request)
        box = self._robot.things["the box"]
        reply.done, reply.remaining = box == PALLET and not self.endless, 1
        if not reply.done:
            x, y, z = (FLOOR if box == PALLET else PALLET)[:3]
            pick = messages.target_from(self._robot.target("the box", "the box"))
            move = Move(pick, pick, (x + 0.2, y + 0.2, z, 0.5))
            reply.move = messages.to_message(msg.Move, move, Header(frame_id="map"))
        return reply


@pytest.fixture(scope="module")
def shared_boxes(shared_robot):
    yield (boxes := Boxes(shared_robot))
    boxes.close()


@pytest.fixture
def boxes(shared_boxes, robot):
    shared_boxes.put(FLOOR)
    shared_boxes.asked, shared_boxes.endless = [], False
    return shared_boxes


def test_a_move_is_shown_and_handed_over_and_the_next_waits_until_it_is_seen(robot, boxes, chores):
    handle, latched = boxes.send(goal="stack the boxes"), robot.graph.client.latched
    step = robot.skills.goal()
    assert (step.has_place_pose, step.place_pose.position.x) == (True, 4.2)
    assert latched(PoseStamped, "place_pose").pose == step.place_pose
    assert latched(PointCloud2, "pick_cloud").data == step.step.target.mask.data
    assert Marker.ARROW in [
        marker.type for marker in latched(MarkerArray, "move_markers").markers[1:]
    ]
    assert robot.ask([chores.wipe]).error_code == ErrorCode.BUSY
    assert boxes.result(boxes.send()).result.error_code == ErrorCode.BUSY
    robot.skills.end()
    robot.graph.client.spin_until(lambda: False, 2.5)
    assert len(boxes.asked) == 1
    boxes.put(PALLET)
    ended = boxes.result(handle)
    assert (ended.status, ended.result.moves) == (GoalStatus.STATUS_SUCCEEDED, 1)
    assert not latched(msg.Move, "move").text


def test_what_is_out_of_reach_is_reported_with_the_next_request(robot, boxes):
    handle = boxes.send()
    for what in (PerformStep.Result.TARGET, PerformStep.Result.MOVE):
        robot.skills.end("abort", out_of_reach=what, let_go=True)
    robot.skills.goal()
    barred = [
        (bool(move.pick.phrase), bool(move.place.phrase)) for move in boxes.asked[-1].out_of_reach
    ]
    assert barred == [(True, False), (True, True)]
    handle.cancel_goal_async()
    robot.skills.end("canceled", let_go=True)
    assert boxes.result(handle).status == GoalStatus.STATUS_CANCELED


def test_a_hold_calls_the_skill_back_and_the_scene_is_looked_at_again(robot, boxes):
    hold, handle = robot.graph.client.node.create_publisher(Bool, "hold", qos.LATCHED), boxes.send()
    robot.skills.goal()
    hold.publish(Bool(data=True))
    robot.skills.end("canceled", let_go=True)
    assert not robot.graph.client.spin_until(lambda: robot.skills.open, 3)
    boxes.put(PALLET)
    hold.publish(Bool(data=False))
    assert boxes.result(handle).status == GoalStatus.STATUS_SUCCEEDED


def test_it_ends_when_a_move_is_not_seen_or_keeps_failing_or_gains_nothing(robot, boxes):
    handle = boxes.send()
    robot.skills.end()
    assert "a camera must see both" in boxes.result(handle).result.message
    handle = boxes.send()
    for _ in range(2):
        robot.skills.end("abort", let_go=True, message="it slipped")
    assert "it slipped" in boxes.result(handle).result.message
    boxes.endless, handle = True, boxes.send()
    for box in (PALLET, FLOOR) * 3:
        robot.skills.end()
        boxes.put(box)
    assert "any nearer" in boxes.result(handle).result.message


def test_an_arm_that_has_not_let_go_raises_the_alarm(robot, boxes):
    handle = boxes.send()
    robot.skills.end("abort", message="jammed")
    assert "jammed" in boxes.result(handle).result.message
    robot.wait_for(lambda: "may still hold a box" in " ".join(robot.status.alarms))


def test_without_skills_a_person_confirms_and_then_makes_each_move(make_robot):
    boxes = Boxes(robot := make_robot(confirm=True))
    handle = boxes.send()
    robot.wait_for(lambda: robot.said and "confirm or discard" in robot.said[-1])
    robot.tell("confirm")
    robot.wait_for(lambda: robot.said[-1].startswith("I will move the box"))
    boxes.put(PALLET)
    robot.tell("finish_step")
    assert (boxes.result(handle).result.moves, robot.skills.taken) == (1, 0)
    boxes.close()


def test_the_arm_is_called_back_after_a_kill_and_waited_for_after_ctrl_c(make_robot, chores):
    boxes = Boxes(robot := make_robot(step_mode="action"))
    boxes.send(goal="stack the boxes")
    robot.skills.goal()
    robot.wait_for(lambda: robot.health and robot.health.message.startswith("I will move the box"))
    assert (robot.status.state, robot.states) == ("working", ["active"])
    robot.kill()
    robot.start()
    robot.skills.await_cancel()
    assert robot.status.state == "paused"
    robot.wait_for(lambda: robot.ask([chores.wipe]).error_code == ErrorCode.BUSY)
    robot.skills.end("canceled", let_go=True)
    robot.tell("resume")
    robot.skills.goal()
    robot.process.send_signal(signal.SIGINT)
    robot.skills.await_cancel()
    assert not robot.graph.client.spin_until(lambda: robot.process.poll() is not None, 4)
    robot.skills.end("canceled", let_go=True)
    robot.wait_for(lambda: robot.process.poll() == 0)
    boxes.close()
