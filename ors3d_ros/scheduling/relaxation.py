"""The least time and travel that remain after any set of visits, if rechecks may be late.

This is Held and Karp's table for the travelling salesman. A set of visits is a bit mask.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ors3d_ros.scheduling.agenda import Agenda
from ors3d_ros.scheduling.bounds import latest_begins, tails
from ors3d_ros.scheduling.timeline import StepKind

MAX_VISITS = 63  # the bits of a signed 64-bit mask


@dataclass(frozen=True)
class Level:
    """The sets of one size that can begin an order. Infinity marks a visit that can't be next."""

    sets: np.ndarray  # (sets,), sorted
    time: np.ndarray  # (sets, visits): ticks from the next visit's begin to the end of all work
    travel: np.ndarray  # (sets, visits): ticks of travel after the next visit
    end: np.ndarray | None  # (sets,): the soonest that `not_before` lets the rest be finished
    # (sets, visits): added to the next visit's end, the most that a later visit is overdue
    overdue: np.ndarray | None


def trips(agenda: Agenda) -> np.ndarray:
    """Return (visits + 1, visits) of travel times. Row -1 is from where the robot stands."""
    places = [visit.place for visit in agenda.visits]
    return np.array([[agenda.travel[a][b] for b in places] for a in [*places, agenda.here]], float)


def gaps(agenda: Agenda) -> np.ndarray:
    """Return `trips`, made longer where the robot must wait between two neighbouring visits."""
    least = trips(agenda)
    work = [i for i, visit in enumerate(agenda.visits) if visit.kind is StepKind.DO]
    for index, visit in enumerate(agenda.visits):
        for before in visit.after:
            least[before, index] = max(least[before, index], agenda.visits[before].wait)
        if visit.max_late is not None:
            least[work, index] = np.maximum(least[work, index], agenda.margin - visit.max_late)
    return least


def relax(agenda: Agenda, max_sets: float, kept: Sequence[int] = ()) -> list[Level] | None:
    """Return a level for each size of set, from none to all but one, or None if sets are too many.

    The visits in `kept` stay in that order among themselves.
    """
    count = len(agenda.visits)
    if count > MAX_VISITS:
        return None
    bits = np.int64(1) << np.arange(count)
    sets, allowed = [np.zeros(1, np.int64)], []
    may_come_next = _Readiness(agenda, kept)
    for size in range(1, count + 1):
        allowed.append(may_come_next(sets[-1]))
        # A set is reached in at most `size` ways, so this refuses before the costly step.
        if sum(map(len, sets)) + allowed[-1].sum() / size > max_sets:
            return None
        sets.append(np.unique((sets[-1][:, None] | bits)[allowed[-1]]))

    lengths, chains = np.array([v.length for v in agenda.visits]), np.array(tails(agenda))
    gap, trip = gaps(agenda)[:-1], trips(agenda)[:-1]
    time_left = travel_left = np.zeros((1, count))  # By set, then by the last visit of the set.
    opens, latest = np.array([v.opens for v in agenda.visits]), np.array(latest_begins(agenda))
    end = np.zeros(1) if agenda.is_staggered else None
    overdue_left = np.full((1, count), -np.inf) if np.isfinite(latest).any() else None
    levels = []
    for size in reversed(range(count)):
        larger = np.searchsorted(sets[size + 1], sets[size][:, None] | bits)
        entry = np.where(allowed[size], larger, 0), np.arange(count)
        time = np.where(allowed[size], np.maximum(lengths + time_left[entry], chains), np.inf)
        travel = np.where(allowed[size], travel_left[entry], np.inf)
        if end is not None:
            end = np.maximum(opens + time, end[entry[0]]).min(axis=1)
        overdue = None if overdue_left is None else overdue_left[entry]
        if overdue is not None:
            from_begin = np.where(allowed[size], np.maximum(lengths + overdue, -latest), np.inf)
            overdue_left = _by_best_next(gap, from_begin)
        levels.append(Level(sets[size], time, travel, end, overdue))
        time_left, travel_left = _by_best_next(gap, time), _by_best_next(trip, travel)
    return levels[::-1]


def rough_level(agenda: Agenda) -> Callable[[np.ndarray], Level]:
    """Return what makes a level of any sets, for an agenda that is too large for the table.

    Each visit that is left counts with its length and the shortest way to it.
    """
    lengths, chains = np.array([v.length for v in agenda.visits]), np.array(tails(agenda))
    may_come_next, bits = _Readiness(agenda, ()), np.int64(1) << np.arange(len(lengths))
    barred = np.diag(np.full(len(lengths), np.inf)) if len(lengths) > 1 else 0
    gap, trip = ((own[:-1] + barred).min(axis=0) for own in (gaps(agenda), trips(agenda)))

    def level(sets: np.ndarray) -> Level:
        left, allowed = (sets[:, None] & bits) == 0, may_come_next(sets)
        time = np.maximum((left @ (lengths + gap))[:, None] - gap, chains)
        time = np.maximum(time, (left * chains).max(axis=1, keepdims=True))
        travel = (left @ trip)[:, None] - trip
        time, travel = np.where(allowed, time, np.inf), np.where(allowed, travel, np.inf)
        return Level(sets, time, travel, end=None, overdue=None)

    return level


def _by_best_next(between: np.ndarray, onward: np.ndarray) -> np.ndarray:
    best = np.full(onward.shape, np.inf)
    for visit in np.flatnonzero((onward < np.inf).any(axis=0)):
        np.minimum(best, onward[:, visit, None] + between[:, visit], out=best)
    return best


class _Readiness:
    """Which visits may follow each set: not made yet, `after` made, and the resource free."""

    def __init__(self, agenda: Agenda, kept: Sequence[int]) -> None:
        visits = agenda.visits
        self.needs = np.array([sum(1 << before for before in visit.after) for visit in visits])
        for before, index in pairwise(kept):
            self.needs[index] |= 1 << before
        self.watched = self.needs | 1 << np.arange(len(visits))
        self.rivals = [
            (index, start, visits[start].last)
            for index in range(len(visits))
            for start in agenda.rivals(index)
        ]

    def __call__(self, sets: np.ndarray) -> np.ndarray:
        ready = (sets[:, None] & self.watched) == self.needs
        for index, start, last in self.rivals:
            ready[:, index] &= (sets >> start & 1) == (sets >> last & 1)
        return ready
