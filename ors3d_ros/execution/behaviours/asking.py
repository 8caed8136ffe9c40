"""Asks "which one?" when two objects fit or the best is doubtful. Other work goes on meanwhile."""

from contextlib import suppress
from dataclasses import replace

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.commands import Offer
from ors3d_ros.execution.context import Context
from ors3d_ros.execution.finding import Question
from ors3d_ros.execution.job import Job
from ors3d_ros.execution.replanning import waits
from ors3d_ros.plan import Candidate, Target

_MOST_CHOICES = 5


class Asking:
    def __init__(self, context: Context) -> None:
        self._context, self._work, self._config = context, context.work, context.config
        self._weighing: set[tuple[Job, str]] = set()

    def advance(self) -> None:
        work = self._work
        if work.question:
            self._watch(work.question)
        for job, role, target in work.objects_ahead():
            finding = job.findings.get(role)
            if target.taught and target.found and finding:
                finding.asking = False
            elif finding and finding.asking and not work.question:
                self._ask(job, role, finding.doubts[:_MOST_CHOICES])
            elif (finding and finding.weighed) or (job, role) in self._weighing:
                pass
            elif self._is_unsure(job, target):
                self._weighing.add((job, role))
                self._context.procedures.start(self._weigh(job, role, target))
        for job in work.jobs.values():  # a robot that stays still is not held up by a doubt
            if job.held_up != (job.asking and self._config.may_move):
                job.held_up, work.stale = not job.held_up, True

    def choice(self, subtask: int, number: int) -> tuple[Question, Target]:
        """Return the open question, and the target of one of its choices, counted from 1."""
        question = self._open(subtask)
        if not 1 <= number <= len(question.choices):
            raise Refusal(f"there is no choice {number}: I asked about {len(question.choices)}")
        target = question.choices[number - 1].target
        return question, replace(target, found=True, score=1.0, ambiguous=False, taught=True)

    def none_of_them(self, subtask: int = 0) -> str:
        question = self._open(subtask)
        job, self._work.question, self._work.stale = self._work.jobs[question.subtask], None, True
        job.lose(question.role, forget=True).rule_out_doubts()
        sought = self._config.searches and not job.finding(question.role).exhausted
        return f'Then {"I will look for" if sought else "please point out"} "{question.phrase}".'

    def _open(self, subtask: int) -> Question:
        question = self._work.question
        if not question or subtask not in (0, question.subtask):
            raise Refusal(f"I have asked nothing{f' about subtask {subtask}' if subtask else ''}")
        return question

    def _is_unsure(self, job: Job, target: Target) -> bool:
        """A small thing that nothing rivals is looked at or searched for before anyone is asked."""
        config, subtask = self._config, job.subtask
        several = (subtask.among or subtask.all) and target is subtask.target
        if not config.ask or target.taught or target.area or target.close or several:
            return False
        by_looking = config.looks_closely if target.found else config.searches
        doubtful = not target.found or target.score < config.sure_score
        return target.ambiguous or (doubtful and not (target.small and by_looking))

    async def _weigh(self, job: Job, role: str, target: Target) -> None:
        choices: list[Candidate] = []
        with self._context.thinking(job), suppress(Refusal):  # then the plan's own warning stands
            choices = await Offer(job.reference(role))
        self._weighing.remove((job, role))
        if job.object(role) != target or job.result:
            return
        finding = job.finding(role)
        finding.weighed = True
        choices = [choice for choice in choices if finding.is_new(choice.target)]
        lone = choices[0].target if len(choices) == 1 else None
        if lone and (lone.found or (lone.small and self._config.looks_closely)):
            sure = replace(lone, found=True, score=max(lone.score, target.score))
            self._work.retarget(lambda s: s.with_object(role, sure) if s.id == job.id else s)
        elif choices:
            finding.doubts, finding.asking = choices, True

    def _ask(self, job: Job, role: str, choices: list[Candidate]) -> None:
        words, now = job.subtask.words_for(role), self._context.now
        self._work.question = Question(job.id, role, words, tuple(choices), now)
        self._work.stale = True  # which has it announced

    def _watch(self, question: Question) -> None:
        """Nobody need hurry while the robot has other work, and no other question."""
        work, job = self._work, self._work.jobs.get(question.subtask)
        finding = job and job.findings.get(question.role)
        target = job and job.object(question.role)
        if not (job and finding and finding.asking and target) or job.result or job.on:
            work.question = None
        elif target.taught and target.found:
            work.question, finding.asking, work.stale = None, False, True
        elif self._config.may_move and not work.halted:
            late = self._context.now > question.asked_at + self._config.answer_time
            others = [own for own in work.jobs.values() if not own.over and own is not job]
            if late and (any(own.asking for own in others) or not self._has_other_work(others)):
                work.question, work.stale = None, True
                job.give_up_finding(question.role, f'nobody told me which is "{question.phrase}"')
                self._context.announce(f"I give up on {job.name}: {job.reason}.", urgent=True)

    def _has_other_work(self, others: list[Job]) -> bool:
        waiting = waits(self._work)
        return bool(self._work.goal) or any(job.id not in waiting for job in others)
