"""How a task comes in: `schedule_task` and `run_task`, and then `confirm` or `discard`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.node import Node
from std_msgs.msg import Header
from std_srvs.srv import Trigger

from ors3d_ros.action import RunTask
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.machine import Machine
from ors3d_ros.execution.replanning import Proposal
from ors3d_ros.execution.work import Job, Result
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.executor.calls import Calls
from ors3d_ros.nodes.executor.runner import Runner
from ors3d_ros.nodes.executor.targets import Targets
from ors3d_ros.nodes.executor.world import World
from ors3d_ros.plan import Subtask
from ors3d_ros.srv import ScheduleTask

_MOST_WAITING = 8  # requests
_FEEDBACK = 1.0  # seconds


@dataclass
class Ticket:
    proposal: Proposal
    header: Header
    jobs: list[Job] = field(default_factory=list)  # once it has been taken on
    dropped: str = ""  # why it never will be

    @property
    def over(self) -> bool:
        return bool(self.dropped or (self.jobs and all(job.over for job in self.jobs)))


class Intake:
    def __init__(
        self, node: Node, calls: Calls, runner: Runner, targets: Targets, world: World
    ) -> None:
        self._calls, self._runner, self._targets, self._world = calls, runner, targets, world
        self.proposed: Ticket | None = None
        # For other work that has the robot: why tasks are refused, and what takes a yes or a no.
        self.lent: str | None = None
        self.question: Callable[[bool], str] | None = None
        self._requests, self._planning, self._cancels = 0, False, 0
        node.create_service(
            ScheduleTask,
            "schedule_task",
            self._schedule_task,
            qos_profile=qos.BURSTS,
            callback_group=calls.group,
        )
        self._server = ActionServer(
            node,
            RunTask,
            "run_task",
            self._run_task,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=calls.group,
        )
        calls.serve(Trigger, "confirm", lambda _: self.answer(confirmed=True))
        calls.serve(Trigger, "discard", lambda _: self.answer(confirmed=False))

    def cancel(self) -> None:
        """Drops the tasks that have not been taken on yet."""
        self._cancels += 1
        self._propose(None, "it was cancelled")

    def subtasks(self) -> list[Subtask]:
        """Those that people see: of the plan that waits for confirmation, or else of the work."""
        if self.proposed:
            return list(self.proposed.proposal.plan.subtasks)
        return [job.subtask for job in self._runner.work.jobs.values() if not job.over]

    async def retarget(self, change: Callable[[Subtask], Subtask], *, running: bool = True) -> None:
        """Applies to the work, and to the proposal, which is then planned and shown again."""
        self._runner.work.retarget(change, running=running)
        self._runner.settle()
        while ticket := self.proposed:
            old = ticket.proposal
            subtasks = [
                replace(change(shown), id=it.id, after=it.after)
                for it, shown in zip(old.subtasks, old.shown(), strict=True)
            ]
            new = await self.plan(subtasks, old.replacing)
            if ticket.proposal is old:  # or else another correction came between
                ticket.proposal, ticket.header = new.proposal, new.header
                if ticket is self.proposed:
                    self._runner.display.propose(new.proposal.plan, new.header)
                return

    async def _schedule_task(
        self, request: ScheduleTask.Request, reply: ScheduleTask.Response
    ) -> ScheduleTask.Response:
        try:
            ticket = await self.take(request, request.dry_run)
            plan, work = ticket.proposal.plan, self._runner.work
            reply.plan = messages.plan_message(plan, ticket.header, request.with_masks)
            reply.success, reply.awaits_confirmation = True, ticket is self.proposed
            notes = [
                plan.message,
                "The plan waits for confirm or discard." * reply.awaits_confirmation,
                "The executor is paused until resume." * (work.paused and not request.dry_run),
            ]
            reply.message = " ".join(filter(None, notes))
        except Exception as error:
            refusal = self._calls.refusal(error)
            reply.error_code, reply.message = int(refusal.code), str(refusal)
        return reply

    async def _run_task(self, handle: ServerGoalHandle) -> RunTask.Result:
        result, runner = RunTask.Result(), self._runner
        try:
            ticket = await self.take(handle.request, False, lambda: handle.is_cancel_requested)
        except Exception as error:
            refusal = self._calls.refusal(error)
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
            return RunTask.Result(error_code=int(refusal.code), message=str(refusal))
        while not (ticket.over or handle.is_cancel_requested):
            handle.publish_feedback(RunTask.Feedback(status=runner.display.status(ticket.jobs)))
            await self._calls.until(lambda: ticket.over or handle.is_cancel_requested, _FEEDBACK)
        undone = [str(job.subtask.id) for job in ticket.jobs if job.result is not Result.DONE]
        if handle.is_cancel_requested:
            if ticket is self.proposed:
                self._propose(None, "it was cancelled")
            runner.work.cancel(ticket.jobs)
            runner.settle()
            handle.canceled()
        elif ticket.dropped or undone:
            result.message = ticket.dropped or f"not done: subtask {', '.join(undone)}"
            handle.abort()
        else:
            handle.succeed()
        result.subtasks = runner.display.status(ticket.jobs).subtasks
        return result

    async def take(
        self,
        request: Any,
        dry_run: bool,
        cancelled: Callable[[], bool] = lambda: False,
        *,
        wary: bool = False,
    ) -> Ticket:
        """Plans a request of either kind, and takes it on or proposes it. If `wary`, one risky
        subtask makes the whole plan wait for confirmation."""
        if bool(request.task.strip()) == bool(request.subtasks):
            why = "give a task or subtasks, not both" if request.subtasks else "the task is empty"
            raise Refusal(why, ErrorCode.INVALID_TASK)
        if self._requests >= _MOST_WAITING:
            raise Refusal(f"busy with {_MOST_WAITING} other requests", ErrorCode.BUSY)
        runner, machine, cancels = self._runner, self._runner.machine, self._cancels
        self._requests += 1
        try:
            subtasks = await self._targets.read(request.task, request.subtasks)
            ticket = await self.plan(subtasks, request.replace)
        finally:
            self._requests -= 1
        if dry_run:
            return ticket
        if cancelled() or cancels != self._cancels:
            raise Refusal("the task was cancelled while it was being planned")
        if self.lent:
            raise Refusal(self.lent, ErrorCode.BUSY)
        risky = wary and any(it.risky for it in subtasks)
        if request.confirm or machine.config.asks_first or risky:
            self._propose(ticket, "another task took its place")
        else:
            self._propose(None, "another task took its place")
            ticket.jobs = machine.adopt(ticket.proposal, runner.now())
        runner.settle()
        return ticket

    async def plan(self, subtasks: Sequence[Subtask], replacing: bool) -> Ticket:
        """Around the work in hand, which it leaves as it is."""
        runner, machine = self._runner, self._runner.machine
        while self._planning:  # each plan must know of the task before it
            await self._calls.until(lambda: not self._planning)
        # On copies and in another thread, so that a hold is heard while the solver works.
        twin = Machine(machine.config, machine.schedule, self._world.snapshot(), runner.work.copy())
        plan = partial(twin.propose, subtasks, runner.now(), replacing=replacing)
        header, self._planning = runner.display.header(), True
        try:
            return Ticket(await self._calls.aside(plan), header)
        finally:
            self._planning = False

    def answer(self, *, confirmed: bool) -> str:
        runner = self._runner
        if self.question:
            return self.question(confirmed)
        if ticket := self.proposed:
            if confirmed:
                ticket.jobs = runner.machine.adopt(ticket.proposal, runner.now(), confirmed=True)
            self._propose(None, "" if confirmed else "it was discarded")
            return "The plan is in force." if confirmed else "The plan is discarded."
        if not (jobs := runner.work.clear_hazards(confirmed=confirmed)):
            raise Refusal("nothing waits for confirmation")
        return f"{'Confirmed' if confirmed else 'Skipped'}: {'; '.join(it.name for it in jobs)}."

    def _propose(self, ticket: Ticket | None, fate_of_the_last: str) -> None:
        if self.proposed:
            self.proposed.dropped = fate_of_the_last
        if ticket:
            self._runner.display.propose(ticket.proposal.plan, ticket.header)
        elif self.proposed:
            self._runner.display.propose(None, self._runner.display.header())
        self.proposed = ticket
