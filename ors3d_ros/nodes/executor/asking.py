"""`ask_scene`: the grant node answers, and a proposal's chores are scheduled but not begun."""

import math
import time

from geometry_msgs.msg import Point, PointStamped
from sensor_msgs.msg import PointCloud2
from visualization_msgs.msg import MarkerArray

from ors3d_ros import msg
from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.conversions.markers import answer_markers
from ors3d_ros.nodes.executor.calls import Calls
from ors3d_ros.nodes.executor.intake import Intake
from ors3d_ros.nodes.executor.targets import Targets
from ors3d_ros.nodes.executor.teaching import CLICK_TIME
from ors3d_ros.nodes.executor.world import World
from ors3d_ros.srv import AskScene, Talk


class Asking:
    def __init__(
        self, node: AgentNode, calls: Calls, targets: Targets, intake: Intake, world: World
    ) -> None:
        self._calls, self._targets, self._intake, self._world = calls, targets, intake, world
        self._click: tuple[PointStamped | None, float] = None, -math.inf
        self._talker = node.create_client(Talk, "grant/talk")
        self._answers = node.create_publisher(msg.Answer, "answer", qos.LATCHED)
        self._markers = node.create_publisher(MarkerArray, "answer_markers", qos.LATCHED)
        node.create_subscription(PointStamped, "clicked_point", self._on_click, qos.EVENTS)
        node.create_service(
            AskScene, "ask_scene", self._ask, qos_profile=qos.BURSTS, callback_group=calls.group
        )

    def _on_click(self, point: PointStamped) -> None:
        self._click = point, time.monotonic()

    async def _ask(self, request: AskScene.Request, reply: AskScene.Response) -> AskScene.Response:
        try:
            same = {it: getattr(request, it) for it in ("question", "object_id", "conversation")}
            asked = Talk.Request(point=self._point(request), **same)
            said = await self._calls.ask(self._talker, asked, "grant")
            if said.subtasks:
                ticket = await self._intake.plan(self._targets.named(said.subtasks), False)
                plan, reply.message = ticket.proposal.plan, ticket.proposal.plan.message
                reply.plan = messages.plan_message(plan, ticket.header, request.with_masks)
            self._answers.publish(said.answer)
            self._markers.publish(answer_markers(said.answer))
            for mention in () if request.with_masks else said.answer.mentions:
                mention.target.mask = PointCloud2()
            reply.success, reply.answer = True, said.answer
        except Exception as error:
            refusal = self._calls.refusal(error)
            reply.error_code, reply.message = int(refusal.code), str(refusal)
        return reply

    def _point(self, request: AskScene.Request) -> list[Point]:
        """A click counts for the next question only, so that a later "it" is what was last said."""
        if request.has_point and request.object_id:
            raise Refusal("give a point or an object id, not both")
        (click, when), self._click = self._click, (None, -math.inf)
        fresh = time.monotonic() < when + CLICK_TIME and not request.object_id
        point = request.point if request.has_point else click if fresh else None
        return [messages.point(self._world.point_in_scene(point))] if point else []
