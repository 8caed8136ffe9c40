"""What the solver is asked. Times are seconds, and bad values are refused on construction."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from numbers import Integral, Real
from typing import Any

from ors3d_ros.errors import Refusal

MAX_SUBTASKS = 200
MAX_SECONDS = 7 * 24 * 3600  # Anything longer is a slip of units, such as milliseconds.
TICKS_PER_SECOND = 1_000_000
_YEAR = 365 * 24 * 3600  # A time that is further from now is on another clock.


def ticks(seconds: float) -> int:
    """Return whole microseconds. The solvers work in integers so that an exact fit stays exact."""
    return round(seconds * TICKS_PER_SECOND)


@dataclass(frozen=True, kw_only=True)
class Subtask:
    """One operation on one object. The costs and lateness apply to parallel subtasks only."""

    id: int
    duration: float
    parallel: bool = False  # it runs unattended between a start and, if `recheck`, a recheck
    start_cost: float = 0.0
    recheck: bool = True
    recheck_cost: float = 0.0
    max_late: float | None = 0.0  # the recheck may begin this long after it is due; None: any time
    after: tuple[int, ...] = ()  # subtasks that are finished before this one begins
    resource: str | None = None  # subtasks that name the same resource never overlap
    not_before: float = 0.0  # its first step begins no sooner, on the clock of `Progress.now`
    deadline: float | None = None  # it is finished no later, on the same clock

    def __post_init__(self) -> None:
        _store(self, id=_id(self.id, f"subtask {reprlib.repr(self.id)}: id"))
        name = f"subtask {self.id}"
        for key in ("duration", "start_cost", "recheck_cost"):
            _store(self, **{key: _seconds(getattr(self, key), f"{name}: {key}")})
        if self.max_late is not None:
            _store(self, max_late=_seconds(self.max_late, f"{name}: max_late"))
        for key in ("parallel", "recheck"):
            _store(self, **{key: _flag(getattr(self, key), f"{name}: {key}")})
        _store(self, after=_ids(self.after, f"{name}: after"))
        if not isinstance(self.resource, str | None) or self.resource == "":
            raise _wrong(f"{name}: resource", "a name or null", self.resource)
        _store(self, not_before=_instant(self.not_before, f"{name}: not_before"))
        if self.not_before < 0:
            raise _wrong(f"{name}: not_before", "a time in seconds from 0 up", self.not_before)
        if self.deadline is not None:
            _store(self, deadline=_instant(self.deadline, f"{name}: deadline"))

    def ticks_until_open(self, now: float) -> int:
        """Return how long `not_before` holds it back. The default never does, on any clock."""
        return max(0, ticks(self.not_before - now)) if self.not_before else 0


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Subtasks for one robot, which does one step at a time and never splits one."""

    subtasks: tuple[Subtask, ...]
    margin: float = 0.0  # hands-on work ends this long before a pending recheck's limit
    travel: Sequence[Sequence[float]] | None = None  # from row to column, indexed as in `places`
    soft_deadlines: bool = False  # a deadline that cannot be kept is reported, and not refused

    def __post_init__(self) -> None:
        _store(self, subtasks=_items(self.subtasks, "subtasks"))
        _store(self, margin=_seconds(self.margin, "margin"))
        _store(self, soft_deadlines=_flag(self.soft_deadlines, "soft_deadlines"))
        if len(self.subtasks) > MAX_SUBTASKS:
            raise Refusal(f"subtasks: {len(self.subtasks)} given, and the most is {MAX_SUBTASKS}")
        self._check_links()
        if self.travel is not None:
            _store(self, travel=self._checked_travel())

    @cached_property
    def in_order(self) -> tuple[Subtask, ...]:
        """The subtasks in the given order, each put off until those in its `after` are past."""
        ordered: dict[int, Subtask] = {}
        waiting = list(self.subtasks)
        while waiting:
            ready = next(i for i, s in enumerate(waiting) if all(a in ordered for a in s.after))
            subtask = waiting.pop(ready)
            ordered[subtask.id] = subtask
        return tuple(ordered.values())

    @property
    def places(self) -> dict[int | None, int]:
        """Each subtask's index into `travel`, by id. None is where the robot first stands."""
        return {None: 0} | {subtask.id: i for i, subtask in enumerate(self.subtasks, 1)}

    @property
    def sequential(self) -> float:
        """The time from 0 that it takes to finish each subtask before leaving for the next."""
        return self.sequential_from(0.0)

    def sequential_from(self, now: float) -> float:
        """Return `sequential` for work that begins at `now`, as seconds from then."""
        return max((finish for _, finish in self.one_by_one(now)), default=0) / TICKS_PER_SECOND

    def one_by_one(self, now: float) -> Iterator[tuple[Subtask, int]]:
        """Yield each subtask and its finish in ticks from `now`, for work with no overlap.

        The robot takes the first subtask that it may begin, and waits only when there is none.
        """
        places, here, clock = self.places, 0, 0
        waiting = {subtask.id: subtask for subtask in self.in_order}
        opens = {subtask.id: subtask.ticks_until_open(now) for subtask in self.subtasks}
        while waiting:
            ready = {
                id_: max(clock, opens[id_])
                for id_, subtask in waiting.items()
                if waiting.keys().isdisjoint(subtask.after)
            }
            subtask = waiting.pop(min(ready, key=ready.__getitem__))
            trip = ticks(self.travel[here][places[subtask.id]]) if self.travel else 0
            clock = max(clock + trip, opens[subtask.id]) + ticks(subtask.duration)
            if subtask.parallel:
                clock += ticks(subtask.start_cost)
                clock += ticks(subtask.recheck_cost) if subtask.recheck else 0
            here = places[subtask.id]
            yield subtask, clock

    def _check_links(self) -> None:
        links: dict[int, tuple[int, ...]] = {}
        for subtask in self.subtasks:
            if not isinstance(subtask, Subtask):
                raise _wrong("each of subtasks", "a Subtask", subtask)
            if subtask.id in links:
                raise Refusal(f"subtask {subtask.id}: id is repeated")
            links[subtask.id] = subtask.after
        for subtask in self.subtasks:
            if unknown := set(subtask.after) - links.keys():
                raise Refusal(f"subtask {subtask.id}: after names unknown subtask {min(unknown)}")
        try:
            TopologicalSorter(links).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            chain = " after ".join(map(str, cycle))
            raise Refusal(f"subtask {cycle[0]}: after forms a cycle: {chain}") from None

    def _checked_travel(self) -> tuple[tuple[float, ...], ...]:
        names = ["the robot", *(f"subtask {subtask.id}" for subtask in self.subtasks)]
        needed = f"needs {len(names)}: one for the robot and one for each subtask"
        rows = _items(self.travel, "travel")
        if len(rows) != len(names):
            raise Refusal(f"travel has {len(rows)} rows and {needed}")
        matrix = []
        for i, origin in enumerate(names):
            row = _items(rows[i], f"travel from {origin}")
            if len(row) != len(names):
                raise Refusal(f"travel from {origin} (row {i}) has {len(row)} entries and {needed}")
            trips = zip(row, names, strict=True)
            matrix.append(tuple(_seconds(t, f"travel from {origin} to {to}") for t, to in trips))
            if ticks(matrix[i][i]):
                raise _wrong(f"travel from {origin} to itself", "0", row[i])
        return tuple(matrix)


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far the work has come, for planning the rest of it."""

    now: float = 0.0
    place: int | None = None  # the id of the subtask where the robot stands; None: row 0 of travel
    finished: frozenset[int] = frozenset()
    running: Mapping[int, float] = field(default_factory=dict)  # due times by id, on `now`'s clock

    def __post_init__(self) -> None:
        _store(self, now=_instant(self.now, "progress: now"))
        _store(self, finished=frozenset(_ids(self.finished, "progress: finished")))
        if self.place is not None:
            _store(self, place=_id(self.place, "progress: place"))
        if not isinstance(self.running, Mapping):
            raise _wrong("progress: running", "a mapping from id to due time", self.running)
        running = {}
        for key, due in self.running.items():
            name = f"subtask {key}: due time in running"
            running[_id(key, "progress: each id in running")] = _instant(due, name)
            if abs(due - self.now) > _YEAR:
                raise _wrong(name, f"on the same clock as now ({self.now:g})", due)
        _store(self, running=running)

    def check_against(self, problem: Problem) -> None:
        """Refuse progress that cannot belong to this problem."""
        known = {subtask.id: subtask for subtask in problem.subtasks}
        place = () if self.place is None else (self.place,)
        for key, ids in (("place", place), ("finished", self.finished), ("running", self.running)):
            if unknown := set(ids) - known.keys():
                raise Refusal(f"progress: {key} names unknown subtask {min(unknown)}")
        for running in self.running:
            if running in self.finished:
                raise Refusal(f"subtask {running}: is in both finished and running")
            if not known[running].parallel:
                raise Refusal(f"subtask {running}: is in running, but is not parallel")
        for subtask in problem.subtasks:
            if subtask.not_before and subtask.not_before > self.now + _YEAR:
                expected = f"within a year of now ({self.now:g})"
                raise _wrong(f"subtask {subtask.id}: not_before", expected, subtask.not_before)


def _store(frozen: object, **values: object) -> None:
    """Store checked values as plain Python types, whether they came as lists or from NumPy."""
    for key, value in values.items():
        object.__setattr__(frozen, key, value)


def _wrong(name: str, expected: str, value: object) -> Refusal:
    return Refusal(f"{name} must be {expected}, not {reprlib.repr(value)}")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _flag(value: Any, name: str) -> bool:
    if value not in (True, False):
        raise _wrong(name, "true or false", value)
    return bool(value)


def _seconds(value: Any, name: str) -> float:
    if not (_is_number(value) and 0 <= value <= MAX_SECONDS):
        raise _wrong(name, f"a number of seconds from 0 to {MAX_SECONDS} (a week)", value)
    return float(value)


def _instant(value: Any, name: str) -> float:
    # Unix time fits. Far beyond it, a float no longer holds microseconds.
    if not (_is_number(value) and abs(value) < 1e10):
        raise _wrong(name, "a time in seconds", value)
    return float(value)


def _id(value: Any, name: str) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not (_is_number(value) and whole):
        raise _wrong(name, "a whole number", value)
    return int(value)


def _ids(values: Any, name: str) -> tuple[int, ...]:
    return tuple(_id(value, f"{name}: each id") for value in _items(values, name))


def _items(values: Any, name: str) -> tuple[Any, ...]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise _wrong(name, "a list", values)
    return tuple(values)
