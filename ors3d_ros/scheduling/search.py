"""Beam search over orders: exact for a household's problems, and a way to polish larger ones."""

import math
import random

import numpy as np

from ors3d_ros.scheduling.agenda import Agenda
from ors3d_ros.scheduling.prefixes import Prefixes, Timing
from ors3d_ros.scheduling.relaxation import MAX_VISITS, Level, gaps, relax, rough_level, trips
from ors3d_ros.scheduling.schedule import Cost, Incumbent, TimedOrder, cheapest, schedule

# Work is counted in entries of `Prefixes.times` made. One unit of effort takes about a second.
_WORK_PER_EFFORT = 25_000_000
_WORK_PER_LEVEL = 2_500  # For each mark: NumPy's overhead, which a narrow beam spends its time on.
_MAX_WORK_AT_ONCE = 10_000_000  # Bounds memory.
_SETS_PER_EFFORT = 50_000
_MAX_SETS = 300_000

_WIDTHS = (200, 3_000, 100_000, 1_000_000)
_DETOUR = 0.7  # of the mean trip
_FINALISTS = 50
_POLISH_WIDTH = 200
_FREED_VISITS = 6

_Costs = dict[str, np.ndarray]  # fields of `Cost`, in their order, with a value for each prefix


def prove(agenda: Agenda, known: Incumbent, effort: float) -> Incumbent | None:
    """Search all orders with ever wider beams, or return None if the problem is too large.

    The best plan is proven once nothing that a beam had to drop could have beaten it.
    """
    levels = relax(agenda, min(effort * _SETS_PER_EFFORT, _MAX_SETS))
    if levels is None:
        return None
    beam, bound, proven = _Beam(agenda, known, effort), known.bound, False
    for width in _WIDTHS:
        least = beam.run(levels, width)
        if least.faults == beam.best.cost.faults:
            bound = max(bound, least.total)
            proven = bound == beam.best.cost.total
        # Breaking ties is not worth more than the first two beams.
        if least == beam.best.cost or (proven and width > _WIDTHS[0]) or beam.ran_short:
            break
    return Incumbent(beam.best, bound, proven)


def skim(agenda: Agenda, known: Incumbent, effort: float) -> Incumbent:
    """Search a problem that is too large to prove, with one beam as wide as the effort allows."""
    count = len(agenda.visits)
    if not 1 < count <= MAX_VISITS or known.proven or not effort:
        return known
    beam = _Beam(agenda, known, effort)
    work_each = beam.timing.empty().times.size * count**2 / 3
    beam.run(None, max(1, int(min(beam.budget / work_each, _WIDTHS[-1]))))
    return Incumbent.of(beam.best, known.bound)


def polish(agenda: Agenda, known: Incumbent, effort: float) -> Incumbent:
    """Again and again, take a few visits out of the best order and search for their places."""
    count = len(agenda.visits)
    if count > MAX_VISITS or known.proven:
        return known
    rng, beam = random.Random(0), _Beam(agenda, known, effort)
    for _ in range(count * count):  # An end even where effort has none.
        if beam.budget <= 0 or beam.best.cost.meets(known.bound):
            break
        freed = rng.sample(range(count), min(count, _FREED_VISITS))
        levels = relax(agenda, math.inf, [i for i in beam.best.order if i not in freed])
        assert levels is not None
        beam.run(levels, _POLISH_WIDTH)
    return Incumbent.of(beam.best, known.bound)


class _Beam:
    """Keeps the best plan so far, which prunes each later run, and the work left to spend."""

    def __init__(self, agenda: Agenda, known: Incumbent, effort: float) -> None:
        self.agenda, self.timing, self.gaps = agenda, Timing(agenda), gaps(agenda)
        self.rough_level, self.extras = rough_level(agenda), _extras(agenda)
        self.best: TimedOrder = known.best
        self.least_total = known.bound
        self.budget, self.ran_short = effort * _WORK_PER_EFFORT, False

    def run(self, levels: list[Level] | None, width: int) -> Cost:
        """Search once, and return a lower bound on the cost of the orders that `levels` allow.

        None allows all, and has rougher bounds.
        """
        prefixes, dropped, count = self.timing.empty(), [], len(self.agenda.visits)
        for depth in range(count):
            level = levels[depth] if levels else self.rough_level(np.unique(prefixes.made))
            prefixes, costs = self._children(prefixes, level)
            if not prefixes:
                break
            left = count - depth - 1
            room = self._room(prefixes, width, left) if left else _FINALISTS
            if len(prefixes) > room:
                likely = costs | {"total": costs["total"] + self._likely_extra(prefixes)}
                ranked = np.lexsort(list(likely.values())[::-1])
                dropped.append(_least({name: own[ranked[room:]] for name, own in costs.items()}))
                prefixes = prefixes[ranked[:room]]
        for order in prefixes.order[1:].T.tolist():
            self.best = cheapest(self.best, schedule(self.agenda, order))
        return min([self.best.cost, *dropped])

    def _likely_extra(self, prefixes: Prefixes) -> np.ndarray | int:
        """Return the time that appliances will cost beyond the bound, which only ranks.

        Without it, a beam fills up with the orders that have put off all rechecks.
        """
        return sum(extra * ~prefixes.has(index) for index, extra in self.extras.items())

    def _room(self, prefixes: Prefixes, width: int, visits_left: int) -> int:
        """Return how many prefixes go on. A level gets a third of the budget, as few are wide."""
        work_each = prefixes.times[..., 0].size * visits_left / 2
        affordable = max(1, int(min(max(self.budget, 0) / 3, _MAX_WORK_AT_ONCE) / work_each))
        self.ran_short |= affordable < min(width, len(prefixes))
        return min(width, affordable)

    def _children(self, parents: Prefixes, level: Level) -> tuple[Prefixes, _Costs]:
        """Return the prefixes one visit longer that may yet win, and their least costs."""
        best = self.best.cost
        rows = np.searchsorted(level.sets, parents.made)
        totals = self.timing.next_begins(parents, self.gaps) + level.time[rows]
        if level.end is not None:
            totals = np.maximum(totals, level.end[rows, None])
        parent, visit = np.nonzero(totals < (np.inf if any(best.faults) else best.total + 1))
        children = parents[parent]
        feasible = self.timing.append(children, visit)
        self.budget -= children.times.size + _WORK_PER_LEVEL * len(children.times)

        entry = rows[parent], visit
        total = children.clock - self.timing.lengths[visit] + level.time[entry]
        total = np.maximum(np.maximum(total, totals[parent, visit]), self.least_total)
        travel = children.travel + level.travel[entry]
        overdue = None if level.overdue is None else children.clock + level.overdue[entry]
        costs = self.timing.least_cost(children, total, travel, overdue)
        promising = np.flatnonzero(feasible & _is_less(costs, best))
        if len(promising) < len(children):
            children = children[promising]
        alive = children.undominated()
        kept = promising[alive]
        return children[alive], {name: values[kept] for name, values in costs.items()}


def _extras(agenda: Agenda) -> dict[int, float]:
    """Return a detour for each visit to an appliance that must be met on time, and its margin."""
    detour, extras = float(trips(agenda).mean()) * _DETOUR, {}
    for index, visit in enumerate(agenda.visits):
        if visit.max_late is not None and visit.start is not None:
            extras[visit.start] = detour
            extras[index] = detour + max(agenda.margin - visit.max_late, 0)
    return extras


def _least(costs: _Costs) -> Cost:
    rows = np.arange(len(costs["total"]))
    for values in costs.values():
        rows = rows[values[rows] == values[rows].min()]
    return Cost(**{name: int(values[rows[0]]) for name, values in costs.items()})


def _is_less(costs: _Costs, cost: Cost) -> np.ndarray:
    """Return whether each prefix costs less than `cost`, compared as tuples are."""
    less = np.zeros(len(costs["total"]), bool)
    for name, values in reversed(costs.items()):
        limit = getattr(cost, name)
        less = (values < limit) | ((values == limit) & less)
    return less
