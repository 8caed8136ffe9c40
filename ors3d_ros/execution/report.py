"""Where the work stands, in words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import Goal, Phase, Stage
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.execution.replanning import ON_TIME, waits
from ors3d_ros.execution.work import Work, options
from ors3d_ros.plan import Pose, Step, Target
from ors3d_ros.planning.placement import goes_inside
from ors3d_ros.planning.surroundings import Approach
from ors3d_ros.sentences import spell_duration, spell_time


class JobStatus(NamedTuple):
    """As SubtaskStatus.msg."""

    id: int
    text: str
    state: str
    reason: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Status:
    """As TaskStatus.msg, with the rest of what /diagnostics says."""

    state: str
    step: str
    awaits_confirmation: bool
    request: str
    confirmation_id: str
    subtasks: tuple[JobStatus, ...]
    requests: tuple[str, ...]
    alarms: tuple[str, ...]
    errors: tuple[str, ...]  # the alarms, and what is as bad but ends by itself
    warnings: tuple[str, ...]
    running: int  # timers


class GoalStatus(NamedTuple):
    """As Goal.msg."""

    id: str
    step: Step
    target: Target | None
    approach: Approach | None
    pending: bool
    let_go: bool
    resumed: bool
    verb: str
    stage: Stage
    place_pose: Pose | None
    held: Target | None


def current_goal(context: Context) -> GoalStatus | None:
    """Return the step that the robot should do now. A box's move is shown apart."""
    goal = context.work.goal
    if not goal or goal.settled or goal.phase is Phase.LOOKING or context.work.boxes:
        return None
    job, at_work = context.work.jobs[goal.step.subtask], goal.phase is Phase.WORKING
    pending = not at_work or context.now < goal.not_before - 1e-6
    let_go = at_work and goal.stop is not None
    work = context.work
    leg, step = work.leg(goal), replace(goal.step, text=sentence_of(work, goal))
    state = goal.approach, pending, let_go, job.resumed, leg.verb, goal.stage, goal.place_pose
    return GoalStatus(goal.id, step, leg.target, *state, work.in_hand)


def sentence_of(work: Work, goal: Goal) -> str:
    if goal.spot or not work.hand or goal.role == "target":
        return goal.step.text
    thing, subtask = work.hand.thing.phrase, work.jobs[goal.step.subtask].subtask
    if goal.stage is Stage.HAND_OVER:
        return f"I have {thing}, and will bring it to you."
    link = "in" if goes_inside(subtask) else "on"
    return f"I have {thing}, and will put it {link} {subtask.words_for('destination')}."


def status(context: Context, jobs: Iterable[Job] | None = None, unsaved: str = "") -> Status:
    work, asked = context.work, list(requests(context))
    if context.absent and not work.finished:
        asked.append(f"Start the server of {context.absent}.")
    if work.goal and work.goal.stalled:
        asked.append(f"Get Nav2 going ({work.goal.trouble}).")
    if unsaved:
        asked.append(unsaved)
    waiting, state = waits(work), _state(context)
    return Status(
        state="waiting" if unsaved and state == "working" else state,
        step=sentence_of(work, work.goal) if work.goal else "",
        awaits_confirmation=bool(work.proposal or (work.boxes and work.boxes.needs_a_yes)),
        request=work.proposal.words if work.proposal else "",
        confirmation_id=work.confirmation_id,
        subtasks=tuple(
            JobStatus(job.id, job.subtask.text, *_standing(context, job, waiting), options(job))
            for job in (work.jobs.values() if jobs is None else jobs)
        ),
        requests=tuple(asked),
        alarms=tuple(work.alarms),
        errors=(*work.alarms, *_unreported_starts(context)),
        warnings=(*asked, *_concerns(context)),
        running=len(work.timers),
    )


def _state(context: Context) -> str:
    work = context.work
    if work.held or work.paused:
        return "held" if work.held else "paused"
    if work.finished:
        return "idle"
    if work.goal and work.goal.stalled:
        return "waiting"
    if work.goal or work.check:
        return "working"
    waiting = waits(work)
    goes_on = (
        (job.id not in waiting or job.explores or _is_sought(context, job)) and not job.needs_a_yes
        for job in work.jobs.values()
        if not job.over
    )
    return "working" if context.free and any(goes_on) else "waiting"


def _standing(context: Context, job: Job, waiting: dict[int, str]) -> tuple[str, str]:
    """Return the job's state, and the reason for it."""
    if job.over and job.result:
        return job.result.value, job.reason
    if job.boxes:
        return ("waiting", "it must be confirmed") if job.needs_a_yes else ("active", "")
    if _is_sought(context, job) or job.explores:
        in_hand = context.work.goal and context.work.goal.step.subtask == job.id
        return "active" if in_hand else "pending", "" if job.explores else "I am looking for it"
    if context.work.check and context.work.check.job == job.id:
        return "active", ""
    if job.id in waiting:
        return "waiting", waiting[job.id]
    if (goal := context.work.goal) and goal.step.subtask == job.id:
        return "active", f"it is being {job.result.value}" if job.result else job.doubt
    if job.subtask.not_before > context.now:
        return "pending", f"its time is {_spell(context, job.subtask.not_before)}"
    return "running" if job.on else "pending", job.doubt


def _is_sought(context: Context, job: Job) -> bool:
    return context.config.searches and job.can_be_sought


def _unreported_starts(context: Context) -> Iterator[str]:
    """A start that is never reported has no timer, and may need its recheck all the same."""
    goal, grace = context.work.goal, context.config.recheck_grace
    for job in context.work.jobs.values():
        if goal and job.starting and context.now > goal.end + job.subtask.duration + grace:
            yield f"The start of {job.name}, was never reported, and it may be on."


def _concerns(context: Context) -> Iterator[str]:
    """Yield what is amiss, and is no alarm."""
    work, goal = context.work, context.work.goal
    if work.paused or work.held:
        yield f"The executor is {_state(context)}."
    if goal and goal.approach and not goal.approach.in_reach:
        yield "The target is out of reach of all free floor."
    for job in work.jobs.values():
        if context.now > job.recheck_by and job.missed_after == math.inf:
            yield f"The recheck of {job.name}, is still to be done."
        elif job.over and job.result is Result.FAILED:
            yield f"Not done: {job.name}: {job.reason}."


def requests(context: Context) -> Iterator[str]:
    """Yield what people are asked to do."""
    work = context.work
    if work.stuck:
        yield "See that the arm is clear, and then acknowledge."
    for job in work.jobs.values():
        subtask, name = job.subtask, _capitalised(job)
        if job.given_up:
            yield f"{name}, may still be on. See to it and acknowledge, or have me retry."
        elif job.on and job.astray:
            where = f"{name}, may be on, and the map has changed, so I do not know where it is."
            yield f"{where} Point it out, bring the old map back, or see to it and mark it done."
        elif job.on:
            if job.doubt and not job.restart and job.result is None:
                yield f"{name}, may not have started: {job.doubt}. I will recheck it, or can retry."
        elif job.result is None and subtask.missing:
            if not (_is_sought(context, job) or job.held_up):
                yield f"{name}, waits: {subtask.missing}. Point it out, mark it done, or skip it."
        elif job.needs_a_yes and job.boxes:
            yield "Confirm or discard the moves of the boxes."
        elif job.needs_a_yes:
            guess = spell_duration(subtask.duration)
            yield f"{name}, uses heat or water, and {guess} is my guess. Confirm or discard it."
    if work.question:
        yield work.question.text


def late_finishes(context: Context) -> dict[str, str]:
    """Return a warning, by the job's name, for each job that the plan ends after its deadline."""
    work, warnings = context.work, {}
    for job in work.jobs.values():
        end, deadline = _planned_end(work, job), job.subtask.deadline
        if end is not None and deadline is not None and end > deadline + ON_TIME:
            late = f"I cannot finish {job.name}, by {_spell(context, deadline)}."
            over = spell_duration(end - deadline)
            warnings[job.name] = f"{late} It could end at {_spell(context, end)}, {over} later."
    return warnings


def activity(context: Context) -> str:
    """Return the answer to "what are you doing?"."""
    work, now = context.work, status(context)
    if work.finished:
        return "A plan waits for your yes." if work.proposal else "I have no work in hand."
    parts = [f"I am {now.state}."]
    if (goal := work.goal) and (job := work.jobs[goal.step.subtask]).due is None:
        parts = [f"I am at {job.name}." if now.state == "working" else parts[0]]
    parts += [time_left(context, work.jobs[key]) for key in work.timers]
    if to_come := [f'"{job.text}"' for job in now.subtasks if job.state == "pending"]:
        parts.append(f"Still to come: {'; '.join(to_come)}.")
    return " ".join([*parts, *now.requests])


def time_left(context: Context, job: Job | None) -> str:
    """Return how long one job, or all of the work, will still take."""
    work, now = context.work, context.now
    if work.finished:
        return "I have no work in hand."
    if job and job.due is not None:
        when = f"in {spell_duration(job.due - now)}" if job.due > now else "now"
        return f"{_capitalised(job)}, is due {when}."
    jobs = [job] if job else [job for job in work.jobs.values() if not job.over]
    ends = [end for one in jobs if (end := _planned_end(work, one)) is not None]
    if work.halted or work.boxes or len(ends) < len(jobs):
        return f"I cannot tell when that will end. {activity(context)}"
    end, what = max(*ends, now + 1), f"{_capitalised(job)}," if job else "The work"
    return f"{what} should end in {spell_duration(end - now)}, at {_spell(context, end)}."


def _planned_end(work: Work, job: Job) -> float | None:
    steps = work.plan.steps if work.plan and not job.over else ()
    return max((work.stamp + step.end for step in steps if step.subtask == job.id), default=None)


def _spell(context: Context, time: float) -> str:
    return spell_time(time - context.now, context.moment.local_time)


def _capitalised(job: Job) -> str:
    return job.name[0].upper() + job.name[1:]


def next_step(context: Context) -> str:
    """Return the reply to someone who has ended a step."""
    work = context.work
    if work.boxes:
        return "I will look at the boxes again."
    if work.goal and not work.goal.settled:
        return sentence_of(work, work.goal)
    return " ".join(["No step is current.", *requests(context)])


def results(work: Work) -> str:
    """Return the last words of a run that has ended."""
    for job in work.jobs.values():
        if job.boxes:
            return f"Boxes: {job.reason or 'cancelled'}."
    counts = Counter(job.result.value for job in work.jobs.values() if job.result)
    done = [_done(job) for job in work.jobs.values() if job.result is Result.DONE]
    said = [f"Done: {'; '.join(done)}."] if done else []
    said += [
        f"Not done: {job.name}: {job.reason or 'it was cancelled'}."
        + (f" I had moved {job.gathered}." if job.gathered and not job.unfound else "")
        for job in work.jobs.values()
        if job.result is not Result.DONE
    ]
    said += [f"I still hold {work.hand.thing.phrase}."] if work.hand else []
    tally = ", ".join(f"{count} {result}" for result, count in counts.items())
    return " ".join([f"The work has ended: {tally}.", *said])


def _done(job: Job) -> str:
    subtask = job.subtask
    action = subtask.text if subtask.announcement else subtask.action or subtask.text
    return f"{action} ({job.reason})" if job.reason and not subtask.announcement else action
