"""How a task comes in: it is read, planned around the work in hand, and taken on or proposed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.behaviours.chores import Chores
from ors3d_ros.execution.commands import Read, Solve
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goals import GoalKeeper
from ors3d_ros.execution.procedures import Until
from ors3d_ros.execution.work import Job, Proposal, Result
from ors3d_ros.plan import Subtask
from ors3d_ros.planning.taught_names import with_names

_MOST_WAITING = 8  # requests


@dataclass(frozen=True)
class Order:
    """What a caller asks for. The fields are those of ScheduleTask, and two more."""

    task: str = ""
    subtasks: tuple[Subtask, ...] = ()
    dry_run: bool = False
    replace: bool = False
    confirm: bool = False
    wary: bool = False  # one risky subtask makes the whole plan wait for confirmation
    cancelled: Callable[[], bool] = lambda: False


@dataclass(eq=False)
class Ticket:
    """A task's way from its plan to its results, for the caller who follows it."""

    proposal: Proposal
    message: str = ""  # what the caller should know
    waits: bool = False  # for confirmation
    jobs: list[Job] = field(default_factory=list)  # once it has been taken on
    dropped: str = ""  # why it never will be

    @property
    def over(self) -> bool:
        return not self.waits and all(job.over for job in self.jobs)

    @property
    def shortfall(self) -> str:
        """Why the task was not done in full, or nothing."""
        undone = ", ".join(str(job.id) for job in self.jobs if job.result is not Result.DONE)
        return f"not done: subtask {undone}" if undone else self.dropped


class Tasks:
    def __init__(self, context: Context, chores: Chores) -> None:
        self._context, self._work, self._chores = context, context.work, chores
        proposal = self._work.proposal
        self.proposed = Ticket(proposal, waits=True) if proposal else None
        self._requests, self._planning = 0, False

    async def submit(self, order: Order) -> Ticket:
        context, work, cancels = self._context, self._work, self._work.cancels
        proposal = await self._read_and_plan(order)
        ticket = Ticket(proposal, proposal.plan.message)
        if order.dry_run:
            return ticket
        if order.cancelled() or cancels != work.cancels:
            raise Refusal("the task was cancelled while it was being planned")
        if work.boxes:
            busy = "busy with boxes: wait for the rearrange action, or cancel it"
            raise Refusal(busy, ErrorCode.BUSY)
        self.drop_proposal("another task took its place")
        risky = order.wary and any(subtask.risky for subtask in proposal.subtasks)
        notes = [ticket.message]
        if order.confirm or context.config.asks_first or risky:
            self.proposed, work.proposal, ticket.waits = ticket, proposal, True
            notes.append("The plan waits for confirm or discard.")
        else:
            ticket.jobs = self._chores.adopt(proposal, confirmed=False)
        if work.paused:
            notes.append("The executor is paused until resume.")
        ticket.message = " ".join(notes).strip()
        return ticket

    async def plan(self, subtasks: Sequence[Subtask], *, replacing: bool = False) -> Proposal:
        """Plan around the work in hand, which stays as it is, and as if nobody had to be asked."""
        await Until(lambda: not self._planning)  # each plan must know of the task before it
        trial, self._planning = self._context.trial(), True
        proposal = Proposal(tuple(subtasks), replacing, trial.now, trial.site.anchor)
        try:
            plan = await Solve(lambda: Chores(trial, GoalKeeper(trial)).try_out(proposal))
        finally:
            self._planning = False
        return replace(proposal, plan=plan, shift=trial.work.last_id - len(subtasks))

    def named(self, subtasks: Sequence[Subtask]) -> list[Subtask]:
        """Return the subtasks with taught objects in place of the model's guesses."""
        return [with_names(subtask, self._context.site.names) for subtask in subtasks]

    def confirm(self) -> str:
        if ticket := self.proposed:
            ticket.jobs = self._chores.adopt(ticket.proposal, confirmed=True)
            self.drop_proposal("")
            return "The plan is in force."
        return "Confirmed: " + self._work.settle_questions(confirmed=True)

    def discard(self) -> str:
        if self.proposed:
            self.drop_proposal("it was discarded")
            return "The plan is discarded."
        return "Skipped: " + self._work.settle_questions(confirmed=False)

    def withdraw(self, ticket: Ticket) -> None:
        """Drop what is left of one task, and keep its rechecks."""
        if ticket is self.proposed:
            self.drop_proposal("it was cancelled")
        self._work.cancel(ticket.jobs)

    def drop_proposal(self, why: str) -> None:
        if ticket := self.proposed:
            ticket.dropped, ticket.waits = why, False
        self.proposed = self._work.proposal = None

    def follow_map(self) -> None:
        """Move the proposal with a loop closure, or drop it if the scene is of another map."""
        here, ticket = self._context.site.anchor, self.proposed
        if not (here and ticket and (own := ticket.proposal.anchor)) or own == here:
            return
        if own.map_id != here.map_id:
            self.drop_proposal("the map changed")
            self._context.announce("The map has changed, so I have dropped the plan that waited.")
            return
        old = ticket.proposal
        plan = replace(old.plan, subtasks=tuple(own.carry(s, here) for s in old.plan.subtasks))
        subtasks = tuple(own.carry(subtask, here) for subtask in old.subtasks)
        moved = replace(old, subtasks=subtasks, plan=plan, anchor=here)
        ticket.proposal = self._work.proposal = moved

    def shown(self) -> list[Subtask]:
        """Return the subtasks of the plan that waits for confirmation, or else of the work."""
        if self.proposed:
            return list(self.proposed.proposal.plan.subtasks)
        return [job.subtask for job in self._work.jobs.values() if not (job.over or job.boxes)]

    async def retarget(self, change: Callable[[Subtask], Subtask], *, running: bool = True) -> None:
        """Change the work, and also the proposal, which is then planned again."""
        self._work.retarget(change, running=running)
        while ticket := self.proposed:
            old = ticket.proposal
            changed = (change(shown) for shown in old.shown())
            subtasks = [
                replace(own, target=new.target, destination=new.destination)
                for own, new in zip(old.subtasks, changed, strict=True)
            ]
            proposal = await self.plan(subtasks, replacing=old.replacing)
            if ticket is self.proposed and ticket.proposal is old:  # or else it has changed again
                ticket.proposal = self._work.proposal = proposal
                return

    async def _read_and_plan(self, order: Order) -> Proposal:
        if bool(order.task.strip()) == bool(order.subtasks):
            why = "give a task or subtasks, not both" if order.subtasks else "the task is empty"
            raise Refusal(why, ErrorCode.INVALID_TASK)
        if self._requests >= _MOST_WAITING:
            raise Refusal(f"busy with {_MOST_WAITING} other requests", ErrorCode.BUSY)
        # A caller may have copied a subtask from an earlier plan, and changed its text.
        ready = [
            replace(subtask, target_reference=None, destination_reference=None)
            for subtask in order.subtasks
        ]
        self._requests += 1
        try:
            anchor = self._context.site.anchor
            request = await Read(order.task, ready, self._context.moment.local_time)
            if anchor and anchor != self._context.site.anchor:
                raise Refusal("the map changed while the task was read", ErrorCode.SCENE_NOT_READY)
            return await self.plan(self.named(request.subtasks), replacing=order.replace)
        finally:
            self._requests -= 1
