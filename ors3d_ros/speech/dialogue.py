"""What spoken words may do to the mission, and what the robot says back."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from ors3d_ros.errors import Refusal
from ors3d_ros.execution.behaviours.tasks import Submission, Ticket
from ors3d_ros.execution.mission import Mission
from ors3d_ros.execution.procedures import Procedure, Until
from ors3d_ros.sentences import read_back
from ors3d_ros.speech import phrases
from ors3d_ros.speech.config import ATTENTION, PATIENCE, DialogueConfig
from ors3d_ros.speech.echo import Echoes, time_to_say

_MOST_WAITING = 4  # utterances, while a task is being read
_EXAMINED = 10_000  # characters; a longer text is over the limit for a task anyway


@dataclass(frozen=True, eq=False)
class _OpenQuestion:
    text: str
    if_yes: Callable[[], Procedure[str]]  # does it, and returns what to say
    task: str = ""  # that was read back
    ticket: Ticket | None = None  # of that task


class Dialogue:
    """Utterances take effect in the order in which they were said, but "stop" goes first."""

    def __init__(self, config: DialogueConfig, mission: Mission) -> None:
        self._wake_phrase, self._mission, self._context = (
            config.wake_phrase,
            mission,
            mission.context,
        )
        self._echoes = Echoes()
        # Each utterance, with the question that was open when it was said.
        self._heard: deque[tuple[str, _OpenQuestion | None]] = deque()
        self._question: _OpenQuestion | None = None
        self._has_floor = False  # nobody has spoken since the question was asked
        self._awake_until = -math.inf
        self._busy, self._stops = False, 0

    def is_stop(self, text: str) -> bool:
        """Any thread may ask this."""
        return any(
            words and phrases.is_stop(words[:_EXAMINED]) for words in (text, self._woken(text))
        )

    def announced(self, text: str) -> None:
        """Note that the agent has said this, through the dialogue or not."""
        self._echoes.note(text, self._context.moment.uptime)

    def hear(self, text: str) -> None:
        opening, woken, now = text[:_EXAMINED], self._woken(text), self._context.moment.uptime
        if self.is_stop(text):
            self._stop()
        elif not phrases.plain_words(opening) or self._echoes.is_echo(opening, now):
            pass
        elif woken == "":
            self._awake_until = now + ATTENTION
            self._context.announce("I am listening.")
        else:
            answers = self._has_floor and (phrases.is_yes(opening) or phrases.is_no(opening))
            addressed = not self._wake_phrase or woken or answers or now <= self._awake_until
            self._has_floor, self._awake_until = False, -math.inf
            if addressed:
                self._queue(woken or text.strip())

    def _woken(self, text: str) -> str | None:
        return phrases.after_wake_phrase(text, self._wake_phrase) if self._wake_phrase else None

    def _stop(self) -> None:
        self._heard.clear()
        self._stops, self._awake_until = self._stops + 1, -math.inf
        work = self._mission.work
        if not work.paused:
            on = "; ".join(job.name for job in work.jobs.values() if job.on)
            still = f" I have turned nothing off, so this goes on: {on}." if on else ""
            self._context.announce(f"I have paused.{still}")
        self._mission.pause()
        self._withdraw()

    def _queue(self, words: str) -> None:
        if len(self._heard) >= _MOST_WAITING:
            self._context.announce("I am still busy with what you said before.")
            return
        self._heard.append((words, self._question))
        if not self._busy:
            self._busy = True
            self._context.procedures.start(self._take_turns())

    async def _take_turns(self) -> None:
        try:
            while self._heard:
                await self._take(*self._heard.popleft())
        except Refusal as refusal:
            self._heard.clear()
            self._context.announce(f"That failed: {refusal}.")
        finally:
            self._busy = False

    async def _take(self, said: str, answering: _OpenQuestion | None) -> None:
        words, question = said[:_EXAMINED], self._question
        which, plain = self._mission.work.question, phrases.is_yes(words) or phrases.is_no(words)
        choices = [choice.words for choice in which.choices] if which else []
        number = phrases.choice_in(words, choices) if choices else None
        if number is not None and not (question and plain) and not phrases.is_cancel(words):
            await self._choose(number)
        elif question and phrases.is_no(words):
            self._withdraw()
            self._context.announce("I will leave it.")
        elif phrases.is_yes(words):
            if question and question is answering:  # or else it was said before the question
                self._question, self._has_floor = None, False
                self._context.announce(await question.if_yes())
        elif phrases.is_cancel(words):
            # Also with a robot that stands still: chatter must not change a plan.
            self._withdraw()
            self._ask(_OpenQuestion("Shall I drop the remaining work?", self._cancel))
        elif phrases.is_go_on(words):
            await self._go_on()
        elif not phrases.is_no(words):
            # Someone who stops to think has their task cut in two.
            before = question.task if question and phrases.is_continuation(words) else ""
            await self._submit(f"{before.rstrip('.')} {said}".strip())

    async def _choose(self, number: int) -> None:
        if number:
            self._context.announce(await self._mission.teaching.choose(0, number))
        else:
            self._context.announce(self._mission.asking.none_of_them())

    async def _submit(self, task: str) -> None:
        stops, may_move = self._stops, self._context.config.may_move
        asked = Submission(
            task, confirm=may_move, wary=True, cancelled=lambda: self._stops != stops
        )
        try:
            ticket = await self._mission.tasks.submit(asked)
        except Refusal as refusal:
            # Said aloud, a refusal's example of a task could come back as a real one.
            reason = str(refusal).partition(": try ")[0].rstrip(".")
            self._say_and_ask_again(f"I cannot take that on: {reason}.")
            return
        if not (proposal := ticket.proposal).subtasks:
            if self._question and self._question.ticket and not self._question.ticket.waits:
                self._question = None
            self._say_and_ask_again(ticket.reply)
            return
        age = timedelta(seconds=self._context.now - proposal.stamp)
        heard = read_back(proposal.plan, proposal.shown(), self._context.moment.local_time - age)
        heard, self._question = f"{heard} {ticket.reply}".strip(), None
        if ticket.waits:
            start = _OpenQuestion("Shall I start?", lambda: self._confirm(ticket), task, ticket)
            self._ask(start, heard)
        else:
            self._context.announce(self._with_pause(heard))

    def _say_and_ask_again(self, text: str) -> None:
        """Repeat the open question, so that a yes for someone else does not pass for an answer."""
        self._has_floor = self._question is not None
        self._context.announce(f"{text} {self._question.text}" if self._question else text)

    async def _go_on(self) -> None:
        if self._question:
            self._context.announce(self._question.text)
        elif self._mission.work.paused and self._context.config.may_move:
            self._ask(_OpenQuestion("Shall I get back to work?", self._resume))
        elif self._mission.work.paused:
            self._context.announce(await self._resume())

    async def _confirm(self, ticket: Ticket) -> str:
        if not ticket.waits:  # another caller's plan may have taken its place
            return "That plan is no longer waiting."
        self._mission.tasks.confirm()
        return self._with_pause("I have taken it on.")

    async def _cancel(self) -> str:
        self._mission.cancel()
        return "I have dropped it, and will still check on what is running."

    async def _resume(self) -> str:
        said = await self._mission.resume()
        return "I am back at work." if said == "Resumed." else said

    def _ask(self, question: _OpenQuestion, preamble: str = "") -> None:
        text = f"{preamble} {question.text}".strip()
        self._question, self._has_floor = question, True
        self._context.announce(text)
        self._context.procedures.start(self._expire(question, time_to_say(text) + PATIENCE))

    async def _expire(self, question: _OpenQuestion, seconds: float) -> None:
        await Until(lambda: self._question is not question, seconds)
        await Until(lambda: not self._busy)
        if self._question is question:
            if not question.ticket or question.ticket.waits:  # or else a service has settled it
                self._context.announce("I got no answer, so I will leave it.")
            self._withdraw()

    def _withdraw(self) -> None:
        question, self._question, self._has_floor = self._question, None, False
        if question and question.ticket and question.ticket.waits:
            self._mission.tasks.discard()

    def _with_pause(self, text: str) -> str:
        paused = self._mission.work.paused
        return f"{text} I am paused until you tell me to carry on." if paused else text
