"""A short-lived node that talks to a running agent, for the command line."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.launching import SELECTORS, TRIGGERS
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.plan import Plan
from ors3d_ros.srv import ScheduleTask, SelectSubtask

DISCOVERY = 20.0  # seconds to wait for a node, which may be starting
_PASSING = (ErrorCode.MODELS_LOADING, ErrorCode.SCENE_NOT_READY, ErrorCode.BUSY)


class Client:
    def __init__(self, node: Node) -> None:
        self.node = node
        self._executor = SingleThreadedExecutor(context=node.context)
        self._executor.add_node(node)
        self._services: dict[str, Any] = {}

    def spin_until(self, condition: Callable[[], object], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not (met := bool(condition())) and (left := deadline - time.monotonic()) > 0:
            self._executor.spin_once(timeout_sec=min(left, 0.05))
        return met

    def follow(self, kind: type, topic: str) -> list[Any]:
        """A list that holds the latest message of a latched topic, once there is one."""
        return self._subscribe(kind, topic)[1]

    def latched(self, kind: type, topic: str) -> Any:
        subscription, latest = self._subscribe(kind, topic)
        heard = self.spin_until(lambda: latest, DISCOVERY)
        self.node.destroy_subscription(subscription)
        if not heard:
            raise self.absent(f"publishes {self.node.resolve_topic_name(topic)}")
        return latest[0]

    def _subscribe(self, kind: type, topic: str) -> tuple[Any, list[Any]]:
        latest: list[Any] = []

        def keep(message: Any) -> None:
            latest[:] = [message]

        return self.node.create_subscription(kind, topic, keep, qos.LATCHED), latest

    def call(self, kind: type, service: str, request: Any, seconds: float = 180) -> Any:
        if service not in self._services:
            self._services[service] = self.node.create_client(kind, service)
        client, name = self._services[service], self.node.resolve_service_name(service)
        if not self.spin_until(client.service_is_ready, DISCOVERY):
            raise self.absent(f"serves {name}")
        call = client.call_async(request)
        self.spin_until(lambda: call.done() or not client.service_is_ready(), seconds)
        if not call.done():
            raise Refusal(f"{name} did not answer")
        return call.result()

    def order(self, kind: Any, service: str, **fields: Any) -> str:
        """The message of a service that answers with `success`, or else a refusal."""
        if not (reply := self.call(kind, service, kind.Request(**fields))).success:
            raise Refusal(reply.message)
        return reply.message

    def tell(self, service: str, subtask: int | None = None) -> str:
        if service in SELECTORS:
            return self.order(SelectSubtask, service, subtask=subtask or 0)
        if service not in TRIGGERS:
            raise Refusal(f"'{service}' is none of {', '.join(TRIGGERS + SELECTORS)}")
        if subtask is not None:
            raise Refusal(f"{service} takes no subtask")
        return self.order(Trigger, service)

    def schedule(
        self, request: ScheduleTask.Request, wait: float, tell: Callable[[str], None]
    ) -> Plan:
        """Calls schedule_task, and again for up to `wait` seconds while the agent gets ready."""
        deadline = time.monotonic() + wait
        while not (reply := self.call(ScheduleTask, "schedule_task", request)).success:
            if reply.error_code not in _PASSING or time.monotonic() >= deadline:
                raise Refusal(reply.message, ErrorCode(reply.error_code))
            tell(reply.message)
            self.spin_until(lambda: False, 0.5)
        return replace(messages.from_message(Plan, reply.plan), message=reply.message)

    @staticmethod
    def absent(what: str) -> Refusal:
        return Refusal(f"no node {what}: is the agent up, in this namespace and ROS_DOMAIN_ID?")


@contextmanager
def connect(namespace: str = "") -> Iterator[Client]:
    os.environ.setdefault("AMENT_PREFIX_PATH", sys.prefix)
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    try:
        try:
            node = Node(f"ors3d_{os.getpid()}", namespace=namespace, context=context)
        except InvalidNamespaceException:
            raise Refusal(f"'{namespace}' is no valid namespace") from None
        try:
            yield Client(node)
        finally:
            node.destroy_node()
    finally:
        context.try_shutdown()
