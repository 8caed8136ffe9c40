"""Everything that the executor publishes."""

import time
from collections.abc import Iterable
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseStamped
from rclpy.node import Node
from rclpy.time import Time
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import Header, String
from visualization_msgs.msg import MarkerArray

from ors3d_ros import msg
from ors3d_ros.execution import report
from ors3d_ros.execution.work import Goal, Job, Phase, Work
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.clouds import cloud_message
from ors3d_ros.nodes.conversions.markers import PlanMarkers
from ors3d_ros.nodes.executor.world import World
from ors3d_ros.plan import Plan

_REFRESH = 0.5  # seconds


class Display:
    def __init__(self, node: Node, work: Work, world: World) -> None:
        self._node, self._work, self._world = node, work, world
        self._publishers = {
            topic: node.create_publisher(kind, topic, qos.LATCHED)
            for topic, kind in {
                "plan": msg.Plan,
                "proposed_plan": msg.Plan,
                "goal": msg.Goal,
                "approach_pose": PoseStamped,
                "target_cloud": PointCloud2,
                "timers": msg.Timers,
                "task_status": msg.TaskStatus,
                "markers": MarkerArray,
            }.items()
        }
        self._announcements = node.create_publisher(String, "announcements", qos.EVENTS)
        self._keys: dict[str, object] = {}  # of what each topic last carried
        self._proposed: Plan | None = None
        self._picture: PlanMarkers | None = None
        self._absent, self._refresh_at = "", 0.0
        self.shown = False

    def header(self, ago: float = 0.0) -> Header:
        nanoseconds = max(0, self._node.get_clock().now().nanoseconds - round(ago * 1e9))
        return Header(stamp=Time(nanoseconds=nanoseconds).to_msg(), frame_id=self._world.frame)

    def announce(self, text: str, urgent: bool) -> None:
        if urgent:  # rclpy wants each call site to keep its severity
            self._node.get_logger().warning(text)
        else:
            self._node.get_logger().info(text)
        self._announcements.publish(String(data=text))

    def propose(self, plan: Plan | None, header: Header) -> None:
        """The plan that waits for confirmation, or that none does."""
        self._proposed, self._refresh_at = plan, 0.0
        message = messages.plan_message(plan, header) if plan else msg.Plan(header=header)
        self._publishers["proposed_plan"].publish(message)

    def show(self, now: float, absent: str, *, changed: bool) -> None:
        work, goal = self._work, self._work.goal
        self._absent, self.shown = absent, True
        if work.plan and self._is_new("plan", work.plan, work.stamp):
            header = self.header(now - work.stamp)
            self._publishers["plan"].publish(messages.plan_message(work.plan, header))
        refresh = changed or time.monotonic() >= self._refresh_at
        if refresh:
            self._refresh_at = time.monotonic() + _REFRESH
            self._publishers["timers"].publish(self._timers(now))
        hidden = goal and (goal.settled or goal.phase is Phase.LOOKING)
        self._show_goal(None if hidden else goal, now)
        if refresh:
            if self._is_new("task_status", status := self.status()):
                self._publishers["task_status"].publish(status)
            self._show_markers(now)

    def status(self, jobs: Iterable[Job] | None = None) -> msg.TaskStatus:
        """With every subtask, or with only these."""
        work = self._work
        state, requests = report.state(work), list(report.requests(work))
        if self._absent and not work.finished:
            requests.append(f"Start the server of {self._absent}.")
        return msg.TaskStatus(
            state=state,
            step=work.goal.step.text if work.goal else "",
            awaits_confirmation=self._proposed is not None,
            subtasks=[
                msg.SubtaskStatus(id=job.subtask.id, text=job.subtask.text, state=it, reason=why)
                for job, it, why in report.standing(work, jobs)
            ],
            requests=requests,
            alarms=list(work.alarms),
        )

    def _timers(self, now: float) -> msg.Timers:
        timers = [
            msg.Timer(
                subtask=subtask,
                text=self._work.jobs[subtask].subtask.text,
                due=self.header(now - due).stamp,
                remaining=round(due - now, 6),
            )
            for subtask, due in self._work.timers.items()
        ]
        return msg.Timers(header=self.header(), timers=timers)

    def _show_goal(self, goal: Goal | None, now: float) -> None:
        fields: dict[str, Any] = {}
        job = goal and self._work.jobs[goal.step.subtask]
        if goal and job:
            at_work = goal.phase is Phase.WORKING
            fields = {
                "active": True,
                "id": goal.id,
                "pending": not at_work or now < goal.not_before - 1e-6,
                "let_go": at_work and goal.stop is not None,
                "resumed": job.resumed,
            }
        approach, target = goal and goal.approach, job and job.subtask.target
        if not self._is_new("goal", fields, approach, goal and goal.step):
            return
        header = self.header()
        if goal and job:
            fields = fields | messages.approach_fields(goal.approach)
            fields["step"] = messages.step_message(goal.step, job.subtask.target, header)
        if self._is_new("approach_pose", fields.get("id"), approach):
            if approach:
                pose = PoseStamped(header=header, pose=fields["approach"])
                self._publishers["approach_pose"].publish(pose)
            if target and not fields["in_reach"]:
                self.announce(f'No known free floor is within reach of "{target.phrase}".', True)
            mask = target.mask if target else np.empty((0, 3))
            self._publishers["target_cloud"].publish(cloud_message(header, mask))
        self._publishers["goal"].publish(msg.Goal(header=header, **fields))

    def _show_markers(self, now: float) -> None:
        work, plan = self._work, self._proposed or self._work.plan
        if self._is_new("picture", plan) and (plan or self._picture):
            self._picture = PlanMarkers(plan, self._world.surroundings(), self._world.frame)
        if self._picture and (self._is_new("markers", plan, work.finished) or not work.finished):
            self._publishers["markers"].publish(self._picture.draw(work, now))

    def _is_new(self, topic: str, *key: object) -> bool:
        new, self._keys[topic] = self._keys.get(topic) != key, key
        return new
