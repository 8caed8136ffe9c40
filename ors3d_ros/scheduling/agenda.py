"""The work that remains, in the form all solvers share: visits to order, in ticks from now."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ors3d_ros.scheduling.problem import Problem, Progress, Subtask, ticks
from ors3d_ros.scheduling.timeline import StepKind

Order = Sequence[int]  # indices into `Agenda.visits`, each once


@dataclass(frozen=True, slots=True)
class Visit:
    """A step that has no time yet. Other visits are named by their index in the agenda."""

    kind: StepKind
    subtask: int
    place: int
    length: int
    last: int  # the last visit of this subtask, which may be this one
    wait: int = 0  # how long the subtask runs unattended once this visit ends
    release: int = 0  # it begins no sooner than this
    after: tuple[int, ...] = ()  # it begins once these have ended and their waits are over
    resource: str | None = None  # taken by this visit, and held until the subtask is finished
    start: int | None = None  # a recheck's start; None if that is past, and `release` is when due
    max_late: int | None = None  # for a recheck that has a limit
    opens: int = 0  # the latest `not_before` of its subtask and of all that it comes after
    deadline: int | None = None  # for a subtask's last visit: its wait is over no later

    def finish(self, begin: int) -> int:
        return begin + self.length + self.wait

    @property
    def limit(self) -> int | None:
        """The latest begin that is on time, if this rechecks a subtask that already runs."""
        if self.max_late is None or self.start is not None:
            return None
        return self.release + self.max_late


@dataclass(frozen=True)
class Agenda:
    """The visits in a valid order: the rechecks of what is running, and then each subtask."""

    visits: tuple[Visit, ...]
    here: int
    travel: Sequence[Sequence[int]]
    has_travel: bool
    margin: int
    floor: int  # when the last running subtask that needs no recheck is finished

    @classmethod
    def of(cls, problem: Problem, progress: Progress) -> "Agenda":
        """Return the agenda of the work that `progress` leaves to do."""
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

        opens: dict[int, int] = {}
        for subtask in _listed(problem, progress.now):
            if subtask.id in dues or subtask.id in progress.finished:
                continue
            holders = [s.id for s in running if s.resource and s.resource == subtask.resource]
            awaited = sorted({*subtask.after, *holders})
            inherited = [opens[id_] for id_ in subtask.after if id_ in opens]
            opens[subtask.id] = max([subtask.ticks_until_open(progress.now), *inherited])
            first, rechecked = len(visits), subtask.parallel and subtask.recheck
            last[subtask.id] = first + 1 if rechecked else first
            visit = Visit(
                StepKind.START if subtask.parallel else StepKind.DO,
                subtask.id,
                places[subtask.id],
                length=ticks(subtask.start_cost if subtask.parallel else subtask.duration),
                last=last[subtask.id],
                wait=ticks(subtask.duration) if subtask.parallel else 0,
                release=max([opens[subtask.id], *(dues.get(id_, 0) for id_ in awaited)]),
                after=tuple(last[id_] for id_ in awaited if id_ in last),
                resource=subtask.resource,
            )
            visits.append(visit)
            if rechecked:
                visits.append(_recheck(subtask, places[subtask.id], first + 1, start=first))

        _add_windows(visits, problem, progress.now, opens)
        travel = [[ticks(trip) for trip in row] for row in problem.travel or ()]
        return cls(
            tuple(visits),
            here=places[progress.place],
            travel=travel or [[0] * len(places)] * len(places),
            has_travel=any(map(any, travel)),
            margin=ticks(problem.margin),
            floor=max([0, *(dues[s.id] for s in running if not s.recheck)]),
        )

    @cached_property
    def is_staggered(self) -> bool:
        """Whether `not_before` holds some of the visits back for longer than others."""
        return len({visit.opens for visit in self.visits}) > 1

    @cached_property
    def longest_trip(self) -> int:
        return max(map(max, self.travel))

    def part(self, indices: Sequence[int], here: int) -> "Agenda":
        """Return the agenda of some whole subtasks, as if all the others were finished."""
        new = {old: index for index, old in enumerate(indices)}
        visits = tuple(
            replace(
                visit,
                last=new[visit.last],
                after=tuple(new[before] for before in visit.after if before in new),
                start=None if visit.start is None else new[visit.start],
            )
            for visit in (self.visits[index] for index in indices)
        )
        return replace(self, visits=visits, here=here, floor=0)

    def rivals(self, index: int) -> list[int]:
        """Return the other starts that take this visit's resource."""
        resource = self.visits[index].resource
        if resource is None:
            return []
        starts = [i for i, visit in enumerate(self.visits) if visit.kind is StepKind.START]
        return [i for i in starts if i != index and self.visits[i].resource == resource]


def _listed(problem: Problem, now: float) -> Sequence[Subtask]:
    """Return the subtasks in the order of `sequential`, so that no plan is worse than that."""
    if any(subtask.not_before for subtask in problem.subtasks):
        return [subtask for subtask, _ in problem.one_by_one(now)]
    return problem.in_order


def _add_windows(visits: list[Visit], problem: Problem, now: float, opens: dict[int, int]) -> None:
    # Every plan misses a deadline that is past, so how far past it is does not change the best.
    deadlines = {
        subtask.id: ticks(max(subtask.deadline - now, -1))
        for subtask in problem.subtasks
        if subtask.deadline is not None
    }
    for index, visit in enumerate(visits):
        if opens.get(visit.subtask) or visit.subtask in deadlines:
            deadline = deadlines.get(visit.subtask) if index == visit.last else None
            visits[index] = replace(visit, opens=opens.get(visit.subtask, 0), deadline=deadline)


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
