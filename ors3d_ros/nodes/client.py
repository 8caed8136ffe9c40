"""A short-lived node that talks to a running agent, for the command line."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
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
PASSING = (ErrorCode.MODELS_LOADING, ErrorCode.SCENE_NOT_READY, ErrorCode.BUSY)


class Client:
    def __init__(self, node: Node) -> None:
        self.node = node
        self._executor = SingleThreadedExecutor(context=node.context)
        self._executor.add_node(node)
        self._service = cache(node.create_client)

    def spin_until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Run callbacks until `condition` holds or time is up, and return whether it holds."""
        deadline = time.monotonic() + seconds
        while not (met := bool(condition())) and time.monotonic() < deadline:
            # With a new time-out rclpy begins its round anew, and an open goal starves the rest.
            self._executor.spin_once(timeout_sec=0.025)
        return met

    def follow(self, kind: type, topic: str) -> deque[Any]:
        """Return a queue that holds the latest message of a latched topic, once there is one."""
        latest: deque[Any] = deque(maxlen=1)
        self.node.create_subscription(kind, topic, lambda new: latest.append(new), qos.LATCHED)
        return latest

    def latched(self, kind: type, topic: str) -> Any:
        heard: list[Any] = []
        subscription = self.node.create_subscription(kind, topic, heard.append, qos.LATCHED)
        self.spin_until(lambda: heard, DISCOVERY)
        self.node.destroy_subscription(subscription)
        if not heard:
            raise self.absent(f"publishes {subscription.topic_name}")
        return heard[0]

    def call(self, kind: type, service: str, request: Any, seconds: float = 180) -> Any:
        client, name = self._service(kind, service), self.node.resolve_service_name(service)
        if not self.spin_until(client.service_is_ready, DISCOVERY):
            raise self.absent(f"serves {name}")
        call = client.call_async(request)
        self.spin_until(lambda: call.done() or not client.service_is_ready(), seconds)
        if not call.done():
            raise Refusal(f"{name} did not answer")
        return call.result()

    def order(self, kind: Any, service: str, **fields: Any) -> str:
        """Call a service that answers with `success`, and return its message or refuse with it."""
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
        """Call schedule_task, and again for up to `wait` seconds while the agent gets ready."""
        deadline = time.monotonic() + wait
        while not (reply := self.call(ScheduleTask, "schedule_task", request)).success:
            if reply.error_code not in PASSING or time.monotonic() >= deadline:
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
    with ExitStack() as stack:
        stack.callback(context.try_shutdown)
        try:
            node = Node(f"ors3d_{os.getpid()}", namespace=namespace, context=context)
        except InvalidNamespaceException:
            raise Refusal(f"'{namespace}' is no valid namespace") from None
        stack.callback(node.destroy_node)
        yield Client(node)
