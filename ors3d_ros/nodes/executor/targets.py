"""Where targets come from: the grant node, taught names, and a second look when they have moved."""

import time
from collections.abc import Sequence
from dataclasses import replace

from geometry_msgs.msg import Point

from ors3d_ros import msg
from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import Look
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.executor.calls import Calls
from ors3d_ros.nodes.executor.runner import Runner
from ors3d_ros.nodes.executor.world import World
from ors3d_ros.plan import Subtask, Target
from ors3d_ros.planning.taught_names import with_names
from ors3d_ros.scene.names import Name, name_of
from ors3d_ros.srv import PointAt, ReadTask

_CATCHING_UP = 30.0  # seconds that the grant node gets to encode a change


class Targets:
    def __init__(self, node: AgentNode, calls: Calls, runner: Runner, world: World) -> None:
        self._calls, self._runner, self._world = calls, runner, world
        self._names: list[Name] = []
        self._reader = node.create_client(ReadTask, "grant/read_task")
        self._pointer = node.create_client(PointAt, "grant/point_at")
        node.create_subscription(msg.Names, "names", self._on_names, qos.LATCHED)
        runner.look = lambda look: node.spinner.create_task(self._look, look)

    async def read(self, task: str, subtasks: Sequence[msg.Subtask] = ()) -> list[Subtask]:
        request = ReadTask.Request(task=task, subtasks=subtasks)
        reply = await self._calls.ask(self._reader, request, "grant")
        return self.named(reply.subtasks)

    def named(self, subtasks: Sequence[msg.Subtask]) -> list[Subtask]:
        """The grant node's subtasks, with taught names in place of its guesses."""
        return [with_names(messages.from_message(Subtask, it), self._names) for it in subtasks]

    async def at(self, point: Point, phrase: str) -> Target:
        """The object at a point of the scene."""
        request = PointAt.Request(point=point, phrase=phrase)
        reply = await self._calls.ask(self._pointer, request, "grant")
        if not (target := messages.target_from(reply.target)):
            raise Refusal("there is no object at that point")
        return replace(target, phrase=phrase, taught=True)

    def _on_names(self, names: msg.Names) -> None:
        self._names = [messages.from_message(Name, name) for name in names.names]

    async def _look(self, look: Look) -> None:
        subtask, world, work = look.subtask, self._world, self._runner.work
        deadline = time.monotonic() + _CATCHING_UP
        target, destination = subtask.target, subtask.destination
        while work.goal and work.goal.errand == look.errand:
            try:
                target = await self._find_again(subtask, target)
                destination = await self._find_again(subtask, destination)
            except Exception as error:
                self._calls.refusal(error)
            if time.monotonic() > deadline:
                target, destination = (
                    replace(it, found=False) if it and world.has_moved(it) else it
                    for it in (target, destination)
                )
            found = replace(subtask, target=target, destination=destination)
            if world.has_changed(found):
                await self._calls.until(lambda: False, 1.0)
            else:
                self._runner.machine.looked(look.errand, found)
                self._runner.settle()

    async def _find_again(self, subtask: Subtask, old: Target | None) -> Target | None:
        if not (old and self._world.has_moved(old)):
            return old
        # The subtask's words may say more of the object than its phrase does, or just "it".
        texts = (subtask.text, f"inspect {old.phrase}")
        answers = await self.read("", [msg.Subtask(text=text, duration=1.0) for text in texts])
        objects = (it for answer in answers for it in (answer.target, answer.destination) if it)
        same = (it for it in objects if name_of(it.phrase) == name_of(old.phrase))
        return next(same, replace(old, found=False))
