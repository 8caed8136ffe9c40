"""The one object that moves the robot, and that writes the journal.

Its driver, which is the executor node or a simulation, takes it through turns:

    mission.observe(clocks, site)
    mission.pause()  # or any other event, or none
    for command in mission.advance():
        obey(command)

An event only changes the work, and `advance` then brings the robot into line with it. An event that
has to wait for an answer is a coroutine, which goes to `start`.
"""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from datetime import datetime, tzinfo

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.asking import Asking
from ors3d_ros.execution.behaviours.boxes import Rearranging
from ors3d_ros.execution.behaviours.checking import Checking
from ors3d_ros.execution.behaviours.chores import Chores
from ors3d_ros.execution.behaviours.instructions import Instructions
from ors3d_ros.execution.behaviours.maps import follow_map
from ors3d_ros.execution.behaviours.tasks import Tasks
from ors3d_ros.execution.behaviours.teaching import Teaching
from ors3d_ros.execution.behaviours.timers import watch_timers
from ors3d_ros.execution.clock import Clocks
from ors3d_ros.execution.commands import Announce, Cancel, Command, Drive, Ending, Perform, Query
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.context import Context, Moment
from ors3d_ros.execution.goal_keeper import GoalKeeper
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.execution.journal import Journal, JournalError
from ors3d_ros.execution.procedures import Procedure, Until, Value
from ors3d_ros.execution.report import Status, next_step, status
from ors3d_ros.planning.planner import ScheduleConfig
from ors3d_ros.planning.site import Site

_CLOCK_SAVED = 5.0  # seconds between writes of the clock, in case it is stepped before a crash
_LOCKED = 10.0  # seconds for which the journal may be locked before that is an alarm


class Mission:
    def __init__(
        self,
        config: ExecutorConfig,
        schedule: ScheduleConfig,
        journal: Journal,
        zone: tzinfo,
        goal_keeper: type[GoalKeeper] = GoalKeeper,
        chores: type[Chores] = Chores,
    ) -> None:
        self._journal, self._clock, self._zone = journal, journal.entry.clock, zone
        self.work = journal.entry.work
        context = self.context = Context(config, schedule, self.work)
        self.goals = goal_keeper(context)
        self._chores = chores(context, self.goals)
        self.instructions = Instructions(context, self.goals)
        self.tasks = Tasks(context, self._chores, self.instructions)
        self.asking, self._checking = Asking(context), Checking(context)
        self.teaching = Teaching(context, self.tasks, self.asking)
        self.boxes = Rearranging(context, self.goals)
        self.unsaved = ""  # a warning, while the journal lacks some of the work
        self._turns = 0
        self._written_at = self._clock_saved_at = 0.0
        self._unsent: list[Command] = []  # errands that wait for the journal

    def observe(self, clocks: Clocks, site: Site) -> None:
        """Begin a turn. The first one takes up whatever the journal holds."""
        then = self._clock.now
        if not self._clock.advance(clocks):
            self.work.doubt_the_time()
            if self.work.is_timed:
                self.context.alarm("I cannot tell how long I was off, so the timers may be late.")
        if lost := self._clock.take_lost_time():
            self.work.make_up_for(lost)
        local_time = datetime.fromtimestamp(clocks.wall / 1e9, self._zone)
        self.context.observe(site, Moment(self._clock.now, clocks.uptime / 1e9, local_time))
        self._turns += 1
        if self._turns == 1:
            self._written_at = self.context.moment.uptime
            self._recover(then)
        with self._surviving_faults():
            follow_map(self.context)
            self.tasks.follow_map()

    def advance(self) -> Iterator[Command]:
        """End a turn. Cancels come first, and an errand comes only once it is in the journal."""
        context, moment = self.context, self.context.moment
        context.observe(context.site, moment._replace(now=self.goals.time_to_act_on()))
        with self._surviving_faults():
            self.goals.stop_if_needed()
        yield from self._cancels()
        with self._surviving_faults():
            self._decide()
        context.observe(context.site, moment)
        yield from self._cancels()
        if self._write():
            errands, self._unsent = self._unsent, []
            yield from errands
        yield from context.take(Announce, Query)

    def start(self, procedure: Procedure[Value]) -> "Future[Value]":
        """Return a future for the result of an event that is a coroutine."""
        result: Future[Value] = Future()
        self.context.procedures.start(procedure, result)
        return result

    def answer(self, query: Query, answer: object) -> None:
        self.context.procedures.answer(query, answer)

    async def report(self, goal_id: str | None = None, succeeded: bool | None = True) -> str:
        """Take word of how the step went, as `GoalKeeper.report` does, and say what is next."""
        self.goals.report(goal_id, succeeded)
        await self._next_turn()
        return next_step(self.context)

    def hold(self, held: bool) -> None:
        self.work.held = held

    def pause(self) -> str:
        self.work.paused = True
        return "Paused. The timers go on."

    async def resume(self) -> str:
        """Lift a pause, and say truly whether the work goes on."""
        work, was_paused = self.work, self.work.paused
        if was_paused and self.goals.driving.operator_drives and not work.finished:
            raise Refusal("someone else's Nav2 goal is under way: wait for it, or cancel it")
        work.paused = False
        await self._next_turn()
        if work.paused:
            raise Refusal(" ".join(["I have had to pause again.", *work.alarms[-1:]]))
        causes = {
            "the hold topic still keeps me": work.held,
            "I wait for acknowledge": work.stuck,
            f"I wait for the server of {self.context.absent}": self.context.absent,
        }
        if kept := " and ".join(cause for cause, holds in causes.items() if holds):
            return f"I am not paused now, but {kept}."
        return "Resumed." if was_paused else "I was not paused."

    def shut_down(self) -> None:
        """Stop the robot. The next process then waits paused, as it does after a crash."""
        if not self.work.finished:
            self.pause()

    def cancel(self) -> str:
        """Drop the remaining work, and keep the rechecks."""
        self._drop_requests()
        self.work.cancel()
        running = _names(job for job in self.work.jobs.values() if job.on)
        return f"Cancelled. I will still recheck {running}." if running else "Cancelled."

    def cancel_all(self) -> str:
        self._drop_requests()
        if running := _names(self.work.cancel_all()):
            return f"Cancelled. Perhaps still on, with no recheck: {running}."
        return "Cancelled."

    def acknowledge(self) -> str:
        """Take it that a person has seen to every alarm: the arm is clear, and nothing is on."""
        work = self.work
        if not (work.alarms or work.stuck):
            raise Refusal("there is no alarm")
        self.goals.acknowledge()
        if work.stuck:
            work.hand = None
        for job in work.jobs.values():
            if job.given_up:
                job.close(Result.FAILED, "its recheck failed, and a person saw to it")
        work.alarms, work.stuck, work.stale = [], False, not work.finished
        return "Acknowledged."

    def skip(self, subtask: int = 0) -> str:
        return f"Skipping {self.work.skip(subtask).name}."

    def retry(self, subtask: int = 0) -> str:
        return f"Trying again: {self.work.retry(subtask).name}."

    def mark_done(self, subtask: int = 0) -> str:
        return f"Done by a person: {self.work.mark_done(subtask).name}."

    def finished_early(self, subtask: int = 0) -> str:
        return f"Due now: {self.work.finished_early(subtask, self.context.now).name}."

    @property
    def wake_at(self) -> float:
        """When a turn is next needed if nothing happens, in a simulation whose clocks agree."""
        work, now = self.work, self.context.now
        watched = [*work.timers.values(), self.context.procedures.wake_at]
        watched += [job.subtask.not_before for job in work.jobs.values()]
        if goal := work.goal:
            watched += [goal.timeout, goal.not_before, self.goals.gives_way_at(goal)]
        if work.stale and not work.boxes:
            watched.append(now)
        return min(time for time in watched if time >= now)

    def status(self, jobs: Iterable[Job] | None = None) -> Status:
        """Return where the work stands, with every subtask or with only these."""
        return status(self.context, jobs, self.unsaved)

    async def _next_turn(self) -> None:
        turn = self._turns
        await Until(lambda: self._turns > turn)

    def _recover(self, then: float) -> None:
        if damage := self._journal.damage:
            self._halt(f"{damage} Appliances may be on, with no timer.")
        if not self.work.finished:
            self.work.paused = self.work.stale = True
            self.context.announce("I was restarted, and am paused. The timers go on.", urgent=True)
            self.goals.recover(then)

    def _decide(self) -> None:
        context, work = self.context, self.work
        watch_timers(context)
        self.boxes.advance()
        context.procedures.run(context.moment.uptime)
        self.goals.advance()
        self._checking.advance()
        self.asking.advance()
        context.procedures.run(context.moment.uptime)
        self._chores.conclude()
        if not work.boxes:
            self._chores.advance()
        context.procedures.run(context.moment.uptime)
        self._chores.conclude()

    def _cancels(self) -> Iterator[Command]:
        self._unsent += self.context.take(Drive, Perform)
        for cancel in self.context.take(Cancel):
            if self._unsent and isinstance(cancel, Cancel):
                self._unsent = []
                self.goals.ended(cancel.errand, Ending(False, "it was not sent"))
            else:
                yield cancel

    def _write(self) -> bool:
        """Return whether the journal has the work."""
        uptime = self.context.moment.uptime
        with_clock = not self.work.finished and uptime > self._clock_saved_at + _CLOCK_SAVED
        try:
            self._journal.write(clock=with_clock)
        except JournalError as error:
            self.unsaved = (
                f"My journal cannot be written ({error}), so the last changes are not saved."
            )
            if not error.locked or uptime > self._written_at + _LOCKED:
                self._halt(f"I cannot write my journal ({error}), and have paused.")
            return False
        self._written_at, self.unsaved = uptime, ""
        if with_clock:
            self._clock_saved_at = uptime
        return True

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        """The timers must outlive a fault in planning."""
        try:
            yield
        except Exception as error:
            if (why := f"I have paused after a fault: {error!r}") not in self.work.alarms:
                logging.getLogger(__name__).exception(why)
            self._halt(why)

    def _halt(self, why: str) -> None:
        self.work.paused = True
        self.context.alarm(why)

    def _drop_requests(self) -> None:
        self.work.cancels += 1
        self.tasks.drop_proposal("it was cancelled")


def _names(jobs: Iterable[Job]) -> str:
    return "; ".join(job.name for job in jobs)
