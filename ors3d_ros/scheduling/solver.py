"""The one way in: choose a method, run it, and have the checker confirm the answer."""

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.scheduling.agenda import Agenda
from ors3d_ros.scheduling.bounds import least_total
from ors3d_ros.scheduling.checker import violations
from ors3d_ros.scheduling.greedy import first_schedule
from ors3d_ros.scheduling.knapsack import pack_window
from ors3d_ros.scheduling.problem import TICKS_PER_SECOND, Problem, Progress
from ors3d_ros.scheduling.schedule import Schedule, schedule
from ors3d_ros.scheduling.timeline import Step, Timeline

_FROM_THE_START = Progress()


def solve(
    problem: Problem, progress: Progress = _FROM_THE_START, *, effort: float = 2.0
) -> Timeline:
    """The timeline that is least late, then shortest, then of least travel and earliest rechecks.

    `effort` is counted in work done, roughly seconds of one core, and not on a clock: the same
    input gives the same plan on a busy machine. When it runs out, the best plan so far is returned.
    """
    if not effort >= 0:
        raise Refusal(f"effort must be a number of seconds from 0 up, not {effort!r}")
    progress.check_against(problem)
    agenda = Agenda.of(problem, progress)
    timeline = _timeline(agenda, progress.now, *_best(agenda, effort))
    if broken := violations(problem, timeline, progress):
        raise Refusal(f"the solver's plan failed its check: {broken[0]}", ErrorCode.INTERNAL)
    return timeline


def _best(agenda: Agenda, effort: float) -> tuple[Schedule, int, bool]:
    if (order := pack_window(agenda)) is not None:
        best = schedule(agenda, order)
        return best, best.cost.total, True
    best, bound = first_schedule(agenda, 8), least_total(agenda)
    if len(agenda.visits) > 80:
        return best, bound, best.cost[:2] == (0, bound)
    from ors3d_ros.scheduling.cpsat import improve  # OR-Tools takes half a second to import.

    return improve(agenda, best, bound, effort)


def _timeline(agenda: Agenda, now: float, best: Schedule, bound: int, optimal: bool) -> Timeline:
    def clock(time: int) -> float:
        return now + time / TICKS_PER_SECOND

    steps, missed = [], {}
    for index in best.order:
        visit, begin = agenda.visits[index], best.begins[index]
        steps.append(Step(visit.kind, visit.subtask, clock(begin), clock(begin + visit.length)))
        if visit.deadline is not None and begin > visit.deadline:
            missed[visit.subtask] = (begin - visit.deadline) / TICKS_PER_SECOND
    return Timeline(tuple(steps), clock(best.cost.total), optimal, clock(bound), missed)
