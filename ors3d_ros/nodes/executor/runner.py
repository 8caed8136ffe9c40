"""Runs the state machine on a robot: tells it the time, journals it, and obeys its commands."""

import sqlite3
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from geometry_msgs.msg import PoseStamped

from ors3d_ros import msg
from ors3d_ros.action import PerformStep
from ors3d_ros.execution.clock import Reading
from ors3d_ros.execution.commands import Announce, Cancel, Command, Drive, Ending, Look, Perform
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.journal import Journal
from ors3d_ros.execution.machine import Machine
from ors3d_ros.execution.work import Phase
from ors3d_ros.nodes.base import AgentNode
from ors3d_ros.nodes.compat import navigate_to_pose
from ors3d_ros.nodes.conversions import messages
from ors3d_ros.nodes.executor.display import Display
from ors3d_ros.nodes.executor.errands import Errands
from ors3d_ros.nodes.executor.world import World
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.resources import state_folder

# In seconds of real time.
_CLOCK_SAVED = 5.0  # so often, in case a clock is stepped before a crash
_TF_LAG = 2.0  # that TF may take to show an arrival which Nav2 has reported


class Runner:
    def __init__(
        self, node: AgentNode, config: ExecutorConfig, schedule: ScheduleConfig, world: World
    ) -> None:
        self._node, self._world = node, world
        self._simulated = node.get_parameter("use_sim_time").value
        self._journal = Journal(_journal_file(node))
        self._clock, self.work = self._journal.entry.clock, self._journal.entry.work
        self.machine = Machine(config, schedule, world, self.work)
        self.display = Display(node, self.work, world)
        self.look: Callable[[Look], object] = lambda _: None
        self._servers = {"skill": Errands(node, PerformStep, "perform_step")}
        # A drive that an earlier process left out is cancelled, whatever navigate is now.
        if config.navigate or (self.work.goal and self.work.goal.phase is Phase.DRIVING):
            self._servers["drive"] = Errands(node, navigate_to_pose(), "navigate_to_pose")
        self._needed = [self._servers["drive"]] if config.navigate else []
        self._needed += [self._servers["skill"]] * (config.step_mode == "action")
        self._arrival: tuple[str, Ending, float] | None = None
        self._clock_saved = 0.0

        if self._journal.damage:
            self.work.paused = True
            self.machine.alarm(f"{self._journal.damage} Appliances may be on, with no timer.")
        self.machine.recover(self._clock.now, self.now())
        node.every(0.05, self._tick)

    def now(self) -> float:
        """On the work's clock."""
        simulated = self._node.get_clock().now().nanoseconds if self._simulated else None
        if not self._clock.advance(Reading.take(simulated)) and self.work.timers:
            self.machine.alarm("I cannot tell how long I was off, so the timers may be late.")
        return self._clock.now

    def settle(self) -> None:
        """To be called after every change to the work."""
        self.machine.absent = " or ".join(it.name for it in self._needed if not it.ready)
        commands = self._advance()
        save_clock = not self.work.finished and time.monotonic() > self._clock_saved + _CLOCK_SAVED
        try:
            changed = self._journal.write(clock=save_clock)
            if save_clock:
                self._clock_saved = time.monotonic()
        except sqlite3.Error as error:  # what was about to be sent is cancelled before it goes
            self._halt(f"I cannot write my journal ({error}), and have paused.")
            changed, commands = True, commands + self._advance()
        for command in commands:
            self._obey(command)
        heard = self._listen()
        self.display.show(self._clock.now, self.machine.absent, changed=changed)
        if heard:
            self.settle()

    def close(self) -> None:
        """Calls back whatever is out. The next process waits paused, as after a crash."""
        deadline = time.monotonic() + 3
        while self.work.goal and self.work.goal.errand and time.monotonic() < deadline:
            self.work.paused = True
            self.settle()
            self._node.spinner.spin_once(timeout_sec=0.05)
        self._journal.close()

    def _tick(self) -> None:
        if self.work.finished and self.display.shown:
            self.now()
            self._listen()
            self.display.show(self._clock.now, "", changed=False)
        else:
            self.settle()

    def _advance(self) -> list[Command]:
        try:
            return self.machine.advance(self.now())
        except Exception as error:  # the timers must outlive a fault in planning
            self._node.get_logger().error(traceback.format_exc(), throttle_duration_sec=10)
            self._halt(f"I have paused after a fault: {error!r}")
            return []

    def _halt(self, why: str) -> None:
        self.work.paused = True
        self.machine.alarm(why)

    def _obey(self, command: Command) -> None:
        match command:
            case Announce(text, urgent):
                self.display.announce(text, urgent)
            case Drive(errand, to):
                pose = PoseStamped(header=self.display.header(), pose=messages.pose(to.pose))
                self._servers["drive"].send(errand, pose=pose)
            case Perform():
                self._perform(command)
            case Cancel(errand, drive):
                self._servers["drive" if drive else "skill"].cancel(errand)
            case Look():
                self.look(command)

    def _perform(self, command: Perform) -> None:
        header, subtask = self.display.header(), command.subtask
        self._servers["skill"].send(
            command.errand,
            header=header,
            step=messages.step_message(command.step, subtask.target, header),
            action=subtask.action or subtask.text,
            destination=messages.to_message(msg.Target, subtask.destination, header),
            resumed=command.resumed,
            **messages.approach_fields(command.approach),
        )

    def _listen(self) -> bool:
        """Tells the machine of errands that have ended, and says whether any had."""
        endings = [self._servers["skill"].poll()]
        if drive := "drive" in self._servers and self._servers["drive"].poll():
            self._arrival = (*drive, time.monotonic() + _TF_LAG)
        if self._arrival:
            errand, ending, deadline = self._arrival
            if not ending.succeeded or time.monotonic() > deadline or self.machine.in_place():
                self._arrival = None
                endings.append((errand, ending))
        for errand, ending in filter(None, endings):
            self.machine.ended(errand, ending, self.now())
        return any(endings)


def _journal_file(node: AgentNode) -> Path:
    """The same namespace in another domain is another robot."""
    name = f"executor-{node.context.get_domain_id()}{node.get_namespace().rstrip('/')}"
    return state_folder() / f"{name.replace('/', '-')}.sqlite3"
