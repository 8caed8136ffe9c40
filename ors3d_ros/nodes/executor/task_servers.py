"""The requests that take a while: `schedule_task`, `run_task`, `rearrange` and `ask_scene`."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.node import Node
from sensor_msgs.msg import PointCloud2

from ors3d_ros import msg
from ors3d_ros.action import Rearrange, RunTask
from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.tasks import Submission
from ors3d_ros.execution.job import Result
from ors3d_ros.execution.work import Proposal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.executor.runner import Runner
from ors3d_ros.srv import AskScene, ScheduleTask

_FEEDBACK = 1.0  # seconds

Handler = Callable[[Any, Any], Awaitable[Any]]


class TaskServers:
    def __init__(self, node: Node, runner: Runner) -> None:
        self._runner, self._mission, group = runner, runner.mission, runner.waiter.group
        for kind, name, handle in (
            (ScheduleTask, "schedule_task", self._schedule_task),
            (AskScene, "ask_scene", self._ask_scene),
        ):
            serve = partial(self._serve, handle)
            node.create_service(kind, name, serve, qos_profile=qos.BURSTS, callback_group=group)
        for kind, name, run in (
            (RunTask, "run_task", self._run_task),
            (Rearrange, "rearrange", self._rearrange),
        ):
            execute, accept = partial(self._execute, run, kind), lambda _: CancelResponse.ACCEPT
            ActionServer(node, kind, name, execute, cancel_callback=accept, callback_group=group)

    async def _serve(self, handle: Handler, request: Any, reply: Any) -> Any:
        try:
            await handle(request, reply)
            reply.success = True
        except Exception as error:
            refusal = self._runner.refusal(error)
            reply.error_code, reply.message = int(refusal.code), str(refusal)
        return reply

    async def _execute(self, handle: Handler, kind: Any, goal: ServerGoalHandle) -> Any:
        result, succeeded = kind.Result(), False
        try:
            succeeded = await handle(goal, result)
        except Exception as error:
            refusal = self._runner.refusal(error)
            result.error_code, result.message = int(refusal.code), str(refusal)
        if goal.is_cancel_requested:
            goal.canceled()
        elif succeeded:
            goal.succeed()
        else:
            goal.abort()
        return result

    async def _schedule_task(self, request: Any, reply: ScheduleTask.Response) -> None:
        asked = messages.from_message(Submission, request)
        ticket = await self._runner.call(lambda: self._mission.tasks.submit(asked))
        reply.plan = self._plan_message(ticket.proposal, request.with_masks)
        reply.message = f"{ticket.message} {self._mission.unsaved}".strip()
        reply.awaits_confirmation = ticket.waits
        reply.plan.confirmation_id = ticket.proposal.id if ticket.waits else ""

    async def _run_task(self, goal: ServerGoalHandle, result: RunTask.Result) -> bool:
        runner, mission = self._runner, self._mission
        asked = messages.from_message(Submission, goal.request)
        asked = replace(asked, cancelled=lambda: goal.is_cancel_requested)
        ticket = await runner.call(lambda: mission.tasks.submit(asked))

        async def status() -> msg.TaskStatus:
            own = await runner.call(lambda: mission.status(ticket.jobs))
            return messages.to_message(msg.TaskStatus, own, runner.publishers.header())

        while not (ticket.over or goal.is_cancel_requested):
            goal.publish_feedback(RunTask.Feedback(status=await status()))
            await runner.waiter.until(lambda: ticket.over or goal.is_cancel_requested, _FEEDBACK)
        await runner.call(lambda: mission.tasks.withdraw(ticket))
        result.subtasks, result.message = (
            (await status()).subtasks,
            ticket.shortfall or ticket.reply,
        )
        return not ticket.shortfall

    async def _rearrange(self, goal: ServerGoalHandle, result: Rearrange.Result) -> bool:
        runner, work, request = self._runner, self._mission.work, goal.request
        begin = partial(self._mission.boxes.begin, request.goal, request.dry_run)
        choice, job = await runner.call(lambda: begin(lambda: goal.is_cancel_requested))
        result.message = choice.summary
        if not job:
            runner.publishers.show_move(choice.move)
            return True
        shown = None

        def news() -> bool:
            return job.result or goal.is_cancel_requested or job.boxes.move is not shown

        while not (job.result or goal.is_cancel_requested):
            if shown := job.boxes.move:
                header = runner.publishers.header()
                goal.publish_feedback(messages.to_message(Rearrange.Feedback, job.boxes, header))
            await runner.waiter.until(news)
        await runner.call(lambda: work.cancel([job]))
        await runner.waiter.until(lambda: work.boxes is not job)
        result.moves, result.message = job.boxes.moves, job.reason or "cancelled"
        result.error_code = int(job.boxes.error) if job.result is Result.FAILED else 0
        return job.result is Result.DONE

    async def _ask_scene(self, request: Any, reply: AskScene.Response) -> None:
        runner, tasks = self._runner, self._mission.tasks
        if request.has_point and request.object_id:
            raise Refusal("give a point or an object id, not both")
        click = await runner.call(self._mission.teaching.take_click)
        point = runner.world.point_in_scene(request.point) if request.has_point else click
        said = await runner.queries.talk(
            question=request.question,
            object_id=request.object_id,
            conversation=request.conversation,
            point=[messages.point(point)] if point and not request.object_id else [],
        )
        if subtasks := messages.subtasks_from(said.subtasks):
            proposal = await runner.call(lambda: tasks.plan(Proposal(tuple(tasks.named(subtasks)))))
            reply.plan = self._plan_message(proposal, request.with_masks)
            reply.message = proposal.plan.message
        runner.publishers.show_answer(said.answer)
        for mention in () if request.with_masks else said.answer.mentions:
            mention.target.mask = PointCloud2()
        reply.answer = said.answer

    def _plan_message(self, proposal: Proposal, masks: bool) -> msg.Plan:
        header = self._runner.publishers.header(proposal.stamp)
        return messages.plan_message(proposal.plan, header, masks)
