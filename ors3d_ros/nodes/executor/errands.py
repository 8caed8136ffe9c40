"""Goals for one of the robot's action servers: send, poll, cancel, and never block."""

import time
import uuid
from dataclasses import dataclass, field
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle
from rclpy.node import Node
from rclpy.task import Future
from unique_identifier_msgs.msg import UUID

from ors3d_ros.execution.commands import Ending

# In seconds of real time.
_ACCEPTANCE = 20.0
_ABSENCE = 10.0  # of the server, after which its goal is lost
_ASK_AGAIN = 3.0  # a server that was restarted never answers what its forerunner was asked


@dataclass
class _Errand:
    id: str
    handle: ClientGoalHandle
    unsent: Any = None
    acceptance: Future | None = None
    results: list[Future] = field(default_factory=list)
    cancelled: bool = False
    ask_at: float = 0.0
    server_seen: float = field(default_factory=time.monotonic)


class Errands:
    """One goal at a time."""

    def __init__(self, node: Node, kind: Any, name: str) -> None:
        self.name, self._kind = name, kind
        self._client = ActionClient(node, kind, name)
        self._out: _Errand | None = None
        self._lost: list[ClientGoalHandle] = []  # to be cancelled if their server comes back

    @property
    def ready(self) -> bool:
        return self._client.server_is_ready()

    def send(self, errand: str, **fields: Any) -> None:
        """It goes out at the next `poll`."""
        self._out = self._errand(errand)
        self._out.unsent = self._kind.Goal(**fields)

    def cancel(self, errand: str) -> None:
        if not (self._out and self._out.id == errand):
            self._out = self._errand(errand)
        self._out.cancelled = True
        if not self._out.acceptance:
            self._out.ask_at = 0.0

    def poll(self) -> tuple[str, Ending] | None:
        """The goal's id and how it ended, once."""
        while self._lost and self.ready:
            self._lost.pop().cancel_goal_async()
        if (errand := self._out) and (ending := self._follow(errand, time.monotonic())):
            self._out = None
            return errand.id, ending
        return None

    def _errand(self, errand: str) -> _Errand:
        """Its handle is made from the id alone, so that it serves for an earlier process's goal."""
        goal_id = UUID(uuid=list(uuid.UUID(errand).bytes))
        accepted = self._kind.Impl.SendGoalService.Response(accepted=True)
        return _Errand(errand, ClientGoalHandle(self._client, goal_id, accepted))

    def _follow(self, errand: _Errand, now: float) -> Ending | None:
        if errand.unsent is not None:
            if errand.cancelled:
                return Ending(False, "it was not sent")
            goal, errand.unsent, errand.ask_at = errand.unsent, None, now + _ACCEPTANCE
            errand.acceptance = self._client.send_goal_async(goal, goal_uuid=errand.handle.goal_id)
        if errand.acceptance and errand.acceptance.done():
            if not errand.acceptance.result().accepted:
                return Ending(False, f"{self.name} rejected the goal", rejected=True)
            errand.acceptance, errand.ask_at = None, now
        if answer := next((it.result() for it in errand.results if it.done()), None):
            return self._ending(errand, answer.status, answer.result)
        if self.ready:
            errand.server_seen = now
            if now >= errand.ask_at:
                if errand.cancelled:
                    errand.handle.cancel_goal_async()
                errand.results.append(errand.handle.get_result_async())
                errand.ask_at = now + _ASK_AGAIN
        elif now > errand.server_seen + _ABSENCE:
            self._lost.append(errand.handle)
            return Ending(False, f"the server of {self.name} has gone", let_go=False)
        return None

    def _ending(self, errand: _Errand, status: int, result: Any) -> Ending:
        if status == GoalStatus.STATUS_UNKNOWN:
            if errand.acceptance:  # it may yet be accepted
                errand.acceptance.add_done_callback(lambda _: errand.handle.cancel_goal_async())
            return Ending(False, f"{self.name} does not know the goal", let_go=False)
        # Nav2's result is empty on Humble, so the status is what counts.
        own = getattr(result, "message", "") or getattr(result, "error_msg", "")
        verb = "cancelled" if status == GoalStatus.STATUS_CANCELED else "aborted"
        return Ending(
            status == GoalStatus.STATUS_SUCCEEDED,
            own or f"{self.name} {verb} the goal",
            getattr(result, "let_go", True),
            out_of_reach=getattr(result, "out_of_reach", 0),
        )
