"""Walks the plan of the chores: takes tasks on, plans again when things change, picks each step."""

from dataclasses import replace

from ors3d_ros.execution import report
from ors3d_ros.execution.behaviours.maps import follow_map
from ors3d_ros.execution.behaviours.searching import Searching, the_rest_of
from ors3d_ros.execution.behaviours.stages import finishing_is_quicker, goal_for, put_back
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import Goal, Phase, Stage, Stop
from ors3d_ros.execution.goal_keeper import GoalKeeper
from ors3d_ros.execution.job import Job
from ors3d_ros.execution.replanning import ON_TIME, plan_rest, urgent_rechecks
from ors3d_ros.execution.switching_off import urgent_switch_offs
from ors3d_ros.execution.work import Proposal
from ors3d_ros.plan import Plan, Step
from ors3d_ros.scheduling import StepKind
from ors3d_ros.sentences import describe

_EFFORT = 0.25  # at most, for a new plan between two steps, since the robot waits for it
_THINKING = 180.0  # seconds before a recheck is due, from which it waits for no answer
_EARLY = 30.0  # seconds that the robot means to be in place before a start time


class Chores:
    def __init__(self, context: Context, goals: GoalKeeper) -> None:
        self._context, self._work, self._goals = context, context.work, goals
        self._searching = Searching(context)
        self._told: set[str] = set()
        self._way: tuple[Step | None, float] = None, 0.0  # the seconds to allow for getting to it

    def advance(self) -> None:
        context, work = self._context, self._work
        off_plan = abs(context.now - work.free_at) > ON_TIME
        if work.stale or (off_plan and self._may_set_out()):
            self._replan()
        if not (context.free and (goal := self._next_goal())):
            return
        hand, here = work.hand, context.site.anchor
        lost = hand and here and hand.anchor and hand.anchor.map_id != here.map_id
        if goal.stage is Stage.LOOK:
            work.jobs[goal.step.subtask].finding(goal.role).spent += goal.end - context.now
        elif goal.spot and lost:
            work.stuck = True
            cannot = f'The map has changed, so I cannot put "{goal.spot.phrase}" back.'
            context.alarm(f"{cannot} Take it from my hand.")
            return
        self._goals.open(goal)

    def try_out(self, proposal: Proposal) -> Plan:
        """Return the plan with the proposal in it. This changes the work, so it is for a trial."""
        context, work = self._context, self._work
        self._make_room(proposal)
        new = [
            job.id for job in work.add(proposal.subtasks, work.last_id, context.schedule.max_late)
        ]
        self._goals.stop_if_needed()
        return plan_rest(work, context.planner(), context.now, new=new, unread=proposal.unread)

    def adopt(self, proposal: Proposal, *, confirmed: bool) -> list[Job]:
        """Take the task on, in the order that was proposed if that still keeps every rule."""
        self._make_room(proposal)
        shift = max(proposal.shift, self._work.last_id)
        subtasks = [replace(subtask, confirmed=confirmed) for subtask in proposal.subtasks]
        jobs = self._work.add(subtasks, shift, self._context.schedule.max_late, proposal.anchor)
        jobs += self._gatherers(jobs, proposal)
        follow_map(self._context)
        self._goals.stop_if_needed()
        self._replan(proposal.plan if shift == proposal.shift else None)
        return jobs

    def _gatherers(self, jobs: list[Job], proposal: Proposal) -> list[Job]:
        """Add a search for the rest of "all the cups", since a map misses small things."""
        work, added = self._work, list[Job]()
        shares = {job.subtask.text: job.subtask for job in jobs if job.subtask.among}
        for share in shares.values() if self._context.config.searches else ():
            small = share.is_carry and share.target and share.target.small
            if small and " except " not in share.among:  # which a look could not tell apart
                [rest] = work.add([the_rest_of(share)], work.last_id, 0.0, proposal.anchor)
                rest.subtask = replace(rest.subtask, after=share.after)
                for job in (job for job in jobs if share.id in job.subtask.after):
                    job.subtask = replace(job.subtask, after=(*job.subtask.after, rest.id))
                added.append(rest)
        return added

    def conclude(self) -> None:
        """Skip what can no longer be done and, once nothing is left, announce the results."""
        work = self._work
        work.skip_dependents()
        if not work.reported and work.finished:
            work.reported, work.urgent = True, False
            self._context.announce(report.results(work))

    def _next_goal(self) -> Goal | None:
        work, step = self._work, self._choose() if self._may_set_out() else None
        if work.hand and work.hand.to_return:
            return put_back(work.hand, next(reversed(work.jobs.values())))
        if not (step and work.carries(work.jobs[step.subtask])):
            if look := self._searching.next_look(step):
                return look
            self._context.procedures.run(self._context.moment.uptime)
            if work.stale:  # a search has ended
                return None
        if (
            step
            and self._context.is_thinking(work.jobs[step.subtask])
            and not self._is_pressing(step)
        ):
            return None
        return goal_for(work, step) if step else None

    def _is_pressing(self, step: Step) -> bool:
        due = self._work.jobs[step.subtask].due
        return due is not None and due - self._context.now < _THINKING

    def _may_set_out(self) -> bool:
        """Return whether the robot is free, and its next step is not still far off."""
        context = self._context
        if not (context.free and (step := self._choose())):
            return False
        subtask = self._work.jobs[step.subtask].subtask
        if context.config.navigate and context.now < subtask.not_before and step != self._way[0]:
            travel, _ = context.planner().travel([subtask])
            self._way = step, _EARLY + (travel[0][1] if travel else 0)
        return context.now >= subtask.not_before - self._way[1]

    def _make_room(self, proposal: Proposal) -> None:
        jobs = self._work.jobs
        replaced = [
            job for key, job in jobs.items() if proposal.replacing or key in proposal.instead_of
        ]
        self._work.cancel(replaced, "a new task replaced it")
        self._goals.stop_if_needed()
        self.conclude()

    def _replan(self, shown: Plan | None = None) -> None:
        work, goal = self._work, self._work.goal
        work.stale = False
        work.follow(plan := self._solve(shown), self._context.now)
        if goal and goal.spot:
            self._goals.retime(goal, goal.step)
        elif goal and not goal.stop:
            at_work = goal.phase is Phase.WORKING and plan.steps
            step = plan.steps[0] if at_work else self._choose()
            same = step and (step.kind, step.subtask) == (goal.step.kind, goal.step.subtask)
            idle = goal.stage is Stage.RECHECK and not at_work and not self._is_pressing(goal.step)
            if step and same and not (idle and self._searching.is_pending):
                self._goals.retime(goal, step)
            else:
                self._goals.stop(goal, Stop.WITHDRAWN)
        late = report.late_finishes(self._context)
        news = {request: request for request in report.requests(self._context)} | late
        for key, text in news.items():
            if key not in self._told:
                self._context.announce(text, urgent=True)
        self._told = set(news)

    def _solve(self, shown: Plan | None) -> Plan:
        work, planner, now = self._work, self._context.planner(_EFFORT), self._context.now
        if shown is None:
            return plan_rest(work, planner, now, work.ahead)
        plan = plan_rest(work, planner, now, shown.steps, keep=True)
        if len(plan.steps) == len(shown.steps) and abs(plan.total - shown.total) <= ON_TIME:
            bound = plan.total if shown.optimal else min(shown.lower_bound, plan.total)
            return replace(plan, optimal=shown.optimal, lower_bound=bound)
        return plan

    def _choose(self) -> Step | None:
        work = self._work
        carry = next((step for step in work.ahead if work.carries(work.jobs[step.subtask])), None)
        if work.urgent and (rechecks := urgent_rechecks(work)):
            jobs = [work.jobs[step.subtask] for step in (carry, rechecks[0]) if step]
            return carry if carry and finishing_is_quicker(self._context, *jobs) else rechecks[0]
        work.urgent = False
        if carry and not urgent_switch_offs(work, self._context.now):
            return carry
        for job in work.jobs.values():
            if job.restart and not job.astray:
                begin = self._context.now - work.stamp
                step = Step(
                    StepKind.START, job.id, begin, begin + self._context.schedule.start_cost
                )
                return replace(step, text=describe([step], [job.subtask])[0])
        return work.ahead[0] if work.ahead else None
