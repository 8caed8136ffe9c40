"""The rules of a timeline, stated once more. Shares no logic with the solvers that it checks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ors3d_ros.errors import Refusal
from ors3d_ros.scheduling.problem import Problem, Progress, Subtask
from ors3d_ros.scheduling.timeline import StepKind, Timeline

TOLERANCE = 1e-5  # seconds; a rule adds a few times, each of which is rounded to a microsecond
_NOW = -1  # stands in for a step's position where a rule refers to the present
_FROM_THE_START = Progress()

StepName = tuple[StepKind, int]  # a step without its times: the kind and the subtask's id


@dataclass(slots=True)
class _Rule:
    """The step at position `later` begins at least `gap` after the one at `earlier` begins."""

    earlier: int
    later: int
    gap: float
    subtask: int
    breach: str


def violations(
    problem: Problem, timeline: Timeline, progress: Progress = _FROM_THE_START
) -> list[str]:
    """Return a sentence for each rule that the timeline breaks."""
    try:
        rules = _Constraints(
            problem, progress, [(step.kind, step.subtask) for step in timeline.steps]
        )
    except Refusal as refusal:
        return [str(refusal)]
    begins = [*(step.begin - progress.now for step in timeline.steps), 0.0]
    found = [
        f"subtask {rule.subtask}: {rule.breach}"
        for rule in rules.timing
        if not begins[rule.later] >= begins[rule.earlier] + rule.gap - TOLERANCE
    ]
    for step, length in zip(timeline.steps, rules.lengths, strict=True):
        if not _close(step.end - step.begin, length):
            found.append(f"subtask {step.subtask}: its {step.kind} step must take {length:g} s")
    lateness = rules.lateness(begins)
    for id_ in sorted({*lateness, *timeline.missed}):
        if not _close(timeline.missed.get(id_, 0.0), late := lateness.get(id_, 0.0)):
            found.append(f"subtask {id_}: missed must say {late:g} s")
    overdue = rules.overdue(begins)
    for id_ in sorted({*overdue, *timeline.overdue}):
        if not problem.soft_deadlines:
            found.append(f"subtask {id_}: is finished after its deadline")
        elif not _close(timeline.overdue.get(id_, 0.0), late := overdue.get(id_, 0.0)):
            found.append(f"subtask {id_}: overdue must say {late:g} s")
    if not _close(timeline.total, total := progress.now + rules.total(begins)):
        found.append(f"total must be {total:g}, not {timeline.total:g}")
    if not timeline.lower_bound <= timeline.total + TOLERANCE:
        found.append("lower_bound is above total")
    return found


def total_of(problem: Problem, order: Sequence[StepName]) -> float:
    """Return the least total of these steps in this order, or refuse if no timing is valid."""
    rules = _Constraints(problem, _FROM_THE_START, order)
    begins = [0.0] * (len(order) + 1)
    for _ in begins:  # Bellman-Ford: times that still move after this many rounds never settle.
        broken = None
        for rule in rules.timing:
            if begins[rule.later] < begins[rule.earlier] + rule.gap - 1e-7:
                begins[rule.later] = begins[rule.earlier] + rule.gap
                if broken is None or rule.later < rule.earlier:  # A limit is the one to blame.
                    broken = rule
        if broken is None:
            break
    if broken is not None:
        raise Refusal(f"subtask {broken.subtask}: in this order, {broken.breach}")
    if not problem.soft_deadlines and (overdue := rules.overdue(begins)):
        raise Refusal(f"subtask {min(overdue)}: in this order, it is finished after its deadline")
    return rules.total(begins)


def time_efficiency(*, sequential: float, predicted: float, optimal: float) -> float:
    """Return the paper's TE: the share of the possible saving that was made.

    Where nothing can be saved, it is 1 for an optimal plan and 0 for any other.
    """
    if _close(sequential, optimal):
        return float(predicted <= optimal + TOLERANCE)
    return (sequential - predicted) / (sequential - optimal)


def _close(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=0, abs_tol=TOLERANCE)


class _Constraints:
    """All that one order asks of its steps' begins, which are seconds from now, by position."""

    def __init__(self, problem: Problem, progress: Progress, order: Sequence[StepName]) -> None:
        self.problem, self.progress = problem, progress
        self.order = [(StepKind(kind), id_) for kind, id_ in order]
        self.subtasks = {s.id: s for s in problem.subtasks if s.id not in progress.finished}
        self.positions = self._positions()
        self.lengths = [self._length(kind, self.subtasks[id_]) for kind, id_ in self.order]
        self.timing = [*self._travel(), *self._rechecks(), *self._waits()]

    def total(self, begins: Sequence[float]) -> float:
        finishes = map(self._finish, self.subtasks.values())
        return max([0.0, *(begins[position] + gap for position, gap in finishes)])

    def lateness(self, begins: Sequence[float]) -> dict[int, float]:
        return {
            s.id: max(0.0, begins[self.positions[s.id][0]] - self._due(s)[1] - s.max_late)
            for s in self.subtasks.values()
            if s.id in self.progress.running and s.recheck and s.max_late is not None
        }

    def overdue(self, begins: Sequence[float]) -> dict[int, float]:
        overdue = {}
        for subtask in self.subtasks.values():
            if subtask.deadline is not None:
                position, gap = self._finish(subtask)
                allowed = subtask.deadline - self.progress.now
                overdue[subtask.id] = begins[position] + gap - allowed
        return {id_: seconds for id_, seconds in overdue.items() if seconds > TOLERANCE}

    def _positions(self) -> dict[int, list[int]]:
        positions: dict[int, list[int]] = {id_: [] for id_ in self.subtasks}
        for position, (_, id_) in enumerate(self.order):
            if id_ not in positions:
                raise Refusal(f"subtask {id_}: has a step, but is unknown or finished")
            positions[id_].append(position)
        for id_, subtask in self.subtasks.items():
            needed = [StepKind.DO]
            if subtask.parallel:
                needed = [] if id_ in self.progress.running else [StepKind.START]
                needed += [StepKind.RECHECK] if subtask.recheck else []
            if [self.order[position][0] for position in positions[id_]] != needed:
                raise Refusal(f"subtask {id_}: its steps must be [{', '.join(needed)}]")
        return positions

    @staticmethod
    def _length(kind: StepKind, subtask: Subtask) -> float:
        if kind is StepKind.DO:
            return subtask.duration
        return subtask.start_cost if kind is StepKind.START else subtask.recheck_cost

    def _due(self, subtask: Subtask) -> tuple[int, float]:
        """Return a position, and how long after that step begins the subtask is due."""
        if subtask.id in self.progress.running:
            return _NOW, self.progress.running[subtask.id] - self.progress.now
        return self.positions[subtask.id][0], subtask.start_cost + subtask.duration

    def _finish(self, subtask: Subtask) -> tuple[int, float]:
        if subtask.parallel and not subtask.recheck:
            return self._due(subtask)
        last = self.positions[subtask.id][-1]
        return last, self.lengths[last]

    def _travel(self) -> Iterator[_Rule]:
        places, travel = self.problem.places, self.problem.travel
        here, busy = places[self.progress.place], 0.0
        for position, (_, id_) in enumerate(self.order):
            gap = busy + (travel[here][places[id_]] if travel else 0.0)
            yield _Rule(position - 1, position, gap, id_, "begins before the robot can be there")
            here, busy = places[id_], self.lengths[position]

    def _rechecks(self) -> Iterator[_Rule]:
        for position, (kind, id_) in enumerate(self.order):
            if kind is not StepKind.RECHECK:
                continue
            subtask = self.subtasks[id_]
            start, due = self._due(subtask)
            yield _Rule(start, position, due, id_, "its recheck comes before it is due")
            if subtask.max_late is None:
                continue
            limit = due + subtask.max_late
            if start != _NOW:  # Otherwise it may be late, provided that `missed` says so.
                yield _Rule(position, start, -limit, id_, "its recheck is late")
            for between in range(start + 1, position):
                if self.order[between][0] is StepKind.DO:
                    gap = self.lengths[between] + self.problem.margin - limit
                    yield _Rule(between, start, gap, id_, "work runs into its margin or limit")

    def _waits(self) -> Iterator[_Rule]:
        """Yield the rules by which `not_before`, `after` and `resource` make a first step wait."""
        running = [self.subtasks[id_] for id_ in self.progress.running]
        for position, (kind, id_) in enumerate(self.order):
            if kind is StepKind.RECHECK:
                continue
            subtask = self.subtasks[id_]
            if subtask.not_before:
                gap = subtask.not_before - self.progress.now
                yield _Rule(_NOW, position, gap, id_, "begins before its not_before")
            awaited = [self.subtasks[other] for other in subtask.after if other in self.subtasks]
            if subtask.resource is not None:
                begun = running + [self.subtasks[other] for _, other in self.order[:position]]
                awaited += [other for other in begun if other.resource == subtask.resource]
            for other in awaited:
                last, gap = self._finish(other)
                breach = f"begins before subtask {other.id} is finished"
                if last > position:
                    raise Refusal(f"subtask {id_}: {breach}")
                yield _Rule(last, position, gap, id_, breach)
