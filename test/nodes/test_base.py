import subprocess
import sys

import pytest

BUSY_NODE = """
import os, signal, time
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from std_msgs.msg import String
from ors3d_ros.nodes import base

class Busy(base.AgentNode):
    def __init__(self):
        super().__init__("busy")
        self.texts = self.create_publisher(String, "texts", 1)
        for _ in range(4):  # more than there are threads, so that some wait in the pool
            self.create_timer(0.01, self.work, ReentrantCallbackGroup())

    def work(self):
        os.kill(os.getpid(), signal.{signal})
        time.sleep(0.1)
        self.texts.publish(String())
        print("finished", flush=True)

    def health(self):
        return base.OK, "", {{}}

base.run(Busy, lambda: MultiThreadedExecutor(2))
"""


LOGGING_NODE = r"""
import logging, warnings
from ors3d_ros.nodes import base

class Talkative(base.AgentNode):
    def __init__(self):
        super().__init__("talkative")
        name = "the \x1b]0;owned\x07 caf\xe9\x9b2J"
        self.get_logger().info(name)
        self.get_logger().error(name)
        logging.getLogger("library").warning(name)
        warnings.warn(name)
        raise ValueError(name)

base.run(Talkative)
"""


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@pytest.mark.parametrize("signal", ["SIGINT", "SIGHUP"])
def test_callbacks_that_are_under_way_finish_before_the_node_is_destroyed(signal):
    done = run(BUSY_NODE.format(signal=signal))
    assert (done.returncode, done.stderr) == (0, "")
    assert "finished" in done.stdout


def test_no_way_of_logging_lets_a_control_character_through():
    log = run(LOGGING_NODE).stderr
    assert log.count(r"the \x1b]0;owned\x07 café\x9b2J") == 5
    assert log.replace("\n", "").isprintable()
