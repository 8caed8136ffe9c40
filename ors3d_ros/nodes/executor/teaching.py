"""A person corrects a target or names an object, with a service call or RViz's Publish Point."""

import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from geometry_msgs.msg import PointStamped

from ors3d_ros import msg
from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.executor.calls import Calls
from ors3d_ros.nodes.executor.intake import Intake
from ors3d_ros.nodes.executor.runner import Runner
from ors3d_ros.nodes.executor.targets import Targets
from ors3d_ros.nodes.executor.world import World
from ors3d_ros.plan import Subtask, Target
from ors3d_ros.planning.taught_names import with_names
from ors3d_ros.scene.names import Name, name_of
from ors3d_ros.srv import ForgetName, KeepName, SetTarget, TeachName

CLICK_TIME = 120.0  # seconds that may lie between a click and the request that it goes with
_LONGEST_NAME = 200  # characters

Pointing = Callable[[PointStamped], Awaitable[str]]


class Teaching:
    def __init__(
        self,
        node: AgentNode,
        calls: Calls,
        runner: Runner,
        targets: Targets,
        intake: Intake,
        world: World,
    ) -> None:
        self._calls, self._runner, self._targets = calls, runner, targets
        self._intake, self._world = intake, world
        self._next_click: tuple[Pointing, float] | None = None
        self._keeper = node.create_client(KeepName, "scene/keep_name")
        calls.serve(SetTarget, "set_target", self._set_target)
        calls.serve(TeachName, "teach_name", self._teach_name)
        calls.serve(ForgetName, "forget_name", self._forget_name)

        def on_click(point: PointStamped) -> None:
            node.spinner.create_task(self._on_click, point)

        node.create_subscription(PointStamped, "clicked_point", on_click, qos.EVENTS)

    async def _set_target(self, request: SetTarget.Request) -> str:
        subtask, role = self._subject(request.subtask, request.destination)
        pointing = partial(self._correct, subtask, role, request.remember)
        return await self._point(request, pointing, f"the {role} of subtask {subtask.id}")

    async def _teach_name(self, request: TeachName.Request) -> str:
        if not 0 < len(name_of(request.name)) <= _LONGEST_NAME:
            raise Refusal(f"a name has from 1 to {_LONGEST_NAME} characters")
        stand = None
        if request.stand_here:
            stand = self._world.robot_pose()
            if not stand:
                raise Refusal("TF does not say where the robot is")
        elif request.has_stand:
            stand = self._world.in_scene(request.stand, request.point.header.frame_id)

        async def teach(point: PointStamped) -> str:
            target = await self._object_at(point, request.name)
            return await self._remember(replace(target, stand=stand))

        return await self._point(request, teach, f'"{request.name}"')

    async def _forget_name(self, request: ForgetName.Request) -> str:
        await self._keep(msg.Name(name=name_of(request.name)), forget=True)
        return f'"{request.name}" is forgotten.'

    async def _point(
        self, request: SetTarget.Request | TeachName.Request, pointing: Pointing, what: str
    ) -> str:
        if not request.click:
            return await pointing(request.point)
        self._next_click = pointing, time.monotonic() + CLICK_TIME
        return f"Click on {what}."

    async def _on_click(self, point: PointStamped) -> None:
        """Unless it was asked for, it is for the first object that was not found."""
        (pointing, deadline), self._next_click = self._next_click or (None, -math.inf), None
        try:
            if not pointing or time.monotonic() > deadline:
                if not any(it.missing for it in self._intake.subtasks()):
                    return  # Publish Point has other users
                pointing = partial(self._correct, *self._subject(0, False), True)
            self._runner.display.announce(await pointing(point), False)
        except Exception as error:
            self._runner.display.announce(f"That click failed: {self._calls.refusal(error)}.", True)
        self._runner.settle()

    def _subject(self, key: int, destination: bool) -> tuple[Subtask, str]:
        for subtask in self._intake.subtasks():
            if key == subtask.id or (not key and subtask.missing):
                lacks_only_that = not key and subtask.target and subtask.target.found
                return subtask, "destination" if destination or lacks_only_that else "target"
        raise Refusal(f"there is no unfinished subtask {key}" if key else "no target is missing")

    async def _correct(
        self, subtask: Subtask, role: str, remember: bool, point: PointStamped
    ) -> str:
        old: Target | None = getattr(subtask, role)
        target = await self._object_at(point, old.phrase if old else subtask.text)
        if (subtask.id, subtask.text) not in [(it.id, it.text) for it in self._intake.subtasks()]:
            raise Refusal(f"subtask {subtask.id} has ended meanwhile")

        def corrected(it: Subtask) -> Subtask:
            if (it.id, it.text) != (subtask.id, subtask.text):
                return it
            return (
                replace(it, target=target) if role == "target" else replace(it, destination=target)
            )

        await self._intake.retarget(corrected)
        said = f"Subtask {subtask.id} has its {role}."
        try:
            return f"{said} {await self._remember(target)}" if remember and old else said
        except Refusal as refusal:
            return f"{said} The name is not kept: {refusal}."

    async def _object_at(self, point: PointStamped, phrase: str) -> Target:
        return await self._targets.at(messages.point(self._world.point_in_scene(point)), phrase)

    async def _remember(self, target: Target) -> str:
        name = Name(name_of(target.phrase), target.box, target.mask, target.stand)
        await self._keep(
            messages.to_message(msg.Name, name, self._runner.display.header()), forget=False
        )
        await self._intake.retarget(lambda subtask: with_names(subtask, [name]), running=False)
        return f'I will remember "{target.phrase}".'

    async def _keep(self, name: msg.Name, *, forget: bool) -> None:
        request = KeepName.Request(name=name, forget=forget)
        if not (reply := await self._calls.ask(self._keeper, request, "perception")).success:
            raise Refusal(reply.message)
