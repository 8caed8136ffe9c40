"""A good order at once, for any size: start what runs longest, and work while it runs."""

import math
import random
from collections.abc import Collection, Sequence

from ors3d_ros.scheduling.agenda import Agenda, Order
from ors3d_ros.scheduling.bounds import latest_begins, tails
from ors3d_ros.scheduling.schedule import TimedOrder, cheapest, schedule
from ors3d_ros.scheduling.timeline import StepKind


def best_greedy(agenda: Agenda, runs: int) -> TimedOrder:
    """Return the best of working in order and of some greedy runs, each with its own priorities."""
    rng = random.Random(0)
    tail, latest = tails(agenda), latest_begins(agenda)
    orders: list[Order] = [range(len(agenda.visits))]
    for run in range(runs):
        noise = rng.random() if run else 0.0
        # How many seconds of priority one second of travel costs.
        nearness = rng.choice((0, 3, 10, 30, 100)) if run else 10
        priority = [length * (1 + noise * rng.uniform(-1, 1)) for length in tail]
        orders.append(_Walk(agenda, priority, nearness, latest, caution=noise).run())
    return cheapest(*(schedule(agenda, order) for order in orders))


class _Walk:
    """One greedy run. It only takes a step after which it could still make every recheck.

    Work with a deadline is taken earliest first, once other work would make it late. `caution` is
    the share of the time to spare that is kept in hand, for rechecks that may get in the way.
    """

    def __init__(
        self,
        agenda: Agenda,
        priority: Sequence[float],
        nearness: float,
        latest: Sequence[float],
        caution: float,
    ) -> None:
        self.agenda, self.priority, self.nearness = agenda, priority, nearness
        self.latest, self.caution = latest, caution
        # The visits that a deadline depends on: those that can still be in time, and the rest.
        urgent = [index for index, begin in enumerate(latest) if begin < math.inf]
        self.urgent = sorted(urgent, key=lambda index: latest[index] + agenda.visits[index].length)
        self.lost: set[int] = set()
        self.clock, self.here = 0, agenda.here
        self.over: dict[int, int] = {}  # When each visit made so far, and its wait, is over.
        self.holders: dict[str, int] = {}
        # The rechecks owed, as (limit, due, visit), most urgent first.
        self.owed = sorted(
            self._debt(index, visit.release)
            for index, visit in enumerate(agenda.visits)
            if visit.kind is StepKind.RECHECK and visit.start is None
        )

    def run(self) -> Order:
        while len(self.over) < len(self.agenda.visits):
            begins = self._ready()
            harmless = self._harmless(begins) if self.urgent else begins
            ranked = sorted(begins, key=lambda index: self._rank(index, begins[index]))
            if len(harmless) < len(ranked):
                ranked.sort(key=lambda index: index not in harmless)
            index = next((index for index in ranked if self._is_safe(index, begins[index])), None)
            index = self.owed[0][2] if index is None else index
            self._take(index, begins[index])
        return list(self.over)

    def _ready(self) -> dict[int, int]:
        """Return when each visit that may come next would begin."""
        begins = {}
        trips = self.agenda.travel[self.here]
        for index, visit in enumerate(self.agenda.visits):
            if index in self.over:
                continue
            awaited = visit.after
            if visit.resource in self.holders:
                awaited += (self.holders[visit.resource],)
            begin = max(self.clock + trips[visit.place], visit.release)
            for before in awaited:
                if before not in self.over:
                    break
                begin = max(begin, self.over[before])
            else:
                begins[index] = begin
        return begins

    def _harmless(self, begins: dict[int, int]) -> Collection[int]:
        """Return the ready visits that leave time for the urgent ones, after dropping the lost."""
        visits, travel = self.agenda.visits, self.agenda.travel
        self.lost |= {index for index, begin in begins.items() if begin > self.latest[index]}
        self.urgent = [i for i in self.urgent if i not in self.over and i not in self.lost]
        first = next((index for index in self.urgent if index in begins), None)
        if first is None:
            return begins
        arrive_by, place = math.inf, visits[first].place
        for index in reversed(self.urgent[self.urgent.index(first) :]):
            visit = visits[index]
            arrive_by -= visit.length + travel[visit.place][place]
            arrive_by, place = min(arrive_by, self.latest[index]), visit.place
        arrive_by = begins[first] + max(0, arrive_by - begins[first]) * (1 - self.caution)
        return {first} | {
            index
            for index, begin in begins.items()
            if begin + visits[index].length + travel[visits[index].place][place] <= arrive_by
        }

    def _rank(self, index: int, begin: int) -> tuple[int, bool, bool, float]:
        visit = self.agenda.visits[index]
        trip = self.agenda.travel[self.here][visit.place]
        idle = begin - self.clock - trip
        price = self.nearness * trip - self.priority[index]
        return idle, index not in self.lost, visit.kind is StepKind.DO, price

    def _is_safe(self, index: int, begin: int) -> bool:
        visit = self.agenda.visits[index]
        clock, here = begin + visit.length, visit.place
        if visit.kind is StepKind.DO and self.owed and clock + self.agenda.margin > self.owed[0][0]:
            return False
        for limit, due, owed in self._owed_after(index, begin):
            recheck = self.agenda.visits[owed]
            clock = max(clock + self.agenda.travel[here][recheck.place], due)
            if clock > limit:
                return False
            clock, here = clock + recheck.length, recheck.place
        return visit.start is None or begin <= self._debt(index, self.over[visit.start])[0]

    def _take(self, index: int, begin: int) -> None:
        visit = self.agenda.visits[index]
        self.owed = self._owed_after(index, begin)
        self.clock, self.here = begin + visit.length, visit.place
        self.over[index] = self.clock + visit.wait
        if visit.resource is not None:
            self.holders[visit.resource] = visit.last

    def _owed_after(self, index: int, begin: int) -> list[tuple[float, int, int]]:
        visit = self.agenda.visits[index]
        if visit.kind is StepKind.RECHECK:
            return [debt for debt in self.owed if debt[2] != index]
        if visit.last != index:
            return sorted([*self.owed, self._debt(visit.last, begin + visit.length + visit.wait)])
        return self.owed

    def _debt(self, recheck: int, due: int) -> tuple[float, int, int]:
        max_late = self.agenda.visits[recheck].max_late
        return math.inf if max_late is None else due + max_late, due, recheck
