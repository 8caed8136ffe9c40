"""Gives the agent a task and sees it through, while the simulated robot keeps running."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from std_msgs.msg import String
from std_srvs.srv import Trigger

from ors3d_ros import msg
from ors3d_ros.apps.simulator import SimulatedRobot
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.client import PASSING, Client
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.clouds import cloud_points
from ors3d_ros.plan import Plan
from ors3d_ros.srv import ScheduleTask, SetTarget

_LOADING, _WORKING = 1200.0, 1800.0  # real seconds
_UNANSWERED = 10.0  # real seconds of waiting for more than an answer to "which one?"


class HomeClient:
    """`fits` is the simulated person's word on whether a mask is of what a phrase means."""

    def __init__(
        self,
        client: Client,
        robot: SimulatedRobot,
        tell: Callable[[str], None],
        fits: Callable[[str, np.ndarray], bool],
    ) -> None:
        self._client, self._robot, self._tell, self._fits = client, robot, tell, fits
        self._question = client.follow(msg.Question, "question")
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
            if self._question and (question := self._question.pop()).subtask:
                self._answer(question)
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

    def _answer(self, question: msg.Question) -> None:
        masks = (cloud_points(choice.target.mask) for choice in question.choices)
        right = (
            number for number, mask in enumerate(masks, 1) if self._fits(question.phrase, mask)
        )
        choice = next(right, 0)
        self._tell(f"Person: {f'Number {choice}' if choice else 'None of them'}.")
        answer = {"subtask": question.subtask, "choice": choice, "none_of_them": not choice}
        with suppress(Refusal):  # the question has been dropped meanwhile
            self._client.order(SetTarget, "set_target", **answer)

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
