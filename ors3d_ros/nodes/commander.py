"""A small client for scripts, in the manner of nav2_simple_commander."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from geometry_msgs.msg import PointStamped
from rclpy.action import ActionClient

from ors3d_ros import msg, srv
from ors3d_ros.action import RunTask
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.nodes.client import DISCOVERY, connect
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.plan import Plan

Task = str | Sequence[msg.Subtask]


class Commander(ExitStack):
    """Use it in a `with` block. Its methods block, and raise `Refusal` if the agent refuses."""

    def __init__(self, namespace: str = "") -> None:
        super().__init__()
        self._client = self.enter_context(connect(namespace))
        self._action = ActionClient(self._client.node, RunTask, "run_task")
        self.callback(self._action.destroy)
        self._handle: Any = None
        self._result: Any = None
        self.feedback: msg.TaskStatus | None = None  # the latest on the task that `start` began

    def plan(self, task: Task, *, wait: float = 600) -> Plan:
        """Return what `start` would do, waiting up to `wait` seconds for the agent to be ready."""
        request = srv.ScheduleTask.Request(**_fields(task), dry_run=True, with_masks=True)
        return self._client.schedule(request, wait, lambda _: None)

    def start(self, task: Task, *, replace: bool = False) -> None:
        """Send a task, and return once the agent has taken it on or holds it for confirmation."""
        if not self._client.spin_until(self._action.server_is_ready, DISCOVERY):
            raise self._client.absent("serves run_task")
        self.feedback = None
        goal = RunTask.Goal(**_fields(task), replace=replace)
        sent = self._action.send_goal_async(goal, self._on_feedback)
        self._wait(sent.done, DISCOVERY)
        self._handle = sent.result()
        self._result = self._handle.get_result_async()
        self._wait(lambda: self.feedback or self._result.done())
        if self._result.done() and (result := self._result.result().result).error_code:
            raise Refusal(result.message, ErrorCode(result.error_code))

    def is_complete(self, wait: float = 0.5) -> bool:
        if not self._result:
            raise Refusal("no task has been started")
        self._client.spin_until(self._result.done, wait)
        if not (self._result.done() or self._action.server_is_ready()):
            raise Refusal("the executor has gone; task_status will have the work when it is back")
        return self._result.done()

    def result(self) -> list[msg.SubtaskStatus]:
        """Wait for the task to end, and return how each of its subtasks ended."""
        while not self.is_complete():
            pass
        return list(self._result.result().result.subtasks)

    def cancel(self) -> None:
        """Drop what is left of the task that `start` began. Rechecks are kept."""
        if not self.is_complete(0):
            self._handle.cancel_goal_async()
            self._wait(self._result.done)

    def tell(self, service: str, subtask: int | None = None) -> str:
        """Call one of the executor's plain services, such as "confirm", or "skip" with an id."""
        return self._client.tell(service, subtask)

    def set_target(self, subtask: int, point: Sequence[float]) -> str:
        """Make the object at `point`, in the scene's frame, the target of a subtask."""
        stamped = PointStamped(point=messages.point(point))
        return self._client.order(srv.SetTarget, "set_target", subtask=subtask, point=stamped)

    def choose(self, subtask: int, choice: int) -> str:
        """Answer "which one?" with a choice from 1, or with 0 for none of them."""
        answer = {"subtask": subtask, "choice": choice, "none_of_them": not choice}
        return self._client.order(srv.SetTarget, "set_target", **answer)

    def teach_name(self, name: str, point: Sequence[float], *, stand_here: bool = False) -> str:
        place = {"point": PointStamped(point=messages.point(point)), "stand_here": stand_here}
        return self._client.order(srv.TeachName, "teach_name", name=name, **place)

    def forget_name(self, name: str) -> str:
        return self._client.order(srv.ForgetName, "forget_name", name=name)

    def names(self) -> list[str]:
        return [taught.name for taught in self._client.latched(msg.Names, "names").names]

    def _on_feedback(self, message: Any) -> None:
        self.feedback = message.feedback.status

    def _wait(self, condition: Any, seconds: float = math.inf) -> None:
        self._client.spin_until(lambda: condition() or not self._action.server_is_ready(), seconds)
        if not condition():
            raise Refusal("run_task did not answer")


def _fields(task: Task) -> dict[str, Any]:
    return {"task": task} if isinstance(task, str) else {"subtasks": list(task)}
