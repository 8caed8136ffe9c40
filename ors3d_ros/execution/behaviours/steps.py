"""What each kind of step does to its job when it succeeds, fails or is broken off."""

from dataclasses import replace

from ors3d_ros.execution.commands import Ending, Perform
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import HAND_STAGES, Goal, Phase
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.execution.report import sentence_of
from ors3d_ros.execution.switching_off import switched_off_by
from ors3d_ros.plan import Target
from ors3d_ros.scene.close_view import CloseView


class StepBehaviour:
    """`GoalKeeper` gives every goal the same life, and calls these methods along the way."""

    # Outside action mode: it ends by the clock in timed mode, and stays the goal during a pause.
    is_chore = True

    def __init__(self, context: Context) -> None:
        self._context, self._work = context, context.work

    def is_wanted(self, job: Job) -> bool:
        return job.result is None and (job.due is None or job.restart)

    def begin(self, job: Job) -> None:
        """Note that the step is being handed to whoever does it."""

    def prepare(self, goal: Goal, job: Job, view: CloseView | None) -> str:
        """Complete the goal, perhaps from a close view. Return why it cannot be done from here."""
        return ""

    def command(self, goal: Goal, job: Job) -> Perform:
        work = self._work
        step = replace(goal.step, text=sentence_of(work, goal))
        if goal.stage in HAND_STAGES:
            step = replace(step, end=step.begin + goal.length)
        parts = goal.approach, job.resumed, goal.place_pose, goal.stage
        return Perform(goal.errand, step, work.leg(goal), *parts, work.in_hand)

    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        raise NotImplementedError

    def fail(self, goal: Goal, job: Job, ending: Ending) -> None:
        raise NotImplementedError

    def break_off(self, goal: Goal, job: Job, at: float) -> None:
        """Note that the work had begun, and was stopped at `at`."""

    def alarm_if_held(self, job: Job, ending: Ending) -> str:
        """Return the alarm for a skill that ended so, or nothing if the arm is clear."""
        if ending.succeeded or ending.let_go:
            return ""
        return f"The skill for {job.name}, has not let go, so I stay where I am."

    def _tick_off(self, goal: Goal, left_at: Target | None) -> None:
        self._work.tick_off(goal.step)
        self._note_place(left_at)

    def _note_place(self, left_at: Target | None) -> None:
        """Note where a step has left a robot that we do not drive."""
        if left_at and not self._context.config.navigate:
            x, y = self._context.site.surroundings.place_for(left_at).tolist()
            self._work.place = x, y

    def _give_up(self, job: Job, why: str) -> None:
        job.close(job.result or Result.FAILED, job.reason or why)
        self._context.announce(f"I give up on {job.name}: {why}.", urgent=True)


class HandsOn(StepBehaviour):
    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        for running in switched_off_by(job, self._work):
            running.close(running.result or Result.DONE, f"subtask {job.id} turned it off")
            self._work.stale = True
        job.close(Result.DONE, f"it is {job.whereabouts}" if job.is_a_find else "")
        if job.is_a_find:
            self._context.announce(f"I have found {job.whereabouts}.", urgent=True)
        self._tick_off(goal, job.subtask.destination or job.subtask.target)

    def fail(self, goal: Goal, job: Job, ending: Ending) -> None:
        job.failures += 1
        if job.failures > self._context.config.retries:
            self._give_up(job, ending.message)
        elif goal.phase is Phase.WORKING:
            job.resumed = True

    def break_off(self, goal: Goal, job: Job, at: float) -> None:
        least = min(self._context.config.least_work, job.subtask.duration)
        job.left, job.resumed = max(min(job.left, goal.end - at), least), True


class Start(StepBehaviour):
    """From the moment that it is handed out, the appliance counts as possibly on."""

    def begin(self, job: Job) -> None:
        job.starting = True

    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        if job.doubt or job.result:
            self._work.stale = True
        job.doubt, job.result, job.reason = "", None, ""
        job.set_timer(at)
        self._tick_off(goal, job.subtask.target)

    def fail(self, goal: Goal, job: Job, ending: Ending) -> None:
        if job.on:
            job.assume_on(min(self._context.now, goal.end), ending.message)
        else:
            self._give_up(job, ending.message)

    def break_off(self, goal: Goal, job: Job, at: float) -> None:
        if job.starting:
            job.assume_on(min(at, goal.end), "its start was interrupted")


class Recheck(StepBehaviour):
    def is_wanted(self, job: Job) -> bool:
        return job.due is not None

    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        if job.doubt:
            job.close(job.result or Result.FAILED, job.reason or job.doubt)
        else:
            job.close(Result.DONE)
        self._tick_off(goal, job.subtask.target)

    def fail(self, goal: Goal, job: Job, ending: Ending) -> None:
        job.failures += 1
        job.given_up = job.failures > self._context.config.retries
        self._context.alarm(f"The recheck of {job.name}, failed: {ending.message}.")
