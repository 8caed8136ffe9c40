"""The grant node: keeps the scene encoded, and turns words into grounded subtasks."""

import os
import threading
import time
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from std_msgs.msg import Header

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.config import GrantConfig
from ors3d_ros.msg import SceneStatus
from ors3d_ros.nodes import base, messages, qos
from ors3d_ros.nodes.clouds import cloud_colors, cloud_points
from ors3d_ros.nodes.scene_messages import keyframe_from
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.scene import Scene
from ors3d_ros.srv import GetScene, PointAt, ReadTask

if TYPE_CHECKING:
    from ors3d_ros.grant.model import Grant
    from ors3d_ros.grant.queries import SceneQueries

_SETTLED = 2.0  # seconds without a new keyframe, after which the first backlog is over
_STALE = 0.25  # with more than this share of the keyframes not encoded, it is half a room
_FETCH_TIMEOUT = 20.0  # seconds


class _Stopping(Exception):
    """Unwinds the encoding thread."""


class GrantNode(base.AgentNode):
    """One thread loads and encodes, another answers, and a third keeps up with ROS."""

    def __init__(self) -> None:
        super().__init__("grant")
        self._config = self.configure(GrantConfig)
        self._model: Grant | None = None
        self._fault: Refusal | None = None
        self._status, self._keyframes_changed = SceneStatus(), 0.0
        self._keyframes: dict[str, Keyframe] = {}
        self._encoded: tuple[SceneQueries, frozenset[str]] | None = None
        self._views_done, self._settled = 0, False
        self._stop = threading.Event()

        self.create_subscription(SceneStatus, "scene/status", self._on_status, qos.LATCHED)
        self._perception = self.create_client(GetScene, "scene/get")
        answering = MutuallyExclusiveCallbackGroup()
        self.create_service(ReadTask, "grant/read_task", self._read_task, callback_group=answering)
        self.create_service(PointAt, "grant/point_at", self._point_at, callback_group=answering)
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
        return base.OK, "ready", {"scene queries": len(queries.boxes)}

    def _on_status(self, status: SceneStatus) -> None:
        if status.keyframes != self._status.keyframes:
            self._keyframes_changed = time.monotonic()
        self._status = status

    def _read_task(self, request: ReadTask.Request, reply: ReadTask.Response) -> ReadTask.Response:
        def answer() -> None:
            model = self._ready_model()
            ready = [messages.subtask_from(subtask) for subtask in request.subtasks]
            queries = self._ready_queries()
            subtasks = model.ground(model.read(ready or request.task), queries)
            header = Header(frame_id=self._status.header.frame_id)
            reply.subtasks = [messages.subtask_message(subtask, header) for subtask in subtasks]

        if refusal := self._attempt(answer):
            reply.error_code, reply.message = int(refusal.code), str(refusal)
        return reply

    def _point_at(self, request: PointAt.Request, reply: PointAt.Response) -> PointAt.Response:
        def answer() -> None:
            model, at = self._ready_model(), request.point
            target = model.point_at((at.x, at.y, at.z), request.phrase, self._ready_queries())
            header = Header(frame_id=self._status.header.frame_id)
            reply.target = messages.target_message(target, header)

        if refusal := self._attempt(answer):
            reply.error_code, reply.message = int(refusal.code), str(refusal)
        return reply

    def _ready_model(self) -> "Grant":
        if self._model is None:
            raise self._fault or Refusal("the models are still loading", ErrorCode.MODELS_LOADING)
        return self._model

    def _ready_queries(self) -> "SceneQueries":
        wanted = set(self._status.keyframes)
        if not wanted:
            message = "no scene yet: no camera frame has been fused, and /diagnostics says why"
            raise Refusal(message, ErrorCode.NO_SCENE)
        if encoded := self._encoded:
            queries, shown = encoded
            if len(wanted - shown) <= (_STALE * len(wanted) if self._settled else 0):
                return queries
        progress = f"{min(self._views_done, len(wanted))} of {len(wanted)} keyframes encoded"
        raise self._fault or Refusal(f"scene not ready: {progress}", ErrorCode.SCENE_NOT_READY)

    def _work(self) -> None:
        self._fault = self._attempt(self._load)
        tried: set[str] = set()
        while (model := self._model) and not self._stop.wait(0.1):
            wanted = set(self._status.keyframes)
            if wanted and wanted != (tried if self._fault else self._encoded and self._encoded[1]):
                tried, self._fault = wanted, self._attempt(lambda: self._catch_up(model))
            elif self._encoded and time.monotonic() > self._keyframes_changed + _SETTLED:
                self._settled = True
        if self._fault:
            self.get_logger().error(str(self._fault))

    def _load(self) -> None:
        from ors3d_ros.grant.model import Grant  # torch is slow to import, and callers need answers

        model = Grant(self._config)
        _ = model.language, model.encoder
        self._model = model
        self.get_logger().info(f"Models loaded on {model.language.device}")

    def _catch_up(self, model: "Grant") -> None:
        if (scene := self._fetch_scene()) is None:
            return
        model.encoder.look(scene, self._note_progress)
        # While keyframes pour in, queries would be out of date before they were done.
        shown = frozenset(self._keyframes)
        if self._settled or shown == set(self._status.keyframes):
            self._encoded = model.encoder.encode(scene, self._note_progress), shown

    def _fetch_scene(self) -> Scene | None:
        if not self._perception.service_is_ready():
            return None
        call = self._perception.call_async(GetScene.Request(known=list(self._keyframes)))
        deadline = time.monotonic() + _FETCH_TIMEOUT
        while not call.done():
            if self._stop.wait(0.02) or time.monotonic() > deadline:
                self._perception.remove_pending_request(call)
                return None
        reply = call.result()
        held = self._keyframes | {it.id: keyframe_from(it) for it in reply.keyframes}
        self._keyframes = {name: held[name] for name in reply.status.keyframes}
        if not reply.status.keyframes:
            return None
        points, colors = cloud_points(reply.cloud), cloud_colors(reply.cloud)
        return Scene(points, colors, tuple(self._keyframes.values()))

    def _note_progress(self, done: int, _: int) -> None:
        self._views_done = done
        if self._stop.is_set():
            raise _Stopping

    def _attempt(self, work: Callable[[], None]) -> Refusal | None:
        """Runs `work`, and returns why it failed if it did. Nothing takes the node down."""
        try:
            work()
        except _Stopping:
            pass
        except Refusal as refusal:
            return refusal
        except Exception as error:
            self.get_logger().error(traceback.format_exc())
            return Refusal(repr(error), ErrorCode.INTERNAL)
        return None


if __name__ == "__main__":
    base.run(GrantNode, lambda: MultiThreadedExecutor(2))
