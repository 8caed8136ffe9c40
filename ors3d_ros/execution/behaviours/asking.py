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
                if not self._context.is_thinking(job):
                    self._ask(job, role, finding.doubts[:_MOST_CHOICES])
            elif finding and finding.exhausted is not None and not target.found:
                why = f'I have not seen "{target.phrase}", and nobody pointed it out'
                self._give_up_in_time(job, role, finding.exhausted, why)
            elif (finding and finding.weighed) or (job, role) in self._weighing:
                pass
            elif self._is_unsure(job, target):
                self._weighing.add((job, role))
                self._context.procedures.start(self._weigh(job, role, target))
        if work.question and work.jobs[work.question.subtask].result:
            work.question = None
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
        for own, role, _ in self._work.objects_ahead():
            if own.subtask.words_for(role) == question.phrase and own.finding(role).asking:
                own.lose(role, forget=True).rule_out_doubts()
        sought = self._config.searches and job.finding(question.role).exhausted is None
        return f'Then {"I will look for" if sought else "please point out"} "{question.phrase}".'

    def _open(self, subtask: int) -> Question:
        question, job = self._work.question, self._work.jobs.get(subtask)
        if job and job.unfound:
            raise Refusal(f"I have given up on {job.name}: after retry I will ask again")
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
        return target.is_rivalled(config.sure_score) or (
            doubtful and not (target.small and by_looking)
        )

    async def _weigh(self, job: Job, role: str, target: Target) -> None:
        choices: list[Candidate] = []
        with self._context.thinking(job), suppress(Refusal):
            choices = await Offer(job.reference(role))
        self._weighing.remove((job, role))
        if job.object(role) != target or job.result:
            return
        finding = job.finding(role)
        finding.weighed = self._work.stale = True
        choices = [choice for choice in choices if finding.is_new(choice.target)]
        lone = choices[0].target if len(choices) == 1 else None
        if lone and (lone.found or (lone.small and self._config.looks_closely)):
            sure = replace(lone, found=True, score=max(lone.score, target.score))
            self._work.retarget(lambda s: s.with_object(role, sure) if s.id == job.id else s)
        elif choices:
            finding.doubts, finding.asking = choices, True
        elif target.found and self._config.may_move:
            unsure = f'I am not sure which is "{target.phrase}", and have nothing to ask about.'
            self._context.announce(f"{unsure} I go by my best guess.", urgent=True)

    def _ask(self, job: Job, role: str, choices: list[Candidate]) -> None:
        words, now = job.subtask.words_for(role), self._context.now
        self._work.question = Question(job.id, role, words, tuple(choices), now)
        self._work.stale = True  # which has it announced

    def _watch(self, question: Question) -> None:
        work, job = self._work, self._work.jobs.get(question.subtask)
        finding = job and job.findings.get(question.role)
        target = job and job.object(question.role)
        if not (job and finding and finding.asking and target) or job.result or job.on:
            work.question = None
        elif target.taught and target.found:
            work.question, finding.asking, work.stale = None, False, True
        else:
            why = f'nobody told me which is "{question.phrase}"'
            self._give_up_in_time(job, question.role, question.asked_at, why)

    def _give_up_in_time(self, job: Job, role: str, since: float, why: str) -> None:
        """Nobody need hurry while the robot has other work, and no other question."""
        work, config = self._work, self._config
        if not config.may_move or work.halted or self._context.now < since + config.answer_time:
            return
        others, waiting = [own for own in work.jobs.values() if not own.over], waits(work)
        sought = config.searches and any(own.can_be_sought for own in others if own is not job)
        busy = work.goal or sought or any(own.id not in waiting for own in others)
        if not busy or (job.asking and any(own.asking and own is not job for own in others)):
            job.give_up_finding(role, why)
            work.stale = True
            self._context.announce(f"I give up on {job.name}: {why}.", urgent=True)
