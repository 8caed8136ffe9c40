"""The executor node: tasks in; the plan, goals, timers and markers out."""

import time
import traceback
import uuid
from typing import Literal

import numpy as np
from geometry_msgs.msg import PoseStamped
from pydantic import Field
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from rclpy.time import Time
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import Header
from std_srvs.srv import Trigger
from visualization_msgs.msg import MarkerArray

from ors3d_ros import msg
from ors3d_ros.config import Config
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.machine import Goal, Machine
from ors3d_ros.execution.planner import Planner, ScheduleConfig
from ors3d_ros.execution.surroundings import RobotConfig
from ors3d_ros.nodes import base, messages, qos
from ors3d_ros.nodes.clouds import cloud_message
from ors3d_ros.nodes.markers import PlanMarkers
from ors3d_ros.nodes.world import World
from ors3d_ros.plan import Subtask
from ors3d_ros.srv import ReadTask, ReportStep, ScheduleTask

_MOST_WAITING = 8  # requests
_GRANT_TIMEOUT = 120.0  # seconds


class ExecutorConfig(Config):
    step_mode: Literal["manual", "timed"] = Field(
        "manual", description="What ends a step: finish_step or report_step, or its planned time."
    )
    recheck_notice: float = Field(
        60.0, ge=0, le=3600, description="Seconds before it is due that a recheck is announced."
    )
    base_frame: str = Field("base_link", min_length=1, description="The robot's frame in TF.")


class ExecutorNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("executor")
        config = self.configure(ExecutorConfig)
        self._schedule = self.configure(ScheduleConfig)
        self._world = World(self, self.configure(RobotConfig), config.base_frame)
        timed = config.step_mode == "timed"
        self._machine = Machine(uuid.uuid4().hex[:8], timed, config.recheck_notice)
        self._picture: PlanMarkers | None = None
        self._published_goal, self._out_of_reach, self._next_refresh = "", False, 0.0
        self._waiting: dict[Future, float] = {}  # calls to the grant node, and when to give up

        self._plans = self.create_publisher(msg.Plan, "plan", qos.LATCHED)
        self._goals = self.create_publisher(msg.Goal, "goal", qos.LATCHED)
        self._poses = self.create_publisher(PoseStamped, "approach_pose", qos.LATCHED)
        self._masks = self.create_publisher(PointCloud2, "target_cloud", qos.LATCHED)
        self._countdowns = self.create_publisher(msg.Timers, "timers", qos.LATCHED)
        self._markers = self.create_publisher(MarkerArray, "markers", qos.LATCHED)
        # One thread runs everything; reentrant only lets others in while a request awaits grant.
        awaiting = ReentrantCallbackGroup()
        self._grant = self.create_client(ReadTask, "grant/read_task", callback_group=awaiting)
        self.create_service(
            ScheduleTask, "schedule_task", self._schedule_task, callback_group=awaiting
        )
        self.create_service(Trigger, "finish_step", self._finish_step)
        self.create_service(ReportStep, "report_step", self._report_step)
        self.every(0.05, self._tick)
        self._publish_goal(None)

    def health(self) -> base.Health:
        machine, now = self._machine, self._now()
        late = [
            f"the recheck of subtask {subtask} is overdue"
            for subtask, due in machine.timers.items()
            if now > due + self._allowed_lateness(subtask) + machine.notice
        ]
        notes = [f"subtask {it} is left undone: {why}" for it, why in machine.left_undone.items()]
        notes += ["the target is out of reach of all free floor"] * self._out_of_reach
        level = base.ERROR if late else base.WARN if notes else base.OK
        state = machine.goal.step.text if machine.goal else "idle"
        return level, "; ".join(late + notes) or state, {"running": len(machine.timers)}

    def _allowed_lateness(self, subtask: int) -> float:
        own = self._machine.plan.subtask(subtask).max_late if self._machine.plan else None
        return self._schedule.max_late if own is None else own

    async def _schedule_task(
        self, request: ScheduleTask.Request, reply: ScheduleTask.Response
    ) -> ScheduleTask.Response:
        try:
            subtasks = await self._read(request)
            planner = Planner(self._schedule, self._world.surroundings())
            header, now = self._header(), self._now()
            proposal = self._machine.propose(subtasks, planner, now, replacing=request.replace)
            if not request.dry_run:
                self._picture = PlanMarkers(proposal.plan, planner.surroundings, header)
                self._plans.publish(messages.plan_message(proposal.plan, header))
                self._machine.adopt(proposal)
                self._publish_state(now)
            reply.plan = messages.plan_message(proposal.plan, header, request.with_masks)
            reply.success, reply.message = True, proposal.plan.message
        except Refusal as refusal:
            reply.error_code, reply.message = int(refusal.code), str(refusal)
        except Exception as error:  # a fault in planning must not take the timers down with it
            self.get_logger().error(traceback.format_exc())
            reply.error_code, reply.message = int(ErrorCode.INTERNAL), repr(error)
        return reply

    async def _read(self, request: ScheduleTask.Request) -> list[Subtask]:
        if bool(request.task.strip()) == bool(request.subtasks):
            problem = (
                "give a task or subtasks, not both" if request.subtasks else "the task is empty"
            )
            raise Refusal(problem, ErrorCode.INVALID_TASK)
        if not self._grant.service_is_ready():
            raise Refusal("the grant node has not started yet", ErrorCode.MODELS_LOADING)
        if len(self._waiting) >= _MOST_WAITING:
            raise Refusal(f"busy with {_MOST_WAITING} other requests", ErrorCode.BUSY)
        call = self._grant.call_async(
            ReadTask.Request(task=request.task, subtasks=request.subtasks)
        )
        self._waiting[call] = time.monotonic() + _GRANT_TIMEOUT
        answer = await call
        del self._waiting[call]
        if answer.error_code:
            raise Refusal(answer.message, ErrorCode(answer.error_code))
        return [messages.subtask_from(subtask) for subtask in answer.subtasks]

    def _abandon_lost_calls(self) -> None:
        for call, deadline in self._waiting.items():
            if not call.done() and (
                time.monotonic() > deadline or not self._grant.service_is_ready()
            ):
                self._grant.remove_pending_request(call)
                code, message = int(ErrorCode.MODELS_LOADING), "the grant node stopped answering"
                call.set_result(ReadTask.Response(error_code=code, message=message))

    def _finish_step(self, _: Trigger.Request, reply: Trigger.Response) -> Trigger.Response:
        reply.success, reply.message = self._finish(None, succeeded=True)
        return reply

    def _report_step(
        self, request: ReportStep.Request, reply: ReportStep.Response
    ) -> ReportStep.Response:
        if request.outcome in (request.SUCCEEDED, request.FAILED):
            succeeded = request.outcome == request.SUCCEEDED
            reply.success, reply.message = self._finish(request.goal_id, succeeded=succeeded)
        else:
            reply.message = f"outcome {request.outcome} is neither SUCCEEDED nor FAILED"
        return reply

    def _finish(self, goal_id: str | None, *, succeeded: bool) -> tuple[bool, str]:
        try:
            self._machine.finish(now := self._now(), goal_id, succeeded=succeeded)
        except Refusal as refusal:
            return False, str(refusal)
        self._publish_state(now)
        return True, self._machine.goal.step.text if self._machine.goal else "No step is left."

    def _tick(self) -> None:
        self._abandon_lost_calls()
        machine, now = self._machine, self._now()
        for announcement in machine.announcements(now):
            self.get_logger().warning(announcement)
        goal = machine.goal
        machine.tick(now)
        if machine.goal is not goal or time.monotonic() >= self._next_refresh:
            self._publish_state(now)

    def _publish_state(self, now: float) -> None:
        machine, header = self._machine, self._header()
        self._next_refresh = time.monotonic() + 0.5
        timers = [
            msg.Timer(
                subtask=subtask,
                text=machine.plan.subtask(subtask).text,
                due=Time(nanoseconds=round(due * 1e9)).to_msg(),
                remaining=due - now,
            )
            for subtask, due in sorted(machine.timers.items(), key=lambda timer: timer[1])
            if machine.plan
        ]
        self._countdowns.publish(msg.Timers(header=header, timers=timers))
        changed = self._published_goal != (machine.goal.id if machine.goal else "")
        if changed:
            self._publish_goal(machine.goal)
        if self._picture and (changed or machine.goal):
            self._markers.publish(self._picture.draw(machine, now))

    def _publish_goal(self, goal: Goal | None) -> None:
        header = self._header()
        message, target = msg.Goal(header=header), goal.subtask.target if goal else None
        if goal:
            self.get_logger().info(goal.step.text)
            message.active, message.id = True, goal.id
            message.step = messages.step_message(goal.step, goal.subtask, header)
        around = self._world.surroundings() if target else None
        if around and target and (approach := around.approach(target)):
            message.has_approach, message.in_reach = True, approach.in_reach
            message.approach = messages.pose(approach)
            self._poses.publish(PoseStamped(header=header, pose=message.approach))
        self._out_of_reach = bool(target) and not message.in_reach
        if target and self._out_of_reach:
            self.get_logger().warning(f'No known free floor is within reach of "{target.phrase}"')
        self._masks.publish(cloud_message(header, target.mask if target else np.empty((0, 3))))
        self._goals.publish(message)
        self._published_goal = message.id

    def _now(self) -> float:
        return self.get_clock().now().nanoseconds / 1e9

    def _header(self) -> Header:
        return Header(stamp=self.get_clock().now().to_msg(), frame_id=self._world.frame)


if __name__ == "__main__":
    base.run(ExecutorNode)
