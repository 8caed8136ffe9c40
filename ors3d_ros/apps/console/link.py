"""The console's end of the agent's topics and services."""

import asyncio
import math
import time
from collections import deque
from functools import partial
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.node import Node
from sensor_msgs.msg import PointCloud2
from std_msgs.msg import String
from std_srvs.srv import Trigger
from visualization_msgs.msg import MarkerArray

from ors3d_ros import msg, srv
from ors3d_ros.errors import Refusal
from ors3d_ros.launching import SELECTORS
from ors3d_ros.nodes import qos, tf
from ors3d_ros.scene.camera.transforms import NoTransform

_SILENCE = 3.0  # seconds without `timers`, which comes twice a second
_UNHEARD = 6.0  # seconds without a node's diagnostics, which come once a second
_ANSWER_TIME = 150.0  # seconds
_REMEMBERED = 30  # announcements
_TOPICS = {
    "task_status": msg.TaskStatus,
    "plan": msg.Plan,
    "proposed_plan": msg.Plan,
    "goal": msg.Goal,
    "timers": msg.Timers,
    "question": msg.Question,
    "answer": msg.Answer,
    "names": msg.Names,
    "objects": msg.Instances,
    "markers": MarkerArray,
    "scene/cloud": PointCloud2,
}
_SERVICES: dict[str, Any] = {
    **dict.fromkeys(("pause", "resume", "cancel", "acknowledge"), Trigger),
    **dict.fromkeys(SELECTORS, srv.SelectSubtask),
    "schedule_task": srv.ScheduleTask,
    "decide": srv.Decide,
    "more_time": srv.MoreTime,
    "report_step": srv.ReportStep,
    "set_target": srv.SetTarget,
    "teach_name": srv.TeachName,
    "forget_name": srv.ForgetName,
    "ask_scene": srv.AskScene,
    "photograph": srv.Photograph,
}


class AgentLink:
    """rclpy's thread writes to it, and the server's reads it and calls."""

    def __init__(self, node: Node, base_frame: str) -> None:
        self.latest: dict[str, Any] = {topic: kind() for topic, kind in _TOPICS.items()}
        self.said: deque[tuple[float, str]] = deque(maxlen=_REMEMBERED)
        # From replies to this console's own requests, for all its pages.
        self.remarks: dict[str, str] = {}  # on the plan that waits, by its id
        self.asked: dict[str, str] = {}  # the last question, by its answer
        self.namespace = node.get_namespace()
        self._heard = dict.fromkeys(_TOPICS, -math.inf)
        self._health: dict[str, tuple[float, DiagnosticStatus]] = {}
        self._tf, self._base_frame = tf.listen(node), base_frame
        self._clients = {name: node.create_client(kind, name) for name, kind in _SERVICES.items()}
        for topic, kind in _TOPICS.items():
            node.create_subscription(kind, topic, partial(self._keep, topic), qos.LATCHED)
        node.create_subscription(String, "announcements", self._on_announcement, qos.EVENTS)
        node.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, qos.BURSTS)
        self.robot: list[float] | None = None  # x, y and yaw

    @property
    def executor_is_up(self) -> bool:
        return time.monotonic() < self._heard["timers"] + _SILENCE

    def health(self) -> dict[str, DiagnosticStatus]:
        """Return what each node that is still heard says of itself."""
        since = time.monotonic() - _UNHEARD
        return {name: status for name, (at, status) in self._health.copy().items() if at > since}

    def locate_robot(self) -> None:
        try:
            frame = self.latest["scene/cloud"].header.frame_id or "map"
            pose = self._tf.lookup(frame, self._base_frame)
            place = pose[0, 3], pose[1, 3], math.atan2(pose[1, 0], pose[0, 0])
            self.robot = [round(float(value), 2) for value in place]
        except NoTransform:
            self.robot = None

    async def call(self, service: str, **fields: Any) -> Any:
        """Return the reply, or raise its refusal."""
        client = self._clients[service]
        if not client.service_is_ready():
            raise Refusal("the agent is not running")
        call, deadline = (
            client.call_async(_SERVICES[service].Request(**fields)),
            time.monotonic() + _ANSWER_TIME,
        )
        began = time.monotonic()
        while not call.done():
            await asyncio.sleep(0.02)
            died = not self.executor_is_up and time.monotonic() > began + _SILENCE
            if (died or time.monotonic() > deadline) and not call.done():
                client.remove_pending_request(call)
                raise Refusal("the agent did not answer, so it may or may not have done that")
        if not (reply := call.result()).success:
            raise Refusal(reply.message)
        return reply

    def _keep(self, topic: str, message: Any) -> None:
        self.latest[topic], self._heard[topic] = message, time.monotonic()

    def _on_announcement(self, text: String) -> None:
        self.said.append((time.time(), text.data))

    def _on_health(self, array: DiagnosticArray) -> None:
        for status in array.status:
            space, _, name = status.name.rpartition("/")
            if status.hardware_id == "ors3d" and (space or "/") == self.namespace:
                self._health[name] = time.monotonic(), status
