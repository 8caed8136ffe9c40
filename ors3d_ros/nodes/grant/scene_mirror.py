"""The grant node's copy of the scene that perception holds."""

import threading
import time
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

import numpy as np
from rclpy.node import Node

from ors3d_ros.live_agent import SceneVersion
from ors3d_ros.msg import Encoding, SceneStatus
from ors3d_ros.nodes.conversions.clouds import byte_array, cloud_colors, cloud_points
from ors3d_ros.nodes.conversions.messages import from_message
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.scene import Scene
from ors3d_ros.srv import GetScene, SwapEncodings

_TIMEOUT = 20.0  # seconds
_ENCODINGS_A_CALL = 12  # half a megabyte each


class SceneMirror:
    """Its methods wait for perception, and raise InterruptedError if it is away or this stops."""

    def __init__(self, node: Node, stop: threading.Event) -> None:
        self._getting = node.create_client(GetScene, "scene/get")
        self._swapping = node.create_client(SwapEncodings, "scene/swap_encodings")
        self._stop = stop
        self._keyframes: dict[str, Keyframe] = {}

    def fetch(self, encoded: Collection[str]) -> tuple[Scene, SceneVersion]:
        (scene, status), encodings = self.fetch_plain(), dict[str, bytes]()
        for wanted in _batches([name for name in self._swap().held if name not in encoded]):
            encodings |= {view.id: bytes(view.data) for view in self._swap(wanted=wanted).found}
        return replace(scene, encodings=encodings), from_message(SceneVersion, status)

    def fetch_plain(self) -> tuple[Scene, SceneStatus]:
        while True:
            reply = self._call(self._getting, GetScene.Request(known=list(self._keyframes)))
            held = self._keyframes | {
                new.id: from_message(Keyframe, new) for new in reply.keyframes
            }
            poses = zip(reply.status.keyframes, np.reshape(reply.poses, (-1, 4, 4)), strict=True)
            self._keyframes = {
                key: replace(held[key], pose=pose) for key, pose in poses if key in held
            }
            if len(self._keyframes) == len(reply.status.keyframes):
                break
        points, colors = cloud_points(reply.cloud), cloud_colors(reply.cloud)
        scene = Scene(points, colors, tuple(self._keyframes.values()))
        return replace(scene, map_motion=np.reshape(reply.status.map_motion, (4, 4))), reply.status

    def store(self, names: list[str], fresh: list[str], encoding: Callable[[str], bytes]) -> None:
        held = {*self._swap().held} - {*fresh}
        for batch in _batches([name for name in names if name not in held]):
            self._swap(given=[Encoding(id=name, data=byte_array(encoding(name))) for name in batch])

    def _swap(self, **fields: Any) -> SwapEncodings.Response:
        return self._call(self._swapping, SwapEncodings.Request(**fields))

    def _call(self, client: Any, request: Any) -> Any:
        if not client.service_is_ready():
            raise InterruptedError
        call, deadline = client.call_async(request), time.monotonic() + _TIMEOUT
        while not call.done():
            gone = time.monotonic() > deadline or not client.service_is_ready()
            if gone or self._stop.wait(0.02):
                client.remove_pending_request(call)
                raise InterruptedError
        return call.result()


def _batches(names: list[str]) -> list[list[str]]:
    return [names[at : at + _ENCODINGS_A_CALL] for at in range(0, len(names), _ENCODINGS_A_CALL)]
