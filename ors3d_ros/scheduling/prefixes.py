"""Many beginnings of an order at once, each reduced to what the rest of it can depend on.

A prefix's times are not final, because a later visit can force an earlier start to be put off.
So each time that still matters, a *mark*, is kept as how long it comes at least after each
*anchor*. Anchor 0 is now, and the others are the starts whose recheck has a limit. This is a
difference-bound matrix, as in timed automata: smaller entries leave more of the future open.
"""

from dataclasses import dataclass

import numpy as np

from ors3d_ros.scheduling.agenda import Agenda
from ors3d_ros.scheduling.bounds import tails
from ors3d_ros.scheduling.relaxation import trips
from ors3d_ros.scheduling.timeline import StepKind

# The other marks are when a started subtask is due, and when a recheck that may be late began.
_NOW, _CLOCK = 0, 1


@dataclass
class Prefixes:
    """Prefixes of one length. The last axis of every array runs over them."""

    order: np.ndarray  # (length + 1, n): -1 for where the robot first stands, then the visits
    made: np.ndarray  # (n,): the same visits as a bit mask
    times: np.ndarray  # (marks, anchors, n): ticks; -inf where the anchor has no bearing on a mark
    made_before: np.ndarray  # (anchors, n): `made` at each start whose recheck is still owed
    travel: np.ndarray  # (n,)
    rechecks: np.ndarray  # (n,): the sum of their begins, each as it stood when it was added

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
        alive = np.lexsort((self.rechecks, self.clock + self.travel, kin))
        for distance in (1, 2, 1, 3, 1):  # Each round brings new neighbours together.
            one, other = alive[:-distance], alive[distance:]
            pairs = np.flatnonzero(kin[one] == kin[other])
            one, other = one[pairs], other[pairs]
            beats = (self.times.take(one, -1) <= self.times.take(other, -1)).all(axis=(0, 1))
            beats &= (self.made[one] == self.made[other]) & (last[one] == last[other])
            saved = self.travel[other] - self.travel[one]
            beats &= (saved > 0) | (saved == 0) & (self.rechecks[one] <= self.rechecks[other])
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
        anchored = [v.start for v in visits if v.start is not None and v.max_late is not None]
        self.anchors = {index: anchor for anchor, index in enumerate(anchored, 1)}
        self.rechecks = [(i, v) for i, v in enumerate(visits) if v.kind is StepKind.RECHECK]

        # How long after each mark each visit may begin.
        self.lags = np.full((len(marked) + 2, len(visits)), -np.inf)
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
        return Prefixes(order, np.zeros(1, np.int64), times, made_before, np.zeros(1), np.zeros(1))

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
        return feasible

    def least_cost(self, prefixes: Prefixes, total: np.ndarray, travel: np.ndarray) -> np.ndarray:
        """Return (4, n) bounds on the fields of `Cost`, given some on the total and the travel."""
        clock, lateness, rechecks = prefixes.clock, np.zeros(len(prefixes)), prefixes.rechecks
        for index, mark in self.marks.items():
            visit, time = self.visits[index], prefixes.times[mark, 0]
            if visit.limit is None:
                total = np.maximum(total, time + (self.tails[index] - visit.length - visit.wait))
            else:
                begin = np.where(prefixes.has(index), time, clock)
                lateness += np.maximum(begin - visit.limit, 0)
        for index, recheck in self.rechecks:
            due: np.ndarray | int = recheck.release
            if recheck.start is not None:
                start, mark = self.visits[recheck.start], self.marks[recheck.start]
                time = prefixes.times[mark, 0]
                due = np.where(time < 0, clock + (start.length + start.wait), time)
            rechecks = rechecks + np.where(prefixes.has(index), 0, np.maximum(clock, due))
        return np.stack([lateness, total, travel, rechecks])

    def _keep_limits(self, prefixes: Prefixes, visits: np.ndarray) -> np.ndarray:
        """Put off each start, and all that follows it, until the new visit is in its window."""
        times, is_work = prefixes.times, self.is_work[visits]
        feasible = np.ones(len(prefixes), bool)
        for index, recheck in self.rechecks:
            if recheck.max_late is None:
                continue
            if recheck.start is None:  # It runs already: it may be late, but not for more work.
                anchor, limit = 0, recheck.release + recheck.max_late
                applies = is_work & ~prefixes.has(index)
            else:
                start = self.visits[recheck.start]
                anchor = self.anchors[recheck.start]
                limit = start.length + start.wait + recheck.max_late
                applies = prefixes.has(recheck.start) & ~prefixes.has(index)
            if not applies.any():
                continue
            latest_end = np.where(is_work, limit - self.margin, limit)
            latest_end[visits == index] += recheck.length
            earliest = times[_CLOCK] - np.where(applies, latest_end, np.inf)
            feasible &= earliest[anchor] <= 0
            np.maximum(times, times[:, anchor, None] + earliest, out=times)
        return feasible
