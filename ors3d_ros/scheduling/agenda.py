"""The work that remains, in the form all solvers share: visits to order, in ticks from now."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ors3d_ros.scheduling.problem import Problem, Progress, Subtask, ticks
from ors3d_ros.scheduling.timeline import StepKind

Order = Sequence[int]
"""Indices into `Agenda.visits`, each once."""


@dataclass(frozen=True, slots=True)
class Visit:
    """A step that has no time yet. Other visits are named by their index in the agenda."""

    kind: StepKind
    subtask: int
    place: int
    length: int
    last: int
    """The last visit of this subtask, which may be this one."""
    wait: int = 0
    """How long the subtask runs unattended once this visit ends."""
    release: int = 0
    """It begins no sooner than this."""
    after: tuple[int, ...] = ()
    """It begins once these have ended and their waits are over."""
    resource: str | None = None
    """Taken by this visit, and held until the subtask is finished."""
    start: int | None = None
    """For a recheck, its start. None if that is past, and `release` is the due time."""
    max_late: int | None = None
    """For a recheck that has a deadline."""

    @property
    def deadline(self) -> int | None:
        """For the recheck of a subtask that already runs, the latest begin that is on time."""
        if self.max_late is None or self.start is not None:
            return None
        return self.release + self.max_late


@dataclass(frozen=True)
class Agenda:
    """Visits listed so that doing them as listed is valid: what runs first, then in order."""

    visits: tuple[Visit, ...]
    here: int
    travel: Sequence[Sequence[int]]
    has_travel: bool
    margin: int
    floor: int
    """When the last running subtask that needs no recheck is finished."""

    @classmethod
    def of(cls, problem: Problem, progress: Progress) -> "Agenda":
        """The visits that `progress` leaves to do."""
        places = problem.places
        dues = {id_: ticks(due - progress.now) for id_, due in progress.running.items()}
        running = [subtask for subtask in problem.subtasks if subtask.id in dues]
        visits: list[Visit] = []
        last: dict[int, int] = {}
        for subtask in sorted(running, key=lambda s: _urgency(s, dues[s.id])):
            if subtask.recheck:
                last[subtask.id] = len(visits)
                recheck = _recheck(subtask, places[subtask.id], len(visits))
                visits.append(replace(recheck, release=dues[subtask.id]))

        for subtask in problem.in_order:
            if subtask.id in dues or subtask.id in progress.finished:
                continue
            holders = [s.id for s in running if s.resource and s.resource == subtask.resource]
            awaited = sorted({*subtask.after, *holders})
            first, rechecked = len(visits), subtask.parallel and subtask.recheck
            last[subtask.id] = first + rechecked
            visits.append(
                Visit(
                    StepKind.START if subtask.parallel else StepKind.DO,
                    subtask.id,
                    places[subtask.id],
                    length=ticks(subtask.start_cost if subtask.parallel else subtask.duration),
                    last=last[subtask.id],
                    wait=ticks(subtask.duration) if subtask.parallel else 0,
                    release=max([0, *(dues.get(id_, 0) for id_ in awaited)]),
                    after=tuple(last[id_] for id_ in awaited if id_ in last),
                    resource=subtask.resource,
                )
            )
            if rechecked:
                visits.append(_recheck(subtask, places[subtask.id], first + 1, start=first))

        travel = [[ticks(trip) for trip in row] for row in problem.travel or ()]
        return cls(
            tuple(visits),
            here=places[progress.place],
            travel=travel or [[0] * len(places)] * len(places),
            has_travel=any(map(any, travel)),
            margin=ticks(problem.margin),
            floor=max([0, *(dues[s.id] for s in running if not s.recheck)]),
        )

    def rivals(self, index: int) -> list[int]:
        """The other starts that take this visit's resource. Hands-on work excludes itself."""
        resource = self.visits[index].resource
        return [
            i
            for i, visit in enumerate(self.visits)
            if resource
            and visit.resource == resource
            and visit.kind is StepKind.START
            and i != index
        ]


def _urgency(subtask: Subtask, due: int) -> tuple[float, int]:
    return math.inf if subtask.max_late is None else due + ticks(subtask.max_late), due


def _recheck(subtask: Subtask, place: int, index: int, start: int | None = None) -> Visit:
    return Visit(
        StepKind.RECHECK,
        subtask.id,
        place,
        length=ticks(subtask.recheck_cost),
        last=index,
        after=() if start is None else (start,),
        start=start,
        max_late=None if subtask.max_late is None else ticks(subtask.max_late),
    )
