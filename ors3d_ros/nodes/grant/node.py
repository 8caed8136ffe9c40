"""The grant node: keeps the scene encoded, and turns words into grounded subtasks."""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from std_msgs.msg import Header

from ors3d_ros import msg
from ors3d_ros.errors import ErrorCode, Refusal, is_out_of_memory
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.msg import Names, SceneStatus
from ors3d_ros.nodes import base, qos
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.grant.scene_mirror import SceneMirror, Unanswered
from ors3d_ros.plan import Subtask
from ors3d_ros.scene.names import Name
from ors3d_ros.srv import ChooseMove, PointAt, ReadTask, Talk

if TYPE_CHECKING:
    from ors3d_ros.grant.encoder.queries import SceneQueries
    from ors3d_ros.grant.model import Grant
    from ors3d_ros.rearrange.planner import BoxPlanner
    from ors3d_ros.talk.talker import Talker

_SETTLED = 2.0  # seconds without a new keyframe, after which the first backlog is over
_STALE = 0.25  # with more than this share of the keyframes not encoded, it is half a room
_RETRY = 10.0  # seconds after which an encoding that failed is tried again
_MOST_WAITING = 10  # requests


class _Stopping(Exception):
    """Unwinds the encoding thread."""


class GrantNode(base.AgentNode):
    """One thread loads and encodes. Requests wait their turn in others, and ROS keeps two."""

    def __init__(self) -> None:
        super().__init__("grant")
        self._config = self.configure(GrantConfig)
        self._model: Grant | None = None
        self._talker: Talker | None = None
        self._boxes: BoxPlanner | None = None
        self._talked_of = ""  # the scene's epoch
        self._names: list[Name] = []
        self._fault: Refusal | None = None
        self._status, self._keyframes_changed = SceneStatus(), 0.0
        self._encoded: tuple[SceneQueries, SceneStatus] | None = None
        self._progress, self._settled = (0, 0), False
        self._stop, self._turn = threading.Event(), threading.Lock()
        self._places = threading.Semaphore(_MOST_WAITING)

        self.create_subscription(SceneStatus, "scene/status", self._on_status, qos.LATCHED)
        self.create_subscription(Names, "names", self._on_names, qos.LATCHED)
        self._mirror, self._requests_mirror = (SceneMirror(self, self._stop) for _ in range(2))
        self._serve(ReadTask, "grant/read_task", self._read_task)
        self._serve(PointAt, "grant/point_at", self._point_at)
        self._serve(Talk, "grant/talk", self._talk)
        self._serve(ChooseMove, "grant/choose_move", self._choose_move)
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._worker.start()

    def close(self) -> None:
        self._stop.set()
        self._worker.join(3)
        if self._worker.is_alive():  # inside a download or torch, which abort if Python ends first
            os._exit(0)

    def health(self) -> base.Health:
        try:
            self._ready_model()
            queries = self._ready_queries()
        except Refusal as refusal:
            return base.ERROR if self._fault else base.WARN, str(refusal), {}
        if fault := self._fault:
            return base.ERROR, f"the scene's encoding is out of date: {fault}", {}
        return base.OK, "ready", {"scene queries": len(queries.boxes)}

    def _on_status(self, status: SceneStatus) -> None:
        if status.keyframes != self._status.keyframes:
            self._keyframes_changed = time.monotonic()
        self._status = status

    def _on_names(self, names: Names) -> None:
        self._names = [messages.from_message(Name, name) for name in names.names]

    def _serve(self, kind: type, name: str, answer: Callable[[Any, Any, Header], None]) -> None:
        def in_turn(request: Any, reply: Any) -> Any:
            header = Header(frame_id=self._status.header.frame_id)
            if refusal := self._in_turn(lambda: answer(request, reply, header)):
                reply.error_code, reply.message = int(refusal.code), str(refusal)
            return reply

        group = ReentrantCallbackGroup()
        self.create_service(kind, name, in_turn, callback_group=group, qos_profile=qos.BURSTS)

    def _read_task(
        self, request: ReadTask.Request, reply: ReadTask.Response, header: Header
    ) -> None:
        model = self._ready_model()
        ready = [messages.from_message(Subtask, subtask) for subtask in request.subtasks]
        queries = self._ready_queries()
        subtasks = model.ground(model.read(ready or request.task).subtasks, queries, bool(ready))
        reply.subtasks = [messages.to_message(msg.Subtask, subtask, header) for subtask in subtasks]

    def _point_at(self, request: PointAt.Request, reply: PointAt.Response, header: Header) -> None:
        model, at = self._ready_model(), request.point
        target = model.point_at((at.x, at.y, at.z), request.phrase, self._ready_queries())
        reply.target = messages.to_message(msg.Target, target, header)

    def _talk(self, request: Talk.Request, reply: Talk.Response, header: Header) -> None:
        from ors3d_ros.talk.talker import Talker

        self._talker = self._talker or Talker(self._ready_model())
        queries, epoch = self._ready_queries(), self._status.epoch
        if epoch != self._talked_of:
            self._talker.forget()
            self._talked_of = epoch
        answer, subtasks = self._talker.ask(
            request.question,
            queries,
            point=next(((it.x, it.y, it.z) for it in request.point), None),
            object_id=request.object_id or None,
            conversation=request.conversation,
            names=self._names,
        )
        reply.answer = messages.to_message(msg.Answer, answer, header)
        reply.subtasks = [messages.to_message(msg.Subtask, subtask, header) for subtask in subtasks]

    def _choose_move(
        self, request: ChooseMove.Request, reply: ChooseMove.Response, header: Header
    ) -> None:
        """From the cloud as it is now, which needs no encoding."""
        from ors3d_ros.rearrange.planner import BoxPlanner
        from ors3d_ros.rearrange.survey import Survey

        self._boxes = self._boxes or BoxPlanner(self._ready_model())
        self._boxes.read(request.goal)
        self._check_for_a_scene()
        try:
            scene, status = self._requests_mirror.fetch_plain()
        except Unanswered:
            raise Refusal("the perception node does not answer", ErrorCode.NO_SCENE) from None
        barred = [(it.pick, it.place) for it in request.out_of_reach]
        targets = [(messages.target_from(a), messages.target_from(b)) for a, b in barred]
        progress = self._boxes.next_move(request.goal, Survey.of(scene), targets)
        reply.move = messages.to_message(msg.Move, progress.move, status.header)
        reply.done, reply.remaining = progress.move is None, progress.remaining
        left = f"{progress.remaining} to move" if progress.move else "the goal is met"
        reply.message = f"{left} ({progress.rules})"

    def _in_turn(self, answer: Callable[[], None]) -> Refusal | None:
        if not self._places.acquire(blocking=False):
            return Refusal(f"busy with {_MOST_WAITING} other requests", ErrorCode.BUSY)
        try:
            with self._turn:
                return self._attempt(answer)
        finally:
            self._places.release()

    def _ready_model(self) -> "Grant":
        if self._model is None:
            raise self._fault or Refusal("the models are still loading", ErrorCode.MODELS_LOADING)
        return self._model

    def _check_for_a_scene(self) -> None:
        if not (self._status.keyframes or self._status.bare):
            message = "no scene yet: no camera frame has been fused, and /diagnostics says why"
            raise Refusal(message, ErrorCode.NO_SCENE)

    def _ready_queries(self) -> "SceneQueries":
        self._check_for_a_scene()
        status, wanted = self._status, set(self._status.keyframes)
        if (encoded := self._encoded) and encoded[1].epoch == status.epoch:
            queries, shown = encoded
            if len(wanted - {*shown.keyframes}) <= (_STALE * len(wanted) if self._settled else 0):
                return queries
        done, total = self._progress[0], len(wanted) or self._progress[1]
        progress = f"{min(done, total)} of {total} {'keyframes' if wanted else 'views'} encoded"
        raise self._fault or Refusal(f"scene not ready: {progress}", ErrorCode.SCENE_NOT_READY)

    def _work(self) -> None:
        self._fault = self._attempt(self._load)
        if (model := self._model) is None:
            if self._fault:
                self.get_logger().error(str(self._fault))
            return
        tried, rested = SceneStatus(), 0.0
        while not self._stop.wait(0.1):
            status, began = self._status, time.monotonic()
            if self._encoded and _content(self._encoded[1]) == _content(status):
                self._settled |= began > self._keyframes_changed + _SETTLED
                continue
            urgent = (status.epoch, status.keyframes) != (tried.epoch, tried.keyframes)
            if (status.keyframes or status.bare) and (urgent or began > rested):
                tried, self._fault = status, self._attempt(lambda: self._catch_up(model))
                # A room that never stops changing must not take all of the robot's processor.
                ended = time.monotonic()
                rested = ended + (_RETRY if self._fault else ended - began)

    def _load(self) -> None:
        from ors3d_ros.grant.model import Grant  # torch is slow to import, and callers need answers

        model = Grant(self._config)
        _ = model.language, model.encoder
        self._model = model
        self.get_logger().info(f"Models loaded on {model.language.device}")

    def _catch_up(self, model: "Grant") -> None:
        views = model.encoder.views
        scene, status = self._mirror.fetch(views.names)
        if not (status.keyframes or status.bare):
            return
        if status.keyframes:
            self._settled &= not {*status.keyframes}.isdisjoint(views.names)  # or it is a new room
            views.look(scene, self._note_progress)
            self._leave_encodings(model)
        # While keyframes pour in, queries would be out of date before they were done.
        if self._settled or status.keyframes == self._status.keyframes:
            queries = model.encoder.encode(scene, self._note_progress)
            self._leave_encodings(model)
            self._encoded = queries, status

    def _leave_encodings(self, model: "Grant") -> None:
        views = model.encoder.views
        self._mirror.leave(views.names, views.fresh, views.saved)

    def _note_progress(self, done: int, total: int) -> None:
        self._progress = done, total
        if self._stop.is_set():
            raise _Stopping

    def _attempt(self, work: Callable[[], None]) -> Refusal | None:
        """Runs `work`, and returns why it failed if it did. Nothing takes the node down."""
        try:
            work()
        except (_Stopping, Unanswered):
            pass
        except Refusal as refusal:
            return refusal
        except Exception as error:
            if not is_out_of_memory(error):
                self.get_logger().error(traceback.format_exc())
                return Refusal(repr(error), ErrorCode.INTERNAL)
            error.__traceback__ = None  # its frames hold the tensors
            if torch := sys.modules.get("torch"):
                torch.cuda.empty_cache()
            message = (
                "the grant node ran out of memory: free some, lower max_keyframes, "
                "or choose another device"
            )
            return Refusal(message, ErrorCode.MODELS_UNAVAILABLE)
        return None


def _content(status: SceneStatus) -> object:
    return status.epoch, status.changes, status.keyframes


def main() -> None:
    os.nice(10)  # the model may use every core, and gives way to the camera and the timers
    base.run(GrantNode, lambda: MultiThreadedExecutor(_MOST_WAITING + 2))
