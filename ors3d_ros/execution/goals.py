"""The life of one goal: look, drive, wait, work, and stop when told to."""

import math
import uuid
from dataclasses import replace

import numpy as np

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import (
    Announce,
    Cancel,
    Command,
    Drive,
    Ending,
    Look,
    Perform,
    Site,
)
from ors3d_ros.execution.config import ExecutorConfig
from ors3d_ros.execution.replanning import ON_TIME
from ors3d_ros.execution.report import requests
from ors3d_ros.execution.work import Goal, Job, Phase, Result, Stop, Work
from ors3d_ros.plan import Subtask
from ors3d_ros.planning.planner import Planner, ScheduleConfig
from ors3d_ros.planning.surroundings import Approach
from ors3d_ros.scheduling import StepKind
from ors3d_ros.sentences import spell_duration

_ROUNDING = 1e-6  # seconds
_SPARE = 120.0  # seconds that every drive and skill gets, beside its share of patience
_WORTH_BEGINNING = 30.0  # seconds; hands-on work is not begun, or resumed, for less
_BREATHER = 2.0  # seconds after a rejection: a Nav2 that is starting up rejects everything
_MOST_POSES = 4  # that one try of a step drives to


class GoalKeeper:
    """The half of the machine that sees the current goal through."""

    def __init__(
        self, config: ExecutorConfig, schedule: ScheduleConfig, site: Site, work: Work
    ) -> None:
        self.config, self.schedule, self.site, self.work = config, schedule, site, work
        self.absent = ""  # names a server that is needed and not there; nothing is begun meanwhile
        self._timed = config.step_mode == "timed"
        self._time_to_stop = 3 * config.let_go_time
        self._least_work = max(_WORTH_BEGINNING, 2 * config.let_go_time)
        self._commands: list[Command] = []

    def report(self, now: float, goal_id: str | None = None, succeeded: bool | None = True) -> None:
        """A person or a program says how the step went. None: it was broken off."""
        goal = self.work.goal
        if goal is None or goal.settled or goal.phase is Phase.LOOKING:
            why = ": the executor is paused" * self.work.paused
            raise Refusal(". ".join([f"no step is in progress{why}", *requests(self.work)][:2]))
        if goal_id not in (None, goal.id):
            raise Refusal(f"the goal '{goal_id}' is stale: the current one is '{goal.id}'")
        job = self.work.jobs[goal.step.subtask]
        if succeeded and goal.step.kind is StepKind.RECHECK and job.due is not None:
            if (wait := job.due - now) > _ROUNDING:
                raise Refusal(f"subtask {job.subtask.id} is not due for {spell_duration(wait)}")
        elif succeeded is None and not goal.stop:
            raise Refusal("nobody asked for the step to be broken off: report FAILED instead")
        if succeeded is None:
            self._break_off(goal, now)
        elif succeeded:
            self._succeed(goal, now)
        else:
            self._fail(goal, now, "it was reported as failed")
        if goal.errand:  # the robot is still at it
            self.work.goal, goal.settled = goal, True

    def ended(self, errand: str, ending: Ending, now: float) -> None:
        """A drive or a skill is over."""
        goal = self.work.goal
        if goal is None or goal.errand != errand:
            return
        goal.errand, goal.timeout, goal.unheeded = "", math.inf, False
        why = "it timed out" if goal.stop is Stop.TIMEOUT else ending.message
        if goal.phase is Phase.WORKING and not (ending.succeeded or ending.let_go):
            self.work.stuck = True
            name = self.work.jobs[goal.step.subtask].name
            self.alarm(f"The skill for {name}, has not let go, so I stay where I am.")
        if goal.phase is Phase.WORKING and ending.succeeded:
            self._succeed(goal, min(now, goal.end) if goal.recovered else now)
        elif goal.stop not in (None, Stop.TIMEOUT):
            self._break_off(goal, goal.stopped_at)
        elif goal.phase is Phase.WORKING:
            self._fail(goal, now, why or "the skill failed")
        elif ending.succeeded and self.in_place():
            goal.phase, goal.stop = Phase.WAITING, None
        else:
            goal.phase, goal.stop = Phase.READY, None
            goal.trouble = "TF has the robot out of reach" if ending.succeeded else why
            goal.timeout = now + _BREATHER * ending.rejected

    def looked(self, errand: str, found: Subtask) -> None:
        """Takes the subtask's objects as they are now."""
        if self.work.goal and self.work.goal.errand == errand:
            self.work.goal, self.work.stale = None, True
            job = self.work.jobs[found.id]
            job.subtask = replace(job.subtask, target=found.target, destination=found.destination)

    def in_place(self) -> bool:
        """Whether the robot can work at the goal's target from where TF has it."""
        goal, around = self.work.goal, self.site.surroundings()
        target = goal and self.work.jobs[goal.step.subtask].subtask.target
        return not target or bool(around and around.reaches(target))

    def alarm(self, text: str) -> None:
        if text not in self.work.alarms:
            self.work.alarms.append(text)
            self._commands.append(Announce(text, True))

    def gives_way_at(self, goal: Goal) -> float:
        """When the goal is to be broken off for a recheck."""
        if goal.phase is not Phase.WORKING:
            return goal.leave_by - min(goal.length, self._least_work) + ON_TIME
        if goal.step.kind is not StepKind.DO:
            return math.inf
        in_time = goal.leave_by - self.config.let_go_time
        return in_time if goal.end > goal.leave_by + ON_TIME else max(in_time, goal.end + ON_TIME)

    def _steer(self, goal: Goal, now: float) -> None:
        work = self.work
        if goal.obsolete and not (self.config.may_move or goal.errand):  # it is only put right
            goal.id, goal.obsolete, goal.tried = self._new_id(), False, []
            goal.approach = self._next_approach(goal)
        if not work.wants(goal):
            self._stop(goal, Stop.WITHDRAWN, now)
        elif work.halted:
            self._stop(goal, Stop.PAUSE, now)
        elif now > self.gives_way_at(goal):
            self._stop(goal, Stop.RECHECK, now)
        elif goal.stop and not goal.errand:  # the cause has passed before anyone let go
            goal.begin += now - goal.stopped_at if goal.stop is Stop.PAUSE else 0
            goal.stop, goal.timeout, goal.unheeded, work.stale = None, math.inf, False, True
        elif goal.stop:
            pass
        elif goal.errand and now > goal.timeout:
            self._stop(goal, Stop.TIMEOUT, now)
        elif goal.phase is Phase.READY and now >= goal.timeout and not self.absent:
            self._set_out(goal, now)
        else:
            self._begin_if_due(goal, now)
            if self._timed and goal.phase is Phase.WORKING and now >= goal.end:
                self._succeed(goal, now)
        if work.goal is goal and goal.stop and now > goal.timeout and not goal.unheeded:
            goal.unheeded, name = True, work.jobs[goal.step.subtask].name
            what = "drive to" if goal.phase is Phase.DRIVING else "step of"
            self.alarm(f"The {what} {name}, does not stop, so I begin nothing else.")

    def _set_out(self, goal: Goal, now: float) -> None:
        job = self.work.jobs[goal.step.subtask]
        if self._look_again(goal, job):
            return
        if not goal.tried:
            self._commands.append(Announce(goal.step.text))
        goal.approach = self._next_approach(goal)
        if not (self.config.navigate and job.subtask.target):
            goal.phase, goal.timeout = Phase.WAITING, math.inf
            self._begin_if_due(goal, now)
        elif goal.approach:
            goal.tried.append(goal.approach)
            goal.phase, goal.errand = Phase.DRIVING, self._new_id()
            travel, _ = self._planner().travel([job.subtask])
            goal.timeout = (
                now + _SPARE + self.config.patience * max(travel[0][1] if travel else 0, 1)
            )
            self._commands.append(Drive(goal.errand, goal.approach))
        else:
            why = goal.trouble or "no free floor is known"
            self._fail(goal, now, f"I could not get within reach ({why})")

    def _look_again(self, goal: Goal, job: Job) -> bool:
        """A recheck goes to where the start was, whatever the scene says."""
        if job.on or not self.site.has_changed(job.subtask):
            return False
        goal.phase, goal.errand, goal.timeout = Phase.LOOKING, self._new_id(), math.inf
        self._commands.append(Look(goal.errand, job.subtask))
        return True

    def _next_approach(self, goal: Goal) -> Approach | None:
        job, around = self.work.jobs[goal.step.subtask], self.site.surroundings()
        target = job.subtask.target
        found = around.approaches(target) if around and target else []
        # Where the start worked from will do for the recheck, even if the scene has been lost.
        poses = [job.stand, *found] if job.stand and job.on else found
        fresh = (it for it in poses if not any(it.near(tried) for tried in goal.tried))
        return next(fresh, None) if len(goal.tried) < _MOST_POSES else None

    def _begin_if_due(self, goal: Goal, now: float) -> None:
        job, kind = self.work.jobs[goal.step.subtask], goal.step.kind
        acting = self.config.step_mode == "action"
        # Whoever follows the goal topic can see a start before its time, and so may have done it.
        early = now < goal.not_before - _ROUNDING and (acting or kind is StepKind.RECHECK)
        if goal.phase is not Phase.WAITING or early or self.absent:
            return
        if self.config.navigate:
            if not self.in_place():  # it has been moved while it waited
                goal.phase, goal.tried, goal.timeout = Phase.READY, [], now
                return
            if self._look_again(goal, job):  # the camera has only now seen the place
                return
            goal.begin = max(now, goal.not_before)
        goal.phase, job.stand = Phase.WORKING, goal.approach
        job.starting = kind is StepKind.START
        if acting:
            goal.errand = self._new_id()
            goal.timeout = now + _SPARE + self.config.patience * max(goal.end - now, goal.length, 1)
            self._commands.append(
                Perform(goal.errand, goal.step, job.subtask, goal.approach, job.resumed)
            )

    def _stop(self, goal: Goal, why: Stop, now: float) -> None:
        if goal.errand and goal.phase is not Phase.LOOKING:
            if not goal.stop:
                goal.stop, goal.stopped_at, goal.timeout = why, now, now + self._time_to_stop
                self._commands.append(Cancel(goal.errand, goal.phase is Phase.DRIVING))
        elif goal.phase is Phase.WORKING and self._awaits_report(why):
            if goal.stop is not why:
                goal.stop, goal.stopped_at = why, now
                goal.timeout = math.inf if why is Stop.PAUSE else now + self._time_to_stop
                if why is not Stop.PAUSE:
                    name = self.work.jobs[goal.step.subtask].name
                    cause = ": a recheck needs me" * (why is Stop.RECHECK)
                    self._commands.append(Announce(f"Finish or break off {name}{cause}.", True))
        else:
            goal.stop, goal.errand = why, ""
            self._break_off(goal, now)

    def _awaits_report(self, why: Stop) -> bool:
        """Whether a step that someone else does stays the goal until they say that they let go."""
        if why is Stop.PAUSE:
            return True
        return not self._timed and (why is Stop.RECHECK or self.config.navigate)

    def _succeed(self, goal: Goal, now: float) -> None:
        work, kind = self.work, goal.step.kind
        if not (job := self._release(goal)):
            return
        if kind is StepKind.START:
            work.stale |= bool(job.doubt or job.result)
            job.doubt, job.result, job.reason = "", None, ""
            job.set_timer(now)
        elif kind is StepKind.RECHECK and job.doubt:
            job.close(job.result or Result.FAILED, job.reason or job.doubt)
        else:
            job.close(Result.DONE)
        work.past, work.free_at = work.past + 1, work.stamp + goal.step.end
        work.stale |= work.ahead[:1] != [goal.step]
        del work.ahead[: work.ahead[:1] == [goal.step]]
        carried = kind is StepKind.DO and job.subtask.destination
        if (
            not self.config.navigate
            and (target := carried or job.subtask.target)
            and (around := self.site.surroundings())
        ):
            x, y = around.place_for(target).tolist()
            work.place = x, y

    def _fail(self, goal: Goal, now: float, why: str) -> None:
        if not (job := self._release(goal)):
            return
        self.work.stale = True
        job.failures += 1
        if goal.step.kind is StepKind.RECHECK:
            job.given_up = job.failures > self.config.retries
            self.alarm(f"The recheck of {job.name}, failed: {why}.")
        elif goal.step.kind is StepKind.START and job.on:
            job.assume_on(min(now, goal.end), why)
        elif goal.step.kind is StepKind.START or job.failures > self.config.retries:
            job.close(job.result or Result.FAILED, job.reason or why)
            self._commands.append(Announce(f"I give up on {job.name}: {why}.", True))
        else:
            job.resumed |= goal.phase is Phase.WORKING

    def _break_off(self, goal: Goal, now: float) -> None:
        self.work.urgent |= goal.stop is Stop.RECHECK
        if not (job := self._release(goal)) or goal.phase is not Phase.WORKING:
            return
        self.work.stale = True
        if job.starting:
            job.assume_on(min(now, goal.end), "its start was interrupted")
        elif goal.step.kind is StepKind.DO:
            least = min(self._least_work, job.subtask.duration)
            job.left, job.resumed = max(min(job.left, goal.end - now), least), True

    def _release(self, goal: Goal) -> Job | None:
        """Ends the goal, and gives its job unless that has been dealt with already."""
        self.work.goal = None
        self.work.urgent &= goal.step.kind is not StepKind.RECHECK
        self.work.free_at = -math.inf
        return None if goal.settled else self.work.jobs[goal.step.subtask]

    def _planner(self, effort: float = math.inf) -> Planner:
        around, schedule = self.site.surroundings(), self.schedule
        if around and self.work.place:
            around = replace(around, robot=np.array(self.work.place))
        if effort < schedule.effort:
            schedule = schedule.model_copy(update={"effort": effort})
        return Planner(schedule, around)

    @staticmethod
    def _new_id() -> str:
        """It serves as an action's goal id, and differs from any of an earlier process."""
        return uuid.uuid4().hex
