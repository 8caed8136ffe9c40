"""Errands as goals for Nav2 and for the skills: send, poll, cancel, and never block."""

import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from action_msgs.msg import GoalStatus
from geometry_msgs.msg import PoseStamped
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle
from rclpy.node import Node
from rclpy.task import Future
from std_msgs.msg import Header
from unique_identifier_msgs.msg import UUID

from ors3d_ros.action import PerformStep
from ors3d_ros.execution.commands import NAV2, SKILLS, Cancel, Drive, Ending, Perform
from ors3d_ros.nodes.compat import navigate_to_pose
from ors3d_ros.nodes.conversions import messages

# In seconds of real time.
_ACCEPTANCE = 20.0
_ABSENCE = 10.0  # of the server, after which its goal is lost
_AT_ONCE = 2.0  # Nav2 aborts so soon, with no code or feedback, if it has no pose or is busy
_ASK_AGAIN = 3.0  # a server that was restarted never answers what its forerunner was asked


class RobotClient:
    def __init__(self, node: Node, navigate: bool, ended: Callable[[str, Ending], None]) -> None:
        self._node, self._ended = node, ended
        self._clients: dict[str, _GoalClient] = {}
        self._out: Drive | Perform | None = None
        self._brakes: list[bool] = []  # for each stop that the mission has yet to hear
        for server in (SKILLS, NAV2) if navigate else (SKILLS,):
            self._client(server)

    @property
    def servers(self) -> frozenset[str]:
        return frozenset(name for name, client in self._clients.items() if client.ready)

    def obey(self, command: Drive | Perform | Cancel, header: Header) -> None:
        client = self._client(command.server)
        if isinstance(command, Cancel):
            client.cancel(command.errand)
        elif isinstance(command, Drive):
            place = PoseStamped(header=header, pose=messages.pose(command.to.pose))
            client.send(command.errand, pose=place)
        else:
            client.send(command.errand, **messages.skill_fields(command, header))
        self._out = None if isinstance(command, Cancel) else command

    def brake(self, spare_rechecks: bool) -> None:
        """Cancel the errand that is out and, until `release`, any that is on its way here."""
        self._brakes.append(spare_rechecks)
        self.poll()

    def release(self, spare_rechecks: bool) -> None:
        self.poll()
        self._brakes.remove(spare_rechecks)

    def poll(self) -> None:
        if (out := self._out) and self._brakes and not (out.for_recheck and all(self._brakes)):
            self.obey(Cancel(out.errand, out.server), Header())
        for client in self._clients.values():
            if ended := client.poll():
                if self._out and self._out.errand == ended[0]:
                    self._out = None
                self._ended(*ended)

    def _client(self, server: str) -> "_GoalClient":
        """A drive that an earlier process left out needs a client, whatever `navigate` is now."""
        if server not in self._clients:
            kind = navigate_to_pose() if server == NAV2 else PerformStep
            self._clients[server] = _GoalClient(self._node, kind, server)
        return self._clients[server]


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
    made_at: float = field(default_factory=time.monotonic)
    had_feedback: bool = False

    def on_feedback(self, _: object) -> None:
        self.had_feedback = True


class _GoalClient:
    """Has one goal at a time at one server."""

    def __init__(self, node: Node, kind: Any, name: str) -> None:
        self.name, self._kind = name, kind
        self._client = ActionClient(node, kind, name)
        self._out: _Errand | None = None
        self._last_ended = ""
        self._lost: list[ClientGoalHandle] = []  # to be cancelled if their server comes back

    @property
    def ready(self) -> bool:
        return self._client.server_is_ready()

    def send(self, errand: str, **fields: Any) -> None:
        """Have the goal go out at the next `poll`."""
        self._out = self._errand(errand)
        self._out.unsent = self._kind.Goal(**fields)

    def cancel(self, errand: str) -> None:
        if errand == self._last_ended:  # the mission is about to hear of that
            return
        if not (self._out and self._out.id == errand):
            self._out = self._errand(errand)
        if not (self._out.cancelled or self._out.acceptance):
            self._out.ask_at = 0.0
        self._out.cancelled = True

    def poll(self) -> tuple[str, Ending] | None:
        """Return the errand's id and how it ended, once."""
        while self._lost and self.ready:
            self._lost.pop().cancel_goal_async()
        if (errand := self._out) and (ending := self._follow(errand, time.monotonic())):
            self._out, self._last_ended = None, errand.id
            return errand.id, ending
        return None

    def _errand(self, errand: str) -> _Errand:
        """The handle is made from the id alone, so that it serves for an earlier process's goal."""
        goal_id = UUID(uuid=list(uuid.UUID(errand).bytes))
        accepted = self._kind.Impl.SendGoalService.Response(accepted=True)
        return _Errand(errand, ClientGoalHandle(self._client, goal_id, accepted))

    def _follow(self, errand: _Errand, now: float) -> Ending | None:
        if errand.unsent is not None:
            if errand.cancelled:
                return Ending(False, "it was not sent")
            goal, errand.unsent, errand.ask_at = errand.unsent, None, now + _ACCEPTANCE
            errand.acceptance = self._client.send_goal_async(
                goal, errand.on_feedback, errand.handle.goal_id
            )
        if errand.acceptance and errand.acceptance.done():
            if not errand.acceptance.result().accepted:
                return Ending(False, f"{self.name} rejected the goal", not_ready=True)
            errand.acceptance, errand.ask_at = None, now
        if answer := next((call.result() for call in errand.results if call.done()), None):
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
            return Ending(
                False, f"the server of {self.name} has gone", let_go=False, not_ready=True
            )
        return None

    def _ending(self, errand: _Errand, status: int, result: Any) -> Ending:
        if status == GoalStatus.STATUS_UNKNOWN:
            if errand.acceptance:  # it may yet be accepted
                errand.acceptance.add_done_callback(lambda _: errand.handle.cancel_goal_async())
            return Ending(
                False, f"{self.name} does not know the goal", let_go=False, not_ready=True
            )
        # Nav2's result is empty on Humble, so the status is what counts.
        own = getattr(result, "message", "") or getattr(result, "error_msg", "")
        aborted, code = status == GoalStatus.STATUS_ABORTED, getattr(result, "error_code", 0)
        at_once = not (code or errand.had_feedback) and time.monotonic() < errand.made_at + _AT_ONCE
        return Ending(
            succeeded=status == GoalStatus.STATUS_SUCCEEDED,
            message=own or f"{self.name} {'aborted' if aborted else 'cancelled'} the goal",
            let_go=getattr(result, "let_go", True),
            not_ready=aborted and at_once,
            error_code=code,
            out_of_reach=getattr(result, "out_of_reach", 0),
        )
