"""What the nodes have in common: parameters, diagnostics, TF, and how a process ends."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.clock import Clock, ClockType
from rclpy.executors import Executor, MultiThreadedExecutor, SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from ors3d_ros import runtime
from ors3d_ros.config import SomeConfig
from ors3d_ros.errors import Refusal
from ors3d_ros.launching import BAD_PARAMETER, stop_signals
from ors3d_ros.nodes import parameters, qos, tf
from ors3d_ros.nodes.logger import PrintableLogger
from ors3d_ros.scene.camera.transforms import TransformTree
from ors3d_ros.terminal import printable, set_up_logging

Health = tuple[bytes, str, Mapping[str, object]]  # a DiagnosticStatus's level, message and values

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


class AgentNode(Node):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._logger = PrintableLogger(self.get_logger().name)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", qos.EVENTS)
        self._steady_clock = Clock(clock_type=ClockType.STEADY_TIME)
        self.every(1.0, self._publish_health)

    @property
    def spinner(self) -> Executor:
        """Return rclpy's executor, which the node has once `run` spins it."""
        assert self.executor is not None
        return self.executor

    def health(self) -> Health:
        raise NotImplementedError

    def close(self) -> None:
        """Stop whatever runs beside the callbacks. The node can still be spun."""

    def configure(self, kind: type[SomeConfig]) -> SomeConfig:
        return parameters.declare(self, kind)

    def every(self, seconds: float, callback: Callable[[], None]) -> None:
        """Start a timer that keeps going while simulated time stands still."""
        self.create_timer(seconds, callback, clock=self._steady_clock)

    def listen_to_tf(self, then: Callable[[], None] = lambda: None) -> TransformTree:
        return tf.listen(self, then)

    def _publish_health(self) -> None:
        level, message, values = self.health()
        name = self.get_fully_qualified_name()
        status = DiagnosticStatus(level=level, name=name, hardware_id="ors3d", message=message)
        status.values = [KeyValue(key=key, value=str(value)) for key, value in values.items()]
        array = DiagnosticArray(status=[status])
        array.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(array)


def run(
    make_node: Callable[[], AgentNode],
    make_executor: Callable[[], Executor] = SingleThreadedExecutor,
) -> None:
    """Spin a node until it is told to stop. A refusal to start ends the process with one line."""
    stop: list[int] = []
    # A signal only sets a flag, since an exception could surface in the middle of any callback.
    for number in stop_signals():
        signal.signal(number, lambda number, _: stop.append(number))
    set_up_logging()
    runtime.wait_without_spinning()
    runtime.share_one_heap()
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = make_node()
    except Refusal as refusal:
        print(printable(f"Cannot start: {refusal}"), file=sys.stderr)
        sys.exit(BAD_PARAMETER)
    parameters.warn_of_misspellings(node)
    executor = make_executor()
    executor.add_node(node)
    try:
        while not stop:
            executor.spin_once(timeout_sec=0.2)
    finally:
        node.close()
        if isinstance(executor, MultiThreadedExecutor):
            # rclpy's shutdown does not wait for its pool, and destroys what the callbacks use.
            executor._executor.shutdown()
        executor.shutdown()
        node.destroy_node()
        rclpy.try_shutdown()
    if threading.active_count() > 1:
        os._exit(0)  # a thread may be inside a download or torch, which abort if Python ends first
