"""Gives the agent a task and sees it through, while the simulated robot keeps running."""

import time
from collections.abc import Callable
from typing import Any

from std_msgs.msg import String
from std_srvs.srv import Trigger

from ors3d_ros import msg
from ors3d_ros.apps.simulator import SimulatedRobot
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import PASSING, Client
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.plan import Plan
from ors3d_ros.srv import ScheduleTask

_LOADING, _WORKING = 1200.0, 1800.0  # real seconds
_UNANSWERED = 10.0  # real seconds of waiting for a person, of whom there is none


class HomeClient:
    def __init__(self, client: Client, robot: SimulatedRobot, tell: Callable[[str], None]) -> None:
        self._client, self._robot, self._tell = client, robot, tell
        self._service = client.node.create_client(ScheduleTask, "schedule_task")
        self._status = client.follow(msg.TaskStatus, "task_status")
        self._timers = client.follow(msg.Timers, "timers")
        client.node.create_subscription(String, "announcements", self._hear, qos.EVENTS)
        self.said: list[str] = []

    @property
    def timers(self) -> list[msg.Timer]:
        return list(self._timers[0].timers) if self._timers else []

    def wait_until_ready(self, task: str, tell: Callable[[str], None]) -> None:
        self._schedule(ScheduleTask.Request(task=task, dry_run=True), tell)

    def have_done(
        self, task: str, each_tick: Callable[[], None] = lambda: None
    ) -> tuple[Plan, list[dict[str, Any]]]:
        """Return the first plan, and each subtask's end. What waits for a person is cancelled."""
        reply = self._schedule(ScheduleTask.Request(task=task, with_masks=True), self._tell)
        if reply.awaits_confirmation:
            raise Refusal(f"that plan needs a person's yes: {reply.message}")
        began = worked_at = time.monotonic()

        def over() -> bool:
            nonlocal worked_at
            each_tick()
            if not self._status or self._status[0].state != msg.TaskStatus.WAITING:
                worked_at = time.monotonic()
            if time.monotonic() > began + _WORKING:
                raise Refusal("the executor did not finish the plan")
            if time.monotonic() > worked_at + _UNANSWERED:
                self._client.order(Trigger, "cancel")
            ended = self.said and self.said[-1].startswith("The work has ended")
            return bool(ended and self._status[0].state == msg.TaskStatus.IDLE)

        self._robot.run(over)
        fields = "id", "text", "state", "reason"
        results = [
            {name: getattr(own, name) for name in fields} for own in self._status[0].subtasks
        ]
        return messages.from_message(Plan, reply.plan), results

    def _schedule(self, request: ScheduleTask.Request, tell: Callable[[str], None]) -> Any:
        deadline = time.monotonic() + _LOADING
        self._run(self._service.service_is_ready, deadline)
        while True:
            call = self._service.call_async(request)
            self._run(call.done, deadline)
            if not call.done():
                raise Refusal("schedule_task did not answer")
            if (reply := call.result()).success:
                return reply
            if reply.error_code not in PASSING:
                raise Refusal(reply.message, ErrorCode(reply.error_code))
            tell(reply.message)
            self._run(lambda: False, time.monotonic() + 2)

    def _run(self, until: Callable[[], object], deadline: float) -> None:
        self._robot.run(lambda: until() or time.monotonic() > deadline)

    def _hear(self, text: String) -> None:
        self.said.append(text.data)
        self._tell(f"Robot: {text.data}")
