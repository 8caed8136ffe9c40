"""Action servers whose goal stays open until it is ended from outside, as a robot's do."""

from typing import Any, NamedTuple

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future

from ors3d_ros.execution.commands import NAV2
from ors3d_ros.nodes.compat import navigate_to_pose


class OpenGoal(NamedTuple):
    handle: ServerGoalHandle
    result: Future


class GoalServer:
    def __init__(self, node: Node, kind: Any, name: str) -> None:
        self.kind, self.open = kind, list[OpenGoal]()
        self.server = ActionServer(
            node,
            kind,
            name,
            self._execute,
            goal_callback=lambda _: GoalResponse.ACCEPT if self.accepts() else GoalResponse.REJECT,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
        )

    def accepts(self) -> bool:
        return not self.open

    def finish(self, succeeded: bool, **result: Any) -> None:
        """End the open goal. One that has not succeeded is cancelled if that was asked for."""
        handle, future = self.open.pop()
        if succeeded:
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        future.set_result(self.kind.Result(**result))

    async def _execute(self, handle: ServerGoalHandle) -> Any:
        self.open.append(goal := OpenGoal(handle, Future()))
        return await goal.result


class Nav2Server(GoalServer):
    """It has the manners of nav2_util's SimpleActionServer and of bt_navigator."""

    def __init__(self, node: Node) -> None:
        super().__init__(node, navigate_to_pose(), NAV2)
        self.active = True  # until then it exists, and rejects goals
        self.has_pose = True  # without one it accepts a goal, and aborts it at once with no code

    def accepts(self) -> bool:
        return self.active

    async def _execute(self, handle: ServerGoalHandle) -> Any:
        if not self.has_pose:
            handle.abort()
            return self.kind.Result()
        if self.open:  # a new goal pre-empts the old one, which ends as a plain abort
            self.finish(False)
        handle.publish_feedback(self.kind.Feedback())
        return await super()._execute(handle)
