"""What a tap may do. Each names what the person saw, and is refused if that has changed."""

from typing import Annotated, Any, Literal

from geometry_msgs.msg import PointStamped
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, TypeAdapter

from ors3d_ros.apps.console.link import AgentLink
from ors3d_ros.apps.console.view import alarms_id, question_id
from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.tasks import AWAITS_CONFIRMATION
from ors3d_ros.grant.grounder.room_words import names_an_area
from ors3d_ros.nodes.conversions.messages import point
from ors3d_ros.scene.names import name_of
from ors3d_ros.speech.phrases import is_stop

# The agent states the limits of a task, a question and a name. No NUL, which would end the text.
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
_Point = tuple[FiniteFloat, FiniteFloat, FiniteFloat]
_Id = Annotated[int, Field(ge=1, lt=2**32)]


class Action(BaseModel):
    model_config = ConfigDict(extra="forbid")

    async def run(self, link: AgentLink) -> str:
        """Do it, and return what to tell the person."""
        raise NotImplementedError


class Plain(Action):
    do: Literal["pause", "resume", "cancel"]

    async def run(self, link: AgentLink) -> str:
        return await _order(link, self.do)


class Request(Action):
    do: Literal["request"]
    text: _Text

    async def run(self, link: AgentLink) -> str:
        if is_stop(self.text):
            return await _order(link, "pause")
        reply = await link.call("schedule_task", task=self.text, confirm=True)
        if not reply.awaits_confirmation:
            return reply.message
        link.remarks = {reply.plan.confirmation_id: reply.message.replace(AWAITS_CONFIRMATION, "")}
        return ""


class Decide(Action):
    do: Literal["decide"]
    id: _Text
    confirm: bool

    async def run(self, link: AgentLink) -> str:
        return await _order(link, "decide", confirmation_id=self.id, confirm=self.confirm)


class Acknowledge(Action):
    do: Literal["acknowledge"]
    id: _Text

    async def run(self, link: AgentLink) -> str:
        if self.id != alarms_id(link.latest["task_status"]):
            raise Refusal("the alarms have changed: read them again")
        return await _order(link, "acknowledge")


class FinishStep(Action):
    do: Literal["finish_step"]
    id: _Text

    async def run(self, link: AgentLink) -> str:
        return await _order(link, "report_step", goal_id=self.id)


class _OfASubtask(Action):
    subtask: _Id
    text: _Text  # its own, since a new run numbers its subtasks from 1 again

    def check(self, link: AgentLink) -> None:
        every = (*link.latest["proposed_plan"].subtasks, *link.latest["task_status"].subtasks)
        if (self.subtask, self.text) not in ((own.id, own.text) for own in every):
            raise Refusal("that chore is no longer in the plan")


class Steer(_OfASubtask):
    do: Literal["skip", "retry", "mark_done", "finished_early"]

    async def run(self, link: AgentLink) -> str:
        self.check(link)
        return await _order(link, self.do, subtask=self.subtask)


class MoreTime(_OfASubtask):
    do: Literal["more_time"]
    seconds: FiniteFloat

    async def run(self, link: AgentLink) -> str:
        self.check(link)
        return await _order(link, "more_time", subtask=self.subtask, seconds=self.seconds)


class PointOut(_OfASubtask):
    do: Literal["point_out"]
    role: Literal["target", "destination"]
    point: _Point

    async def run(self, link: AgentLink) -> str:
        self.check(link)
        place = {"point": _stamped(self.point), "destination": self.role == "destination"}
        return await _order(link, "set_target", subtask=self.subtask, **place)


class Choose(Action):
    do: Literal["choose"]
    id: _Text
    choice: Annotated[int, Field(ge=0, lt=2**32)]  # 0: none of them

    async def run(self, link: AgentLink) -> str:
        if self.id != question_id(question := link.latest["question"]):
            raise Refusal("that question is no longer open")
        answer = {"choice": self.choice, "none_of_them": not self.choice}
        return await _order(link, "set_target", subtask=question.subtask, **answer)


class Teach(Action):
    do: Literal["teach"]
    name: _Text
    point: _Point
    room: bool = False

    async def run(self, link: AgentLink) -> str:
        if name_of(self.name) in (own.name for own in link.latest["names"].names):
            raise Refusal(f'"{self.name}" is a name already: forget that one first')
        if self.room:
            _check_room_name(self.name)
        return await _order(link, "teach_name", name=self.name, point=_stamped(self.point))


class Rename(Action):
    do: Literal["rename"]
    old: Annotated[_Text, Field(min_length=1)]
    name: _Text

    async def run(self, link: AgentLink) -> str:
        if names_an_area(self.old):
            _check_room_name(self.name)
        return await _order(link, "teach_name", name=self.name, replaces=self.old)


class Forget(Action):
    do: Literal["forget"]
    name: _Text

    async def run(self, link: AgentLink) -> str:
        return await _order(link, "forget_name", name=self.name)


class Ask(Action):
    do: Literal["ask"]
    text: _Text
    conversation: Annotated[_Text, Field(max_length=64)]
    point: _Point | None = None

    async def run(self, link: AgentLink) -> str:
        place = {"has_point": True, "point": _stamped(self.point)} if self.point else {}
        conversation = f"console {self.conversation}"
        reply = await link.call("ask_scene", question=self.text, conversation=conversation, **place)
        link.asked = {reply.answer.sentence: self.text}
        return reply.message


_Work = Plain | Request | Decide | Acknowledge | FinishStep | Steer | MoreTime
_Teaching = PointOut | Choose | Teach | Rename | Forget | Ask
ACTIONS: TypeAdapter[Action] = TypeAdapter(Annotated[_Work | _Teaching, Field(discriminator="do")])


async def _order(link: AgentLink, service: str, **fields: Any) -> str:
    return (await link.call(service, **fields)).message


def _stamped(xyz: _Point) -> PointStamped:
    return PointStamped(point=point(xyz))


def _check_room_name(name: str) -> None:
    """The agent would take any other name for that of a spot on the floor."""
    if not names_an_area(name):
        raise Refusal('a room\'s name ends in a word for a room, as "Sam\'s room" and "den" do')
