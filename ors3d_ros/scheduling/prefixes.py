"""Many beginnings of an order at once, each reduced to what the rest of it can depend on.

A prefix's times are not final, because a later visit can force an earlier start to be put off.
So each time that still matters, a *mark*, is kept as how long it comes at least after each
*anchor*. Anchor 0 is now, and the others are the starts whose recheck has a limit. This is a
difference-bound matrix, as in timed automata: smaller entries leave more of the future open.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ors3d_ros.scheduling.agenda import Agenda
from ors3d_ros.scheduling.bounds import tails
from ors3d_ros.scheduling.relaxation import trips
from ors3d_ros.scheduling.timeline import StepKind

# The other marks are when a started subtask is due, when a recheck that may be late began, and
# when a subtask with a deadline was finished.
_NOW, _CLOCK = 0, 1


@dataclass
class Prefixes:
    """Prefixes of one length. The last axis of every array runs over them."""

    order: np.ndarray  # (length + 1, n): -1 for where the robot first stands, then the visits
    made: np.ndarray  # (n,): the same visits as a bit mask
    times: np.ndarray  # (marks, anchors, n): ticks; -inf where the anchor has no bearing on a mark
    made_before: np.ndarray  # (anchors, n): `made` at each start whose recheck is still owed
    # (n,) each: the fields of `Cost` that break ties. A begin counts as it stood when it was added.
    delay: np.ndarray
    travel: np.ndarray
    rechecks: np.ndarray

    def __len__(self) -> int:
        return len(self.made)

    def __getitem__(self, chosen: np.ndarray) -> "Prefixes":
        return Prefixes(*(array.take(chosen, axis=-1) for array in vars(self).values()))

    @property
    def clock(self) -> np.ndarray:
        """The earliest end of the last visit."""
        return self.times[_CLOCK, 0]

    def has(self, visit: int) -> np.ndarray:
        return (self.made & (1 << visit)) != 0

    def undominated(self) -> np.ndarray:
        """Return the indices of the prefixes that no similar one matches or beats throughout.

        Comparing all pairs costs more than it saves. Nearly every match is between prefixes that
        differ only in the order of work between the same starts, so those are sorted together.
        """
        last = self.order[-1]
        kin = last.astype(np.int64)
        for made in (self.made, *self.made_before):
            kin = kin * 1_000_003 + made  # A hash: it may overflow, and collide.
        alive = np.lexsort((self.rechecks, self.clock + self.travel + self.delay, kin))
        for distance in (1, 2, 1, 3, 1):  # Each round brings new neighbours together.
            one, other = alive[:-distance], alive[distance:]
            pairs = np.flatnonzero(kin[one] == kin[other])
            one, other = one[pairs], other[pairs]
            beats = (self.times.take(one, -1) <= self.times.take(other, -1)).all(axis=(0, 1))
            beats &= (self.made[one] == self.made[other]) & (last[one] == last[other])
            saved = self.travel[other] - self.travel[one]
            wins_tie = (saved > 0) | (saved == 0) & (self.rechecks[one] <= self.rechecks[other])
            sooner = self.delay[other] - self.delay[one]
            beats &= (sooner > 0) | (sooner == 0) & wins_tie
            alive = np.delete(alive, pairs[beats] + distance)
        return alive


class Timing:
    """An agenda's rules of time, as they apply to prefixes."""

    def __init__(self, agenda: Agenda) -> None:
        self.visits = visits = agenda.visits
        self.margin, self.trips, self.tails = agenda.margin, trips(agenda), tails(agenda)
        self.lengths = np.array([visit.length for visit in visits])
        self.is_work = np.array([visit.kind is StepKind.DO for visit in visits])
        marked = [
            i for i, v in enumerate(visits) if v.kind is StepKind.START or v.limit is not None
        ]
        self.marks = {index: mark for mark, index in enumerate(marked, _CLOCK + 1)}
        self.is_staggered = agenda.is_staggered
        deadlines = [(i, v.deadline) for i, v in enumerate(visits) if v.deadline is not None]
        self.deadlines = dict(enumerate(deadlines, len(marked) + 2))  # by mark
        anchored = [v.start for v in visits if v.start is not None and v.max_late is not None]
        self.anchors = {index: anchor for anchor, index in enumerate(anchored, 1)}
        self.rechecks = [(i, v) for i, v in enumerate(visits) if v.kind is StepKind.RECHECK]

        # By each recheck that has a limit: its anchor, and how long after that each visit may end.
        self.latest_ends: dict[int, tuple[int, np.ndarray]] = {}
        for index, recheck in self.rechecks:
            if recheck.max_late is None:
                continue
            anchor, due = 0, recheck.release
            if recheck.start is not None:
                anchor, due = self.anchors[recheck.start], visits[recheck.start].finish(0)
            ends = due + recheck.max_late - self.margin * self.is_work
            ends[index] += recheck.length
            self.latest_ends[index] = anchor, ends

        # How long after each mark each visit may begin.
        self.lags = np.full((len(marked) + len(deadlines) + 2, len(visits)), -np.inf)
        for index, visit in enumerate(visits):
            if visit.release > 0:
                self.lags[_NOW, index] = visit.release
            for before in (*visit.after, *agenda.rivals(index)):
                if visits[before].kind is StepKind.START:
                    self.lags[self.marks[before], index] = 0

    def empty(self) -> Prefixes:
        anchors = len(self.anchors) + 1
        times = np.full((len(self.lags), anchors, 1), -np.inf)
        times[[_NOW, _CLOCK], 0] = 0
        order, made_before = np.full((1, 1), -1, np.int8), np.zeros((anchors, 1), np.int64)
        return Prefixes(order, np.zeros(1, np.int64), times, made_before, *np.zeros((3, 1)))

    def next_begins(self, prefixes: Prefixes, gaps: np.ndarray) -> np.ndarray:
        """Return bounds, (prefixes, visits), on each visit's begin if it is the next.

        Infinity marks one that would plainly make a recheck late. This spares most of `append`.
        """
        last = prefixes.order[-1]
        begins, ends = prefixes.clock[:, None] + gaps[last], self.trips[last] + self.lengths
        for index, recheck in self.rechecks:
            if recheck.start is not None:
                due = prefixes.times[self.marks[recheck.start], 0]
                np.maximum(begins[:, index], due, out=begins[:, index])
        for anchor, latest_ends in self.latest_ends.values():
            if anchor:
                begins[ends > latest_ends - prefixes.times[_CLOCK, anchor, :, None]] = np.inf
        return begins

    def append(self, prefixes: Prefixes, visits: np.ndarray) -> np.ndarray:
        """Add a visit to each prefix, in place. Return where the limits can still be kept."""
        times, trip = prefixes.times, self.trips[prefixes.order[-1], visits]
        lags = self.lags.take(visits, axis=1)
        lags[_CLOCK] = trip
        begin = (times + lags[:, None]).max(axis=0)
        for start, anchor in self.anchors.items():
            here = visits == start
            begin[anchor, here] = 0
            np.copyto(prefixes.made_before[anchor], prefixes.made, where=here)
        for index, mark in self.marks.items():
            visit = self.visits[index]
            until = visit.length + visit.wait if visit.kind is StepKind.START else 0
            np.copyto(times[mark], begin + until, where=visits == index)
        for mark, (index, deadline) in self.deadlines.items():
            visit, here = self.visits[index], visits == index
            np.copyto(times[mark], begin + (visit.length + visit.wait), where=here)
            # All finishes that are in time count the same, so that more prefixes are comparable.
            np.maximum(times[mark, 0], deadline, out=times[mark, 0], where=here)
        times[_CLOCK] = begin + self.lengths[visits]

        feasible = self._keep_limits(prefixes, visits)
        for index, recheck in self.rechecks:
            here = np.flatnonzero(visits == index)
            prefixes.rechecks[here] += prefixes.clock[here] - recheck.length
            # Forget what no longer matters, so that more prefixes become comparable.
            if recheck.start is not None:
                times[self.marks[recheck.start], :, here] = -np.inf
            if recheck.start in self.anchors:
                times[:, self.anchors[recheck.start], here] = -np.inf
                prefixes.made_before[self.anchors[recheck.start], here] = 0
        prefixes.order = np.vstack([prefixes.order, visits.astype(np.int8)])
        prefixes.made |= 1 << visits
        prefixes.travel += trip
        if self.is_staggered:
            prefixes.delay += prefixes.clock - self.lengths[visits]
        return feasible

    def least_cost(
        self, prefixes: Prefixes, total: np.ndarray, travel: np.ndarray, overdue: np.ndarray | None
    ) -> dict[str, np.ndarray]:
        """Return bounds on the fields of `Cost` that can be more than 0, in their order.

        The arguments bound the total, the travel, and the most that a later visit is overdue.
        """
        clock, lateness = prefixes.clock, np.zeros(len(prefixes))
        for index, mark in self.marks.items():
            visit, time = self.visits[index], prefixes.times[mark, 0]
            if visit.limit is None:
                total = np.maximum(total, time + (self.tails[index] - visit.length - visit.wait))
            else:
                begin = np.where(prefixes.has(index), time, clock)
                lateness += np.maximum(begin - visit.limit, 0)
        least = {"lateness": lateness}
        if overdue is not None:
            least["misses"], least["overdue"] = self._least_overdue(prefixes, overdue)
        least["total"] = total
        if self.is_staggered:
            least["delay"] = prefixes.delay + self._sum_ahead(prefixes, range(len(self.visits)))
        ahead = self._sum_ahead(prefixes, (index for index, _ in self.rechecks))
        return least | {"travel": travel, "rechecks": prefixes.rechecks + ahead}

    def _earliest_begin(self, prefixes: Prefixes, index: int) -> np.ndarray:
        """Return a bound on the visit's begin, for the prefixes that have not made it."""
        visit, clock = self.visits[index], prefixes.clock
        if visit.start is None:
            return np.maximum(clock, visit.release)
        start, due = self.visits[visit.start], prefixes.times[self.marks[visit.start], 0]
        if_started_next = np.maximum(clock, start.opens) + (start.length + start.wait)
        return np.where(due < 0, if_started_next, np.maximum(clock, due))

    def _sum_ahead(self, prefixes: Prefixes, visits: Iterable[int]) -> np.ndarray | int:
        """Return a bound on the sum of the begins of those visits that are still to be made."""
        return sum(np.where(prefixes.has(i), 0, self._earliest_begin(prefixes, i)) for i in visits)

    def _least_overdue(
        self, prefixes: Prefixes, worst: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return bounds on how many deadlines are missed, and on the sum of the ticks overdue."""
        past, ahead = [], []
        for mark, (index, deadline) in self.deadlines.items():
            visit = self.visits[index]
            finish = self._earliest_begin(prefixes, index) + (visit.length + visit.wait)
            past.append(prefixes.times[mark, 0] - deadline)
            ahead.append(np.where(prefixes.has(index), 0, finish - deadline))
        made, left, worst = np.maximum(past, 0), np.maximum(ahead, 0), np.maximum(worst, 0)
        misses_left = np.maximum(np.count_nonzero(left, axis=0), np.sign(worst))
        misses = np.count_nonzero(made, axis=0) + misses_left
        return misses, made.sum(axis=0) + np.maximum(left.sum(axis=0), worst)

    def _keep_limits(self, prefixes: Prefixes, visits: np.ndarray) -> np.ndarray:
        """Put off each start, and all that follows it, until the new visit is in its window."""
        times, is_work = prefixes.times, self.is_work[visits]
        feasible = np.ones(len(prefixes), bool)
        for index, (anchor, latest_ends) in self.latest_ends.items():
            start = self.visits[index].start
            # What runs already may be rechecked late, but not for the sake of more work.
            applies = (is_work if start is None else prefixes.has(start)) & ~prefixes.has(index)
            if not applies.any():
                continue
            earliest = times[_CLOCK] - np.where(applies, latest_ends[visits], np.inf)
            feasible &= earliest[anchor] <= 0
            for mark in times:
                np.maximum(mark, mark[anchor] + earliest, out=mark)
        return feasible
