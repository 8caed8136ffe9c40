"""How a task comes in: it is read, planned around the work in hand, and taken on or proposed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution.behaviours.chores import Chores
from ors3d_ros.execution.behaviours.instructions import Instructions, amend
from ors3d_ros.execution.commands import Read, Solve
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal_keeper import GoalKeeper
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.execution.procedures import Until
from ors3d_ros.execution.work import NO_PLAN, Proposal
from ors3d_ros.plan import SPEAKER, Request, Subtask, Target
from ors3d_ros.planning.placement import with_a_surface
from ors3d_ros.planning.taught_names import with_names, with_speaker

AWAITS_CONFIRMATION = "The plan waits for confirm or discard."
_MOST_WAITING = 8  # requests


@dataclass(frozen=True)
class Submission:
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
    reply: str = ""  # to what the request said of the work in hand
    notes: list[str] = field(default_factory=list)
    amends: bool = False  # it is the plan that waited, changed, and so it waits too
    waits: bool = False  # for confirmation
    jobs: list[Job] = field(default_factory=list)  # once it has been taken on
    dropped: str = ""  # why it never will be

    @property
    def message(self) -> str:
        """All that the caller should know."""
        remarks = self.proposal.plan.message if self.proposal.subtasks else ""
        return " ".join(filter(None, [self.reply, remarks, *self.notes]))

    @property
    def over(self) -> bool:
        return not self.waits and all(job.over for job in self.jobs)

    @property
    def shortfall(self) -> str:
        """Why the task was not done in full, or nothing."""
        undone = ", ".join(str(job.id) for job in self.jobs if job.result is not Result.DONE)
        return f"not done: subtask {undone}" if undone else self.dropped


class Tasks:
    def __init__(self, context: Context, chores: Chores, instructions: Instructions) -> None:
        self._context, self._work = context, context.work
        self._chores, self._instructions = chores, instructions
        proposal = self._work.proposal
        self.proposed = Ticket(proposal, waits=True) if proposal else None
        self._requests, self._planning = 0, False

    async def submit(self, asked: Submission) -> Ticket:
        if bool(asked.task.strip()) == bool(asked.subtasks):
            why = "give a task or subtasks, not both" if asked.subtasks else "the task is empty"
            raise Refusal(why, ErrorCode.INVALID_TASK)
        if self._requests >= _MOST_WAITING:
            raise Refusal(f"busy with {_MOST_WAITING} other requests", ErrorCode.BUSY)
        work, cancels = self._work, self._work.cancels

        def check() -> None:
            if asked.cancelled() or cancels != work.cancels:
                raise Refusal("the task was cancelled while it was being planned")

        self._requests += 1
        try:
            request = await self._read(asked)
            check()
            draft, reply = await self._draft(request, asked)
            if not draft.subtasks:
                return Ticket(Proposal((), stamp=work.stamp, plan=work.plan or NO_PLAN), reply)
            ticket = Ticket(await self.plan(draft), reply, amends=draft.plan is not NO_PLAN)
        finally:
            self._requests -= 1
        if not asked.dry_run:
            check()
            self._take_on(ticket, asked.confirm or ticket.amends or bool(draft.unread), asked.wary)
        return ticket

    async def plan(self, draft: Proposal) -> Proposal:
        """Plan around the work in hand, which stays as it is, and as if nobody had to be asked."""
        await Until(lambda: not self._planning)  # each plan must know of the task before it
        trial, self._planning = self._context.trial(), True
        try:
            plan = await Solve(lambda: Chores(trial, GoalKeeper(trial)).try_out(draft))
        finally:
            self._planning = False
        shift = trial.work.last_id - len(draft.subtasks)
        return replace(draft, plan=plan, shift=shift, stamp=trial.now, anchor=trial.site.anchor)

    def named(self, subtasks: Sequence[Subtask]) -> list[Subtask]:
        """Return the subtasks with taught objects for the model's guesses, and with "me"."""
        site, named = self._context.site, []
        for subtask in subtasks:
            subtask = with_names(subtask, site.names, site.room.points)
            if SPEAKER in (subtask.target_phrase, subtask.destination_phrase):
                subtask = with_speaker(subtask, site.surroundings)
            if self._context.config.navigate and _has_no_place(subtask):
                nowhere = Target(f"where to {subtask.action or subtask.text}", False, 0, (0,) * 6)
                subtask = replace(subtask, target=replace(nowhere, area=True))
            named.append(with_a_surface(subtask, site.room.points))
        return named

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

    def decide(self, confirmation_id: str, *, confirm: bool) -> str:
        """Confirm or discard what a person was shown, and nothing that has taken its place."""
        if not (waiting := self._work.confirmation_id):
            raise Refusal("nothing waits for confirmation any more")
        if confirmation_id != waiting:
            raise Refusal("what waits for confirmation has changed: look at it again")
        return self.confirm() if confirm else self.discard()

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
            proposal = await self.plan(replace(old, subtasks=tuple(subtasks)))
            if ticket is self.proposed and ticket.proposal is old:  # or else it has changed again
                ticket.proposal = self._work.proposal = proposal
                return

    async def _read(self, asked: Submission) -> Request:
        """Return the request, with taught names and with time windows on the work's clock."""
        ready = [_ready(subtask) for subtask in asked.subtasks]
        moment, anchor = self._context.moment, self._context.site.anchor
        request = await Read(asked.task, ready, moment.local_time)
        if anchor and anchor != self._context.site.anchor:
            raise Refusal("the map changed while the task was read", ErrorCode.SCENE_NOT_READY)
        if not self._context.config.navigate and any(s.verb == "explore" for s in request.subtasks):
            why = "I can explore only if I may drive: launch with navigate:=true"
            raise Refusal(why, ErrorCode.INVALID_TASK)
        subtasks = tuple(subtask.later(moment.now) for subtask in self.named(request.subtasks))
        return replace(request, subtasks=subtasks)

    async def _draft(self, request: Request, asked: Submission) -> tuple[Proposal, str]:
        """Follow the request's instructions. Return what is left to plan, and the replies."""
        if request.unread and request.instructions:
            words = " or ".join(f'"{words}"' for words in request.unread)
            why = f"I did not understand {words}, so I have changed nothing"
            raise Refusal(why, ErrorCode.INVALID_TASK)
        draft = Proposal(request.subtasks, asked.replace, unread=request.unread, words=asked.task)
        waiting, replies = self._work.proposal, []
        kept = list(waiting.subtasks) if waiting else []
        for instruction in request.instructions:
            if waiting and (amended := amend(kept, instruction)) is not None:
                kept = amended
                words = f"{waiting.words} {asked.task}".strip()
                draft = replace(waiting, subtasks=_joined(kept, request.subtasks), words=words)
            elif instruction.kind == "instead":
                if job := self._instructions.replaced(instruction.phrase, request.subtasks):
                    draft = replace(draft, instead_of=(*draft.instead_of, job.id))
                replies.append(f"It takes the place of {job.name if job else 'no other work'}.")
            else:
                try:
                    reply = await self._instructions.follow(instruction, dry_run=asked.dry_run)
                except Refusal as refusal:
                    if not request.subtasks:
                        raise
                    reply = f"I have changed nothing else: {refusal}."
                replies.append(reply)
        if waiting and not (kept or draft.subtasks or asked.dry_run):
            replies.append(self.discard())
        return draft, " ".join(replies)

    def _take_on(self, ticket: Ticket, confirm: bool, wary: bool) -> None:
        work, proposal = self._work, ticket.proposal
        if work.boxes:
            busy = "busy with boxes: wait for the rearrange action, or cancel it"
            raise Refusal(busy, ErrorCode.BUSY)
        if self.proposed and not ticket.amends:
            ticket.notes.append("It takes the place of the plan that waited for confirmation.")
        self.drop_proposal("another task took its place")
        risky = wary and any(subtask.risky for subtask in proposal.subtasks)
        if confirm or risky or self._context.config.asks_first:
            self.proposed, work.proposal, ticket.waits = ticket, proposal, True
            ticket.notes.append(AWAITS_CONFIRMATION)
        else:
            ticket.jobs = self._chores.adopt(proposal, confirmed=False)
        if work.paused:
            ticket.notes.append("The executor is paused until resume.")


def _has_no_place(subtask: Subtask) -> bool:
    """Return whether it is work that is done somewhere, and its words name nowhere: "vacuum"."""
    anywhere = subtask.verb in ("other", "explore") or subtask.action == "wait"
    return not (anywhere or subtask.target or subtask.target_phrase)


def _ready(subtask: Subtask) -> Subtask:
    """Check a caller's subtask. It may be a copy from an earlier plan, with its text changed."""
    if not 0 <= subtask.not_before < math.inf:
        raise Refusal("not_before is a finite time from 0 up", ErrorCode.INVALID_TASK)
    if subtask.announcement and subtask.parallel:
        why = (
            f'"{subtask.text}" has an announcement, so it is only a reminder and cannot be parallel'
        )
        raise Refusal(why, ErrorCode.INVALID_TASK)
    duration = subtask.duration or (1.0 if subtask.announcement else 0.0)
    return replace(subtask, duration=duration, target_reference=None, destination_reference=None)


def _joined(*tasks: Sequence[Subtask]) -> tuple[Subtask, ...]:
    """Return the tasks' subtasks, numbered from 1. A link to one that has gone is dropped."""
    joined: list[Subtask] = []
    for task in tasks:
        ids = {subtask.id: number for number, subtask in enumerate(task, len(joined) + 1)}
        for subtask in task:
            after = tuple(ids[other] for other in subtask.after if other in ids)
            joined.append(replace(subtask, id=ids[subtask.id], after=after))
    return tuple(joined)
