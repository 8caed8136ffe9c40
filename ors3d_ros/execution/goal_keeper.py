"""The life of the one goal that the robot has: look, drive, wait, work, and stop when told to."""

import math
from dataclasses import replace

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.box_move import BoxMove
from ors3d_ros.execution.behaviours.carrying import Pick, Place, PutBack
from ors3d_ros.execution.behaviours.driving import Driving, new_id
from ors3d_ros.execution.behaviours.looking import Looking
from ors3d_ros.execution.behaviours.steps import HandsOn, Recheck, Start, StepBehaviour
from ors3d_ros.execution.behaviours.visiting import Visit
from ors3d_ros.execution.commands import NAV2, SKILLS, Cancel, Drive, Ending
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import HAND_STAGES, Goal, Phase, Stage, Stop
from ors3d_ros.execution.hand import Hand
from ors3d_ros.execution.job import Job
from ors3d_ros.execution.replanning import ON_TIME, time_goal
from ors3d_ros.execution.report import requests, sentence_of
from ors3d_ros.execution.switching_off import urgent_switch_offs
from ors3d_ros.plan import Step
from ors3d_ros.scheduling import StepKind
from ors3d_ros.sentences import spell_duration

_ROUNDING = 1e-6  # seconds
_SPARE = 120.0  # seconds that every drive and skill gets, beside its share of patience
_BEHAVIOURS: dict[Stage, type[StepBehaviour]] = {
    Stage.DO: HandsOn,
    Stage.START: Start,
    Stage.RECHECK: Recheck,
    Stage.PICK: Pick,
    Stage.PLACE: Place,
    Stage.HAND_OVER: Place,
    Stage.MOVE: BoxMove,
    Stage.LOOK: Visit,
}


class GoalKeeper:
    def __init__(self, context: Context) -> None:
        self._context, self._work, self._config = context, context.work, context.config
        self._looking, self.driving = Looking(context), Driving(context)

    def open(self, goal: Goal) -> None:
        self._work.goal = goal
        self.retime(goal, goal.step)
        self._set_out(goal)

    def retime(self, goal: Goal, step: Step) -> None:
        goal.step = step
        time_goal(self._work, goal, self._context.planner(), self._context.now)

    def stop_if_needed(self) -> bool:
        """Return whether the goal has to stop, and see that it does. This never plans."""
        work, goal = self._work, self._work.goal
        if goal is None:
            return False
        job = self._job(goal)
        corrected = goal.obsolete and (self._config.may_move or goal.errand)
        astray = job.astray and goal.phase is not Phase.LOOKING and not goal.puts_back
        astray = astray or (job.held_up and not goal.spot and goal.phase is not Phase.WORKING)
        if (
            goal.settled
            or corrected
            or astray
            or not self._behaviour(goal).is_wanted(job)
            or self._stands_in_the_way(goal)
        ):
            self.stop(goal, Stop.WITHDRAWN)
        elif work.halted:
            self.stop(goal, Stop.PAUSE)
        elif self._context.now > self.gives_way_at(goal):
            self.stop(goal, Stop.RECHECK)
        else:
            return False
        return True

    def advance(self) -> None:
        if not (goal := self._work.goal):
            return
        if not self.stop_if_needed():
            self._go_on(goal)
        overdue = goal.stop and self._context.now > goal.timeout
        if self._work.goal is goal and overdue and not goal.unheeded:
            goal.unheeded, name = True, self._job(goal).name
            what = "drive to" if goal.phase is Phase.DRIVING else "step of"
            self._context.alarm(f"The {what} {name}, has not stopped in time. I wait until it has.")

    def report(self, goal_id: str | None = None, succeeded: bool | None = True) -> None:
        """Take a person's or a program's word on how the step went. None: it was broken off."""
        work, goal, now = self._work, self._work.goal, self._context.now
        if goal is None or goal.settled or Phase.LOOKING is goal.phase or goal.stage is Stage.LOOK:
            why = "no step is in progress" + (": the executor is paused" if work.paused else "")
            raise Refusal(". ".join([why, *requests(self._context)][:2]))
        if goal_id not in (None, goal.id):
            raise Refusal(f"the goal '{goal_id}' is stale: the current one is '{goal.id}'")
        job = self._job(goal)
        if succeeded is None:
            if not goal.stop:
                raise Refusal("nobody asked for the step to be broken off: report FAILED instead")
            self._break_off(goal, now)
        elif not succeeded:
            self._fail(goal, Ending(False, "it was reported as failed"))
        elif (
            goal.stage in HAND_STAGES
            and self._config.step_mode == "action"
            and not goal.at_the_skill
        ):
            raise Refusal(f"its {goal.stage.value} has not begun: skip the subtask, or wait")
        elif goal.step.kind is StepKind.RECHECK and job.due and job.due - now > _ROUNDING:
            raise Refusal(f"subtask {job.id} is not due for {spell_duration(job.due - now)}")
        else:
            self._succeed(goal, now)
        if goal.errand:  # the robot is still at it
            work.goal, goal.settled = goal, True

    def ended(self, errand: str, ending: Ending) -> None:
        """Take the end of a drive or of a skill."""
        goal, now = self._work.goal, self._context.now
        if goal is None or goal.errand != errand:
            return
        goal.errand, goal.timeout, goal.unheeded = "", math.inf, False
        if goal.stop is Stop.TIMEOUT:
            ending, goal.stop = replace(ending, message="it timed out"), None
        at_work = goal.phase is Phase.WORKING
        if at_work and (alarm := self._behaviour(goal).alarm_if_held(self._job(goal), ending)):
            self._work.stuck = True
            self._context.alarm(alarm)
        if at_work and ending.succeeded and goal.settled and goal.stage in HAND_STAGES:
            thing, job = self._work.leg(goal).target, self._job(goal)
            holds = thing if goal.stage is Stage.PICK else None
            self._work.hand = (self._work.hand or Hand(holds, 0, job.anchor)) if holds else None
        if at_work and ending.succeeded:
            self._succeed(goal, min(now, goal.end) if goal.recovered else now)
        elif goal.stop:
            self._break_off(goal, goal.stopped_at)
        elif at_work:
            self._fail(goal, replace(ending, message=ending.message or "the skill failed"))
        else:
            self._context.procedures.start(self.driving.after_drive(goal, ending))

    def recover(self, then: float) -> None:
        """Call back the goal of an earlier process, which last wrote its journal at `then`."""
        goal, now = self._work.goal, self._context.now
        if goal and goal.errand:
            if self._job(goal).starting:
                self._behaviour(goal).break_off(goal, self._job(goal), now)
            goal.recovered, goal.stop, goal.stopped_at = True, goal.stop or Stop.PAUSE, then
            self._call_back(goal)
        elif goal:
            self._break_off(goal, then)

    def acknowledge(self) -> None:
        """Drop a goal that would not stop, since a person has seen to it."""
        if (goal := self._work.goal) and goal.unheeded:
            if goal.errand:
                raise Refusal("the robot still reports that it is busy: stop its server first")
            self._break_off(goal, self._context.now)

    def stop(self, goal: Goal, why: Stop) -> None:
        now = self._context.now
        if goal.errand:
            if goal.stop in (None, Stop.TIMEOUT) and goal.stop is not why:
                if not goal.stop:
                    self._call_back(goal)
                goal.stop, goal.stopped_at = why, now
        elif not (goal.phase is Phase.WORKING and self._awaits_report(goal, why)):
            goal.stop = why
            self._break_off(goal, now)
        elif goal.stop is not why:
            goal.stop, goal.stopped_at, goal.timeout = why, now, math.inf
            if why is not Stop.PAUSE:
                goal.timeout = now + self._config.time_to_stop
                cause = ": a recheck needs me" if why is Stop.RECHECK else ""
                request = f"Finish or break off {self._job(goal).name}{cause}."
                self._context.announce(request, urgent=True)

    def gives_way_at(self, goal: Goal) -> float:
        """Return when the goal is to be broken off for a recheck."""
        if goal.phase is not Phase.WORKING:
            least = min(goal.length, self._config.least_work)
            return goal.leave_by - (goal.length + goal.rest if goal.rest else least) + ON_TIME
        if goal.stage not in (Stage.DO, Stage.MOVE):
            return math.inf
        in_time = goal.leave_by - self._config.let_go_time
        return in_time if goal.end > goal.leave_by + ON_TIME else max(in_time, goal.end + ON_TIME)

    def time_to_act_on(self) -> float:
        """Return the present or, if a fast clock has leapt past a timed step's end, that end."""
        goal, now = self._work.goal, self._context.now
        if goal and self._is_timed(goal) and not (self._config.navigate or self._work.halted):
            return min(now, goal.end)
        return now

    def extend(self, goal: Goal, seconds: float) -> None:
        """Give the goal's subtask more time. A recheck is then due later."""
        if goal.step.kind is StepKind.DO:
            goal.length += seconds
            if not goal.stop:
                goal.timeout += self._config.patience * seconds
        elif goal.step.kind is StepKind.RECHECK:
            self.stop(goal, Stop.WITHDRAWN)

    def _stands_in_the_way(self, goal: Goal) -> bool:
        """Return whether it is hands-on work, while something has to be turned off."""
        urgent = urgent_switch_offs(self._work, self._context.now)
        hands_on = goal.stage in (Stage.DO, Stage.MOVE, Stage.PICK, Stage.LOOK)
        return bool(urgent) and hands_on and self._job(goal) not in urgent

    def _is_timed(self, goal: Goal) -> bool:
        return self._config.step_mode == "timed" and self._behaviour(goal).is_chore

    def _go_on(self, goal: Goal) -> None:
        now = self._context.now
        if goal.obsolete:  # nothing moves, so the goal is only put right
            goal.id, goal.obsolete, goal.tried = new_id(), False, []
            goal.approach = self.driving.next_approach(goal)
        if goal.errand:
            if now > goal.timeout and not goal.stop:
                self.stop(goal, Stop.TIMEOUT)
        elif goal.stop:  # the cause has passed before anyone let go
            if goal.stop is Stop.PAUSE:
                goal.begin += now - goal.stopped_at
            goal.stop, goal.timeout, goal.unheeded, self._work.stale = None, math.inf, False, True
        elif goal.phase is Phase.READY and not self._context.absent:
            self._set_out(goal)
        else:
            self._begin_if_due(goal)
            if self._is_timed(goal) and goal.phase is Phase.WORKING and now >= goal.end:
                self._succeed(goal, now)

    def _set_out(self, goal: Goal) -> None:
        context, job = self._context, self._job(goal)
        if self._looking.begin_if_moved(goal, job) or self.driving.operator_drives:
            return
        leg = self._work.leg(goal)
        goal.approach, target, goal.looked = self.driving.next_approach(goal), leg.target, False
        if not (goal.tried or goal.stalled):
            context.announce(sentence_of(self._work, goal))
            if (
                target
                and goal.stage is not Stage.LOOK
                and not (goal.approach and goal.approach.in_reach)
            ):
                far = f'No known free floor is within reach of "{target.phrase}".'
                context.announce(far, urgent=True)
        if not (self._config.navigate and target):
            goal.phase = Phase.WAITING
            self._begin_if_due(goal)
        elif goal.approach:
            goal.tried.append(goal.approach)
            travel, _ = context.planner().travel([leg])
            self._send_out(goal, Phase.DRIVING, travel[0][1] if travel else 0)
            context.send(Drive(goal.errand, goal.approach, goal.step.kind is StepKind.RECHECK))
        elif target.small and not (target.close or goal.spot) and self._config.searches:
            self._release(goal)  # the scene may have taken another thing for it
            job.lose(goal.role)
            self._work.stale = True
        else:
            why = goal.trouble or "no free floor is known"
            self._fail(goal, Ending(False, f"I could not get within reach ({why})"))

    def _begin_if_due(self, goal: Goal) -> None:
        job, now, acting = self._job(goal), self._context.now, self._config.step_mode == "action"
        # Whoever follows the goal topic can see a start before its time, and so may have done it.
        waits = acting or goal.step.kind is StepKind.RECHECK
        early = (
            now < (goal.not_before if waits or goal.spot else job.subtask.not_before) - _ROUNDING
        )
        if goal.phase is not Phase.WAITING or early or self._context.absent:
            return
        if self._config.navigate:
            if self.driving.operator_drives:
                return
            if not self.driving.in_place(goal):  # it has been moved while it waited
                goal.phase, goal.tried = Phase.READY, []
                return
            if self._looking.begin_if_moved(goal, job):  # the camera has only now seen the place
                return
            if goal.stage is Stage.LOOK or self._looking.wants_a_close_look(goal):
                goal.phase = Phase.INSPECTING
                self._context.procedures.start(self._inspect(goal, job))
                return
            goal.begin = max(now, goal.not_before)
        if not goal.looked:
            self._behaviour(goal).prepare(goal, job, None)
        goal.phase, job.stand = Phase.WORKING, job.stand if goal.spot else goal.approach
        self._behaviour(goal).begin(job)
        if acting:
            self._send_out(goal, Phase.WORKING, max(goal.end - now, goal.length))
            self._context.send(self._behaviour(goal).command(goal, job))

    async def _inspect(self, goal: Goal, job: Job) -> None:
        """The goal then goes on from here, goes on from another pose, or is over."""
        behaviour, goes_on, view = self._behaviour(goal), False, None
        if isinstance(behaviour, Visit):
            await behaviour.look(goal, job)
        else:
            goes_on, view = await self._looking.look_closely(goal, job)
        if self._work.goal is not goal:
            return
        if not goes_on:
            self._release(goal)
        elif trouble := behaviour.prepare(goal, job, view):
            goal.phase, goal.trouble = Phase.READY, trouble
        elif self.driving.in_place(goal):
            goal.phase, goal.looked = Phase.WAITING, True
        else:
            goal.phase, goal.trouble = Phase.READY, "it is further off than the map had it"

    def _send_out(self, goal: Goal, phase: Phase, seconds: float) -> None:
        goal.phase, goal.errand = phase, new_id()
        goal.timeout = self._context.now + _SPARE + self._config.patience * max(seconds, 1)

    def _call_back(self, goal: Goal) -> None:
        goal.timeout = self._context.now + self._config.time_to_stop
        self._context.send(Cancel(goal.errand, NAV2 if goal.phase is Phase.DRIVING else SKILLS))

    def _awaits_report(self, goal: Goal, why: Stop) -> bool:
        """Return whether a step that someone else does stays the goal until they let go."""
        if not self._behaviour(goal).is_chore:
            return False
        must_leave = why is Stop.RECHECK or self._config.navigate
        return why is Stop.PAUSE or (must_leave and not self._is_timed(goal))

    def _succeed(self, goal: Goal, at: float) -> None:
        if self._release(goal):
            self._behaviour(goal).succeed(goal, self._job(goal), at)

    def _fail(self, goal: Goal, ending: Ending) -> None:
        if self._release(goal):
            self._work.stale = True
            self._behaviour(goal).fail(goal, self._job(goal), ending)

    def _break_off(self, goal: Goal, at: float) -> None:
        if goal.stop is Stop.RECHECK:
            self._work.urgent = True
        if self._release(goal) and goal.phase is Phase.WORKING:
            self._work.stale = True
            self._behaviour(goal).break_off(goal, self._job(goal), at)

    def _release(self, goal: Goal) -> bool:
        """End the goal, and return whether its job has yet to be dealt with."""
        self._work.goal, self._work.free_at = None, -math.inf
        if goal.step.kind is StepKind.RECHECK:
            self._work.urgent = False
        return not goal.settled

    def _job(self, goal: Goal) -> Job:
        return self._work.jobs[goal.step.subtask]

    def _behaviour(self, goal: Goal) -> StepBehaviour:
        return (PutBack if goal.puts_back else _BEHAVIOURS[goal.stage])(self._context)
