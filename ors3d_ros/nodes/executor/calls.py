"""Waiting inside a callback, in a node with one thread, while every other callback goes on."""

import inspect
import math
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.client import Client
from rclpy.task import Future

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.nodes.base import AgentNode

Value = TypeVar("Value")

_ANSWER_TIME = 120.0  # seconds


class Calls:
    """`settle` is called after each request that `serve` has handled."""

    def __init__(self, node: AgentNode, settle: Callable[[], None]) -> None:
        self._node, self._settle = node, settle
        self.group = ReentrantCallbackGroup()  # for callbacks that await
        self._waiting: dict[Future, Callable[[], object]] = {}
        self._worker = ThreadPoolExecutor(1)
        self._wake = node.create_guard_condition(self._poll)
        node.every(0.1, self._poll)

    def serve(self, kind: type, name: str, handle: Callable[[Any], Any]) -> None:
        """For a reply of `success` and `message`. `handle` gives the message, or refuses."""

        async def answer(request: Any, reply: Any) -> Any:
            try:
                message = handle(request)
                reply.message = await message if inspect.isawaitable(message) else message
                reply.success = True
            except Exception as error:
                reply.message = str(self.refusal(error))
            self._settle()
            return reply

        self._node.create_service(kind, name, answer, callback_group=self.group)

    def refusal(self, error: Exception) -> Refusal:
        """A fault in one request must not take the timers down with it."""
        if isinstance(error, Refusal):
            return error
        self._node.get_logger().error(traceback.format_exc())
        return Refusal(repr(error), ErrorCode.INTERNAL)

    async def until(self, condition: Callable[[], object], seconds: float = math.inf) -> None:
        deadline, future = time.monotonic() + seconds, Future(executor=self._node.executor)
        if not condition():
            self._waiting[future] = lambda: condition() or time.monotonic() > deadline
            await future

    async def ask(self, client: Client, request: Any, node: str) -> Any:
        """The reply of another of our nodes. Its error code, if it has one, is raised."""
        if not client.service_is_ready():
            message = f"the {node} node has not started yet, or cannot be reached"
            raise Refusal(message, ErrorCode.MODELS_LOADING)
        calls: list[Future] = []
        name, namesakes = (node, self._node.get_namespace()), None

        def over() -> bool:
            nonlocal namesakes
            if any(it.done() for it in calls) or not client.service_is_ready():
                return True
            # A killed node stays in the graph for a while, and its successor never hears what it
            # was asked. So whenever one of that name comes or goes, ask again.
            if namesakes != (count := self._node.get_node_names_and_namespaces().count(name)):
                namesakes = count
                calls.append(client.call_async(request))
                calls[-1].add_done_callback(lambda _: self._poll())
            return False

        await self.until(over, _ANSWER_TIME)
        for unanswered in (it for it in calls if not it.done()):
            client.remove_pending_request(unanswered)
        if not (call := next((it for it in calls if it.done()), None)):
            raise Refusal(f"the {node} node stopped answering", ErrorCode.MODELS_LOADING)
        if code := getattr(reply := call.result(), "error_code", 0):
            raise Refusal(reply.message, ErrorCode(code))
        return reply

    async def aside(self, work: Callable[[], Value]) -> Value:
        """Runs `work` in another thread."""
        task = self._worker.submit(work)
        task.add_done_callback(lambda _: self._wake.trigger())
        await self.until(task.done)
        return task.result()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _poll(self) -> None:
        for future in [future for future, met in self._waiting.items() if met()]:
            del self._waiting[future]
            future.set_result(None)
