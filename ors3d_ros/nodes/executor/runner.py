"""Takes the mission through its turns in a thread of its own, and obeys its commands.

The node's thread never plans and never writes to the disk, so it is always free to stop the robot.
"""

import inspect
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import Any

from tzlocal import get_localzone

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.clock import Clocks
from ors3d_ros.execution.commands import Announce, Command, Query
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.journal import Journal, JournalError
from ors3d_ros.execution.mission import Mission
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.executor.action_clients import RobotClient
from ors3d_ros.nodes.executor.publishers import Publishers
from ors3d_ros.nodes.executor.queries import Queries
from ors3d_ros.nodes.executor.subscriptions import Subscriptions
from ors3d_ros.nodes.executor.waiting import Waiter
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.site import Site
from ors3d_ros.resources import state_folder

Event = Callable[[], Any]  # a call to the mission


class Runner:
    def __init__(self, node: AgentNode) -> None:
        config, self._node = node.configure(ExecutorConfig), node
        self._journal = _open_journal(node)
        schedule = node.configure(ScheduleConfig)
        self.mission = Mission(config, schedule, self._journal, get_localzone())
        self.waiter, self.world = Waiter(node), Subscriptions(node, config.base_frame)
        self.publishers = Publishers(node, self.world)
        self.queries = Queries(node, self.waiter, self.publishers.show_answer, config.head_time)
        self._robot = RobotClient(node, config.navigate, self._ended)
        self._simulated = node.get_parameter("use_sim_time").value
        self._thread = ThreadPoolExecutor(1)
        self._for_the_node: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._wake = node.create_guard_condition(self._poll)
        self._last_turn: Future = Future()
        self._last_turn.set_result(None)
        node.every(0.05, self._tick)

    def post(self, event: Event | None) -> Future:
        """Queue a turn. The future has the event's result or, for a coroutine, another future."""
        site = self.world.site(self._robot.servers)
        self._last_turn = self._thread.submit(self._turn, event, site)
        if event:
            self._last_turn.add_done_callback(lambda _: self._wake.trigger())
        return self._last_turn

    def brake(self, event: Event, *, spare_rechecks: bool = False) -> Future:
        """Cancel what is out at once, and then queue an event that stops the robot."""

        def heard() -> Any:
            self._for_the_node.put(partial(self._robot.release, spare_rechecks))
            return event()

        self._robot.brake(spare_rechecks)
        return self.post(heard)

    async def result(self, turn: Future) -> Any:
        """Return an event's result, once all that it has changed is journalled and published."""
        await self.waiter.until(turn.done)
        if isinstance(later := turn.result(), Future):
            await self.waiter.until(later.done)
            return await self.call(later.result)
        return later

    async def call(self, event: Event) -> Any:
        return await self.result(self.post(event))

    def refusal(self, error: Exception) -> Refusal:
        """Turn any error into a refusal, since one request must not take the timers down."""
        if isinstance(error, Refusal):
            return error
        self._node.get_logger().error("".join(traceback.format_exception(error)))
        return Refusal(repr(error), ErrorCode.INTERNAL)

    def close(self) -> None:
        """Call back whatever is out, and wait until it has stopped and the journal is written."""
        mission = self.mission
        deadline = time.monotonic() + mission.context.config.time_to_stop
        self._robot.brake(spare_rechecks=False)
        self.post(mission.shut_down).result()
        while (mission.work.errand or mission.unsaved) and time.monotonic() < deadline:
            self._node.spinner.spin_once(timeout_sec=0.05)
        if mission.unsaved:
            self._node.get_logger().error(f"{mission.unsaved} They are lost.")
        self._thread.shutdown()
        self._journal.close()

    def _tick(self) -> None:
        self._poll()
        if self._last_turn.done():
            self.post(None)

    def _turn(self, event: Event | None, site: Site) -> Any:
        simulated = self._node.get_clock().now().nanoseconds if self._simulated else None
        self.mission.observe(clocks := Clocks.read(simulated), site)
        try:
            result = event() if event else None
            return self.mission.start(result) if inspect.iscoroutine(result) else result
        finally:
            try:
                for command in self.mission.advance():
                    self._obey(command)
                self.publishers.show(self.mission, clocks, at_once=event is not None)
            except Exception:
                self._node.get_logger().error(traceback.format_exc(), throttle_duration_sec=10)

    def _obey(self, command: Command) -> None:
        if isinstance(command, Announce):
            self.publishers.announce(command.text, command.urgent)
            return
        if isinstance(command, Query):
            self._for_the_node.put(partial(self._node.spinner.create_task, self._answer, command))
        else:
            self._for_the_node.put(partial(self._robot.obey, command, self.publishers.header()))
        self._wake.trigger()

    def _poll(self) -> None:
        while not self._for_the_node.empty():
            self._for_the_node.get()()
        self._robot.poll()
        self.waiter.poll()

    def _ended(self, *ending: Any) -> None:
        self.post(partial(self.mission.goals.ended, *ending))

    async def _answer(self, query: Query) -> None:
        try:
            answer = await self.queries.answer(query, self.publishers.header())
        except Exception as error:
            answer = self.refusal(error)
        self.post(partial(self.mission.answer, query, answer))


def _open_journal(node: AgentNode) -> Journal:
    """The same namespace in another domain is another robot, and has another journal."""
    name = f"executor-{node.context.get_domain_id()}{node.get_namespace().rstrip('/')}"
    try:
        return Journal(state_folder() / f"{name.replace('/', '-')}.sqlite3")
    except JournalError as error:
        sys.exit(f"Cannot start yet: {error}")  # the launch starts the node again
