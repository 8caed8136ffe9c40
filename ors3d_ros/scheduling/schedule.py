"""An order of visits with its earliest times, and what makes one better than another."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ors3d_ros.scheduling.agenda import Agenda, Order
from ors3d_ros.scheduling.timeline import StepKind


class Cost(NamedTuple):
    """What a plan costs, most important first, so that the lesser tuple is the better plan."""

    lateness: int = 0  # ticks, summed over the rechecks of what already runs
    misses: int = 0  # how many deadlines are missed
    overdue: int = 0  # the sum of the ticks by which they are missed
    total: int = 0
    delay: int = 0  # the sum of all begins if the agenda is staggered, so that no work is put off
    travel: int = 0
    rechecks: int = 0  # the sum of their begins

    @property
    def faults(self) -> tuple[int, int, int]:
        """The fields that outrank the total. A plan with fewer faults may well be longer."""
        return self.lateness, self.misses, self.overdue

    def meets(self, bound: int) -> bool:
        """Return whether the plan is on time, and as short as the lower bound."""
        return not any(self.faults) and self.total == bound


@dataclass(frozen=True)
class TimedOrder:
    order: Order
    begins: list[int]  # by visit, not by position in the order
    cost: Cost


class Incumbent(NamedTuple):
    """The best plan so far. Each solver takes one and returns one that is no worse."""

    best: TimedOrder
    bound: int  # a lower bound on the total of the plans that have the least faults
    proven: bool  # the faults and the total of `best` cannot be beaten

    @classmethod
    def of(cls, best: TimedOrder, bound: int) -> "Incumbent":
        """Return an incumbent, which is proven if `best` is on time and meets the bound."""
        return cls(best, bound, best.cost.meets(bound))


def cheapest(*plans: TimedOrder) -> TimedOrder:
    return min(plans, key=lambda plan: plan.cost)


def schedule(agenda: Agenda, order: Order) -> TimedOrder:
    """Time each visit as early as a valid order allows.

    That is not always on arrival: a start is put off when the robot could not otherwise be back
    on time. Each sweep settles at least one more start, as in Bellman-Ford.
    """
    earliest = [visit.release for visit in agenda.visits]
    for _ in range(len(order) + 1):
        begins, delays = _sweep(agenda, order, earliest)
        if not delays:
            return TimedOrder(order, begins, _cost(agenda, order, begins))
        for start, delay in delays.items():
            earliest[start] = begins[start] + delay
    raise ValueError(f"no times fit the order {list(order)}")


def _sweep(agenda: Agenda, order: Order, earliest: list[int]) -> tuple[list[int], dict[int, int]]:
    """Return each visit's begin, and by how much each start that is too soon must be put off."""
    begins, over = [0] * len(order), [0] * len(order)
    clock, here = 0, agenda.here
    holders: dict[str, int] = {}
    delays: dict[int, int] = {}
    idle_since_start: set[int] = set()  # Starts that no hands-on work has followed yet.
    work_ended = 0
    for index in order:
        visit = agenda.visits[index]
        begin = max(clock + agenda.travel[here][visit.place], earliest[index])
        for before in visit.after:
            begin = max(begin, over[before])
        if visit.resource is not None:
            if visit.resource in holders:
                begin = max(begin, over[holders[visit.resource]])
            holders[visit.resource] = visit.last
        clock, here = begin + visit.length, visit.place
        begins[index], over[index] = begin, clock + visit.wait

        if visit.kind is StepKind.DO:
            work_ended = clock
            idle_since_start.clear()
        elif visit.kind is StepKind.START:
            idle_since_start.add(index)
        elif visit.start is not None and visit.max_late is not None:
            if visit.start not in idle_since_start:
                begin = max(begin, work_ended + agenda.margin)
            if (delay := begin - visit.max_late - over[visit.start]) > 0:
                delays[visit.start] = delay
    return begins, delays


def _cost(agenda: Agenda, order: Order, begins: list[int]) -> Cost:
    timed = list(zip(agenda.visits, begins, strict=True))
    route = [agenda.here, *(agenda.visits[index].place for index in order)]
    overdue = [v.finish(begin) - v.deadline for v, begin in timed if v.deadline is not None]
    overdue = [ticks for ticks in overdue if ticks > 0]
    return Cost(
        lateness=sum(max(0, begin - v.limit) for v, begin in timed if v.limit is not None),
        misses=len(overdue),
        overdue=sum(overdue),
        total=max([agenda.floor, *(begin + v.length + v.wait for v, begin in timed)]),
        delay=sum(begins) if agenda.is_staggered else 0,
        travel=sum(agenda.travel[here][there] for here, there in pairwise(route)),
        rechecks=sum(begin for v, begin in timed if v.kind is StepKind.RECHECK),
    )
