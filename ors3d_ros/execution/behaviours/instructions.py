"""Words about the work in hand: they change it or report on it, and make no new chore."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.execution import report
from ors3d_ros.execution.commands import Ask
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.goal import Phase
from ors3d_ros.execution.goal_keeper import GoalKeeper
from ors3d_ros.execution.job import Job, Result
from ors3d_ros.plan import Instruction, Subtask
from ors3d_ros.sentences import spell_duration

_FILLERS = {"the", "a", "an", "my", "our", "your", "this", "that", "it", "one", "of", "with", "on"}
_CLEANING = {"wip", "scrub", "dust", "wash", "mop", "sweep", "vacuum", "hoover", "polish"}  # stems
_LONGEST_EXTENSION = 86400.0  # seconds
_REPORTS = ("time_left", "status", "question")


class Instructions:
    def __init__(self, context: Context, goals: GoalKeeper) -> None:
        self._context, self._work, self._goals = context, context.work, goals

    async def follow(self, instruction: Instruction, *, dry_run: bool = False) -> str:
        """Do as the instruction says, and return the reply."""
        phrase, context = instruction.phrase, self._context
        if dry_run and instruction.kind not in _REPORTS:
            raise Refusal("that would change the work in hand", ErrorCode.INVALID_TASK)
        match instruction.kind:
            case "question":
                return await Ask(phrase)
            case "status":
                return report.activity(context)
            case "time_left":
                job = self._find(phrase, _is_running) if _content(phrase) else None
                return report.time_left(context, job)
            case "more_time":
                return self._extend(self._find(phrase, _is_running), instruction.seconds)
            case "skip":
                return f"Skipping {self._work.skip(self._droppable(phrase).id).name}."
            case "finished":
                return self._finish(phrase)
        raise Refusal(f"I do not know what to do for '{instruction.kind}'", ErrorCode.INVALID_TASK)

    def more_time(self, subtask: int, seconds: float) -> str:
        job = self._work.pick(subtask, _is_running, "running")
        if not seconds <= _LONGEST_EXTENSION:
            raise Refusal(f"at most {spell_duration(_LONGEST_EXTENSION)} can be added at once")
        return self._extend(job, seconds)

    def replaced(self, phrase: str, new: Sequence[Subtask]) -> Job | None:
        """Return the job that is to make way for the new subtasks, or None if none fits."""
        jobs = [job for job in self._work.jobs.values() if not job.over]
        target = new[0].words_for("target") if new else ""
        if not phrase and _best(target, filter(_has_not_begun, jobs)):
            phrase = target  # "do the stove at seven instead"
        return self._droppable(phrase) if _best(phrase, jobs) else None

    def _droppable(self, phrase: str) -> Job:
        job = self._find(phrase, _has_not_begun if _content(phrase) else self._is_at_issue)
        if job.on:
            why = f"{job.name}, may be on, and a recheck is never skipped"
            raise Refusal(f"{why}: ask me to turn it off, or say that it has finished")
        return job

    def _finish(self, phrase: str) -> str:
        """A bare "done" is for the step in hand, and "the dryer is done" for what is running."""
        work = self._work
        job = self._find(phrase, _is_running if _content(phrase) else self._is_at_issue)
        if job.due is not None and not job.astray and job.due > self._context.now:
            return f"Due now: {work.finished_early(job.id, self._context.now).name}."
        only_its_start = job.subtask.parallel and job.due is None
        if self._is_in_hand(job) and not (only_its_start and _content(phrase)):
            self._goals.report()
            return f"That step of {job.name}, is done."
        return f"Done by a person: {work.done_by_a_person(job).name}."

    def _extend(self, job: Job, seconds: float) -> str:
        now, goal = self._context.now, self._work.goal
        if not seconds > 0:
            raise Refusal(f"say how much longer {job.name}, should take", ErrorCode.INVALID_TASK)
        job.extend(seconds, now)
        self._work.stale = True
        if goal and goal.step.subtask == job.id:
            self._goals.extend(goal, seconds)
        if job.due is not None:
            return f"I will recheck {job.name}, in {spell_duration(job.due - now)}."
        return f"I will give {job.name}, {spell_duration(seconds)} more."

    def _is_at_issue(self, job: Job) -> bool:
        """Return whether a bare "it" may mean this job, which people have just been told about."""
        return self._is_in_hand(job) or bool(job.subtask.obstacle) or (job.on and job.astray)

    def _is_in_hand(self, job: Job) -> bool:
        """Return whether its step is the goal, other than a recheck that is only waited for."""
        goal = self._work.goal
        if not goal or goal.step.subtask != job.id or goal.phase is Phase.LOOKING:
            return False
        return job.due is None or job.due <= self._context.now

    def _find(self, phrase: str, likely: Callable[[Job], bool]) -> Job:
        """Return the one unfinished job that the words mean. `likely` settles a tie."""
        jobs = [job for job in self._work.jobs.values() if not job.over]
        failed = [job for job in self._work.jobs.values() if job.result is Result.FAILED]
        meant = _best(phrase, jobs) or (_best(phrase, failed) if _content(phrase) else [])
        meant = [job for job in meant if likely(job)] or meant
        if len(meant) == 1:
            return meant[0]
        if meant:
            why = f"say which one you mean: {'; '.join(job.name for job in meant)}"
        else:
            why = f'I have no work on "{phrase}"' if jobs else "there is no work in hand"
        raise Refusal(why, ErrorCode.INVALID_TASK)


def amend(subtasks: Sequence[Subtask], instruction: Instruction) -> list[Subtask] | None:
    """Return a waiting plan's subtasks as the instruction has them, or None if it means none.

    What is put "instead" is the caller's to add. The subtasks keep their ids.
    """
    meant = [subtask for subtask in subtasks if _fit(instruction.phrase, subtask)]
    if instruction.kind not in ("skip", "instead", "more_time") or not meant:
        return None
    if meant[1:]:
        which = "; ".join(f'"{subtask.text}"' for subtask in meant)
        raise Refusal(f"say which one you mean: {which}", ErrorCode.INVALID_TASK)
    longer = replace(meant[0], duration=meant[0].duration + instruction.seconds)
    if instruction.kind == "more_time":
        return [longer if subtask is meant[0] else subtask for subtask in subtasks]
    return [subtask for subtask in subtasks if subtask is not meant[0]]


def _is_running(job: Job) -> bool:
    return job.due is not None


def _has_not_begun(job: Job) -> bool:
    return not job.on


def _best(phrase: str, jobs: Iterable[Job]) -> list[Job]:
    """Only if no job has the very words is one way of cleaning taken for another."""
    every = list(jobs)
    loose = " ".join("clean" if _content(word) & _CLEANING else word for word in phrase.split())
    fitting = ([job for job in every if _fit(own, job.subtask)] for own in (phrase, loose))
    return next(filter(None, fitting), [])


def _fit(phrase: str, subtask: Subtask) -> bool:
    """Return whether the subtask has every word of the phrase that means anything."""
    objects = subtask.words_for("target"), subtask.words_for("destination")
    own = " ".join((subtask.text, subtask.verb, *objects))
    return _content(phrase) <= _content(f"{own} reminder" if subtask.announcement else own)


def _content(text: str) -> set[str]:
    """Return the words' stems, so that "wiping the tables" is "wipe the table"."""
    words = set(re.findall(r"\w+", text.casefold())) - _FILLERS
    return {re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w{3})(ing|ed|es|e|s)$", "", w)) for w in words}
