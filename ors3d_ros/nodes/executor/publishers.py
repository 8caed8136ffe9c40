"""Everything that the executor publishes."""

import time
from collections import deque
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
from ors3d_ros.execution.clock import Clocks
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.mission import Mission
from ors3d_ros.execution.work import NO_PLAN
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions import markers, messages
from ors3d_ros.nodes.conversions.clouds import cloud_message
from ors3d_ros.nodes.executor.subscriptions import Subscriptions
from ors3d_ros.plan import Move, Target

_REFRESH, _DISCOVERY = 0.5, 3.0  # seconds
_TOPICS = {
    msg.Plan: ("plan", "proposed_plan"),
    msg.Goal: ("goal",),
    msg.Timers: ("timers",),
    msg.TaskStatus: ("task_status",),
    msg.Move: ("move",),
    msg.Answer: ("answer",),
    msg.Question: ("question",),
    msg.Target: ("held",),
    PoseStamped: ("approach_pose", "place_pose"),
    PointCloud2: ("target_cloud", "pick_cloud", "place_cloud"),
    MarkerArray: ("markers", "move_markers", "answer_markers"),
}


class Publishers:
    def __init__(self, node: Node, world: Subscriptions) -> None:
        self._log, self._world = node.get_logger(), world
        self._publish = {
            topic: node.create_publisher(kind, topic, qos.LATCHED).publish
            for kind, topics in _TOPICS.items()
            for topic in topics
        }
        self._announcements = node.create_publisher(String, "announcements", qos.EVENTS)
        self._unsaid, self._heard_from = deque[str](), time.monotonic() + _DISCOVERY
        self._shown: dict[str, Any] = {"picture": None}
        self._picture: markers.PlanMarkers | None = None
        self._refresh_at, self._now, self._ros_time = 0.0, 0.0, 0
        self.status: report.Status | None = None

    def header(self, at: float | None = None) -> Header:
        """Return a header for a time on the work's clock, which is the last turn's by default."""
        nanoseconds = self._ros_time + (0 if at is None else round((at - self._now) * 1e9))
        stamp = Time(nanoseconds=max(0, nanoseconds)).to_msg()
        return Header(stamp=stamp, frame_id=self._world.frame)

    def announce(self, text: str, urgent: bool) -> None:
        if urgent:  # rclpy wants each call site to keep its severity
            self._log.warning(text)
        else:
            self._log.info(text)
        self._unsaid.append(text)
        self._say()

    def show(self, mission: Mission, clocks: Clocks, *, at_once: bool) -> None:
        context, work, status = mission.context, mission.work, mission.status()
        self._say()
        self._now = context.now
        self._ros_time = clocks.wall if clocks.simulated is None else clocks.simulated
        if work.plan and self._is_new("plan", (work.plan, work.stamp)):
            self._publish["plan"](messages.plan_message(work.plan, self.header(work.stamp)))
        if self._is_new("proposed_plan", proposal := work.proposal):
            plan, stamp = (proposal.plan, proposal.stamp) if proposal else (NO_PLAN, None)
            proposed = messages.plan_message(plan, self.header(stamp))
            proposed.confirmation_id = status.confirmation_id if proposal else ""
            self._publish["proposed_plan"](proposed)
        if self._is_new("move", work.move):
            self.show_move(work.move)
        for kind, topic, value in (
            (msg.Question, "question", work.question),
            (msg.Target, "held", work.in_hand),
        ):
            if self._is_new(topic, value):
                self._publish[topic](messages.to_message(kind, value, self.header()))
        refresh = at_once or status != self.status or context.moment.uptime >= self._refresh_at
        if refresh:
            self._refresh_at, self.status = context.moment.uptime + _REFRESH, status
            self._show_timers(context)
        self._show_goal(report.current_goal(context))
        if refresh:
            message = messages.to_message(msg.TaskStatus, status, Header())
            if self._is_new("task_status", message):
                self._publish["task_status"](message)
            self._show_markers(context)

    def show_move(self, move: Move | None) -> None:
        message = messages.to_message(msg.Move, move, header := self.header())
        self._show_mask("pick_cloud", move.pick if move else None)
        self._show_mask("place_cloud", move.place if move else None)
        if move:
            self._publish["place_pose"](PoseStamped(header=header, pose=message.place_pose))
        self._publish["move_markers"](markers.move_markers(move, header.frame_id))
        self._publish["move"](message)

    def show_answer(self, answer: msg.Answer) -> None:
        self._publish["answer"](answer)
        self._publish["answer_markers"](markers.answer_markers(answer))

    def _say(self) -> None:
        """What is said just after a start is held back, until the listeners have found the node."""
        while self._unsaid and time.monotonic() > self._heard_from:
            self._announcements.publish(String(data=self._unsaid.popleft()))

    def _show_timers(self, context: Context) -> None:
        timers = msg.Timers(header=self.header())
        for key, due in context.work.timers.items():
            timer = msg.Timer(subtask=key, text=context.work.jobs[key].subtask.text)
            timer.due, timer.remaining = self.header(due).stamp, round(due - context.now, 6)
            timers.timers.append(timer)
        self._publish["timers"](timers)

    def _show_goal(self, goal: report.GoalStatus | None) -> None:
        if not self._is_new("goal", goal):
            return
        message = messages.goal_message(goal, header := self.header())
        if (
            self._is_new("approach_pose", goal and (goal.id, goal.approach))
            and message.has_approach
        ):
            self._publish["approach_pose"](PoseStamped(header=header, pose=message.approach))
        if self._is_new("target_cloud", goal and (goal.id, goal.target)):
            self._show_mask("target_cloud", goal and goal.target)
        self._publish["goal"](message)

    def _show_mask(self, topic: str, target: Target | None) -> None:
        mask = target.mask if target else np.empty((0, 3))
        self._publish[topic](cloud_message(self.header(), mask))

    def _show_markers(self, context: Context) -> None:
        work = context.work
        plan = work.proposal.plan if work.proposal else work.plan
        if self._is_new("picture", plan):
            self._picture = markers.PlanMarkers(plan, context.site.surroundings, self._world.frame)
        if self._picture and (self._is_new("markers", (plan, work.finished)) or not work.finished):
            self._publish["markers"](self._picture.draw(work, context.now))

    def _is_new(self, topic: str, value: object) -> bool:
        new = topic not in self._shown or self._shown[topic] != value
        self._shown[topic] = value
        return new
