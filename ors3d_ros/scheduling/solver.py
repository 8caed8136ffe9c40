"""Chooses a method for a problem, runs it, and has the checker confirm the answer."""

from collections.abc import Sequence
from dataclasses import replace

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.scheduling.agenda import Agenda
from ors3d_ros.scheduling.batches import has_shortcut, is_apart, split
from ors3d_ros.scheduling.bounds import least_total
from ors3d_ros.scheduling.checker import StepName, violations
from ors3d_ros.scheduling.greedy import best_greedy
from ors3d_ros.scheduling.knapsack import pack_window
from ors3d_ros.scheduling.problem import TICKS_PER_SECOND, Problem, Progress, ticks
from ors3d_ros.scheduling.schedule import Incumbent, cheapest, schedule
from ors3d_ros.scheduling.search import polish, prove, skim
from ors3d_ros.scheduling.timeline import Step, Timeline

_FROM_THE_START = Progress()
_GREEDY_WORK_PER_EFFORT = 200_000  # One run's work is the square of the number of visits.
_MAX_GREEDY_RUNS = 100
# Beyond about these numbers of visits, CP-SAT takes seconds and improves nothing.
_CPSAT_VISITS, _CPSAT_VISITS_WITH_TRAVEL = 100, 30
_MAX_SUSPECTS = 8  # Missed deadlines that are each tried alone, to find the one to blame.


class DeadlineMissed(Refusal):
    """A subtask cannot be finished by its deadline, or no plan was found in which it is."""

    def __init__(self, subtask: int, earliest: float, *, conflict: bool, proven: bool) -> None:
        self.subtask = subtask
        self.earliest = earliest  # when it could be finished, on the clock of `Progress.now`
        self.conflict = conflict  # it could be in time alone, but not with the other deadlines
        self.proven = proven  # False if the effort ran out, so that a better plan may exist
        given = " together with the other deadlines" if conflict else ""
        if proven:
            cause = f"its deadline cannot be met{given}; the earliest that it can be finished is"
        else:
            cause = (
                f"no plan was found that meets its deadline{given}; the earliest finish found is"
            )
        super().__init__(f"subtask {subtask}: {cause} {earliest:.16g} s", ErrorCode.INFEASIBLE)


def solve(
    problem: Problem, progress: Progress = _FROM_THE_START, *, effort: float = 2.0
) -> Timeline:
    """Return the timeline that is least late, then shortest. `Cost` lists all the aims in order.

    `effort` counts work, not time, so the same input gives the same plan on a busy machine. A unit
    is a second or two of one core. When it runs out, the best plan so far is returned.
    """
    if not effort >= 0:
        raise Refusal(f"effort must be a number of seconds from 0 up, not {effort!r}")
    progress.check_against(problem)
    agenda = Agenda.of(problem, progress)
    timeline = _timeline(problem, progress, agenda, _best(agenda, effort))
    if timeline.overdue and not problem.soft_deadlines:
        raise _blame(problem, progress, timeline, effort)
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
    timeline = _timeline(problem, progress, agenda, Incumbent(timed, 0, proven=False))
    return None if violations(problem, timeline, progress) else timeline


def _blame(problem: Problem, progress: Progress, best: Timeline, effort: float) -> DeadlineMissed:
    """Name a deadline that cannot be met even alone, or else one that the others rule out."""
    deadlines = {s.id: s.deadline for s in problem.subtasks if s.deadline is not None}
    suspects = sorted(best.overdue, key=best.overdue.__getitem__, reverse=True)[:_MAX_SUSPECTS]

    def keeping(ids: set[int]) -> Timeline:
        if ids == deadlines.keys():
            return best
        subtasks = tuple(s if s.id in ids else replace(s, deadline=None) for s in problem.subtasks)
        lenient = replace(problem, subtasks=subtasks, soft_deadlines=True)
        return solve(lenient, progress, effort=effort / len(suspects))

    def missed(timeline: Timeline, *, conflict: bool) -> DeadlineMissed:
        id_, late = next(iter(timeline.overdue.items()))
        finish = (ticks(deadlines[id_] - progress.now) + ticks(late)) / TICKS_PER_SECOND
        return DeadlineMissed(
            id_, progress.now + finish, conflict=conflict, proven=timeline.optimal
        )

    for suspect in suspects:
        if (alone := keeping({suspect})).overdue:
            return missed(alone, conflict=False)
    one_too_many = keeping(deadlines.keys() - best.overdue.keys() | {suspects[0]})
    return missed(one_too_many if one_too_many.overdue else best, conflict=True)


def _best(agenda: Agenda, effort: float) -> Incumbent:
    if (order := pack_window(agenda)) is not None:
        best = schedule(agenda, order)
        if not best.cost.misses:
            return Incumbent(best, best.cost.total, proven=True)

    known = Incumbent.of(best_greedy(agenda, runs=4), least_total(agenda))
    if agenda.is_staggered and len(batches := split(agenda, known.best)) > 1:
        known, is_final = _best_by_batches(agenda, batches, known, effort)
        if is_final:
            return known
    # With travel the search is far the stronger, so it gets all of the effort.
    searched = prove(agenda, known, effort if agenda.has_travel else effort / 4)
    if searched is not None and (searched.proven or agenda.has_travel):
        return searched
    return _best_of_large(agenda, searched or known, effort)


def _best_by_batches(
    agenda: Agenda, batches: list[list[int]], known: Incumbent, effort: float
) -> tuple[Incumbent, bool]:
    """Join each batch's best plan, and return also whether a search of the whole can be spared."""
    order: list[int] = []
    solved: list[Incumbent] = []
    independent = True
    for batch in batches:
        part = agenda.part(batch, agenda.visits[order[-1]].place if order else agenda.here)
        opens = min(visit.opens for visit in part.visits)
        independent &= not solved or is_apart(agenda, solved[-1].best.cost.total, opens)
        solved.append(_best(part, effort * len(batch) / len(agenda.visits)))
        order += [batch[index] for index in solved[-1].best.order]
        # Only the last batch, and one that has faults, bear on the proof.
        if batch is batches[-1] or any(solved[-1].best.cost.faults):
            independent &= not has_shortcut(agenda, batch)
    joined = schedule(agenda, order)
    if not independent:
        return Incumbent.of(cheapest(joined, known.best), known.bound), False
    *earlier, last = solved
    if any(any(part.best.cost.faults) and not part.proven for part in earlier):
        return Incumbent(joined, known.bound, proven=False), True
    bound = max(known.bound, last.bound)
    return Incumbent(joined, bound, last.proven or joined.cost.meets(bound)), True


def _best_of_large(agenda: Agenda, known: Incumbent, effort: float) -> Incumbent:
    size = len(agenda.visits)
    runs = int(min(effort * _GREEDY_WORK_PER_EFFORT / size**2, _MAX_GREEDY_RUNS))
    known = Incumbent.of(cheapest(known.best, best_greedy(agenda, runs)), known.bound)
    if agenda.has_travel:
        known, effort = skim(agenda, known, effort * 2 / 3), effort / 3
    if not effort or size > (_CPSAT_VISITS_WITH_TRAVEL if agenda.has_travel else _CPSAT_VISITS):
        return polish(agenda, known, effort)
    from ors3d_ros.scheduling.cpsat import improve  # OR-Tools takes half a second to import.

    return improve(agenda, polish(agenda, known, effort / 2), effort / 2)


def _timeline(problem: Problem, progress: Progress, agenda: Agenda, found: Incumbent) -> Timeline:
    (best, bound, optimal), now = found, progress.now

    def clock(time: int) -> float:
        return now + time / TICKS_PER_SECOND

    steps, missed, overdue = [], {}, {}
    finishes = {id_: ticks(due - now) for id_, due in progress.running.items()}
    for index in best.order:
        visit, begin = agenda.visits[index], best.begins[index]
        steps.append(Step(visit.kind, visit.subtask, clock(begin), clock(begin + visit.length)))
        finishes[visit.subtask] = visit.finish(begin)
        if visit.limit is not None and begin > visit.limit:
            missed[visit.subtask] = (begin - visit.limit) / TICKS_PER_SECOND
    for subtask in problem.subtasks:
        if subtask.deadline is not None and subtask.id in finishes:
            late = finishes[subtask.id] - ticks(subtask.deadline - now)
            if late > 0:
                overdue[subtask.id] = late / TICKS_PER_SECOND
    return Timeline(tuple(steps), clock(best.cost.total), optimal, clock(bound), missed, overdue)
