"""Puts the mission's queries to the grant node and to the perception node."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from rclpy.task import Future
from std_msgs.msg import Header

from ors3d_ros import msg, srv
from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution import commands
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.messages import from_message, to_message
from ors3d_ros.nodes.executor.waiting import Waiter
from ors3d_ros.plan import Move, Request

_ANSWER_TIME = 120.0  # seconds


class Queries:
    def __init__(self, node: AgentNode, waiter: Waiter, show: Callable[[msg.Answer], None]) -> None:
        self._show = show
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
            case commands.Remember(name):
                await self._ask(self._keeper, name=to_message(msg.Name, name, header))
            case commands.Forget(words):
                await self._ask(self._keeper, name=msg.Name(name=words), forget=True)
        return None

    async def talk(self, **fields: Any) -> srv.Talk.Response:
        return await self._ask(self._talker, **fields)

    async def _ask(self, client: Any, **fields: Any) -> Any:
        """Return the reply of another of our nodes, or raise its refusal."""
        node = "perception" if client is self._keeper else "grant"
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
