"""Joins the dialogue to the executor: task_text in, announcements out.

It calls the executor directly. Between two of its services, another caller's plan could take the
place of the one that a person has just agreed to.
"""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from std_msgs.msg import String

from ors3d_ros.nodes import base, qos
from ors3d_ros.nodes.executor.calls import Calls
from ors3d_ros.nodes.executor.intake import Intake
from ors3d_ros.nodes.executor.runner import Runner
from ors3d_ros.speech.config import DialogueConfig
from ors3d_ros.speech.dialogue import Call, Command, Dialogue, Say, Schedule
from ors3d_ros.srv import ScheduleTask


class Conversation:
    def __init__(
        self,
        node: base.AgentNode,
        calls: Calls,
        runner: Runner,
        intake: Intake,
        pause: Callable[[bool], str],
        cancel: Callable[[], str],
    ) -> None:
        self._calls, self._runner, self._intake = calls, runner, intake
        self._dialogue = Dialogue(node.configure(DialogueConfig), runner.machine.config.may_move)
        self._handlers: dict[str, Callable[[], str]] = {
            "pause": partial(pause, True),
            "resume": partial(pause, False),
            "confirm": partial(intake.answer, confirmed=True),
            "discard": partial(intake.answer, confirmed=False),
            "cancel": cancel,
        }
        on_text: Callable[[String], Any] = self._on_text  # rclpy's hint leaves out coroutines
        node.create_subscription(
            String, "task_text", on_text, qos.EVENTS, callback_group=calls.group
        )
        node.create_subscription(String, "announcements", self._on_announcement, qos.EVENTS)
        node.every(1.0, self._tick)

    async def _on_text(self, text: String) -> None:
        wanted = self._obey(self._current().hear(text.data, time.monotonic()))
        while wanted:
            wanted = self._obey(await self._schedule(wanted))

    def _on_announcement(self, text: String) -> None:
        self._dialogue.announced(text.data, time.monotonic())

    def _tick(self) -> None:
        self._obey(self._current().tick(time.monotonic()))

    async def _schedule(self, wanted: Schedule) -> list[Command]:
        request = ScheduleTask.Request(task=wanted.task, confirm=wanted.confirm)
        try:
            ticket = await self._intake.take(
                request, False, lambda: self._dialogue.called_off, wary=True
            )
        except Exception as error:
            return self._current().refused(str(self._calls.refusal(error)), time.monotonic())
        proposal = ticket if ticket is self._intake.proposed else None
        return self._current().planned(list(ticket.proposal.shown()), proposal, time.monotonic())

    def _obey(self, commands: Iterable[Command]) -> Schedule | None:
        """Returns the one command that takes time, if there is one."""
        wanted = None
        for command in commands:
            match command:
                case Schedule():
                    wanted = command
                case Say(text):
                    self._say(text)
                case Call(service, then):
                    try:
                        self._handlers[service]()
                    except Exception as error:
                        then = f"That failed: {self._calls.refusal(error)}."
                    self._runner.settle()
                    self._say(then)
        return wanted

    def _say(self, text: str) -> None:
        if text:
            self._runner.display.announce(text, False)

    def _current(self) -> Dialogue:
        self._dialogue.paused = self._runner.work.paused
        self._dialogue.proposal = self._intake.proposed
        return self._dialogue
