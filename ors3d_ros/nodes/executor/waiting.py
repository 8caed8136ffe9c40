"""Lets a callback wait, in a node with one thread, while every other callback goes on."""

import math
import time
from collections.abc import Callable

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from ors3d_ros.nodes.base import AgentNode


class Waiter:
    def __init__(self, node: AgentNode) -> None:
        self._node = node
        self.group = ReentrantCallbackGroup()  # for the callbacks that wait
        self._waiting: dict[Future, Callable[[], object]] = {}

    async def until(self, condition: Callable[[], object], seconds: float = math.inf) -> None:
        deadline, future = time.monotonic() + seconds, Future(executor=self._node.executor)
        if not condition():
            self._waiting[future] = lambda: condition() or time.monotonic() > deadline
            await future

    def poll(self) -> None:
        for future in [future for future, met in self._waiting.items() if met()]:
            del self._waiting[future]
            future.set_result(None)
