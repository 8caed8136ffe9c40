"""The grant node: the agent's services, over the scene that perception holds."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup, ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from sensor_msgs.msg import CompressedImage
from std_msgs.msg import Header

from ors3d_ros import msg
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.live_agent import MOST_WAITING, LiveAgent, SceneVersion
from ors3d_ros.nodes import base, qos
from ors3d_ros.nodes.conversions.clouds import byte_array
from ors3d_ros.nodes.conversions.messages import from_message, target_from, to_message
from ors3d_ros.nodes.grant.scene_mirror import SceneMirror
from ors3d_ros.plan import Reference, Subtask
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name
from ors3d_ros.srv import ChooseMove, Photograph, PointAt, ReadTask, Seek, Talk


class GrantNode(base.AgentNode):
    """One thread loads and encodes. Requests wait their turn in others, and ROS keeps two."""

    def __init__(self) -> None:
        super().__init__("grant")
        self._stop, self._header, self._names = threading.Event(), Header(), list[Name]()
        config, self._mirror = self.configure(GrantConfig), SceneMirror(self, self._stop)
        self._live = LiveAgent(config, SceneMirror(self, self._stop), self._stop)
        self.create_subscription(msg.SceneStatus, "scene/status", self._on_status, qos.LATCHED)
        self.create_subscription(msg.Names, "names", self._on_names, qos.LATCHED)
        self._serve(ReadTask, "grant/read_task", self._read_task)
        self._serve(PointAt, "grant/point_at", self._point_at)
        self._serve(Seek, "grant/seek", self._seek)
        self._serve(Talk, "grant/talk", self._talk)
        self._serve(ChooseMove, "grant/choose_move", self._choose_move)
        self._objects = self.create_publisher(msg.Instances, "objects", qos.LATCHED)
        # A photograph needs no model, and so waits for no turn.
        self.create_service(
            Photograph,
            "photograph",
            self._photograph,
            qos_profile=qos.BURSTS,
            callback_group=MutuallyExclusiveCallbackGroup(),
        )
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._worker.start()

    def close(self) -> None:
        self._stop.set()
        self._worker.join(3)
        if self._worker.is_alive():  # inside a download or torch, which abort if Python ends first
            os._exit(0)

    def health(self) -> base.Health:
        try:
            queries = self._live.ready().queries
        except Refusal as refusal:
            return base.ERROR if self._live.fault else base.WARN, str(refusal), {}
        if fault := self._live.fault:
            return base.ERROR, f"the scene's encoding is out of date: {fault}", {}
        return base.OK, "ready", {"scene queries": len(queries.boxes)}

    def _work(self) -> None:
        if self._live.load(self.get_logger().error):
            self.get_logger().info(f"Models loaded on {self._live.loaded().device}")
            self._live.follow(self._publish_objects)

    def _on_status(self, status: msg.SceneStatus) -> None:
        self._header = Header(frame_id=status.header.frame_id)
        self._live.notice(from_message(SceneVersion, status))

    def _on_names(self, names: msg.Names) -> None:
        self._names = [from_message(Name, name) for name in names.names]
        self._publish_objects()

    def _publish_objects(self) -> None:
        with suppress(Refusal):  # nothing is encoded yet
            (agent := self._live.loaded()).learn(self._names)
            self._objects.publish(to_message(msg.Instances, agent.contents(), self._header))

    def _photograph(self, request: Photograph.Request, reply: Photograph.Response) -> Any:
        try:
            photo, points = self._live.loaded().photograph(request.box, request.width)
        except Refusal as refusal:
            reply.message = str(refusal)
            return reply
        reply.photo = CompressedImage(header=self._header, format="jpeg", data=byte_array(photo))
        reply.success, reply.columns, reply.points = True, points.shape[1], points.ravel().tolist()
        return reply

    def _serve(self, kind: type, name: str, answer: Callable[[Any, Any], None]) -> None:
        def in_turn(request: Any, reply: Any) -> Any:
            if refusal := self._live.in_turn(lambda: answer(request, reply)):
                reply.error_code, reply.message = int(refusal.code), str(refusal)
            return reply

        group = ReentrantCallbackGroup()
        self.create_service(kind, name, in_turn, callback_group=group, qos_profile=qos.BURSTS)

    def _read_task(self, request: ReadTask.Request, reply: ReadTask.Response) -> None:
        agent, given = self._live.ready(), [from_message(Subtask, sub) for sub in request.subtasks]
        agent.learn(self._names)
        zone = ZoneInfo(request.zone) if request.zone else None
        now = datetime.fromtimestamp(request.now).astimezone(zone) if request.now else None
        read = agent.read(given or request.task, now)
        subtasks = agent.find_targets(read.subtasks, typed=bool(given))
        reply.subtasks, reply.unread = self._messages(msg.Subtask, subtasks), read.unread
        reply.instructions = self._messages(msg.Instruction, read.instructions)

    def _point_at(self, request: PointAt.Request, reply: PointAt.Response) -> None:
        point = request.point.x, request.point.y, request.point.z
        target = self._live.ready().point_at(point, request.phrase)
        reply.target = to_message(msg.Target, target, self._header)

    def _seek(self, request: Seek.Request, reply: Seek.Response) -> None:
        """The robot waits for this, so it gets the last encoding, however far behind that is."""
        reference = from_message(Reference, request.reference)
        agent = self._live.loaded()
        agent.learn(self._names)
        if request.kind == request.EXAMINE:
            expected = target_from(request.expected)
            expected = expected and replace(expected, taught=request.vouched_for)
            frame = from_message(Keyframe, request.view).frame()
            found = agent.finder.examine(frame, reference, expected)
        elif request.kind == request.OFFER:
            found = agent.finder.offer(reference)
        else:
            found = agent.finder.places(reference)
        reply.candidates = self._messages(msg.Candidate, found)

    def _talk(self, request: Talk.Request, reply: Talk.Response) -> None:
        agent = self._live.ready()
        answer, subtasks = agent.talker.ask(
            request.question,
            agent.queries,
            point=next(((point.x, point.y, point.z) for point in request.point), None),
            object_id=request.object_id or None,
            conversation=request.conversation,
            names=self._names,
        )
        reply.answer = to_message(msg.Answer, answer, self._header)
        reply.subtasks = self._messages(msg.Subtask, subtasks)

    def _choose_move(self, request: ChooseMove.Request, reply: ChooseMove.Response) -> None:
        """Choose from the cloud as it is now, which needs no encoding."""
        agent = self._live.loaded()
        agent.box_planner.read(request.goal)  # a bad goal is refused, scene or no scene
        self._live.check_for_a_scene()
        try:
            scene, status = self._mirror.fetch_plain()
        except InterruptedError:
            raise Refusal("the perception node does not answer", ErrorCode.NO_SCENE) from None
        barred = [
            (target_from(move.pick), target_from(move.place)) for move in request.out_of_reach
        ]
        progress = agent.rearrange(request.goal, scene, barred)
        reply.move = to_message(msg.Move, progress.move, status.header)
        reply.done, reply.remaining = progress.move is None, progress.remaining
        left = f"{progress.remaining} to move" if progress.move else "the goal is met"
        reply.message = f"{left} ({progress.rules})"

    def _messages(self, kind: type, values: Any) -> list[Any]:
        return [to_message(kind, value, self._header) for value in values]


def main() -> None:
    os.nice(10)  # the model may use every core, and gives way to the camera and the timers
    base.run(GrantNode, lambda: MultiThreadedExecutor(MOST_WAITING + 3))
