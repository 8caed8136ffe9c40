"""What each kind of step does to its job when it succeeds, fails or is broken off."""

from ors3d_ros.execution.commands import Ending, Perform
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import Goal, Phase
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.execution.switching_off import switched_off_by
from ors3d_ros.plan import Target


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

    def command(self, goal: Goal, job: Job) -> Perform:
        return Perform(goal.errand, goal.step, job.subtask, goal.approach, job.resumed)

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
        """Take the step off the plan, and note where it has left a robot that we do not drive."""
        work = self._work
        work.tick_off(goal.step)
        if left_at and not self._context.config.navigate:
            x, y = self._context.site.surroundings.place_for(left_at).tolist()
            work.place = x, y

    def _give_up(self, job: Job, why: str) -> None:
        job.close(job.result or Result.FAILED, job.reason or why)
        self._context.announce(f"I give up on {job.name}: {why}.", urgent=True)


class HandsOn(StepBehaviour):
    def succeed(self, goal: Goal, job: Job, at: float) -> None:
        for running in switched_off_by(job, self._work):
            running.close(running.result or Result.DONE, f"subtask {job.id} turned it off")
            self._work.stale = True
        job.close(Result.DONE)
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
