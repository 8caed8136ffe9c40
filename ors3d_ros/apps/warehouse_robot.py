"""Stands in for a warehouse's cameras and its robot, while the agent rearranges its boxes."""

import time
from collections.abc import Callable, Sequence

from rclpy.action import ActionClient

from ors3d_ros import msg
from ors3d_ros.action import PerformStep, Rearrange
from ors3d_ros.apps.goal_server import GoalServer
from ors3d_ros.apps.player import Camera
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.nodes.client import DISCOVERY, Client
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.plan import Move
from ors3d_ros.scene.frame import Frame

_PERIOD = 0.3  # seconds between a camera's frames
_LOADING = 600.0  # seconds


def rearrange(
    client: Client, goal: str, look: Callable[[], Sequence[Frame]], move: Callable[[Move], None]
) -> str:
    """Run the action, and return its reply. `look` gives the cameras' frames; `move` is the arm."""

    cameras = [Camera(client, f"camera{at}", fixed=True) for at in range(len(look()))]

    def film() -> None:
        began = time.monotonic()
        if skills.open:
            step = skills.open[0].handle.request
            ends = {"pick": step.step.target, "place": step.destination}
            move(messages.from_message(Move, msg.Move(place_pose=step.place_pose, **ends)))
            skills.finish(True)
        for camera, frame in zip(cameras, look(), strict=True):
            camera.send(frame)
        client.spin_until(lambda: False, began + _PERIOD - time.monotonic())

    def film_until(over: Callable[[], object]) -> None:
        while not over():
            if not action.server_is_ready():
                raise client.absent("serves rearrange")
            film()

    skills = GoalServer(client.node, PerformStep, "perform_step")
    action = ActionClient(client.node, Rearrange, "rearrange")
    try:
        client.spin_until(action.server_is_ready, DISCOVERY)
        deadline = time.monotonic() + _LOADING
        film()
        while True:
            sent = action.send_goal_async(Rearrange.Goal(goal=goal))
            film_until(sent.done)
            film_until((ended := sent.result().get_result_async()).done)
            if not (result := ended.result().result).error_code:
                return result.message
            if result.error_code != ErrorCode.MODELS_LOADING or time.monotonic() > deadline:
                raise Refusal(result.message, ErrorCode(result.error_code))
            client.spin_until(lambda: False, 2)
    finally:
        skills.server.destroy()
        action.destroy()
