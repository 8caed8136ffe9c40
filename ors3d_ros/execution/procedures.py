"""Runs the coroutines in which a behaviour waits for an answer, with no event loop or clock."""

import math
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeVar

from ors3d_ros.execution.commands import Query

Value = TypeVar("Value")
Procedure = Coroutine[Any, Any, Value]


@dataclass(eq=False)
class Until(Query[bool]):
    """Wait for a condition, and return whether it was met in time.

    The seconds are real ones: other programs need them whatever simulated time does.
    """

    condition: Callable[[], object] = lambda: False
    seconds: float = math.inf


@dataclass
class _Suspended:
    procedure: Procedure[Any]
    result: Future | None
    since: float = 0.0


class Procedures:
    def __init__(self, send: Callable[[Query], None]) -> None:
        self._send = send
        self._ready: list[tuple[_Suspended, Any]] = []  # each with what it is to be told
        self._waiting: dict[Query, _Suspended] = {}

    @property
    def wake_at(self) -> float:
        """The uptime at which a procedure next goes on if nothing else happens."""
        timed = [
            (query, at.since) for query, at in self._waiting.items() if isinstance(query, Until)
        ]
        return min((since + query.seconds for query, since in timed), default=math.inf)

    def start(self, procedure: Procedure[Any], result: Future | None = None) -> None:
        """Queue a procedure. With no `result` to take its error, `run` raises that."""
        self._ready.append((_Suspended(procedure, result), None))

    def answer(self, query: Query, answer: object) -> None:
        """Queue the answer to a query. An exception is raised in the procedure that asked."""
        self._ready.append((self._waiting.pop(query), answer))

    def run(self, uptime: float) -> None:
        """Resume the procedures until each has ended or must wait."""
        while self._ready or self._wake(uptime):
            suspended, answer = self._ready.pop(0)
            procedure, result = suspended.procedure, suspended.result
            try:
                resume = procedure.throw if isinstance(answer, Exception) else procedure.send
                query = resume(answer)
            except StopIteration as end:
                if result:
                    result.set_result(end.value)
            except Exception as error:
                if not result:
                    raise
                result.set_exception(error)
            else:
                self._waiting[query] = _Suspended(procedure, result, uptime)
                if not isinstance(query, Until):
                    self._send(query)

    def abandon(self) -> None:
        """Drop the procedures that have not begun, of which Python would otherwise warn."""
        while self._ready:
            self._ready.pop()[0].procedure.close()

    def _wake(self, uptime: float) -> bool:
        """Wake one at a time, since it may undo what the next one waits for."""
        for query, suspended in self._waiting.items():
            if isinstance(query, Until):
                met = bool(query.condition())
                if met or uptime >= suspended.since + query.seconds:
                    self.answer(query, met)
                    return True
        return False
