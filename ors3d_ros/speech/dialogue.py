"""What spoken words may do. Words and the executor's answers go in, and commands come out."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ors3d_ros.plan import Subtask
from ors3d_ros.sentences import spell_duration
from ors3d_ros.speech import phrases
from ors3d_ros.speech.config import DialogueConfig
from ors3d_ros.speech.echo import Echoes, time_to_say

PATIENCE = 45.0  # seconds that a question stays open once it has been said
_ATTENTION = 20.0  # seconds for which the wake phrase, said alone, holds
_MOST_WAITING = 4  # utterances, while a task is being read
_EXAMINED = 10_000  # characters; a longer text is over the limit for a task anyway


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Call:
    """Do as the executor's Trigger service of this name does, and say `then` if it succeeds."""

    service: str
    then: str = ""


@dataclass(frozen=True)
class Schedule:
    """To be answered with `planned` or `refused`."""

    task: str
    confirm: bool


Command = Say | Call | Schedule


@dataclass(frozen=True, eq=False)
class _Question:
    text: str
    if_yes: Call
    deadline: float
    task: str = ""  # that was read back
    proposal: object = None  # that the executor holds for it


@dataclass(frozen=True)
class _Turn:
    words: str
    answering: _Question | None  # what had been asked when it was said


class Dialogue:
    """Utterances take effect in the order in which they were said, but "stop" goes first."""

    def __init__(self, config: DialogueConfig, may_move: bool) -> None:
        # The owner keeps these two up to date.
        self.paused = False
        self.proposal: object = None  # stands for the plan that awaits confirmation, if any
        # The owner must refuse the task that is being read, since "stop" has come after it.
        self.called_off = False

        self._wake_phrase, self._may_move = config.wake_phrase, may_move
        self._echoes = Echoes()
        self._turns: deque[_Turn] = deque()
        self._question: _Question | None = None
        self._has_floor = False  # nobody has spoken since the question was asked
        self._awake_until = -math.inf
        self._reading: str | None = None  # the task that the executor has not answered yet

    def hear(self, text: str, now: float) -> list[Command]:
        opening = text[:_EXAMINED]
        woken = phrases.after_wake_phrase(text, self._wake_phrase) if self._wake_phrase else None
        if phrases.is_stop(opening) or (woken and phrases.is_stop(woken[:_EXAMINED])):
            return self._stop()
        if not phrases.plain_words(opening) or self._echoes.is_echo(opening, now):
            return []
        commands = self.tick(now)
        if woken == "":
            self._awake_until = now + _ATTENTION
            return [*commands, Say("I am listening.")]
        answers = self._has_floor and (phrases.is_yes(opening) or phrases.is_no(opening))
        addressed = not self._wake_phrase or woken or answers or now <= self._awake_until
        self._has_floor, self._awake_until = False, -math.inf
        if not addressed:
            return commands
        if len(self._turns) >= _MOST_WAITING:
            return [*commands, Say("I am still busy with what you said before.")]
        self._turns.append(_Turn(woken or text.strip(), self._question))
        return commands + self._take_turns(now)

    def announced(self, text: str, now: float) -> None:
        """The agent has said this, through the dialogue or not."""
        self._echoes.note(text, now)

    def planned(self, subtasks: Sequence[Subtask], proposal: object, now: float) -> list[Command]:
        """`subtasks` are the task's own. `proposal` is None if they have joined the work."""
        task, self._reading, self._question = self._reading or "", None, None
        read_back = _read_back(subtasks)
        if proposal is None:
            commands: list[Command] = [Say(read_back + self._note_pause())]
        else:
            if_yes = Call("confirm", f"I have taken it on.{self._note_pause()}")
            question = _Question("Shall I start?", if_yes, now, task, proposal)
            commands = [self._ask(question, now, read_back)]
        return commands + self._take_turns(now)

    def refused(self, reason: str, now: float) -> list[Command]:
        self._reading = None
        # Said aloud, a refusal's example of a task could come back as a real one.
        reason = f"I cannot take that on: {reason.partition(': try ')[0].rstrip('.')}."
        # Asked again, so that a yes which was meant for someone else does not pass for an answer.
        again = self._question.text if self._question else ""
        self._has_floor = bool(again)
        return [Say(f"{reason} {again}".strip()), *self._take_turns(now)]

    def tick(self, now: float) -> list[Command]:
        if not self._question or self._reading is not None or now <= self._question.deadline:
            return []
        if self._is_void(self._question):  # settled through a service
            return self._withdraw()
        return [*self._withdraw(), Say("I got no answer, so I will leave it.")]

    def _stop(self) -> list[Command]:
        self._turns.clear()
        self.called_off, self._awake_until = True, -math.inf
        return [Call("pause", "" if self.paused else "I have paused."), *self._withdraw()]

    def _take_turns(self, now: float) -> list[Command]:
        commands: list[Command] = []
        while self._turns and self._reading is None:
            commands += self._take(self._turns.popleft(), now)
        return commands

    def _take(self, turn: _Turn, now: float) -> list[Command]:
        words, question = turn.words[:_EXAMINED], self._question
        if question and (phrases.is_yes(words) or phrases.is_no(words)):
            return self._answer(question, turn)
        if phrases.is_cancel(words):
            # Also with a robot that stands still: chatter must not change a plan.
            cancel = Call("cancel", "I have dropped it, and will still check on what is running.")
            drop = _Question("Shall I drop the remaining work?", cancel, now)
            return [*self._withdraw(), self._ask(drop, now)]
        if phrases.is_go_on(words):
            return self._go_on(now)
        if phrases.is_yes(words) or phrases.is_no(words):
            return []
        # Someone who stops to think has their task cut in two.
        before = question.task if question and phrases.is_continuation(words) else ""
        self._reading, self.called_off = f"{before.rstrip('.')} {turn.words}".strip(), False
        return [Schedule(self._reading, confirm=self._may_move)]

    def _answer(self, question: _Question, turn: _Turn) -> list[Command]:
        if phrases.is_no(turn.words):
            return [*self._withdraw(), Say("I will leave it.")]
        if turn.answering is not question:
            return []  # said before the question, which is still to be answered
        self._question, self._has_floor = None, False
        if self._is_void(question):
            return [Say("That plan is no longer waiting.")]
        return [question.if_yes]

    def _go_on(self, now: float) -> list[Command]:
        if self._question:
            return [Say(self._question.text)]
        if not self.paused:
            return []
        resume = Call("resume", "I am back at work.")
        if not self._may_move:
            return [resume]
        return [self._ask(_Question("Shall I get back to work?", resume, now), now)]

    def _ask(self, question: _Question, now: float, preamble: str = "") -> Say:
        text = f"{preamble} {question.text}".strip()
        self._question = replace(question, deadline=now + time_to_say(text) + PATIENCE)
        self._has_floor = True
        return Say(text)

    def _withdraw(self) -> list[Command]:
        question, self._question, self._has_floor = self._question, None, False
        ours = question and question.proposal is not None and not self._is_void(question)
        return [Call("discard")] if ours else []

    def _is_void(self, question: _Question) -> bool:
        return question.proposal is not None and question.proposal is not self.proposal

    def _note_pause(self) -> str:
        return " I am paused until you tell me to carry on." * self.paused


def _read_back(subtasks: Sequence[Subtask]) -> str:
    """Everything that a person's yes vouches for: the words, times, types, order and doubts."""
    texts = {it.id: it.text for it in subtasks}
    parts = []
    for it in subtasks:
        facts = [it.text, f"{'my guess is ' * it.estimated}{spell_duration(it.duration)}"]
        facts += [f"left running{' with heat or water on' * it.hazard}"] * it.parallel
        facts += [f'after "{texts[other]}"' for other in it.after if other in texts]
        facts += [f"but {it.missing}"] * bool(it.missing)
        parts.append(", ".join(facts))
    return f"I heard: {'; '.join(parts)}."
