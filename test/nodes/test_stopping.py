"""A stop goes out while the mission's thread is stuck, here on a journal that never answers."""

import signal
import subprocess
import sys

import pytest
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger

from ors3d_ros.nodes import qos

# The real node, whose journal waits for as long as a file exists.
SLOW_DISK = """
import os, time
from ors3d_ros.execution.journal import Journal
from ors3d_ros.nodes.executor.node import main

def write(self, write=Journal.write, **options):
    jam = os.environ["ROS_HOME"] + "/jam"
    while os.path.exists(jam):
        open(jam + "med", "w").close()
        time.sleep(0.02)
    write(self, **options)

Journal.write = write
main()
"""


@pytest.fixture
def slow_robot(make_robot):
    robot = make_robot(step_mode="action")
    robot.kill()
    with subprocess.Popen([sys.executable, "-c", SLOW_DISK, *robot.arguments]) as process:
        robot.status.state = ""
        robot.wait_for(lambda: robot.status.state)
        robot.ready()
        yield robot
        (robot.home / "jam").unlink(missing_ok=True)
        process.send_signal(signal.SIGINT)


def test_every_kind_of_stop_reaches_the_robot_while_the_mission_is_busy(slow_robot, chores):
    robot, node = slow_robot, slow_robot.graph.client.node
    hold = node.create_publisher(Bool, "hold", qos.LATCHED)
    mouth = node.create_publisher(String, "task_text", qos.EVENTS)
    clients = [node.create_client(Trigger, name) for name in ("pause", "cancel", "cancel_all")]
    robot.wait_for(lambda: all(client.service_is_ready() for client in clients))
    robot.wait_for(mouth.get_subscription_count)
    stops = [lambda client=client: client.call_async(Trigger.Request()) for client in clients]
    stops += [lambda: mouth.publish(String(data="Stop!")), lambda: hold.publish(Bool(data=True))]
    jam, jammed = robot.home / "jam", robot.home / "jammed"
    for stop in stops:
        robot.tell("resume")
        robot.ask([chores.wipe], replace=True)
        robot.skills.goal()
        jam.touch()
        robot.wait_for(jammed.exists)
        stop()
        robot.skills.end("canceled", let_go=True)
        jam.unlink()
        robot.tell("cancel_all")
        jammed.unlink()
        robot.wait_for(lambda: robot.states == ["cancelled"] and not robot.status.step)
