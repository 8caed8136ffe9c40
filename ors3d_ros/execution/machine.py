"""The executor's state machine: events in, commands out. It is told the time, and touches nothing.

Events only change the work. `advance` then brings the goal into line with it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.errors import Refusal
from ors3d_ros.execution import report
from ors3d_ros.execution.commands import Announce, Cancel, Command
from ors3d_ros.execution.goals import GoalKeeper
from ors3d_ros.execution.replanning import (
    ON_TIME,
    Proposal,
    deadlines,
    plan_rest,
    time_goal,
)
from ors3d_ros.execution.work import Goal, Job, Phase, Result, Stop
from ors3d_ros.plan import Plan, Step, Subtask
from ors3d_ros.scheduling import StepKind
from ors3d_ros.sentences import describe, spell_duration

_EFFORT = 0.25  # at most, for a new plan between two steps: nothing else is heard meanwhile


class Machine(GoalKeeper):
    """Chooses the steps, and keeps the timers."""

    _asked: frozenset[str] = frozenset()

    def advance(self, now: float) -> list[Command]:
        """To be called after every event, and often. Journal the work before obeying the answer."""
        work = self.work
        if work.goal and self._timed and not (self.config.navigate or work.halted):
            now = min(now, work.goal.end)  # a fast clock skips no step, and makes none late
        self._watch_timers(now)
        if work.goal:
            self._steer(work.goal, now)
        self._conclude()
        free = not (work.goal or work.halted or self.absent)
        if work.stale or (free and work.ahead and abs(now - work.free_at) > ON_TIME):
            self._replan(now)
        if not (work.goal or work.halted or self.absent) and (step := self._choose(now)):
            work.goal = Goal(self._new_id(), step, step.end - step.begin)
            self._time(work.goal, now)
            self._set_out(work.goal, now)
            self._conclude()
        commands, self._commands = self._commands, []
        return commands

    def propose(
        self, subtasks: Sequence[Subtask], now: float, *, replacing: bool = False
    ) -> Proposal:
        """Changes nothing. Subtasks that wait for a person are planned as if they did not."""
        twin = Machine(self.config, self.schedule, self.site, self.work.copy())
        twin._make_room(replacing, now)
        shift = twin.work.last_id
        twin.work.add(subtasks, shift, self.schedule.max_late)
        plan = plan_rest(twin.work, twin._planner(), now, hopeful=True)
        return Proposal(tuple(subtasks), shift, replacing, plan)

    def adopt(self, proposal: Proposal, now: float, *, confirmed: bool = False) -> list[Job]:
        """Takes the task on, in the order that was proposed if that still keeps every rule."""
        self._make_room(proposal.replacing, now)
        shift = max(proposal.shift, self.work.last_id)
        subtasks = [replace(it, confirmed=confirmed) for it in proposal.subtasks]
        jobs = self.work.add(subtasks, shift, self.schedule.max_late)
        self._replan(now, proposal.plan if shift == proposal.shift else None)
        return jobs

    def acknowledge(self, now: float) -> None:
        """A person has seen to every alarm: the arm is clear, and failed rechecks are done."""
        work, goal = self.work, self.work.goal
        if not (work.alarms or work.stuck):
            raise Refusal("there is no alarm")
        if goal and goal.unheeded:
            if goal.errand:
                raise Refusal("the robot still reports that it is busy: stop its server first")
            self._break_off(goal, now)
        for job in work.jobs.values():
            if job.given_up:
                job.close(Result.FAILED, "its recheck failed, and a person saw to it")
        work.alarms, work.stuck, work.stale = [], False, not work.finished

    def recover(self, then: float, now: float) -> None:
        """For work from the journal, which was last written at `then`."""
        work, goal = self.work, self.work.goal
        if work.finished:
            return
        work.paused = work.stale = True
        self._commands.append(Announce("I was restarted, and am paused. The timers go on.", True))
        if goal and goal.errand and goal.phase is not Phase.LOOKING:
            if (job := work.jobs[goal.step.subtask]).starting:
                job.assume_on(min(now, goal.end), "its start was interrupted")
            goal.recovered, goal.stop, goal.stopped_at = True, goal.stop or Stop.PAUSE, then
            goal.timeout = now + self._time_to_stop
            self._commands.append(Cancel(goal.errand, goal.phase is Phase.DRIVING))
        elif goal:
            self._break_off(goal, then)

    def _watch_timers(self, now: float) -> None:
        # A halted robot is not on its way, so there is nothing to wait for.
        grace = 0 if self.work.halted else self.schedule.recheck_cost + self.config.recheck_grace
        for job in self.work.jobs.values():
            if job.due is None:
                continue
            calls = (now >= job.due - self.config.recheck_notice) + (now >= job.due)
            if calls > job.calls:
                when = "now" if now >= job.due else f"in {spell_duration(job.due - now)}"
                self._commands.append(Announce(f"Recheck {job.name}, {when}.", True))
                job.calls = calls
            if now > job.missed_after + grace:
                job.missed_after = math.inf
                self.alarm(f"The recheck of {job.name}, is overdue.")

    def _make_room(self, replacing: bool, now: float) -> None:
        work = self.work
        if replacing:
            work.cancel(reason="a new task replaced it")
        if work.goal and not work.wants(work.goal):
            self._steer(work.goal, now)
        self._conclude()

    def _conclude(self) -> None:
        work = self.work
        work.skip_dependents()
        if not work.reported and work.finished:
            work.reported, work.urgent = True, False
            self._commands.append(Announce(report.results(work)))

    def _replan(self, now: float, shown: Plan | None = None) -> None:
        work, goal = self.work, self.work.goal
        work.stale = False
        plan = self._solve(now, shown)
        work.plan, work.stamp, work.ahead, work.free_at = plan, now, list(plan.steps), now
        if goal and not goal.stop:
            at_work = goal.phase is Phase.WORKING and plan.steps
            step = plan.steps[0] if at_work else self._choose(now)
            if step and (step.kind, step.subtask) == (goal.step.kind, goal.step.subtask):
                goal.step = step
                self._time(goal, now)
            else:
                self._stop(goal, Stop.WITHDRAWN, now)
        asked = list(report.requests(work))
        self._commands += [Announce(it, True) for it in asked if it not in self._asked]
        self._asked = frozenset(asked)

    def _solve(self, now: float, shown: Plan | None) -> Plan:
        planner = self._planner(_EFFORT)
        if shown is None:
            return plan_rest(self.work, planner, now, self.work.ahead)
        plan = plan_rest(self.work, planner, now, shown.steps, keep=True)
        if len(plan.steps) == len(shown.steps) and abs(plan.total - shown.total) <= ON_TIME:
            bound = plan.total if shown.optimal else min(shown.lower_bound, plan.total)
            return replace(plan, optimal=shown.optimal, lower_bound=bound)
        return plan

    def _choose(self, now: float) -> Step | None:
        work = self.work
        if work.urgent and (rechecks := deadlines(work)):
            return rechecks[0]
        work.urgent = False
        for key, job in work.jobs.items():
            if job.restart:
                begin = now - work.stamp
                step = Step(StepKind.START, key, begin, begin + self.schedule.start_cost, "")
                return replace(step, text=describe([step], [job.subtask])[0])
        return work.ahead[0] if work.ahead else None

    def _time(self, goal: Goal, now: float) -> None:
        time_goal(self.work, goal, self._planner(), now)
