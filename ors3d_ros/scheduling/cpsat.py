"""The whole problem as a CP-SAT model, improved one `Cost` field at a time."""

import math
from importlib.metadata import version
from itertools import combinations, pairwise, permutations
from typing import Any

from ortools.sat.python import cp_model

from ors3d_ros.scheduling.agenda import Agenda, Order
from ors3d_ros.scheduling.schedule import Cost, Incumbent, TimedOrder, cheapest, schedule
from ors3d_ros.scheduling.timeline import StepKind

_DETERMINISTIC_TIME_PER_EFFORT = 0.5
_HAS_FAULTY_PROPAGATOR = version("ortools").startswith("9.10.")
_ROBOT = -1  # The circuit's node for where the robot stands, and for the end of the work.


def improve(agenda: Agenda, known: Incumbent, effort: float) -> Incumbent:
    """Minimise each field of the cost in turn, for as long as the one before it was proven."""
    best, bound, proven = known
    model = _Model(agenda, best, bound)
    budget = effort * _DETERMINISTIC_TIME_PER_EFFORT
    for stage, goal in enumerate(Cost._fields):
        least = bound if goal == "total" else 0
        if best.cost[stage] > least:
            order, found_least, spent = model.minimise(stage, best, budget)
            least, budget = max(least, found_least), max(0.0, budget - spent)
            if order is not None:
                best = cheapest(best, schedule(agenda, order))
        if goal == "total":
            bound, proven = least, least == best.cost.total
            budget /= 10  # What follows only breaks ties.
        if least < best.cost[stage]:
            break
        model.keep(stage, best)
    return Incumbent(best, bound, proven)


class _Model:
    """Times are in the largest unit that loses nothing, since small numbers solve faster."""

    def __init__(self, agenda: Agenda, best: TimedOrder, bound: int) -> None:
        self.agenda, self.visits = agenda, agenda.visits
        self.unit = unit = _common_unit(agenda)
        self.model = model = cp_model.CpModel()
        self.units = [1 if goal == "misses" else unit for goal in Cost._fields]
        horizon = (_longest_total(agenda) if any(best.cost.faults) else best.cost.total) // unit
        self.begins = [
            model.new_int_var(max(v.release, 0) // unit, horizon, "") for v in self.visits
        ]
        self.ends = [b + v.length // unit for b, v in zip(self.begins, self.visits, strict=True)]
        self.ranks = [model.new_int_var(0, len(self.visits), "") for _ in self.visits]
        self.arcs: dict[tuple[int, int], Any] = {}

        total = model.new_int_var(bound // unit, horizon, "")
        for index, visit in enumerate(self.visits):
            model.add(total >= self.ends[index] + visit.wait // unit)
            for before in visit.after:
                self._precede(before, index, self.visits[before].wait)
        model.add_no_overlap(
            model.new_fixed_size_interval_var(begin, visit.length // unit, "")
            for begin, visit in zip(self.begins, self.visits, strict=True)
        )
        self._share_resources()
        lateness = self._keep_limits(horizon)
        misses, overdue = self._count_overdue(horizon)
        delay = sum(self.begins) if agenda.is_staggered else 0
        travel = self._route() if agenda.has_travel else 0
        model.add(total >= sum(visit.length for visit in self.visits) // unit + travel)
        rechecks = [self.begins[i] for i, v in enumerate(self.visits) if v.kind is StepKind.RECHECK]
        self.cost = (lateness, misses, overdue, total, delay, travel, sum(rechecks))

    def minimise(
        self, stage: int, hint: TimedOrder, effort: float
    ) -> tuple[Order | None, int, float]:
        """Return the best order found for one field of the cost, its bound and the effort spent."""
        self.model.minimize(self.cost[stage])
        self._hint(hint)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1  # More would race, and answer differently each time.
        solver.parameters.max_deterministic_time = effort
        solver.parameters.catch_sigint_signal = False
        solver.parameters.cp_model_probing_level = 0  # It would eat a small budget.
        if _HAS_FAULTY_PROPAGATOR:
            # In OR-Tools 9.10 this one can call a worse plan optimal.
            solver.parameters.new_linear_propagation = False
        status = solver.solve(self.model)
        if status == cp_model.UNKNOWN:
            return None, 0, effort
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError(f"CP-SAT answered {solver.status_name(status)} to a valid problem")
        order = sorted(
            range(len(self.visits)),
            key=lambda i: [solver.value(x[i]) for x in (self.begins, self.ends, self.ranks)],
        )
        least = round(solver.best_objective_bound) * self.units[stage]
        return order, least, solver.response_proto.deterministic_time

    def keep(self, stage: int, best: TimedOrder) -> None:
        """Forbid later stages to make this field of the cost worse."""
        self.model.add(self.cost[stage] <= best.cost[stage] // self.units[stage])

    def _hint(self, hint: TimedOrder) -> None:
        self.model.clear_hints()
        for rank, index in enumerate(hint.order):
            self.model.add_hint(self.begins[index], hint.begins[index] // self.unit)
            self.model.add_hint(self.ranks[index], rank)
        taken = set(pairwise([_ROBOT, *hint.order, _ROBOT]))
        for arc, literal in self.arcs.items():
            self.model.add_hint(literal, int(arc in taken))  # OR-Tools 9.10 refuses a bool.

    def _precede(self, first: int, second: int, gap: int, *when: Any) -> None:
        """Put `second` at least `gap` after `first`. Ranks order the visits of one instant."""
        apart = self.begins[second] >= self.ends[first] + gap // self.unit
        self.model.add(apart).only_enforce_if(when)
        if gap == self.visits[first].length == self.visits[second].length == 0:
            self.model.add(self.ranks[second] > self.ranks[first]).only_enforce_if(when)

    def _share_resources(self) -> None:
        takers = [(i, v) for i, v in enumerate(self.visits) if v.resource is not None]
        for (i, one), (j, other) in combinations(takers, 2):
            if one.resource == other.resource and StepKind.START in (one.kind, other.kind):
                one_first = self.model.new_bool_var("")
                self._precede(one.last, j, self.visits[one.last].wait, one_first)
                self._precede(other.last, i, self.visits[other.last].wait, ~one_first)

    def _keep_limits(self, horizon: int) -> Any:
        """Hold rechecks to their limits, and return the lateness of those that already run."""
        lateness = []
        for index, visit in enumerate(self.visits):
            if visit.max_late is None:
                continue
            if visit.start is None:
                limit: Any = (visit.release + visit.max_late) // self.unit
                lateness.append(self.model.new_int_var(0, max(0, horizon - limit), ""))
                self.model.add(self.begins[index] <= limit + lateness[-1])
            else:
                allowed = self.visits[visit.start].wait + visit.max_late
                limit = self.ends[visit.start] + allowed // self.unit
                self.model.add(self.begins[index] <= limit)
            if self.agenda.margin or visit.start is None:
                self._keep_margin(index, limit)
        return sum(lateness)

    def _count_overdue(self, horizon: int) -> tuple[Any, Any]:
        """Return how many deadlines are missed, and the sum of the time by which they are."""
        misses, overdue = [], []
        for end, visit in zip(self.ends, self.visits, strict=True):
            if visit.deadline is None or (deadline := visit.deadline // self.unit) >= horizon:
                continue
            misses.append(self.model.new_bool_var(""))
            overdue.append(self.model.new_int_var(0, horizon - deadline, ""))
            self.model.add(end + visit.wait // self.unit <= deadline + overdue[-1])
            self.model.add(overdue[-1] == 0).only_enforce_if(~misses[-1])
        return sum(misses), sum(overdue)

    def _keep_margin(self, recheck: int, limit: Any) -> None:
        """Make each hands-on visit end early enough, or lie outside the start and its recheck."""
        start = self.visits[recheck].start
        for index, visit in enumerate(self.visits):
            if visit.kind is not StepKind.DO:
                continue
            outside = [self.model.new_bool_var("")]
            self._precede(recheck, index, 0, outside[0])
            if start is not None and self.visits[start].wait < self.agenda.margin:
                outside.append(self.model.new_bool_var(""))
                self._precede(index, start, 0, outside[1])
            early = self.ends[index] + self.agenda.margin // self.unit <= limit
            self.model.add(early).only_enforce_if([~literal for literal in outside])

    def _route(self) -> Any:
        """Add one circuit through the visits, and return the time spent on its arcs."""
        trips = []
        for i, j in permutations([_ROBOT, *range(len(self.visits))], 2):
            if i != _ROBOT and j in self.visits[i].after:
                continue
            self.arcs[i, j] = literal = self.model.new_bool_var("")
            if j == _ROBOT:
                continue
            here = self.agenda.here if i == _ROBOT else self.visits[i].place
            trip = self.agenda.travel[here][self.visits[j].place]
            if i == _ROBOT:
                self.model.add(self.begins[j] >= trip // self.unit).only_enforce_if(literal)
            else:
                self._precede(i, j, trip, literal)
            trips.append(trip // self.unit * literal)
        self.model.add_circuit([(i + 1, j + 1, literal) for (i, j), literal in self.arcs.items()])
        return sum(trips)


def _common_unit(agenda: Agenda) -> int:
    times = [t for v in agenda.visits for t in (v.length, v.wait, v.release, v.max_late or 0)]
    times += [visit.deadline or 0 for visit in agenda.visits]
    trips = [trip for row in agenda.travel for trip in row]
    return math.gcd(*times, *trips, agenda.margin, agenda.floor) or 1


def _longest_total(agenda: Agenda) -> int:
    """Return a time by which every order has ended, if it is timed as early as it allows."""
    overhead = agenda.longest_trip + agenda.margin
    released = max(agenda.floor, *(visit.release for visit in agenda.visits))
    return released + sum(visit.length + visit.wait + overhead for visit in agenda.visits)
