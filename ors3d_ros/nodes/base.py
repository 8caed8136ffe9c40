"""What the three nodes have in common: parameters, diagnostics, TF, and how a process ends."""

import signal
import sys
from collections.abc import Callable, Mapping
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.clock import Clock, ClockType
from rclpy.executors import Executor, ExternalShutdownException, SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from ors3d_ros.errors import Refusal
from ors3d_ros.launching import BAD_PARAMETER
from ors3d_ros.nodes import parameters, qos
from ors3d_ros.nodes.compat import TFMessage
from ors3d_ros.scene.camera.transforms import TransformTree

Health = tuple[bytes, str, Mapping[str, object]]  # a DiagnosticStatus's level, message and values

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


class AgentNode(Node):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", qos.EVENTS)
        self._steady_clock = Clock(clock_type=ClockType.STEADY_TIME)
        self.every(1.0, self._publish_health)

    @property
    def spinner(self) -> Executor:
        """rclpy's executor, once the node has been given one."""
        assert self.executor is not None
        return self.executor

    def health(self) -> Health:
        raise NotImplementedError

    def close(self) -> None:
        """Stops whatever runs beside the callbacks."""

    def configure(self, kind: type[parameters.SomeConfig]) -> parameters.SomeConfig:
        """Declares a config's fields as read-only parameters, and checks what they were set to."""
        return parameters.declare(self, kind)

    def every(self, seconds: float, callback: Callable[[], None]) -> None:
        """A timer that keeps going while simulated time stands still."""
        self.create_timer(seconds, callback, clock=self._steady_clock)

    def listen_to_tf(self, then: Callable[[], None] = lambda: None) -> TransformTree:
        tree = TransformTree()

        def take(message: Any, static: bool) -> None:
            tree.add(message.transforms, static=static)
            then()

        self.create_subscription(TFMessage, "/tf", lambda tf: take(tf, False), qos.TF)
        self.create_subscription(TFMessage, "/tf_static", lambda tf: take(tf, True), qos.TF_STATIC)
        return tree

    def _publish_health(self) -> None:
        level, message, values = self.health()
        status = DiagnosticStatus(
            level=level,
            name=self.get_fully_qualified_name(),
            hardware_id="ors3d",
            message=message,
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        array = DiagnosticArray(status=[status])
        array.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(array)


def run(
    make_node: Callable[[], AgentNode],
    make_executor: Callable[[], Executor] = SingleThreadedExecutor,
) -> None:
    """Spins a node until SIGINT or SIGTERM. A refusal to start ends it with one line."""
    stop: list[int] = []
    # A flag, since an exception could surface in the middle of any callback. A terminal and the
    # launcher each send Ctrl-C, so it comes twice.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: stop.append(number))
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = make_node()
    except Refusal as refusal:
        print(f"Cannot start: {refusal}", file=sys.stderr)
        sys.exit(BAD_PARAMETER)
    for warning in parameters.misspelt(node):
        node.get_logger().warning(warning)
    executor = make_executor()
    executor.add_node(node)
    try:
        while not stop:
            executor.spin_once(timeout_sec=0.2)
    except ExternalShutdownException:
        pass
    finally:
        node.close()
        executor.shutdown()
        node.destroy_node()
        rclpy.try_shutdown()
