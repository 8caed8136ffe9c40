import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from rclpy.time import Time
from rosgraph_msgs.msg import Clock

from ors3d_ros.msg import Timers
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import connect


class Graph:
    """Real processes in a DDS domain of their own, and a client that keeps their clock."""

    def __init__(self, stack, log, namespace):
        self._stack, self.log = stack, log
        self.client = stack.enter_context(connect(namespace))
        self._clock = self.client.node.create_publisher(Clock, "/clock", qos.EVENTS)
        self.timers = self.client.follow(Timers, "timers")
        self.now = 0

    def start(self, module, *arguments):
        command = [sys.executable, "-m", f"ors3d_ros.{module}", *arguments]
        output = self._stack.enter_context(self.log.open("a"))
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
        self._stack.callback(process.wait, 40)
        self._stack.callback(process.send_signal, signal.SIGINT)
        return process

    def wait_for(self, condition, seconds=60):
        assert self.client.spin_until(condition, seconds), self.log.read_text()

    def advance(self, seconds):
        """Moves simulated time on, and returns once the executor has seen it."""
        self.now += seconds

        def seen():
            self._clock.publish(Clock(clock=Time(seconds=self.now).to_msg()))
            return self.timers and self.timers[0].header.stamp.sec == self.now

        self.wait_for(seen)


@pytest.fixture(scope="module")
def make_graph(fresh_domain, tmp_path_factory):
    with ExitStack() as stack:

        def make(namespace=""):
            stack.enter_context(pytest.MonkeyPatch.context()).setenv(
                "ROS_DOMAIN_ID", fresh_domain()
            )
            return Graph(stack, tmp_path_factory.mktemp("graph") / "log", namespace)

        yield make
