"""Chooses a method for a problem, runs it, and has the checker confirm the answer."""

from collections.abc import Sequence

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.scheduling.agenda import Agenda
from ors3d_ros.scheduling.bounds import least_total
from ors3d_ros.scheduling.checker import StepName, violations
from ors3d_ros.scheduling.greedy import best_greedy
from ors3d_ros.scheduling.knapsack import pack_window
from ors3d_ros.scheduling.problem import TICKS_PER_SECOND, Problem, Progress
from ors3d_ros.scheduling.schedule import Incumbent, cheapest, schedule
from ors3d_ros.scheduling.search import polish, prove
from ors3d_ros.scheduling.timeline import Step, Timeline

_FROM_THE_START = Progress()
_GREEDY_WORK_PER_EFFORT = 200_000  # One run's work is the square of the number of visits.
_MAX_GREEDY_RUNS = 100
# Beyond about these numbers of visits, CP-SAT takes seconds and improves nothing.
_CPSAT_VISITS, _CPSAT_VISITS_WITH_TRAVEL = 100, 30


def solve(
    problem: Problem, progress: Progress = _FROM_THE_START, *, effort: float = 2.0
) -> Timeline:
    """Return the least late timeline, then the shortest, then by travel and early rechecks.

    `effort` counts work, not time, so the same input gives the same plan on a busy machine. A unit
    is a second or two of one core. When it runs out, the best plan so far is returned.
    """
    if not effort >= 0:
        raise Refusal(f"effort must be a number of seconds from 0 up, not {effort!r}")
    progress.check_against(problem)
    agenda = Agenda.of(problem, progress)
    timeline = _timeline(agenda, progress.now, _best(agenda, effort))
    if broken := violations(problem, timeline, progress):
        raise Refusal(f"the solver's plan failed its check: {broken[0]}", ErrorCode.INTERNAL)
    return timeline


def retime(problem: Problem, progress: Progress, order: Sequence[StepName]) -> Timeline | None:
    """Return what is left of an earlier order, timed from now, or None if it breaks a rule."""
    agenda = Agenda.of(problem, progress)
    visits = {(visit.kind, visit.subtask): index for index, visit in enumerate(agenda.visits)}
    left = [visits[step] for step in order if step in visits]
    if len(left) < len(visits):
        return None
    try:
        timed = schedule(agenda, left)
    except ValueError:
        return None
    timeline = _timeline(agenda, progress.now, Incumbent(timed, 0, proven=False))
    return None if violations(problem, timeline, progress) else timeline


def _best(agenda: Agenda, effort: float) -> Incumbent:
    if (order := pack_window(agenda)) is not None:
        best = schedule(agenda, order)
        return Incumbent(best, best.cost.total, proven=True)

    known = Incumbent.of(best_greedy(agenda, runs=4), least_total(agenda))
    # With travel the search is far the stronger, so it gets all of the effort.
    searched = prove(agenda, known, effort if agenda.has_travel else effort / 4)
    if searched is not None and (searched.proven or agenda.has_travel):
        return searched
    return _best_of_large(agenda, searched or known, effort)


def _best_of_large(agenda: Agenda, known: Incumbent, effort: float) -> Incumbent:
    size = len(agenda.visits)
    runs = int(min(effort * _GREEDY_WORK_PER_EFFORT / size**2, _MAX_GREEDY_RUNS))
    known = Incumbent.of(cheapest(known.best, best_greedy(agenda, runs)), known.bound)
    if not effort or size > (_CPSAT_VISITS_WITH_TRAVEL if agenda.has_travel else _CPSAT_VISITS):
        return polish(agenda, known, effort)
    from ors3d_ros.scheduling.cpsat import improve  # OR-Tools takes half a second to import.

    return improve(agenda, polish(agenda, known, effort / 2), effort / 2)


def _timeline(agenda: Agenda, now: float, outcome: Incumbent) -> Timeline:
    best, bound, optimal = outcome

    def clock(time: int) -> float:
        return now + time / TICKS_PER_SECOND

    steps, missed = [], {}
    for index in best.order:
        visit, begin = agenda.visits[index], best.begins[index]
        steps.append(Step(visit.kind, visit.subtask, clock(begin), clock(begin + visit.length)))
        if visit.limit is not None and begin > visit.limit:
            missed[visit.subtask] = (begin - visit.limit) / TICKS_PER_SECOND
    return Timeline(tuple(steps), clock(best.cost.total), optimal, clock(bound), missed)
