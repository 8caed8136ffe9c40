"""The executor's state machine. It is told the time and the events, and touches nothing itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.planner import Planner
from ors3d_ros.plan import Plan, Step, Subtask
from ors3d_ros.scheduling import Progress, StepKind
from ors3d_ros.sentences import spell_duration


@dataclass(frozen=True)
class Goal:
    id: str
    step: Step
    subtask: Subtask
    issued: float


@dataclass(frozen=True)
class Proposal:
    """A plan that takes up from where the work stood when it was made."""

    plan: Plan
    stamp: float
    timers: dict[int, float]
    carries_on: bool  # its first step is the current goal's


@dataclass
class Machine:
    """Walks a plan. Times are seconds on the ROS clock."""

    run_id: str  # makes goal ids differ from those of any earlier process
    timed: bool = False  # steps end at their planned times, and not when they are reported
    notice: float = 60.0  # how long before it is due a recheck is announced
    plan: Plan | None = None
    stamp: float = 0.0  # when the plan's clock read zero
    goal: Goal | None = None
    timers: dict[int, float] = field(default_factory=dict)  # when each running subtask is due
    left_undone: dict[int, str] = field(default_factory=dict)  # by subtask, the reason
    _ahead: list[Step] = field(default_factory=list)
    _announced: set[tuple[int, bool]] = field(default_factory=set)
    _goals_issued: int = 0

    def propose(
        self, new: Sequence[Subtask], planner: Planner, now: float, *, replacing: bool = False
    ) -> Proposal:
        """Plans `new` with the work in hand or, if `replacing`, with only what is running."""
        goal, timers = self.goal, dict(self.timers)
        at_work = goal if goal and goal.step.kind is not StepKind.RECHECK else None
        if at_work and replacing:
            if at_work.step.kind is StepKind.START:  # it may be on already
                timers[at_work.subtask.id] = now + at_work.subtask.duration
            at_work = None
        keep = set(timers)
        if goal and not replacing:
            keep |= {goal.subtask.id, *(step.subtask for step in self._ahead)}
        kept = [
            replace(subtask, after=tuple(other for other in subtask.after if other in keep))
            for subtask in (self.plan.subtasks if self.plan else ())
            if subtask.id in keep
        ]
        shift = max(it.id for it in self.plan.subtasks) if self.plan and kept else 0
        added = [
            replace(it, id=it.id + shift, after=tuple(other + shift for other in it.after))
            for it in new
        ]

        running = {subtask: due - now for subtask, due in timers.items()}
        if not at_work:
            plan = planner.plan(kept + added, Progress(running=running))
            return Proposal(plan, now, timers, carries_on=False)
        step, subtask = at_work.step, at_work.subtask
        planned_end = (
            self.stamp + step.end if self.timed else at_work.issued + step.end - step.begin
        )
        left = max(0.0, planned_end - now)
        if step.kind is StepKind.START:
            running[subtask.id] = left + subtask.duration
        finished = frozenset({subtask.id} - running.keys())
        progress = Progress(now=left, place=subtask.id, finished=finished, running=running)
        plan = planner.plan(kept + added, progress)
        plan = replace(plan, steps=(replace(step, begin=0.0, end=left), *plan.steps))
        return Proposal(plan, now, timers, carries_on=True)

    def adopt(self, proposal: Proposal) -> None:
        plan = self.plan = proposal.plan
        self.stamp, self.timers = proposal.stamp, proposal.timers
        self._ahead, self.left_undone = list(plan.steps), {}
        for subtask in plan.subtasks:
            if subtask.obstacle:
                self._give_up(subtask.id, subtask.obstacle)
        if proposal.carries_on and self.goal:
            self.goal = replace(self.goal, step=self._ahead.pop(0))
        else:
            self._advance(proposal.stamp)

    def finish(self, now: float, goal_id: str | None = None, *, succeeded: bool = True) -> None:
        """Ends the current step, which `goal_id` must name if it is given."""
        goal = self.goal
        if goal is None:
            raise Refusal("no step is in progress")
        if goal_id not in (None, goal.id):
            raise Refusal(f"the goal '{goal_id}' is stale: the current one is '{goal.id}'")
        subtask = goal.subtask
        if goal.step.kind is StepKind.RECHECK:
            if not succeeded:  # it may still be on, so it is asked for again
                self._ahead.insert(0, goal.step)
            elif (wait := self.timers[subtask.id] - now) > 0:
                raise Refusal(f"subtask {subtask.id} is not due for {spell_duration(wait)}")
            else:
                del self.timers[subtask.id]
                self._announced -= {(subtask.id, False), (subtask.id, True)}
        else:
            if goal.step.kind is StepKind.START:  # even a failed start may have switched it on
                self.timers[subtask.id] = now + subtask.duration
            if not succeeded:
                self._give_up(subtask.id, "it failed")
        self._advance(now)

    def tick(self, now: float) -> None:
        """In timed mode, ends the step if its time has come. One a tick, so each is seen."""
        if self.timed and (goal := self.goal):
            end = max(self.stamp + goal.step.end, self.timers.get(goal.subtask.id, 0))
            if now >= end:
                self.finish(end)

    def announcements(self, now: float) -> Iterator[str]:
        """Each recheck is called once when it nears, and once when it is due."""
        for subtask, due in self.timers.items():
            call = (subtask, now >= due)
            if self.plan and now >= due - self.notice and call not in self._announced:
                self._announced.add(call)
                when = "now" if now >= due else f"in {spell_duration(due - now)}"
                yield f'Recheck subtask {subtask}, "{self.plan.subtask(subtask).text}", {when}'

    def _give_up(self, subtask_id: int, reason: str) -> None:
        """Drops a subtask and what depends on it, but never the recheck of something running."""
        self.left_undone.setdefault(subtask_id, reason)
        if subtask_id not in self.timers:
            self._ahead = [step for step in self._ahead if step.subtask != subtask_id]
        for other in self.plan.subtasks if self.plan else ():
            if subtask_id in other.after and other.id not in self.left_undone:
                self._give_up(other.id, f"it comes after subtask {subtask_id}")

    def _advance(self, now: float) -> None:
        self.goal = None
        if not (self.plan and self._ahead):
            return
        # After a step that ran long, a recheck that is past its planned time goes first.
        overdue = (
            step
            for step in self._ahead
            if max(self.timers.get(step.subtask, now + 1), self.stamp + step.begin) < now
        )
        step = next(overdue, self._ahead[0])
        self._ahead.remove(step)
        self._goals_issued += 1
        goal_id = f"{self.run_id}-{self._goals_issued}"
        self.goal = Goal(goal_id, step, self.plan.subtask(step.subtask), now)
