"""Puts the mission's queries to the grant node and to the perception node."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from geometry_msgs.msg import PointStamped
from rclpy.task import Future
from std_msgs.msg import Header

from ors3d_ros import msg, srv
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution import commands
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.messages import from_message, to_message
from ors3d_ros.nodes.executor.waiting import Waiter
from ors3d_ros.plan import Candidate, Move, Request
from ors3d_ros.scene.keyframes import Keyframe

_ANSWER_TIME, _POLL = 120.0, 0.25  # seconds
_WAKING = 3.0  # seconds for a camera that has been silent
_FACING = 0.2  # radians


class Queries:
    def __init__(
        self, node: AgentNode, waiter: Waiter, show: Callable[[msg.Answer], None], head_time: float
    ) -> None:
        self._show, self._head_time = show, head_time
        self._head = node.create_publisher(PointStamped, "look_at", qos.EVENTS)
        self._camera = node.create_client(srv.GetView, "scene/view")
        self._seeker = node.create_client(srv.Seek, "grant/seek")
        self._node, self._waiter, self._solver = node, waiter, ThreadPoolExecutor(1)
        self._reader = node.create_client(srv.ReadTask, "grant/read_task")
        self._pointer = node.create_client(srv.PointAt, "grant/point_at")
        self._chooser = node.create_client(srv.ChooseMove, "grant/choose_move")
        self._talker = node.create_client(srv.Talk, "grant/talk")
        self._keeper = node.create_client(srv.KeepName, "scene/keep_name")

    async def answer(self, query: commands.Query, header: Header) -> object:
        match query:
            case commands.Solve(solve):
                await self._waiter.until((solving := self._solver.submit(solve)).done)
                return solving.result()
            case commands.Read(task, subtasks, now):
                ready = [to_message(msg.Subtask, subtask, header) for subtask in subtasks]
                clock = {"now": now.timestamp(), "zone": str(now.tzinfo)}
                reply = await self._ask(self._reader, task=task, subtasks=ready, **clock)
                return from_message(Request, reply)
            case commands.Ask(question):
                self._show(
                    (said := await self.talk(question=question, conversation="spoken")).answer
                )
                return said.answer.sentence
            case commands.FindAt(point, phrase):
                reply = await self._ask(self._pointer, point=messages.point(point), phrase=phrase)
                return messages.target_from(reply.target)
            case commands.ChooseMove(goal, out_of_reach):
                ends = [[to_message(msg.Target, end, header) for end in m] for m in out_of_reach]
                barred = [msg.Move(pick=pick, place=place) for pick, place in ends]
                reply = await self._ask(self._chooser, goal=goal, out_of_reach=barred)
                move = None if reply.done else from_message(Move, reply.move)
                return commands.MoveChoice(move, reply.remaining, reply.message)
            case commands.Look(point):
                return await self._look(point, header)
            case commands.Seek():
                reply = await self._ask(self._seeker, **messages.seek_fields(query, header))
                return [from_message(Candidate, candidate) for candidate in reply.candidates]
            case commands.Remember(name):
                await self._ask(self._keeper, name=to_message(msg.Name, name, header))
            case commands.Forget(words):
                await self._ask(self._keeper, name=msg.Name(name=words), forget=True)
        return None

    async def talk(self, **fields: Any) -> srv.Talk.Response:
        return await self._ask(self._talker, **fields)

    async def _look(self, point: commands.Point, header: Header) -> Keyframe:
        """Return a view from after the request, which faces the point if a head can turn to it."""
        first = await self._ask(self._camera)
        deadline = time.monotonic() + (
            self._head_time if first.views else _WAKING * bool(first.count)
        )
        self._head.publish(PointStamped(header=header, point=messages.point(point)))
        view, has_head = None, self._head.get_subscription_count() > 0
        while time.monotonic() < deadline:
            await self._waiter.until(lambda: False, _POLL)
            if (reply := await self._ask(self._camera)).views and not first.views:
                first, deadline = reply, time.monotonic() + self._head_time
            elif reply.views and reply.count > first.count + 1:
                views = (from_message(Keyframe, own) for own in reply.views)
                view = min(views, key=lambda own: own.angle_to(point))
                if not has_head or view.angle_to(point) < _FACING:
                    break
        if not view:
            raise Refusal("the camera gives no frames")
        return view

    async def _ask(self, client: Any, **fields: Any) -> Any:
        """Return the reply of another of our nodes, or raise its refusal."""
        node = "perception" if client in (self._keeper, self._camera) else "grant"
        if not client.service_is_ready():
            message = f"the {node} node has not started yet, or cannot be reached"
            raise Refusal(message, ErrorCode.MODELS_LOADING)
        calls: list[Future] = []
        name, namesakes = (node, self._node.get_namespace()), None

        def over() -> bool:
            nonlocal namesakes
            if any(call.done() for call in calls) or not client.service_is_ready():
                return True
            # A killed node stays in the graph for a while, and its successor never hears what it
            # was asked. So whenever one of that name comes or goes, ask again.
            if namesakes != (count := self._node.get_node_names_and_namespaces().count(name)):
                namesakes = count
                calls.append(client.call_async(client.srv_type.Request(**fields)))
                calls[-1].add_done_callback(lambda _: self._waiter.poll())
            return False

        await self._waiter.until(over, _ANSWER_TIME)
        for call in calls:
            client.remove_pending_request(call)
        if not (reply := next((call.result() for call in calls if call.done()), None)):
            raise Refusal(f"the {node} node stopped answering", ErrorCode.MODELS_LOADING)
        if not getattr(reply, "success", True):
            raise Refusal(reply.message)
        if code := getattr(reply, "error_code", 0):
            raise Refusal(reply.message, ErrorCode(code))
        return reply
