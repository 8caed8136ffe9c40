"""Words on task_text, to a real executor. The real language model reads them, in this process."""

from contextlib import ExitStack

import pytest
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from std_msgs.msg import Header, String

from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import qos
from ors3d_ros.nodes.conversions import messages

WASH = "Run the washer for 20 minutes and wipe the table for 5 minutes."
WIPE = "Wipe the table for 5 minutes."


class Person:
    def __init__(self, robot, grant):
        self.robot, self._grant, node = robot, grant, robot.graph.client.node
        self.read, self.model_is_free = [], Future()
        self.model_is_free.set_result(True)
        reader = next(
            service for service in node.services if service.srv_name.endswith("read_task")
        )
        reader.callback, reader.callback_group = self._read, (group := ReentrantCallbackGroup())
        group.add_entity(reader)
        self._mouth = node.create_publisher(String, "task_text", qos.EVENTS)
        robot.wait_for(self._mouth.get_subscription_count)
        robot.wait_for(lambda: node.count_publishers("announcements"))

    def say(self, text, answer=None):
        """Returns the announcement that holds `answer`."""
        self.robot.said.clear()
        self._mouth.publish(String(data=text))
        return answer and self.hear(answer)

    def hear(self, words):
        self.robot.wait_for(lambda: words in " ".join(self.robot.said))
        return next(text for text in self.robot.said if words in text)

    async def _read(self, request, reply):
        self.read.append(request.task)
        await self.model_is_free
        try:
            return messages.to_message(type(reply), self._grant.read(request.task), Header())
        except Refusal as refusal:
            reply.error_code, reply.message = int(refusal.code), str(refusal)
        return reply


@pytest.fixture
def beside(robot_in, grant):
    grant.read(WIPE)  # loads the model, which would stall the graph
    with ExitStack() as stack:

        def start(**parameters):
            robot = robot_in(stack, "robot", **parameters)
            return Person(robot, grant), robot

        yield start


def test_a_robot_that_stands_still_takes_a_task_at_once_and_calls_its_recheck(beside):
    person, robot = beside()
    reply = person.say(WASH, "I heard")
    assert "washer, 20 minutes, left running; wipe the table, 5 minutes." in reply
    robot.expect("start", 1)
    robot.tell("finish_step")
    goal = robot.expect("do", 2)

    for chatter in ("Did you see the match last night?", "What lovely weather we are having."):
        person.say(chatter, "I cannot take that on")
    person.say("Cancel the task.", "Shall I drop the remaining work?")
    person.say("No.", "I will leave it.")
    assert (robot.goal.id, robot.states) == (goal.id, ["running", "active"])

    robot.graph.advance(1200)
    assert "washer" in person.hear("Recheck")

    person.say("Boil the potatoes on the hob.", "heat or water on. Shall I start?")
    assert len(robot.states) == 2
    person.say("Yes.", "I have taken it on.")
    robot.wait_for(lambda: len(robot.states) == 3)
    assert not any("Confirm or discard" in text for text in robot.status.requests)


def test_a_robot_that_moves_waits_for_a_yes_and_stops_while_the_model_is_busy(beside):
    person, robot = beside(step_mode="action", wake_phrase="hey robot")
    person.say(WASH)  # to somebody else
    person.say(f"Hey robot, {WIPE}", "the table, 5 minutes. Shall I start?")
    assert person.read == [WIPE]
    robot.wait_for(lambda: robot.status.awaits_confirmation)
    assert (robot.states, robot.skills.taken) == ([], 0)
    person.say("Yes, please.", "I have taken it on.")
    assert robot.skills.goal().step.subtask == 1

    person.model_is_free = Future()
    person.say(f"Hey robot, {WASH}")
    robot.wait_for(lambda: person.read[1:])
    person.say("Stop!", "I have paused.")
    robot.skills.end("canceled", let_go=True)
    robot.wait_for(lambda: robot.status.state == "paused")
    person.model_is_free.set_result(True)
    person.hear("the task was cancelled")
    assert (len(robot.states), robot.status.awaits_confirmation) == (1, False)

    person.say("Hey robot, carry on.", "Shall I get back to work?")
    assert robot.status.state == "paused"
    person.say("Yes.", "I am back at work.")
    assert robot.skills.goal().resumed
    robot.skills.end()


def test_a_yes_does_not_start_another_callers_plan(beside):
    person, robot = beside(step_mode="action")
    person.say(WIPE, "Shall I start?")
    robot.ask([], task="Empty the bin for 2 minutes.", confirm=True)
    person.say("Yes.", "That plan is no longer waiting.")
    robot.wait_for(lambda: robot.status.awaits_confirmation)
    assert (robot.states, robot.skills.taken) == ([], 0)
