"""All that the executor must not forget, and what people may do to it.

Times are seconds on the work's own clock. The journal holds these classes field by field, so a
change to a field is a change of its format.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.finding import Question
from ors3d_ros.execution.goal import Goal, Stage
from ors3d_ros.execution.hand import Check, Hand
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.plan import Move, Plan, Step, Subtask, Target
from ors3d_ros.planning.anchor import Anchor
from ors3d_ros.scene.boxes import box_gap

_MOST_RESULTS = 200  # that are kept while new tasks keep a run from ending
NO_PLAN = Plan((), (), 0.0, 0.0, True, 0.0)


@dataclass(frozen=True)
class Proposal:
    """A task, and the plan that it makes with the work in hand."""

    subtasks: tuple[Subtask, ...]  # numbered from 1, with time windows on the work's clock
    replacing: bool = False  # all of the work in hand
    instead_of: tuple[int, ...] = ()  # or only these jobs
    unread: tuple[str, ...] = ()
    stamp: float = 0.0  # when the plan's clock read zero
    anchor: Anchor | None = None
    plan: Plan = NO_PLAN
    shift: int = 0  # which the plan adds to the subtasks' ids
    words: str = ""  # the request

    @property
    def id(self) -> str:
        return _digest(self)

    def shown(self) -> list[Subtask]:
        """Return the task's own subtasks, as the plan has them."""
        return [self.plan.subtask(subtask.id + self.shift) for subtask in self.subtasks]


@dataclass
class Work:
    jobs: dict[int, Job] = field(default_factory=dict)
    goal: Goal | None = None
    plan: Plan | None = None
    stamp: float = 0.0  # when the plan's clock read zero
    ahead: list[Step] = field(default_factory=list)  # of the plan's steps, those not yet done
    past: int = 0  # steps done in this run
    free_at: float = 0.0  # when the plan expects the robot to be free for its next step
    stale: bool = False  # something has happened that the plan does not know of
    urgent: bool = False  # a step gave way to a recheck, which is next whatever the plan says
    place: tuple[float, float] | None = None  # where the last step left a robot that we don't drive
    paused: bool = False
    held: bool = False
    stuck: bool = False  # a skill has ended without letting go
    reported: bool = True  # the run's results have been announced
    alarms: list[str] = field(default_factory=list)
    proposal: Proposal | None = None  # that waits for confirmation
    cancels: int = 0  # so that a request which a cancel has overtaken is refused
    hand: Hand | None = None
    check: Check | None = None
    question: Question | None = None  # that waits for a person's answer

    @property
    def boxes(self) -> Job | None:
        """The rearrangement that is under way. There are no chores beside it."""
        job = next(iter(self.jobs.values()), None)
        return job if job and job.boxes and not self.finished else None

    @property
    def finished(self) -> bool:
        busy = self.goal or self.check or (self.hand and self.hand.to_return)
        return not busy and all(job.over for job in self.jobs.values())

    @property
    def errand(self) -> str:
        """The id of the drive or skill that is out, or nothing."""
        return self.goal.errand if self.goal else ""

    @property
    def move(self) -> Move | None:
        """The box's move that is to be made now."""
        job = self.boxes
        if not (job and job.boxes) or job.result or job.boxes.unchecked or self.halted:
            return None
        return job.boxes.move

    @property
    def in_hand(self) -> Target | None:
        return self.hand.thing if self.hand else None

    @property
    def halted(self) -> bool:
        return self.paused or self.held or self.stuck

    @property
    def timers(self) -> dict[int, float]:
        """When each running subtask is due, the soonest first."""
        dues = [(job.due, key) for key, job in self.jobs.items() if job.due is not None]
        return {key: due for due, key in sorted(dues)}

    @property
    def is_timed(self) -> bool:
        """Whether anything that is unfinished has a timer or a time window."""
        subtasks = [job.subtask for job in self.jobs.values() if not job.over]
        return bool(self.timers) or any(s.not_before or s.deadline is not None for s in subtasks)

    @property
    def last_id(self) -> int:
        return 0 if self.finished else max(self.jobs)

    def is_ready(self, job: Job, now: float) -> bool:
        """Return whether its time has come, and all that it comes after is done."""
        before = (self.jobs[other] for other in job.subtask.after if other in self.jobs)
        due = job.result is None and job.subtask.not_before <= now
        return due and all(other.result is Result.DONE for other in before)

    def carries(self, job: Job) -> bool:
        return bool(self.hand and self.hand.job == job.id and job.subtask.is_carry)

    def roles_ahead(self, job: Job) -> list[str]:
        """Return which of its objects the robot has yet to go to."""
        roles = ["destination"] if self.carries(job) else ["target", "destination"]
        return [role for role in roles if job.object(role)]

    def objects_ahead(self) -> list[tuple[Job, str, Target]]:
        """Return each object of the jobs that have not begun, with its role."""
        jobs = [job for job in self.jobs.values() if not (job.result or job.on or job.boxes)]
        every = ((job, role, job.object(role)) for job in jobs for role in self.roles_ahead(job))
        return [(job, role, target) for job, role, target in every if target]

    def claims(self, target: Target, job: Job) -> bool:
        """Return whether the object is another subtask's share of the same "all the cups"."""
        kin = (own for own in self.jobs.values() if own is not job and own.subtask.among)
        others = [own.subtask.target for own in kin if own.subtask.text == job.subtask.text]
        return any(own and own.found and not box_gap(own.box, target.box) for own in others)

    def leg(self, goal: Goal) -> Subtask:
        """Return the goal's subtask, with the place where this stage is done as its target."""
        subtask = self.jobs[goal.step.subtask].subtask
        if goal.stage is Stage.LOOK:
            return replace(subtask, target=goal.spot, destination=None)
        if goal.spot:
            action = f"put {goal.spot.phrase} back"
            return Subtask(subtask.id, action, goal.length, verb="carry", target=goal.spot)
        return replace(subtask, target=subtask.destination) if goal.role != "target" else subtask

    def copy(self) -> "Work":
        return replace(
            self,
            jobs={key: replace(job) for key, job in self.jobs.items()},
            goal=self.goal and replace(self.goal, tried=list(self.goal.tried)),
            hand=self.hand and replace(self.hand),
            ahead=list(self.ahead),
            alarms=list(self.alarms),
        )

    def follow(self, plan: Plan, now: float) -> None:
        self.plan, self.stamp, self.free_at = plan, now, now
        self.ahead = [
            step for step in plan.steps if not self.jobs[step.subtask].subtask.announcement
        ]

    def tick_off(self, step: Step) -> None:
        self.past, self.free_at = self.past + 1, self.stamp + step.end
        if self.ahead[:1] == [step]:
            self.ahead.pop(0)
        else:
            self.stale = True

    def add(
        self, subtasks: Sequence[Subtask], shift: int, max_late: float, anchor: Anchor | None = None
    ) -> list[Job]:
        """Return the new jobs, which are numbered from `shift` + 1."""
        if self.finished:
            self.jobs, self.past, self.place, self.ahead = {}, 0, None, []
            self.hand = self.hand and replace(self.hand, job=0)
        current = self.goal.step.subtask if self.goal else self.check and self.check.job
        for key in [key for key, job in self.jobs.items() if job.over][:-_MOST_RESULTS]:
            if key != current:
                del self.jobs[key]
        added = []
        for subtask in subtasks:
            after = tuple(other + shift for other in subtask.after)
            late = max_late if subtask.max_late is None else subtask.max_late
            numbered = replace(subtask, id=subtask.id + shift, after=after)
            added.append(Job(numbered, subtask.duration, late, anchor=anchor))
        self.jobs |= {job.id: job for job in added}
        self.stale, self.reported = True, False
        return added

    def skip_dependents(self) -> None:
        """Skip whatever comes after a job that is over and was not done."""
        undone = [job for job in self.jobs.values() if job.over and job.result is not Result.DONE]
        for cause in undone:
            for job in self.jobs.values():
                if cause.id in job.subtask.after and job.result is None and not job.on:
                    job.close(Result.SKIPPED, f"it comes after subtask {cause.id}")
                    job.inherited = self.stale = True
                    undone.append(job)

    def cancel(self, jobs: Iterable[Job] | None = None, reason: str = "") -> None:
        """Drop the work that remains, of these jobs or of all, and keep every recheck."""
        for job in self.jobs.values() if jobs is None else jobs:
            if job.result is None and (job.due is None or job.restart):
                job.result, job.reason, job.restart = Result.CANCELLED, reason, False
                self.stale = True
        if self.hand and jobs is None:
            self.hand.to_return = False

    def cancel_all(self) -> list[Job]:
        """Drop the rechecks too, and return the jobs that may be left on."""
        running = [job for job in self.jobs.values() if job.on]
        for job in running:
            job.close(Result.CANCELLED, "it was not rechecked, and may still be on")
        if self.goal:
            self.goal.settled = True
        self.cancel()
        self.stale = True
        return running

    def skip(self, subtask: int) -> Job:
        if self.goal and not subtask:
            subtask = self.goal.step.subtask
        job = self.pick(subtask, lambda job: job.result is None or job.on, "unfinished")
        if job.due is not None:
            raise Refusal(f"{job.name}, may be on, and a recheck is never skipped")
        job.result, job.reason, self.stale = Result.SKIPPED, "a person skipped it", True
        if self.hand and self.hand.job == job.id:
            self.hand.to_return = True
        return job

    def mark_done(self, subtask: int) -> Job:
        """Take it that a person has done it. Unlike after a skip, what follows it goes on."""
        job = self.pick(subtask, _is_left_to_people, "failed or waiting for a person")
        return self.done_by_a_person(job)

    def done_by_a_person(self, job: Job) -> Job:
        if self.goal and self.goal.step.subtask == job.id:
            self.goal.settled = True
        if self.hand and self.hand.job == job.id:
            self.hand = None
        job.close(Result.DONE, "a person did it")
        self._reopen()
        return job

    def retry(self, subtask: int) -> Job:
        """Ask again for a start or recheck that went wrong, or for a subtask that failed."""
        job = self.pick(subtask, _went_wrong, "in need of another try")
        if job.given_up:
            job.given_up = False
        else:
            job.restart, job.result, job.reason = job.on, None, ""
            job.doubt = job.doubt if job.on else ""
        job.failures, job.unfound = 0, ""
        self._reopen()
        return job

    def _reopen(self) -> None:
        self.stale, self.reported = True, False
        for job in self.jobs.values():
            if job.inherited:  # it is skipped again, unless its cause has gone
                job.result, job.reason, job.inherited = None, "", False

    def finished_early(self, subtask: int, now: float) -> Job:
        job = self.pick(subtask, lambda job: job.due is not None, "running")
        job.due, self.stale = min(now, now if job.due is None else job.due), True
        return job

    def settle_questions(self, *, confirmed: bool) -> str:
        """Answer for boxes, and for heat or water on a guessed time. Return the jobs' names."""
        jobs = [job for job in self.jobs.values() if job.needs_a_yes]
        if not jobs:
            raise Refusal("nothing waits for confirmation")
        for job in jobs:
            if not confirmed:
                what = "it" if job.boxes else "its guessed time"
                job.close(Result.SKIPPED, f"{what} was not confirmed")
            elif job.boxes:
                job.boxes.confirmed = True
            else:
                job.subtask = replace(job.subtask, confirmed=True)
        self.stale = True
        return "; ".join(job.name for job in jobs) + "."

    @property
    def confirmation_id(self) -> str:
        """A digest of all that a yes would start, or nothing if nothing waits for one."""
        if self.proposal:
            return self.proposal.id
        jobs = [job for job in self.jobs.values() if job.needs_a_yes]
        return (
            _digest([(job.subtask, job.boxes and job.boxes.move) for job in jobs]) if jobs else ""
        )

    def doubt_the_time(self) -> None:
        for job in self.jobs.values():
            job.outlived_a_boot = True

    def make_up_for(self, lost: float) -> None:
        """Bring forward the times that were set before the power was off for so many seconds."""
        for job in self.jobs.values():
            if job.outlived_a_boot:
                job.shift_timer(-lost)
                job.subtask = job.subtask.later(-lost)
                job.outlived_a_boot, self.stale = False, True

    def retarget(self, change: Callable[[Subtask], Subtask], *, running: bool = True) -> None:
        """Change the jobs' subtasks. Without `running`, a recheck keeps its object."""
        for key, job in self.jobs.items():
            if job.over or (job.due is not None and not running):
                continue
            if (changed := change(job.subtask)) != job.subtask:
                job.subtask, job.stand, self.stale = changed, None, True
                if job.on or all(target.taught for target in changed.objects):
                    job.anchor, job.astray = None, False
                if self.goal and self.goal.step.subtask == key:
                    self.goal.obsolete = True

    def pick(self, subtask: int, fits: Callable[[Job], bool], what: str) -> Job:
        """Return the job with this id or, for 0, the only one that fits."""
        if subtask and subtask not in self.jobs:
            raise Refusal(f"there is no subtask {subtask}")
        keys = [key for key, job in self.jobs.items() if subtask in (0, key) and fits(job)]
        if not keys:
            raise Refusal(f"subtask {subtask} is not {what}" if subtask else f"nothing is {what}")
        if keys[1:]:
            raise Refusal(f"say which subtask: {', '.join(map(str, keys))}")
        return self.jobs[keys[0]]


def options(job: Job) -> tuple[str, ...]:
    """Return the services that a person could call for the job now."""
    running, unfinished = job.due is not None, job.result is None or job.on
    possible = {
        "retry": _went_wrong(job),
        "mark_done": _is_left_to_people(job),
        "finished_early": running,
        "more_time": running,
        "skip": unfinished and not running,
    }
    return tuple(name for name, is_possible in possible.items() if is_possible)


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()


def _is_left_to_people(job: Job) -> bool:
    waits = job.result is None and bool(job.subtask.obstacle or job.asking)
    return job.astray if job.on else waits or job.result is Result.FAILED


def _went_wrong(job: Job) -> bool:
    if job.on:
        return job.given_up or (bool(job.doubt) and not job.restart and not job.starting)
    return job.result is Result.FAILED
